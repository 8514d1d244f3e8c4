"""How Tharindu chooses a card, at each of his levels."""

import random

from boerenstats.play.cards import RANKS, Card
from boerenstats.play.duel.position import Position
from boerenstats.play.duel.solver import Solver
from boerenstats.play.tricks import winning_index

LEVELS = ("random", "greedy", "perfect")


def choose(position: Position, level: str, seed: int) -> Card:
    """A legal card. It depends on nothing else, so a resumed game goes on as it would have."""
    if level == "random":
        return random.Random(f"{seed} {position.hands}").choice(position.legal_moves())
    cards = by_greed(position)
    return Solver().best(position, cards) if level == "perfect" and len(cards) > 1 else cards[0]


def by_greed(position: Position) -> list[Card]:
    """The legal cards: first those that take this trick for sure, and each lot from low to high."""

    def takes_the_trick(card: Card) -> bool:
        if position.led:
            return winning_index([position.led, card]) == 1
        replies = position.hands[1 - position.leader]
        return all(winning_index([card, reply]) == 0 for reply in replies)

    return sorted(
        position.legal_moves(), key=lambda card: (not takes_the_trick(card), RANKS.index(card.rank))
    )
