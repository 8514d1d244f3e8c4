"""Playing cards, shared by every game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from boerenstats.scoring import RuleError, validation

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_NAMES = dict(zip(SUITS, validation.SUITS, strict=True))
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_SPELLINGS = str.maketrans({sign: suit for suit, sign in SUIT_SIGNS.items()})


@dataclass(frozen=True, repr=False)
class Card:
    """A rank and a suit. Which card is higher is up to each game.

    >>> card = bs.play.Card.parse("10h")
    >>> card.rank, card.suit, str(card)
    ('T', 'H', 'TH')
    """

    rank: str
    suit: str

    @classmethod
    def parse(cls, text: str | Self) -> Self:
        """Read a card written rank then suit.

        Args:
            text: Such as "AS", "10h" or "A♠".

        >>> bs.play.Card.parse("A♠")
        Card('A', 'S')
        """
        if isinstance(text, cls):
            return text
        written = str(text).strip().upper().replace("10", "T").translate(_SPELLINGS)
        if len(written) != 2 or written[0] not in RANKS or written[1] not in SUITS:
            raise RuleError("cards.not_a_card", value=repr(text))
        return cls(*written)

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})"


def parse_cards(cards: str | Iterable[str | Card]) -> tuple[Card, ...]:
    """Several cards, from a list or from text such as "AS 2H"."""
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    return tuple(map(Card.parse, cards))


def deck(decks: int = 1) -> list[Card]:
    """Whole decks, in order."""
    return [Card(rank, suit) for suit in SUITS for rank in RANKS] * decks
