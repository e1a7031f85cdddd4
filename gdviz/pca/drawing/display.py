"""A PCA as it is put on screen: the rows that are drawn, their groups, and what everything is called."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.crowds import dot_size
from gdviz.draw.style.abridge import abridged, shortened
from gdviz.draw.style.look import Look
from gdviz.draw.style.themes import MARKERS
from gdviz.film.things import Things
from gdviz.pca.sample import NO_GROUP
from gdviz.pca.sim.findings import meaning
from gdviz.pca.study import PcaStudy
from gdviz.pca.wording import LIST_LETTERS, component_name, in_full, in_words, one_caption, what_it_is

CROWD = 100  # rows
_MOST_ROWS, _SAMPLE = 400, 300
_LONGEST_NAME, _LONGEST_VARIABLE, _LONGEST_AXIS_NAME = 24, 30, 42
_SERIES_ORDER = (0, 3, 4, 2, 6, 7, 5, 1)  # the hues of "kept" and "lost" come last
_MOST_NAMED_IN_PLACE = 5  # groups
_APART = 0.75  # the share of each group's rows that must lie nearest its own middle, for a name in place
_EXACT = 1e-12
# Brackets may also hold a year, a sex or a subject, so only what is surely a unit is dropped.
_SIMPLE_UNIT = r"(?:[kcmdµμn]?[mgLl]|m?s|h|min|ha|k?cal|k?Wh?|kJ|mmHg|ppm|lb|in|ft|oz|°[CF]|(?:R|US)?\$|[€£%])[²³23]?"
_UNIT = re.compile(rf" \({_SIMPLE_UNIT}(?:/(?:100 ?)?{_SIMPLE_UNIT})?\)$")


def _in_natural_order(name: str) -> tuple[bool, str, str]:
    """A key that sorts "week 2" before "week 10", and the rows with no group last."""
    return name == NO_GROUP, re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name


def _variable_names(names: Sequence[str]) -> list[str]:
    """Names short enough for a caption. One that dropping its unit cannot shorten enough may be a little longer."""
    pairs = zip(shortened(names, _LONGEST_NAME), shortened(names, _LONGEST_VARIABLE), strict=True)
    return [longer if "…" in brief else brief for brief, longer in pairs]


def _without_units(names: Sequence[str]) -> list[str]:
    """A name such as "Mass (kg)" becomes "Mass", unless only its brackets tell it from another name."""
    stems = [name.partition(" (")[0] for name in names]
    counts = Counter(stems)
    return [_UNIT.sub("", name) if counts[stem] == 1 else name for stem, name in zip(stems, names, strict=True)]


class Group(NamedTuple):
    name: str
    color: str
    marker: str
    members: Indices
    """Positions among the rows that are drawn."""


class Display:
    def __init__(
        self,
        study: PcaStudy,
        look: Look,
        always_drawn: Sequence[int] = (),
        keyed: bool = False,
        keeps_units: bool = False,
    ) -> None:
        """`always_drawn` are rows that a sample must have. `keyed` puts the groups' names in a key, not in place.

        Standardised variables have no units, so their names lose them unless `keeps_units`.
        """
        self._keyed, self._always_drawn = keyed, always_drawn
        self.study, self.look, self.theme, self.numbers = study, look, look.theme, look.numbers
        self.pca, self.settings = study.pca, study.settings
        full_names = [look.name(name) for name in study.variables]
        self._axis_names = shortened(full_names, _LONGEST_AXIS_NAME)
        if self.pca.standardized and not keeps_units:  # An author's label stays as typed.
            bare = dict(zip(study.variables, _without_units(study.variables), strict=True))
            full_names = [bare.get(name, name) for name in full_names]
        self.names, self._fitted_names = _variable_names(full_names), shortened(full_names, _LONGEST_AXIS_NAME)
        self.pair = [number - 1 for number in self.settings.components]
        """The two components of a view that shows a plane, from 0."""
        self.rank = int(np.count_nonzero(self.pca.eigenvalues))
        self.accent = self.theme.model if study.groups is None else self.theme.text
        """The colour of the variables' arrows and weights, which must not pass for a group's."""

    def say(self, key: str, /, **values: str | float) -> str:
        """A phrase of the clip's own view, from the section `pca-VIEW`."""
        return self.look.say(f"pca-{self.settings.view}.{key}", **values)

    def short_name(self, text: str) -> str:
        """A row's or a group's name."""
        return abridged(self.look.name(text), _LONGEST_NAME)

    def axis_in_units(self, variable: int) -> str:
        """A variable's name on an axis that is in the table's own units."""
        column = self.study.variables[variable]
        name = self.look.name(column, units=True)
        if self.look.name(column) != column:  # a built-in set's own label, which is short already
            return name
        return name.replace(column, self._axis_names[variable], 1)

    def axes_as_fitted(self, across: int, up: int) -> tuple[str, str]:
        """Names for axes that show the variables centred, or standardised, and so no longer in the table's units."""
        key = "pca.in_deviations" if self.pca.standardized else "pca.from_mean"
        return self.look.say(key, name=self._fitted_names[across]), self.look.say(key, name=self._fitted_names[up])

    def component(self, index: int) -> str:
        return component_name(self.look.phrases, index)

    def naming(self, *variables: int) -> str:
        """These variables, as "a, b and c"."""
        return in_full(self.look.phrases, [self.names[variable] for variable in variables])

    def listed(self, names: Iterable[str], letters: int = LIST_LETTERS) -> str:
        return in_words(self.look.phrases, list(names), letters)

    def meaning(self, index: int) -> str:
        """The sentence that says what a component is."""
        return what_it_is(self.look.phrases, meaning(self.pca, index), index, self.names)

    def meanings(self, pair: Sequence[int]) -> str:
        """What two components are. If they are each other's rivals, one sentence covers both."""
        first, second = pair
        if meaning(self.pca, first).rival == second:
            return self.meaning(first)
        return one_caption(self.meaning(first), self.meaning(second))

    def axis(self, index: int) -> str:
        return self.look.say("pca.axis", component=self.component(index), share=self.share(self.pca.proportion[index]))

    def share(self, share: float) -> str:
        """A percentage that says 0% or 100% only when that is so."""
        if _EXACT < share < 0.0005:
            return f"<{self.numbers.percent(0.001, 1)}"
        if _EXACT < 1 - share <= 0.0005:
            return f">{self.numbers.percent(0.999, 1)}"
        return self.numbers.percent(share, 1)

    def coefficient(self, value: float) -> str:
        """A weight, which says 0.00 only when that is so."""
        return "≈0" if _EXACT < abs(value) < 0.005 else self.numbers.fixed(value, 2)

    def correlation(self, r: float) -> str:
        """With as many digits as it takes not to round to a perfect one."""
        if not _EXACT < 1 - abs(r) <= 0.00501:
            return self.coefficient(r)
        for decimals in (3, 4):
            if abs(round(r, decimals)) < 1:
                return self.numbers.fixed(r, decimals)
        return (">" if r > 0 else "<") + self.numbers.fixed(np.sign(r) * 0.9999, 4)

    @cached_property
    def row_things(self) -> Things:
        """A row answers to its label, to the name that is shown, and to its number in the table."""
        study, aliases = self.study, {}
        if self.settings.highlight or self.settings.script:
            aliases = {self.look.name(label): row for row, label in enumerate(study.labels or ())}
            if study.rows_dropped or study.sample.supplementary.labels:
                aliases |= {f"row {number}": row for row, number in enumerate(study.sample.row_numbers.tolist())}
        return Things("row", study.rows, study.labels or (), aliases)

    @cached_property
    def variable_things(self) -> Things:
        variables = self.study.variables
        aliases = {self.look.name(name): index for index, name in enumerate(variables)}
        return Things("variable", len(variables), variables, aliases)

    @cached_property
    def group_things(self) -> Things:
        names = sorted(set(self.study.groups or ()), key=_in_natural_order)
        return Things("group", len(names), names, {self.look.name(name): index for index, name in enumerate(names)})

    @property
    def names_part(self) -> tuple[str, ...]:
        """The part `names`, for a picture that names rows only if they have labels."""
        return ("names",) if self.study.labels else ()

    @cached_property
    def extra_row_names(self) -> list[str]:
        """Of the supplementary rows."""
        extra = self.study.sample.supplementary
        return [
            self.look.say("pca.row", number=number) if label == str(number) else self.short_name(label)
            for label, number in zip(extra.labels, extra.row_numbers, strict=True)
        ]

    @cached_property
    def extra_column_names(self) -> list[str]:
        return _variable_names([self.look.name(name) for name in self.study.sample.supplementary.names])

    @cached_property
    def extra_things(self) -> Things:
        """The supplementary rows, and then the supplementary columns."""
        extra = self.study.sample.supplementary
        aliases = {name: index for index, name in enumerate(self.extra_row_names + self.extra_column_names)}
        aliases |= {f"row {number}": index for index, number in enumerate(extra.row_numbers)}
        return Things("supplementary", len(extra.labels + extra.names), extra.labels + extra.names, aliases)

    def component_things(self, count: int) -> Things:
        """The first components, which answer to PC2 in any language."""
        aliases = {self.component(index): index for index in range(count)}
        return Things("component", count, [f"PC{number}" for number in range(1, count + 1)], aliases)

    @cached_property
    def pointed_variables(self) -> list[int]:
        """Those that the lecturer points at, sooner or later."""
        return self.variable_things.highlighted(self.settings)

    @cached_property
    def pointed_rows(self) -> dict[int, int]:
        """Each row that the lecturer points at, sooner or later, with its place among the rows that are drawn."""
        return {row: int(np.searchsorted(self.rows, row)) for row in self.row_things.highlighted(self.settings)}

    @cached_property
    def rows(self) -> Indices:
        """The rows that are drawn. A sample has those pointed at, the extremes, and one of even the rarest group."""
        if self.study.rows <= _MOST_ROWS:
            return np.arange(self.study.rows)
        pointed = self.row_things.highlighted(self.settings)
        one_of_each = {name: row for row, name in enumerate(self.study.groups or ())}
        scores = self.pca.scores[:, : max(self.settings.components)]
        needed = [
            *self._always_drawn,
            *pointed,
            *one_of_each.values(),
            *scores.argmax(axis=0).tolist(),
            *scores.argmin(axis=0).tolist(),
        ]
        drawn = np.random.default_rng(self.settings.seed).choice(self.study.rows, _SAMPLE, replace=False)
        return np.sort(list(dict.fromkeys([*needed, *drawn.tolist()]))[: max(_SAMPLE, len(needed))])

    @property
    def data(self) -> Floats:
        return self.pca.data[self.rows]

    @property
    def scores(self) -> Floats:
        return self.pca.scores[self.rows]

    @property
    def dot(self) -> float:
        return dot_size(len(self.rows))

    def row_name(self, row: int) -> str:
        label = self.study.labels[row] if self.study.labels else ""
        return self.short_name(label) or self.look.say("pca.row", number=int(self.study.sample.row_numbers[row]))

    @cached_property
    def groups(self) -> list[Group]:
        """Without a `group` column, one group with no name."""
        if self.study.groups is None:
            return [Group("", self.theme.data, "o", np.arange(len(self.rows)))]
        drawn = np.array([self.study.groups[row] for row in self.rows])
        colors = [self.theme.series[index] for index in _SERIES_ORDER]
        names = self.group_things.names
        shown = shortened([self.look.name(name) for name in names], _LONGEST_NAME)
        groups = [
            Group(
                shown[index],
                colors[index % len(colors)],
                MARKERS[(index + index // len(colors)) % len(MARKERS)],
                np.flatnonzero(drawn == name),
            )
            for index, name in enumerate(names)
        ]
        if names[-1] == NO_GROUP:
            groups[-1] = groups[-1]._replace(
                name=self.look.say("pca.no_group"), color=self.theme.tint(self.theme.muted, 0.6)
            )
        return groups

    @cached_property
    def has_key(self) -> bool:
        """Whether the groups are too many, or too mixed on the first two components, to be named where they are."""
        if len(self.groups) > _MOST_NAMED_IN_PLACE or (self._keyed and self.study.groups):
            return True
        points = self.scores[:, :2]
        middles = np.array([np.median(points[group.members], axis=0) for group in self.groups])
        nearest = np.linalg.norm(points[:, None] - middles, axis=2).argmin(axis=1)
        return any(np.mean(nearest[group.members] == index) < _APART for index, group in enumerate(self.groups))
