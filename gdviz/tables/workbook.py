"""The sheets of an xlsx, xls or ods file as rows of cells, as they look on the screen."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import ParseError
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.tables.archive import OpenDocument, check_archive, xls_extras, xlsx_extras
from gdviz.tables.cells import UNSAVED_FORMULA, as_cell, as_percentage, quoted
from gdviz.tables.grid import Grid, gather

_FAULTS = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    ParseError,
    KeyError,
    EOFError,
    RuntimeError,
    ValueError,
)


class Workbook:
    def __init__(self, content: bytes, source: str) -> None:
        self.source, self._content = source, content
        self._open_document = OpenDocument(source)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
            if self._archive:
                check_archive(self._archive, len(content), self._open_document)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        except _FAULTS as error:
            raise self._unreadable(error) from error
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def find(self, sheet: str | int) -> str:
        """A sheet by name, or else by position from 1."""
        for name in self.sheets:
            if caseless(name) == caseless(str(sheet)):
                return name
        if str(sheet) in map(str, range(1, len(self.visible) + 1)):
            return self.visible[int(sheet) - 1]
        listed = ", ".join(map(quoted, self.sheets))
        raise InputError(f"{self.source} has no sheet {quoted(str(sheet))}. Its sheets are {listed}.", key="sheet")

    def grid(self, sheet: str, first_row: int) -> Grid:
        try:
            return gather(self._rows(sheet), self.source, first_row)
        except OverflowError as error:
            raise InputError(
                f"{self.source} has a number that is formatted as a date or a duration, and is too large for one. "
                "Format that column as numbers, or save the sheet as CSV.",
                key="data",
            ) from error
        except _FAULTS as error:
            raise self._unreadable(error) from error

    def _rows(self, name: str) -> Iterator[list[str]]:
        is_ods = name in self._open_document.sheets
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
        if sheet.start is None:
            return
        if is_ods:
            extras = self._open_document.sheets[name]
        else:
            extras = xlsx_extras(self._archive, name) if self._archive else xls_extras(self._content, name)
            extras.merged = sheet.merged_cell_ranges
        # A cell that is merged down a column stands in each of its rows. One merged across, such as a title, does not.
        height, first = sheet.start[0] + sheet.height, sheet.start[1]
        continued = {
            (row, left) for (top, left), (bottom, _) in extras.merged for row in range(top + 1, min(bottom + 1, height))
        }
        special = defaultdict(list)
        for row, column in sorted(continued | extras.percentages | extras.unsaved):
            if column >= first:
                special[row].append(column)
        above: list[str] = []
        rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for row, values in enumerate(rows):
            cells = ["#N/A" if isinstance(value, CellError) else as_cell(value) for value in values]
            for column in special.get(row, ()):
                at = column - first
                if (row, column) in extras.unsaved:
                    cells += [""] * (at + 1 - len(cells))
                    cells[at] = UNSAVED_FORMULA
                elif (row, column) in continued and at < min(len(cells), len(above)):
                    cells[at] = above[at]
                elif at < len(values) and type(value := values[at]) in (int, float):
                    cells[at] = as_percentage(value)
            above = cells
            yield cells if any(cells) else []

    def _unreadable(self, error: Exception) -> InputError:
        return InputError(
            f"{self.source} cannot be opened as a workbook ({error}). Save it again as xlsx or CSV, with no password.",
            key="data",
        )
