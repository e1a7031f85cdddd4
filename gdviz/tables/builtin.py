"""The data sets that come with gdviz. tools/make_builtin_data.py writes their files."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gdviz.core.errors import InputError
from gdviz.tables.column import WrittenColumn
from gdviz.tables.table import Table


@dataclass(frozen=True)
class DataSet:
    """A built-in table and its defaults: `x` and `y` for a descent; the rest for a PCA."""

    description: str
    credit: str
    x: str | None = None
    y: str | None = None
    columns: tuple[str, ...] | None = None
    label: str | None = None
    group: str | None = None
    second_x: str | None = None
    pixels: tuple[int, int] | None = None


BUILTIN: dict[str, DataSet] = {
    "houses": DataSet(
        "100 houses: size (hundreds of ft²), bedrooms, floors, age, frontage, depth and price ($10,000)",
        "Synthetic data, made for gdviz",
        x="size",
        y="price",
    ),
    "exams": DataSet(
        "80 students: hours of study, attendance (%) and result (pass or fail)",
        "Synthetic data, made for gdviz",
        x="hours",
        y="result",
        group="result",
    ),
    "ring": DataSet(
        "200 points: one class in a ring around the other",
        "Synthetic data, made for gdviz",
        x="x1",
        second_x="x2",
        y="class",
        group="class",
    ),
    "xor": DataSet(
        "200 points in four clusters, with opposite corners in the same class",
        "Synthetic data, made for gdviz",
        x="x1",
        second_x="x2",
        y="class",
        group="class",
    ),
    "moons": DataSet(
        "200 points in two interlocking half-moons",
        "Synthetic data, made for gdviz",
        x="x1",
        second_x="x2",
        y="class",
        group="class",
    ),
    "sine": DataSet("60 noisy points along one wave of a sine", "Synthetic data, made for gdviz", x="x", y="y"),
    "usarrests": DataSet(
        "Arrests per 100,000 residents and urban population (%) in the 50 US states, 1973",
        "McNeil (1977), Interactive Data Analysis; R's USArrests",
        x="Assault",
        y="Murder",
        columns=("Murder", "Assault", "UrbanPop", "Rape"),
        label="State",
    ),
    "iris": DataSet(
        "Sepal and petal sizes (cm) of 150 irises of three species",
        "Anderson (1935) and Fisher (1936); R's iris",
        x="Petal.Length",
        y="Petal.Width",
        columns=("Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"),
        group="Species",
    ),
    "wine": DataSet(
        "13 chemical measurements of 178 Italian wines from three cultivars",
        "Forina et al., PARVUS; UCI Machine Learning Repository (CC BY 4.0), through scikit-learn",
        x="total_phenols",
        y="flavanoids",
        group="cultivar",
    ),
    "penguins": DataSet(
        "Bill, flipper and body sizes of 344 penguins of three species",
        "Gorman, Williams and Fraser (2014), Palmer Station LTER; palmerpenguins by Horst, Hill and Gorman (CC0)",
        x="flipper_length_mm",
        y="body_mass_g",
        columns=("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"),
        group="species",
    ),
    "digits": DataSet(
        "1,797 handwritten digits, each as 8x8 pixels from 0 to 16",
        "Alpaydin and Kaynak (1998); UCI Machine Learning Repository (CC BY 4.0), through scikit-learn",
        x="pixel_3_3",
        y="pixel_4_3",
        group="digit",
        pixels=(8, 8),
    ),
}


@cache
def builtin_table(name: str) -> Table:
    if name not in BUILTIN:
        raise InputError(f"There is no built-in data set {name!r}. There are: {', '.join(BUILTIN)}.", key="data")
    # These files are plain, so nothing about them needs to be guessed.
    with Path(__file__).with_name("sets").joinpath(f"{name}.csv").open(encoding="utf-8", newline="") as file:
        headers, *rows = csv.reader(file)
    columns = [WrittenColumn.of(cells) for cells in zip(*rows, strict=True)]
    return Table(name, headers, columns, np.arange(len(rows)) + 2, separator=",", decimal=".")
