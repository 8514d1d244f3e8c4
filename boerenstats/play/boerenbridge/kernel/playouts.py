"""Playing worlds out to the last trick: the kernel's entry points."""

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.boerenbridge.kernel.bidding import sensible_bid
from boerenstats.play.boerenbridge.kernel.bits import (
    Record,
    compiled,
    compiled_apart,
    entry_point,
    random_below,
)
from boerenstats.play.boerenbridge.kernel.motives import OTHERS_WEIGHT
from boerenstats.play.boerenbridge.kernel.playing import random_card, sensible_card
from boerenstats.play.boerenbridge.kernel.table import barred_bid, place_bid, play_card
from boerenstats.play.boerenbridge.kernel.worlds import Evidence, first_world, next_world

ANY = -1  # in place of a move: leave this one to the policy too
_WARM_UP = 12  # worlds to pass over, while the walk forgets its random start


@compiled_apart
def play_sensibly(table: Record, model: Record, mind: Record) -> None:
    """Finish a round with every seat on the policy."""
    while table.bidders < table.players:
        place_bid(table, sensible_bid(table, model, mind))
    while table.left:
        play_card(table, sensible_card(table, model, mind))


@compiled
def _random_bid(table: Record, mind: Record) -> int:
    barred = barred_bid(table, table.bidders)
    bid = random_below(mind, table.cards + (barred < 0))
    return bid + (0 <= barred <= bid)


@compiled_apart
def play_randomly(table: Record, mind: Record) -> None:
    """Finish a round with any legal moves."""
    while table.bidders < table.players:
        place_bid(table, _random_bid(table, mind))
    while table.left:
        play_card(table, random_card(table, mind))


@compiled
def advantage(table: Record, seat: int, points: NDArray[np.float64]) -> float:
    """What a finished round is worth to a seat, by `points[bid, tricks]`."""
    in_all = 0.0
    for other in range(table.players):
        in_all += points[table.bids[other], table.tricks[other]]
    own: float = points[table.bids[seat], table.tricks[seat]]
    return own - OTHERS_WEIGHT * float((in_all - own) / (table.players - 1))


@entry_point
def try_moves(
    worlds: NDArray[np.void],
    seen: Evidence,
    moves: NDArray[np.int64],
    samples: int,
    sensible: bool,
    model: Record,
    mind: Record,
    points: NDArray[np.float64],
    tally: NDArray[np.float64],
) -> None:
    """Play each move out in the same sampled worlds.

    `tally[move]` counts how often it led to each number of tricks. Its last two places sum
    the seat's own points, and its advantage.
    """
    world: Record = worlds[0]
    spare: Record = worlds[1]
    warm_up = 0 if world.begun else _WARM_UP
    if not world.begun:
        first_world(world, seen, model, mind)
    for sample in range(-warm_up, samples):
        next_world(worlds, seen, model, mind)
        for index in range(len(moves) if sample >= 0 else 0):
            spare.now = world.now
            table = spare.now
            if moves[index] == ANY:
                pass
            elif table.bidders < table.players:
                place_bid(table, moves[index])
            else:
                play_card(table, moves[index])
            if sensible:
                play_sensibly(table, model, mind)
            else:
                play_randomly(table, mind)
            tally[index, table.tricks[seen.seat]] += 1
            tally[index, -2] += points[table.bids[seen.seat], table.tricks[seen.seat]]
            tally[index, -1] += advantage(table, seen.seat, points)


@entry_point
def policy_move(table: Record, plays: NDArray[np.int64], model: Record, mind: Record) -> int:
    """The policy's own bid or card, once these cards have been played."""
    if table.bidders < table.players:
        return sensible_bid(table, model, mind)
    for card in plays:
        play_card(table, card)
    return sensible_card(table, model, mind)


@entry_point
def random_playouts(
    tables: NDArray[np.void], times: int, mind: Record, tally: NDArray[np.int64]
) -> None:
    """Finish `tables[0]` at random, in `tables[1]`, and count it in `tally[seat, tricks]`."""
    table: Record = tables[1]
    for _ in range(times):
        tables[1] = tables[0]
        play_randomly(table, mind)
        for seat in range(table.players):
            tally[seat, table.tricks[seat]] += 1
