"""Each cell with a number is used, or is named in a finding. The rest is found by subtraction."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import scipy  # which loads a part when it is first used

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import name_key
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import caption_of, is_placeholder
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import holds_number
from boerenstats.sheets.errors import Finding, finding
from boerenstats.sheets.inference.played_rounds import Game

_BLOCKS_NAMED = 6  # in the message; the finding itself has every cell
# "Piet 120", "Piet (120), Els (33)" or "120 Piet"; not a year, and not "until 2 o'clock".
_AMID_WORDS = re.compile(r"[^\W\d][ :=(]+-?\d{1,3}\)?(?:$|[,;] | (?:en|and|&) )|^-?\d{1,3} [A-Z]")


def used_by(game: Game) -> set[str]:
    """The players' cells that went into a game. Those of someone who never played did not."""
    draft, plays = game.draft, np.asarray(game.present.any(axis=0))
    # Bids without an outcome show that a game is unfinished; scores alone show nothing.
    counted = game.present | (plays & draft.has_counts)
    used = {cell for (_, row, seat), cell in draft.cells.items() if counted[row, seat]}
    return used | draft.margin.keys() | {cell for seat, _, cell in draft.finals if plays[seat]}


def numeric_cells(grid: Grid) -> dict[str, tuple[int, int]]:
    """The address and the place of each cell with a number."""
    return {
        grid.address(row, column): (row, column)
        for row, texts in enumerate(grid.rows)
        for column, text in enumerate(texts)
        if text and holds_number(text)
    }


def _amid_words(grid: Grid, accounted: set[str], names: set[str]) -> Iterator[tuple[int, int]]:
    """The cells such as "Piet 120" beside or under a table's numbers, and so not in its title."""
    columns = set[int]()
    for row, texts in enumerate(grid.rows):
        taken = {n for n, text in enumerate(texts) if text and grid.address(row, n) in accounted}
        beside = any(holds_number(texts[at]) for at in taken)
        columns |= taken
        for at, text in enumerate(texts):
            if (beside or at in columns) and _AMID_WORDS.search(text):
                heading = caption_of(text) or is_placeholder(text) or date_in(text)
                yield from [] if heading or name_key(text) in names else [(row, at)]


def unused(grid: Grid, accounted: set[str], names: set[str]) -> Iterator[Finding]:
    """A notice for the numbers of a grid that are neither used nor named in another finding.

    `names` has the keys of the players and labels that were read, in which a number is no score.
    """
    numeric = numeric_cells(grid)
    numeric |= {grid.address(*at): at for at in _amid_words(grid, accounted, names)}
    left = {cell: at for cell, at in numeric.items() if cell not in accounted}
    rows = {row for row, _ in left.values()}
    if len(rows) < 2 and all(grid.rows[row][at] == "0" for row, at in left.values()):
        return  # nothing is left, or just the row of zeros that everyone starts from
    marked = np.zeros((len(grid.rows), grid.width), dtype=bool)
    marked[tuple(zip(*left.values(), strict=True))] = True
    blocks = scipy.ndimage.find_objects(scipy.ndimage.label(marked)[0])
    named = [_described(grid, *block) for block in blocks[:_BLOCKS_NAMED]]
    text = ", ".join(named + ["…"] * (len(blocks) > _BLOCKS_NAMED))
    found = finding("sheets.unused", next(iter(left)), "notice", count=len(left), blocks=text)
    yield replace(found, cells=tuple(left))


def _described(grid: Grid, rows: slice, columns: slice) -> str:
    """A block's corners, and the words above it or else before it: "D2:D9 (Rank)"."""
    first, last = grid.address(rows.start, columns.start), (rows.stop - 1, columns.stop - 1)
    corners = dict.fromkeys([first, grid.address(*last)])
    above = grid.rows[rows.start - 1][columns] if rows.start else []
    before = [row[columns.start - 1] for row in grid.rows[rows]] if columns.start else []
    words = ([t for t in texts if t and not holds_number(t)] for texts in (above, before))
    heading = ", ".join(next(filter(None, words), []))[: limits.QUOTED]
    span = grid.prefix + ":".join(corner.removeprefix(grid.prefix) for corner in corners)
    return f"{span} ({heading})" if heading else span
