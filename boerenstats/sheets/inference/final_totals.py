"""Whether the numbers in a list of results are surely final totals, and not rounds.

The points of rounds come from a rule, so the same few return, and misses are among them. Running
totals step by such points. Final totals are larger, scattered, and fall as often as they rise.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.sheets.inference.numbers import looks_like_rounds
from boerenstats.sheets.layouts.draft import Draft, Table, known

_LEAST_TYPICAL, _LEAST_UNDATED = 20, 30  # a smaller median is rather the points of a round
_STEPS_TO_JUDGE = 5  # about three players over three games; in fewer, all may rise by chance
_FALLING = 0.4  # of the steps at least, where no dates show that these are different games
_FALLS_TO_RISES = 0.25  # in points; running totals gain far more than they lose
_HIGH_START = 40  # which most players do not score in one first round
_GAMES_AN_EVENING = 2  # on average; more rows to a date are rather its rounds


def are_final_totals(tables: list[Table]) -> bool:
    """Whether these tables tell their games apart, and their numbers can be nothing else."""
    drafts, totals, steps = _results(tables)
    keyed = all(table.announced for table in tables)
    if not keyed or not len(totals) or np.median(abs(totals)) < _LEAST_TYPICAL:
        return False
    days = {draft.dated.days for draft in drafts if draft.dated}
    if len(drafts) < _GAMES_AN_EVENING * len(days):
        rising = len(steps) >= _STEPS_TO_JUDGE and (steps >= 0).all()  # a season's standings
        return not (rising or looks_like_rounds(totals))
    if len(steps) < _STEPS_TO_JUDGE or looks_like_rounds(totals) or looks_like_rounds(steps):
        return False
    return bool((steps < 0).mean() >= _FALLING and np.median(totals) >= _LEAST_UNDATED)


def may_be_final_totals(tables: list[Table]) -> bool:
    """Whether these are too high, and fall and scatter too much, to be taken for rounds."""
    drafts, totals, steps = _results(tables)
    first, falls, rises = drafts[0]["points"][0], -steps[steps < 0].sum(), steps[steps > 0].sum()
    if not falls or looks_like_rounds(totals) or looks_like_rounds(np.concatenate([first, steps])):
        return False
    typical = len(steps) >= _STEPS_TO_JUDGE and np.median(totals) >= _LEAST_TYPICAL
    scattered = falls > _FALLS_TO_RISES * rises and (typical or (first > _LEAST_UNDATED).any())
    return bool(scattered or (first > _HIGH_START).mean() > 1 / 2)


def _results(tables: list[Table]) -> tuple[list[Draft], Floats, Floats]:
    """The games, all their totals, and each player's steps from one total to the next."""
    drafts = [draft for table in tables for draft in table.drafts]
    results = defaultdict[str, list[float]](list)
    for draft in drafts:
        for seat in np.flatnonzero(known(draft["points"][0])).tolist():
            results[draft.players[seat]].append(draft["points"][0, seat])
    totals = np.array([total for theirs in results.values() for total in theirs])
    steps = np.array([b - a for theirs in results.values() for a, b in pairwise(theirs)])
    return drafts, totals, steps
