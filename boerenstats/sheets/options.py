"""What a caller can say about a sheet that does not speak for itself.

`layout` says what each column and row of a grid is. Its keys are column letters and row numbers,
as a spreadsheet shows them: "B", 3 or "3", and "Tab!B" for one tab alone. A tab for which there is
no key is read as usual. Where the rounds go down, a column is one of these:

- "game", "date", "label", "round", "cards", "trump" or "dealer";
- ("Anna", "bid"): one of her `NUMBERS`; or ("Anna", "bid", "tricks") for cells such as "3/2";
- "player", with "bid" or ("bid", "tricks") and so on, where each row is one player's;
- ("Anna",), where the rows say which of her numbers they hold;
- None: to be ignored. The numbers of a column that is not mentioned are reported as unused.

Rows without numbers, such as headings, need no mention. A row can be:

- None: to be ignored;
- "game": a new game starts here;
- "final": the final totals of the rounds above;
- "bid", ("bid", "tricks") and so on. Name all rows of the first round, and the rest follow suit.

Where the rounds go across, swap the words column and row: the players show which way it is. A
column that is "final" gives games that are known by their final totals alone.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Any, NamedTuple, Self

from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.points import Scoring, needs_of
from boerenstats.scoring.validation import yes_or_no
from boerenstats.sheets.cells.grid import Grid, column_index
from boerenstats.sheets.cells.vocabulary import FINAL, OF_A_PLAYER, OTHER, ROLES
from boerenstats.sheets.errors import SheetError
from boerenstats.text import wrong_kind

Columns = Mapping[str, str | None] | Sequence[str | None]
Layout = Mapping[str | int, str | Sequence[str] | None]

NUMBERS = (*OF_A_PLAYER, FINAL)
_LINE = re.compile(r"(?s)(?:(.*)!)?(?:([A-Za-z]{1,3})|([1-9][0-9]{0,6}))")


class Meaning(NamedTuple):
    """What a column or row holds. Without a player or a role, it is ignored."""

    player: str | None = None
    roles: tuple[str, ...] = ()

    @property
    def is_a_players(self) -> bool:
        """Whether its cells are a player's own numbers."""
        return bool(self.player) or not set(self.roles).isdisjoint(NUMBERS)


class Stated(NamedTuple):
    """A layout for one grid, with the columns and rows counted from 0."""

    fields: dict[int, Meaning]  # the columns, or the rows if it is turned
    records: dict[int, Meaning]
    turned: bool


class _Line(NamedTuple):
    tab: str | None
    is_row: bool
    at: int
    meaning: Meaning


@dataclass(frozen=True)
class Options:
    """The options of `read`, checked."""

    scoring: Scoring | None = None
    dayfirst: bool | None = None
    encoding: str | None = None
    headings: tuple[tuple[str, str], ...] = ()  # each heading, and what it means
    order: tuple[str | None, ...] = ()  # the role of each number; with "player", of each column
    layout: tuple[_Line, ...] = ()

    @classmethod
    def of(
        cls,
        scoring: Scoring | str | None = None,
        columns: Columns | None = None,
        dayfirst: bool | None = None,
        encoding: str | None = None,
        layout: Layout | None = None,
    ) -> Self:
        """From the arguments as a user gives them."""
        rule = None if scoring is None else Scoring.parse(scoring)
        if rule and not fits_a_sheet(rule):
            raise SheetError("sheets.rule_does_not_fit")
        return cls(
            rule,
            None if dayfirst is None else yes_or_no(dayfirst, "dayfirst"),
            _encoding(encoding),
            _headings(columns) if isinstance(columns, Mapping) else (),
            () if isinstance(columns, Mapping | None) else _order(columns),
            () if layout is None else _layout(layout),
        )

    def stated(self, grid: Grid) -> Stated | None:
        """What `layout` says of this grid, if anything."""
        lines = [line for line in self.layout if line.tab in (None, grid.tab)]
        if not lines:
            return None
        ways = {line.is_row for line in lines if _tells_players(line.meaning)}
        if len(ways) != 1:
            raise SheetError("sheets.layout_lacks_players")
        turned = ways.pop()
        fields = {line.at: line.meaning for line in lines if line.is_row == turned}
        records = {line.at: line.meaning for line in lines if line.is_row != turned}
        _check_stated(list(fields.values()), list(records.values()))
        return Stated(dict(sorted(fields.items())), records, turned)

    def says(self, role: str) -> bool:
        """Whether the caller named this role, so that it is not to be second-guessed."""
        return role in self.order or any(role == named for _, named in self.headings)

    def ignored(self, grid: Grid) -> set[str]:
        """The cells that `columns` says to skip, by their place or by their heading."""
        height, width = range(len(grid.rows)), range(grid.width)
        skipped = {name_key(heading) for heading, role in self.headings if role == OTHER}
        columns = {n for n, role in enumerate(self.order) if not role and "player" in self.order}
        rows = set()
        for row, column in product(height, width) if skipped else ():
            if name_key(grid.rows[row][column]) in skipped:
                rows.add(row)
                columns.add(column)
        places = chain(product(rows, width), product(height, columns))
        return {grid.address(row, column) for row, column in places}

    def relabelled(self, grid: Grid) -> Grid:
        """The grid with each of the caller's headings replaced by the word for its role."""
        if not self.headings:
            return grid
        words = {name_key(h): "note" if role == OTHER else role for h, role in self.headings}
        return replace(grid, rows=[[_relabel(text, words) for text in row] for row in grid.rows])


def fits_a_sheet(rule: Scoring) -> bool:
    """Whether a sheet can be scored and checked by this rule, from bids, tricks and cards."""
    return set(needs_of(rule)) <= {"cards"}


def columns_in(text: str) -> Columns:
    """`columns` as it is typed in a command or a form: "bid,total" or "Who=player,Said=bid"."""
    parts = [part.strip() for part in text.split(",")]
    if "=" in text:
        pairs = (part.rpartition("=") for part in parts)
        return {heading.strip(): role.strip() or None for heading, _, role in pairs}
    return [part or None for part in parts]


def _encoding(name: object) -> str | None:
    """Whether Python knows this name is seen when a file needs it, which a workbook never does."""
    if isinstance(name, str | int | None) and not name:
        return None
    if not isinstance(name, str) or "\0" in name:
        raise wrong_kind(name, "encoding", "an_encoding")
    return name


def _layout(layout: object) -> tuple[_Line, ...]:
    if not isinstance(layout, Mapping):
        raise _bad_layout(layout)
    lines = []
    for key, value in layout.items():
        if not (found := _LINE.fullmatch(str(key))) or isinstance(key, bool | None):
            raise _bad_layout(key)
        tab, letters, number = found.groups()
        at = int(number) - 1 if number else column_index(letters)
        lines.append(_Line(tab, bool(number), at, _meaning(value)))
    return tuple(lines)


def _meaning(value: object) -> Meaning:
    if value is None or (isinstance(value, str) and value in (*ROLES, FINAL)):
        return Meaning(roles=(value,) if value else ())
    words = list(value) if isinstance(value, list | tuple) else []
    if not words or not all(isinstance(word, str) and clean_name(word) for word in words):
        raise _bad_layout(value)
    if not set(words[1:]) <= set(NUMBERS):
        raise _bad_layout(value)
    if words[0] in NUMBERS:
        return Meaning(roles=tuple(words))
    return Meaning(clean_name(words[0]), tuple(words[1:]))


def _bad_layout(value: object) -> SheetError:
    return SheetError("sheets.bad_layout", value=repr(value), roles=", ".join((*ROLES, FINAL)))


def _tells_players(meaning: Meaning) -> bool:
    return bool(meaning.player) or meaning.roles == ("player",)


def _check_stated(fields: list[Meaning], records: list[Meaning]) -> None:
    """Refuse a layout that says one thing twice, or too little, or mixes the two ways."""
    said = [(name_key(m.player or ""), role) for m in fields for role in m.roles or [""] if any(m)]
    across = {role for meaning in records for role in meaning.roles}
    own = {role for _, role in said}.intersection(NUMBERS)
    nameless = ("", "player") not in said and any(not who and role in own for who, role in said)
    mixed = (FINAL in own and len(own) > 1) or not across <= {*NUMBERS, "game"}
    if len(set(said)) < len(said) or nameless or mixed:
        raise SheetError("sheets.layout_conflicts")
    roles = own | (across - {FINAL})
    if not (roles & {"points", "total", FINAL} or ("bid" in roles and roles & {"tricks", "hit"})):
        raise SheetError("sheets.too_little")


def _relabel(text: str, words: dict[str, str]) -> str:
    name, _, last = text.rpartition(" ")
    if name and name_key(text) not in words and words.get(name_key(last)) in OF_A_PLAYER:
        return f"{name} {words[name_key(last)]}"
    return words.get(name_key(text), text)


def _headings(columns: Mapping[str, str | None]) -> tuple[tuple[str, str], ...]:
    """Each heading with its role, also from a dict that has them the other way round."""
    pairs = list(columns.items())
    if not all(role in (*ROLES, None) for _, role in pairs) and set(columns) <= set(ROLES):
        pairs = [(str(heading), role) for role, heading in pairs]
    return tuple((str(heading), _role(role) or OTHER) for heading, role in pairs)


def _order(columns: Any) -> tuple[str | None, ...]:
    listed = isinstance(columns, Iterable) and not isinstance(columns, str)
    written = list(columns) if listed else [columns]
    if len(written) == 1 and isinstance(written[0], str) and written[0] == FINAL:
        return (FINAL,)
    order = tuple(map(_role, written))
    given = [role for role in order if role]
    allowed = ROLES if "player" in order else OF_A_PLAYER
    if not given or len(set(given)) < len(given) or not set(given) <= set(allowed):
        raise SheetError("sheets.bad_columns", value=repr(columns), roles=", ".join(allowed))
    return order


def _role(role: object) -> str | None:
    if role is not None and not (isinstance(role, str) and role in ROLES):
        raise SheetError("sheets.bad_columns", value=repr(role), roles=", ".join(ROLES))
    return None if role is None else str(role)
