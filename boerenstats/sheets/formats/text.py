"""Text in any common encoding, with any common separator, as a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import chardet

from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.errors import SheetError

# The last three are Excel's on Windows, on an old Mac, and as "CSV (MS-DOS)".
_USUAL = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850")
ENCODINGS = (*_USUAL, "cp1250", "cp1251")  # that a user may pick
_SEPARATORS = "\t;,|"
_MARKDOWN = re.compile(r"^ *(```.*|(?=.*---)[|+][ |:+-]*+)$", re.MULTILINE)
_DITTO = "〃"  # stands in for a lone quotation mark, which would open a cell
_LONGEST_LINE = 1000  # characters that are looked at on either side of such a mark
_SAMPLE, _SAMPLE_LINES = 50_000, 200  # enough to see past any title and notes above a table


def encoding_of(data: bytes) -> str:
    """The likeliest of the usual encodings in which all of the bytes are valid."""
    among, size = [*_USUAL, "utf-8-sig"], limits.EXPORT_BYTES
    found = chardet.detect(data, include_encodings=among, max_bytes=size, compat_names=False)
    if found["encoding"] is None:
        raise SheetError("sheets.not_text")
    return found["encoding"].replace("mac-roman", "mac_roman")


def decode(data: bytes, encoding: str) -> str:
    """The text of a file, without its byte order mark."""
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise SheetError("sheets.bad_encoding", cause=str(error)) from None


def grid_of(text: str) -> Grid:
    r"""The cells of a CSV or TSV file, or of a table pasted from a spreadsheet or a chat.

    >>> grid_of("Cards;Anna;Bram\n1;1/1;1/0").rows
    [['Cards', 'Anna', 'Bram'], ['1', '1/1', '1/0']]
    """
    export = limits.is_export(text)
    limits.check_cells(max(text.count("\n"), text.count("\r")), 1, export=export)
    text = _MARKDOWN.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if declared := re.match(r'"?sep=([^"\n])"?\n', text):  # Excel shows no row for this line
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text[:_SAMPLE])
    first, _, rest = text.partition("\n")
    others = rest.count("\n") + rest.count(separator or " ")
    limits.check_cells(1, first.count(separator or " "), others, export=export)
    try:
        grid = Grid.of(_rows(text, separator) if separator else _spaced(text))
    except csv.Error as error:
        raise SheetError("sheets.damaged", cause=str(error)) from None
    limits.check_cells(len(grid.rows), grid.width, export=export)
    return grid


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """The cells of each line, with the cell above in place of a ditto mark."""
    lines = io.StringIO("".join(_without_open_quotes(text, separator)) if '"' in text else text)
    above: list[str] = []
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
        for at, cell in enumerate(above[: len(row)] if _DITTO in row else ()):
            row[at] = cell if row[at] == _DITTO else row[at]
        yield row
        above = row or above


def _without_open_quotes(text: str, separator: str) -> Iterator[str]:
    """The text in pieces, such that no stray quotation mark swallows the cells after it."""
    edge = re.escape(separator) + r"\n"
    quoted = re.compile(rf'(?<![^{edge}]) *+"((?:[^"]++|"")*+)("(?= *+(?![^{edge}])))?')
    lone = re.compile(rf' *+" *+(?![^{edge}])')
    done = at = 0
    while found := quoted.search(text, at):
        inside, closed = found.groups()
        ditto, at = lone.match(text, found.start()), found.end()
        if ditto and (not closed or _is_between_dittos(found, separator)):
            yield text[done : found.start()] + _DITTO
            done = at = ditto.end()
        elif not closed and "\n" in inside:
            yield text[done : found.start()]
            done = at = found.start(1)
    yield text[done:]


def _is_between_dittos(quoted: re.Match[str], separator: str) -> bool:
    """Whether what looks like a quoted cell is whole rows, or cells that its row lacks."""
    text, inside, start = quoted.string, quoted[1].rstrip(" "), quoted.start()
    if not inside.endswith((separator, "\n")):
        return False
    *_, above, before = ["", *text[max(start - _LONGEST_LINE, 0) : start].rsplit("\n", 2)]
    lines = (before + text[start : start + _LONGEST_LINE]).split("\n")[: inside.count("\n") + 1]
    extra = [line.count(separator) - above.count(separator) for line in lines]
    if "\n" in inside:
        return not any(extra) or (separator in inside and any(map(str.isdigit, inside)))
    return extra[0] <= 0


def _separator(sample: str) -> str:
    """The separator that parts the most lines; nothing if spaces part more lines of numbers."""
    parted = {
        separator: sum(len(row) > 1 for row in islice(_rows(sample, separator), _SAMPLE_LINES))
        for separator in _SEPARATORS
    }
    best = max(parted, key=parted.__getitem__)
    lines = sample.split("\n")[:_SAMPLE_LINES]
    spaced = sum(_is_data(line.split()) and best not in line for line in lines)
    return best if parted[best] >= spaced else ""


def _is_data(words: list[str]) -> bool:
    """Whether a line has several numbers, and no more words than numbers."""
    return count_numeric(words) >= max(2, len(words) / 2)


def _spaced(text: str) -> list[list[str]]:
    """Columns parted by spaces. An empty cell cannot be seen there, so the rows must be full."""
    lines = text.split("\n")
    rows = [line.split() for line in lines]
    data = [number for number, row in enumerate(rows) if _is_data(row)]
    width = Counter(len(rows[number]) for number in data).most_common(1)[0][0]
    header = [number for number in range(data[0]) if rows[number]][-1:]
    for number in header:
        rows[number] = _spaced_header(lines[number], width)
    for number in header + data:
        if len(rows[number]) != width:
            raise SheetError("sheets.ragged", line=number + 1)
    return [row if len(row) == width else [line] for row, line in zip(rows, lines, strict=True)]


def _spaced_header(line: str, width: int) -> list[str]:
    """Names may have a space in them, and the round numbers may have no heading."""
    words = line.split() if len(line.split()) <= width else re.split(r"\s{2,}", line.strip())
    return ["", *words] if len(words) == width - 1 else words
