"""The computer's players. Each is a function from a view to a hand, or to `()` for a pass.

The expert counts in leads. Each hand that it must get rid of costs one, and a hand that nobody
beats goes out by itself and wins one more. The weights were tuned in play against the beginner.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from itertools import combinations, islice, product

from boerenstats.play.cards import Card, deck
from boerenstats.play.pusoy.cards import Hand, Held
from boerenstats.play.pusoy.hands import all_hands_in, in_order
from boerenstats.play.pusoy.round import View
from boerenstats.play.pusoy.rules import height

_HOLD_VALUE = 2.0  # what a hand is worth if it holds
_LEAD_VALUE = 1.0  # what it is worth to take the table now
_PASS_VALUE = 0.5  # what a pass is worth, while high cards are scarce
_CHEAP_PLAN = -2.5  # a plan this cheap has high cards to spare
_PASS_COST = 0.2  # what a pass then costs
_THREAT_COST = 1.5  # the cost of letting someone who is nearly out have a go
_LAST_CARD_COST = 8.0  # the cost of leading a single that someone's last card beats
_STEEPNESS = 1.5  # how fast the chance to hold falls with the height of a hand
_FIVE_CARD_BONUS = 0.5  # how much safer a hand of five is than its rung suggests
_FULL_HAND = 15  # of more cards than this, there are too many splits to try


def beginner(view: View) -> Hand:
    """Play the lowest legal hand, and pass only when there is none."""
    return next(iter(view.legal_moves(_in_reach(view))), ())


def expert(view: View) -> Hand:
    """Split the cards into the hands that go out most easily, and keep to that plan."""
    cards = _in_reach(view)
    moves = view.legal_moves(cards)
    if not moves or len(moves[-1]) == len(view.hand):
        return moves[-1] if moves else ()
    chances = _chances_to_hold(view, cards)
    plan, threat = _Plan(cards, chances), min(view.others)

    def cost_after(hand: Hand) -> float:
        rest, holds = plan.without(hand), chances[hand]
        if rest in plan.costs:  # one more hand ends the game, if this one holds
            return -len(cards) - holds
        if view.last:
            return plan.least(rest) - holds * (_LEAD_VALUE + _THREAT_COST * (threat <= len(hand)))
        return plan.least(rest) + (1 - holds) * _LAST_CARD_COST / threat * (threat == len(hand))

    move = min(moves, key=cost_after)
    now = plan.least(plan.without(()))
    passing = now + (_PASS_COST if now < _CHEAP_PLAN else -_PASS_VALUE) + _THREAT_COST / threat
    return () if view.last and passing < cost_after(move) else move


BOTS: dict[str, Callable[[View], Hand]] = {"beginner": beginner, "expert": expert}


def _in_reach(view: View) -> tuple[Held, ...]:
    """The cards to choose from: of a very large hand, only the lowest and the highest."""
    cards = in_order(view.hand, view.rules)
    return cards if len(cards) <= 2 * _FULL_HAND else cards[:_FULL_HAND] + cards[-5:]


class _Plan:
    """The cheapest ways to split cards into hands. A choice of cards has a bit for each."""

    def __init__(self, cards: tuple[Held, ...], chances: dict[Hand, float]) -> None:
        self._bits: dict[Held, list[int]] = {}
        for place, card in enumerate(cards):
            self._bits.setdefault(card, []).append(1 << place)
        self._all = (1 << len(cards)) - 1
        self._tries = 8 if len(cards) <= _FULL_HAND else 2
        self._least = {0: 0.0}
        self.costs = {
            choice: 1 - _HOLD_VALUE * holds
            for hand, holds in chances.items()
            for choice in self._choices(hand)
        }
        self._by_lowest: dict[int, list[int]] = {}
        for choice in sorted(self.costs, key=self._cost_beside_singles):
            self._by_lowest.setdefault(choice & -choice, []).append(choice)

    def without(self, hand: Hand) -> int:
        """The cards that this hand leaves."""
        return self._all ^ self._choices(hand)[0]

    def least(self, cards: int) -> float:
        """The cost of the best split: the lowest card goes alone, or in one of its best hands."""
        if cards not in self._least:
            lowest = cards & -cards
            fitting = (choice for choice in self._by_lowest[lowest] if choice & cards == choice)
            tried = {lowest, *islice(fitting, self._tries)}
            self._least[cards] = min(self.costs[c] + self.least(cards ^ c) for c in tried)
        return self._least[cards]

    def _cost_beside_singles(self, choice: int) -> float:
        singles = (1 << place for place in range(choice.bit_length()) if choice >> place & 1)
        return self.costs[choice] - sum(self.costs[single] for single in singles)

    def _choices(self, hand: Hand) -> list[int]:
        """The ways to take a hand from the cards: several, where some cards are alike."""
        used = Counter(card.held for card in hand)
        ways = (map(sum, combinations(self._bits[card], times)) for card, times in used.items())
        return [sum(parts) for parts in product(*ways)]


def _chances_to_hold(view: View, cards: tuple[Held, ...]) -> dict[Hand, float]:
    """For each hand, roughly the chance that nobody beats it."""
    rules = view.rules
    unseen = Counter[Held](deck(rules.decks)) - Counter(view.hand) - Counter(view.gone)
    heights = sorted(height(card, rules) for card in unseen.elements() if isinstance(card, Card))
    chances = {}
    for hand, (rung, deciding) in all_hands_in(cards, rules).items():
        kind = rules.hands[rung]
        ladder = [place for place, other in enumerate(rules.hands) if other.size == kind.size]
        by_suit = kind.suited and rules.flush_by == "suit"
        below = bisect_right(heights, deciding[::-1] if by_suit else deciding) / (len(heights) or 1)
        if len(ladder) > 1:
            below = min(1, (ladder.index(rung) + below) / len(ladder) + _FIVE_CARD_BONUS)
        chances[hand] = below ** (_STEEPNESS * any(count >= kind.size for count in view.others))
    return chances
