"""Names for the rows, groups and arrows of a still picture. Each is nearest its own mark, or has a leader to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.geometry import circle, outermost, ties
from gdviz.draw.canvas.naming import LONE, SOLID, Clarity, Namer, Wish
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.text import Style
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import CROWD, Display, Group
from gdviz.pca.wording import LIST_LETTERS

if TYPE_CHECKING:
    from matplotlib.artist import Artist

RING = 18  # the radius of the ring around a row that is pointed at
_ROW_REACHES, _RING_REACHES = (16, 27, 42), (RING + 5, 40, 65, 100, 150)
_ARROW_REACHES, _GROUP_REACHES = (13, 26, 48, 80, 120, 170, 230), (18, 40, 70, 120)
_SHORTEST_NAMED = 0.05  # as a share of the longest arrow
_EXTREMES, _EXTREME_REACHES = 4, (*_ROW_REACHES, 65, 95, 140)
_SAME_TIP, _CROWDED_TIPS = 8, 26  # how close two tips, or three, must be to share a name
_FEW_ARROWS = 10  # With more, names get pushed to the wrong tips unless close ones share a name and rows give way.
_MOST_IN_A_NAME, _LETTERS_FOR_A_SHEAF = 4, 24  # A list of more arrows would be too large to lie near them.
_ALONG_SHAFT = np.linspace(0.1, 1, 28)

_Wanted = tuple[Wish, list["Artist"]]
"""A name to place, and the list that receives its artists."""


def row_names_opacity(moment: Moment) -> float:
    """The rows' names are the part `names`."""
    return moment.visible("names") * moment.opacity("row") * moment.opacity("group")


class Labeller(Namer):
    """Finds room around the rows at `points` and the arrows to `tips`. `show` brings in what `name_all` named."""

    def __init__(
        self,
        plot: Plot,
        display: Display,
        points: Floats | None = None,
        tips: Floats | None = None,
        unnamed: Sequence[int] = (),
    ) -> None:
        """The `unnamed` rows get their names from the caller."""
        super().__init__(plot)
        self._display = display
        self._points = np.empty((0, 2)) if points is None else points
        self._tips = np.empty((0, 2)) if tips is None else tips
        self._row_names: dict[int, list[Artist]] = defaultdict(list)
        self._group_names: dict[int, list[Artist]] = defaultdict(list)
        self._arrow_names: dict[tuple[int, ...], list[Artist]] = defaultdict(list)
        self._unnamed, self._other_marks = unnamed, np.empty((0, 2))
        self._other_names: list[tuple[Floats, str, Style, list[Artist]]] = []
        self.pointed: dict[int, tuple[Floats, Floats]] = {}
        """For each row that is pointed at: where it is in the frame, and the way from there to its name."""
        self.avoid(self._points, SOLID if len(self._points) > CROWD else LONE)
        self.avoid_line(ties((0, 0), self._tips), 3 * SOLID)

    def add_marks(self, points: Floats, strokes: ArrayLike = ()) -> None:
        """Marks that are neither rows nor variables. No name will lie on one, or seem to be its name."""
        self._other_marks = np.vstack([self._other_marks, points])
        self.avoid((points[:, None] + 0.6 * RING * circle(6) / self._plot.scale).reshape(-1, 2), 2 * SOLID)
        self.avoid_line(strokes, 3 * SOLID)

    def also_name(self, mark: Floats, text: str, **style: Unpack[Style]) -> list[Artist]:
        """A name for one of the added marks. `name_all` puts its artists in the list, and the caller shows them."""
        self._other_names.append((mark, text, style, []))
        return self._other_names[-1][-1]

    def point_at_name(self, row: int, centre: Floats) -> None:
        """The caller has named this row already, so the bolder name that it gets when pointed at goes there too."""
        if row in self._display.pointed_rows:
            anchor = self._plot.points(self._points[self._display.pointed_rows[row]])
            self.pointed[row] = (anchor, centre - anchor)

    def name_all(self, most_rows: int = 0, variables: Indices | None = None, color: str | None = None) -> Labeller:
        """`variables` are those whose arrows end at the tips."""
        self._make_room_for_pointed_rows()
        if len(self._points) > CROWD:
            most_rows //= 2
        rows = self._by_extremity()[:most_rows]
        rows = [
            place for place in rows if place not in self._row_names and self._display.rows[place] not in self._unnamed
        ]
        # The arrows, the groups and, among few arrows, the extreme rows are placed together. Others take what is left.
        extremes = rows[:_EXTREMES] if len(self._tips) <= _FEW_ARROWS else []
        wanted = [(self._row_wish(place, _EXTREME_REACHES, Clarity.LED), self._row_names[place]) for place in extremes]
        for mark, text, style, artists in self._other_names:
            rivals = np.vstack([self._points, self._tips, self._other_marks])
            wish = Wish(text, mark, rivals[(rivals != mark).any(axis=1)], _RING_REACHES, style, peers=self._tips)
            wanted.append((wish, artists))
        if variables is not None:
            wanted += self._arrow_wishes(variables.tolist(), color or self._display.accent)
        for index, group in enumerate(self._display.groups):
            if group.name and len(self._points) and not self._display.has_key:
                wanted.append((self._group_wish(group), self._group_names[index]))
        self._grant(wanted)
        for place in rows[len(extremes) :]:
            wish = self._row_wish(place, _ROW_REACHES, Clarity.PLAIN)
            if place not in rows[:_EXTREMES]:
                wish = replace(wish, most_lines=1)
            self._grant([(wish, self._row_names[place])])
        return self

    def show(self, moment: Moment, opacity: float = 1, arrows: float = 1) -> None:
        """`arrows` is the opacity of the arrows' names, as a share of the others'."""
        for place, artists in self._row_names.items():
            # A row that is pointed at gets a bolder name from its cloud.
            is_usual = 1 - moment.emphasis("row", int(self._display.rows[place]))
            fade(opacity * is_usual * row_names_opacity(moment), *artists)
        for index, artists in self._group_names.items():
            fade(opacity * moment.visible("groups") * moment.opacity("group", index), *artists)
        for variables, artists in self._arrow_names.items():
            brightest = max(moment.opacity("variable", variable) for variable in variables)
            fade(opacity * arrows * moment.visible("arrows") * brightest, *artists)

    def beside(self, anchors: ArrayLike, text: str, **style: Unpack[Style]) -> list[Artist]:
        """A name for a line or a curve, which its caller shows."""
        style["halo"] = True
        label = self.label(anchors, text, **style)
        return [label] if label else []

    def keep_away(self, distance: float) -> None:
        """What is written from now on stays this far from the names so far, so that it is not read as part of one."""
        self._boxes = [box.padded(distance) for box in self._boxes]

    def at_tips(self, places: Sequence[int], text: str, **style: Unpack[Style]) -> list[Artist]:
        """One name for the arrows at these places among the tips, which its caller shows."""
        artists: list[Artist] = []
        self._grant([(self._tips_wish(places, text, style), artists)])
        return artists

    def _grant(self, wanted: Sequence[_Wanted]) -> None:
        for (wish, artists), spot in zip(wanted, self.arrange([wish for wish, _ in wanted]), strict=True):
            if spot:
                artists += self.write(spot, wish.style)

    def _by_extremity(self) -> list[int]:
        """The rows to name: first those at the ends of the axes, then the farthest from the middle."""
        if self._display.study.labels is None or not len(self._points):
            return []
        across, up = self._points.T
        # Each axis is divided by the root of its spread, so that rows at the ends of the shorter one count too.
        distances = np.hypot(*(self._points / np.sqrt(self._points.std(axis=0) + 1e-300)).T)
        at_ends = [across.argmax(), across.argmin(), up.argmax(), up.argmin()]
        ranked = [*sorted(at_ends, key=lambda place: -distances[place]), *np.argsort(-distances)[:40]]
        return list(dict.fromkeys(map(int, ranked)))

    def _row_wish(self, place: int, reaches: Sequence[float], worst: Clarity) -> Wish:
        name, rivals = self._display.row_name(self._display.rows[place]), np.delete(self._points, place, 0)
        style: Style = {"color": self._display.theme.muted}
        return Wish(
            name,
            self._points[place],
            np.vstack([rivals, self._tips, self._other_marks]),
            reaches,
            style,
            worst=worst,
            importance=3,
        )

    def _make_room_for_pointed_rows(self) -> None:
        rows = self._display.pointed_rows if len(self._points) else {}
        pointed = {row: place for row, place in rows.items() if row not in self.pointed}
        usual = [self._row_wish(place, _RING_REACHES, Clarity.CROWDED) for place in pointed.values()]
        wishes = [replace(wish, style={"bold": True}, most_lines=1) for wish in usual]
        for (row, place), wish, spot in zip(pointed.items(), usual, self.arrange(wishes), strict=True):
            if spot:
                self.pointed[row] = (spot.anchor, np.array(spot.box.centre) - spot.anchor)
                self.reserve(spot.box)
                if spot.clarity == Clarity.PLAIN and self._display.study.labels:
                    self._row_names[place] = self.write(spot, wish.style)

    def _tips_wish(self, places: Sequence[int], text: str, style: Style) -> Wish:
        own, others = self._tips[list(places)], np.delete(self._tips, list(places), 0)
        shafts = np.vstack([np.multiply.outer(_ALONG_SHAFT, others).reshape(-1, 2), self._other_marks])
        return Wish(
            text,
            own,
            shafts,
            _ARROW_REACHES,
            style,
            own.mean(axis=0),
            most_lines=1 + len(places),
            peers=others,
            tail=np.zeros(2),
        )

    def _arrow_wishes(self, variables: list[int], color: str) -> list[_Wanted]:
        display, lengths = self._display, np.hypot(*self._tips.T)
        pointed = [place for place, variable in enumerate(variables) if variable in display.pointed_variables]
        seen = np.flatnonzero(lengths >= _SHORTEST_NAMED * lengths.max()).tolist()
        bundles = self._bundles([place for place in seen if place not in pointed])
        wanted = []
        for places in [[place] for place in pointed] + bundles:
            named = tuple(variables[place] for place in places)
            letters = LIST_LETTERS if len(named) <= _MOST_IN_A_NAME else _LETTERS_FOR_A_SHEAF
            text = display.listed((display.names[variable] for variable in named), letters=letters)
            wanted.append((self._tips_wish(places, text, {"color": color, "bold": True}), self._arrow_names[named]))
        return wanted

    def _bundles(self, places: Sequence[int]) -> list[list[int]]:
        """Arrows whose tips cannot be told apart share one name, which lists them."""
        tips, left, bundles = self._plot.points(self._tips), list(places), []
        while left:
            distances = np.hypot(*(tips[left] - tips[left[0]]).T)
            is_crowded = len(tips) > _FEW_ARROWS or np.count_nonzero(distances < _CROWDED_TIPS) > 2
            reach = _CROWDED_TIPS if is_crowded else _SAME_TIP
            bundles.append([place for place, distance in zip(left, distances, strict=True) if distance < reach])
            left = [place for place in left if place not in bundles[-1]]
        return bundles

    def _group_wish(self, group: Group) -> Wish:
        """Beside the middle of the group, or its outline."""
        points, scale = self._points[group.members], self._plot.scale
        distances = np.hypot(*((points - np.median(points, axis=0)) * scale).T)
        core = points[np.argsort(distances)[: len(points) * 19 // 20 + 1]]
        outline = core[np.unique(outermost(core * scale, 12))]
        anchors = np.vstack([core[0], outline])
        rivals = np.vstack([np.delete(self._points, group.members, 0), self._tips])
        return Wish(group.name, anchors, rivals, _GROUP_REACHES, {"color": group.color, "bold": True})
