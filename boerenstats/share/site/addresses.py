"""File names that need no quoting in an address, and that suit every kind of disk."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from itertools import count

_LONGEST = 40
# Windows keeps these for devices, and a host would show "index" for the folder.
_RESERVED = {"index", "con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(10)
}


def addresses(folder: str, names: Iterable[str]) -> list[str]:
    """A page of its own for each name. Of names that look alike, the first gets the plain one.

    >>> addresses("players", ["Zoë", "Zoe", "../Con", "2025–26"])
    ['players/zoe.html', 'players/zoe-2.html', 'players/con-2.html', 'players/2025-26.html']
    """
    taken, found = set(_RESERVED), []
    for name in names:
        apart = unicodedata.normalize("NFKD", re.sub(r"\W", " ", name).casefold())
        letters = apart.encode("ascii", "ignore").decode()
        stem = plain = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST] or code(name)
        numbers = count(2)
        while stem in taken:
            stem = f"{plain}-{next(numbers)}"
        taken.add(stem)
        found.append(f"{folder}/{stem}.html")
    return found


def code(text: str) -> str:
    """A few letters and digits that stand for a text."""
    return hashlib.sha256(text.encode()).hexdigest()[:6]
