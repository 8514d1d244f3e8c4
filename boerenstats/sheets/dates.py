"""Dates in the usual spellings, in a cell, a title or a file name."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_month_names

from boerenstats.sheets.errors import Finding
from boerenstats.text import Message

_YEAR = r"((?:19|20)\d\d)"
_YEAR_FIRST = re.compile(rf"(?<!\d){_YEAR}([-/._ ])(\d\d?)\2(\d\d?)(?!\d)")
_COMPACT = re.compile(rf"(?<![\da-f]){_YEAR}()(\d\d)(\d\d)(?![\da-f])")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/._]|\s(?=\d+\s\d{4}))(\d\d?)\2'?((?:19|20)?\d\d)(?!\d)")
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|e|de|ste)?"
_NAMED = (
    re.compile(
        rf"{_DAY}[-/._ ]*(?:of )?(?P<month>[a-z]+)[-/._, ]*'?(?P<year>\d{{4}}|\d\d)(?![\d:])"
    ),
    re.compile(rf"(?P<month>[a-z]+)[-/._ ]*{_DAY}[-/._, ]+(?P<year>\d{{4}})(?!\d)"),
    re.compile(r"(?P<year>\d{4})[-/._ ]+(?P<month>[a-z]+)[-/._ ]+(?P<day>\d\d?)(?!\d)"),
)
_SERIAL = re.compile(r"([2-6]\d{4})([.,]\d+)?")
_EXCEL_EPOCH = dt.date(1899, 12, 30)
_NOT_WHEN_PLAYED = re.compile(
    r"export|print|generat|creat|saved|updat|download|afgedrukt|gegenereerd|bijgewerkt|aangemaakt",
    re.IGNORECASE,
)


class Dated(NamedTuple):
    """A written date, as it reads with the day first and with the month first."""

    text: str
    day_first: dt.date | None
    month_first: dt.date | None
    cell: str | None = None

    @property
    def ambiguous(self) -> bool:
        """Whether it can be read as two different days."""
        return None not in self[1:3] and self.day_first != self.month_first

    def read(self, dayfirst: bool) -> dt.date | None:
        """The day in this order, or in the other if that is the only one that exists."""
        return (
            (self.day_first if dayfirst else self.month_first) or self.day_first or self.month_first
        )


@lru_cache(maxsize=4096)
def date_in(text: str) -> Dated | None:
    """The first date in a text."""
    plain = unicodedata.normalize("NFKC", text[:300]).casefold()
    return next((Dated(*found) for found in _candidates(plain) if any(found[1:])), None)


def _candidates(plain: str) -> Iterator[tuple[str, dt.date | None, dt.date | None]]:
    for match in (*_YEAR_FIRST.finditer(plain), *_COMPACT.finditer(plain)):
        day = _day(match[1], match[3], match[4])
        yield match[0], day, day
    for match in _YEAR_LAST.finditer(plain):
        yield match[0], _day(match[4], match[3], match[1]), _day(match[4], match[1], match[3])
    for pattern in _NAMED:
        for match in pattern.finditer(plain):
            day = _day(match["year"], _months().get(match["month"], 0), match["day"])
            yield match[0], day, day


def _day(year: str, month: str | int, day: str) -> dt.date | None:
    century = 0 if len(year) > 2 else 1900 if int(year) > 68 else 2000
    with suppress(ValueError):
        return dt.date(century + int(year), int(month), int(day))
    return None


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        name.casefold().rstrip("."): number
        for locale in ("en", "nl")
        for names in (
            get_month_names("wide", locale=locale),
            get_month_names("abbreviated", locale=locale),
        )
        for number, name in names.items()
    }


def date_cell(text: str) -> Dated | None:
    """The date in a cell of a date column, where a spreadsheet's serial number is one too."""
    if len(text) == len("2025-12-31") and text[4] == text[7] == "-":
        with suppress(ValueError):
            day = dt.date.fromisoformat(text)
            return Dated(text, day, day)
    if serial := _SERIAL.fullmatch(text):
        day = _EXCEL_EPOCH + dt.timedelta(int(serial[1]))
        return Dated(text, day, day)
    return date_in(text)


def date_of_title(title: str) -> Dated | None:
    """The date in a title, unless that says when the file was made."""
    return None if _NOT_WHEN_PLAYED.search(title) else date_in(title)


def order_shown_by(dates: Iterable[Dated]) -> bool | None:
    """Whether the day comes first, if some of a file's dates can be read in one way only."""
    orders = {dated.month_first is None for dated in dates if None in dated[1:3]}
    return orders.pop() if len(orders) == 1 else None


def doubts_about(dates: Iterable[Dated]) -> list[Finding]:
    """One notice for all the dates of a file that were read day first for want of a reason."""
    doubtful = list({dated.text: dated for dated in dates if dated.ambiguous}.values())
    if not doubtful:
        return []
    text, read, other, cell = doubtful[0]
    message = Message("sheets.two_way_date", text=text, read=read, other=other, count=len(doubtful))
    return [Finding(message, cell, kind="notice")]
