"""How much better than the playouts' policy a table does that looks ahead.

Where the bids add up to the cards, all can make them, and a trick that one player does not want is
one that another needs. Players who look ahead seek such bids and then work together, which the
policy hardly does. Where the bids cannot add up, they spoil a little more. Both matter most at a
table of two, with a hand large enough to steer.

The figures are fitted to 10,000 bids at tables of 2 to 6 experts, with 2 to 25 cards.
"""

import math

import numpy as np

from boerenstats.play.boerenbridge.position import View

# What foresight adds to the log odds of making a bid at a table of two, with so many cards.
_CARDS = (1, 6, 9)
_MAY_ADD_UP = (0, 0.25, 1.2)
_ADDS_UP = (0, 0.15, 0.8)
_CANNOT_ADD_UP = (0, -0.2, -0.2)


def odds_factor(view: View, bid: int) -> float:
    """By how much to multiply the odds of making this bid that the playouts found."""
    left = view.cards - sum(view.bids) - bid
    if view.hook or left < 0:
        gains = _CANNOT_ADD_UP
    elif view.seat < view.players - 1:
        gains = _MAY_ADD_UP
    else:
        gains = _CANNOT_ADD_UP if left else _ADDS_UP
    return math.exp(np.interp(view.cards, _CARDS, gains) / (view.players - 1) ** 2)
