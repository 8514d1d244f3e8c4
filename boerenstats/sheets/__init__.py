"""Reading, checking and writing score sheets. Other parts import from here alone."""

from boerenstats.sheets.delimited import ENCODINGS
from boerenstats.sheets.document import Document, dumps, export_at
from boerenstats.sheets.errors import Finding, SheetError, SheetWarning
from boerenstats.sheets.loading import Reading
from boerenstats.sheets.options import Options, columns_in
from boerenstats.sheets.printable import blank_page, blank_sheet
from boerenstats.sheets.reading import check, read, read_files
from boerenstats.sheets.sources import SUFFIXES, File
from boerenstats.sheets.writing import FORMATS, bytes_of, format_of, save, write

__all__ = [
    "ENCODINGS",
    "FORMATS",
    "SUFFIXES",
    "Document",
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
    "format_of",
    "read",
    "read_files",
    "save",
    "write",
]
