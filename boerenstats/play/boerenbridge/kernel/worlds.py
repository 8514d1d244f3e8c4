"""Deals that fit all that one seat has seen.

A world is the table as it was dealt, with a guess for each hidden card. Swapping two hidden cards
at a time walks through the worlds (Metropolis), visiting each as often as it is likely: never one
that breaks a void, and seldom one in which the bids or the cards played make no sense.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.boerenbridge.kernel.bidding import bid_likelihood
from boerenstats.play.boerenbridge.kernel.bits import (
    DECK,
    Record,
    compiled,
    compiled_apart,
    random_below,
    random_share,
)
from boerenstats.play.boerenbridge.kernel.playing import card_likelihood
from boerenstats.play.boerenbridge.kernel.table import TABLE, give, play_card, take
from boerenstats.scoring.rules import MOST_DECKS, MOST_PLAYERS

PILE = MOST_PLAYERS  # the holder of the cards that were not dealt

WORLD = np.dtype(
    [
        ("dealt", TABLE),
        ("now", TABLE),  # after the cards that were played
        ("hidden", "i1", DECK * MOST_DECKS),  # a card for each of the holders
        ("bid_fit", "f8", MOST_PLAYERS + 1),
        ("play_fit", "f8"),  # a logarithm
        ("begun", "?"),  # whether the hidden cards have been dealt
    ],
    align=True,
)


class Evidence(NamedTuple):
    """What a seat has seen, and what it is to make of that."""

    seat: int
    plays: NDArray[np.int64]
    holders: NDArray[np.int64]  # whose each hidden card is: first the hands, then the pile
    in_hands: int
    voids: NDArray[np.int64]  # by holder
    infer: bool


@compiled
def _misplaced(seen: Evidence, place: int, card: int) -> int:
    return int(seen.voids[seen.holders[place]] >> card & 1)


@compiled
def _bid_fit(world: Record, holder: int, seen: Evidence, model: Record, mind: Record) -> float:
    if not seen.infer or holder >= world.dealt.bidders:
        return 1.0
    return bid_likelihood(world.dealt, holder, model, mind)


@compiled
def _swap(world: Record, seen: Evidence, first: int, second: int) -> None:
    """Trade two hidden cards of different holders."""
    for place, other in ((first, second), (second, first)):
        if seen.holders[place] != PILE:
            take(world.dealt, seen.holders[place], world.hidden[place])
            give(world.dealt, seen.holders[place], world.hidden[other])
    world.hidden[first], world.hidden[second] = world.hidden[second], world.hidden[first]


@compiled_apart
def replay(world: Record, seen: Evidence, model: Record, mind: Record) -> None:
    """Bring a world up to the present, and note how well the others' cards fit it."""
    world.now, world.play_fit = world.dealt, 0.0
    for card in seen.plays:
        if seen.infer and world.now.turn != seen.seat:
            world.play_fit += np.log(card_likelihood(world.now, card, model, mind))
        play_card(world.now, card)


@compiled_apart
def first_world(world: Record, seen: Evidence, model: Record, mind: Record) -> None:
    """Deal the hidden cards at random, and trade them until nobody holds a suit that they lack."""
    hidden, places = world.hidden, len(seen.holders)
    for place in range(places):
        other = place + random_below(mind, places - place)
        hidden[place], hidden[other] = hidden[other], hidden[place]
    wrong = 0
    for place in range(seen.in_hands):
        give(world.dealt, seen.holders[place], hidden[place])
        wrong += _misplaced(seen, place, hidden[place])
    # This ends: the true deal fits, and trades that make nothing worse can always reach it.
    while wrong:
        one, two = random_below(mind, seen.in_hands), random_below(mind, places)
        change = _misplaced(seen, one, hidden[two]) + _misplaced(seen, two, hidden[one])
        change -= _misplaced(seen, one, hidden[one]) + _misplaced(seen, two, hidden[two])
        if change <= 0 and seen.holders[one] != seen.holders[two]:
            _swap(world, seen, one, two)
            wrong += change
    for holder in range(PILE + 1):
        world.bid_fit[holder] = _bid_fit(world, holder, seen, model, mind)
    replay(world, seen, model, mind)
    world.begun = True


@compiled_apart
def wander(world: Record, swaps: int, seen: Evidence, model: Record, mind: Record) -> None:
    """Try some swaps, and keep each with the chance that the bids give it."""
    hidden = world.hidden
    for _ in range(swaps):
        one, two = random_below(mind, seen.in_hands), random_below(mind, len(seen.holders))
        first, second = seen.holders[one], seen.holders[two]
        broken = _misplaced(seen, one, hidden[two]) or _misplaced(seen, two, hidden[one])
        if first == second or broken:
            continue
        _swap(world, seen, one, two)
        first_fit = _bid_fit(world, first, seen, model, mind)
        second_fit = _bid_fit(world, second, seen, model, mind)
        before = world.bid_fit[first] * world.bid_fit[second]
        if random_share(mind) * before < first_fit * second_fit:
            world.bid_fit[first], world.bid_fit[second] = first_fit, second_fit
        else:
            _swap(world, seen, one, two)


@compiled_apart
def next_world(worlds: NDArray[np.void], seen: Evidence, model: Record, mind: Record) -> None:
    """Move `worlds[0]` on, by way of `worlds[1]`.

    Judging the cards played takes a whole replay, so that is done once for a run of swaps. The
    more there is to judge, the shorter the run, or it would hardly ever be accepted.
    """
    if seen.in_hands == 0:
        return
    world: Record = worlds[0]
    trial: Record = worlds[1]
    swaps = seen.in_hands // 2 + 4
    if seen.infer:
        swaps = min(swaps, 4 + 120 // (len(seen.plays) + 1))
    worlds[1] = world
    wander(trial, swaps, seen, model, mind)
    replay(trial, seen, model, mind)
    if random_share(mind) < np.exp(trial.play_fit - world.play_fit):
        worlds[0] = trial
