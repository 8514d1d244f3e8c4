"""Best play. With two players and no pile, each knows what the other holds."""

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.cards import RANKS, SUITS, Card
from boerenstats.play.compiler import need_numba
from boerenstats.play.duel.position import Cards, Position


def solve(first_hand: Cards, second_hand: Cards, *, winner_leads: bool = True) -> int:
    """The tricks that the first leader takes, when both play as well as can be.

    The search assumes that it is never worse to keep a higher card. We know of no proof and of no
    counterexample; the tests compare it with a search of every card, for up to eight cards each.

    Args:
        first_hand: The cards of whoever leads first.
        second_hand: As many cards of the other.
        winner_leads: With False, the first hand leads every trick.

    >>> bs.play.duel.solve(["AS", "QS"], ["KS", "2S"])
    1
    >>> bs.play.duel.solve(["KS", "2S"], ["AS", "QS"])
    0
    """
    return Solver().tricks(Position.dealt(first_hand, second_hand, winner_leads=winner_leads))


class Solver:
    """Answers questions about one duel, and remembers what it has searched."""

    def __init__(self) -> None:
        self._memory: NDArray[np.int64] | None = None

    def tricks(self, position: Position, *, guess: int | None = None) -> int:
        """The tricks that seat 0 ends with, those already taken included."""
        target = position.tricks[0] + len(position.hands[0]) // 2 if guess is None else guess
        if self._reaches(position, target):
            while self._reaches(position, target + 1):
                target += 1
            return target
        while not self._reaches(position, target - 1):
            target -= 1
        return target - 1

    def best(self, position: Position, cards: list[Card]) -> Card:
        """The first of these legal cards that gives nothing away."""
        tricks = self.tricks(position)
        if position.turn == 0:
            return next(card for card in cards if self._reaches(position.after(card), tricks))
        return next(card for card in cards if not self._reaches(position.after(card), tricks + 1))

    def _reaches(self, position: Position, target: int) -> bool:
        """Whether seat 0 ends with at least `target` tricks."""
        if position.led:
            replies = (self._reaches(position.after(c), target) for c in position.legal_moves())
            return any(replies) if position.turn == 0 else all(replies)
        needed = target - position.tricks[0]
        if not position.winner_leads:
            return _tricks_with_every_lead(position) >= needed
        if position.leader == 0:
            return self._leader_takes(position, needed)
        return not self._leader_takes(position, len(position.hands[0]) - needed + 1)

    def _leader_takes(self, position: Position, target: int) -> bool:
        need_numba()
        from boerenstats.play.duel import search  # numba takes a while to load

        if self._memory is None:
            self._memory = np.zeros(1 << search.MEMORY_BITS, np.int64)
        patterns = dict.fromkeys(SUITS, 1)
        held = [(card, seat) for seat, hand in enumerate(position.hands) for card in hand]
        for card, seat in sorted(held, key=lambda pair: -RANKS.index(pair[0].rank)):
            patterns[card.suit] = patterns[card.suit] << 1 | (seat == position.leader)
        packed = sum(p << search.WIDTH * suit for suit, p in enumerate(patterns.values()))
        return bool(search.takes(packed, target, self._memory))


def _tricks_with_every_lead(position: Position) -> int:
    """What seat 0 takes when it always leads, which needs no search.

    The follower has exactly one spare card for each trick on which they cannot follow, so each
    suit stands alone: it is led from the top, and each card is beaten if it can be.
    """
    beaten = 0
    for suit in SUITS:
        leads, replies = (
            sorted((RANKS.index(card.rank) for card in hand if card.suit == suit), reverse=True)
            for hand in position.hands
        )
        used = 0
        for led in leads[: len(replies)]:
            used += replies[used] > led
        beaten += used
    return len(position.hands[0]) - beaten
