"""What should I bid? Each legal bid's chance, and the points to expect from it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.play.boerenbridge import forehead
from boerenstats.play.boerenbridge.deal import (
    Hand,
    check_copies,
    checked_bid,
    read_hand,
)
from boerenstats.play.boerenbridge.position import Move, View, card_scoring, own_moves, points_table
from boerenstats.play.cards import Card
from boerenstats.scoring import RuleError, Rules, Scoring
from boerenstats.scoring.rules import CARDS_IN_A_DECK, check_table_size
from boerenstats.scoring.validation import whole

PLAYOUTS = 80_000


def advise(
    hand: Hand,
    *,
    turned: str | Card | None,
    players: int,
    bids: Iterable[int] = (),
    hook: bool = False,
    scoring: Scoring | str = "standard",
    decks: int = 1,
    infer: bool = True,
    playouts: int = PLAYOUTS,
    seed: int = 0,
) -> pd.DataFrame:
    """For each legal bid, the `chance` of making it and the `expected_points`.

    Args:
        hand: Your cards, as a list or as text such as "AH 2S".
        turned: The card that shows the trump; None for no trump.
        players: How many sit at the table.
        bids: Those made before yours, in order. With none, you bid and lead first.
        hook: Whether the dealer may not make the bids add up.
        scoring: What a made and a missed bid score.
        decks: How many decks are shuffled together.
        infer: With False, nothing is read into the others' bids.
        playouts: How many rounds are played out.
        seed: The same seed gives the same advice.

    >>> advice = bs.advise(["AH", "2S"], turned="5H", players=4, bids=[1])
    >>> advice.index.tolist(), int(advice["expected_points"].idxmax())
    ([0, 1, 2], 1)
    """
    held, players, rules = read_hand(hand), check_table_size(players), Rules(scoring, decks=decks)
    turned = None if turned is None else Card.parse(turned)
    check_copies(held, turned, rules.decks)
    stock = CARDS_IN_A_DECK * rules.decks - (turned is not None)
    if players * len(held) > stock:
        raise RuleError("boerenbridge.too_few_cards", players=players, cards=len(held), stock=stock)
    bids = list(bids)
    if len(bids) >= players:
        raise RuleError("boerenbridge.too_many_bids", bids=len(bids), players=players)
    view = View(
        seat=len(bids),
        hands=tuple(held if seat == len(bids) else None for seat in range(players)),
        players=players,
        cards=len(held),
        turned=turned,
        hook=hook,
        scoring=card_scoring(scoring),
        decks=rules.decks,
        forehead=False,
    )
    for bid in bids:
        view = replace(view, bids=(*view.bids, checked_bid(view, bid)))
    return advise_view(view, infer=infer, playouts=playouts, seed=seed)


def advise_view(
    view: View, *, infer: bool = True, playouts: int = PLAYOUTS, seed: int = 0
) -> pd.DataFrame:
    """The same advice as `advise`, for the seat whose bid it is in a deal: a forehead round too.

    Args:
        view: What that seat may know, from `Deal.view` or `Match.view`.
        infer: With False, nothing is read into the others' bids.
        playouts: How many rounds are played out.
        seed: The same seed gives the same advice.

    >>> deal = bs.play.Deal.from_hands(["2C", "AH"], turned="5H", forehead=True)
    >>> bs.play.advise_view(deal.view(0))
         chance  expected_points
    bid
    0       1.0             10.0
    1       0.0             -2.0
    """
    bids, playouts = own_moves(view), whole(playouts, "playouts", 1)
    if not view.bidding:
        raise RuleError("boerenbridge.bidding_over")
    shares = _trick_shares(view, infer, playouts, seed).mean(axis=0)
    index = pd.Index(bids, name="bid", dtype="int64")
    points = (shares * points_table(view)[index]).sum(axis=1)
    return pd.DataFrame(
        {"chance": shares[range(len(bids)), index], "expected_points": points}, index
    )


def points_by_walk(view: View, seed: int) -> dict[Move, NDArray[np.float64]]:
    """For each bid, the `expected_points` of `advise_view` in each of the independent walks."""
    bids = own_moves(view)
    points = _trick_shares(view, True, PLAYOUTS, seed) * points_table(view)[np.array(bids)]
    return dict(zip(bids, points.sum(axis=-1).T, strict=True))


@lru_cache(maxsize=32)  # a hint, the coach and the round's result all ask about the same bid
def _trick_shares(view: View, infer: bool, playouts: int, seed: int) -> NDArray[np.float64]:
    """By walk and legal bid, the chance of each number of tricks."""
    bids = own_moves(view)
    if view.forehead:  # worked out over all cards, and not played out
        chance = forehead.winning_chance(view, infer=infer)
        return np.array([[[1 - chance, chance]] * len(bids)])
    from boerenstats.play.boerenbridge import search

    return search.Search(view, seed, infer=infer).trick_shares(bids, playouts)


def best_bid(advice: pd.DataFrame) -> int:
    """The bid with the most expected points."""
    return int(advice.index[int(advice["expected_points"].argmax())])
