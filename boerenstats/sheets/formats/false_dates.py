"""Telling that a spreadsheet has turned bids and tricks such as 2/1 into dates.

Cards  Anna        Bram
1      2024-01-01  1/0        No day or month is 0, so "1/0" and "0/0" stay as they were typed.
2      2024-02-01  0/0        This was 2/1 or 1/2: the file does not say which came first.
"""

import re
from itertools import chain

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.errors import SheetError

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-[^\W\d_]{3}\.?|\d\d?[-/.]\d\d?[-/.]\d{4}")
_WITH_ZERO = re.compile(r"0[-/]\d\d?|\d\d?[-/]0")
_WITHOUT_ZERO = re.compile(r"[1-9]\d?[-/][1-9]\d?")


def false_dates_in(grid: Grid) -> SheetError | None:
    """The refusal of a grid with a column in which only the pairs with a zero are not dates."""
    texts = set(chain.from_iterable(grid.rows))
    dates, zeros, kept = (
        set(filter(kind.fullmatch, texts)) for kind in (_DATE, _WITH_ZERO, _WITHOUT_ZERO)
    )
    if not dates or not zeros:
        return None
    pairs = dates | zeros | kept
    among_pairs = [sum(text in pairs for text in row) > 1 for row in grid.rows]  # unlike a title
    for column, cells in enumerate(grid.transposed().rows):
        rows = [row for row, text in enumerate(cells) if text in dates and among_pairs[row]]
        if rows and not zeros.isdisjoint(cells) and kept.isdisjoint(cells):
            text, cell = grid.at(rows[0], column)
            return SheetError("formats.became_dates", cell=cell, text=text)
    return None
