"""The header of a wide table: a name and perhaps a label for each column.

Anna         Bram                 bid         tricks
bid  tricks  bid  tricks          Anna  Bram  Anna  Bram          Anna bid  Anna tricks  ...
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import name_key
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import count_numeric, is_blank
from boerenstats.sheets.cells.vocabulary import MARKS, OF_A_PLAYER, OF_A_ROUND, OTHER, role_of

_ROWS_BEFORE_NUMBERS = 3  # the first round may have a caption and a row for the dealer
_NUMERIC_LABELS = 1 / 4  # a row with more numbers among its words is a round
_GAP = r"(?:[\s_:(\[/-]|\.(?=\S))+|(?<=[a-z])(?=[A-Z])"
_LONGEST_HEADING, _MOST_GAPS = 100, 8  # so that a sentence is not cut in every possible way

Cut = tuple[str, str]  # a heading as a name and a label


class Header(NamedTuple):
    """The first row of a header, the first under it, and each column's name and label."""

    top: int
    body: int
    names: Sequence[str]
    labels: Sequence[str]


def headers_in(grid: Grid) -> list[Header]:
    """Each row of names that has numbers under it."""
    headers: list[Header] = []
    filled = [number for number, row in enumerate(grid.rows) if not _is_remark(row)]
    for at, number in enumerate(filled[:-1]):
        if (headers and number < headers[-1].body) or not _may_be_names(grid.rows[number]):
            continue
        header = _header(grid, number, grid.rows[filled[at - 1]] if at else [], filled[at + 1])
        below = [
            grid.rows[n] for n in filled[at + 1 : at + 2 + _ROWS_BEFORE_NUMBERS] if n >= header.body
        ]
        if _starts_with_rounds(below):
            headers.append(header)
    return headers


def _is_remark(row: list[str]) -> bool:
    """Whether a row is empty but for the margin, where two players may stand as well."""
    pair = all(map(is_name, row[:2])) or count_numeric(row[:2]) > 1
    return not (any(row[2:]) or (len(row) > 1 and (pair or all(row))))


def _may_be_names(row: list[str]) -> bool:
    names = len({name_key(text) for text in row if is_name(text)})
    marks = sum(text.casefold() in MARKS for text in row if len(text) > 1)
    if len(set(row[1:])) == 1 < len(row[1:]) and row[1]:
        return False  # "February, holiday, holiday, holiday"
    return names > 1 and count_numeric(row) < names / 2 and marks <= names


def _starts_with_rounds(rows: list[list[str]]) -> bool:
    first = rows[:_ROWS_BEFORE_NUMBERS]
    soon = any(count_numeric(row) + ("-" in row) > 1 for row in first)  # a dash may be a miss
    return soon and (count_numeric(rows[0]) > 0 or sum(map(is_name, rows[0])) <= 1)


def _header(grid: Grid, number: int, above: list[str], under: int) -> Header:
    """The header with this row of names, whose labels stand under, above, between or in them."""
    row = grid.rows[number]
    if _is_labels(grid.rows[under], sum(map(is_name, row))):
        return Header(number, under + 1, row, grid.rows[under])
    if len(set(map(role_of, above)).intersection(OF_A_PLAYER)) > 1:
        spread = list(accumulate(above[1:], lambda left, label: label or left, initial=above[0]))
        return Header(number - 1, number + 1, row, spread)
    words = Counter(text.casefold() for text in row if role_of(text) in OF_A_PLAYER)
    cuts = [("", text) if words[text.casefold()] > 1 else (text, "") for text in row]
    names, labels = zip(*cuts if any(label for _, label in cuts) else _split(row), strict=True)
    return Header(number, number + 1, list(names), list(labels))


def _is_labels(row: list[str], names: int) -> bool:
    """Whether a row repeats the same few words for each of so many names."""
    words = [text.casefold() for text in row if text and role_of(text) not in OF_A_ROUND]
    ticks = sum(word in ("true", "false") for word in words)
    if count_numeric(words) + ticks > _NUMERIC_LABELS * len(words):
        return False
    if sum(role_of(word) in OF_A_PLAYER for word in words) > max(1, len(words) / 2):
        return True
    words = [word for word in words if not is_blank(word)]
    repeats = max(Counter(words).values(), default=0)
    return 1 < repeats <= names + 1 and all(a != b for a, b in pairwise(words))


def _split(row: list[str]) -> list[Cut]:
    """Headings such as "Anna bid" or "tricks_Bram" as a name and a label that others have too."""
    ways = [[] if role_of(text) or date_in(text) else list(_cuts(text)) for text in row]
    names_with = defaultdict[str, set[str]](set)
    for name, label in (cut for cuts in ways for cut in cuts):
        names_with[label.casefold()].add(name_key(name))
    shared = {label: names for label, names in names_with.items() if len(names) > 1}
    chosen = _at_known_labels(ways, shared) or _at_unknown_labels(ways, shared)
    return [chosen.get(index, (text, "")) for index, text in enumerate(row)]


def _at_known_labels(ways: list[list[Cut]], shared: dict[str, set[str]]) -> dict[int, Cut]:
    labels = {label for label in shared if role_of(label) in (*OF_A_PLAYER, OTHER)}
    names = set().union(*map(shared.__getitem__, labels))
    chosen = {}
    for index, cuts in enumerate(ways):
        fitting = [cut for cut in cuts if cut[1].casefold() in labels]
        if fitting := fitting or [cut for cut in cuts if name_key(cut[0]) in names]:
            chosen[index] = min(fitting, key=lambda cut: len(cut[0]))
    return chosen


def _at_unknown_labels(ways: list[list[Cut]], shared: dict[str, set[str]]) -> dict[int, Cut]:
    """Unknown labels show by this: every name comes with each of them."""
    for end in (-2, 1):  # the label as the last word, or as the first
        cut_there = {index: cuts[end] for index, cuts in enumerate(ways) if cuts}
        chosen = {index: cut for index, cut in cut_there.items() if cut[1].casefold() in shared}
        pairs = [(name_key(name), label.casefold()) for name, label in chosen.values()]
        names, labels = ({pair[side] for pair in pairs} for side in (0, 1))
        together = len(pairs) > 1 and pairs[0][0] == pairs[1][0]
        if together and len(labels) > 1 and len(set(pairs)) == len(names) * len(labels):
            return chosen
    return {}


def _cuts(text: str) -> Iterator[Cut]:
    """A heading cut at each gap from left to right: with the name first, then with it last."""
    for gap in islice(re.finditer(_GAP, text[:_LONGEST_HEADING]), _MOST_GAPS):
        left, right = text[: gap.start()], text[gap.end() :].rstrip(")]")
        if left and right:
            yield left.removesuffix("'s"), right
            yield right, left
