"""Text in any common encoding, with any common separator, as a grid."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from boerenstats.sheets import limits
from boerenstats.sheets.cells import numbers_in
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.grid import Grid

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1252", "mac-roman", "cp850")  # Excel on Windows, on an old Mac, and "CSV (MS-DOS)"
_LIKELY = re.compile(r"[àáâäãåçèéêëìíîïñòóôöõøùúûüß]|(?<![a-z])[ÉÖÅØ–’]|’(?=s\b)")
_GIBBERISH = re.compile(r"[\x80-\u024f]{4}")
_SEPARATORS = "\t;,|"
_MARKDOWN = re.compile(r"^ *(```.*|[|+][ |:+-]*---[ |:+-]*)$", re.MULTILINE)
_SAMPLE = 50_000  # characters that are enough to judge a file by


def decode(data: bytes, encoding: str | None) -> str:
    """The text of a file, whose encoding is worked out unless it is given."""
    try:
        text = data.decode(encoding) if encoding else _guess(data)
    except (UnicodeError, LookupError) as error:
        raise SheetError("sheets.bad_encoding", cause=str(error)) from None
    sample = text[:_SAMPLE]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", sample)) > 2 + len(sample) // 50:
        raise SheetError("sheets.not_text")
    return text.removeprefix("\ufeff")


def _guess(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    start = data[:200]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            return data.decode(encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        samples = {name: data[:_SAMPLE].decode(name, "replace") for name in _LEGACY}
    best = max(
        samples,
        key=lambda name: sum(1 + (sign in "ëéïèöü") for sign in _LIKELY.findall(samples[name])),
    )
    if b"\0" not in data[:_SAMPLE] and (word := _GIBBERISH.search(samples["cp1252"])):
        raise UnicodeError(word[0])
    return data.decode(best, "replace")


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
