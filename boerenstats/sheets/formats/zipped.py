"""Zip files: an exported chat, and an xlsx or ods file, which is made fit for calamine.

Calamine sets memory aside for a tab's whole rectangle, so that is measured first. It also gives
an empty cell for an error and for a formula without a value, so those are turned into text.
"""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from xml.parsers import expat

from boerenstats.sheets import limits
from boerenstats.sheets.errors import SheetError
from boerenstats.text import LANGUAGES, Words

NO_VALUE = "#NO-VALUE!"  # what stands in the place of a formula that was never worked out
_PICTURES = ("xl/media/", "Pictures/")  # which are never unpacked, and so may be large
_CHAT = re.compile(r"(_chat|[^/]*WhatsApp[^/]*)\.txt")  # as an iPhone names it, and Android
_LONGEST_TAG = 1000  # bytes that are searched twice, for a tag that two chunks share
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ROW = re.compile(
    rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d+)["'][^<>]*>\s*<(?:\w+:)?c(?![^<>]*\br=)"""
)
_EXCEL_ERROR = re.compile(rb""" t=["']e["'](?=[^<>]{0,99}>)""")
_EXCEL_FORMULA = re.compile(  # with t="str", an empty value is a formula's empty text
    rb"""<((?:\w+:)?)c(?![^<>]*["']str["'])(?:[^<>]*?( r=["']\w+["']))?[^<>]*+>"""
    rb"""\s*<\1f\b(?:[^<>]*/>|[^<>]*>[^<]*</\1f>)\s*(?:<\1v ?/>|<\1v></\1v>)?\s*</\1c>"""
)
_ODS_ERROR = re.compile(rb'office:value-type="\w+" office:[\w-]+="0?" \w+:value-type="error"')
_ODS_FORMULA = re.compile(rb'(<table:table-cell(?![^<>]*office:)[^<>]*) table:formula="[^"]*"/>')


def chat_in(data: bytes) -> bytes | None:
    """The text of a chat that WhatsApp has exported as a zip file; None for any other bytes."""
    with suppress(zipfile.BadZipFile, zlib.error, RuntimeError):  # the last: it has a password
        archive = zipfile.ZipFile(io.BytesIO(data))
        chats = [entry for entry in archive.infolist() if _CHAT.fullmatch(entry.filename)]
        if len(chats) == 1:
            limits.check_size(chats[0].file_size, b"")
            return archive.read(chats[0])
    return None


def is_export(data: bytes) -> bool:
    """Whether a workbook has the tab in which `write` puts the rounds frame."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        return False
    with archive.open("xl/workbook.xml") as file:
        tabs = file.read(limits.FILE_BYTES)
    names = (Words(language)("sheets.all_rounds") for language in LANGUAGES)
    return any(f'name="{name}"'.encode() in tabs for name in names)


def prepared(data: bytes, *, export: bool) -> bytes:
    """The workbook with a text for each cell that calamine would drop, if it is not too large."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = [name for name in archive.namelist() if not name.startswith(_PICTURES)]
    if "xl/workbook.bin" in names:
        raise SheetError("sheets.not_text")
    if not any(name.lower().endswith(("workbook.xml", "content.xml")) for name in names):
        raise SheetError("formats.archive")
    limit = limits.EXPORT_BYTES if export else limits.FILE_BYTES
    if sum(archive.getinfo(name).file_size for name in names) > limit:
        raise SheetError("sheets.unpacks_too_large", limit=limit // limits.MEGABYTE)
    changed = {name: xml for name in names if (xml := _changed(name, archive.read(name), export))}
    if not changed:
        return data
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(names):
            copy.writestr(name, changed.get(name) or archive.read(name))
    return packed.getvalue()


def _changed(name: str, xml: bytes, export: bool) -> bytes | None:
    """Check one part of a workbook, and give what is to be read in its place, if anything."""
    no_value = NO_VALUE.encode()
    if name == "content.xml":
        _OpenDocumentExtent().check(xml)
        text = b'office:value-type="string"'
        new = _ODS_ERROR.sub(text, xml)
        new = _ODS_FORMULA.sub(rb'\1 %b office:string-value="%b"/>' % (text, no_value), new)
    else:
        _check_excel_extent(xml, export)
        new = _EXCEL_ERROR.sub(b' t="str"', xml)
        if any(tag in xml for tag in (b"f>", b"<f ", b":f ")):  # most tabs have no formula
            new = _EXCEL_FORMULA.sub(rb'<\1c\2 t="str"><\1v>%b</\1v></\1c>' % no_value, new)
    return None if new == xml else new


def _check_excel_extent(xml: bytes, export: bool) -> None:
    rows, columns, filled = 0, 1, 0
    for start in range(0, len(xml), limits.MEGABYTE):
        text = xml[start : start + limits.MEGABYTE + _LONGEST_TAG]
        cells, unnumbered = _FILLED_CELL.findall(text), _ROW.findall(text)
        rows = max([rows, *map(int, {*unnumbered, *map(itemgetter(1), cells)})])
        columns = max([columns, *map(_column_number, set(map(itemgetter(0), cells)))])
        filled += len(cells) + len(unnumbered)
        limits.check_cells(rows, columns)
    limits.check_filled(rows, columns, filled)  # which names the stray cell, if that is the cause
    limits.check_cells(rows, columns, export=export)


@lru_cache(maxsize=256)
def _column_number(letters: bytes) -> int:
    last_first = letters.upper()[:-9:-1]  # eight letters are far past the limit already
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(last_first))


class _OpenDocumentExtent:
    """Follows an ods file, in which one element can stand for a million rows or columns."""

    def __init__(self) -> None:
        self.row = self.column = self.rows = self.columns = self.before = 0
        self.repeats = self.filled = 0

    def check(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.Parse(xml, True)
        limits.check_filled(self.rows, self.columns, self.filled)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            limits.check_filled(self.rows, self.columns, self.filled)
            self.before += self.rows * self.columns
            self.row = self.rows = self.columns = self.filled = 0
        elif name == "table:table-row":
            self.repeats = int(attributes.get("table:number-rows-repeated", 1))
            self.row += self.repeats
            self.column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            width = int(attributes.get("table:number-columns-repeated", 1))
            self.column += width
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.rows, self.columns = self.row, max(self.columns, self.column)
                self.filled += width * self.repeats
                limits.check_cells(self.rows, self.columns, self.before, export=False)
