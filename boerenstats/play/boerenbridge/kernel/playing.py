"""Which card a sensible player chooses, knowing their own hand and what lies open.

A change to the traits here or in `bidding` calls for `training` to be run again.
"""

import math

import numpy as np

from boerenstats.play.boerenbridge.kernel.bidding import appraise
from boerenstats.play.boerenbridge.kernel.bits import (
    DECK,
    Record,
    above,
    compiled,
    compiled_apart,
    count,
    either,
    lowest,
    nth,
    random_below,
    suit_of,
)
from boerenstats.play.boerenbridge.kernel.model import CARD_TRAITS, NEURONS, SITUATION_TRAITS
from boerenstats.play.boerenbridge.kernel.motives import motives
from boerenstats.play.boerenbridge.kernel.table import playable

_LEADING, _FOLLOWING, _DISCARDING, _TRUMPING = 0, 2, 6, 7  # the first role of each kind

_SHARPNESS = 0.1  # other players choose far less surely than the policy does
_RANDOM_CARDS = 0.1  # and this share of their cards says nothing at all


@compiled
def _step(value: float, steps: int) -> int:
    """A value as one of so many whole steps from 0."""
    return min(max(int(value), 0), steps - 1)


@compiled
def _need(table: Record, seat: int) -> int:
    """The tricks that a seat still wants; negative when it is over its bid and none would help."""
    need: int = table.bids[seat] - table.tricks[seat]
    return table.left if table.greedy and need < 0 else need


@compiled
def _read_situation(table: Record, need: int, gap: float, model: Record, mind: Record) -> int:
    """Sum the traits that all cards share. Returns the cards that somebody behind would trump."""
    hand, trumps = table.hands[table.turn], table.trumps
    hunger, eager, content, shy, trumpable = need * (need > 0) - table.left, 0, 0, 0, 0
    for step in range(1, table.players):
        seat = table.turn + step
        seat -= table.players * (seat >= table.players)
        lacks, to_play = table.bids[seat] - table.tricks[seat], step < table.players - table.laid
        hunger += max(lacks, 0)
        content += lacks == 0
        eager += to_play & (lacks > 0)
        shy += to_play & (lacks == 0)
        trumpable |= table.voids[seat] * (to_play & (lacks > 0) & (table.voids[seat] & trumps == 0))
    wanted, left = _step(need + 1, 6), min(table.left, 12) - 1
    lacks = table.bids[table.winner] - table.tricks[table.winner]
    holder = either(table.laid, either(lacks >= table.left, 1, 2 + _step(lacks + 1, 4)), 0)
    trumps_out = count(table.live & ~hand & trumps) * mind.reach / (table.players - 1)
    bid = table.bids[table.turn]
    motive = motives(table, bid, table.bids[1 - table.turn]) if table.players == 2 else 0
    traits = (
        wanted * 12 + left,  # tricks needed, and tricks to come
        min(wanted, 2) * 16 + _step(4 * gap + 8, 16),  # how far the hand falls short of that
        min(table.players - table.laid - 1, 5) * 8 + min(table.players - 2, 7),  # who is behind
        _step(hunger + 4, 9),  # whether the table wants more tricks than there are
        min(eager, 3) * 4 + min(shy, 3),  # whether those behind want this one
        holder * 4 + min(content, 3),  # whether its holder does, and how many are on their bid
        min(count(hand & trumps), 5) * 8 + _step(2.5 * trumps_out + 0.99, 8),  # trumps
        _step(need - mind.sure + 2, 6) * 3 + min(mind.sure, 2),  # tricks that cannot be avoided
        _step(table.left - mind.safe - need + 3, 9),  # high cards beyond the need
        _step(5 * mind.reach, 5) * 2 + (table.decks > 1),  # how much of the deck is in play
        motive * 6 + wanted,  # whether two players help each other
    )
    for trait in range(SITUATION_TRAITS):
        mind.situation_traits[trait] = traits[trait]
    for neuron in range(NEURONS):
        total = np.float32(0)
        for trait in range(SITUATION_TRAITS):
            total += model.inputs[CARD_TRAITS + trait, np.uint64(traits[trait]), neuron]
        mind.situation[neuron] = total
    return trumpable


@compiled
def excitement(card: int, neuron: int, model: Record, mind: Record) -> np.float32:
    """How strongly a neuron responds to a card whose traits are noted in `mind`."""
    total: np.float32 = mind.situation[neuron]
    for trait in range(CARD_TRAITS):
        total += model.inputs[trait, mind.traits[card, trait], neuron]
    return max(total, np.float32(0))


@compiled
def _role(table: Record, card: int, wins: int) -> int:
    """Whether a card leads, follows, is discarded or trumps; as a trump or not; to win or not."""
    trump = int(table.trumps >> card & 1)
    off_suit = either(trump, _TRUMPING + wins, _DISCARDING)
    answer = either(table.led >> card & 1, _FOLLOWING + 2 * trump + wins, off_suit)
    return either(table.laid, answer, _LEADING + trump)


@compiled_apart
def rate_cards(table: Record, cards: int, model: Record, mind: Record) -> int:
    """Note the liking for each of these cards in `mind`, and return the best liked."""
    hand, need = table.hands[table.turn], _need(table, table.turn)
    gap = need - appraise(table, table.turn, model, mind)
    trumpable = _read_situation(table, need, gap, model, mind)
    unseen, beating = table.live & ~hand, either(table.laid, table.beating, -1)
    spread = 2.5 * mind.reach / (table.players - 1)
    best, best_liking = 0, np.float32(-1e9)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit, wins = suit_of(card), beating >> card & 1
        role, rivals, fellows = _role(table, card, wins), unseen & suit, hand & suit
        alike = fellows & either(wins, beating, ~beating)
        place = 2 * (alike & above(card) == 0) + (lowest(alike) == card)
        rest = fellows ^ 1 << card
        guard = either(rest, 1 + min(count(rivals & ~above(lowest(rest | 1 << DECK))), 4), 0)
        danger = trumpable & either(table.laid, table.led, suit) != 0
        without = gap + model.worth[mind.setting, mind.worth_cell[card]]
        traits = (
            role * 16 + mind.risk[card],  # higher cards about
            role * 8 + _step(count(rivals & ~above(card)) * mind.reach + 0.9, 8),  # lower ones
            role * 16 + (min(count(fellows), 4) - 1) * 4 + place,  # its place in its own suit
            role * 16 + _step(count(rivals) * spread + 0.9, 8) * 2 + danger,  # being trumped
            (need > 0) * 16 + _step(4 * without + 6, 16),  # the shortfall once it is gone
            guard * 2 + (rest > rivals),  # the low and the high card that stay behind
            card - lowest(suit),  # its rank
        )
        for trait in range(CARD_TRAITS):
            mind.traits[card, trait] = traits[trait]
        liking = np.float32(0)
        for neuron in range(NEURONS):
            liking += excitement(card, neuron, model, mind) * model.outputs[role, neuron]
        mind.role[card], mind.liking[card] = role, liking
        best, best_liking = either(liking > best_liking, card, best), max(best_liking, liking)
    return best


@compiled
def sensible_card(table: Record, model: Record, mind: Record) -> int:
    """The card that the policy likes best."""
    cards = playable(table)
    return lowest(cards) if count(cards) == 1 else rate_cards(table, cards, model, mind)


@compiled
def random_card(table: Record, mind: Record) -> int:
    """Any legal card."""
    cards = playable(table)
    return nth(cards, random_below(mind, count(cards)))


@compiled
def card_likelihood(table: Record, card: int, model: Record, mind: Record) -> float:
    """The chance that the seat to move chooses this card."""
    cards = playable(table)
    choices = count(cards)
    if choices == 1:
        return 1.0
    top, total = mind.liking[rate_cards(table, cards, model, mind)], 0.0
    while cards:
        total += math.exp(_SHARPNESS * (mind.liking[lowest(cards)] - top))
        cards &= cards - 1
    return (1 - _RANDOM_CARDS) * math.exp(
        _SHARPNESS * (mind.liking[card] - top)
    ) / total + _RANDOM_CARDS / choices
