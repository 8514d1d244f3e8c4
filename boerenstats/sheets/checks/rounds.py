"""Rows that were taken for the next round of a game, in a sheet where nothing says so."""

from collections.abc import Iterator

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.sheets.inference.played_rounds import Game

_FEWEST_ROUNDS = 3  # from which one can stand out
_LEAST_MADE = 10  # what a round's best score is taken to be at least
_FAR_OFF = 2  # times a round's usual best score, which no two players get in one round


def check_rows(game: Game) -> None:
    """Doubt a round that is out of line with the others, or that stands apart from them."""
    draft, scores = game.draft, np.nan_to_num(game.written - game.adjustment)
    counted = bool(draft.roles.keys() & {"bid", "tricks"})
    odd = [] if counted else _out_of_line(scores)
    odd += _like_sums(scores) if draft.roles.keys() == {"points"} else ()
    odd += [len(scores) - 1] if _ends_in_a_repeat(game) else ()
    told = any(found.message.key == "sheets.other_names" for found in draft.findings)
    for row, hand in enumerate(draft.hands):
        if hand.apart and not told and game.present[row].any() and not _totals_go_on(game, row):
            key = "sheets.rounds_apart"
        elif row in odd:
            key = "sheets.odd_round"
        else:
            continue
        seats = np.flatnonzero(game.present[row]).tolist()
        cells = draft.span(row, seats, "total", "points", "bid", "tricks")
        draft.doubt(key, row, None, cells, kind="notice")


def _out_of_line(scores: Floats) -> list[int]:
    """The rounds in which several players have far more, or far less, than a round gives."""
    best = scores.max(axis=1)
    if (best > 0).sum() < _FEWEST_ROUNDS:
        return []
    usual = max(float(np.median(best[best > 0])), _LEAST_MADE)
    return [row for row, far in enumerate(abs(scores) > _FAR_OFF * usual) if far.sum() > 1]


def _like_sums(scores: Floats) -> Iterator[int]:
    """The rounds that add up those above them, with a score that no other round has."""
    sums = scores[: _FEWEST_ROUNDS - 1].sum(axis=0)
    for row in range(_FEWEST_ROUNDS - 1, len(scores)):
        off = abs(scores[row] - sums)
        slip = row == len(scores) - 1 > _FEWEST_ROUNDS and off.sum() == off.max() < _LEAST_MADE
        if slip or not off.any():
            novel = ~np.isin(scores[row], np.delete(scores, row, axis=0))
            if novel.sum() > (row < _FEWEST_ROUNDS):
                yield row
        if off.any():
            sums = sums + scores[row]


def _ends_in_a_repeat(game: Game) -> bool:
    """Whether the last running totals stand twice, as they do when the final score is copied."""
    counted = game.draft.numbered or game.cards[-1] > 0
    return not counted and game.draft.roles.keys() == {"total"} and not game.steps[-1].any()


def _totals_go_on(game: Game, row: int) -> bool:
    """Whether running totals step here as in other rounds, and cannot be those of a first round."""
    others = np.delete(game.steps, row, axis=0)
    low, high = np.fmin.reduce(others, axis=None), np.fmax.reduce(others, axis=None)
    return bool((game.total[row] > high).any() and not (game.steps[row] < 2 * low).any())
