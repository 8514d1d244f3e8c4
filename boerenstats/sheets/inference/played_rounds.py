"""Takes a draft with its roles, and gives a `Game` of the entries that were really played.

Cards  Anna    Bram    Cas
1      1/1=12  1/0=-2            Cas is not there yet
2      0/1=10  1/1=10  0/0=10
3      2       0       1         bid, but never played: the game is not finished
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from boerenstats.scoring.facts import TOTALS_ROUND, Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.cells.captions import is_placeholder
from boerenstats.sheets.cells.schedules import LARGEST_STEP, ONE_BETWEEN
from boerenstats.sheets.errors import finding
from boerenstats.sheets.inference.possible_tricks import Evidence
from boerenstats.sheets.layouts.draft import Draft, Flags, either, known, steps_of

_ROUNDS_OF_ZEROS = 2  # at the end of a sheet of points are formulas; one such round may be real
_LEFT_BLANK = 0.15  # of the entries at least, where only made bids or only missed ones get a sign
_SUMS_AS_NUMBERED = 0.6  # of the rounds have as many tricks as their number, up or down
_ROUNDS_TO_A_SLIP = 6  # among sums of tricks that still count as going by ones
_ROUNDS_TO_MEND_A_SUM = 5  # in fewer, an odd sum may be the schedule itself
_HANDS_TO_A_TURN = 4  # sums that turn more often are those of a schedule with tricks missing
_LARGEST_HAND = 52  # two decks between two players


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

    def evidence(self) -> Evidence:
        """What is known so far."""
        trumps, score = [hand.trump for hand in self.draft.hands], self.written - self.adjustment
        bid, tricks, hit = self.bid.copy(), self.tricks.copy(), self.hit.copy()
        return Evidence(bid, tricks, hit, score, self.cards, trumps)

    def finals(self) -> dict[int, dict[int, str]]:
        """Each seat's final totals with their cells, without sums of bids, tricks or the like."""
        points = self.draft.roles.get("points")
        others = [matrix for slot, matrix in self.draft.written.items() if slot != points]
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
    _fill_blank_misses(draft)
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
    cards = draft.cards if known(draft.cards).any() else _hand_sizes(draft, present, tricks)
    return Game(draft, present, bid, tricks, hit, points, total, adjustment * present, cards)


def _fill_blank_misses(draft: Draft) -> None:
    """Where scores alone show no miss at all, the empty cells are the misses, and score nothing."""
    if draft.roles.keys() not in ({"points"}, {"total"}):
        return
    [(role, slot)] = draft.roles.items()
    score = steps_of(draft[role]) if role == "total" else draft[role]
    blank = ~known(score) & np.outer(known(score).any(axis=1), known(score).any(axis=0))
    if blank.any() and np.nanmin(score) > 0:
        draft.written[slot][blank] = np.nancumsum(score, axis=0)[blank] if role == "total" else 0
        row, seat = np.argwhere(blank)[0].tolist()
        draft.doubt("sheets.blank_misses", row, seat, draft.cell(row, seat, role), kind="notice")


def _present(draft: Draft, score: Floats) -> Flags:
    """Who was there. A spreadsheet's formulas go on giving scores where nobody typed anything."""
    if not draft.roles.keys() & {"bid", "tricks"}:
        unused = np.array(list(map(is_placeholder, draft.players)))
        return np.asarray(known(score) & (np.nan_to_num(score).any(axis=0) | ~unused))
    all_alike = (score == np.fmax.reduce(score, axis=1)[:, None]).all(axis=1)
    scored = (np.nan_to_num(score) != 0) & ~all_alike[:, None]
    return np.asarray(known(draft["bid"]) | known(draft["tricks"]) | scored)


def _rounds_played(draft: Draft, present: Flags, score: Floats) -> int:
    """The rounds up to the last that has an outcome."""
    outcome = draft["tricks"]
    if "tricks" not in draft.roles or "hit" in draft.roles:
        outcome = np.fmax.reduce([outcome, draft["hit"], score])
    played, scored = (present & known(outcome)).any(axis=1), np.nan_to_num(score).any(axis=1)
    zeros = len(score) > _ROUNDS_OF_ZEROS and np.asarray(played & ~scored)[-_ROUNDS_OF_ZEROS:].all()
    if zeros and not draft.roles.keys() & {"bid", "tricks"}:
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


def _hand_sizes(draft: Draft, present: Flags, tricks: Floats) -> Floats:
    """The hand sizes that the sums of the tricks leave no doubt about."""
    cards = draft.cards
    rows = np.flatnonzero((present == known(tricks)).all(axis=1) & present.any(axis=1))
    if not len(rows):
        return cards
    numbers = np.array([hand.number for hand in draft.hands], dtype=float)
    sums = np.nansum(tricks, axis=1)[rows]
    mended = _mended(sums, numbers[rows])
    for schedule in (numbers, numbers[-1] + 1 - numbers):
        if (mended == schedule[rows]).all():
            return schedule
    if _is_flawless(mended, numbers[rows]):
        # Once a trick has gone missing, one may be missing where no two neighbours show it.
        steps = np.diff(mended, prepend=np.nan, append=np.nan)
        cards[rows] = np.where(
            (steps[1:] * steps[:-1] > 0) | (sums >= mended).all(), mended, np.nan
        )
        return cards
    for schedule in (numbers, numbers[-1] + 1 - numbers):
        short = schedule[rows] - sums
        if (
            (short == 0).mean() > _SUMS_AS_NUMBERED
            and (abs(short) > 1).sum() <= 1
            and not short[-1]
        ):
            return schedule
    draft.findings.append(finding("sheets.no_schedule", draft.cell(rows[0], 0, "tricks"), "notice"))
    return cards


def _is_flawless(sums: Floats, numbers: Floats) -> bool:
    """Whether these stay the same, or go in even steps and pause only where they turn."""
    lengths = [len(list(run)) for _, run in groupby(sums)]
    if len(set(lengths)) == 1 < lengths[0]:  # each hand size is played equally often
        sums, numbers = sums[:: lengths[0]], numbers[: len(lengths)]
    if np.ptp(sums) == 1 and len(sums) > _HANDS_TO_A_TURN:
        return False  # rather one hand size, with tricks missing
    slopes = np.diff(sums) / np.diff(numbers)
    runs = np.array([slope for slope, _ in groupby(slopes[np.diff(numbers) == 1])])
    paused = (runs[1:-1] == 0) & (runs[2:] == runs[:-2])
    even = len(set(abs(runs)) - {0}) <= 1 and (abs(slopes) <= LARGEST_STEP).all()
    turns = (np.diff(np.sign(runs[runs != 0])) != 0).sum()
    steady = even and not paused.any() and turns <= max(1, len(sums) // _HANDS_TO_A_TURN)
    return bool(steady and 0 < sums.min() <= sums.max() <= _LARGEST_HAND)


def _mended(sums: Floats, numbers: Floats) -> Floats:
    """Where the sums mostly go by ones, the round between 3 and 5 tricks had 4 cards."""
    steps, mended = abs(np.diff(sums)), sums.copy()
    slips = (steps > 1).sum() / 2  # each spoils the step to it and the step from it
    few = slips <= max(1, len(steps) // _ROUNDS_TO_A_SLIP) and (steps == 1).sum() > len(steps) / 2
    for at in range(1, len(sums) - 1) if few and len(sums) >= _ROUNDS_TO_MEND_A_SUM else ():
        if numbers[at + 1] - numbers[at - 1] == abs(sums[at + 1] - mended[at - 1]) == ONE_BETWEEN:
            mended[at] = (mended[at - 1] + sums[at + 1]) / 2
    return mended
