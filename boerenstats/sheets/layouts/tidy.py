"""The rounds frame itself, as `write` saves it. Nothing is guessed or filled in.

Each column is parsed once for each distinct text, so that a million rows take little longer than
pandas needs to split them. Only the games that look wrong go through the full checks.
"""

import codecs
import io
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.frame import ALWAYS, COLUMNS
from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import clean_label
from boerenstats.sheets.cells import is_blank, number_in, switch_in
from boerenstats.sheets.dates import date_cell
from boerenstats.sheets.errors import Finding, SheetError
from boerenstats.sheets.grid import Grid, address, text_of, unguarded
from boerenstats.sheets.vocabulary import role_of, trump_of
from boerenstats.text import Message

_SAMPLE_ROWS = 20


class Tidy:
    """The columns of a tidy table as text, and where they stand."""

    def __init__(
        self, columns: Mapping[str, Any], places: Mapping[str, int], first: int, prefix: str = ""
    ) -> None:
        self._texts: dict[str, list[str]] = {}
        self._codes: dict[str, NDArray[Any]] = {}
        for name, column in columns.items():
            codes, values = pd.factorize(column)
            self._texts[name] = [*map(text_of, values.tolist()), ""]  # a missing value has code -1
            self._codes[name] = codes.astype(np.min_scalar_type(-len(values) - 1))
        self._places, self._prefix = places, prefix
        self.rows = np.arange(len(self._codes["game"])) + first
        self.findings: list[Finding] = []

    def cell(self, at: int, column: str) -> str:
        """The address of a value."""
        return self._prefix + address(int(self.rows[at]), self._places.get(column, 0))

    def keep(self, chosen: NDArray[Any]) -> None:
        """Go on with only these rows, in this order."""
        self._codes = {name: codes[chosen] for name, codes in self._codes.items()}
        self.rows = self.rows[chosen]

    def unguard(self) -> None:
        """Take off the apostrophes that kept text from being a formula."""
        self._texts = {name: list(map(unguarded, texts)) for name, texts in self._texts.items()}

    def distinct(self, name: str) -> tuple[list[str], NDArray[Any]]:
        """The different texts of a column, and which of them each row has."""
        if name not in self._texts:
            return [""], np.zeros(len(self.rows), dtype=np.int8)
        return self._texts[name], self._codes[name]

    def parsed(self, name: str, parse: Callable[[str], Any]) -> tuple[list[Any], NDArray[Any]]:
        """`distinct`, with values for texts. `parse` gives None for what does not belong there."""
        texts, codes = self.distinct(name)
        values = [parse(text) if text else None for text in texts]
        bad = [
            v is None and (name in ALWAYS or not is_blank(t))
            for t, v in zip(texts, values, strict=True)
        ]
        wrong = np.flatnonzero(np.take(bad, codes)) if any(bad) else np.arange(0)
        for at in wrong[np.unique(codes[wrong], return_index=True)[1]]:
            fields = {"column": name, "text": texts[codes[at]][:40], "cell": self.cell(at, name)}
            if name in ALWAYS:
                raise SheetError("sheets.needed_in_column", **fields)
            self.findings.append(
                Finding(Message("sheets.not_for_column", **fields), self.cell(at, name))
            )
        return values, codes

    def drop_empty_rows(self) -> None:
        """Leave out empty rows, a repeated header and a row of totals."""
        useless = np.arange(len(self.rows))
        for name in ("player", "game"):
            texts, codes = self.distinct(name)
            if len(useless):
                says_nothing = np.array([not text or bool(role_of(text)) for text in texts])
                useless = useless[says_nothing.take(codes[useless])]
        if len(useless):
            self.keep(np.delete(np.arange(len(self.rows)), useless))


def from_csv(data: bytes) -> Tidy | None:
    """The table in a CSV file, if that starts exactly as `write` starts one."""
    header = data[:1000].removeprefix(codecs.BOM_UTF8).split(b"\n")[0].rstrip(b"\r")
    if header != ",".join(COLUMNS).encode() or b"\0" in data:
        return None
    texts = {name: object for name, dtype in COLUMNS.items() if dtype == "str" or name == "date"}
    with suppress(ValueError, OverflowError, pd.errors.ParserWarning), warnings.catch_warnings():
        warnings.simplefilter("error", pd.errors.ParserWarning)  # a row with too many cells
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        frame = pd.read_csv(
            io.BytesIO(data),
            dtype=texts,
            keep_default_na=False,
            na_values={name: [""] for name in COLUMNS.keys() - texts.keys()},
            skip_blank_lines=False,
            index_col=False,
        )
        if table := from_frame(frame):
            table.unguard()
        return table
    return None


def from_frame(frame: pd.DataFrame) -> Tidy | None:
    """The table in a DataFrame that has the columns of a rounds frame."""
    places = _places(list(map(text_of, frame.columns)))
    if places is None:
        return None
    with suppress(TypeError):  # values that cannot be told apart, such as lists
        return Tidy({name: frame.iloc[:, at] for name, at in places.items()}, places, 1)
    return None


def from_grid(grid: Grid) -> Tidy | None:
    """The table in a grid, after a spreadsheet has had it."""
    for number, header in enumerate(grid.rows[:_SAMPLE_ROWS]):
        if places := _places(header):
            body = grid.rows[number + 1 :]
            columns = {
                name: np.array([row[at] for row in body], object) for name, at in places.items()
            }
            return Tidy(columns, places, number + 1, grid.prefix)
    return None


def _places(header: list[str]) -> dict[str, int] | None:
    places = {text.casefold(): at for at, text in enumerate(header) if text.casefold() in COLUMNS}
    return places if places.keys() >= set(ALWAYS) else None


def typed_columns(table: Tidy, dayfirst: bool) -> Iterator[tuple[str, list[Any], NDArray[Any]]]:
    """Each column of the frame as its distinct values, and which of them each row has."""
    spellings: dict[str, str] = {}

    def name(text: str) -> str:
        return spellings.setdefault(name_key(text), clean_name(text))

    parsers: dict[str, Callable[[str], Any]] = {
        "game": str,
        "date": lambda text: (dated := date_cell(text)) and dated.read(dayfirst),
        "label": clean_label,
        "trump": trump_of,
        "player": name,
        "scoring": _rule,
    }
    for column, dtype in COLUMNS.items():
        parse = parsers.get(column, switch_in if dtype.startswith("bool") else number_in)
        yield column, *table.parsed(column, parse)


def _rule(text: str) -> str | None:
    with suppress(RuleError):
        return str(Scoring.parse(text))
    return None
