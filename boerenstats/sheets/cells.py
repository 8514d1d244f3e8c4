"""What one cell says: numbers, a tick or a cross, a round's caption, or a name."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from boerenstats.scoring.names import words_in
from boerenstats.scoring.validation import LARGEST_NUMBER
from boerenstats.sheets.vocabulary import MARKS, role_of, trump_of

_LONGEST = 80
_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑", "-") | {"\ufe0f": None, "*": None, "⁄": "/"})
_NOTHING = re.compile(
    r"[-./_ ]*|n/?a|nan|null|n\.?v\.?t\.?|absent|afwezig|away|out|weg", re.IGNORECASE
)
_WHOLE = re.compile(r"([+-]?) ?(\d{1,12})(?:[.,]0{0,2}|\.0{4,})?")
_EXPONENT = re.compile(r"[+-]?\d(\.\d+)?e[+-]?\d{1,2}")
_NEGATIVE = re.compile(r"\((\d{1,9})\)|(\d{1,9})-")
_PART = r"([+-]?\d{1,4})"
_BETWEEN = r"(?: ?(?:->|=>|[/\\|:;=>→(\[-]|[)\]] ?[=:]?) ?| |, )"
_SEVERAL = re.compile(
    rf"[(\[]?{_PART}{_BETWEEN}{_PART}(?:{_BETWEEN}{_PART})?(?:{_BETWEEN}{_PART})?[)\]]?"
)
_HALF = re.compile(r"(\d{1,2}) ?/ ?[-?]?")
_ISO_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}")


class Content(NamedTuple):
    """The numbers in a cell, and the tick or cross beside or in place of them."""

    numbers: tuple[int, ...] = ()
    mark: bool | None = None


@dataclass(frozen=True)
class Caption:
    """What stands beside a round, such as "7", "Round 3 (5 cards)" or "R2 bid"."""

    number: int | None = None  # of which nothing says what it counts
    round: int | None = None
    cards: int | None = None
    game: int | None = None
    trump: str | None = None
    role: str | None = None

    @property
    def count(self) -> int | None:
        """The number by which this round is known."""
        return next((n for n in (self.round, self.number, self.cards) if n is not None), None)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().split())


@lru_cache(maxsize=16384)
def content_of(text: str) -> Content | None:
    """What a player's cell holds; None if that is something else than numbers or a mark."""
    if len(text) > _LONGEST:
        return None
    plain = _plain(text)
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
    if half := _HALF.fullmatch(plain):
        return (int(half[1]),)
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


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or holds a dash or the like."""
    return content_of(text) == Content()


def switch_in(text: str) -> bool | None:
    """Yes or no, from a word, a sign, 1 or 0."""
    content = content_of(text) or Content()
    return content.numbers == (1,) if content.numbers in ((0,), (1,)) else content.mark


@lru_cache(maxsize=4096)
def caption_of(text: str) -> Caption | None:
    """What a cell beside a round says; None if it holds a word that is not known."""
    if len(text) > _LONGEST:
        return None
    if (number := number_in(text)) is not None:
        return Caption(number)
    found: dict[str, Any] = {}
    suit = re.search("[♣♧♦♢♥♡♠♤]", text)
    trump, bare, rest = trump_of(suit[0] if suit else text), [], []
    words = [] if trump and not suit else words_in(text)
    if sum(word.isdigit() for word in words) > 2:
        return None
    while words:
        word, following = words.pop(0), words[0] if words else ""
        if word.isdigit() and (role_of(following) == "cards" or following == "k"):
            found["cards"] = int(word[:9])
            words.pop(0)
        elif word.isdigit():
            bare.append(int(word[:9]))
            words = words[following in ("e", "de", "ste", "st", "nd", "rd", "th") :]
        elif following.isdigit() and (counts := _counts(word)) and counts not in found:
            found[counts] = int(words.pop(0)[:9])
        elif len(word) > 1 and trump_of(word):
            trump = trump_of(word)
        else:
            rest.append(word)
    if bare and ("round" in found or len(bare) == 2):  # "Round 3 (5)", "3 (5)"
        found.setdefault("cards", bare.pop())
    role = role_of(" ".join(rest))
    if rest and role is None:
        return None
    return Caption(bare[0] if bare else None, **found, trump=trump, role=role)


def _counts(word: str) -> str | None:
    role = "round" if word in ("r", "h") else role_of(word)
    return role if role in ("round", "cards", "game") else None


def is_placeholder(text: str) -> bool:
    """Whether a cell says "Player 3", as a blank sheet does."""
    return re.fullmatch(r"(player|speler|name|naam) ?\d+", text, re.IGNORECASE) is not None


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    """Whether a cell could be a player's name: it says nothing that a sheet says otherwise."""
    if not text or len(text) > _LONGEST or is_blank(text) or numbers_in(text):
        return False
    if is_placeholder(" ".join(words_in(text)[:2])) or re.fullmatch(r"[^\W\d]{1,2}", text):
        return role_of(text) is None and (text not in MARKS)
    if text.startswith("#") or re.fullmatch(r"[\d\s.,:/%T-]+", text):
        return False
    caption = caption_of(text)
    says_nothing = caption is None or not words_in(text) or text.startswith("=")
    return says_nothing and role_of(text) is None and (content_of(text) is None or text.istitle())
