"""What a hand is worth, what its holder would bid, and how well a bid fits a hand."""

import math

import numpy as np

from boerenstats.play.boerenbridge.kernel.bits import (
    DECK,
    SUIT_CARDS,
    Record,
    above,
    compiled,
    compiled_apart,
    count,
    either,
    lowest,
    suit_of,
)
from boerenstats.play.boerenbridge.kernel.model import (
    HAND_SIZES,
    SHAPE_TRAITS,
    STRETCHES,
    TABLE_SIZES,
)
from boerenstats.play.boerenbridge.kernel.motives import motives
from boerenstats.play.boerenbridge.kernel.table import barred_bid

_TABLE_SIZE = np.searchsorted([2, 3, 4, 5, 6, 8], np.arange(13))
_HAND_SIZE = np.searchsorted([1, 2, 3, 4, 6, 8, 10, 13, 18], np.arange(20))
_ROOTS = np.sqrt(np.arange(14))
_SIDE, _TRUMP, _UNTRUMPABLE = range(3)
_RISKS = 15
_SHAPES = 3 * 3 * _RISKS  # the cells of a suit's length come after those of the cards
_LEAD = _SHAPES + 4 * 5 + 1

_GIVE_WAY = 0.2  # tricks given up for each trick that the earlier bids are higher than expected
_STRETCH = 3  # the most tricks that the dealer of two bids beside the hand's worth
_RANDOM_BIDS = 0.01  # the chance of a bid that has nothing to do with the hand


@compiled_apart
def appraise(table: Record, seat: int, model: Record, mind: Record) -> float:
    """The tricks that a hand can expect from here on, judged on what its holder can see."""
    hand = table.hands[seat]
    unseen, trumps = table.live & ~hand, table.trumps
    held = (table.players - 1) * table.left
    opening = table.left == table.cards
    phase = min(table.decks, 2) if opening else 0
    leads = (seat == table.turn) & (table.laid == 0)
    # The lead changes the worth of every card in a small hand, so that is a size of its own.
    size = either(leads & (table.left <= 3), 9 + table.left, _HAND_SIZE[min(table.left, 19)])
    mind.setting = (phase * TABLE_SIZES + _TABLE_SIZE[table.players]) * HAND_SIZES + size
    mind.reach = held / (held + table.pile)
    scale = 4 * math.sqrt(mind.reach)
    side = either(unseen & trumps, _SIDE, _UNTRUMPABLE)
    worth, sure, safe, cards = 0.0, 0, 0, hand
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit = suit_of(card)
        kind, higher = either(suit == trumps, _TRUMP, side), count(unseen & suit & above(card))
        risk = int(_ROOTS[higher] * scale + 0.99)
        cell = (kind * 3 + min(count(hand & suit) >> 1, 2)) * _RISKS + either(opening, higher, risk)
        mind.risk[card], mind.worth_cell[card] = risk, cell
        worth += model.worth[mind.setting, cell] * (1 + table.twins[seat, card])
        sure += (higher == 0) & (kind != _SIDE)
        safe += 2 * higher > count(unseen & suit) + 1
    mind.sure, mind.safe = sure, safe
    for place in range(4):
        shape = min(count(hand & SUIT_CARDS[place]), 3) * 5 + min(count(hand & trumps), 4)
        mind.worth_cell[DECK + place] = _SHAPES + either(SUIT_CARDS[place] == trumps, 4 * 5, shape)
    mind.worth_cell[DECK + 4] = _LEAD + leads
    for trait in range(DECK, DECK + SHAPE_TRAITS):
        worth += model.worth[mind.setting, mind.worth_cell[trait]]
    return worth


@compiled
def aim_of(table: Record, seat: int, model: Record, mind: Record) -> float:
    worth = appraise(table, seat, model, mind)
    excess = -seat * (table.cards - worth) / (table.players - 1)
    for other in range(seat):
        excess += table.bids[other]
    aim: float = worth - _GIVE_WAY * excess
    return aim


@compiled
def may_go_along(table: Record, seat: int) -> bool:
    """Whether this is the dealer of two, free to make the bids add up, with cards to steer by."""
    return bool(table.players == 2 and seat == 1 and not table.hook and table.cards > 1)


@compiled
def bids_in_reach(table: Record, aim: float) -> tuple[int, int]:
    """The range of bids that such a dealer considers."""
    aim = min(max(aim, 0), table.cards)
    return max(math.ceil(aim - _STRETCH), 0), min(math.floor(aim + _STRETCH), table.cards) + 1


@compiled
def bid_cell(table: Record, bid: int, aim: float) -> tuple[int, int, int]:
    """The place in `bid_gains` of that dealer's bid: by its motives, and how far off the aim."""
    stretch = int((bid - aim + _STRETCH) / (2 * _STRETCH) * (STRETCHES - 1) + 0.5)
    size = _HAND_SIZE[min(table.cards, 19)]
    return size, motives(table, bid, table.bids[0]), min(max(stretch, 0), STRETCHES - 1)


@compiled_apart
def _dealers_bid(table: Record, aim: float, model: Record) -> int:
    best, end = bids_in_reach(table, aim)
    for bid in range(best + 1, end):
        if model.bid_gains[bid_cell(table, bid, aim)] > model.bid_gains[bid_cell(table, best, aim)]:
            best = bid
    return best


@compiled
def sensible_bid(table: Record, model: Record, mind: Record) -> int:
    """The legal bid that is nearest to what the next bidder can expect, or one that goes along."""
    aim = aim_of(table, table.bidders, model, mind)
    if may_go_along(table, table.bidders):
        return _dealers_bid(table, aim, model)
    bid: int = min(max(math.floor(aim + 0.5), 0), table.cards)
    if bid != barred_bid(table, table.bidders):
        return bid
    return bid + 1 if bid == 0 or (aim > bid and bid < table.cards) else bid - 1


@compiled
def bid_likelihood(table: Record, seat: int, model: Record, mind: Record) -> float:
    """The chance that a player with this hand, who judges it a little differently, bids as said."""
    aim, bid, barred = aim_of(table, seat, model, mind), table.bids[seat], barred_bid(table, seat)
    doubt = 0.08 + 0.06 * math.sqrt(table.cards)
    if may_go_along(table, seat) and table.bids[0] + bid == table.cards:
        doubt *= _STRETCH
    # The aims that lead to this bid reach halfway to the next legal bid on either side.
    under, over = bid - 1 - (barred == bid - 1), bid + 1 + (barred == bid + 1)
    low = 1 / (1 + math.exp((aim - (bid + under) / 2) / doubt)) if under >= 0 else 0.0
    high = 1 / (1 + math.exp((aim - (bid + over) / 2) / doubt)) if over <= table.cards else 1.0
    return high - low + _RANDOM_BIDS
