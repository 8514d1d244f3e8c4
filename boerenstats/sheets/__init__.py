"""Reading, checking and writing score sheets."""

from boerenstats.sheets.errors import SheetError, SheetWarning
from boerenstats.sheets.printable import blank_sheet
from boerenstats.sheets.reading import check, read
from boerenstats.sheets.writing import write

__all__ = ["SheetError", "SheetWarning", "blank_sheet", "check", "read", "write"]
