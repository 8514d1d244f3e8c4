"""Writing a rounds frame as CSV, Excel or JSON."""

import io
import os
from pathlib import Path

import pandas as pd

from boerenstats.files import replacing
from boerenstats.scoring.frame import COLUMNS, conform
from boerenstats.scoring.from_frame import facts_from
from boerenstats.sheets import document
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.grid import guarded
from boerenstats.text import Words

FORMATS = (".xlsx", ".csv", ".json")


def write(
    rounds: pd.DataFrame, path: str | os.PathLike[str], *, language: str | None = None
) -> None:
    """Save a rounds frame, all at once or not at all. Each format reads back to an equal frame.

    A `.csv` file is the tidy table. An `.xlsx` workbook also has a score sheet for each game, in
    `language`. A `.json` file holds the games as `Club.export` does.

    >>> game = bs.Game(["Anna", "=1+1"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.write(game.rounds, "game.xlsx")
    >>> bs.read("game.xlsx").equals(game.rounds)
    True
    """
    save(bytes_of(rounds, format_of(path), Words(language)), path)


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file name asks for."""
    suffix = Path(path).suffix.lower()
    if suffix not in FORMATS:
        raise SheetError("sheets.cannot_write", path=str(path), formats=", ".join(FORMATS))
    return suffix


def save(data: bytes, path: str | os.PathLike[str]) -> None:
    """Put these bytes in the place of a file."""
    with replacing(path) as draft:
        draft.write_bytes(data)


def bytes_of(rounds: pd.DataFrame, suffix: str, words: Words) -> bytes:
    """The contents of a file in one of the formats."""
    frame = conform(rounds)
    if suffix == ".json":
        return document.dumps(document.Document(list(facts_from(frame)))).encode()
    if suffix == ".xlsx":
        from boerenstats.sheets.excel import workbook_of  # reading needs no XlsxWriter

        return workbook_of(frame, words)
    for name in (name for name, dtype in COLUMNS.items() if dtype == "str"):
        changes = {
            text: guarded(text) for text in frame[name].dropna().unique() if guarded(text) != text
        }
        frame[name] = frame[name].replace(changes)
    file = io.BytesIO()
    # The byte order mark is what makes Excel show Zoë as Zoë.
    frame.to_csv(
        file, index=False, encoding="utf-8-sig", lineterminator="\r\n", date_format="%Y-%m-%d"
    )
    return file.getvalue()
