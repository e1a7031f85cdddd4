"""What `simulate` prints about a PCA."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.style.markup import plain
from gdviz.draw.style.phrases import Phrases
from gdviz.pca.sim.components import CONVENTIONS
from gdviz.pca.sim.findings import meaning
from gdviz.pca.sim.selection import top_contributors
from gdviz.pca.views import VIEWS
from gdviz.pca.wording import what_it_is
from gdviz.tables import listed

if TYPE_CHECKING:
    from gdviz.pca.study import PcaStudy

# So that the tables fit a terminal.
_COMPONENTS, _READ_COMPONENTS, _EXPLAINED = 8, 3, 2
_VARIABLES_LISTED, _VARIABLES, _ROWS = 100, 20, 5


def report(study: PcaStudy) -> str:
    kept, pca = study.keep, study.pca
    meanings = [
        plain(what_it_is(Phrases("en"), meaning(pca, index), index, study.variables))
        for index in range(min(pca.components, _EXPLAINED))
    ]
    rules = (
        f"Components to keep: {kept.kaiser} by Kaiser's rule, {kept.cumulative} for {100 * kept.threshold:g}% "
        f"of the variance, {kept.parallel} by parallel analysis"
    )
    own = VIEWS[study.settings.view].report(study)
    return "\n".join([*_opening(study), *_variances(study), *meanings, rules, *_readings(study), *own])


def _opening(study: PcaStudy) -> list[str]:
    settings, sample = study.settings, study.sample
    dropped = f" ({study.rows_dropped:,} incomplete dropped)" if study.rows_dropped else ""
    lines = [
        f"{settings.name}: PCA of {study.rows:,} rows{dropped}, "
        f"{'standardised' if settings.standardize else 'not standardised'}, "
        f"as in {CONVENTIONS[settings.convention].description}",
        f"Variables: {listed(study.variables, _VARIABLES_LISTED)}",
    ]
    if sample.identifiers:
        lines.append(f"Left out as row numbers or IDs: {listed(sample.identifiers)}")
    if sample.constants:
        lines.append(f"Left out as constant: {listed(sample.constants)}")
    return lines


def _variances(study: PcaStudy) -> list[str]:
    pca = study.pca
    lines = _aligned(
        [
            ["", *study.component_names[:_COMPONENTS]],
            ["Standard deviation", *(f"{value:#.8g}" for value in pca.sdev[:_COMPONENTS])],
            ["Proportion of variance", *(f"{value:.7f}" for value in pca.proportion[:_COMPONENTS])],
            ["Cumulative proportion", *(f"{value:.7f}" for value in pca.cumulative[:_COMPONENTS])],
        ]
    )
    if pca.components > _COMPONENTS:
        lines.append(f"The first {_COMPONENTS} of {pca.components:,} components are shown; --json gives them all.")
    return lines


def _readings(study: PcaStudy) -> list[str]:
    """Contributions and cos² of the variables and the rows, and the places of the supplementary ones."""
    pca, extra, components = study.pca, study.sample.supplementary, study.component_names[:_READ_COMPONENTS]
    headings = [heading for name in components for heading in (f"{name} contrib %", "cos2")]

    def contributions(kind: str, names: Sequence[str], shares: Floats, cos2: Floats, most: int) -> list[str]:
        shown = sorted(top_contributors(shares[:, : len(components)], most))
        table = [[kind if len(shown) == len(names) else f"{kind} (top {len(shown)} of {len(names):,})", *headings]]
        for at in shown:
            cells = [names[at]]
            for index in range(len(components)):
                cells += [f"{100 * shares[at, index]:.3f}", f"{cos2[at, index]:.3f}"]
            table.append(cells)
        return _aligned(table)

    def places(heading: str, names: Sequence[str], numbers: Floats) -> list[str]:
        cells = np.char.mod("%.6g", numbers[:, : len(components)]).tolist()
        table = [[name, *row] for name, row in zip(names, cells, strict=True)]
        return _aligned([[heading, *components], *table]) if names else []

    return [
        *contributions("Variables", study.variables, pca.contributions, pca.cos2, _VARIABLES),
        *contributions("Rows", study.row_names, pca.row_contributions, pca.row_cos2, _ROWS),
        *places("Supplementary rows: scores", extra.labels, study.supplementary_scores),
        *places("Supplementary columns: correlations", extra.names, study.supplementary_correlations),
    ]


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
