"""The chance that the card on your forehead wins, worked out over all that it could be."""

import math
from collections import Counter

from boerenstats.play.boerenbridge.position import View
from boerenstats.play.cards import Card, deck
from boerenstats.play.tricks import winning_index

_JUDGEMENT_NOISE = 0.08  # how far a player's own sense of a chance strays
_RANDOM_BIDS = 0.02  # the chance of a bid that has nothing to do with the cards


def winning_chance(view: View, *, infer: bool = True) -> float:
    """The chance of the seat that is to bid. Earlier bidders saw its card, so their bids tell."""
    seen = [hand[0] for hand in view.hands if hand]
    stock = Counter(deck(view.decks)) - Counter([view.turned] if view.turned else [])
    wins = total = 0.0
    for card, copies in (stock - Counter(seen)).items():
        trick = [*seen[: view.seat], card, *seen[view.seat :]]
        weight = float(copies)
        for bidder, bid in enumerate(view.bids if infer else ()):
            chance = _plain_chance(trick[:bidder], trick[bidder + 1 :], stock, view.trump)
            bids_one = 1 / (1 + math.exp((0.5 - chance) / _JUDGEMENT_NOISE))
            weight *= _RANDOM_BIDS + (bids_one if bid else 1 - bids_one)
        wins += weight * (winning_index(trick, view.trump) == view.seat)
        total += weight
    return wins / total


def _plain_chance(
    before: list[Card], after: list[Card], stock: Counter[Card], trump: str | None
) -> float:
    """The share of the unseen cards that would win from between these two groups."""
    unseen = stock - Counter(before + after)
    if before:  # only the lead and the best card matter, which saves time at a large table
        others = before + after
        best = winning_index(others, trump)
        before, after = (
            ([before[0], others[best]], []) if best < len(before) else (before[:1], [others[best]])
        )
    wins = (
        copies
        for card, copies in unseen.items()
        if winning_index([*before, card, *after], trump) == len(before)
    )
    return sum(wins) / unseen.total()
