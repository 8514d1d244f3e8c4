"""A workbook to leaf through: a list of the games, a score sheet for each, and the tidy table."""

import datetime as dt
import io
from typing import Any

import pandas as pd
import xlsxwriter

from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import COLUMNS
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.limits import FIRST_DAY
from boerenstats.scoring.rule_words import scoring_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import clean_date
from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import guarded
from boerenstats.sheets.cells.vocabulary import SCORES
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.formats.own_tabs import LIST_COLUMNS, list_headings
from boerenstats.text import Words, progress

_ROWS_WITH_SHEETS = 125_000  # beyond that, thousands of tabs would make Excel crawl
_GREEN, _PALE, _RED, _GREY = "#1F5C45", "#E3F1E8", "#B3261E", "#6B6B6B"
_LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 15, "font_color": _GREEN},
    "note": {"font_color": _GREY},
    "head": {"bold": True, "font_color": "white", "bg_color": _GREEN},
    "centred": {"align": "center"},
    "made": {"bg_color": _PALE},
    "missed": {"font_color": _RED},
    "bold": {"bold": True},
    "edge": {"left": 1, "left_color": _GREY},
    "sum": {"bold": True, "top": 1},
    "date": {"num_format": "yyyy-mm-dd", "align": "left"},
}
_PER_PLAYER = ("bid", "tricks", "points", "total")
_TOP = 3  # the row of the names


class _Book:
    """A workbook in which text is always text."""

    def __init__(self, file: io.BytesIO, words: Words) -> None:
        plain = dict.fromkeys(("strings_to_formulas", "strings_to_urls"), False)
        self.workbook = xlsxwriter.Workbook(file, plain | {"in_memory": True})
        # Without the time of saving in it, a workbook of the same games is the same file.
        self.workbook.set_properties({"created": dt.datetime(2000, 1, 1)})
        self.words = words
        self._formats: dict[tuple[str, ...], Any] = {}

    def look(self, *names: str) -> Any:
        if names not in self._formats:
            settings = {k: v for name in names if name for k, v in _LOOKS[name].items()}
            self._formats[names] = self.workbook.add_format(settings)
        return self._formats[names]

    def put(self, tab: Any, row: int, column: int, value: object, *looks: str) -> None:
        if isinstance(value, dt.date) and (day := clean_date(value)) and day < FIRST_DAY:
            value = str(day)  # a club of an earlier release may have one
        write = tab.write_string if isinstance(value, str) else tab.write
        write(row, column, value, self.look(*looks) if looks else None)


def workbook_of(rounds: pd.DataFrame, words: Words) -> bytes:
    """The xlsx file of a rounds frame. A very long one gets only the tidy table."""
    if len(rounds) > limits.EXPORT_ROWS:
        raise SheetError("sheets.too_long_for_excel", limit=limits.EXPORT_ROWS)
    file = io.BytesIO()
    book = _Book(file, words)
    shown = facts_from(rounds) if len(rounds) <= _ROWS_WITH_SHEETS else ()
    games = {
        f"{number} ({facts.date})" if facts.date else str(number): facts
        for number, facts in enumerate(shown, 1)
    }
    with book.workbook:
        if len(games) > 1:
            _list_games(book, games)
        for name, facts in progress(games.items(), words("sheets.writing")):
            _score_sheet(book, book.workbook.add_worksheet(f"{words('sheets.game')} {name}"), facts)
        _tidy_table(book, rounds)
    return file.getvalue()


def _list_games(book: _Book, games: dict[str, Facts]) -> None:
    words = book.words
    tab = book.workbook.add_worksheet(words("sheets.games"))
    tab.write_row(0, 0, list_headings(words), book.look("head"))
    for column, width in enumerate(LIST_COLUMNS.values()):
        tab.set_column(column, column, width)
    for row, (name, facts) in enumerate(games.items(), 1):
        link = f"internal:'{words('sheets.game')} {name}'!A1"
        tab.write_url(row, 0, link, string=f"{words('sheets.game')} {row}")
        book.put(tab, row, 1, facts.date, "date")
        book.put(tab, row, 2, facts.label)
        book.put(tab, row, 3, words.say(facts.winners) or words("sheets.unfinished"))
        book.put(tab, row, 4, ", ".join(f"{p} {facts.totals[p]}" for p in facts.places))
    tab.freeze_panes(1, 0)


def _score_sheet(book: _Book, tab: Any, facts: Facts) -> None:
    words, bottom = book.words, _TOP + 2 + len(rows := sheet_rows(facts))
    title = ("Boerenbridge", words.date(facts.date) if facts.date else None, facts.label)
    book.put(tab, 0, 0, " · ".join(filter(None, title)), "title")
    if facts.scoring:
        book.put(tab, 1, 0, " ".join(map(words.say, scoring_in_words(facts.scoring))), "note")
    if facts.totals_only:
        book.put(tab, 2, 0, words("totals.note"), "note")
    margin = ["round", "cards"] + ["trump"] * any(played.trump for played in facts.rounds)
    for column, name in enumerate(margin):
        book.put(tab, _TOP, column, None, "head")
        book.put(tab, _TOP + 1, column, words(f"sheets.{name}"), "head", "centred")
        book.put(tab, bottom, column, None if column else words("sheets.total"), "sum")
    for row, (played, _) in enumerate(rows, _TOP + 2):
        about = (played.number, played.cards, played.trump and words(f"common.{played.trump}"))
        for column, value in enumerate(about[: len(margin)]):
            book.put(tab, row, column, value, "centred")
    for seat, (player, *cells) in enumerate(zip(facts.seats, *(r[1] for r in rows), strict=True)):
        left = len(margin) + len(_PER_PLAYER) * seat
        tab.merge_range(_TOP, left, _TOP, left + 3, None, book.look("head", "centred", "edge"))
        book.put(tab, _TOP, left, player, "head", "centred", "edge")
        _player_columns(book, tab, left, cells, facts.totals[player])
    book.put(tab, bottom + 2, 0, facts.id, "note")  # by which reading knows this tab for a copy
    tab.set_column(0, len(margin) - 1, 9.5)
    tab.set_column(len(margin), len(margin) + len(_PER_PLAYER) * len(facts.seats), 7)
    tab.freeze_panes(_TOP + 2, len(margin))
    tab.hide_gridlines(2)
    tab.set_landscape()
    tab.set_paper(9)  # A4
    tab.fit_to_pages(1, 0)


def _player_columns(book: _Book, tab: Any, left: int, cells: list[Any], final: int) -> None:
    for column, name in enumerate(_PER_PLAYER, left):
        looks = ("centred", "edge" if column == left else "")
        book.put(tab, _TOP + 1, column, book.words(f"sheets.{name}"), "head", *looks)
        for row, cell in enumerate(cells, _TOP + 2):
            value = cell and getattr(cell if name in SCORES else cell.entry, name)
            outcome = {True: "made", False: "missed", None: ""}[cell and cell.entry.hit]
            book.put(tab, row, column, value, *looks, "bold" if name == "total" else outcome)
        last = final if name == "total" else None
        book.put(tab, _TOP + 2 + len(cells), column, last, "sum", *looks)


def _tidy_table(book: _Book, rounds: pd.DataFrame) -> None:
    tab = book.workbook.add_worksheet(book.words("sheets.all_rounds"))
    for column, name in enumerate(progress(COLUMNS, book.words("sheets.writing"))):
        book.put(tab, 0, column, name, "head")
        tab.set_column(column, column, {"game": 18, "player": 16, "scoring": 26}.get(name, 12))
        values = rounds[name].astype(object).where(rounds[name].notna(), None).tolist()
        for row, value in enumerate(values, 1):
            if isinstance(value, str) and value.startswith("'"):
                value = guarded(value)  # reading takes one apostrophe off
            if value is not None:
                book.put(tab, row, column, value, *(["date"] if name == "date" else []))
    tab.freeze_panes(1, 0)
    tab.autofilter(0, 0, len(rounds), len(COLUMNS) - 1)
