"""The rules of a round once more, on bitboards. The tests hold them against `Deal`."""

import numpy as np

from boerenstats.play.boerenbridge.kernel.bits import (
    DECK,
    Record,
    above,
    compiled,
    either,
    suit_of,
)
from boerenstats.scoring.rules import MOST_PLAYERS

NO_BID = -1

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("cards", "i8"),
        ("decks", "i8"),
        ("trumps", "i8"),  # all cards of that suit, or none
        ("hook", "i8"),
        ("pile", "i8"),  # how many cards were neither dealt nor turned
        ("greedy", "i8"),  # whether tricks beyond the bid earn points
        ("rather_over", "i8"),  # at a table of two, the bids of `motives.rather_missed`
        ("rather_under", "i8"),
        ("bidders", "i8"),  # how many have bid
        ("turn", "u4"),
        ("left", "i8"),  # tricks still to be completed
        ("laid", "i8"),  # cards in the trick under way
        ("led", "i8"),  # all cards of the suit led; none before the lead
        ("winner", "u4"),  # who holds the trick so far
        ("beating", "i8"),  # the cards that would take it from them
        ("live", "i8"),  # the cards of which a copy is neither played nor turned
        ("hands", "i8", MOST_PLAYERS),
        ("voids", "i8", MOST_PLAYERS),  # the cards of suits that a seat has failed to follow
        ("bids", "i2", MOST_PLAYERS),
        ("tricks", "i2", MOST_PLAYERS),
        # With more decks a bit stands for the first copy of a card, and these count the others.
        ("live_twins", "i1", DECK),
        ("twins", "i1", (MOST_PLAYERS, DECK)),
    ],
    align=True,
)


@compiled
def give(table: Record, seat: int, card: int) -> None:
    """Put a card in a hand."""
    if table.decks > 1:
        table.twins[seat, card] += table.hands[seat] >> card & 1
    table.hands[seat] |= 1 << card


@compiled
def take(table: Record, seat: int, card: int) -> None:
    """Take one copy of a card from a hand."""
    if table.decks > 1 and table.twins[seat, card]:
        table.twins[seat, card] -= 1
    else:
        table.hands[seat] ^= 1 << card


@compiled
def copies(table: Record, seat: int, card: int) -> int:
    """How many times a hand holds a card."""
    held: int = (table.hands[seat] >> card & 1) + table.twins[seat, card]
    return held


@compiled
def barred_bid(table: Record, seat: int) -> int:
    """The bid that the hook forbids this seat; negative if there is none."""
    if not table.hook or seat < table.players - 1:
        return NO_BID
    barred: int = table.cards
    for other in range(seat):
        barred -= table.bids[other]
    return barred


@compiled
def place_bid(table: Record, bid: int) -> None:
    """Bid for the next bidder."""
    table.bids[table.bidders] = bid
    table.bidders += 1


@compiled
def playable(table: Record) -> int:
    """The cards that the seat to move may play."""
    hand: int = table.hands[table.turn]
    return either(hand & table.led, hand & table.led, hand)


@compiled
def play_card(table: Record, card: int) -> None:
    """Play for the seat to move. Who completes a trick hands the lead to its winner."""
    seat, suit = table.turn, suit_of(card)
    take(table, seat, card)
    if table.decks > 1 and table.live_twins[card]:
        table.live_twins[card] -= 1
    else:
        table.live ^= 1 << card
    if table.laid == 0:
        table.led, table.beating = suit, -1
    table.voids[seat] |= table.led & ~suit
    beating = suit & above(card) | table.trumps & ~suit
    wins = table.beating >> card & 1
    table.winner = either(wins, seat, table.winner)
    table.beating = either(wins, beating, table.beating)
    table.laid += 1
    table.turn = either(seat + 1 < table.players, seat + 1, 0)
    if table.laid == table.players:
        table.tricks[table.winner] += 1
        table.turn, table.laid, table.led = table.winner, 0, 0
        table.left -= 1
