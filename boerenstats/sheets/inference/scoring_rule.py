"""Finding the scoring rule that gave a sheet its points: a known one, or one made to measure.

bid  tricks  points
2    2       14
0    0       10           made 10+2t / missed -2d
1    3       -4
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import PRESETS, Scoring, parts_of
from boerenstats.scoring.validation import TRUMPS
from boerenstats.sheets.inference.possible_tricks import Evidence, adds_up
from boerenstats.sheets.layouts.draft import Flags, known

_HOUSE_RULES = "10+3t / 0, 10+t / -2d, 6+2t / -2d, 2+2t / -d, 5+t / t, 5+5t / -5d, 10+t / 0"
KNOWN_RULES = tuple(map(Scoring.parse, (*PRESETS, *_HOUSE_RULES.split(", "))))

_SLIPS, _SLIPS_WITHOUT_TRICKS = 0.25, 0.13  # of the scores; without tricks, wrong rules fit more
_SLIPS_OF_A_KIND = 0.35  # of the made bids, the missed ones or the rounds: more is another rule
_DIFFERENT_SCORES = 0.6  # of all scores at most: a rule gives the same few again and again
_FEW = 2  # slips of one kind that even a short game may have: a miscopied total makes two
_SCORES_FOR_A_RULE, _SCORES_FOR_A_SLIP = 6, 4  # with fewer, some rule always fits
_CLEARLY_FEWER = 3  # slips that a rule made to measure must save, or it would explain slips away
_CLEARLY_CLOSER = 0.6  # or how much nearer the missed bids are: "-4" is 2 off, not 4
_LEAST_MADE = 1 / 4  # of the scores are those of made bids
_ZERO_BIDS = 3  # made bids of nothing that must agree, to show a score of their own
_COST_OF_A_FACTOR, _COST_OF_A_CONSTANT = 0.6, 0.9  # in scores: of equal fits, the plainest wins
_LARGEST_CONSTANT = 1000  # a larger score is a typing error

_FACTORS = (1, 2, 3, 0, 5, 10, 4, 6, 15, 20, 25, 50)  # the commonest first
_MADE = [(factor, 0) for factor in _FACTORS] + [(0, 1), (0, 2), (1, 1), (0, 10)]  # t, and t squared
_MISSES = [
    "0",
    *(f"-{factor}d" for factor in _FACTORS if factor),
    *(f"{factor}t" for factor in (1, 2, 3, 5, 10, -1, -2)),
    *(f"-{factor}d(d+1)/2" for factor in (1, 2, 5, 10)),
]
_MIXED = [f"{t}t-{d}d" for t in (1, 2) for d in (1, 2, 3, 5)]


class Fit(NamedTuple):
    """How well a rule explains a game."""

    rule: Scoring
    slips: int  # scores that it cannot give, and rounds that it keeps from adding up
    believable: bool
    off: float = 0  # how far off the missed bids would have been


def detect(evidence: Evidence, preferred: Iterable[Scoring | None] = ()) -> Fit | None:
    """The rule that explains the scores, slips apart. Of equals, a `preferred` or common one."""
    if not evidence.testable.any():
        return None
    favourites, fits = list(filter(None, preferred)) or KNOWN_RULES[:1], []
    has_tricks = known(evidence.tricks[evidence.testable]).all()
    for rule in dict.fromkeys((*favourites, *KNOWN_RULES)):
        fits.append(_fit(rule, evidence))
        if not fits[-1].slips and (has_tricks or rule in favourites):
            return fits[-1]
    usual = _best(fits)
    if usual and usual.slips <= 1 and has_tricks:
        return usual
    scores = evidence.score[evidence.testable]
    if len(set(scores)) > max(_DIFFERENT_SCORES * len(scores), 2 * _SCORES_FOR_A_RULE):
        return usual
    fitted = _best(_fitted_rules(evidence))
    return fitted if fitted and _is_better(fitted, usual, evidence) else usual


def _is_better(fitted: Fit, usual: Fit | None, evidence: Evidence) -> bool:
    """Whether a rule made to measure is to be believed over the best known one."""
    if usual is None:
        needed = _SCORES_FOR_A_RULE + _SCORES_FOR_A_SLIP * fitted.slips
        return int(evidence.testable.sum()) >= needed
    saved = usual.slips - fitted.slips
    parts = parts_of(fitted.rule)
    flawless = not fitted.slips and "zero" not in parts and () not in parts["missed"]
    closer = saved >= 0 and fitted.off < _CLEARLY_CLOSER * usual.off
    return closer or saved + flawless >= _CLEARLY_FEWER


def _best(fits: Iterable[Fit]) -> Fit | None:
    believable = (fit for fit in fits if fit.believable)
    return min(believable, key=lambda fit: (fit.slips, fit.off), default=None)


def _fit(rule: Scoring, evidence: Evidence) -> Fit:
    choices, testable = evidence.choices(rule), evidence.testable
    wrong, unknown = testable & ~choices.any(axis=2), testable & ~evidence.whole
    slips, allowed = int(wrong.sum()), _SLIPS_WITHOUT_TRICKS if unknown.any() else _SLIPS
    if slips > max(allowed * testable.sum(), testable.sum() >= _SCORES_FOR_A_RULE):
        return Fit(rule, slips, believable=False)
    kinds = [wrong[testable & (evidence.made == made)] for made in (0, 1)]
    kinds += [
        wrong[testable & (evidence.bid == 0) & (sign * evidence.score > 0)] for sign in (1, -1)
    ]
    believable = all(kind.sum() <= max(_FEW, _SLIPS_OF_A_KIND * len(kind)) for kind in kinds)
    if not unknown.any():
        return Fit(rule, slips, believable)
    rows = np.flatnonzero(testable.any(axis=1) & ~wrong.any(axis=1))
    broken = sum(not adds_up(evidence.options(choices, row), evidence.cards[row]) for row in rows)
    believable &= broken <= max(1, _SLIPS_OF_A_KIND * len(rows))
    off = np.where(choices, abs(evidence.counts - evidence.given[..., None]), np.inf).min(axis=2)
    return Fit(rule, slips + broken, believable, float(off[unknown & ~wrong].sum()))


def _fitted_rules(evidence: Evidence) -> Iterator[Fit]:
    """How well the rules fit that give the commonest scores of this game."""
    for double in (None, *(trump for trump in TRUMPS if trump in evidence.trumps)):
        doubled = np.array([double is not None and trump == double for trump in evidence.trumps])
        halved = replace(evidence, score=evidence.score / (1 + doubled[:, None]))
        least = _LEAST_MADE * evidence.testable.sum()
        parts = [(made, zero) for times, made, zero in _made_parts(halved) if times >= least]
        for (made, zero), missed in product(parts, _missed_parts(halved) if parts else ()):
            pieces = made, missed, zero, double and f"double {double}"
            yield _fit(Scoring(" / ".join(filter(None, pieces))), evidence)


def _made_parts(evidence: Evidence) -> Iterator[tuple[int, str, str | None]]:
    """How many scores they give, what a made bid may score, and what a made zero may."""
    made = (evidence.made == 1) | (np.isnan(evidence.made) & (evidence.score > 0))
    made &= evidence.testable
    bids, scores = evidence.given[made], evidence.score[made]
    cards = np.broadcast_to(evidence.cards[:, None], made.shape)[made]

    def best(these: Flags | slice) -> tuple[int, str]:
        found = [(*_commonest((scores - t * bids - s * bids**2)[these]), t, s) for t, s in _MADE]
        times, constant, t, s = max(found, key=lambda item: item[0])
        return times, f"{constant} + {t}t + {s}b^2"

    yield *best(slice(None)), None
    rests = {0: scores} | {per_card: scores - per_card * cards for per_card in (1, 2, 3, 5, 10)}
    zeros = [(*_commonest(rest[bids == 0]), per_card) for per_card, rest in rests.items()]
    times, zero, per_card = max(zeros, key=lambda item: item[0])
    if times >= _ZERO_BIDS:
        others, part = best(bids > 0)
        yield times + others, part, f"zero {zero} + {per_card}cards"


def _missed_parts(evidence: Evidence) -> list[str]:
    missed = evidence.testable & (abs(evidence.bid - evidence.tricks) > 0)
    if not missed.any():
        return [*_MISSES, str(_commonest(evidence.score[evidence.score < 0])[1])]

    def with_constant(part: str) -> tuple[float, str]:
        rule = Scoring(f"0 / {part}")
        rest = rule.points(evidence.bid[missed], evidence.tricks[missed])
        times, constant = _commonest(evidence.score[missed] - rest)
        factors = len(parts_of(rule)["missed"])
        cost = _COST_OF_A_FACTOR * factors + _COST_OF_A_CONSTANT * bool(constant)
        return times - cost, f"{part} + {constant}"

    return [max(map(with_constant, _MISSES + _MIXED), key=lambda item: item[0])[1]]


def _commonest(values: Floats) -> tuple[int, int]:
    """How often the commonest whole number occurs, and that number."""
    usable = values[(abs(values) <= _LARGEST_CONSTANT) & (values % 1 == 0)]
    numbers, counts = np.unique(usable, return_counts=True)
    return (int(counts.max()), int(numbers[counts.argmax()])) if len(numbers) else (0, 0)
