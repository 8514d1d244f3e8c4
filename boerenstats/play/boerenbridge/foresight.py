"""How much better than the playouts' policy a table does that looks ahead.

Where the bids add up to the cards, all can make them, and a trick that one player does not want is
one that another needs. Players who look ahead seek such bids and then work together, which the
policy hardly does. Where the bids cannot add up, they spoil a little more. Both matter most at a
table of two, with a hand large enough to steer. But two players whose extra tricks earn points
have nothing to gain from helping each other, and do not.

The figures are fitted to 10,000 bids at tables of 2 to 6 experts, with 2 to 25 cards, and for
those two to 1,000 more.
"""

import math

import numpy as np

from boerenstats.play.boerenbridge.position import View, pays_for_tricks

# What foresight adds to the log odds of making a bid at a table of two, with so many cards.
_CARDS = (1, 6, 9)
_MAY_ADD_UP = (0, 0.25, 1.2)
_ADDS_UP = (0, 0.15, 0.8)
_CANNOT_ADD_UP = (0, -0.2, -0.2)
_NOT_WORTH_HELPING = (0, -0.2, -0.6)


def odds_factor(view: View, bid: int) -> float:
    """By how much to multiply the odds of making this bid that the playouts found."""
    left = view.cards - sum(view.bids) - bid
    is_last = view.seat == view.players - 1
    if view.hook or left < 0 or (is_last and left > 0):
        gains = _CANNOT_ADD_UP
    elif view.players == 2 and pays_for_tricks(view):
        gains = _NOT_WORTH_HELPING
    else:
        gains = _ADDS_UP if is_last else _MAY_ADD_UP
    return math.exp(np.interp(view.cards, _CARDS, gains) / (view.players - 1) ** 2)
