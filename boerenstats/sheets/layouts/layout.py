"""A layout: plain data that says what each column and row of a sheet is.

Its keys are column letters and row numbers as a spreadsheet shows them: "B", 3 or "3", and "Tab!B"
for one tab alone. Where the rounds go down, a column is one of these:

- "game", "date", "label", "round", "cards", "trump" or "dealer";
- ("Anna", "bid"): one of her `NUMBERS`; or ("Anna", "bid", None, "total") for cells with several;
- "player", with "bid" or ("bid", "tricks") and so on, where each row is one player's;
- ("Anna",), or "number" beside a "player", where the rows say which number they hold;
- None: to be ignored. The numbers of a column that is not mentioned are reported as unused.

Rows without numbers, such as headings, need no mention. A row can be:

- None: to be ignored;
- "game": a new game starts here;
- "final": the final totals of the rounds above;
- "bid", ("bid", "tricks") and so on. Name all rows of the first round, and the rest follow suit.

Where the rounds go across, swap the words column and row: the players show which way it is. A
column that is "final" gives games that are known by their final totals alone.

A tab with several tables has a key for each, such as "A1:I14", with a layout for its value.
`"blank": 0` makes empty scores misses of 0 points. "dayfirst" and "encoding" are as in `read`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boerenstats.scoring.names import clean_name, name_key
from boerenstats.sheets.cells.grid import Grid, address, column_index, letters_of
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.cells.vocabulary import FINAL, OF_A_PLAYER, ROLES
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.marking import marked_html

NUMBERS = (*OF_A_PLAYER, FINAL)
SETTINGS = ("dayfirst", "encoding")
_CELL = r"([A-Za-z]{1,3})([1-9]\d{0,6})"
_KEY = re.compile(rf"(?s)(?:(.*)!)?(?:([A-Za-z]{{1,3}})|([1-9]\d{{0,6}})|{_CELL}:{_CELL})")


class Layout(dict[str | int, Any]):
    """What `propose` gives: a dict for `layout=`, which knows the `grids` that it is about."""

    def __init__(self, meanings: Mapping[Any, Any] = {}, grids: Iterable[Grid] = ()) -> None:
        super().__init__(meanings)
        self.grids = list(grids)

    def _repr_html_(self) -> str | None:
        return marked_html(self, self.grids) if self.grids else None


class Meaning(NamedTuple):
    """What a column or row holds. Without a player or a role, it is ignored."""

    player: str | None = None
    roles: tuple[str | None, ...] = ()

    @classmethod
    def of(cls, role: str) -> "Meaning":
        """One role, and nobody's."""
        return cls(None, (role,))

    @property
    def is_a_players(self) -> bool:
        """Whether its cells are a player's own numbers."""
        return bool(self.player) or self == NUMBER or not set(self.roles).isdisjoint(NUMBERS)

    @property
    def plain(self) -> object:
        """As a layout has it."""
        words = (self.player, *self.roles) if self.player else self.roles
        return words if self.player or len(words) > 1 else next(iter(words), None)


IGNORED, NEW_GAME, FINALS = Meaning(), Meaning.of("game"), Meaning.of(FINAL)
PLAYER, NUMBER, ROUND = Meaning.of("player"), Meaning.of("number"), Meaning.of("round")


@dataclass(frozen=True)
class Part:
    """The layout of one table. Its `grid` is turned if need be, so that the rounds go down."""

    grid: Grid
    rows: range
    columns: range
    fields: dict[int, Meaning]  # the columns
    records: dict[int, Meaning] = field(default_factory=dict)  # the rows that need a mention
    blank: bool = False  # empty scores are misses

    @property
    def numbered(self) -> bool:
        """Whether a column has the numbers of the rounds."""
        return ROUND in self.fields.values()

    @property
    def stacked(self) -> bool:
        """Whether the rows say which of a player's numbers they hold."""
        return any(m == NUMBER or (m.player and not m.roles) for m in self.fields.values())

    def has_numbers(self, row: int) -> bool:
        """Whether any player has a number in a row."""
        own = (at for at, meaning in self.fields.items() if meaning.is_a_players)
        return count_numeric(self.grid.rows[row][at] for at in own) > 0


def plain_layout(parts: list[Part]) -> dict[str | int, Any]:
    """Some tables of a file as `layout=` takes them."""
    plain: dict[str | int, Any] = {}
    tables = Counter(part.grid.prefix for part in parts)
    for part in parts:
        grid, records, alone = part.grid, dict(part.records), tables[part.grid.prefix] == 1
        for row in range(len(grid.rows)) if alone else ():
            if row not in part.rows and count_numeric(grid.rows[row][at] for at in part.fields):
                records[row] = IGNORED
        own: dict[str | int, Any] = {}
        for is_row, lines in ((grid.turned, part.fields), (not grid.turned, records)):
            own |= {at + 1 if is_row else letters_of(at): lines[at].plain for at in sorted(lines)}
        if alone and not (part.blank and grid.prefix):
            plain |= {f"{grid.prefix}{key}" if grid.prefix else key: own[key] for key in own}
            plain |= {"blank": 0} if part.blank else {}
        else:
            plain[grid.prefix + _span_of(part)] = own | ({"blank": 0} if part.blank else {})
    return plain


def _span_of(part: Part) -> str:
    rows, columns = (part.columns, part.rows) if part.grid.turned else (part.rows, part.columns)
    return f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}"


@dataclass
class Stated:
    """What a user has said of one table, before any grid is there."""

    tab: str | None
    span: tuple[range, range] | None = None  # its rows and columns, if not all
    lines: dict[tuple[bool, int], Meaning] = field(default_factory=dict)  # by is_row, and place
    blank: bool = False


def parsed(layout: object) -> tuple[Stated, ...]:
    """The tables of a layout as a user gives it. One without lines is to be ignored."""
    if not isinstance(layout, Mapping):
        raise _bad(layout)
    if layout.get("blank", 0) != 0:
        raise _bad(layout["blank"])
    tabs, tables = dict[str | None, Stated](), list[Stated]()
    for key, value in layout.items():
        if key in (*SETTINGS, "blank"):
            continue
        if not (found := _KEY.fullmatch(str(key))) or isinstance(key, bool | None):
            raise _bad(key)
        tab, letters, number, left, top, right, bottom = found.groups()
        if left:
            span = (
                range(int(top) - 1, int(bottom)),
                range(column_index(left), column_index(right) + 1),
            )
            inner = parsed({} if value is None else value)
            lines = {line: meaning for table in inner for line, meaning in table.lines.items()}
            tables.append(Stated(tab, span, lines, any(table.blank for table in inner)))
        else:
            line = bool(number), int(number) - 1 if number else column_index(letters)
            table = tabs.setdefault(tab, Stated(tab, blank="blank" in layout))
            table.lines[line] = _meaning(value)
    return (*tabs.values(), *tables)


def _meaning(value: object) -> Meaning:
    if value is None or (isinstance(value, str) and value in (*ROLES, FINAL, "number")):
        return Meaning.of(value) if value else IGNORED
    words = list(value) if isinstance(value, list | tuple) else []
    if not words or not all(word is None or isinstance(word, str) for word in words):
        raise _bad(value)
    if not set(words[1:]) <= {*NUMBERS, None} or not any(words):
        raise _bad(value)
    if words[0] in (*NUMBERS, None):
        return Meaning(None, tuple(words))
    return Meaning(clean_name(words[0]), tuple(words[1:]))


def _bad(value: object) -> SheetError:
    return SheetError("sheets.bad_layout", value=repr(value), roles=", ".join((*ROLES, FINAL)))


def parts_of(grid: Grid, tables: Iterable[Stated]) -> list[Part] | None:
    """What was said of this grid; None if nothing was."""
    own = [table for table in tables if table.tab in (None, grid.tab)]
    whole = [table for table in own if not table.span]
    if whole:  # what is said of all tabs, and of this one
        lines = {line: meaning for table in whole for line, meaning in table.lines.items()}
        own = [Stated(grid.tab, None, lines, whole[0].blank), *(t for t in own if t.span)]
    return [_part(grid, table) for table in own if table.lines] if own else None


def _part(grid: Grid, table: Stated) -> Part:
    ways = {is_row: at for (is_row, at), m in table.lines.items() if m.player or m == PLAYER}
    if len(ways) != 1:
        raise SheetError("sheets.layout_lacks_players")
    (turned,) = ways
    rows, columns = table.span or (range(len(grid.rows)), range(grid.width))
    rows, columns = (
        rows[: max(len(grid.rows) - rows.start, 0)],
        columns[: max(grid.width - columns.start, 0)],
    )
    fields = {at: m for (is_row, at), m in sorted(table.lines.items()) if is_row == turned}
    records = {at: m for (is_row, at), m in table.lines.items() if is_row != turned}
    if turned:
        grid, rows, columns = grid.transposed(), columns, rows
    _check(grid, fields, records)
    fields = {at: meaning for at, meaning in fields.items() if at < grid.width}
    return Part(grid, rows, columns, fields, records, table.blank)


def _check(grid: Grid, fields: dict[int, Meaning], records: dict[int, Meaning]) -> None:
    """Refuse a layout that says one thing twice, or mixes the two ways, by the line at fault."""
    seen, names = dict[tuple[object, str | None], int](), 0
    has_finals = any(FINAL in meaning.roles for meaning in fields.values())
    for at, meaning in fields.items():
        names += meaning == PLAYER
        owner = name_key(meaning.player or "") or (meaning.is_a_players and max(names, 1))
        for role in filter(None, meaning.roles) if meaning.roles else [""] * bool(meaning.player):
            if role != "player" and (first := seen.setdefault((owner, role), at)) != at:
                raise SheetError(
                    "sheets.layout_twice", line=grid.column(at), other=grid.column(first)
                )
        if meaning.is_a_players and not meaning.player and PLAYER not in fields.values():
            raise SheetError("sheets.layout_nobodys", line=grid.column(at))
        if has_finals and meaning.is_a_players and FINAL not in meaning.roles:
            raise SheetError("sheets.layout_beside_finals", line=grid.column(at))
    for at, meaning in records.items():
        if not set(meaning.roles) <= {*NUMBERS, "game", None}:
            raise SheetError("sheets.layout_other_way", line=grid.row(at))
