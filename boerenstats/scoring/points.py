"""What a made or missed bid scores."""

import re
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from boerenstats.scoring import formula
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.formula import BID, CARDS, GROWING, OFF, ONE, SQUARE, TRICKS
from boerenstats.scoring.validation import (
    LARGEST_NUMBER,
    NO_TRUMP,
    TRUMPS,
    clean_trump,
    one_of,
    trump_named,
    whole,
)
from boerenstats.text import ArgumentError, Message, wrong_kind

PRESETS = {
    "standard": "10+2t / -2d",
    "triple": "10+3t / -3d",
    "single": "10+t / -d",
    "five": "5+t / -d",
    "no-penalty": "10+2t / 0",
    "oh-hell": "10+t / t",
    "squares": "10+b^2 / -5d(d+1)/2",
    "wizard": "20+10t / -10d",
}

# The parts of a rule's text, and the field that holds the coefficient of each of their terms.
_PARTS = {
    "made": {ONE: "made", TRICKS: "made_per_trick", SQUARE: "made_per_square"},
    "missed": {
        ONE: "missed",
        TRICKS: "missed_per_trick",
        OFF: "missed_per_off",
        GROWING: "missed_growing",
    },
    "zero": {ONE: "zero", CARDS: "zero_per_card"},
}
_LONGEST_TEXT = 200
_LARGEST_COEFFICIENT = 10_000

Count = TypeVar("Count", int, NDArray[Any])


@dataclass(frozen=True, kw_only=True, repr=False)
class Scoring:
    """What a bid scores, with *t* the tricks taken, *b* the bid and *d* their difference.

    - A made bid: `made` + `made_per_trick` × t + `made_per_square` × b².
    - A missed bid: `missed` + `missed_per_trick` × t + `missed_per_off` × d
      + `missed_growing` × d(d+1)/2. Penalties are negative.
    - A made zero, if `zero` is given: `zero` + `zero_per_card` × cards.
    - All of it counts twice when the trump is `double`.

    The defaults are the standard rule. `str` gives text that `parse` reads back.

    >>> rule = bs.Scoring(made_per_trick=3, missed_per_off=0, double="spades")
    >>> print(rule)
    made 10+3t / missed 0 / double spades
    >>> rule.points(bid=2, tricks=2), rule.points(bid=2, tricks=2, trump="spades")
    (16, 32)
    """

    made: int = 10
    made_per_trick: int = 2
    made_per_square: int = 0
    missed: int = 0
    missed_per_trick: int = 0
    missed_per_off: int = -2
    missed_growing: int = 0
    zero: int | None = None
    zero_per_card: int = 0
    double: str | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and field.default is None:
                continue
            if field.name == "double":
                value = one_of(value, TRUMPS, Message("scoring.the_trump"))
            else:
                value = whole(value, field.name, -_LARGEST_COEFFICIENT, _LARGEST_COEFFICIENT)
            object.__setattr__(self, field.name, value)
        if self.zero is None and self.zero_per_card:
            object.__setattr__(self, "zero", self.made)

    @classmethod
    def parse(cls, text: str | Self) -> Self:
        """Read a preset's name, or a rule written as "made / missed".

        >>> bs.Scoring.parse("2(t+1) / −d / zero 5 + cards")
        Scoring.parse('made 2+2t / missed -d / zero 5+cards')
        >>> bs.Scoring.parse("standard") == bs.Scoring()
        True
        """
        if isinstance(text, cls):
            return text
        try:
            if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
                raise ValueError(text)
            settings = _read(PRESETS.get(text.strip().lower(), text))
        except (ValueError, KeyError):
            shown, presets = repr(text)[:_LONGEST_TEXT], ", ".join(PRESETS)
            raise RuleError("scoring.unknown_scoring", value=shown, presets=presets) from None
        return cls(**settings)

    @property
    def name(self) -> str | None:
        """The name of the preset that equals this rule, if there is one.

        >>> bs.Scoring(made=5, made_per_trick=1, missed_per_off=-1).name
        'five'
        """
        return next((name for name in PRESETS if self.parse(name) == self), None)

    def points(self, bid: Count, tricks: Count, *, cards: Any = None, trump: Any = None) -> Count:
        """The score of one bid, or of NumPy arrays of them. Only `zero_per_card` needs `cards`.

        NaN is a number that is not known. Arrays are scored as written, a sheet's slips included.

        >>> bs.Scoring().points(bid=3, tricks=1)
        -4
        """
        bid, tricks = _counts(bid, "bid"), _counts(tricks, "tricks")
        if self.zero_per_card:
            if cards is None:
                raise RuleError("scoring.needs_cards", rule=str(self))
            cards = _counts(cards, "cards")
        trump = _trumps(trump) if self.double else None
        try:
            points = points_by(self, bid, tricks, cards=cards, trump=trump)
        except (TypeError, ValueError):
            raise ArgumentError("arguments.unequal_shapes") from None
        scored: Count = points if points.ndim else points.item()
        return scored

    def __str__(self) -> str:
        parts = [
            f"{part} {formula.write_terms({t: getattr(self, f) for t, f in terms.items()})}"
            for part, terms in _PARTS.items()
            if getattr(self, part) is not None
        ]
        return " / ".join([*parts, f"double {self.double}"] if self.double else parts)

    def __repr__(self) -> str:
        return f"Scoring.parse({str(self)!r})"


def points_by(rule: Scoring, bid: Any, tricks: Any, *, cards: Any, trump: Any) -> Any:
    """`Scoring.points` without its checks, for arrays that are as the rounds frame has them."""
    off = abs(bid - tricks)
    made = rule.made + rule.made_per_trick * tricks + rule.made_per_square * bid * bid
    if rule.zero is not None:
        zero = rule.zero + (rule.zero_per_card and rule.zero_per_card * cards)
        made = np.where(bid == 0, zero, made)
    missed = (
        rule.missed
        + rule.missed_per_trick * tricks
        + rule.missed_per_off * off
        + rule.missed_growing * (off * (off + 1) // 2)
    )
    points = np.where(off == 0, made, missed)
    return points * np.where(trump == rule.double, 2, 1) if rule.double else points


def _counts(given: Any, what: str) -> Any:
    """One count, or an array of numbers of which the type alone is checked."""
    if isinstance(given, int):
        return given if 0 <= given <= LARGEST_NUMBER else whole(given, what, 0)
    try:
        counts = np.asarray(given)
    except ValueError:  # lists of unequal lengths
        raise wrong_kind(given, what, "counts") from None
    kind = counts.dtype.kind
    if kind not in "biuf" and not all(isinstance(count, Real) for count in counts.flat):
        raise wrong_kind(given, what, "counts")
    if not counts.ndim and kind != "b" and counts == counts:  # NaN is not
        whole(counts.item(), what, 0)
    # NumPy's small and unsigned integers would wrap around in a sum of points.
    return counts.astype(np.int64, copy=False) if kind in "biu" else counts


def _trumps(trump: Any) -> Any:
    """The trump, or each of several, as the frame writes it. In an array a slip is not refused."""
    if isinstance(trump, list | tuple):
        return np.array([_trumps(each) for each in trump], dtype=object)
    if not isinstance(trump, np.ndarray | pd.Series | pd.Index | ExtensionArray):
        is_blank = isinstance(trump, str | int) and not trump
        return None if is_blank else trump_named(trump) or clean_trump(trump)
    codes, written = pd.factorize(np.asarray(trump).ravel())
    named = np.array([*map(trump_named, written), None], dtype=object)  # a blank has the code -1
    return named[codes].reshape(trump.shape)


def scoring_in_words(scoring: Scoring) -> list[Message]:
    """What made and missed bids score, a sentence each."""
    lines = [
        Message(f"rules.{part}", sum=_sum_in_words(scoring, part))
        for part in _PARTS
        if getattr(scoring, part) is not None
    ]
    if scoring.double:
        trump = Message(f"common.{scoring.double}")
        if scoring.double != NO_TRUMP:
            trump = Message("rules.as_trump", suit=trump)
        lines.append(Message("rules.double", trump=trump))
    return lines


def _sum_in_words(scoring: Scoring, part: str) -> str:
    total = ""
    for field in _PARTS[part].values():
        if factor := getattr(scoring, field):
            number = str(abs(factor) if total else factor).replace("-", "−")
            term = number if field == part else Message(f"rules.{field}", number=number)
            sign = "−" if factor < 0 else "+"
            total = Message("rules.sum", first=total, sign=sign, last=term) if total else term
    return total or "0"


def _read(text: str) -> dict[str, Any]:
    made, missed, *extras = (part.strip() for part in formula.normalise(text).split("/"))
    settings: dict[str, Any] = _read_part("made", made) | _read_part("missed", missed)
    for extra in extras:
        if doubled := re.fullmatch(r"double (\w+)", extra):
            found = {"double": doubled[1]}
        elif extra.startswith("zero"):
            found = dict(_read_part("zero", extra))
        else:
            raise ValueError(extra)
        if found.keys() & settings.keys():
            raise ValueError(extra)
        settings |= found
    return settings


def _read_part(part: str, text: str) -> dict[str, Any]:
    settings = dict.fromkeys(_PARTS[part].values(), 0)
    for term, factor in formula.read_terms(text.removeprefix(part)).items():
        settings[_PARTS[part][TRICKS if (part, term) == ("made", BID) else term]] += factor
    return settings
