"""The search behind `seating`: a tabu search that swaps two players within a session.

A plan costs the square of each pair's repeats, so three pairs that meet twice are better than one
that meets three times. Each player's repeats at a smaller table cost in the same way, but lightly.
Every number is whole and the work is counted, not timed, so each machine finds the same plan.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]

ABSENT = -1
_STRICT = 2**20  # the weight of meetings that the smaller tables can never outweigh
_LENIENT = 2  # the weight at which a search will put up with a repeat, on its way to fairer tables
_NEVER = 2**50
_SWAPS_A_STEP = 10_000  # a large plan looks at only some of its sessions in each step
_STEP_OVERHEAD = 10_000  # what a step takes besides, in swaps looked at
_WORK = 50_000_000  # swaps looked at in one search: under a second
_PATIENCE = 30  # steps for each seat without progress, before a small plan is left as it is
_REST, _REST_SPREAD = 2, 4  # a player who was moved stays put for a few steps, drawn by lot


@dataclass(frozen=True)
class Mix:
    """For each session and player: their table or `ABSENT`, and 1 if it is a smaller one."""

    table_of: Counts
    at_smaller: Counts

    def meetings(self) -> Counts:
        """How often each two players share a table."""
        seat = self.table_of[:, :, None]
        met: Counts = ((seat == self.table_of[:, None, :]) & (seat != ABSENT)).sum(0)
        np.fill_diagonal(met, 0)
        return met


def best_mix(start: Mix, played: Mix, random: np.random.Generator) -> Counts:
    """The `table_of` of the best plan that swaps find from `start`, after `played`."""
    floors = _lower_bounds(start, played)
    strict = _Search(start, played, _STRICT)
    *_, best = start, *strict.better_plans(floors, random)
    # Swaps that never yield on a meeting can leave the smaller tables less fair than they need be.
    lenient = _Search(best, played, _LENIENT)
    if _cost(lenient.smaller) > floors[1]:
        allowed = lenient.faults()
        for plan in lenient.better_plans(floors, random):
            if ((faults := lenient.faults()) <= allowed).all():
                best, allowed = plan, faults
    return best.table_of


class _Search:
    """A plan on its way, and its counts with those of the sessions that were played."""

    def __init__(self, start: Mix, played: Mix, weight: int) -> None:
        self.table_of, self.at_smaller = start.table_of.copy(), start.at_smaller.copy()
        self.met = played.meetings() + start.meetings()
        self.smaller = played.at_smaller.sum(0) + start.at_smaller.sum(0)
        self.weight = weight

    def faults(self) -> Counts:
        """The repeats, the most meetings of one pair, and the cost of the smaller tables."""
        return np.array([np.maximum(self.met - 1, 0).sum(), self.met.max(), _cost(self.smaller)])

    def better_plans(self, floors: tuple[int, int], random: np.random.Generator) -> Iterator[Mix]:
        """Each plan that is the cheapest so far, until none can be or the work is spent.

        A step makes the best swap, even for the worse. A player who was just moved is left alone,
        unless moving them gives the cheapest plan yet.
        """
        sessions, players = self.table_of.shape
        at_once = min(max(_SWAPS_A_STEP // players**2, 1), sessions)
        cost = self.weight * (_cost(np.triu(self.met)) - floors[0])  # above the floors, that is
        cost += _cost(self.smaller) - floors[1]
        lowest, found_at = cost, 0
        rests_until = np.zeros_like(self.table_of)
        for step in range(_WORK // (at_once * players**2 + _STEP_OVERHEAD)):
            if lowest == 0 or step - found_at > _PATIENCE * sessions * players:
                return
            chosen = (step * at_once + np.arange(at_once)) % sessions
            change, resting = self._changes(chosen), rests_until[chosen] > step
            if cost + change.min() >= lowest:
                change[resting] = change.transpose(0, 2, 1)[resting] = _NEVER
            if (least := int(change.min())) == _NEVER:
                continue
            equal, (pick, rest) = np.flatnonzero(change == least), random.random(2)
            row, *pair = np.unravel_index(equal[int(pick * len(equal))], change.shape)
            self._swap(int(chosen[row]), np.array(pair))
            rests_until[chosen[row], pair] = step + _REST + int(rest * _REST_SPREAD)
            if (cost := cost + least) < lowest:
                lowest, found_at = cost, step
                yield Mix(self.table_of.copy(), self.at_smaller.copy())

    def _changes(self, sessions: Counts) -> Counts:
        """What swapping each two players would cost, by session. `_NEVER` where it is of no use."""
        table_of, at_smaller = self.table_of[sessions], self.at_smaller[sessions]
        tables = table_of[:, None, :] == np.arange(table_of.max() + 1)[:, None]
        together = table_of[:, :, None] == table_of[:, None, :]
        # What each player costs where they sit, and what they would cost in another's seat.
        leaving = self.weight * (together * _one_more(self.met - 1)).sum(2)
        leaving += at_smaller * _one_more(self.smaller - 1)
        meeting = self.weight * _one_more(self.met)
        at_table = (tables @ meeting.astype(float)).astype(np.int64)  # floats multiply faster
        joining = at_table[np.arange(len(sessions))[:, None], table_of] - meeting
        joining += at_smaller[:, :, None] * _one_more(self.smaller - at_smaller)[:, None, :]
        moving = joining - leaving[:, None, :]
        change: Counts = moving + moving.transpose(0, 2, 1)
        away, content = table_of == ABSENT, leaving == 0
        change[together | (content[:, :, None] & content[:, None, :])] = _NEVER
        change[away] = change.transpose(0, 2, 1)[away] = _NEVER
        return change

    def _swap(self, session: int, pair: Counts) -> None:
        table_of, at_smaller = self.table_of[session], self.at_smaller[session]
        first, second = pair
        gained = (table_of == table_of[second]).astype(np.int64) - (table_of == table_of[first])
        gained[pair] = 0
        self.met[first] += gained
        self.met[second] -= gained
        self.met[:, pair] = self.met[pair].T
        self.smaller[pair] += at_smaller[pair[::-1]] - at_smaller[pair]
        table_of[pair], at_smaller[pair] = table_of[pair[::-1]], at_smaller[pair[::-1]]


def _cost(counts: Counts) -> int:
    """The sum of the squares of the repeats."""
    return int((np.maximum(counts - 1, 0) ** 2).sum())


def _one_more(counts: Counts) -> Counts:
    """What one more adds to the `_cost` of each count: 0, 1, 3, 5 and so on."""
    return np.maximum(2 * counts - 1, 0)


def _lower_bounds(start: Mix, played: Mix) -> tuple[int, int]:
    """The least that the meetings can cost with these table sizes, and the smaller tables."""
    present = (start.table_of != ABSENT).astype(np.int64)
    pairs = np.triu_indices(present.shape[1], 1)
    met = played.meetings()[pairs]
    spread = _evened_out(met, start.meetings()[pairs].sum(), (present.T @ present)[pairs])
    # Two sessions cross in a grid of tables, and two players in one cell meet in both.
    crossed = _cost(met)
    for session, new in enumerate(start.table_of):
        for earlier in (*played.table_of, *start.table_of[:session]):
            cells = max(earlier.max() + 1, 1) * (new.max() + 1)
            both = np.count_nonzero((earlier != ABSENT) & (new != ABSENT))
            in_cell = (both + np.arange(cells)) // cells
            crossed += int((in_cell * (in_cell - 1) // 2).sum())
    smaller = _evened_out(played.at_smaller.sum(0), start.at_smaller.sum(), present.sum(0))
    return max(spread, crossed), smaller


def _evened_out(counts: Counts, more: int, room: Counts) -> int:
    """The `_cost` of these counts, when each of so many `more` goes to the lowest with `room`."""
    times = np.arange(room.max(initial=0))[:, None]
    return _cost(counts) + int(np.sort(_one_more(counts + times)[times < room])[:more].sum())
