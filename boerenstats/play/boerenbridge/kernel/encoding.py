"""From cards, deals and views to the numbers that the kernel works on."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.boerenbridge.kernel.bits import DECK, SUIT_CARDS, Record
from boerenstats.play.boerenbridge.kernel.motives import rather_missed
from boerenstats.play.boerenbridge.kernel.table import TABLE
from boerenstats.play.boerenbridge.kernel.worlds import PILE, WORLD, Evidence
from boerenstats.play.boerenbridge.position import (
    Move,
    Position,
    View,
    pays_for_tricks,
    points_table,
)
from boerenstats.play.cards import SUITS, Card, deck
from boerenstats.scoring.rules import MOST_PLAYERS

Hands = Sequence[Sequence[Card] | None]

CARDS = deck()
_NUMBERS = {card: number for number, card in enumerate(CARDS)}
_SUIT_CARDS = dict(zip(SUITS, SUIT_CARDS, strict=True))
_BITS = 1 << np.arange(DECK, dtype=np.int64)


def numbers(moves: Iterable[Move]) -> NDArray[np.int64]:
    """Bids as they are, and cards by their place in the deck."""
    return np.array([_NUMBERS[m] if isinstance(m, Card) else m for m in moves], np.int64)


def table_as_dealt(position: Position, hands: Hands) -> Record:
    """The table after the bids so far, with the cards played back in the hands that are given."""
    table = np.zeros(1, TABLE)[0]
    for name in ("players", "cards", "decks", "hook"):
        table[name] = getattr(position, name)
    table["trumps"] = _SUIT_CARDS[position.trump] if position.trump else 0
    table["left"], table["bidders"] = position.cards, len(position.bids)
    table["bids"][: len(position.bids)] = position.bids
    table["greedy"] = pays_for_tricks(position)
    if position.players == 2:
        table["rather_over"], table["rather_under"] = rather_missed(points_table(position))
    live, known = _stock(position), _known(position, hands)
    table["live"], table["live_twins"] = (live > 0) @ _BITS, (live - 1).clip(0)
    table["hands"], table["twins"] = (known > 0) @ _BITS, (known - 1).clip(0)
    table["pile"] = live.sum() - position.players * position.cards
    return table


def _stock(position: Position) -> NDArray[np.int64]:
    """How many copies of each card were dealt or left in the pile."""
    copies = np.full(DECK, position.decks, np.int64)
    if position.turned:
        copies[_NUMBERS[position.turned]] -= 1
    return copies


def _known(position: Position, hands: Hands) -> NDArray[np.int64]:
    """How many copies of each card each seat is known to have been dealt."""
    copies = np.zeros((MOST_PLAYERS, DECK), np.int64)
    held = [(seat, card) for seat, hand in enumerate(hands) for card in hand or ()]
    for seat, card in (*held, *position.plays):
        copies[seat, _NUMBERS[card]] += 1
    return copies


def world_of(view: View, *, infer: bool) -> tuple[NDArray[np.void], Evidence]:
    """A world with the hidden cards yet to be dealt, room for a second, and the evidence."""
    table, known = table_as_dealt(view, view.hands), _known(view, view.hands)
    hidden = np.repeat(np.arange(DECK), _stock(view) - known.sum(axis=0))
    lacking = view.cards - known[: view.players].sum(axis=1)
    holders = np.repeat([*range(view.players), PILE], [*lacking, table["pile"]]).astype(np.int64)
    voids = np.zeros(PILE + 1, np.int64)
    for index, (seat, card) in enumerate(view.plays):
        led = view.plays[index - index % view.players].card.suit
        if card.suit != led:
            voids[seat] |= _SUIT_CARDS[led]
    worlds = np.zeros(2, WORLD)
    worlds["dealt"][0], worlds["hidden"][0, : len(hidden)] = table, hidden
    plays = numbers(play.card for play in view.plays)
    return worlds, Evidence(view.seat, plays, holders, int(lacking.sum()), voids, infer)
