"""A game that a tab gives twice: some apps export a long table, and the paper sheet under it."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import Draft
from boerenstats.sheets.layouts.wide import players_across


def restated(grid: Grid, games: list[Game], used: set[str]) -> set[str]:
    """The cells of the tables under a tab's one game that say the same, number for number."""
    rows = range(len(grid.rows) if len(games) == 1 else 0)
    taken = (n for n in rows[::-1] if any(grid.address(n, at) in used for at in range(grid.width)))
    end, cells = next(taken, len(grid.rows)) + 1, set[str]()
    with suppress(SheetError):
        below = replace(grid, rows=[[""] * grid.width] * end + grid.rows[end:])
        for table in players_across(below) if grid.rows[end:] else ():
            if len(table.drafts) == 1 and _says_the_same(draft := table.drafts[0], games[0]):
                totals = dict(zip(games[0].draft.players, games[0].points.sum(axis=0), strict=True))
                finals = [c for seat, n, c in draft.finals if totals[draft.players[seat]] == n]
                cells.update(table.used, draft.cells.values(), finals)
    return cells


def _says_the_same(draft: Draft, game: Game) -> bool:
    if sorted(draft.players) != sorted(game.draft.players):
        return False
    seats = list(map(game.draft.players.index, draft.players))
    read = game.bid, game.tricks, game.points, game.points - game.adjustment, game.total
    return all(
        any(np.array_equal(written, matrix[:, seats], equal_nan=True) for matrix in read)
        for written in draft.written.values()
    )
