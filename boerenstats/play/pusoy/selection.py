"""Cards that a player has picked up but not yet played, and what their jokers stand for."""

from dataclasses import dataclass, field, replace
from typing import Self

from boerenstats.play.cards import Card
from boerenstats.play.pusoy.cards import Hand, Held, PlayedCard
from boerenstats.play.pusoy.hands import hands_in
from boerenstats.play.pusoy.rules import Rules, highest_card


@dataclass(frozen=True)
class Selection:
    """Some `places` in a hand. A joker is at its strongest, unless `declared` says otherwise."""

    held: tuple[Held, ...]
    rules: Rules
    places: frozenset[int] = frozenset()
    declared: dict[int, Card] = field(default_factory=dict)

    @property
    def cards(self) -> dict[int, PlayedCard]:
        """The card that would be played from each chosen place."""
        chosen = {place: self.held[place] for place in sorted(self.places)}
        made = hands_in(tuple(chosen.values()), len(chosen), self.rules)
        strongest = (card.value for hand in made for card in hand if card.joker)
        usual = highest_card(self.rules)
        if self.lacks_fifth:
            plain = (card for card in chosen.values() if isinstance(card, Card))
            usual = Card(next(plain, usual).rank, usual.suit)
        return {
            place: PlayedCard(card)
            if isinstance(card, Card)
            else PlayedCard(self.declared.get(place, next(strongest, usual)), joker=True)
            for place, card in chosen.items()
        }

    @property
    def hand(self) -> Hand:
        """The move that this selection makes."""
        return tuple(self.cards.values())

    @property
    def lacks_fifth(self) -> bool:
        """Whether these are four of a kind, which makes a hand only with a fifth card."""
        chosen = [self.held[place] for place in self.places]
        return len(chosen) == 4 and len({c.rank for c in chosen if isinstance(c, Card)}) <= 1

    def toggled(self, place: int) -> Self:
        """With this card picked up, or put back."""
        declared = {other: card for other, card in self.declared.items() if other != place}
        return replace(self, places=self.places ^ {place}, declared=declared)

    def declaring(self, place: int, card: Card) -> Self:
        """With this joker standing for that card, and any other joker staying what it is."""
        jokers = {other: played.value for other, played in self.cards.items() if played.joker}
        return replace(self, declared=jokers | {place: card})

    def of(self, hand: Hand) -> Self:
        """With exactly these cards picked up."""
        found: dict[int, PlayedCard] = {}
        for card in hand:
            places = (p for p, held in enumerate(self.held) if held == card.held and p not in found)
            found[next(places)] = card
        declared = {place: card.value for place, card in found.items() if card.joker}
        return replace(self, places=frozenset(found), declared=declared)
