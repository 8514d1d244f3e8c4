"""How much better than the playouts' policy a table does that looks ahead.

Between rivals it cancels out. But where the bids add up to the cards and all want to make them,
each player's foresight helps the others too: the more cards to steer by, and the fewer seats, the
more so.
"""

import math

from boerenstats.play.boerenbridge.kernel.motives import rather_missed
from boerenstats.play.boerenbridge.position import View, points_table

# What each card after the first adds to the log odds at a table of two, as measured among experts.
_GAIN_A_CARD, _MOST_GAIN = 0.05, 0.35


def odds_factors(view: View, bids: list[int]) -> list[float]:
    """By how much to multiply the odds of making each bid that the playouts found."""
    gain = min(_GAIN_A_CARD * (view.cards - 1), _MOST_GAIN) / (view.players - 1)
    over, under = rather_missed(points_table(view)) if view.players == 2 else (0, 0)

    def all_help(bid: int) -> bool:
        left = view.cards - sum(view.bids) - bid
        if view.hook or left < 0 or (left > 0 and view.seat == view.players - 1):
            return False
        return not (over | under) & (1 << bid | 1 << view.cards - bid)

    return [math.exp(gain * all_help(bid)) for bid in bids]
