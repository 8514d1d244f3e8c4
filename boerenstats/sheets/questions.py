"""What cannot be verified in a file is one question, with a proposed answer."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boerenstats.sheets.choosing import Choice
from boerenstats.sheets.errors import Doubt, SheetError
from boerenstats.sheets.layouts.layout import IGNORED, NUMBERS, SETTINGS, Layout


class UnsureSheetError(SheetError):
    r"""A sheet can be read, but not verified. Its `layout` is the proposed reading.

    >>> sheet = "Nr,Anna,Bram\n1,90,70\n2,35,82"
    >>> try:
    ...     bs.read(sheet)
    ... except bs.UnsureSheetError as question:
    ...     print(question.layout)
    {'A': 'game', 'B': ('Anna', 'final'), 'C': ('Bram', 'final')}
    """

    layout: Layout


@dataclass(frozen=True)
class Question:
    """The doubts about one file, and the proposal that settles them."""

    file: str
    layout: Layout
    doubts: list[Doubt]
    shape: str | None  # equal for sheets that one yes answers; None if there are no such others
    heading: str  # equal for sheets with the very same headings and names

    def error(self) -> UnsureSheetError:
        """The question as `read` raises it."""
        error = UnsureSheetError("verify.unsure", doubt=self.doubts[0].located)
        error.layout = self.layout
        return error


def shape_of(choices: list[Choice], doubts: list[Doubt]) -> str | None:
    """What sheets of one kind share, whoever plays and whatever they score."""
    if not all(doubt.recurs for doubt in doubts):
        return None
    shapes = {repr((doubt.message.key, doubt.setting)) for doubt in doubts}
    for choice in choices:
        part = choice.best.part
        width = len(part.columns)
        left_out = [
            choice.header[at - part.columns.start :: width]
            for at, m in part.fields.items()
            if m == IGNORED
        ]
        roles = [
            dict.fromkeys(m.roles for m in lines.values() if m.is_a_players or lines is part.fields)
            for lines in (part.fields, part.records)
        ]
        shapes.add(repr([part.grid.turned, part.blank, roles, left_out, choice.best.players]))
    return _digest(sorted(shapes))


def heading_of(choices: list[Choice]) -> str:
    """What sheets share whose columns are the same."""
    return _digest([(choice.best.part.grid.prefix, choice.header) for choice in choices])


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def corrected(question: Question, answer: Mapping[Any, Any]) -> Layout:
    """A question's layout with the columns and settings of the answer to one with its `heading`."""

    def is_row(key: object) -> bool:
        return str(key).rpartition("!")[2].isdecimal()

    def is_turned(layout: Mapping[Any, Any]) -> bool:
        lines = (key for key, said in layout.items() if said == "player" or _names_a_player(said))
        return is_row(next(lines, "A"))

    if any(":" in str(key).rpartition("!")[2] for key in (*answer, *question.layout)):
        same_tables = {*map(str, answer), *SETTINGS} == {*map(str, question.layout), *SETTINGS}
        return Layout(answer if same_tables else question.layout, question.layout.grids)
    turned = is_turned(answer)
    own = {
        key: said
        for key, said in answer.items()
        if is_row(key) == turned or key in (*SETTINGS, "blank")
    }
    rest = {
        key: said
        for key, said in question.layout.items()
        if key in SETTINGS
        or (is_row(key) != turned == is_turned(question.layout) and key != "blank")
    }
    return Layout(rest | own, question.layout.grids)


def _names_a_player(said: object) -> bool:
    return isinstance(said, list | tuple) and said[0] not in (*NUMBERS, None)
