"""Findings for the tabs, tables and rows of numbers that gave no game."""

from collections.abc import Iterable, Iterator

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import numbers_in
from boerenstats.sheets.errors import Finding, Kind, NoGameError, SheetError, finding, message_of
from boerenstats.sheets.layouts.draft import Table

_NUMBERS_IN_A_GAME = 24  # four players over six rounds; fewer are rather standings or notes
_ROWS_OF_TOTALS = 2  # under a table, which belong to it


def unused_tab(grid: Grid, error: SheetError) -> Iterator[Finding]:
    """A finding for a tab that was refused, unless it is no game and too small for one."""
    if kind := _kind(error, grid.rows):
        yield finding("sheets.tab_skipped", None, kind, tab=grid.tab, cause=message_of(error))


def unused_table(table: Table, error: SheetError) -> Iterator[Finding]:
    """The same for one table among others."""
    grid, rows, columns = table.grid, table.rows, table.columns
    if kind := _kind(error, (grid.rows[row][columns.start : columns.stop] for row in rows)):
        corner = grid.address(rows.start, columns.start)
        yield finding("sheets.table_skipped", corner, kind, cause=message_of(error))


def unused_rows(tables: list[Table]) -> Iterator[Finding]:
    """A notice if the rows outside all the tables of a tab have enough numbers for a game."""
    grid = tables[0].grid
    inside = {row for t in tables for row in range(t.rows.start, t.rows.stop + _ROWS_OF_TOTALS)}
    outside = [n for n, row in enumerate(grid.rows) if n not in inside and _count([row]) > 1]
    if _count(grid.rows[n] for n in outside) >= _NUMBERS_IN_A_GAME:
        corner = grid.address(outside[0], 0)
        yield finding("sheets.rows_skipped", corner, "notice", count=len(outside))


def _kind(error: SheetError, rows: Iterable[list[str]]) -> Kind | None:
    if not isinstance(error, NoGameError):
        return "unread"
    return "notice" if _count(rows) >= _NUMBERS_IN_A_GAME else None


def _count(rows: Iterable[list[str]]) -> int:
    return sum(len(numbers_in(text)) for row in rows for text in row if text)
