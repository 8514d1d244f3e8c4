"""The computer's players. Each is a function from a view to a hand, or to `()` for a pass."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cache

from boerenstats.play.cards import Card, deck
from boerenstats.play.pusoy.cards import Hand, Held
from boerenstats.play.pusoy.hands import all_hands_in, in_order
from boerenstats.play.pusoy.round import View
from boerenstats.play.pusoy.rules import height

_SPAN = 15  # cards planned at once: the ways to split more of them take too long to try
_CONTROL = 2.0  # a hand that nobody beats goes out itself, and lets another go out free
_LEAD = 1.0
_PATIENCE = -0.5
_DANGER = 1.5
_POWER = 0.5
_BIG = 0.5
_SIZE = 0.0


def beginner(view: View) -> Hand:
    """Play the lowest legal hand, and pass only when there is none."""
    return next(iter(view.legal_moves(_in_reach(view))), ())


def expert(view: View) -> Hand:
    """Split the cards into the hands that go out most easily, and keep to that plan."""
    cards = _in_reach(view)
    moves = view.legal_moves(cards)
    if not moves or len(moves[-1]) == len(view.hand):
        return moves[-1] if moves else ()
    plan = _Plan(view, cards)
    threat = min(view.others)

    def burden_after(hand: Hand) -> float:
        holds = plan.holds[hand]
        rest = plan.burden(without=hand)
        if plan.is_one_hand(without=hand):
            return -10 * holds
        if view.last:
            return rest - _LEAD * holds - _DANGER * holds * (threat <= len(hand))
        # A lead is free, so it goes to the hand that would be hardest to play otherwise.
        return rest + _DANGER * (1 - holds) * (threat == len(hand))

    move = min(moves, key=burden_after)
    waiting = plan.burden(without=()) + _PATIENCE + _DANGER / threat
    return () if view.last and waiting < burden_after(move) else move


BOTS: dict[str, Callable[[View], Hand]] = {"beginner": beginner, "expert": expert}


def _in_reach(view: View) -> tuple[Held, ...]:
    """The cards to choose from: of a very large hand, the lowest and a few of the highest."""
    cards = in_order(view.hand, view.rules)
    if len(cards) <= 2 * _SPAN:
        return cards
    return cards[:_SPAN] + cards[-_SPAN:]


class _Plan:
    """What it takes to get rid of some cards. A choice of them is a bit for each card."""

    def __init__(self, view: View, cards: tuple[Held, ...]) -> None:
        self._places: dict[Held, list[int]] = {}
        for place, card in enumerate(cards):
            self._places.setdefault(card, []).append(place)
        self._all = (1 << len(cards)) - 1
        self.holds = _chances_to_hold(view, cards)
        self._burdens = {self._bits(h): 1 - _CONTROL * holds for h, holds in self.holds.items()}
        by_lowest: dict[int, list[int]] = {}
        for bits in sorted(self._burdens, key=self._gain):
            by_lowest.setdefault(bits & -bits, []).append(bits)
        width = 8 if len(cards) <= _SPAN else 2

        @cache
        def least(left: int) -> float:
            if not left:
                return 0
            lowest = left & -left
            fitting = [bits for bits in by_lowest.get(lowest, ()) if bits & left == bits][:width]
            return min(
                self._burdens.get(bits, 1) + least(left ^ bits) for bits in {*fitting, lowest}
            )

        self._least = least

    def burden(self, *, without: Hand) -> float:
        """The leads that the other cards need, less the leads that they win."""
        return self._least(self._all ^ self._bits(without))

    def is_one_hand(self, *, without: Hand) -> bool:
        """Whether the other cards can go out at once."""
        return self._all ^ self._bits(without) in self._burdens

    def _gain(self, bits: int) -> float:
        singles = (1 << place for place in range(bits.bit_length()) if bits >> place & 1)
        return self._burdens[bits] - sum(self._burdens.get(one, -1) for one in singles)

    def _bits(self, hand: Hand) -> int:
        used = Counter(card.held for card in hand)
        return sum(1 << place for card, n in used.items() for place in self._places[card][:n])


def _chances_to_hold(view: View, cards: tuple[Held, ...]) -> dict[Hand, float]:
    """For each hand, roughly the chance that nobody beats it."""
    rules = view.rules
    unseen = Counter[Held](deck(rules.decks)) - Counter(view.hand) - Counter(view.gone)
    heights = sorted(height(card, rules) for card in unseen.elements() if isinstance(card, Card))
    chances = {}
    for hand, found in all_hands_in(cards, rules).items():
        kind = rules.hands[found.rung]
        ladder = [other for other in rules.hands if other.size == kind.size]
        by_suit = kind.suited and rules.flush_by == "suit"
        deciding = found.deciding[::-1] if by_suit else found.deciding
        below = bisect_right(heights, deciding) / max(1, len(heights))
        if len(ladder) > 1:
            below = min(1, (ladder.index(kind) + below) / len(ladder) + _BIG)
        rivals = sum(count >= kind.size for count in view.others)
        chances[hand] = below ** (_POWER * rivals / kind.size**_SIZE)
    return chances
