"""Writing a rounds frame as CSV, Excel or JSON, and a blank sheet as HTML."""

import os
from collections.abc import Iterable
from functools import cache

import pandas as pd

from boerenstats.copies.document import Document, KeptGame
from boerenstats.files import clean_path, save
from boerenstats.scoring.frame import COLUMNS, TEXT, conform
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.rules import Rules, given_rules
from boerenstats.scoring.whole_games import check_whole
from boerenstats.sheets.cells.grid import guarded
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.formats.blank import blank_page
from boerenstats.sheets.formats.club_json import dumps
from boerenstats.sheets.layouts.tidy import SEPARATORS
from boerenstats.text import Words, wrong_kind

FORMATS = (".xlsx", ".csv", ".json")


def write(
    rounds: pd.DataFrame,
    path: str | os.PathLike[str],
    *,
    language: str | None = None,
    separator: str = ",",
) -> None:
    """Save a rounds frame, all at once or not at all. Each format reads back to an equal frame.

    Args:
        rounds: A rounds frame.
        path: A `.csv` file gets the tidy table, and an `.xlsx` workbook also a score sheet for
            each game. A `.json` file holds the games as `Club.export` does.
        language: That of a workbook's score sheets.
        separator: That of a CSV file. A Dutch Excel needs ";" to see its columns.

    >>> game = bs.Game(["Anna", "=1+1"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.write(game.rounds, "game.xlsx")
    >>> bs.read("game.xlsx").equals(game.rounds)
    True
    """
    save(path, bytes_of(rounds, format_of(path), Words(language), separator))


def blank_sheet(
    players: Iterable[str],
    path: str | os.PathLike[str],
    rules: Rules | None = None,
    *,
    language: str | None = None,
) -> None:
    """Save an HTML page to print and fill in, with the hands, the dealers and the rules on it.

    Args:
        players: The names, in seating order.
        path: An `.html` file.
        rules: The house rules; by default the standard ones.
        language: That of the page, "en" or "nl".

    >>> bs.blank_sheet(["Anna", "Bram", "Cas"], "sheet.html", bs.Rules(max_cards=7))
    """
    if clean_path(path).suffix.lower() not in (".html", ".htm"):
        raise SheetError("sheets.cannot_write", path=str(path), formats=".html")
    save(path, blank_page(players, given_rules(rules), Words(language)))


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file name asks for."""
    suffix = clean_path(path).suffix.lower()
    if suffix not in FORMATS:
        raise SheetError("sheets.cannot_write", path=str(path), formats=", ".join(FORMATS))
    return suffix


def check_separator(separator: str) -> None:
    """Refuse a separator with which a CSV file would not read back."""
    if separator not in SEPARATORS:
        raise wrong_kind(separator, "separator", "a_separator")


def bytes_of(rounds: pd.DataFrame, suffix: str, words: Words, separator: str) -> bytes:
    """The contents of a file in one of the formats."""
    check_separator(separator)
    frame = conform(rounds)
    if suffix != ".csv":  # the others hold games, with their standings
        check_whole(frame)
    if suffix == ".json":
        return dumps(Document(list(map(KeptGame, facts_from(frame))))).encode()
    if suffix == ".xlsx":
        from boerenstats.sheets.formats.excel import workbook_of  # reading needs no XlsxWriter

        return workbook_of(frame, words)
    for name in (name for name, dtype in COLUMNS.items() if dtype == TEXT):
        frame[name] = frame[name].map(cache(guarded), na_action="ignore")
    frame["date"] = frame["date"].dt.date  # `date_format` would write the year 219 without its 0
    text = frame.to_csv(sep=separator, index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")  # the byte order mark is what makes Excel show Zoë as Zoë
