"""The contour's camera: which windows tell a run's story, and when each takes over.

The bowl, the first steps and the crawl along the valley can differ a hundredfold in size, so no one window shows all
three. The plan needs no figure, because the timeline has to make room for its moves before anything is drawn.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.descent.panels.contour import penalty
from gdviz.descent.panels.landscape import Landscape, around, landscape_of, window
from gdviz.descent.panels.runs import Runs, is_solved
from gdviz.draw.canvas.box import Window
from gdviz.draw.timeline import Moment

_BOWL_MARGIN = 1.2
_WORTH_A_MOVE = 2.4  # a window must be this many times tighter than another, on one axis at least
_FURTHEST_BACK = 9  # The camera follows a diverging run until its window is this many times the bowl's.
_CLOSE_STEPS, _MOST_CLOSE_STEPS = 10, 16
_LOST_PATH = 0.12  # a path that spans less of its window than this cannot be followed there
_LABELS_FADE = 0.14  # the share of a move's beat at each end in which labels fade and the camera stands still


class Shot(NamedTuple):
    window: Window
    iteration: int
    """The camera moves here while the run waits at this iteration."""
    is_close: bool = False
    """Whether it is a close-up of the first steps."""


def move_name(index: int) -> str:
    """The beat in which the camera moves to the shot of that index."""
    return f"camera-{index}"


def camera_place(moment: Moment, count: int) -> float:
    """The index of the shot on screen, with a fraction during a move."""
    return sum(moment.eased(move_name(index), _LABELS_FADE, 1 - _LABELS_FADE) for index in range(1, count))


def at_rest(moment: Moment, index: int, count: int) -> float:
    """The opacity of labels that belong to one shot. They come after the camera stops and go before it moves."""
    arrived = moment.eased(move_name(index), 1 - _LABELS_FADE, 1) if index else 1.0
    return arrived - has_left(moment, index, count)


def has_left(moment: Moment, index: int, count: int) -> float:
    """From 0 to 1, how far a shot's labels have faded for the next move."""
    return moment.eased(move_name(index + 1), 0, _LABELS_FADE) if index + 1 < count else 0.0


def has_equal_scales(runs: Runs, landscape: Landscape) -> bool:
    """Where the shape of the rings or a right angle is the lesson, a unit is as long on both axes."""
    run = landscape.run
    is_scaled = run.model is not None and run.model.scale != "none"
    is_asked_for = runs.settings.arrow or runs.compares_spaces
    return is_scaled or is_asked_for or landscape.without_penalty or run.function is not None


def plan(runs: Runs, landscape: Landscape) -> list[Shot]:
    """The last shot tells the whole story. It is the only one where the camera is fixed, or has no time to move."""
    settings, track = runs.settings, landscape.tracks[0]
    first, equal = int(track.run.log.iteration[0]), has_equal_scales(runs, landscape)
    whole, bowl = _as_window(window(runs, landscape)), _bowl(landscape)
    if settings.window or (runs.is_race and not landscape.without_penalty):
        return [Shot(whole, first)]
    if settings.is_compared:
        # Nothing of this run's own may shape the window, so the outlines of all the penalties go in, and no bowl.
        everyone = (landscape_of(runs, (each,), as_rings=True) for each in runs.like_first(runs.framing))
        outlines = [penalty.landmarks(each) for each in everyone if each.without_penalty]
        return [Shot(_with_room_for(np.vstack(outlines), whole) if outlines else whole, first)]
    if landscape.without_penalty:
        return [Shot(_with_room_for(penalty.landmarks(landscape), whole), first)]

    if bowl and track.is_runaway:
        shots = _pulling_back(landscape, bowl)
    elif bowl and _tightness(whole, bowl, equal) < _WORTH_A_MOVE:
        shots = [Shot(_union(bowl, whole), first)]
    else:
        shots = [Shot(each, first) for each in (bowl, whole) if each]
    if settings.camera == "fixed" or settings.pace == "linear" or is_solved(track.run):
        return shots[-1:]
    if track.is_runaway and len(shots) > 1 and landscape.objective and landscape.objective.quadratic:
        return shots  # It climbs the walls for ever, where another cost's run may swing within bounds.
    if close := _close_up(landscape, shots[-1].window, equal):
        ending = [] if track.is_runaway else [shots[-1]._replace(iteration=close.iteration)]
        return [shots[0], close._replace(iteration=first), *ending]
    return shots


def _with_room_for(points: Floats, whole: Window) -> Window:
    return _union(whole, _as_window(around(points, 0.15 * np.ptp(points, axis=0))))


def _bowl(landscape: Landscape) -> Window | None:
    """The window around the ring on which the run starts. A function has a window of its own for this."""
    has_bowl = landscape.is_round and landscape.first_excess and landscape.directions.shape[1] <= 2
    if landscape.run.function or not has_bowl:
        return None
    assert landscape.curvature is not None
    half = _BOWL_MARGIN * np.sqrt(2 * landscape.first_excess * np.diag(np.linalg.inv(landscape.curvature)))
    starts = landscape.flat(np.array([each.thetas[0] for each in landscape.tracks]))
    half = np.maximum(half, _BOWL_MARGIN * abs(starts - landscape.goals[0]).max(axis=0))
    return _as_window(around(landscape.goals[:1], half))


def _pulling_back(landscape: Landscape, bowl: Window) -> list[Shot]:
    """A diverging run is followed outwards without changing the bowl's shape, so that it is seen to climb the walls."""
    track, centre, half = landscape.tracks[0], np.mean(bowl, axis=1), np.diff(bowl).ravel() / 2
    reach = np.maximum.accumulate((abs(landscape.flat(track.thetas) - centre) / half).max(axis=1))
    iterations = track.run.log.iteration[track.rows]
    zoom = max(1.2 * reach[reach < _FURTHEST_BACK].max(), 1)
    wide = _as_window(np.column_stack([centre - zoom * half, centre + zoom * half]))
    if zoom < _WORTH_A_MOVE:
        return [Shot(wide, int(iterations[0]))]
    last_inside = max(int(np.count_nonzero(reach < 0.97)) - 1, 0)
    return [Shot(bowl, int(iterations[0])), Shot(wide, int(iterations[last_inside]))]


def _close_up(landscape: Landscape, wide: Window, equal: bool) -> Shot | None:
    """The first steps, if they swing or cannot be seen from afar. Its `iteration` is the last that it holds."""
    track = landscape.tracks[0]
    run, path = track.run, landscape.flat(track.thetas)
    is_lost = (np.ptp(path, axis=0) / np.diff(wide).ravel()).max() < _LOST_PATH
    is_plain = run.method is not None and run.method.optimizer.plain
    zigzags = is_plain and run.diagnosis.behaviour in ("zigzags", "oscillates")
    if not (zigzags or is_lost or track.is_runaway):
        return None
    iterations, calm = run.log.iteration[track.rows], run.diagnosis.zigzag_until
    steps = min(_CLOSE_STEPS, len(path) - 1)
    if track.is_runaway:
        steps = len(path) - 1
    elif calm is not None and (calm_row := int(iterations.searchsorted(calm))) <= _MOST_CLOSE_STEPS:
        steps = calm_row
    early = path[: steps + 1]
    if not np.ptp(early, axis=0).all():
        return None
    close = _as_window(around(early, np.ptp(early, axis=0) * (0.22, 0.14)))
    if _tightness(close, wide, equal) < _WORTH_A_MOVE:
        return None
    return Shot(close, int(iterations[steps]), is_close=True)


def _tightness(inner: Window, outer: Window, equal: bool) -> float:
    """How many times larger things look in the inner window, on the axis where they grow most."""
    small, large = np.diff(inner).ravel(), np.diff(outer).ravel()
    return float(large.max() / small.max() if equal else (large / small).max())


def _union(one: Window, other: Window) -> Window:
    both = np.array([one, other])
    return _as_window(np.column_stack([both[..., 0].min(axis=0), both[..., 1].max(axis=0)]))


def _as_window(limits: ArrayLike) -> Window:
    (left, right), (bottom, top) = np.asarray(limits).tolist()
    return (left, right), (bottom, top)
