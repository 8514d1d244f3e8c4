"""What the text around a table says about it: the date, and which numbers it holds.

Kaartavond 21 november 2017
Bids
Round  Anna  Bram
"""

from bisect import bisect, bisect_left
from collections.abc import Iterable

from boerenstats.scoring.dates import Dated, date_in
from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.dates import date_of_title
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import SCORES, role_of
from boerenstats.sheets.layouts.draft import Table

_ROWS_OF_A_TITLE = 3  # the header itself, an empty row and the title


def read_titles(tables: list[Table]) -> None:
    """Give each table the date and the role that stand above it, or else in its tab's name."""
    starts, stops = (sorted(getattr(t.rows, end) for t in tables) for end in ("start", "stop"))
    for table in tables:
        grid, rows, columns = table.grid, table.rows, range(table.grid.width)
        tables_above = bisect(stops, rows.start)
        above = range(stops[tables_above - 1] if tables_above else 0, rows.start + 1)[::-1]
        if bisect_left(starts, rows.stop) - bisect_left(starts, rows.start) > 1:  # side by side
            columns = range(max(table.columns.start - 1, 0), table.columns.stop)
        below = range(rows.stop, len(grid.rows)) if len(tables) == 1 else ()
        dated = _first_date(grid, (*above, *below), columns) or date_of_title(grid.tab)
        for draft in table.drafts[: 1 if any(d.dated for d in table.drafts) else None]:
            draft.dated = draft.dated or dated
            table.used |= {dated.cell} if dated and dated.cell and draft.dated is dated else set()
        table.role = _role(grid, above[:_ROWS_OF_A_TITLE], columns)


def _first_date(grid: Grid, rows: Iterable[int], columns: range) -> Dated | None:
    for number in rows:
        row = grid.rows[number]
        at = next((column for column in columns if row[column] and date_in(row[column])), None)
        # "Exported on" may stand in a cell before the date.
        if at is not None and date_of_title(" ".join(filter(None, row[columns.start : at + 1]))):
            return (dated := date_in(row[at])) and dated._replace(cell=grid.address(number, at))
    return None


def _role(grid: Grid, rows: range, columns: range) -> str | None:
    """The role that the header's corner names, or a row of one cell above it, or the tab."""
    texts = [list(filter(None, grid.rows[n][columns.start : columns.stop])) for n in rows]
    titles = [*texts[0][:1], *(row[0] for row in texts[1:] if len(row) == 1), grid.tab]
    roles = (role_of(" ".join(w for w in words_in(title) if not w.isdigit())) for title in titles)
    return next((role for role in roles if role in ("bid", "tricks", *SCORES)), None)
