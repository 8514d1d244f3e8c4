"""Dates in the usual spellings, in a sheet or in a column of a frame.

General date parsers do not serve here: they take the score "1/1=12" for a day, and find none in the
file name "2017.12.26 1 score sheet".
"""

import datetime as dt
import re
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from babel.dates import get_month_names

_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|er|e|de|ste)?"
_MONTH = r"(?P<month>[a-z]+)"
_EITHER_ORDER = (  # 21-11-2017 and 11/21/17
    r"(?<!\d)(?P<day>\d\d?)([-/._]|\s(?=\d+\s\d{4}))(?P<month>\d\d?)\2"
    r"'?(?P<year>(?:19|20)?\d\d)(?!\d)"
)
_SPELLINGS = (
    rf"(?<!\d){_YEAR}([-/._ ])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)",  # 2017-11-21
    rf"(?<![\da-f]){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?![\da-f])",  # 20171121, but not in an id
    _EITHER_ORDER,
    rf"{_DAY}[-/._ ]*(?:of )?{_MONTH}[-/._, ]*'?(?P<year>\d{{4}}|\d\d)(?![\d:])",  # 21 nov 2017
    rf"{_MONTH}[-/._ ]*{_DAY}[-/._, ]+(?P<year>\d{{4}})(?!\d)",  # November 21st, 2017
    rf"(?P<year>\d{{4}})[-/._ ]+{_MONTH}[-/._ ]+(?P<day>\d\d?)(?!\d)",  # 2017 nov 21
)
_LONGEST_TITLE = 300  # characters that are searched, so that a pasted essay costs no time
_SERIAL = re.compile(r"([2-6]\d{4})([.,]\d+)?")  # a spreadsheet's day numbers for 1954 to 2091
_EXCEL_EPOCH = dt.date(1899, 12, 30)


class Dated(NamedTuple):
    """A written date, as it reads with the day first and with the month first."""

    text: str
    day_first: dt.date | None
    month_first: dt.date | None
    cell: str | None = None

    @property
    def days(self) -> tuple[dt.date | None, dt.date | None]:
        """Both readings, which two spellings of one date share."""
        return self.day_first, self.month_first

    def read(self, dayfirst: bool | None) -> dt.date | None:
        """The day in this order, day first by default, or else in the only order that exists."""
        first, second = self.days[::-1] if dayfirst is False else self.days
        return first or second


@lru_cache(maxsize=4096)
def date_in(text: str) -> Dated | None:
    """The first date in a text."""
    plain = _plain(text[:_LONGEST_TITLE])
    for spelling in _SPELLINGS:
        for match in re.finditer(spelling, plain):
            year, month, day = match.group("year", "month", "day")
            read = _day(year, month, day)
            swapped = _day(year, day, month) if spelling is _EITHER_ORDER else read
            if read or swapped:
                return Dated(match[0], read, swapped)
    return None


def _plain(text: str) -> str:
    """Without case or accents, which people often leave off a month."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


def _day(year: str, month: str, day: str) -> dt.date | None:
    with suppress(ValueError):
        full_year = int(year) if year[2:] else time.strptime(year, "%y").tm_year
        return dt.date(full_year, int(_months().get(month, month)), int(day))
    return None


@cache
def _months() -> dict[str, int]:
    return {"sept": 9, "maerz": 3, "mrz": 3} | {
        _plain(name).rstrip("."): number
        for locale in ("en", "nl", "de", "fr")
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=locale).items()
    }


@lru_cache(maxsize=4096)
def date_cell(text: str) -> Dated | None:
    """The date in a cell of a date column, where a spreadsheet's serial number is one too."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):  # of any century, as `write` may have saved it
        with suppress(ValueError):
            day = dt.date.fromisoformat(text)
            return Dated(text, day, day)
    if serial := _SERIAL.fullmatch(text):
        day = _EXCEL_EPOCH + dt.timedelta(int(serial[1]))
        return Dated(text, day, day)
    return date_in(text)


def two_way_dates(dates: Iterable[Dated], dayfirst: bool | None) -> tuple[bool | None, list[Dated]]:
    """Whether the day comes first, as given or as these dates show; else those left in doubt.

    Only those who write slashes put the month first without any date showing it.
    """
    distinct = {dated.text: dated for dated in dates}.values()
    shown = {dated.month_first is None for dated in distinct if None in dated.days}
    if dayfirst is None and len(shown) == 1:
        dayfirst = shown.pop()
    two_way = [d for d in distinct if None not in d.days and d.day_first != d.month_first]
    return dayfirst, [d for d in two_way if "/" in d.text] if dayfirst is None else []


def doubt_about(doubtful: list[Dated]) -> dict[str, Any]:
    """The fields of a message about dates that can be read in two ways."""
    text, read, other, _ = doubtful[0]
    return {"text": text, "read": read, "other": other, "count": len(doubtful)}
