"""What a made or missed bid scores."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache
from numbers import Real
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.formula import GROWING, HIGHEST_POWER, Term, TooLargeError, value_of
from boerenstats.scoring.rule_text import Parts, read_rule, write_rule
from boerenstats.scoring.validation import (
    LARGEST_NUMBER,
    TRUMPS,
    clean_trump,
    one_of,
    trump_named,
    whole,
)
from boerenstats.text import ArgumentError, Message, naming, wrong_kind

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

# The terms of each part that have a field of their own. A rule with any other is a `formula`.
_FIELDS: dict[str, dict[Term, str]] = {
    "made": {(): "made", ("t",): "made_per_trick", ("b", "b"): "made_per_square"},
    "missed": {
        (): "missed",
        ("t",): "missed_per_trick",
        ("d",): "missed_per_off",
        (GROWING,): "missed_growing",
    },
    "zero": {(): "zero", ("cards",): "zero_per_card"},
}
_UNUSED = {field: 0 for names in _FIELDS.values() for field in names.values()} | {"zero": None}
_ARGUMENTS = {"cards": "cards", "players": "players", "x": "extra"}  # of `points`, by letter
_LONGEST_TEXT = 400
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

    Any other rule is a `formula`, as `parse` reads it. Those numbers are then not used.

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
    formula: str | None = None

    def __post_init__(self) -> None:
        if self.formula is not None:
            if any(getattr(self, f) not in (_UNUSED[f], getattr(Scoring, f)) for f in _UNUSED):
                raise RuleError("scoring.formula_and_numbers")
            with naming("formula"):
                settings = _read(self.formula)
            vars(self).update(settings, double=settings["double"] or self.double)
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name == "formula" or (value is None and field.default is None):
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

        Each is whole-number arithmetic in `b`, `t`, `d`, `cards`, `players` and `x`, a player's
        extra number. Then may come "zero", "missed zero", "overbid", "underbid" and "double".

        >>> bs.Scoring.parse("2(t+1) / −d / zero 5 + cards")
        Scoring.parse('made 2+2t / missed -d / zero 5+cards')
        >>> bs.Scoring.parse("standard") == bs.Scoring()
        True
        """
        return text if isinstance(text, cls) else cls(**_read(text))

    @property
    def name(self) -> str | None:
        """The name of the preset that equals this rule, if there is one.

        >>> bs.Scoring(made=5, made_per_trick=1, missed_per_off=-1).name
        'five'
        """
        return next((name for name in PRESETS if self.parse(name) == self), None)

    def points(
        self,
        bid: Count,
        tricks: Count,
        *,
        cards: Any = None,
        trump: Any = None,
        players: Any = None,
        extra: Any = None,
    ) -> Count:
        """The score of one bid, or of NumPy arrays of them. Give what else the rule speaks of.

        NaN is a number that is not known. Arrays are scored as written, a sheet's slips included.

        >>> bs.Scoring().points(bid=3, tricks=1)
        -4
        """
        bid, tricks = _counts(bid, "bid"), _counts(tricks, "tricks")
        given, known = {"cards": cards, "players": players, "extra": extra}, {}
        for name in needs_of(self):
            if given[name] is None:
                raise RuleError(f"scoring.needs_{name}", rule=str(self))
            known[name] = _counts(given[name], name, -LARGEST_NUMBER if name == "extra" else 0)
        trump = _trumps(trump) if self.double else None
        try:
            points = points_by(self, bid, tricks, trump=trump, **known)
        except (TypeError, ValueError):
            raise ArgumentError("arguments.unequal_shapes") from None
        scored: Count = points if points.ndim else points.item()
        return scored

    def __str__(self) -> str:
        text = write_rule(parts_of(self))
        return f"{text} / double {self.double}" if self.double else text

    def __repr__(self) -> str:
        return f"Scoring.parse({str(self)!r})"


@lru_cache(maxsize=4096)
def parts_of(rule: Scoring) -> Parts:
    """The terms of each part of a rule."""
    if rule.formula:
        return read_rule(rule.formula)[0]
    return {
        part: {term: getattr(rule, field) for term, field in names.items() if getattr(rule, field)}
        for part, names in _FIELDS.items()
        if getattr(rule, part) is not None
    }


def undoubled(rule: Scoring) -> Scoring:
    """The same rule, with no trump that counts double."""
    return Scoring.parse(write_rule(parts_of(rule)))


def needs_of(rule: Scoring) -> list[str]:
    """Which of "cards", "players" and "extra" a rule speaks of."""
    letters = {letter for terms in parts_of(rule).values() for term in terms for letter in term}
    return [name for letter, name in _ARGUMENTS.items() if letter in letters]


def points_by(
    rule: Scoring,
    bid: Any,
    tricks: Any,
    *,
    trump: Any,
    cards: Any = np.nan,
    players: Any = np.nan,
    extra: Any = np.nan,
) -> Any:
    """`Scoring.points` without its checks, for arrays that are as the rounds frame has them."""
    off, parts = abs(bid - tricks), parts_of(rule)
    values = {"b": bid, "t": tricks, "d": off, GROWING: off * (off + 1) // 2}
    values |= {"cards": cards, "players": players, "x": extra}
    cases: dict[str, Callable[[], Any]] = {  # the later ones come before the earlier
        "overbid": lambda: bid > tricks,
        "underbid": lambda: bid < tricks,
        "missed zero": lambda: (bid == 0) & (off > 0),
        "made": lambda: off == 0,
        "zero": lambda: (bid == 0) & (off == 0),
    }
    points = value_of(parts["missed"], values) + 0 * off  # unknown if the result is
    for part, holds in cases.items():
        if part in parts:
            points = np.where(holds(), value_of(parts[part], values), points)
    return points * np.where(trump == rule.double, 2, 1) if rule.double else points


def _counts(given: Any, what: str, low: int = 0) -> Any:
    """One count, or an array of numbers of which the type alone is checked."""
    if isinstance(given, int):
        return given if low <= given <= LARGEST_NUMBER else whole(given, what, low)
    try:
        counts = np.asarray(given)
    except ValueError:  # lists of unequal lengths
        raise wrong_kind(given, what, "counts") from None
    kind = counts.dtype.kind
    if kind not in "biuf" and not all(isinstance(count, Real) for count in counts.flat):
        raise wrong_kind(given, what, "counts")
    if not counts.ndim and kind != "b" and counts == counts:  # NaN is not
        whole(counts.item(), what, low)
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


def _read(text: object) -> dict[str, Any]:
    """The fields of the rule in a text."""
    shown = repr(text)[:_LONGEST_TEXT]
    try:
        if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
            raise ValueError(text)
        parts, double = read_rule(PRESETS.get(text.strip().lower(), text))
        return _UNUSED | {"double": double, "formula": None} | _fields_of(parts)
    except TooLargeError:
        limits = {"power": HIGHEST_POWER, "most": _LARGEST_COEFFICIENT}
        raise RuleError("scoring.formula_too_large", value=shown, **limits) from None
    except ValueError:
        raise RuleError(
            "scoring.unknown_scoring", value=shown, presets=", ".join(PRESETS)
        ) from None


def _fields_of(parts: Parts) -> dict[str, Any]:
    if all(
        part in _FIELDS and terms.keys() <= _FIELDS[part].keys() for part, terms in parts.items()
    ):
        return {field: parts[p].get(term, 0) for p in parts for term, field in _FIELDS[p].items()}
    largest = max((abs(n) for terms in parts.values() for n in terms.values()), default=0)
    text = write_rule(parts)
    if largest > _LARGEST_COEFFICIENT or len(f"{text} / double diamonds") > _LONGEST_TEXT:
        raise TooLargeError
    return {"formula": text}
