"""Columns that were taken for a player, in a sheet where only a heading says so."""

from collections import defaultdict

import numpy as np

from boerenstats.scoring.facts import TOTALS_ROUND, Floats
from boerenstats.sheets.errors import finding
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import either

_FEWEST = 3  # players, and numbers of each, from which one can stand out
_SHARED = 0.5  # under one rule, more of a player's points are scored by someone else too
_LEAST_MADE = 10  # smaller numbers are seldom the score of a made bid
_FAR_APART = 3  # times as large or as small as the others' totals


def check_players(games: list[Game]) -> None:
    """Doubt a player of a table with scores alone, whose numbers are unlike everyone else's."""
    if games[0].draft.roles.keys() & {"bid", "tricks"}:
        return
    scores, first = defaultdict[str, list[float]](list), dict[str, tuple[Game, int]]()
    for game in games:
        written = either(game.total, game.points)
        for seat, player in enumerate(game.draft.players):
            scores[player] += written[game.present[:, seat], seat].tolist()
            first.setdefault(player, (game, seat))
    fewest = _FEWEST * (1 + ("total" in games[0].draft.roles))  # running totals may start low
    judged = {
        player: np.array(theirs) for player, theirs in scores.items() if len(theirs) >= fewest
    }
    totals_only = games[0].draft.hands[0].number == TOTALS_ROUND
    for player, theirs in judged.items() if len(judged) >= _FEWEST else ():
        others = np.concatenate([judged[other] for other in judged if other != player])
        if (_is_far_apart if totals_only else _is_unscored)(theirs, others):
            game, seat = first[player]
            cell = game.draft.cell(0, seat, "points", "total")
            game.draft.findings.append(finding("sheets.odd_player", cell, "notice", player=player))


def _is_far_apart(theirs: Floats, others: Floats) -> bool:
    usual = np.median(abs(others))
    return bool(abs(theirs).max() * _FAR_APART <= usual or abs(theirs).min() > _FAR_APART * usual)


def _is_unscored(theirs: Floats, others: Floats) -> bool:
    """Whether these are counts of something, or far too large, and seldom what others score."""
    counts = 0 <= theirs.min() <= theirs.max() < min(_LEAST_MADE, others.max())
    return bool(
        (counts or theirs.min() > _FAR_APART * others.max())
        and np.isin(theirs, others).mean() <= _SHARED
    )
