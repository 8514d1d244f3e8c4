"""The tabs of an xlsx, xls or ods file, as grids."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum

from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.errors import SheetError

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONGEST_TAG = 1000  # bytes that are searched twice, for a tag that two chunks share
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ROW = re.compile(
    rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d+)["'][^<>]*>\s*<(?:\w+:)?c(?![^<>]*\br=)"""
)


def is_workbook(data: bytes) -> bool:
    """Whether these bytes are a workbook, whatever the file is called."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def grids_of(data: bytes) -> list[Grid]:
    """A grid for each tab."""
    try:
        if data.startswith(_ZIP):
            _check_limits(zipfile.ZipFile(io.BytesIO(data)))
        return list(_tabs(CalamineWorkbook.from_filelike(io.BytesIO(data))))
    except (SheetError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise SheetError("sheets.damaged", cause=str(error)[: limits.CAUSE]) from None


def _tabs(workbook: CalamineWorkbook) -> Iterator[Grid]:
    names = [tab.name for tab in workbook.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    cells = 0
    for name in names:
        tab = workbook.get_sheet_by_name(name)
        rows, columns = (last + 1 for last in tab.end or (-1, -1))
        limits.check_cells(rows, columns, cells)
        cells += rows * columns
        yield Grid.of(tab.to_python(skip_empty_area=False), name, f"{name}!" * (len(names) > 1))


def _check_limits(archive: zipfile.ZipFile) -> None:
    """Calamine sets memory aside for a tab's whole rectangle, so that is measured first."""
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise SheetError("sheets.unpacks_too_large", limit=limits.UNPACKED_BYTES // limits.MEGABYTE)
    if "xl/workbook.bin" in archive.namelist():
        raise SheetError("sheets.not_text")
    for member in archive.infolist():
        with archive.open(member) as stream:
            if member.filename == "content.xml":
                _OpenDocumentExtent().check(stream)
            else:
                _check_excel_extent(stream)


def _check_excel_extent(stream: IO[bytes]) -> None:
    rows, columns, tail = 0, 1, b""
    while chunk := stream.read(limits.MEGABYTE):
        text, tail = tail + chunk, chunk[-_LONGEST_TAG:]
        cells = _FILLED_CELL.findall(text)
        rows = max([rows, *map(int, _ROW.findall(text)), *(int(row) for _, row in cells)])
        columns = max([columns, *map(_column_number, {letters for letters, _ in cells})])
        limits.check_cells(rows, columns)


def _column_number(letters: bytes) -> int:
    last_first = letters.upper()[:-9:-1]  # eight letters are far past the limit already
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(last_first))


class _OpenDocumentExtent:
    """Follows an ods file, in which one element can stand for a million rows or columns."""

    def __init__(self) -> None:
        self.row = self.column = self.rows = self.columns = self.before = 0

    def check(self, stream: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.ParseFile(stream)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self.before += self.rows * self.columns
            self.row = self.rows = self.columns = 0
        elif name == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.rows, self.columns = self.row, max(self.columns, self.column)
                limits.check_cells(self.rows, self.columns, self.before)
