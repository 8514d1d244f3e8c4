"""A player's moves beside the expert's, and how much of their score was luck.

Three things keep the verdicts honest:

1. A move is judged from the player's `View` and a fixed seed, so no hidden card can reach it.
2. The best of several noisy estimates looks better than it is. So one set of playouts chooses the
   expert's card and gives its reason, and another measures what it gains, on the same deals for
   both cards. A bid has the advisor's price, from so many playouts that this is of no account.
3. The noise is taken from independent walks through those deals, since the deals within one walk
   resemble each other.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from boerenstats.play.boerenbridge.advisor import advise_view, points_by_walk
from boerenstats.play.boerenbridge.bots import bot
from boerenstats.play.boerenbridge.deal import Deal, course
from boerenstats.play.boerenbridge.match import Match, id_of, player_in, seating
from boerenstats.play.boerenbridge.position import Move, View
from boerenstats.play.boerenbridge.practice import Practice
from boerenstats.play.boerenbridge.reasons import Comparison, compared, least_gap
from boerenstats.scoring import Rules
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.validation import whole
from boerenstats.text import Words, progress

_PLAYOUTS, _PAR_PLAYOUTS = 4_000, 1_500  # to measure one move, and a seat's average round
_FOREHEAD_DEALS = 60
_STANDARD_ERRORS = 3.5  # Student's t at 99%, for the eight walks of a search
_TYPES = {
    "round": "int64",
    "trick": "int64",
    "move": TEXT,
    "expert": TEXT,
    "chance": "float64",
    "expert_chance": "float64",
    "reason": TEXT,
    "lost": "float64",
    "noise": "float64",
    "mistake": "bool",
    "points": "Int64",
    "luck": "float64",
}


class _Verdict(NamedTuple):
    comparison: Comparison
    lost: float = 0.0
    noise: float = 0.0
    edge: float = 0.0  # what the expert's move gains over that of the playouts' own policy


def review(
    match: Match | Practice, player: str, *, round: int | None = None, seed: int = 0
) -> pd.DataFrame:
    """A row for each bid and card of a player: their `move`, the `expert`'s, and the points `lost`.

    A bid has `trick` 0. `lost` is in the player's own expected points, given what they could see,
    and is below zero where their move did better. It is a `mistake` only beyond the `noise`.

    `chance` and `expert_chance` are those of making the bid by each move. The `reason` for the
    expert's is that "chance", more "points" all the same, or fewer points for the "others". Else
    the two are "close" or the "same", or the move was "forced".

    The bid's row also has the `points` of its round, and their `luck`: what is left of them after
    the points lost and an expert's score with average cards.

    Args:
        match: A game, whole or under way.
        player: Whose moves to judge.
        round: One round to review alone.
        seed: Of the playouts.

    >>> deal = bs.play.Deal.from_hands(["AH", "2C"], turned="5H")
    >>> match = bs.play.Match(("Anna", "Bram"), bs.Rules(schedule=[1]), (deal,)).after(0)
    >>> bs.play.review(match, "Anna")[["trick", "move", "expert", "lost", "mistake"]]
       trick move expert  lost  mistake
    0      0    0      1  14.0     True
    """
    match = match.match if isinstance(match, Practice) else match
    name, last = player_in(match, player), len(match.deals)
    numbers = range(1, match.round + 1) if round is None else [whole(round, "round", 1, last)]
    rows = [
        (number, *row)
        for number in (progress(numbers, Words()("coach.reviewing")) if round is None else numbers)
        for row in _rows(match.deals[number - 1], seating(match, number).index(name), seed)
    ]
    frame = pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)
    about = pd.DataFrame({"game": id_of(match), "player": name}, frame.index, dtype=TEXT)
    return about.join(frame)


def _rows(deal: Deal, seat: int, seed: int) -> Iterator[tuple[object, ...]]:
    turns = [(before.view(seat), move) for before, move in course(deal) if before.turn == seat]
    verdicts = [_judged(view, move, seed) for view, move in turns]
    outcome: tuple[object, ...] = None, None
    if deal.points:
        par = _par(turns[0][0], seed) + sum(verdict.edge for verdict in verdicts)
        points = deal.points[seat]
        outcome = points, points - par + sum(verdict.lost for verdict in verdicts)
    for trick, ((move, expert, *why), lost, noise, _) in enumerate(verdicts):
        yield trick, str(move), str(expert), *why, lost, noise, lost > noise, *outcome
        outcome = None, None


def _judged(view: View, move: Move, seed: int) -> _Verdict:
    from boerenstats.play.boerenbridge import search

    comparison = compared(view, move, seed)
    if comparison.reason == "forced":
        return _Verdict(comparison)
    expert = comparison.expert
    usual = move if view.forehead else search.policy_move(view)
    if view.bidding:
        walks = points_by_walk(view, seed)
    else:
        if move == expert == usual:
            return _Verdict(comparison)
        moves = list(dict.fromkeys([expert, move, usual]))
        points = search.Search(view, seed + 1).points(moves, _PLAYOUTS)
        walks = dict(zip(moves, points.T, strict=True))
    lost, edge = (walks[expert] - walks[other] for other in (move, usual))
    least = least_gap(view) * (move != expert)
    if view.forehead:  # nothing was played out, and its par is that of the best bid
        return _Verdict(comparison, lost.mean(), least)
    noise = _STANDARD_ERRORS * lost.std(ddof=1) / len(lost) ** 0.5
    return _Verdict(comparison, lost.mean(), max(noise, least), edge.mean())


def _par(view: View, seed: int) -> float:
    """What this seat scores over all the cards that it could get, at a table of the policy."""
    from boerenstats.play.boerenbridge import search

    blank = replace(view, hands=(None,) * view.players, bids=())
    if view.forehead:
        return _forehead_par(blank)
    return float(search.Search(blank, seed, infer=False).points([search.ANY], _PAR_PLAYOUTS).mean())


@lru_cache(maxsize=64)
def _forehead_par(blank: View) -> float:
    rules = Rules(blank.scoring, decks=blank.decks, hook=blank.hook, forehead=True)
    total = 0.0
    for shuffle in range(_FOREHEAD_DEALS):
        deal = Deal.shuffled(blank.players, 1, rules, no_trump=not blank.turned, seed=shuffle)
        for earlier in range(blank.seat):
            deal = deal.after(bot("regular")(deal.view(earlier)))
        total += advise_view(deal.view(blank.seat))["expected_points"].max()
    return total / _FOREHEAD_DEALS
