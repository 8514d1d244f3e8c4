"""Numbers, dates, labels and suits as people give them, made exact or refused."""

import calendar
import datetime as dt
import numbers
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.names import is_printable, name_key
from boerenstats.text import BoerenstatsWarning, Message, warn
from boerenstats.text.catalogue import entries

SUITS = ("clubs", "diamonds", "hearts", "spades")
NO_TRUMP = "none"
TRUMPS = (*SUITS, NO_TRUMP)
_TRUMP_NAMES = {
    name: trump
    for trump, short in zip(TRUMPS, [*"♣♦♥♠", "nt"], strict=True)
    for name in (trump, short, *entries("common")[trump].values())
}
LARGEST_NUMBER = 10**9  # far beyond any score, and sums of them still fit in 64 bits


def whole(value: Any, what: str, low: int = -LARGEST_NUMBER, high: int = LARGEST_NUMBER) -> int:
    """A whole number from `low` to `high`; `what` names it in the refusal."""
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not is_number or not abs(value) < float("inf") or value % 1:
        shown = str(value) if is_number else repr(value)
        raise RuleError("scoring.not_whole", what=what, value=shown)
    if not low <= value <= high:
        bound = "between"
        if LARGEST_NUMBER in (high, -low):
            bound = "at_least" if value < low else "at_most"
        span = Message(f"scoring.{bound}", low=low, high=high)
        raise RuleError("scoring.out_of_range", what=what, value=value, span=span)
    return int(value)


def yes_or_no(value: object, what: str) -> bool:
    """A true switch, so that the text "no" is never taken for yes."""
    if not isinstance(value, bool | np.bool_):
        raise RuleError("scoring.not_a_switch", what=what, value=repr(value))
    return bool(value)


def one_of(value: object, choices: Iterable[str], what: str) -> str:
    """One of `choices`, in any letter case."""
    choice = value.strip().lower() if isinstance(value, str) else None
    if choice is None or choice not in choices:
        known = ", ".join(choices)
        raise RuleError("scoring.not_a_choice", what=what, value=repr(value), choices=known)
    return choice


def clean_trump(trump: object) -> str | None:
    """A suit, "none" for no trump, or None where nobody noted it."""
    return None if is_missing(trump) else one_of(trump, TRUMPS, Message("scoring.the_trump"))


def trump_named(text: object) -> str | None:
    """The trump that a sign, a name in either language or its first letters stand for, if any.

    >>> [trump_named(text) for text in ("Spades", "S", "♠", "schoppen", "NT", "swords")]
    ['spades', 'spades', 'spades', 'spades', 'none', None]
    """
    start = text.strip().lower() if isinstance(text, str) else ""
    named = (trump for name, trump in _TRUMP_NAMES.items() if name.startswith(start))
    return next(named, None) if start else None


def clean_date(date: object) -> dt.date | None:
    """A calendar day, from a date, a timestamp or ISO text."""
    if is_missing(date):
        return None
    if isinstance(date, np.datetime64):
        date = pd.Timestamp(date)
    if isinstance(date, dt.date):
        return dt.date(date.year, date.month, date.day)
    try:
        return dt.datetime.fromisoformat(str(date).strip()).date()
    except ValueError:
        raise RuleError("scoring.not_a_date", value=repr(date)) from None


def is_ahead(day: dt.date | None, *, played: bool = True) -> bool:
    """Whether a day is too late for a game: not begun in any time zone, or to plan, a year away."""
    return day is not None and day > dt.date.today() + dt.timedelta(days=1 if played else 366)


def ask_about_date(day: dt.date | None, *, played: bool) -> None:
    """Warn of a date that `is_ahead`. It is kept, since only its writer knows the right one."""
    if is_ahead(day, played=played):
        warn(BoerenstatsWarning("scoring.date_ahead", date=day))


def period(when: object, what: str = "date") -> tuple[dt.date, dt.date] | None:
    """The first and last day of a year ("2025"), a month ("2025-12") or a single day."""
    if named := re.fullmatch(r"([1-9]\d{3})(?:-(0?[1-9]|1[0-2]))?", str(when).strip()):
        year, first, last = int(named[1]), int(named[2] or 1), int(named[2] or 12)
        return dt.date(year, first, 1), dt.date(year, last, calendar.monthrange(year, last)[1])
    try:
        day = clean_date(when)
    except RuleError as refusal:
        raise RuleError("arguments.named", what=what, problem=refusal) from None
    return (day, day) if day else None


def clean_label(label: object) -> str | None:
    """A free tag or note; None if it is blank."""
    if is_missing(label):
        return None
    if pd.api.types.is_list_like(label) or not is_printable(str(label)):
        raise RuleError("scoring.label_not_text", value=repr(label))
    return str(label).strip() or None


def label_keys(label: Any) -> set[str] | None:
    """The `name_key` of one label to look for, or of each of several; None to look for none.

    Among several, a blank one stands for the games without a label.
    """
    if pd.api.types.is_list_like(label):
        return {name_key(clean_label(each) or "") for each in label}
    tag = clean_label(label)
    return {name_key(tag)} if tag else None


def is_list(values: object) -> bool:
    """Whether these are values in an order. A set has none, and a table would give its headings."""
    shapeless = isinstance(values, set | frozenset | pd.DataFrame)
    return pd.api.types.is_list_like(values) and not shapeless


def is_missing(value: Any) -> bool:
    """Whether this is None, or one of the ways in which pandas and NumPy say so."""
    return bool(pd.api.types.is_scalar(value) and pd.isna(value))
