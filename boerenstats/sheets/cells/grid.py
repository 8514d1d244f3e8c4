"""A table of text cells that knows the address of each, also when it is turned on its side."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import Self

import pandas as pd

from boerenstats.scoring.validation import is_missing
from boerenstats.sheets import limits
from boerenstats.text import Message

_NOISE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufeff\ud800-\udfff]")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True)
class Grid:
    """Rows of equal length. An empty cell is an empty string."""

    rows: list[list[str]]
    tab: str = ""
    prefix: str = ""  # "Tab!" in a workbook of several tabs
    turned: bool = False

    @classmethod
    def of(cls, rows: Iterable[Iterable[object]], tab: str = "", prefix: str = "") -> Self:
        """The grid of any values, in rows of any length."""
        return cls.of_texts([list(map(cell_text, row)) for row in rows], tab, prefix)

    @classmethod
    def of_texts(cls, texts: list[list[str]], tab: str = "", prefix: str = "") -> Self:
        """The grid of rows that `cell_text` has made, which it may shorten."""
        for row in texts:
            while row and not row[-1]:
                row.pop()
        while texts and not texts[-1]:
            texts.pop()
        width = max(map(len, texts), default=0)
        limits.check_cells(len(texts), width)
        return cls([row + [""] * (width - len(row)) for row in texts], tab, prefix)

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> Self:
        """A DataFrame as the sheet that it came from, without what pandas added to its header."""
        limits.check_cells(*frame.shape)
        unnamed = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
        if not unnamed:
            names = [name or "" for name in frame.index.names]
            frame = frame.reset_index(names=names, allow_duplicates=True)
        levels = [frame.columns.get_level_values(n) for n in range(frame.columns.nlevels)]
        if frame.columns.equals(pd.RangeIndex(frame.shape[1])):
            levels = []
        header = [[_as_typed(text_of(name), level) for name in level] for level in levels]
        return cls.of([*header, *frame.itertuples(index=False, name=None)])

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0]) if self.rows else 0

    def transposed(self) -> Self:
        """The same cells with rows for columns."""
        rows = [list(column) for column in zip(*self.rows, strict=True)]
        return replace(self, rows=rows, turned=not self.turned)

    def column(self, at: int) -> Message:
        """What a message calls a column of this grid: "column C", or "row 3" if it is turned."""
        if self.turned:
            return Message("verify.row", name=f"{self.prefix}{at + 1}")
        return Message("verify.column", name=self.prefix + letters_of(at))

    def row(self, at: int) -> Message:
        """What a message calls a row of this grid."""
        return replace(self, turned=not self.turned).column(at)

    def at(self, row: int, column: int) -> tuple[str, str]:
        """The text and the address of a cell."""
        return self.rows[row][column], self.address(row, column)

    def address(self, row: int, column: int) -> str:
        """What a spreadsheet calls this cell, such as "C7"."""
        return self.prefix + (address(column, row) if self.turned else address(row, column))


def address(row: int, column: int) -> str:
    """The name of a cell, from its row and column counted from 0."""
    return f"{letters_of(column)}{row + 1}"


def place_of(cell: str) -> tuple[int, int]:
    """The reverse of `address`."""
    name = cell.rpartition("!")[2]
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, column_index(letters)


def prefix_of(cell: str) -> str:
    """The `prefix` of the grid that a cell is in."""
    return cell[: cell.rfind("!") + 1]


@cache
def letters_of(column: int) -> str:
    """The name of a column, counted from 0."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return letters


@cache
def column_index(letters: str) -> int:
    """The column with these letters, counted from 0."""
    return reduce(lambda n, letter: 26 * n + ord(letter) - ord("A") + 1, letters.upper(), 0) - 1


def text_of(value: object) -> str:
    """A value as the text that someone would type for it."""
    if isinstance(value, str):
        return (value if value.isprintable() else _NOISE.sub("", value)).strip()
    if is_missing(value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dt.date):
        return value.isoformat()[:10]
    return str(value)


def cell_text(value: object) -> str:
    """What a grid has for a value."""
    return unguarded(text_of(value))


def guarded(text: str) -> str:
    """Text that a spreadsheet would take for a formula, with the apostrophe that stops it."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """The reverse of `guarded`."""
    return text[1:] if text[:1] == "'" and _LIKE_A_FORMULA.match(text) else text


def _as_typed(name: str, header: pd.Index) -> str:
    """A heading without the "Unnamed: 2" or the ".1" that pandas gives an empty or repeated one."""
    if name.startswith("Unnamed: "):
        return ""
    stem, _, copy = name.rpartition(".")
    return stem if copy.isdigit() and stem in header else name
