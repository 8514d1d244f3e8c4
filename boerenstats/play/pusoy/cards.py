"""Jokers, and cards as they lie on the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from boerenstats.play.cards import Card
from boerenstats.play.pusoy.errors import UndeclaredJokerError


@dataclass(frozen=True)
class Joker:
    """A card with neither rank nor suit, until it is played."""

    def __str__(self) -> str:
        return "joker"

    def __repr__(self) -> str:
        return "JOKER"


JOKER = Joker()
Held = Card | Joker


@dataclass(frozen=True)
class PlayedCard:
    """A card on the table: its `value`, and whether a joker was declared to be that.

    >>> card = bs.play.pusoy.PlayedCard.parse("joker=AS")
    >>> card.value, card.joker, str(card)
    (Card('A', 'S'), True, 'joker=AS')
    """

    value: Card
    joker: bool = False

    @classmethod
    def parse(cls, card: "Written") -> Self:
        """Read a card such as "AS", or a declared joker such as "joker=AS".

        Args:
            card: As text, or as a card.
        """
        if isinstance(card, cls):
            return card
        written, _, declared = str(card).partition("=")
        if not _is_joker(written):
            return cls(Card.parse(str(card)))
        if not declared:
            raise UndeclaredJokerError("pusoy.undeclared_joker")
        return cls(Card.parse(declared), joker=True)

    @property
    def held(self) -> Held:
        """The card that left the hand.

        >>> bs.play.pusoy.PlayedCard.parse("joker=AS").held
        JOKER
        """
        return JOKER if self.joker else self.value

    def __str__(self) -> str:
        return f"{JOKER}={self.value}" if self.joker else str(self.value)


Written = str | Card | Joker | PlayedCard
Cards = Written | Iterable[Written]
Hand = tuple[PlayedCard, ...]


def parse_played(cards: Cards) -> Hand:
    """The cards of one move; none for a pass."""
    return tuple(PlayedCard.parse(card) for card in _listed(cards))


def parse_held(cards: Cards) -> tuple[Held, ...]:
    """The cards that a player holds."""
    return tuple(JOKER if _is_joker(card) else Card.parse(str(card)) for card in _listed(cards))


def written(cards: Iterable[Written]) -> str:
    """Cards as text that the functions above read back."""
    return " ".join(map(str, cards))


def _listed(cards: Cards) -> Iterable[Written]:
    if isinstance(cards, str):
        return cards.replace(",", " ").split()
    return cards if isinstance(cards, Iterable) else [cards]


def _is_joker(card: Written) -> bool:
    return str(card).strip().lower() == str(JOKER)
