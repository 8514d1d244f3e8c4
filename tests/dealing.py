"""Deals for the tests of Boerenbridge card by card."""

import random
from functools import reduce

from hypothesis import strategies as st

from boerenstats import Rules
from boerenstats.play import Deal


def played(deal, *moves):
    return reduce(Deal.after, moves, deal)


def play_at_random(deal, dice, moves=None):
    """The deal after this many random moves; by default, all."""
    for _ in range(deal.players * (deal.cards + 1) if moves is None else moves):
        deal = deal.after(dice.choice(deal.legal_moves()))
    return deal


@st.composite
def any_deal(draw, forehead=True):
    players, decks = draw(st.integers(2, 12)), draw(st.sampled_from([1, 1, 2, 3]))
    cards = draw(st.integers(1, min(52 * decks // players, 20)))
    switches = st.booleans()
    rules = Rules(hook=draw(switches), decks=decks, forehead=forehead and draw(switches))
    seed = draw(st.integers(0, 10**6))
    return Deal.shuffled(players, cards, rules, no_trump=seed % 5 == 4, seed=seed)


@st.composite
def any_position(draw, forehead=True):
    """A deal in which somebody is to move."""
    deal = draw(any_deal(forehead))
    dice = random.Random(draw(st.integers(0, 10**6)))
    return play_at_random(deal, dice, dice.randrange(deal.players * (deal.cards + 1)))
