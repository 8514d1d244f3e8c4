"""The tabs of our own workbook that only show again what its tidy table holds."""

from boerenstats.sheets.cells.grid import Grid
from boerenstats.text import LANGUAGES, Words

LIST_COLUMNS = {"game": 12, "date": 12, "label": 16, "winner": 22, "standings": 80}  # and widths


def list_headings(words: Words) -> list[str]:
    """The first row of the list of games."""
    return [words(f"sheets.{name}") for name in LIST_COLUMNS]


def without_repeats(grids: list[Grid], ids: set[str]) -> list[Grid]:
    """The tabs that are neither the list of the games with these ids, nor the sheet of one.

    A game's sheet ends with its id.
    """
    headings = [list_headings(Words(language)) for language in LANGUAGES]

    def repeats(rows: list[list[str]]) -> bool:
        is_list = rows[0] in headings and len(rows) == len(ids) + 1
        return is_list or not ids.isdisjoint(rows[-1])

    return [grid for grid in grids if not (grid.rows and repeats(grid.rows))]
