"""Takes a draft with its roles, and gives a `Game` of the entries that were really played.

Cards  Anna    Bram    Cas
1      1/1=12  1/0=-2            Cas is not there yet
2      0/1=10  1/1=10  0/0=10
3      2       0       1         bid, but never played: the game is not finished
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boerenstats.scoring.facts import TOTALS_ROUND, Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.cells.captions import is_placeholder
from boerenstats.sheets.inference.possible_tricks import Evidence
from boerenstats.sheets.layouts.draft import Draft, Flags, either, known, steps_of

_ROUNDS_OF_ZEROS = 2  # at the end of a sheet of points are formulas; one such round may be real
_LEFT_BLANK = 0.15  # of the entries at least, where only made bids or only missed ones get a sign


@dataclass
class Game:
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
    assumed: bool = False  # the sheet has no points, and nothing says which rule to use
    inexpressible: bool = False  # its points follow no rule that `Scoring` can state

    @cached_property
    def steps(self) -> Floats:
        """What each running total adds, where the one before it is written too."""
        gaps = np.cumsum(self.present & np.isnan(self.total), axis=0).astype(float)
        unbroken = steps_of(np.where(np.isnan(self.total), np.nan, gaps)) == 0
        return np.where(unbroken, steps_of(self.total), np.nan)

    @property
    def written(self) -> Floats:
        """The points that the sheet gives for each entry."""
        return either(self.points, self.steps)

    @property
    def lacks_hand_sizes(self) -> bool:
        """Whether the sheet gives no hand sizes, but has the tricks of whole rounds."""
        whole = (self.present == known(self.tricks)).all(axis=1) & self.present.any(axis=1)
        return bool(whole.any()) and not known(self.cards).any()

    def by_rule(self, rule: Scoring | None = None) -> Floats:
        """Each entry's score, where a rule gives the same for all that could have happened."""
        if (rule := rule or self.rule) is None:
            return self.draft.blank()
        evidence = self.evidence()
        scores = evidence.scores(rule)
        possible = np.where(evidence.choices(), scores, np.nan)
        low, high = np.fmin.reduce(possible, axis=2), np.fmax.reduce(possible, axis=2)
        certain = np.where(known(evidence.given) & (low == high), low, np.nan)
        return np.where(evidence.whole, scores[..., 0], certain)

    def sums(self) -> dict[str, float]:
        """The sum of each player's scores: as written, or else by the rule."""
        points = np.nansum(self.written if known(self.written).any() else self.by_rule(), axis=0)
        plays = np.asarray(self.present.any(axis=0))
        totals = zip(self.draft.players, points.tolist(), plays, strict=True)
        return {player: total for player, total, played in totals if played}

    def evidence(self) -> Evidence:
        """What is known so far."""
        trumps, score = [hand.trump for hand in self.draft.hands], self.written - self.adjustment
        bid, tricks, hit = self.bid.copy(), self.tricks.copy(), self.hit.copy()
        return Evidence(bid, tricks, hit, score, self.cards, trumps)

    def finals(self) -> dict[int, dict[int, str]]:
        """Each seat's final totals with their cells, without sums of bids, tricks or the like."""
        score = "points" if "points" in self.draft.written else "total"
        others = [matrix for role, matrix in self.draft.written.items() if role != score]
        sums = np.nansum([*others, self.bid == self.tricks], axis=1)
        written = np.zeros(sums.shape, dtype=bool)
        for seat, total, _ in self.draft.finals:
            written[:, seat] |= sums[:, seat] == total
        seats = {seat for seat, _, _ in self.draft.finals}
        sums = sums[written.sum(axis=1) > len(seats) / 2]  # one player's may be equal by chance
        finals: dict[int, dict[int, str]] = {}
        for seat, total, cell in self.draft.finals:
            if total not in sums[:, seat] and self.present[:, seat].any():
                finals.setdefault(seat, {}).setdefault(total, cell)
        return finals


def played_game(draft: Draft) -> Game:
    """Leave out the rounds that were not played, and the players who were not there."""
    score = either(draft["points"], steps_of(draft["total"]))
    present = _present(draft, score)
    rounds = _rounds_played(draft, present, score)
    for (row, seat), found in draft.unreadable.items():
        # They score 0 for an unreadable round, but get no place for an unreadable final total.
        present[row, seat] |= present[row].any() and draft.hands[row].number != TOTALS_ROUND
        draft.findings.append(found)
    present[rounds:] = False
    draft.finished &= rounds == len(draft.hands)
    unread = {row for row, _ in draft.unreadable}
    for row in range(rounds):
        if not present[row].any() and row not in unread:
            draft.doubt("sheets.round_empty", row, None, draft.hands[row].cell)
    written = draft["bid"], draft["tricks"], _hits(draft, score), draft["points"], draft["total"]
    bid, tricks, hit, points, total = np.where(present, written, np.nan)
    adjustment = np.nan_to_num(draft["adjustment"]) - abs(np.nan_to_num(draft["penalty"]))
    return Game(draft, present, bid, tricks, hit, points, total, adjustment * present, draft.cards)


def _present(draft: Draft, score: Floats) -> Flags:
    """Who was there. A spreadsheet's formulas go on giving scores where nobody typed anything."""
    if not draft.has_counts:
        unused = np.array(list(map(is_placeholder, draft.players)))
        return np.asarray(known(score) & (np.nan_to_num(score).any(axis=0) | ~unused))
    all_alike = (score == np.fmax.reduce(score, axis=1)[:, None]).all(axis=1)
    scored = (np.nan_to_num(score) != 0) & ~all_alike[:, None]
    return np.asarray(known(draft["bid"]) | known(draft["tricks"]) | scored)


def _rounds_played(draft: Draft, present: Flags, score: Floats) -> int:
    """The rounds up to the last that has an outcome."""
    scored = np.asarray(np.nan_to_num(score).any(axis=1))
    if "tricks" in draft.written:  # formulas give 0 to each bid whose tricks are not there yet
        score = np.where(scored[:, None], score, np.nan)
    played = (present & known(np.fmax.reduce([draft["tricks"], draft["hit"], score]))).any(axis=1)
    zeros = len(score) > _ROUNDS_OF_ZEROS and np.asarray(played & ~scored)[-_ROUNDS_OF_ZEROS:].all()
    if zeros and not draft.has_counts:
        played &= scored
    return int(np.flatnonzero(played).max(initial=-1)) + 1


def _hits(draft: Draft, score: Floats) -> Floats:
    """Where only one sign is used, the scores show what it means; no sign is the opposite."""
    marks = draft["hit"]
    signs, blank = np.unique(marks[known(marks)]), np.isnan(marks) & np.isnan(draft["tricks"])
    if len(signs) != 1 or blank.mean() < _LEFT_BLANK:
        return marks
    marked, others = (score[these & known(score)] for these in (known(marks), blank))
    sign = float(marked.mean() > others.mean()) if len(marked) and len(others) else signs[0]
    return np.where(blank, 1 - sign, np.where(known(marks), sign, np.nan))
