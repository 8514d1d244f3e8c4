"""Where a sentence names a player: not in "A made bid" or in "9 May", whoever is called so."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import cache

from boerenstats.text import Words
from boerenstats.text.catalogue import texts_in


def mentions_of(names: Iterable[str], words: Words) -> re.Pattern[str]:
    """Finds these names. Where one could also be a word of our own, it is passed over."""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    any_name = "|".join(_as_a_name(name, words.language) for name in longest_first)
    return re.compile(rf"(?<!\w)({any_name or '(?!)'})(?!\w)")


@cache
def _as_a_name(name: str, language: str) -> str:
    plain, (texts, months) = re.escape(name), _own_words(language)
    if name in months:
        return rf"(?<!\d ){plain}(?! \d{{4}})"
    if name.isdigit():
        return rf"^{plain}$"
    next_words = sorted(set(re.findall(rf"{plain}(?<!\w{plain})\b([^\w\n{{]*\w*)", texts)))
    return rf"^{plain}$|{plain}" + "".join(rf"(?!{re.escape(word)}\b)" for word in next_words)


@cache
def _own_words(language: str) -> tuple[str, set[str]]:
    """The whole catalogue, and the names of the months."""
    days = [dt.date(2000, month, 1) for month in range(1, 13)]
    months = {Words(language).date(day, form) for day in days for form in ("MMM", "MMMM")}
    return "\n".join(texts_in(language)), months
