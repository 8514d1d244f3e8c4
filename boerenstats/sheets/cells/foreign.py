"""Geber, Karo and Donne are names as well as German or French words of a score sheet.

To read them as names, an invisible sign is put inside each, so that no step knows the word.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import FOREIGN

_JOINER = "\u2060"


def masked(grid: Grid) -> Grid:
    """The grid without any German or French word that the readers know."""
    texts = {text: re.sub(r"[^\W\d_]+", _mask, text) for text in set[str]().union(*grid.rows)}
    return replace(grid, rows=[list(map(texts.__getitem__, row)) for row in grid.rows])


def _mask(word: re.Match[str]) -> str:
    return word[0][0] + _JOINER + word[0][1:] if "".join(words_in(word[0])) in FOREIGN else word[0]


def masked_words(texts: Iterable[str]) -> set[str]:
    """The words that were masked in these texts, in lower case."""
    return set(re.findall(rf"\w{_JOINER}[^\W\d_]+", " ".join(texts).lower()))


def unmasked(value: Any) -> Any:
    """A text as it was written, and any other value as it is."""
    return value.replace(_JOINER, "") if isinstance(value, str) else value
