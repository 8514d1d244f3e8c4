"""Which tricks a round's facts leave possible. What is left as the only choice is certain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring

Flags = NDArray[np.bool_]
_LARGEST_USUAL_HAND = 26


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
    def testable(self) -> Flags:
        """Where there is a score, and a bid or tricks to hold it against."""
        return ~np.isnan(self.score) & ~(np.isnan(self.bid) & np.isnan(self.tricks))

    @cached_property
    def counts(self) -> NDArray[Any]:
        """Every number that could be bid or taken."""
        return np.arange(np.nan_to_num(self.cards, nan=_LARGEST_USUAL_HAND).max(initial=0) + 1)

    def scores(self, rule: Scoring) -> Floats:
        """The score of each entry, for each number that its unknown bid or tricks could be."""
        trumps = np.array(self.trumps, dtype=object)[:, None, None] if rule.double else None
        bids, tricks = self._outcomes
        scores: Floats = rule.points(bids, tricks, cards=self.cards[:, None, None], trump=trumps)
        return scores

    def choices(self, rule: Scoring | None = None) -> Flags:
        """For each entry, the numbers that agree with its hit and, under a rule, with its score."""
        bids, tricks = self._outcomes
        hit = self.hit[..., None]
        neither = np.isnan(self.bid) & np.isnan(self.tricks)
        fits = (np.isnan(hit) | ((bids == tricks) == hit) | neither[..., None]) & self._dealt
        if rule is not None:
            fits &= (self.scores(rule) == self.score[..., None]) | ~self.testable[..., None]
        return np.asarray(fits)

    @cached_property
    def _outcomes(self) -> tuple[Floats, Floats]:
        bids, tricks = (
            np.where(np.isnan(m)[..., None], self.counts, m[..., None])
            for m in (self.bid, self.tricks)
        )
        return bids, tricks

    @cached_property
    def _dealt(self) -> Flags:
        return ~(self.counts > self.cards[:, None, None])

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
    if not all(options.values()):
        return {seat: [] for seat in options}
    if np.isnan(cards):
        return options
    hand = int(cards)
    return {
        seat: [t for t in theirs if 0 <= t <= hand and others >> (hand - t) & 1]
        for (seat, theirs), others in zip(
            options.items(), _sums_of_others(options, hand), strict=True
        )
    }


def adds_up(options: dict[int, list[int]], cards: float) -> bool:
    """Whether some choice of tricks makes the round add up."""
    if np.isnan(cards):
        return all(options.values())
    return bool(_sums(list(options.values()), int(cards)) >> int(cards) & 1)


def _sums_of_others(options: dict[int, list[int]], hand: int) -> Iterator[int]:
    for seat in options:
        yield _sums([theirs for other, theirs in options.items() if other != seat], hand)


def _sums(options: list[list[int]], hand: int) -> int:
    """The sums that can be reached, as the bits of a number."""
    reached = 1
    for theirs in options:
        reached = reduce(or_, (reached << tricks for tricks in theirs if 0 <= tricks <= hand), 0)
    return reached
