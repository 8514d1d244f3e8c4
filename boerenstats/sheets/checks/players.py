"""Columns that were taken for a player, in a sheet where only a heading says so."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from boerenstats.scoring.facts import TOTALS_ROUND, Floats
from boerenstats.sheets.errors import finding
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import either, known

DOUBTS = _ODD, _DERIVED = "sheets.odd_player", "sheets.derived_player"
_FEWEST = 3  # players, and numbers of each, from which one can stand out
_SHARED = 0.5  # under one rule, more of a player's points are scored by someone else too
_LEAST_MADE = 10  # smaller numbers are seldom the score of a made bid
_FAR_APART = 3  # times as large or as small as the others' totals
_ALL_MISSED, _LEAST_OF_ANY_RULE = 6, 5  # so many rounds, all under what any made bid scores
_SUMMARIES: tuple[Callable[..., Floats], ...] = (np.nanmax, np.nanmin, np.nanmean, np.nansum)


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
    doubts = dict.fromkeys(_derived(games, _FEWEST - totals_only), _DERIVED)
    for player, theirs in judged.items() if len(judged) >= _FEWEST else ():
        others = np.concatenate([judged[other] for other in judged if other != player])
        if (_is_far_apart if totals_only else _is_unscored)(theirs, others):
            doubts[player] = _ODD
    for player, key in doubts.items():
        game, seat = first[player]
        cell = game.draft.cell(0, seat, "points", "total")
        game.draft.findings.append(finding(key, cell, "notice", player=player))


def _derived(games: list[Game], fewest: int) -> Iterator[str]:
    """The outer columns that follow from the others in each of so many different rows."""
    players = games[0].draft.players
    alike = (either(g.total, g.draft["points"]) for g in games if g.draft.players == players)
    rows = np.vstack(list(alike))
    for seat in (0, -1):
        full = rows[known(rows[:, seat]) & (known(rows).sum(axis=1) >= _FEWEST)]
        theirs, others = full[:, seat], np.delete(full, seat, axis=1)
        if len(set(theirs)) >= fewest and any(
            (abs(way(others, axis=1) - theirs) < 1).all() for way in _SUMMARIES
        ):
            yield players[seat]


def _is_far_apart(theirs: Floats, others: Floats) -> bool:
    usual = np.median(abs(others))
    return bool(abs(theirs).max() * _FAR_APART <= usual or abs(theirs).min() > _FAR_APART * usual)


def _is_unscored(theirs: Floats, others: Floats) -> bool:
    """Whether these are counts of something, or far too large, and seldom what others score."""
    counts = 0 <= theirs.min() <= theirs.max() < min(_LEAST_MADE, others.max())
    never_made = len(theirs) >= _ALL_MISSED and theirs.max() < _LEAST_OF_ANY_RULE
    seldom = np.isin(theirs, others).mean() <= _SHARED
    huge = theirs.min() > _FAR_APART * others.max()
    return bool((counts and (seldom or never_made)) or (huge and seldom))
