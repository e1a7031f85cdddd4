"""The settings of one clip, after defaults are merged and lists are expanded."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Column = str | int
Range = tuple[float, float]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Colors(Frozen):
    background: str | None = None
    text: str | None = None
    muted: str | None = None
    data: str | None = None
    model: str | None = None
    optimum: str | None = None


class Settings(Frozen):
    scene: str
    name: str = "clip"
    title: str | None = None
    caption: str | Literal[False] | None = None
    notes: str | None = None
    panels: tuple[tuple[str, ...], ...] | None = None  # columns, each a stack of panels
    theme: str = "light"
    colors: Colors = Colors()
    font: str | None = None
    logo: str | None = None
    credit: str | None = None
    language: str = "en"
    formats: tuple[str, ...] = ("mp4",)
    size: tuple[int, int] | None = None
    fps: float | None = None
    duration: float | None = None
    hold: float | None = None
    pace: Literal["auto", "linear"] = "auto"
    audio: str | None = None
    seed: int = 0


class CardSettings(Settings):
    text: str | None = None


class DataSettings(Settings):
    data: str | None = None
    sheet: str | int | None = None
    header: bool | int | None = None
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    labels: dict[str, str] = {}


class DescentSettings(DataSettings):
    x: tuple[Column, ...] | None = None
    y: Column | None = None
    function: str | None = None
    log: str | None = None
    alpha: float | Literal["slow", "good", "zigzag", "diverge"] | None = None
    iterations: int | None = None
    start: tuple[float, ...] | None = None
    intercept: bool = True
    scale: Literal["none", "minmax", "standard"] = "none"
    degree: int = 1
    features: dict[str, str] = {}
    loss: Literal["squared", "logistic"] = "squared"
    optimizer: str = "gd"
    momentum: float = 0.9
    betas: tuple[float, float] = (0.9, 0.999)
    smoothing: float = 0.99
    epsilon: float | None = None
    batch_size: int | None = None
    decay: float = 0.0
    predict: tuple[float, ...] | dict[str, float] | None = None
    label: str | None = None  # of a run in a race
    pair: tuple[int, int] | None = None
    window: tuple[Range, Range] | None = None
    arrow: bool = False
    orbit: bool = False
    xlabel: str | None = None
    ylabel: str | None = None
    xlim: Range | None = None
    ylim: Range | None = None
    sweep: tuple[float | str, ...] = ()  # every alpha of the list that this clip came from


class StepSettings(DescentSettings):
    forms: tuple[Literal["loop", "vector", "matrix"], ...] = ("loop", "vector", "matrix")


class RaceSettings(DescentSettings):
    runs: tuple[DescentSettings, ...] = ()  # complete: the race's keys with each run's overrides


class PcaSettings(DataSettings):
    columns: tuple[Column, ...] | None = None
    label: Column | Literal[False] | None = None
    group: Column | Literal[False] | None = None
    standardize: bool = True
    view: str = "projection"
    convention: Literal["princomp", "prcomp", "sklearn", "factominer"] = "princomp"
    flip: tuple[int, ...] = ()
    variables: tuple[Column, ...] | None = None
    components: tuple[int, int] = (1, 2)
    biplot: Literal[0, 1] = 0
    threshold: float = 0.8
    loop: bool = False
