"""Reading, checking and writing score sheets.

`pipeline` takes a file through `formats`, `cells`, `layouts`, `inference` and `checks`.

For a form that lets a user say what a sheet holds:

- `grids_in(file, options)` gives a `Grid` for each tab, also of a refused file. It has `rows` of
  text, a `tab` name, and `address(row, column)`, which is how findings name a cell.
- `Finding.cells` has those addresses: all the unused cells, or all the cells of a slip.
- `Options.of(layout=...)` takes what the user says; `options.py` describes it. A column or row can
  be one of `OF_A_ROUND`, "player", or one or more of a player's `NUMBERS`.
"""

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import OF_A_ROUND
from boerenstats.sheets.combining import Reading
from boerenstats.sheets.errors import Finding, SheetError, SheetWarning
from boerenstats.sheets.formats.blank import blank_page
from boerenstats.sheets.formats.club_json import dumps, export_at
from boerenstats.sheets.formats.sources import SUFFIXES, File, files_of
from boerenstats.sheets.formats.text import ENCODINGS
from boerenstats.sheets.options import NUMBERS, Layout, Options, columns_in
from boerenstats.sheets.pipeline import grids_in, load
from boerenstats.sheets.read import check, read, read_files
from boerenstats.sheets.write import FORMATS, blank_sheet, bytes_of, format_of, save, write

__all__ = [
    "ENCODINGS",
    "FORMATS",
    "NUMBERS",
    "OF_A_ROUND",
    "SUFFIXES",
    "File",
    "Finding",
    "Grid",
    "Layout",
    "Options",
    "Reading",
    "SheetError",
    "SheetWarning",
    "blank_page",
    "blank_sheet",
    "bytes_of",
    "check",
    "columns_in",
    "dumps",
    "export_at",
    "files_of",
    "format_of",
    "grids_in",
    "load",
    "read",
    "read_files",
    "save",
    "write",
]
