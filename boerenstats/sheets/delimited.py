"""Text in any common encoding, with any common separator, as a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import chardet

from boerenstats.sheets import limits
from boerenstats.sheets.cells import numbers_in
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.grid import Grid

# What a user may pick. The last three are Excel's on Windows, on an old Mac, and as "CSV (MS-DOS)".
ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850")
_SEPARATORS = "\t;,|"
_MARKDOWN = re.compile(r"^ *(```.*|[|+][ |:+-]*---[ |:+-]*)$", re.MULTILINE)
_SAMPLE = 50_000  # characters that are enough to judge a file by


def decode(data: bytes, encoding: str | None) -> str:
    """The text of a file. Unless `encoding` is given, chardet tells it from all of the bytes."""
    among = [*ENCODINGS, "utf-8-sig"]
    encoding = (
        encoding
        or chardet.detect(data, include_encodings=among, max_bytes=limits.FILE_BYTES)["encoding"]
    )
    if encoding is None:
        raise SheetError("sheets.not_text")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise SheetError("sheets.bad_encoding", cause=str(error)) from None


def grid_of(text: str) -> Grid:
    """The cells of a CSV or TSV file, or of a table pasted from a spreadsheet or a chat."""
    text = _MARKDOWN.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if declared := re.match(r'"?sep=([^"\n])"?\n', text):  # Excel shows no row for this line
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text[:_SAMPLE])
    limits.check_cells(text.count("\n") + text.count(separator or " "), 1)
    try:
        return Grid.of(_rows(text, separator) if separator else _spaced(text))
    except csv.Error as error:
        raise SheetError("sheets.damaged", cause=str(error)) from None


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")


def _separator(sample: str) -> str:
    """The separator that parts the most lines; nothing if spaces part more lines of numbers."""
    parted = {
        separator: sum(len(row) > 1 for row in islice(_rows(sample, separator), 200))
        for separator in _SEPARATORS
    }
    best = max(parted, key=parted.__getitem__)
    spaced = sum(
        _is_data(line.split()) and best not in line for line in sample.split("\n", 200)[:200]
    )
    return best if parted[best] >= spaced else ""


def _is_data(words: list[str]) -> bool:
    return sum(bool(numbers_in(word)) for word in words) >= max(2, len(words) / 2)


def _spaced(text: str) -> list[list[str]]:
    """Columns parted by spaces. An empty cell cannot be seen there, so the rows must be full."""
    lines = text.split("\n")
    rows = [line.split() for line in lines]
    data = [number for number, row in enumerate(rows) if _is_data(row)]
    width = Counter(len(rows[number]) for number in data).most_common(1)[0][0]
    above = next((number for number in range(data[0])[::-1] if rows[number]), None)
    if above is not None and len(rows[above]) > width:
        rows[above] = re.split(r"\s{2,}", lines[above].strip())
    if above is not None and len(rows[above]) == width - 1:
        rows[above].insert(0, "")
    for number in data if above is None else [above, *data]:
        if len(rows[number]) != width:
            raise SheetError("sheets.ragged", line=number + 1)
    return [row if len(row) == width else [line] for row, line in zip(rows, lines, strict=True)]
