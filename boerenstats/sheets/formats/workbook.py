"""The tabs of an xlsx, xls or ods file, as grids."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import Grid, cell_text
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.errors import Finding, SheetError, finding
from boerenstats.sheets.formats.zipped import NO_VALUE, is_export, prepared
from boerenstats.text import Words, progress

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class _Tab(NamedTuple):
    name: str
    hidden: bool
    rows: Sequence[Sequence[object]]


def is_workbook(data: bytes) -> bool:
    """Whether these bytes are a workbook, whatever the file is called."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def grids_of(data: bytes) -> tuple[list[Grid], list[Finding]]:
    """A grid for each visible tab, and findings for what the workbook does not show."""
    try:
        tabs = list(_zipped_tabs(data) if data.startswith(_ZIP) else _old_tabs(data))
    except (SheetError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise SheetError("sheets.damaged", cause=str(error)[: limits.CAUSE]) from None
    grids, findings = [], list[Finding]()
    text = lru_cache(maxsize=None, typed=True)(cell_text)  # most cells are like many others
    for tab in tabs:
        texts = [list(map(text, row)) for row in tab.rows]
        grid = Grid.of_texts(texts, tab.name, f"{tab.name}!" * (len(tabs) > 1))
        if not tab.hidden:
            grids.append(_without_formulas(grid, findings))
        elif any(map(count_numeric, grid.rows)):
            findings.append(finding("formats.hidden_tab", kind="notice", tab=tab.name))
    return grids, findings


def _without_formulas(grid: Grid, findings: list[Finding]) -> Grid:
    """The grid with an empty cell for each formula without a value, which is noted."""
    rows = [number for number, row in enumerate(grid.rows) if NO_VALUE in row]
    if not rows:
        return grid
    first = grid.address(rows[0], grid.rows[rows[0]].index(NO_VALUE))
    count = sum(row.count(NO_VALUE) for row in grid.rows)
    findings.append(finding("formats.no_value", first, count=count, first=first))
    return replace(grid, rows=[[text * (text != NO_VALUE) for text in row] for row in grid.rows])


def _zipped_tabs(data: bytes) -> Iterator[_Tab]:
    export, cells = is_export(data), 0
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(prepared(data, export=export)))
    for about in progress(workbook.sheets_metadata, Words()("sheets.reading")):
        if about.typ == SheetTypeEnum.WorkSheet:
            tab = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            rows, columns = (last + 1 for last in tab.end or (-1, -1))
            limits.check_cells(rows, columns, cells, export=export)
            cells += rows * columns
            hidden = about.visible != SheetVisibleEnum.Visible
            yield _Tab(about.name, hidden, tab.to_python(skip_empty_area=False))


def _old_tabs(data: bytes) -> Iterator[_Tab]:
    """Calamine would drop the error cells, and fill each tab's rectangle on opening the file."""
    import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#VALUE!")
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, workbook.datemode)
            return moment if cell.value >= 1 else moment.time()
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    options = {"ragged_rows": True, "on_demand": True, "ignore_workbook_corruption": True}
    workbook, cells = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options), 0
    for tab in workbook:
        limits.check_filled(tab.nrows, tab.ncols, sum(map(tab.row_len, range(tab.nrows))))
        limits.check_cells(tab.nrows, tab.ncols, cells, export=False)
        cells += tab.nrows * tab.ncols
        yield _Tab(tab.name, bool(tab.visibility), [list(map(value, row)) for row in tab])
