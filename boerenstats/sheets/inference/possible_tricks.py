"""Which tricks a player can have taken, given their bid, their score and the rest of the round.

>>> narrowed({0: [1], 1: [0, 2], 2: [0, 1, 2]}, cards=2)
{0: [1], 1: [0], 2: [1]}
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring, points_by
from boerenstats.sheets.layouts.draft import Flags, either, known

_LARGEST_USUAL_HAND = 26  # one deck between two players


@dataclass(frozen=True)
class Evidence:
    """A game's matrices, with NaN for what is unknown. `score` is without adjustments."""

    bid: Floats
    tricks: Floats
    hit: Floats
    score: Floats
    cards: Floats  # this and `trumps` have one value for each round
    trumps: Sequence[str | None]

    @cached_property
    def present(self) -> Flags:
        """Where anything is known of a player."""
        return np.asarray(~np.isnan([self.bid, self.tricks, self.hit, self.score]).all(axis=0))

    @cached_property
    def whole(self) -> Flags:
        """Where both the bid and the tricks are known."""
        return known(self.bid + self.tricks)

    @cached_property
    def given(self) -> Floats:
        """The bid or the tricks, whichever is known."""
        return np.fmax(self.bid, self.tricks)

    @cached_property
    def made(self) -> Floats:
        """Whether the bid was made, by the numbers or else by the mark."""
        return np.where(self.whole, self.bid == self.tricks, self.hit)

    @cached_property
    def testable(self) -> Flags:
        """Where there is a score, and a bid or tricks to hold it against."""
        return known(self.score + self.given)

    @cached_property
    def counts(self) -> NDArray[Any]:
        """Every number that could be bid or taken."""
        return np.arange(np.nan_to_num(self.cards, nan=_LARGEST_USUAL_HAND).max(initial=0) + 1)

    def scores(self, rule: Scoring) -> Floats:
        """The score of each entry, for each number that its unknown bid or tricks could be."""
        trumps = np.array(self.trumps, dtype=object)[:, None, None] if rule.double else None
        bids, tricks = self._outcomes
        cards = self.cards[:, None, None]
        scores: Floats = points_by(rule, bids, tricks, cards=cards, trump=trumps)
        return scores

    def choices(self, rule: Scoring | None = None) -> Flags:
        """For each entry, the numbers that agree with its hit and, under a rule, with its score."""
        bids, tricks = self._outcomes
        hit = self.hit[..., None]
        fits = np.isnan(hit + self.given[..., None]) | ((bids == tricks) == hit)
        fits &= ~(self.counts > self.cards[:, None, None])
        if rule is not None:
            fits &= (self.scores(rule) == self.score[..., None]) | ~self.testable[..., None]
        return np.asarray(fits)

    @cached_property
    def _outcomes(self) -> tuple[Floats, Floats]:
        return either(self.bid[..., None], self.counts), either(self.tricks[..., None], self.counts)

    def options(self, choices: Flags, row: int | np.integer) -> dict[int, list[int]]:
        """The tricks that each seat of a round may have taken."""
        return {
            int(seat): np.flatnonzero(choices[row, seat]).tolist()
            if np.isnan(self.tricks[row, seat])
            else [int(self.tricks[row, seat])]
            for seat in np.flatnonzero(self.present[row])
        }


def narrowed(options: dict[int, list[int]], cards: float) -> dict[int, list[int]]:
    """Only those tricks with which the whole round adds up. If it cannot, nobody has any."""
    if np.isnan(cards):
        return options if all(options.values()) else {seat: [] for seat in options}
    left = {}
    for seat, theirs in options.items():
        others = _sums(options | {seat: [0]}, cards)
        left[seat] = [t for t in theirs if 0 <= t <= cards and others >> (int(cards) - t) & 1]
    return left


def adds_up(options: dict[int, list[int]], cards: float) -> bool:
    """Whether some choice of tricks makes the round add up."""
    if np.isnan(cards):
        return all(options.values())
    return bool(_sums(options, cards) >> int(cards) & 1)


def _sums(options: dict[int, list[int]], cards: float) -> int:
    """A number in which bit n is set if the players can have n tricks between them."""
    reached = 1
    for theirs in options.values():
        reached = reduce(or_, (reached << tricks for tricks in theirs if 0 <= tricks <= cards), 0)
    return reached
