"""OpenSpiel's Oh Hell beside our own `Deal`, for the tests and the benchmarks."""

import pyspiel

from boerenstats.play import Card, Deal

_FIRST_BID = 52
_CARDS = [Card(rank, suit) for rank in "23456789TJQKA" for suit in "CDSH"]


def to_move(action):
    return action - _FIRST_BID if action >= _FIRST_BID else _CARDS[action]


def to_action(move):
    return _CARDS.index(move) if isinstance(move, Card) else move + _FIRST_BID


def deal_both(players, cards, dice):
    """The same random deal in both engines. Their last player deals, so the seats agree."""
    options = {"off_bid_penalty": True, "points_per_trick": 2, "num_tricks_fixed": cards}
    state = pyspiel.load_game("oh_hell", {"players": players, **options}).new_initial_state()
    state.apply_action(cards)
    state.apply_action(players - 1)
    *dealt, turned = dice.sample(_CARDS, players * cards + 1)
    for card in (*dealt, turned):
        state.apply_action(to_action(card))
    hands = [dealt[seat::players] for seat in range(players)]
    return state, Deal.from_hands(hands, turned, hook=True)
