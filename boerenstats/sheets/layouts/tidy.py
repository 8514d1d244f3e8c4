"""The rounds frame itself, as `write` saves it. Nothing is guessed or filled in.

game,date,label,round,cards,trump,player,position,dealer,bid,tricks,hit,adjustment,points,...
a1f0,2025-12-25,,1,1,hearts,Anna,1,False,1,1,True,0,12,...
"""

import codecs
import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.scoring.dates import date_cell
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.frame import (
    ALWAYS,
    COLUMNS,
    NULLABLE,
    TEXT,
    in_playing_order,
    rounds_frame,
)
from boerenstats.scoring.game_ids import told_apart
from boerenstats.scoring.names import clean_name, usual_spellings
from boerenstats.scoring.places import clean_tie_break
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import clean_label
from boerenstats.sheets import limits
from boerenstats.sheets.cells.dates import day_order
from boerenstats.sheets.cells.grid import Grid, address, text_of, unguarded
from boerenstats.sheets.cells.values import holds_number, is_blank, number_in, switch_in
from boerenstats.sheets.cells.vocabulary import role_of, trump_of
from boerenstats.sheets.errors import Finding, SheetError, finding
from boerenstats.sheets.layouts.draft import Flags

SEPARATORS = (",", ";", "\t")  # that `write` takes
_TEXTS = [name for name, dtype in COLUMNS.items() if dtype == TEXT or name == "date"]
_ROWS_ABOVE = 20  # that someone may have put above the header, for a title and notes


@dataclass
class Tidy:
    """A tidy table as it was written."""

    cells: pd.DataFrame  # its index counts the rows of the sheet from 0
    above: list[list[str]]  # its header, and the rows above that
    places: dict[str, int]  # where each column of the rounds frame stands
    prefix: str = ""
    text: Callable[[object], str] = text_of
    findings: list[Finding] = field(default_factory=list)

    def cell(self, row: Any, name: str) -> str:
        """The address of a value."""
        return self.prefix + address(row, self.places.get(name, 0))

    @cached_property
    def _data(self) -> Flags:
        """An empty row, a repeated header and a row of totals name neither a game nor a player."""
        players, games = (self.cells.iloc[:, self.places[name]] for name in ("player", "game"))
        data = self._names_something(players)
        data[~data] = self._names_something(games[~data])
        return data

    def rest(self) -> Grid:
        """The sheet without the cells that `rounds` takes. Those may be millions."""
        blank, rows = [""] * self.cells.shape[1], dict(enumerate(self.above))
        for at in range(len(blank)):
            column = self.cells.iloc[:, at]
            for row, value in (
                column[~self._data] if at in self.places.values() else column
            ).items():
                if holds_number(text := self.text(value)):
                    rows.setdefault(cast(int, row), blank.copy())[at] = text
        return Grid([rows.get(row, blank) for row in range(max(rows) + 1)], prefix=self.prefix)

    def rounds(self, dayfirst: bool | None) -> pd.DataFrame:
        """The rounds frame in playing order, with each row's number in the sheet as its index."""
        cells = {n: self.cells.iloc[:, self.places[n]] for n in COLUMNS if n in self.places}
        data = self._data
        dates = self._texts(cells["date"])[1] if "date" in cells else ()
        dayfirst, doubts = day_order(filter(None, map(date_cell, dates)), dayfirst)
        columns = {name: self._parsed(name, cells[name][data], dayfirst) for name in cells}
        self.findings += doubts
        if "date" in columns:
            keys = (pd.Series(columns[name]) for name in ("game", "round", "date"))
            columns["game"] = told_apart(*keys).array
        frame = rounds_frame({"hit": None} | columns).set_axis(self.cells.index[data])
        return _in_order(frame)

    def _texts(self, column: pd.Series) -> tuple[NDArray[np.intp], list[str]]:
        """Which of a column's different texts each row has, and those texts."""
        is_mixed = column.dtype == object and pd.api.types.infer_dtype(column) != "string"
        hashable = column.map(text_of) if is_mixed else column
        codes, cells = pd.factorize(hashable, use_na_sentinel=False)
        return codes, list(map(self.text, cells.tolist()))

    def _names_something(self, column: pd.Series) -> Flags:
        codes, texts = self._texts(column)
        return np.array([text and not role_of(text) for text in texts], dtype=bool)[codes]

    def _parsed(self, name: str, column: pd.Series, dayfirst: bool | None) -> Any:
        """A column's values. What does not belong there is refused, or left out with a finding."""
        codes, texts = self._texts(column)
        values: list[Any] = [_value(name, text, dayfirst) if text else None for text in texts]
        if name == "player" and None not in values:
            usual = usual_spellings(np.array(values, object)[codes])
            values = [usual[player] for player in values]
        firsts = column.index[~pd.Index(codes).duplicated()]
        for row, text, value in zip(firsts, texts, values, strict=True):
            if value is None and (name in ALWAYS or not is_blank(text)):
                cell, text = self.cell(row, name), text[: limits.QUOTED]
                if name in ALWAYS:
                    raise SheetError("sheets.needed_in_column", cell=cell, column=name, text=text)
                self.findings.append(finding("sheets.not_for_column", cell, column=name, text=text))
        return pd.Series(values, dtype=NULLABLE[name]).array.take(codes)


def _in_order(frame: pd.DataFrame) -> pd.DataFrame:
    """In playing order, where a game that went on past midnight stays together."""
    games = pd.factorize(frame["game"])[0]
    days = frame["date"].groupby(games).transform("first", skipna=False)
    keys = frame[["round"]].assign(game=games, date=days, row=range(len(frame)))
    return frame.take(in_playing_order(keys)["row"].to_numpy())


def _value(name: str, text: str, dayfirst: bool | None) -> object:
    if name == "date":
        return (dated := date_cell(text)) and dated.read(dayfirst)
    if name in ("scoring", "tie_break"):
        with suppress(RuleError):
            return str(Scoring.parse(text)) if name == "scoring" else clean_tie_break(text)
        return None
    of_text: Any = {"game": str, "label": clean_label, "trump": trump_of, "player": clean_name}
    return of_text.get(name, switch_in if COLUMNS[name].startswith("bool") else number_in)(text)


def from_csv(data: bytes) -> Tidy | None:
    """The table in a CSV file whose header has only our own columns, without making a grid."""
    header = io.BytesIO(data).readline().removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
    separator = next((sign for sign in SEPARATORS if sign.encode() in header), ",")
    names = set(header.decode(errors="replace").split(separator))
    if not set(ALWAYS) <= names <= set(COLUMNS) or b"\0" in data:
        return None
    with suppress(ValueError, OverflowError):
        # pandas refuses a row with too many cells, unless it is the first under a header.
        pd.read_csv(io.BytesIO(data), sep=separator, header=None, nrows=2, skip_blank_lines=False)
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=separator,
            dtype=dict.fromkeys(_TEXTS, TEXT),
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            low_memory=False,  # or a column's type would be guessed for each part of it
        )
        return from_frame(frame, lambda value: unguarded(text_of(value)))
    return None


def from_frame(frame: pd.DataFrame, text: Callable[[object], str] = text_of) -> Tidy | None:
    """The table in a DataFrame that has the columns of a rounds frame."""
    if not (places := _places(header := list(map(text_of, frame.columns)))):
        return None
    return Tidy(frame.set_axis(range(1, len(frame) + 1)), [header], places, text=text)


def from_grid(grid: Grid) -> Tidy | None:
    """The table in a grid, as it is after a spreadsheet has saved it."""
    for number, header in enumerate(grid.rows[:_ROWS_ABOVE]):
        if places := _places(header):
            cells = pd.DataFrame(grid.rows, dtype=object)[number + 1 :]
            return Tidy(cells, grid.rows[: number + 1], places, grid.prefix)
    return None


def _places(header: list[str]) -> dict[str, int] | None:
    places = {text.casefold(): at for at, text in enumerate(header) if text.casefold() in COLUMNS}
    return places if places.keys() >= set(ALWAYS) else None
