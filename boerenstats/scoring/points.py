"""What a made or missed bid scores."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.formula import GROWING, HIGHEST_POWER, TooLargeError, value_of
from boerenstats.scoring.rule_text import Parts, read_rule, write_rule
from boerenstats.scoring.validation import clean_trump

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
_ARGUMENTS = {"cards": "cards", "players": "players", "x": "extra"}  # of `points`, by letter
_LONGEST_TEXT = 400
LARGEST_COEFFICIENT = 10_000

Count = TypeVar("Count", int, NDArray[Any])


@dataclass(frozen=True, init=False, repr=False)
class Scoring:
    """What a bid scores. `str` gives text that reads back as the same rule.

    Args:
        text: A preset's name, or "made / missed". Each part is whole-number arithmetic in the bid
            `b`, the tricks `t`, their difference `d`, `cards`, `players` and a player's extra
            number `x`. Then may come "zero", "missed zero", "overbid", "underbid" and "double".

    >>> print(bs.Scoring("2(t+1) / −d / zero 5 + cards / double spades"))
    made 2+2t / missed -d / zero 5+cards / double spades
    """

    text: str
    double: str | None  # the trump under which all points count twice

    def __init__(self, text: str = "standard") -> None:
        spelt, double = _read(str(text))
        vars(self).update(text=spelt, double=double)

    @classmethod
    def parse(cls, text: str | Self) -> Self:
        """The rule in a text, such as the rounds frame's `scoring` column holds.

        Args:
            text: As for `Scoring`. A rule is given back as it is.

        >>> bs.Scoring.parse("10+2t / -2d") == bs.Scoring("standard")
        True
        """
        return text if isinstance(text, cls) else cls(str(text))

    @property
    def name(self) -> str | None:
        """The name of the preset that equals this rule, if there is one."""
        return next((name for name in PRESETS if Scoring(name) == self), None)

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
        """The score of one bid, or of NumPy arrays of them, where NaN is not known.

        Args:
            bid: What was bid.
            tricks: What was taken.
            cards: The size of the hand, if the rule speaks of it.
            trump: The suit or "none", if the rule doubles one.
            players: The size of the table, if the rule speaks of it.
            extra: The player's own number, for a rule with `x`.

        >>> bs.Scoring().points(bid=3, tricks=1)
        -4
        """
        given, known = {"cards": cards, "players": players, "extra": extra}, {}
        for name in needs_of(self):
            if given[name] is None:
                raise RuleError(f"scoring.needs_{name}", rule=str(self))
            known[name] = _wide(given[name])
        if self.double and isinstance(trump, str):
            trump = clean_trump(trump)
        points = points_by(self, _wide(bid), _wide(tricks), trump=trump, **known)
        scored: Count = points if points.ndim else points.item()
        return scored

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Scoring({self.text!r})"


def parts_of(rule: Scoring) -> Parts:
    """The terms of each part of a rule."""
    return read_rule(rule.text)[0]


def undoubled(rule: Scoring) -> Scoring:
    """The same rule, with no trump that counts double."""
    return Scoring(write_rule(parts_of(rule)))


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


def _wide(counts: Any) -> Any:
    """NumPy's small and unsigned integers would wrap around in a sum of points."""
    counts = np.asarray(counts)
    return counts.astype(np.int64, copy=False) if counts.dtype.kind in "biu" else counts


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[str, str | None]:
    """The one spelling of the rule in a text, and the trump that doubles."""
    shown = repr(text)[:_LONGEST_TEXT]
    try:
        if len(text) > _LONGEST_TEXT:
            raise ValueError(text)
        parts, double = read_rule(PRESETS.get(text.strip().lower(), text))
        spelt = write_rule(parts) + (f" / double {double}" if double else "")
        largest = max((abs(n) for terms in parts.values() for n in terms.values()), default=0)
        if largest > LARGEST_COEFFICIENT or len(spelt) > _LONGEST_TEXT:
            raise TooLargeError
    except TooLargeError:
        limits = {"power": HIGHEST_POWER, "most": LARGEST_COEFFICIENT}
        raise RuleError("scoring.formula_too_large", value=shown, **limits) from None
    except ValueError:
        presets = ", ".join(PRESETS)
        raise RuleError("scoring.unknown_scoring", value=shown, presets=presets) from None
    return spelt, clean_trump(double)
