"""Reading, checking and writing score sheets.

`pipeline` takes a file through `formats` to grids. For each table `proposers` suggest layouts,
`layouts` reads by each, and `verify` confirms one or leaves a question. `inference` and `checks`
then fill in what is certain, and find the slips.

For a form that lets a user say what a sheet holds:

- `grids_in(file, options)` gives a `Grid` for each tab, also of a refused file. It has `rows` of
  text, a `tab` name, and `address(row, column)`, which is how findings name a cell.
- `Finding.cells` has those addresses: all the unused cells, or all the cells of a slip.
- `Options.of(layout=...)` takes what the user says; `layouts/layout.py` describes it. A column or
  row can be one of `OF_A_ROUND`, "player", or one or more of a player's `NUMBERS`.
"""

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import OF_A_ROUND
from boerenstats.sheets.combining import Reading
from boerenstats.sheets.errors import Doubt, Finding, SheetError, SheetWarning
from boerenstats.sheets.formats.blank import blank_page
from boerenstats.sheets.formats.club_json import dumps, export_at
from boerenstats.sheets.formats.sources import SUFFIXES, File, files_of
from boerenstats.sheets.formats.text import ENCODINGS
from boerenstats.sheets.layouts.layout import NUMBERS, Layout
from boerenstats.sheets.options import Options, columns_in
from boerenstats.sheets.pipeline import grids_in, load
from boerenstats.sheets.questions import Question, UnsureSheetError, corrected
from boerenstats.sheets.read import check, propose, read, read_files
from boerenstats.sheets.write import FORMATS, blank_sheet, bytes_of, format_of, write

__all__ = [
    "ENCODINGS",
    "FORMATS",
    "NUMBERS",
    "OF_A_ROUND",
    "SUFFIXES",
    "Doubt",
    "File",
    "Finding",
    "Grid",
    "Layout",
    "Options",
    "Question",
    "Reading",
    "SheetError",
    "SheetWarning",
    "UnsureSheetError",
    "blank_page",
    "blank_sheet",
    "bytes_of",
    "check",
    "columns_in",
    "corrected",
    "dumps",
    "export_at",
    "files_of",
    "format_of",
    "grids_in",
    "load",
    "propose",
    "read",
    "read_files",
    "write",
]
