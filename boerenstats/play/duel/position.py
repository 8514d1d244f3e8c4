"""The rules of the duel. Seat 0 leads the first trick."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from boerenstats.play.cards import RANKS, SUIT_NAMES, SUITS, Card, parse_cards
from boerenstats.play.tricks import playable, winning_index
from boerenstats.scoring import RuleError
from boerenstats.text import Message

Cards = str | Iterable[str | Card]


@dataclass(frozen=True)
class Position:
    """What both hold, who leads this trick, the card led so far, and the tricks taken."""

    hands: tuple[tuple[Card, ...], ...]
    winner_leads: bool = True
    leader: int = 0
    led: Card | None = None
    tricks: tuple[int, ...] = (0, 0)

    @classmethod
    def dealt(cls, first: Cards, second: Cards, *, winner_leads: bool = True) -> Self:
        """The start of a duel with these hands, which are checked and sorted."""
        hands = [parse_cards(first), parse_cards(second)]
        if len(hands[0]) != len(hands[1]):
            raise RuleError("duel.unequal_hands", first=len(hands[0]), second=len(hands[1]))
        if twice := [card for card, times in Counter(hands[0] + hands[1]).items() if times > 1]:
            raise RuleError("duel.dealt_twice", cards=twice)
        in_order = tuple(tuple(sorted(hand, key=_place_in_hand)) for hand in hands)
        return cls(in_order, winner_leads)

    @property
    def turn(self) -> int | None:
        """The seat to play; None at the end."""
        seat = 1 - self.leader if self.led else self.leader
        return seat if self.hands[seat] else None

    def legal_moves(self) -> list[Card]:
        """The cards that the seat to play may choose from."""
        if self.turn is None:
            return []
        return playable(self.hands[self.turn], [self.led] if self.led else [])

    def after(self, card: Card) -> Self:
        """The position once this card is played."""
        seat = self.turn
        if seat is None:
            raise RuleError("duel.over")
        if card not in self.hands[seat]:
            raise RuleError("duel.not_your_card", card=card)
        if self.led and card not in self.legal_moves():
            suit = Message(f"common.{SUIT_NAMES[self.led.suit]}")
            raise RuleError("duel.must_follow", suit=suit)
        hands = tuple(tuple(held for held in hand if held != card) for hand in self.hands)
        if self.led is None:
            return replace(self, hands=hands, led=card)
        winner = (self.leader, seat)[winning_index([self.led, card])]
        tricks = tuple(taken + (side == winner) for side, taken in enumerate(self.tricks))
        leader = winner if self.winner_leads else 0
        return replace(self, hands=hands, led=None, leader=leader, tricks=tricks)


def next_card(hand: tuple[Card, ...], seen: Card | None, led: Card | None = None) -> Card | None:
    """The card that follows `seen` in a sorted hand, going round. `seen` may have been played.

    Given a card that was just `led`, the search starts at that suit instead.
    """
    if led and not (seen in hand and seen and seen.suit == led.suit):
        return next((card for card in hand if card.suit == led.suit), next_card(hand, seen))
    later = [card for card in hand if seen and _place_in_hand(card) > _place_in_hand(seen)]
    return next(iter(later or hand), None)


def _place_in_hand(card: Card) -> tuple[int, int]:
    return SUITS.index(card.suit), RANKS.index(card.rank)
