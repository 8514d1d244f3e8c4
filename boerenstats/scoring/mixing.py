"""The search behind `seating`: a tabu search that swaps two players within a session.

A plan costs the square of each pair's repeats, so three pairs that meet twice are better than one
that meets three times. Far below that weighs how unevenly the smaller tables are shared out.
Every number is whole and the work is counted, not timed, so each machine finds the same plan.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]

ABSENT = -1
_REPEAT = 2**16  # more than the smaller tables can ever cost
_NEVER = 2**50
_SWAPS_A_STEP = 10_000  # a large plan looks at only some of its sessions in each step
_STEP_OVERHEAD = 8_000  # what a step takes besides, in swaps looked at
_WORK = 90_000_000  # swaps looked at: about a second
_STEPS_A_SEAT = 60  # without progress, before a small plan is taken to be the best
_TABU_STEPS = (3, 10)


@dataclass(frozen=True)
class Plan:
    """For each session and player: their table or `ABSENT`, and whether it is a smaller one."""

    table_of: Counts
    at_smaller: Flags

    def meetings(self) -> Counts:
        """How often each two players share a table."""
        return _meetings(self.table_of)


def best_mix(start: Plan, played: Plan, random: np.random.Generator) -> Counts:
    """The `table_of` of the cheapest plan that swaps find from `start`, after `played`."""
    search = _Search(start, played)
    sessions, players = start.table_of.shape
    looked_at = min(max(_SWAPS_A_STEP // players**2, 1), sessions)
    floor = _lower_bound(start, played)
    best, lowest, found_at = search.table_of.copy(), search.cost, 0
    for step in range(_WORK // (looked_at * players**2 + _STEP_OVERHEAD)):
        if lowest <= floor or step - found_at > _STEPS_A_SEAT * sessions * players:
            break
        search.step(step, (step * looked_at + np.arange(looked_at)) % sessions, lowest, random)
        if search.cost < lowest:
            best, lowest, found_at = search.table_of.copy(), search.cost, step
    return best


class _Search:
    """A plan on its way, with what it adds to the cost of the sessions that were played."""

    def __init__(self, start: Plan, played: Plan) -> None:
        self.table_of = start.table_of.copy()
        self.at_smaller = start.at_smaller.astype(np.int64)
        met, smaller = played.meetings(), played.at_smaller.sum(0)
        self.met, self.smaller = met + start.meetings(), smaller + self.at_smaller.sum(0)
        self.cost = _cost(self.met, self.smaller) - _cost(met, smaller)
        self.tabu_until = np.zeros_like(self.table_of)

    def step(self, step: int, sessions: Counts, lowest: int, random: np.random.Generator) -> None:
        pass


def _meetings(table_of: Counts) -> Counts:
    together = (table_of[:, :, None] == table_of[:, None, :]) & (table_of != ABSENT)[:, :, None]
    met: Counts = together.sum(0)
    np.fill_diagonal(met, 0)
    return met


def _cost(met: Counts, smaller: Counts) -> int:
    repeats = np.maximum(np.triu(met) - 1, 0)
    return int(_REPEAT * (repeats**2).sum() + (smaller * (smaller - 1) // 2).sum())


def _lower_bound(start: Plan, played: Plan) -> int:
    return 2**60
