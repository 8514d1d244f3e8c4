"""Following suit and taking a trick, aces high."""

from collections.abc import Sequence

from boerenstats.play.cards import RANKS, Card


def playable(hand: Sequence[Card], trick: Sequence[Card]) -> list[Card]:
    """The cards that may go on this trick: those of the suit led, else any."""
    return [card for card in hand if trick and card.suit == trick[0].suit] or list(hand)


def winning_index(trick: Sequence[Card], trump: str | None = None) -> int:
    """Which card takes the trick: the highest trump, else the highest of the suit led.

    Of two equal cards the first wins.
    """
    led = trick[0].suit
    strength = [(card.suit == trump, card.suit == led, RANKS.index(card.rank)) for card in trick]
    return strength.index(max(strength))
