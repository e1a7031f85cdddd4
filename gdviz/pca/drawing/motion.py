"""Ways from one picture to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import fade
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist


def heading(angle: float | Floats) -> Floats:
    """The unit vector at that angle, in radians."""
    return np.array([np.cos(angle), np.sin(angle)])


def spin(angle: float) -> Floats:
    """`points @ spin(angle)` lays the direction at that angle along the first axis."""
    return np.column_stack([heading(angle), heading(angle + np.pi / 2)])


def turn(start: Floats, end: Floats) -> Callable[[float], Floats]:
    """The shortest rigid turn between two pairs of orthonormal columns, by the planes' principal angles.

    Where the end mirrors the start within one plane, the picture flips over like a card.
    """
    left, cosines, right = np.linalg.svd(start.T @ end)
    if np.linalg.det(left @ right) < 0:
        right[1], cosines[1] = -right[1], -cosines[1]
    near = start @ left
    away = end @ right.T - near * cosines
    sines = np.linalg.norm(away, axis=0)
    away /= np.where(sines > 1e-9, sines, np.inf)
    angles, within = np.arctan2(sines, cosines), left @ right
    twist = float(np.arctan2(within[1, 0], within[0, 0]))
    return lambda share: (near * np.cos(angles * share) + away * np.sin(angles * share)) @ left.T @ spin(twist * share)


def presence(moment: Moment, enters: str | None, leaves: str | None) -> float:
    """The opacity of what fades in as the beat `enters` ends, and out as `leaves` starts. So no two texts ever mix."""
    arrived = moment.eased(enters, 0.8, 1) if enters else 1.0
    gone = moment.eased(leaves, 0, 0.2) if leaves else 0.0
    return arrived * (1 - gone)


def relay(moment: Moment, beats: Sequence[str], states: Sequence[Sequence[Artist]], opacity: float = 1) -> None:
    """Show one set of artists at a time. Each beat leads from one to the next."""
    for artists, enters, leaves in zip(states, [None, *beats], [*beats, None], strict=True):
        fade(opacity * presence(moment, enters, leaves), *artists)
