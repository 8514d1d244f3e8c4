"""Finding the scoring rule that gave a sheet its points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import PRESETS, Scoring
from boerenstats.scoring.validation import TRUMPS
from boerenstats.sheets.certainty import Evidence, adds_up

_HOUSE_RULES = (
    "10+3t / 0",
    "10+t / -2d",
    "6+2t / -2d",
    "2+2t / -d",
    "5+t / t",
    "5+5t / -5d",
    "10+t / 0",
)
KNOWN_RULES = tuple(map(Scoring.parse, (*PRESETS, *_HOUSE_RULES)))

_FACTORS = (1, 2, 3, 0, 5, 10, 4, 6, 15, 20, 25, 50)
_LARGEST_CONSTANT = 1000
_NO_MISS = {"missed": 0, "missed_per_trick": 0, "missed_per_off": 0, "missed_growing": 0}
_MISSES: list[dict[str, int]] = [
    {},
    *({"missed_per_off": -factor} for factor in _FACTORS if factor),
    *({"missed_per_trick": factor} for factor in (1, 2, 3, 5, 10, -1, -2)),
    *({"missed_growing": -factor} for factor in (1, 2, 5, 10)),
]


class Fit(NamedTuple):
    """How well a rule explains a game."""

    rule: Scoring
    slips: int  # scores that it cannot give, and rounds that it keeps from adding up
    believable: bool
    off: float  # how far off the missed bids would have been


def detect(evidence: Evidence, preferred: Iterable[Scoring | None] = ()) -> Fit | None:
    """The rule that explains the scores, slips apart. Of equals, a `preferred` or common one."""
    if not evidence.testable.any():
        return None
    favourites = [rule for rule in preferred if rule]
    pinned = not np.isnan(evidence.tricks[evidence.testable]).any()
    fits = []
    for rule in dict.fromkeys((*favourites, *KNOWN_RULES)):
        fits.append(_fit(rule, evidence))
        if not fits[-1].slips and (pinned or rule in favourites or len(fits) == 1):
            return fits[-1]
    known = _best(fits)
    if known and known.slips < 2 and pinned:
        return known
    fitted = _best(_fit(rule, evidence) for rule in _fitted_rules(evidence))
    # A rule that was made to measure must do clearly better, or it would explain slips away.
    if fitted and known:
        closer = fitted.slips <= known.slips and fitted.off < 0.6 * known.off
        return (
            fitted
            if fitted.slips <= known.slips - 3
            or closer
            or (known.slips == 2 and not fitted.slips and _plain(fitted.rule))
            else known
        )
    enough = fitted and evidence.testable.sum() >= 6 + 4 * fitted.slips
    return known or (fitted if enough else None)


def _plain(rule: Scoring) -> bool:
    return rule.zero is None and not rule.missed


def _best(fits: Iterable[Fit]) -> Fit | None:
    return min(
        (fit for fit in fits if fit.believable), key=lambda f: (f.slips, f.off), default=None
    )


def _fit(rule: Scoring, evidence: Evidence) -> Fit:
    choices, testable = evidence.choices(rule), evidence.testable
    wrong = testable & ~choices.any(axis=2)
    whole = ~np.isnan(evidence.bid + evidence.tricks)
    slips, allowed = int(wrong.sum()), 0.25 if whole[testable].all() else 0.13
    if slips > max(allowed * testable.sum(), testable.sum() > 5):
        return Fit(rule, slips, False, 0)
    hit = np.where(whole, evidence.bid == evidence.tricks, evidence.hit)
    parts = (wrong[testable & (hit == made)] for made in (0, 1))
    believable = all(part.sum() <= max(2, 0.35 * len(part)) for part in parts)
    if whole[testable].all():
        return Fit(rule, slips, believable, 0)
    rows = [row for row in np.flatnonzero(testable.any(axis=1)) if not wrong[row].any()]
    broken = sum(not adds_up(evidence.options(choices, row), evidence.cards[row]) for row in rows)
    given = np.fmax(evidence.bid, evidence.tricks)[..., None]
    off = np.where(choices, abs(evidence.counts - given), np.inf).min(axis=2)[
        testable & ~wrong & ~whole
    ]
    return Fit(
        rule, slips + broken, believable and broken <= max(1, 0.35 * len(rows)), float(off.sum())
    )


def _fitted_rules(evidence: Evidence) -> Iterator[Scoring]:
    """Rules that give the commonest scores of this game."""
    for double in (None, *(trump for trump in TRUMPS if trump in evidence.trumps)):
        doubled = np.array([double is not None and trump == double for trump in evidence.trumps])
        halved = replace(evidence, score=evidence.score / (1 + doubled[:, None]))
        for made, missed in product(_made_parts(halved), _missed_parts(halved)):
            settings: dict[str, Any] = made | _NO_MISS | missed
            yield Scoring(**settings, double=double)


def _made_parts(evidence: Evidence) -> Iterator[dict[str, int]]:
    hit = np.where(
        np.isnan(evidence.bid + evidence.tricks), evidence.hit, evidence.bid == evidence.tricks
    )
    made = evidence.testable & ((hit == 1) | (np.isnan(hit) & (evidence.score > 0)))
    bids, scores = np.fmax(evidence.bid, evidence.tricks)[made], evidence.score[made]
    cards = np.broadcast_to(evidence.cards[:, None], made.shape)[made]

    def best(these: Any) -> dict[str, int]:
        shapes = [(factor, 0) for factor in _FACTORS] + [(0, 1), (0, 2), (1, 1), (0, 10)]
        found = [(*_commonest((scores - t * bids - s * bids**2)[these]), t, s) for t, s in shapes]
        _, constant, per_trick, per_square = max(found, key=lambda item: item[0])
        return {"made": constant, "made_per_trick": per_trick, "made_per_square": per_square}

    yield best(slice(None))
    zeros = [
        (*_commonest((scores - k * cards if k else scores)[bids == 0]), k)
        for k in (0, 1, 2, 3, 5, 10)
    ]
    times, zero, per_card = max(zeros, key=lambda item: item[0])
    if times > 2:
        yield best(bids > 0) | {"zero": zero, "zero_per_card": per_card}


def _missed_parts(evidence: Evidence) -> list[dict[str, int]]:
    off = abs(evidence.bid - evidence.tricks)
    missed = evidence.testable & (off > 0)
    if not missed.any():
        return [*_MISSES, {"missed": _commonest(evidence.score[evidence.score < 0])[1]}]

    def with_constant(part: dict[str, int]) -> tuple[float, dict[str, int]]:
        settings: dict[str, Any] = _NO_MISS | part
        rest = Scoring(**settings).points(evidence.bid[missed], evidence.tricks[missed])
        times, constant = _commonest(evidence.score[missed] - rest)
        return times - 0.6 * len(part) - 0.9 * bool(constant), part | {"missed": constant}

    mixed = [{"missed_per_trick": t, "missed_per_off": -d} for t in (1, 2) for d in (1, 2, 3, 5)]
    return [max(map(with_constant, _MISSES + mixed), key=lambda item: item[0])[1]]


def _commonest(values: Floats) -> tuple[int, int]:
    """How often the commonest whole number occurs, and that number."""
    usable = values[(abs(values) <= _LARGEST_CONSTANT) & (values % 1 == 0)]
    numbers, counts = np.unique(usable, return_counts=True)
    return (int(counts.max()), int(numbers[counts.argmax()])) if len(numbers) else (0, 0)
