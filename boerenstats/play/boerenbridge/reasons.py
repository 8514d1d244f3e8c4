"""The coach's move beside another, and why it is the better one.

One simulation tries every legal move. It chooses the coach's, and gives the figures for both.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from boerenstats.play.boerenbridge import advisor
from boerenstats.play.boerenbridge.position import Move, View, own_moves, points_table

_PLAYOUTS_A_CARD = 2_000
# Playouts by a policy are a little off however many there are, so no gap this small counts.
_LEAST_GAP = 0.02  # of the points between making and missing a small bid

Reason = Literal["chance", "points", "others", "close", "same", "forced"]


class Prospect(NamedTuple):
    """What a move leads to. A card's `worth` is its points, less a share of the others' points."""

    chance: float
    points: float
    worth: float


class Comparison(NamedTuple):
    """A `move` and the `expert`'s, the chance of making the bid by each, and the main `reason`."""

    move: Move
    expert: Move
    chance: float
    expert_chance: float
    reason: Reason


@lru_cache(maxsize=32)  # a hint and the review ask about the same move
def prospects(view: View, seed: int = 0) -> dict[Move, Prospect]:
    """Those of each legal move, the best first."""
    moves = own_moves(view)
    if view.bidding:
        advice = advisor.advise_view(view, playouts=advisor.PLAYOUTS, seed=seed)
        figures = advice[["chance", "expected_points", "expected_points"]].to_numpy()
    else:
        from boerenstats.play.boerenbridge import search

        figures = search.Search(view, seed).outcomes(moves, _PLAYOUTS_A_CARD * len(moves))
    found = zip(moves, map(Prospect._make, figures.tolist()), strict=True)
    return dict(sorted(found, key=lambda pair: -pair[1].worth))


def compared(view: View, move: Move | None = None, seed: int = 0) -> Comparison:
    """The best move beside this one; by default beside the best of those that are clearly worse."""
    if len(moves := own_moves(view)) == 1:
        return Comparison(moves[0], moves[0], np.nan, np.nan, "forced")
    found = prospects(view, seed)
    expert, *others = found
    bid = expert if isinstance(expert, int) else view.bids[view.seat]
    made, missed = points_table(view)[bid, [bid, abs(bid - 1)]]
    stake, least = float(made - missed), least_gap(view)
    reasons = {other: reason_for(found[expert], found[other], stake, least) for other in others}
    if move is None:
        move = min(others, key=lambda other: reasons[other] == "close")
    chances = found[move].chance, found[expert].chance
    return Comparison(move, expert, *chances, reasons.get(move, "same"))


def reason_for(best: Prospect, other: Prospect, stake: float, least: float) -> Reason:
    """What gives most of the lead of `best`, if that is over `least`.

    `stake` is the points between making its bid and missing that by one.
    """
    lead, own = best.worth - other.worth, best.points - other.points
    if lead <= least:
        return "close"
    if own < lead / 2:
        return "others"
    likelier = max(best.chance - other.chance, 0)
    return "chance" if likelier * stake >= own / 2 else "points"


def least_gap(view: View) -> float:
    """The points that two moves must differ by, for one to be called better."""
    return _LEAST_GAP * float(np.ptp(points_table(view)[:2, :2]))
