"""How large a source may be. Each limit is checked before the memory is spent.

Our own exports may be far larger than any other sheet, since they hold a whole club.
"""

import re
from collections.abc import Iterable

from boerenstats.scoring.limits import LONGEST_NAME, PLAYERS, ROUNDS, long_names
from boerenstats.sheets.errors import SheetError

MEGABYTE = 1_000_000
FILE_BYTES = 20 * MEGABYTE  # also of a workbook once it is unpacked
SAVE_BYTES = 2 * MEGABYTE  # of another app's JSON
EXPORT_BYTES = 1000 * MEGABYTE
ROWS, COLUMNS = 50_000, 16_384
CELLS = 1_000_000  # in one file, the empty ones between the others included
EXPORT_ROWS = 1_048_575  # under the header: all that a tab of Excel holds
EXPORT_CELLS = 25_000_000  # in a workbook of our own; our CSV is read without cells
SPARSE_CELLS, SPARSE_SHARE = 250_000, 0.01  # a larger tab must have this share of its cells filled
JSON_DEPTH = 20
CARDS = 208  # in one hand: eight decks between two players
QUOTED, CAUSE = 40, 200  # characters of a cell, and of a library's error, that a message repeats
START = 200  # bytes or characters that show whether a file is an export
_EXPORT = re.compile(
    r'\W*(format"\s*:\s*"boerenstats"|game\W+date\W+label\W+round\W+cards\W+trump)'
)


def is_export(content: bytes | str) -> bool:
    """Whether this starts as our own JSON or CSV does."""
    start = content[:START]
    return bool(_EXPORT.match(start if isinstance(start, str) else start.decode("ascii", "ignore")))


def check_size(size: int, start: bytes | str) -> None:
    """Refuse a file that is too large. A zipped workbook is judged by what it unpacks to."""
    limit = EXPORT_BYTES if is_export(start) or start[:2] == b"PK" else FILE_BYTES
    if size > limit:
        raise SheetError("sheets.too_large", limit=limit // MEGABYTE)


def check_cells(rows: int, columns: int, before: int = 0, *, export: bool = True) -> None:
    """Refuse a table that, with the cells `before` it in its file, is too large.

    Whoever opens a file says if it is no `export`, and so has the lower limits.
    """
    most = EXPORT_CELLS if export else CELLS
    if before + rows * columns > most or columns > COLUMNS:
        raise SheetError("sheets.too_many_cells", millions=most // 10**6, columns=COLUMNS)
    if rows > ROWS and not export:
        raise SheetError("formats.too_many_rows", limit=ROWS)


def check_filled(rows: int, columns: int, filled: int) -> None:
    """Refuse a tab that is large only because of a stray cell: empty cells cost as much as full."""
    if rows * columns > max(SPARSE_CELLS, filled / SPARSE_SHARE):
        raise SheetError("formats.stray_cell", rows=rows, columns=columns)


def check_game(players: int, rounds: int) -> None:
    """Refuse a game that is too large."""
    if players > PLAYERS:
        raise SheetError("sheets.too_many_players", count=players, limit=PLAYERS)
    if rounds > ROUNDS:
        raise SheetError("sheets.too_many_rounds", count=rounds, limit=ROUNDS)


def check_names(names: Iterable[str]) -> None:
    """Refuse a name that is too long. Those in an export of our own are not held to this."""
    if long := long_names(names):
        raise SheetError("scoring.name_too_long", text=long[0][:QUOTED], limit=LONGEST_NAME)
