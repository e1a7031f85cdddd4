"""A PCA with and without one row, on the plane in which PC1 turns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.film.things import Things
from gdviz.pca.sim.components import Pca
from gdviz.pca.sim.influence import Influence, degrees_between, influence, without
from gdviz.pca.study import PcaStudy

_STILL = 1e-6  # degrees


@dataclass(frozen=True, eq=False)
class Removal:
    study: PcaStudy
    influence: Influence
    row: int
    after: Pca

    @property
    def degrees(self) -> float:
        return degrees_between(self.study.pca.loadings[:, 0], self.after.loadings[:, 0])

    @property
    def has_tried_all(self) -> bool:
        return len(self.influence.rows) == self.study.rows

    @cached_property
    def plane(self) -> Floats:
        """(p, 2): PC1 as it was, and the way it turns. On this plane the angle is seen at its true size."""
        before, turned = self.study.pca.loadings[:, :2], self.after.loadings[:, 0]
        if self.degrees < _STILL:
            return before
        away = turned - (turned @ before[:, 0]) * before[:, 0]
        away *= np.copysign(1 / np.linalg.norm(away), away @ before[:, 1])
        return np.column_stack([before[:, 0], away])

    @property
    def turn(self) -> float:
        """The new PC1's angle on that plane, in radians."""
        across, up = self.after.loadings[:, 0] @ self.plane
        return float(np.arctan2(up * np.copysign(1, across), abs(across)))

    @property
    def places(self) -> tuple[Floats, Floats]:
        """Every row's place before and after. The removed row stays put, and the others are centred and scaled anew."""
        before = self.study.pca.data @ self.plane
        return before, np.insert(self.after.data @ self.plane, self.row, before[self.row], axis=0)


def removal_of(study: PcaStudy, rows: Things) -> Removal:
    """Take away the first row that the clip's own `highlight` names, or else the most influential."""
    asked = [row for name in study.settings.highlight for row in rows.find(name)]
    found = influence(study.pca, study.values, asked[:1])
    row = asked[0] if asked else int(found.rows[0])
    return Removal(study, found, row, without(study.pca, study.values, row, study.settings.convention))
