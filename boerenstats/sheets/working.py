"""A draft being worked out: what was played, and what each entry scored."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.cells import is_placeholder
from boerenstats.sheets.certainty import Evidence, Flags
from boerenstats.sheets.draft import Draft
from boerenstats.sheets.likelihood import steps_of


@dataclass
class Working:
    """A draft's matrices by role, blank wherever nothing was played."""

    draft: Draft
    present: Flags
    bid: Floats
    tricks: Floats
    hit: Floats
    points: Floats
    total: Floats
    adjustment: Floats
    cards: Floats
    rule: Scoring | None = None

    @cached_property
    def steps(self) -> Floats:
        """What each running total adds, where the one before it is written too."""
        gaps = np.cumsum(self.present & np.isnan(self.total), axis=0).astype(float)
        unbroken = steps_of(np.where(np.isnan(self.total), np.nan, gaps)) == 0
        return np.where(unbroken, steps_of(self.total), np.nan)

    @property
    def written(self) -> Floats:
        """The points that the sheet gives for each entry."""
        return np.where(np.isnan(self.points), self.steps, self.points)

    def evidence(self) -> Evidence:
        """What is known so far."""
        trumps = [hand.trump for hand in self.draft.hands]
        score = self.written - self.adjustment
        return Evidence(
            self.bid.copy(), self.tricks.copy(), self.hit.copy(), score, self.cards, trumps
        )


def working_of(draft: Draft) -> Working:
    """Leave out the rounds that were not played, and the players who were not there."""
    bid, tricks, hit, points, total = (
        draft[r] for r in ("bid", "tricks", "hit", "points", "total")
    )
    score = np.where(np.isnan(points), steps_of(total), points)
    counted = ~np.isnan(bid) | ~np.isnan(tricks)
    has_counts = bool(draft.roles.keys() & {"bid", "tricks"})
    # A spreadsheet's formulas go on giving scores where nobody has typed anything.
    idle = (np.nan_to_num(score) == 0) | (score == np.fmax.reduce(score, axis=1)[:, None]).all(
        axis=1
    )[:, None]
    present = counted | (~np.isnan(score) & ~(idle & has_counts))
    if not has_counts:
        unused = np.array([is_placeholder(player) for player in draft.players])
        present &= np.nan_to_num(score).any(axis=0) | ~unused
    outcome = (
        tricks
        if "tricks" in draft.roles and "hit" not in draft.roles
        else np.fmax(np.fmax(hit, tricks), score)
    )
    played = (present & ~np.isnan(outcome)).any(axis=1)
    if (
        not has_counts
        and len(played) > 2
        and not np.nan_to_num(score[-2:]).any()
        and played[-2:].all()
    ):
        played &= np.nan_to_num(score).any(axis=1)
    last = int(np.flatnonzero(played).max(initial=-1))
    for (row, seat), finding in draft.unreadable.items():
        present[row, seat] |= bool(present[row].any())
        draft.findings.append(finding)
    present[last + 1 :] = False
    draft.finished &= last + 1 == len(draft.hands)
    for row in np.flatnonzero(~present[: last + 1].any(axis=1)).tolist():
        if not any(row == unread for unread, _ in draft.unreadable):
            draft.doubt("sheets.round_empty", row, None, draft.hands[row].cell)
    adjustment = np.nan_to_num(draft["adjustment"]) - abs(np.nan_to_num(draft["penalty"]))
    matrices = (
        np.where(present, m, np.nan)
        for m in (bid, tricks, _hits(hit, tricks, score), points, total)
    )
    return Working(draft, present, *matrices, adjustment * present, draft.cards)  # type: ignore[call-arg, arg-type]


def _hits(marks: Floats, tricks: Floats, score: Floats) -> Floats:
    """Where only one sign is used, an entry without it is the opposite."""
    signs = np.unique(marks[~np.isnan(marks)])
    blank = np.isnan(marks) & np.isnan(tricks)
    if len(signs) != 1 or blank.mean() < 0.15:
        return marks
    marked, others = (score[these & ~np.isnan(score)] for these in (~np.isnan(marks), blank))
    sign = float(marked.mean() > others.mean()) if len(marked) and len(others) else signs[0]
    return np.where(blank, 1 - sign, np.where(np.isnan(marks), np.nan, sign))
