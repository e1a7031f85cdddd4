"""A column's cells, and their values under one number style."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats
from gdviz.tables.cells import (
    PADDING,
    STORED_POINT,
    UNSAVED_FORMULA,
    Kind,
    NumberForm,
    accounting_zeros,
    as_cell,
    for_float,
    form_of,
    is_missing,
    kind_of_shape,
    shape_of,
    shown,
)

BLOCK_ROWS = 1024
Mask = NDArray[np.bool_]


def pack(cells: Sequence[str]) -> str:
    """One string with a line for each cell, which takes a tenth of the memory of separate strings."""
    block = "\n".join(cells)
    return block if block.count("\n") == len(cells) - 1 else "\n".join(cell.replace("\n", " ") for cell in cells)


@dataclass(frozen=True)
class WrittenColumn:
    """Cells as text, packed in blocks."""

    blocks: tuple[str, ...]

    @classmethod
    def of(cls, cells: Sequence[str]) -> "WrittenColumn":
        return cls(tuple(pack(cells[start : start + BLOCK_ROWS]) for start in range(0, len(cells), BLOCK_ROWS)))

    def cells(self) -> Iterator[str]:
        for block in self.blocks:
            yield from block.split("\n")

    def cell(self, index: int) -> str:
        return next(islice(self.cells(), index, None))

    def first_cells(self, count: int = BLOCK_ROWS) -> list[str]:
        return [shown(cell) for cell in self.blocks[0].split("\n", count)[:count]]

    def located(self) -> Iterator[tuple[slice, str]]:
        """Each block with the rows that it holds."""
        start = 0
        for block in self.blocks:
            stop = start + block.count("\n") + 1
            yield slice(start, stop), block
            start = stop

    def take(self, keep: Mask) -> "WrittenColumn":
        blocks = []
        for rows, block in self.located():
            if all(kept := keep[rows].tolist()):
                blocks.append(block)
            elif any(kept):
                blocks.append("\n".join(compress(block.split("\n"), kept)))
        return WrittenColumn(tuple(blocks))

    def blanked(self, texts: Collection[str]) -> "WrittenColumn":
        """With blanks in place of these cells."""
        if not any(text in block for block in self.blocks for text in texts):
            return self
        return WrittenColumn.of(["" if shown(cell) in texts else cell for cell in self.cells()])

    @cached_property
    def kinds(self) -> Counter[Kind]:
        """The kinds of the first cells: enough of them to tell what the column is."""
        kinds: Counter[Kind] = Counter()
        for block in self.blocks:
            shapes = self._shapes if len(self.blocks) == 1 else Counter(shape_of(block).split("\n"))
            for shape, count in shapes.items():
                kinds[kind_of_shape(shape)] += count
            if kinds[Kind.NUMBER] + kinds[Kind.TEXT] >= BLOCK_ROWS:
                break
        return kinds

    @property
    def is_empty(self) -> bool:
        return not any(block.strip(PADDING) for block in self.blocks)

    @cached_property
    def is_numeric(self) -> bool:
        if not self.kinds[Kind.TEXT] and self.first_unsaved is not None:
            return True  # or a PCA would pass over the column without a word
        return self.kinds[Kind.NUMBER] >= max(1, self.kinds[Kind.TEXT])

    @property
    def first_unsaved(self) -> int | None:
        """The first row with a formula whose value is not stored."""
        if any(UNSAVED_FORMULA in block for block in self.blocks):
            return next(index for index, cell in enumerate(self.cells()) if UNSAVED_FORMULA in cell)
        return None

    @property
    def has_decimals(self) -> bool:
        return any(mark in self.blocks[0] for mark in (".", ",", STORED_POINT))

    @property
    def is_clean(self) -> bool:
        """False for a column of codes such as 1.1, 1.2 and 1.2.1, whose points say nothing about decimals."""
        return not any(kind_of_shape(shape) is Kind.TEXT and shape.count(".") > 1 for shape in self._shapes)

    @cached_property
    def _shapes(self) -> Counter[str]:
        shapes: Counter[str] = Counter()
        for block in self.blocks:
            shapes.update(shape_of(block).split("\n"))
        return shapes

    @cached_property
    def forms(self) -> list[tuple[str, NumberForm, int]]:
        """Each shape of number in the column, with its form and how many cells have it."""
        return [(shape, form, count) for shape, count in self._shapes.items() if (form := form_of(shape))]

    def first_with(self, shapes: set[str]) -> int:
        return next(index for index, cell in enumerate(self.cells()) if shape_of(cell) in shapes)

    def values(self, decimal: str, usual_words: bool = True) -> Floats:
        """NaN where a cell is missing, and an infinity where it is not a number with this decimal mark."""
        readable = {shape for shape, form, _ in self.forms if decimal in form.decimals}
        units = sorted({form.unit for _, form, _ in self.forms} - {""}, key=len, reverse=True)
        stand_ins = {
            shape: "nan" if is_missing(shape.strip(PADDING), usual_words) else "inf"
            for shape in self._shapes.keys() - readable
        }
        if stand_ins:
            stand_ins |= dict.fromkeys(accounting_zeros(self._shapes), "0")
        parts = [np.empty(0)]
        for block in self.blocks:
            cells: Iterable[str] = for_float(block, decimal, units).split("\n")
            if stand_ins:
                cells = map(stand_ins.get, shape_of(block).split("\n"), cells)
            parts.append(np.fromiter(map(float, cells), np.float64))
        return np.concatenate(parts)

    def content(self) -> bytes:
        return "\n".join(self.blocks).encode(errors="backslashreplace")


@dataclass(frozen=True)
class NumberColumn:
    """Numbers handed over in Python, with the same methods as a written column."""

    numbers: Floats
    is_numeric = is_clean = True
    first_unsaved = None

    @property
    def has_decimals(self) -> bool:
        return bool((np.nan_to_num(self.numbers[:BLOCK_ROWS]) % 1).any())

    @property
    def forms(self) -> list[tuple[str, NumberForm, int]]:
        return []

    def cells(self) -> Iterator[str]:
        return ("" if np.isnan(number) else as_cell(number) for number in self.numbers)

    def cell(self, index: int) -> str:
        return as_cell(self.numbers[index])

    def first_cells(self, count: int = BLOCK_ROWS) -> list[str]:
        return [shown(cell) for cell in islice(self.cells(), count)]

    def blanked(self, texts: Collection[str]) -> "NumberColumn":
        return self

    def values(self, decimal: str, usual_words: bool = True) -> Floats:
        return self.numbers

    def content(self) -> bytes:
        return self.numbers.tobytes()


Column = WrittenColumn | NumberColumn
