"""Which card a sensible player chooses, knowing their own hand and what lies open."""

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
    lowest,
    nth,
    random_below,
    suit_of,
)
from boerenstats.play.boerenbridge.kernel.model import CARD_TRAITS, NEURONS, SITUATION_TRAITS
from boerenstats.play.boerenbridge.kernel.table import playable

_LEADING, _FOLLOWING, _DISCARDING, _TRUMPING = 0, 2, 6, 7  # the first role of each kind

_SHARPNESS = 0.5  # other players choose less surely than the policy does
_WHIM = 0.1  # and this share of their cards says nothing at all


@compiled
def _step(value: float, steps: int) -> int:
    return min(max(int(value), 0), steps - 1)


@compiled
def _need(table: Record, seat: int) -> int:
    need: int = table.bids[seat] - table.tricks[seat]
    return table.left if need < 0 and table.greedy else need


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
    holder = 0 if table.laid == 0 else 1 if lacks >= table.left else 2 + _step(lacks + 1, 4)
    trumps_out = count(table.live & ~hand & trumps) * mind.reach / (table.players - 1)
    traits = (
        wanted * 12 + left,
        min(wanted, 2) * 16 + _step(4 * gap + 8, 16),
        min(table.players - table.laid - 1, 5) * 8 + min(table.players - 2, 7),
        _step(hunger + 4, 9),
        min(eager, 3) * 4 + min(shy, 3),
        holder * 4 + min(content, 3),
        min(count(hand & trumps), 5) * 8 + _step(2.5 * trumps_out + 0.99, 8),
        _step(need - mind.sure + 2, 6) * 3 + min(mind.sure, 2),
        _step(table.left - mind.safe - need + 3, 9),
        _step(5 * mind.reach, 5) * 2 + (table.decks > 1),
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
    trump = int(table.trumps >> card & 1)
    if table.laid == 0:
        return _LEADING + trump
    if table.led >> card & 1:
        return _FOLLOWING + 2 * trump + wins
    return _TRUMPING + wins if trump else _DISCARDING


@compiled_apart
def rate_cards(table: Record, cards: int, model: Record, mind: Record) -> int:
    """Note the liking for each of these cards in `mind`, and return the best liked."""
    hand, need = table.hands[table.turn], _need(table, table.turn)
    gap = need - appraise(table, table.turn, model, mind)
    trumpable = _read_situation(table, need, gap, model, mind)
    unseen, beating = table.live & ~hand, table.beating if table.laid else -1
    spread = 2.5 * mind.reach / (table.players - 1)
    best, best_liking = 0, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit, wins = suit_of(card), beating >> card & 1
        role, rivals, fellows = _role(table, card, wins), unseen & suit, hand & suit
        alike = fellows & (beating if wins else ~beating)
        place = 2 * (alike & above(card) == 0) + (lowest(alike) == card)
        rest = fellows ^ 1 << card
        guard = 1 + min(count(rivals & ~above(lowest(rest | 1 << DECK))), 4) if rest else 0
        danger = trumpable & (table.led or suit) != 0
        without = gap + model.worth[mind.setting, mind.worth_cell[card]]
        traits = (
            role * 16 + mind.risk[card],
            role * 8 + _step(count(rivals & ~above(card)) * mind.reach + 0.9, 8),
            role * 16 + (min(count(fellows), 4) - 1) * 4 + place,
            role * 16 + _step(count(rivals) * spread + 0.9, 8) * 2 + danger,
            (need > 0) * 16 + _step(4 * without + 6, 16),
            guard * 2 + (rest > rivals),
            card - lowest(suit),
        )
        for trait in range(CARD_TRAITS):
            mind.traits[card, trait] = traits[trait]
        liking = np.float32(0)
        for neuron in range(NEURONS):
            liking += excitement(card, neuron, model, mind) * model.outputs[role, neuron]
        mind.role[card], mind.liking[card] = role, liking
        if liking > best_liking:
            best, best_liking = card, float(liking)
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
    return (1 - _WHIM) * math.exp(_SHARPNESS * (mind.liking[card] - top)) / total + _WHIM / choices
