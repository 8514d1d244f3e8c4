"""The date of a game whose table has none: that of the nearest title above it, or of its tab."""

import re
from bisect import bisect

from boerenstats.scoring.dates import Dated, date_in
from boerenstats.sheets.cells.dates import date_of_title
from boerenstats.sheets.cells.grid import Grid, place_of
from boerenstats.sheets.errors import BadDate
from boerenstats.sheets.layouts.draft import Draft


def date_by_titles(grid: Grid, drafts: list[Draft]) -> None:
    """Date the games of one tab that are still without."""
    undated = [draft for draft in drafts if not draft.dated and draft.cells]
    undated = [d for d in undated if not any(isinstance(f, BadDate) for f in d.findings)]
    if not undated:
        return
    taken = {cell for draft in drafts for cell in draft.cells.values()}
    titles = [(place, dated) for place, dated in _dates_in(grid) if dated.cell not in taken]
    rows = [row for (row, _), _ in titles]
    for draft in undated:
        places = [place_of(cell) for cell in draft.cells.values() if cell.startswith(grid.prefix)]
        top, right = min(places)[0], max(column for _, column in places)
        end = bisect(rows, top)
        nearest = (
            titles[bisect(rows, rows[end - 1] - 1) : end] if end else titles[: len(drafts) == 1]
        )
        before = [dated for (_, column), dated in nearest if column <= right]
        anywhere = (dated for _, dated in nearest)
        draft.dated = before[-1] if before else next(anywhere, None) or date_of_title(grid.tab)
        if draft.dated and draft.dated.cell:
            draft.margin[draft.dated.cell] = ""


def _dates_in(grid: Grid) -> list[tuple[tuple[int, int], Dated]]:
    found = []
    for row, texts in enumerate(grid.rows):
        for at, text in enumerate(texts):
            # "Exported on" may stand in a cell before the date.
            dated = re.search(r"\d.*\d\d", text) and date_in(text)
            if dated and date_of_title(" ".join(filter(None, texts[max(at - 1, 0) : at + 1]))):
                found.append(((row, at), dated._replace(cell=grid.address(row, at))))
    return found
