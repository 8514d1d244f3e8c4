"""Rows that were taken for the next round of a game, in a sheet where nothing says so."""

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import Flags

_FEWEST_ROUNDS = 3  # from which one can stand out
_LEAST_MADE = 10  # what a round's best score is taken to be at least
_FAR_OFF = 2  # times a round's usual best score, which no two players get in one round
_HIGH_SUM = 1.25  # likewise, for scores that are also the sum of those above them


def check_rows(game: Game) -> None:
    """Doubt a round that is out of line with the others, or that stands apart from them."""
    draft, scores = game.draft, np.nan_to_num(game.written - game.adjustment)
    counted = bool(draft.roles.keys() & {"bid", "tricks"})
    odd = np.zeros(len(scores), dtype=bool) if counted else _out_of_line(scores)
    for row, hand in enumerate(draft.hands):
        if hand.apart and game.present[row].any() and not _totals_go_on(game, row):
            key = "sheets.rounds_apart"
        elif odd[row]:
            key = "sheets.odd_round"
        else:
            continue
        seats = np.flatnonzero(game.present[row]).tolist()
        cells = draft.span(row, seats, "total", "points", "bid", "tricks")
        draft.doubt(key, row, None, cells, kind="notice")


def _out_of_line(scores: Floats) -> Flags:
    """The rounds in which several players have far more, or far less, than a round gives."""
    best = scores.max(axis=1)
    if (best > 0).sum() < _FEWEST_ROUNDS:
        return np.zeros(len(scores), dtype=bool)
    usual = max(float(np.median(best[best > 0])), _LEAST_MADE)
    sums = (2 * scores == scores.cumsum(axis=0)) & (scores > _HIGH_SUM * usual)
    added = (sums & (np.arange(len(scores)) > 1)[:, None]).sum(axis=1) > 1
    return np.asarray(added | ((abs(scores) > _FAR_OFF * usual).sum(axis=1) > 1))


def _totals_go_on(game: Game, row: int) -> bool:
    """Whether running totals step here as in other rounds, and cannot be those of a first round."""
    others = np.delete(game.steps, row, axis=0)
    low, high = np.fmin.reduce(others, axis=None), np.fmax.reduce(others, axis=None)
    return bool((game.total[row] > high).any() and not (game.steps[row] < 2 * low).any())
