"""Reading, checking and writing score sheets.

`pipeline` takes a file through `formats`, `cells`, `layouts`, `inference` and `checks`.
"""

from boerenstats.sheets.combining import Reading
from boerenstats.sheets.errors import Finding, SheetError, SheetWarning
from boerenstats.sheets.formats.blank import blank_page
from boerenstats.sheets.formats.club_json import dumps, export_at
from boerenstats.sheets.formats.sources import SUFFIXES, File, files_of
from boerenstats.sheets.formats.text import ENCODINGS
from boerenstats.sheets.options import Options, columns_in
from boerenstats.sheets.pipeline import load
from boerenstats.sheets.read import check, read, read_files
from boerenstats.sheets.write import FORMATS, blank_sheet, bytes_of, format_of, save, write

__all__ = [
    "ENCODINGS",
    "FORMATS",
    "SUFFIXES",
    "File",
    "Finding",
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
    "load",
    "read",
    "read_files",
    "save",
    "write",
]
