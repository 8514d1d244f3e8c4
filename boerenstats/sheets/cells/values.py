"""Cells of numbers, ticks and crosses."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from boerenstats.scoring.validation import LARGEST_NUMBER
from boerenstats.sheets.cells.vocabulary import LONGEST, MARKS

_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑", "-") | {"\ufe0f": None, "*": None, "⁄": "/"})
_NOTHING = re.compile(r"[-./_ ]*|n/?a|nan|null|n\.?v\.?t\.?|absent|afwezig|away|out|weg")
_WHOLE = re.compile(r"([+-]?) ?(\d{1,12})(?:[.,]0{0,2}|\.0{4,})?")
_EXPONENT = re.compile(r"[+-]?\d(\.\d+)?e[+-]?\d{1,2}")
_NEGATIVE = re.compile(r"\((\d{1,9})\)|(\d{1,9})-")
_PART = r"([+-]?\d{1,4})"
_NEXT = r"(?: ?(?:->|=>|[/\\|:;=>→(\[-]|[)\]] ?[=:]?) ?| |, )" + _PART
_SEVERAL = re.compile(rf"[(\[]?{_PART}{_NEXT}(?:{_NEXT})?(?:{_NEXT})?[)\]]?")
_BID_ALONE = re.compile(r"(\d{1,2}) ?/ ?[-?]?")  # "3/", in a round that was never played
_FRACTION = re.compile(r"[+−-]?\d+[.,]\d+")
_ISO_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}")


class Content(NamedTuple):
    """The numbers in a cell, and the tick or cross beside or in place of them."""

    numbers: tuple[int, ...] = ()
    mark: bool | None = None


@lru_cache(maxsize=16384)
def content_of(text: str) -> Content | None:
    """What a player's cell holds; None if that is something else than numbers or a mark.

    >>> content_of("3/2=−2"), content_of("3✓")
    (Content(numbers=(3, 2, -2), mark=None), Content(numbers=(3,), mark=True))
    """
    if len(text) > LONGEST:
        return None
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().split())
    if _NOTHING.fullmatch(plain):
        return Content()
    if plain.rstrip(".!") in MARKS:
        return Content(mark=MARKS[plain.rstrip(".!")])
    if numbers := _numbers(plain):
        return Content(numbers) if abs(numbers[0]) <= LARGEST_NUMBER else None
    marked = re.fullmatch(r"([^\d ]*) ?(-?\d.*?) ?([^\d )]*)", plain)
    if marked and marked[1] + marked[3] in MARKS and (numbers := _numbers(marked[2])):
        return Content(numbers, MARKS[marked[1] + marked[3]])
    return None


def _numbers(plain: str) -> tuple[int, ...]:
    if whole := _WHOLE.fullmatch(plain):
        return (int(whole[1] + whole[2]),)
    if negative := _NEGATIVE.fullmatch(plain):
        return (-int(negative[1] or negative[2]),)
    if _EXPONENT.fullmatch(plain) and float(plain).is_integer():
        return (int(float(plain)),)
    if bid := _BID_ALONE.fullmatch(plain):
        return (int(bid[1]),)
    # In "3 -2" the dash is a sign; in "3-2" and "3 - 2" it parts the numbers.
    several = _SEVERAL.fullmatch(re.sub(r"(?<=\d) -(?=\d)", "/-", plain))
    if several and not _ISO_DATE.fullmatch(plain):
        return tuple(int(part) for part in several.groups() if part)
    return ()


def numbers_in(text: str) -> tuple[int, ...]:
    """The whole numbers in a cell that holds nothing else."""
    content = content_of(text)
    return content.numbers if content else ()


def number_in(text: str) -> int | None:
    """The one whole number that a cell holds."""
    numbers = numbers_in(text)
    return numbers[0] if len(numbers) == 1 else None


def holds_number(text: str) -> bool:
    """Whether a cell holds whole numbers or a fraction, and nothing else."""
    return bool(numbers_in(text) or _FRACTION.fullmatch(text))


def count_numeric(texts: Iterable[str]) -> int:
    """How many of these cells hold numbers."""
    return sum(bool(numbers_in(text)) for text in texts)


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or holds a dash or the like."""
    return content_of(text) == Content()


def switch_in(text: str) -> bool | None:
    """Yes or no, from a word, a sign, 1 or 0."""
    content = content_of(text) or Content()
    return content.numbers == (1,) if content.numbers in ((0,), (1,)) else content.mark
