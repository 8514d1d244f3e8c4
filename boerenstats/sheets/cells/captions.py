"""Cells of words: the caption of a round, or the name of a player."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.values import content_of, is_blank, number_in, numbers_in
from boerenstats.sheets.cells.vocabulary import LONGEST, MARKS, role_of, trump_of

_MOST_NUMBERS = 2  # the round and its cards, as in "3 (5)"; a date has three
_MOST_DIGITS = 9  # more would overflow a column of the frame
_ORDINALS = ("e", "de", "ste", "st", "nd", "rd", "th")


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


@lru_cache(maxsize=4096)
def caption_of(text: str) -> Caption | None:
    """What a cell beside a round says; None if it holds a word that is not known.

    >>> caption_of("Ronde 3 (5 kaarten) ♥")
    Caption(number=None, round=3, cards=5, game=None, trump='hearts', role=None)
    """
    if number_in(text) is not None or trump_of(text):
        return Caption(number_in(text), trump=trump_of(text))
    if len(text) > LONGEST or sum(map(str.isdigit, words := words_in(text))) > _MOST_NUMBERS:
        return None
    counts, words = _take_counts(words)
    suits = re.findall("[♣♧♦♢♥♡♠♤]", text)[:1] + [w for w in words if len(w) > 1 and trump_of(w)]
    rest = " ".join(word for word in words if word not in suits)
    caption = Caption(**counts, trump=trump_of("".join(suits[-1:])), role=role_of(rest))
    return caption if caption.role or not rest else None


def _take_counts(words: list[str]) -> tuple[dict[str, Any], list[str]]:
    """The numbers among these words by what they count, and the words that are left."""
    counts, bare, rest = dict[str, int](), [], []
    while words:
        word, following = words.pop(0), "".join(words[:1])
        if word.isdigit() and (following == "k" or role_of(following) == "cards"):
            counts["cards"] = int(word[:_MOST_DIGITS])
            del words[0]
        elif word.isdigit():
            bare.append(int(word[:_MOST_DIGITS]))
            del words[: following in _ORDINALS]
        elif following.isdigit() and (counted := _counted_by(word)) and counted not in counts:
            counts[counted] = int(words.pop(0)[:_MOST_DIGITS])
        else:
            rest.append(word)
    if len(bare) > ("round" not in counts):  # "Round 3 (5)" and "3 (5)" end with the cards
        counts.setdefault("cards", bare.pop())
    return counts | {"number": next(iter(bare), None)}, rest


def _counted_by(word: str) -> str | None:
    role = "round" if word in ("r", "h") else role_of(word)
    return role if role in ("round", "cards", "game") else None


def is_placeholder(text: str) -> bool:
    """Whether a cell says "Player 3", as a blank sheet does."""
    return re.fullmatch(r"(player|speler|name|naam) ?\d+", text, re.IGNORECASE) is not None


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    """Whether a cell could be a player's name: it is no number, heading, caption or mark."""
    if len(text) > LONGEST or is_blank(text) or numbers_in(text) or role_of(text):
        return False
    if is_placeholder(" ".join(words_in(text)[:2])) or re.fullmatch(r"[^\W\d]{1,2}", text):
        return text not in MARKS
    if re.fullmatch(r"(?s)#.*|[\d\s.,:/%T-]+", text):  # "#REF!", a date, a time or a percentage
        return False
    if len(text) > 5 and (dated := date_in(text)) and len(dated.text) > len(text) / 2:
        return False
    says_nothing = caption_of(text) is None or not words_in(text) or text.startswith("=")
    return says_nothing and (content_of(text) is None or text.istitle())
