"""How much a table of numbers looks like the points of a round."""

from functools import cache

import numpy as np
from scipy.special import gammaln

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.detection import KNOWN_RULES

_TYPICAL_SCORE = 15
_NOVELTY = 3.0  # how readily an unknown rule comes up with a score that it has not given before


def steps_of(totals: Floats) -> Floats:
    """What each running total adds to the last one that is written above it."""
    filled = np.vstack([np.zeros(totals.shape[1]), totals])
    rows = np.where(np.isnan(filled), 0, np.arange(len(filled))[:, None])
    above = np.take_along_axis(filled, np.maximum.accumulate(rows), axis=0)[:-1]
    steps: Floats = totals - above
    return steps


def surprise(points: Floats) -> float:
    """Minus the log of the chance of these points, under the rule that suits them best."""
    values, counts = np.unique(points[~np.isnan(points)], return_counts=True)
    anything = 1 / (2 * _TYPICAL_SCORE * (1 + np.abs(values) / _TYPICAL_SCORE) ** 2)
    # Any rule gives the same few scores again and again: a Chinese restaurant process.
    unknown = gammaln(counts.sum() + _NOVELTY) - gammaln(_NOVELTY)
    unknown -= np.sum(np.log(_NOVELTY * anything) + gammaln(counts))
    known = (
        -counts
        @ np.log(0.97 * np.array([_chances(rule).get(v, 0) for v in values]) + 0.03 * anything)
        for rule in KNOWN_RULES
    )
    return float(min(unknown, *known))


def looks_scored(points: Floats) -> bool:
    """Whether these are the scores of made and missed bids under a rule that we know."""
    values = points[~np.isnan(points)]
    bids, tricks = np.divmod(np.arange(49), 7)
    for rule in KNOWN_RULES:
        scores = rule.points(bids, tricks, cards=5)
        made = np.isin(values, scores[bids == tricks])
        missed = np.isin(values, scores[(bids != tricks) & (abs(bids - tricks) < 5)]) & ~made
        often = np.isin(values, scores[(bids == tricks) & (bids < 3)]).sum() >= 0.2 * len(values)
        if len(values) >= 6 and often and missed.any() and (made | missed).mean() >= 0.9:
            return True
    return False


@cache
def _chances(rule: Scoring) -> dict[float, float]:
    """The chance of each score, where low bids and near misses are the common ones."""
    chances: dict[float, float] = {}
    for bid in range(11):
        for tricks in range(max(bid - 5, 0), bid + 6):
            outcome = 0.55 if bid == tricks else 0.16 * 0.3 ** (abs(bid - tricks) - 1)
            score = rule.points(bid, tricks, cards=5)
            chances[score] = chances.get(score, 0) + 0.35 * 0.65**bid * outcome
    return chances
