"""How large a source may be. Each limit is checked before the memory is spent."""

from boerenstats.scoring.limits import PLAYERS, ROUNDS
from boerenstats.sheets.errors import SheetError

MEGABYTE = 1_000_000
FILE_BYTES = 250 * MEGABYTE
UNPACKED_BYTES = 250 * MEGABYTE
CELLS = 5_000_000  # in one file, the empty ones between the others included; not for tidy CSV
COLUMNS = 16_384
SPARSE_CELLS, SPARSE_SHARE = 250_000, 0.01  # a larger tab must have this share of its cells filled
JSON_DEPTH = 20
CARDS = 208  # in one hand: eight decks between two players
QUOTED, CAUSE = 40, 200  # characters of a cell, and of a library's error, that a message repeats


def check_size(size: int) -> None:
    """Refuse a file that is too large."""
    if size > FILE_BYTES:
        raise SheetError("sheets.too_large", limit=FILE_BYTES // MEGABYTE)


def check_cells(rows: int, columns: int, before: int = 0) -> None:
    """Refuse a table that, with the cells `before` it in its file, is too large."""
    if before + rows * columns > CELLS or columns > COLUMNS:
        raise SheetError("sheets.too_many_cells", millions=CELLS // 10**6, columns=COLUMNS)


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
