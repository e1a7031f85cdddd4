"""Whether a row's numbers are the sums, the means or some other statistic of a group of rows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.tables.column import BLOCK_ROWS, Mask

Statistic = Callable[[Floats], ArrayLike]

_GATHERED_ROUNDING = 0.005  # a sum of rounded numbers may be off by this share of it
_SAVED_PRECISION = 1e-8  # a spreadsheet saves only so many digits of a long number
_TOWERS = 1.25  # times the largest value of a column


def agreement(row: Floats, group: Floats, statistic: Statistic, fewest: int) -> Mask:
    """For each of the row's numbers, whether it is that statistic of `fewest` rows or more, up to rounding."""
    agrees = np.zeros(len(row), bool)
    for at, written in enumerate(row.tolist()):
        if len(known := group[~np.isnan(group[:, at]), at]) >= fewest:
            exact = np.array(statistic(known))
            slack = _rounding_of(written) + _GATHERED_ROUNDING * np.maximum(np.abs(exact) - np.abs(known).max(), 0)
            agrees[at] = np.isclose(written, exact, rtol=_SAVED_PRECISION, atol=slack).any()
    return agrees


def _rounding_of(written: float) -> float:
    """Half a unit of its last digit. A small whole number is too easily hit by chance to count as a rounded one."""
    most = 4 + (int(-np.log10(abs(written))) if 0 < abs(written) < 1 else 0)
    places = next((places for places in range(most) if round(written, places) == written), most)
    return 0.5001 * 10.0 ** -(2 if places == 0 and abs(written) < 10 else places)


def share(agrees: Mask, row: Floats) -> float:
    """The share of the row's numbers that agree. Zeros agree too easily, so they count only if it has no others."""
    counted = np.abs(row) > 0 if np.nan_to_num(row).any() else row == 0
    return float(agrees[counted].sum() / max(counted.sum(), 1))


def sums_up(row: Floats, group: Floats, is_apart: bool = False) -> bool:
    """Whether a row has the group's sums or means too often for chance. That takes less if it stands apart."""
    is_sum, is_mean = agreement(row, group, np.sum, fewest=3), agreement(row, group, np.mean, fewest=3)
    if share(is_sum, row) < 0.5 and share(is_sum | is_mean, row) <= 0.5:
        return False
    sample = np.nan_to_num(group[:BLOCK_ROWS])
    telling = sample[:, (row != 0) & (is_sum | (is_mean & (np.ptp(sample, axis=0) > 0)))]
    if is_apart or not is_sum[row != 0].any():
        return is_apart and telling.size > 0
    # It takes two columns that agree independently: if y is 2x, then 1, 2, 3, 6 adds up in both by the same chance.
    return telling.size > 4 and bool(np.linalg.matrix_rank(telling) >= min(2, len(row)))


def towers(row: Floats, group: Floats) -> Mask:
    largest: Floats = np.fmax.reduce(np.abs(group), axis=0, initial=np.nan)
    return np.abs(row) > _TOWERS * largest


def is_near_mean(row: Floats, group: Floats, deviations: float) -> bool:
    known = np.ma.masked_invalid(group)
    return not np.ma.filled(abs(row - known.mean(axis=0)) > deviations * known.std(axis=0), False).any()
