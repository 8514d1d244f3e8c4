"""Learn the policy's weights by self-play, from nothing, and write them to `weights.npz`.

    python -m boerenstats.play.boerenbridge.kernel.training

A hand's worth is fitted to the tricks that it goes on to take. The likings follow the policy
gradient: at each choice every legal card is played out, and the better ones gain. Two players
then go on from those weights, under all the preset scorings.
"""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.boerenbridge.deal import Deal
from boerenstats.play.boerenbridge.kernel.bidding import (
    aim_of,
    appraise,
    bid_cell,
    bids_in_reach,
    may_go_along,
    sensible_bid,
)
from boerenstats.play.boerenbridge.kernel.bits import (
    DECK,
    Record,
    compiled_apart,
    count,
    entry_point,
    random_below,
    random_share,
)
from boerenstats.play.boerenbridge.kernel.encoding import table_as_dealt
from boerenstats.play.boerenbridge.kernel.model import (
    CARD_TRAITS,
    MODEL,
    NEURONS,
    SHAPE_TRAITS,
    SITUATION_TRAITS,
    WEIGHTS_FILE,
    new_mind,
)
from boerenstats.play.boerenbridge.kernel.playing import excitement, rate_cards, sensible_card
from boerenstats.play.boerenbridge.kernel.playouts import advantage, play_sensibly
from boerenstats.play.boerenbridge.kernel.table import (
    TABLE,
    copies,
    give,
    place_bid,
    play_card,
    playable,
)
from boerenstats.play.boerenbridge.position import points_table
from boerenstats.scoring import Rules, Scoring
from boerenstats.scoring.points import PRESETS
from boerenstats.scoring.rules import largest_hand
from boerenstats.text import progress

Row = NDArray[np.float32]

_TABLE_SIZES = (2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7, 8, 10, 12)
_LARGEST_HAND = 26
_ODD_BIDS = 0.2  # the advisor asks about poor bids too, so the policy has to meet them
_CURIOSITY = 0.2  # points that an open mind is worth; it keeps likings in proportion
_WORTH_RATE, _LIKING_RATE = 0.08, 0.1
_LEAST_STAKE = 8.0  # points: two who play for less learn as if they played for this
_APPRAISALS = 4  # they are cheap, so there are this many for each round of choices


@compiled_apart
def _deal(table: Record, bidders: int, odd_bids: float, model: Record, mind: Record) -> None:
    pile = np.array([(table.live >> card & 1) + table.live_twins[card] for card in range(DECK)])
    for index in range(table.players * table.cards):
        card = random_below(mind, DECK)
        while random_below(mind, table.decks) >= pile[card]:
            card = random_below(mind, DECK)
        pile[card] -= 1
        give(table, index % table.players, card)
    for _ in range(bidders):
        bid = sensible_bid(table, model, mind)
        if random_share(mind) < odd_bids:
            bid = min(max(bid + 2 * random_below(mind, 2) - 1, 0), table.cards)
        place_bid(table, bid)


@compiled_apart
def _learn_worth(tables: NDArray[np.void], model: Record, squares: Record, mind: Record) -> None:
    table: Record = tables[0]
    end: Record = tables[1]
    for _ in range(random_below(mind, 2) * random_below(mind, table.cards * table.players)):
        play_card(table, sensible_card(table, model, mind))
    tables[1] = table
    play_sensibly(end, model, mind)
    for seat in range(table.players):
        if table.laid and seat != table.turn:
            continue
        error = end.tricks[seat] - table.tricks[seat] - appraise(table, seat, model, mind)
        for trait in range(DECK + SHAPE_TRAITS):
            slope = error * (copies(table, seat, trait) if trait < DECK else 1)
            if slope != 0:
                cell = mind.setting, mind.worth_cell[trait]
                squares.worth[cell] += slope**2
                model.worth[cell] += _WORTH_RATE * slope / math.sqrt(squares.worth[cell])


@compiled_apart
def _nudge(weights: Row, squares: Row, slopes: Row, pace: float) -> None:
    """A step of AdaGrad: the more a weight has been pushed about, the less it moves."""
    for index in range(len(weights)):
        squares[index] += slopes[index] ** 2
        weights[index] += np.float32(pace * _LIKING_RATE) * slopes[index] / np.sqrt(squares[index])


@compiled_apart
def _learn_likings(
    slopes: list[tuple[int, float]], pace: float, model: Record, squares: Record, mind: Record
) -> None:
    """Pass each card's slope back through the network, as `rate_cards` left it in `mind`."""
    levels, own, shared = np.zeros((3, NEURONS), np.float32)
    for card, slope in slopes:
        role = mind.role[card]
        for neuron in range(NEURONS):
            level = excitement(card, neuron, model, mind)
            levels[neuron] = slope * level
            own[neuron] = slope * model.outputs[role, neuron] * (level > 0)
            shared[neuron] += own[neuron]
        _nudge(model.outputs[role], squares.outputs[role], levels, pace)
        for trait in range(CARD_TRAITS):
            row = trait, mind.traits[card, trait]
            _nudge(model.inputs[row], squares.inputs[row], own, pace)
    for trait in range(SITUATION_TRAITS):
        row = CARD_TRAITS + trait, mind.situation_traits[trait]
        _nudge(model.inputs[row], squares.inputs[row], shared, pace)


@compiled_apart
def _compare_cards(
    tables: NDArray[np.void], points: NDArray[np.float64], model: Record, mind: Record
) -> list[tuple[int, float]]:
    """Play each legal card out, and give what a higher liking for it would gain."""
    table: Record = tables[0]
    end: Record = tables[1]
    legal = playable(table)
    cards = [card for card in range(DECK) if legal >> card & 1]
    gains, chances = np.zeros((2, len(cards)))
    for index, card in enumerate(cards):
        tables[1] = table
        play_card(end, card)
        play_sensibly(end, model, mind)
        gains[index] = advantage(end, table.turn, points)
    top = mind.liking[rate_cards(table, legal, model, mind)]
    for index, card in enumerate(cards):
        gains[index] -= _CURIOSITY * mind.liking[card]
        chances[index] = math.exp(mind.liking[card] - top)
    chances /= chances.sum()
    slopes = chances * (gains - (chances * gains).sum())
    return [(card, slopes[index]) for index, card in enumerate(cards)]


@compiled_apart
def _learn_cards(
    tables: NDArray[np.void],
    points: NDArray[np.float64],
    pace: float,
    model: Record,
    squares: Record,
    mind: Record,
) -> None:
    table: Record = tables[0]
    while table.left:
        if count(playable(table)) > 1 and random_below(mind, table.left) < 10:
            _learn_likings(_compare_cards(tables, points, model, mind), pace, model, squares, mind)
        play_card(table, sensible_card(table, model, mind))


@compiled_apart
def _learn_dealers_bid(
    tables: NDArray[np.void], points: NDArray[np.float64], model: Record, seen: Record, mind: Record
) -> None:
    """Play each bid out, and keep a running mean of its points beyond those of the hand's worth."""
    table: Record = tables[0]
    end: Record = tables[1]
    aim = aim_of(table, 1, model, mind)
    usual = min(max(int(aim + 0.5), 0), table.cards)
    first, last = bids_in_reach(table, aim)
    for bid in range(first, last):
        tables[1] = table
        place_bid(end, bid)
        play_sensibly(end, model, mind)
        cell = bid_cell(table, bid, aim)
        gain = points[bid, end.tricks[1]] / points[usual, usual] - 1
        model.bid_gains[cell] += (gain - model.bid_gains[cell]) / seen.bid_gains[cell]
        seen.bid_gains[cell] += 0.25  # less than one, so that early play is forgotten


@entry_point
def _practise(
    tables: NDArray[np.void],
    points: NDArray[np.float64],
    pace: float,
    model: Record,
    squares: Record,
    mind: Record,
) -> None:
    """Learn from a few deals at the empty table `tables[2]`."""
    table: Record = tables[0]
    for _ in range(1 + 24 // tables[2]["cards"]):
        for _ in range(_APPRAISALS):
            tables[0] = tables[2]
            _deal(table, table.players, 0.0, model, mind)
            _learn_worth(tables, model, squares, mind)
        tables[0] = tables[2]
        _deal(table, table.players, _ODD_BIDS, model, mind)
        _learn_cards(tables, points, pace, model, squares, mind)


@entry_point
def _practise_in_twos(
    tables: NDArray[np.void],
    points: NDArray[np.float64],
    pace: float,
    model: Record,
    squares: Record,
    mind: Record,
) -> None:
    """Learn from a few deals at the empty table of two `tables[2]`."""
    table: Record = tables[0]
    for _ in range(1 + 24 // tables[2]["cards"]):
        tables[0] = tables[2]
        _deal(table, 1, 2 * _ODD_BIDS, model, mind)
        if may_go_along(table, 1):
            _learn_dealers_bid(tables, points, model, squares, mind)
        bid, rest = sensible_bid(table, model, mind), table.cards - table.bids[0]
        if may_go_along(table, 1) and random_share(mind) < 2 * _ODD_BIDS:
            bid = rest  # or the dealer would never find out what that is worth
        place_bid(table, bid)
        scale = 1.0
        if bid == rest:
            stake = abs(points[bid, bid] - points[table.bids[0], table.bids[0]])
            scale = _LEAST_STAKE / min(max(stake, 2.0), _LEAST_STAKE)
        _learn_cards(tables, points * scale, pace, model, squares, mind)


def _empty_tables(random: np.random.Generator) -> list[Record]:
    """Every size of hand at every size of table, most often with one deck, in a random order."""
    tables = []
    for players, decks in itertools.product(_TABLE_SIZES, [1] * 12 + [2]):
        rules = Rules(hook=random.random() < 0.5, decks=decks)
        for cards in range(1, min(largest_hand(rules, players), _LARGEST_HAND) + 1):
            seed, no_trump = int(random.integers(2**32)), random.random() < 0.08
            deal = Deal.shuffled(players, cards, rules, no_trump=no_trump and decks == 1, seed=seed)
            tables.append(table_as_dealt(deal, []))
    return [tables[index] for index in random.permutation(len(tables))]


def train(sittings: int, *, seed: int = 0) -> Record:
    """The weights after this many sittings of a few deals, at tables of all kinds."""
    random, mind = np.random.default_rng(seed), new_mind(seed)
    model, squares = np.zeros(1, MODEL)[0], np.ones(1, MODEL)[0]
    model["inputs"] = random.normal(0, 0.05, model["inputs"].shape)
    model["outputs"] = random.normal(0, 0.3, NEURONS)
    counts = np.arange(_LARGEST_HAND + 1)
    points = Scoring().points(counts[:, None], counts).astype(float)
    empty_tables = _empty_tables(random)
    tables = np.zeros(3, TABLE)
    for sitting in progress(range(sittings), "weights.npz"):
        tables[2] = empty_tables[sitting % len(empty_tables)]
        _practise(tables, points, min(1.0, 2 - 2 * sitting / sittings), model, squares, mind)
    return model


def train_two(start: Record, sittings: int, *, seed: int = 0) -> Record:
    """The weights for two players, after this many more sittings at tables of two."""
    random, mind = np.random.default_rng(seed), new_mind(seed)
    model, squares, tables = start.copy(), np.ones(1, MODEL)[0], np.zeros(3, TABLE)
    model["bid_gains"] = -1
    sizes = [*range(2, _LARGEST_HAND + 1), *[*range(4, 14)] * 3]
    empty_tables = []
    scorings = [*PRESETS, "oh-hell"]  # twice, as the only one that pays for extra tricks
    for scoring, cards, hook in itertools.product(scorings, sizes, (False, False, True)):
        decks, no_trump = 1 + (random.random() < 0.08), random.random() < 0.08
        rules = Rules(scoring, hook=hook, decks=decks)
        deal = Deal.shuffled(2, cards, rules, no_trump=no_trump, seed=int(random.integers(2**32)))
        points = points_table(deal)
        empty_tables.append((table_as_dealt(deal, []), points * 12 / points[1, 1]))
    for sitting in progress(range(sittings), "weights.npz"):
        tables[2], points = empty_tables[random.integers(len(empty_tables))]
        pace = min(1.0, 2 - 2 * sitting / sittings)
        _practise_in_twos(tables, points, pace, model, squares, mind)
    return model


def save(model: Record, for_two: Record) -> None:
    """Replace the weights that come with the package."""
    both: Record = np.array([model, for_two])
    np.savez_compressed(WEIGHTS_FILE, **{n: both[n].astype(np.float16) for n in both.dtype.names})


if __name__ == "__main__":
    trained = train(220_000)
    save(trained, train_two(trained, 150_000))
