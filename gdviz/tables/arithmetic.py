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


def _agreement(row: Floats, group: Floats, statistic: Statistic, fewest: int) -> Mask:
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


def share_agreeing(row: Floats, group: Floats, statistic: Statistic, fewest: int) -> float:
    """Zeros agree too easily, so they count only if the row has no other numbers."""
    counted = np.abs(row) > 0 if np.nan_to_num(row).any() else row == 0
    return float(_agreement(row, group, statistic, fewest)[counted].sum() / max(counted.sum(), 1))


def sum_or_mean(column: Floats) -> ArrayLike:
    """Under prices and rates, a total is a mean."""
    return [column.sum(), column.mean()]


def sums_up(row: Floats, group: Floats, is_apart: bool = False) -> bool:
    """Whether a row has the group's sums or means too often for chance. That takes less if it stands apart."""
    fewest, needed = 3 if is_apart else 4, min(2, len(row))
    varies = (abs(group - row) > 0).any(axis=0)  # The mean of a constant column tells nothing.
    row, group = row[varies], group[:, varies]
    sums = share_agreeing(row, group, np.sum, fewest)
    if sums < 0.5 and share_agreeing(row, group, sum_or_mean, fewest) <= 0.5:
        return False
    is_telling = _agreement(row, group, sum_or_mean, fewest) & (row != 0)
    # It takes two columns that agree independently: if y is 2x, then 1, 2, 3, 6 adds up in both by the same chance.
    independent = np.linalg.matrix_rank(np.nan_to_num(group[:BLOCK_ROWS]) * is_telling)
    return bool(independent > 0 if is_apart else sums > 0 and independent >= needed)


def towers(row: Floats, group: Floats) -> Mask:
    largest: Floats = np.fmax.reduce(np.abs(group), axis=0, initial=np.nan)
    return np.abs(row) > _TOWERS * largest


def is_near_mean(row: Floats, group: Floats, deviations: float) -> bool:
    known = np.ma.masked_invalid(group)
    return not np.ma.filled(abs(row - known.mean(axis=0)) > deviations * known.std(axis=0), False).any()
