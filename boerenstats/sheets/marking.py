"""A layout laid over the cells of its sheet: to show it, and to change it a line at a time.

A line is a column or a row, by its letter or number.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from boerenstats.scoring.names import name_key
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import Grid, column_index, letters_of
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.cells.vocabulary import FINAL, OF_A_PLAYER
from boerenstats.sheets.errors import SheetError
from boerenstats.text import Words, render

Said = str | Sequence[str | None] | None  # what a layout says of one line
USUAL = "usual"  # to say of a row that it is a round like any other, which needs no mention
ROWS_SHOWN, _COLUMNS_SHOWN = 40, 130  # the largest table has 40 players, with three numbers each
_TABLES_SHOWN = 3
_NUMBERS = (*OF_A_PLAYER, FINAL)
_LINE = re.compile("[A-Z]{1,3}|[0-9]+")
_RANGE = re.compile("([A-Z]{1,3})([0-9]+):([A-Z]{1,3})([0-9]+)")


def name_and_roles(said: Said) -> tuple[str, list[str | None]]:
    """The player whose line it is, if any, and its roles."""
    if said is None or isinstance(said, str):
        return "", [said] if said else []
    first, *others = said
    return ("", list(said)) if first is None or first in _NUMBERS else (first, others)


@dataclass(frozen=True)
class Table:
    """A tab, or a range in it, with what a layout says of its lines."""

    grid: Grid
    key: str | None  # of its range in the layout; None for a whole tab
    rows: range
    columns: range
    said: dict[str, Said]
    ignored: bool = False
    blank: bool = False  # its empty scores are misses

    @property
    def title(self) -> str:
        """What tells it from the other tables of its file."""
        return self.key or self.grid.tab

    @property
    def turned(self) -> bool | None:
        """Whether the rows say who is who, rather than the columns; None if nothing does."""
        telling = (
            line for line, said in self.said.items() if said == "player" or name_and_roles(said)[0]
        )
        return next((line.isdecimal() for line in telling), None)

    @property
    def players(self) -> dict[str, str]:
        """The name of each line that is one player's."""
        names = {line: name_and_roles(said)[0] for line, said in self.said.items()}
        return {line: name for line, name in names.items() if name}

    def crosses(self, line: str) -> bool:
        """Whether a line runs across those of the players, as a round does."""
        return self.turned not in (None, line.isdecimal())

    def reads(self, line: str) -> bool:
        """Whether a line's numbers count. A round needs no mention for that, and a column does."""
        if line in self.said:
            return self.said[line] is not None
        return line.isdecimal() != bool(self.turned)

    def all_lines(self, *, rows: bool) -> list[str]:
        """Its rows, or its columns."""
        return [str(at + 1) for at in self.rows] if rows else list(map(letters_of, self.columns))

    def cells(self, line: str) -> list[str]:
        """What a line holds."""
        if line.isdecimal():
            return [self.grid.rows[int(line) - 1][at] for at in self.columns]
        return [self.grid.rows[at][column_index(line)] for at in self.rows]

    def name_in(self, line: str) -> str:
        """The first name in a line, or else its first word: someone may be called Pot."""
        cells = self.cells(line)
        return next(filter(is_name, cells), "") or next(filter(str.isalpha, cells), "")

    def likely(self, line: str) -> Said:
        """What a line is if it is read: a round, or one more player like the others."""
        if self.crosses(line):
            return USUAL
        name, players = self.name_in(line), self.players
        roles = {tuple(name_and_roles(self.said[other])[1]) for other in players}
        if name and name not in players.values() and len(roles) == 1:
            return [name, *roles.pop()]
        return None

    @property
    def corner(self) -> str:
        """The address of its last cell, without the tab."""
        return f"{letters_of(self.columns.stop - 1)}{self.rows.stop}"

    def lines(self, top: int = 0) -> tuple[list[str], list[str]]:
        """The columns that are shown, and the rows after its first `top`."""
        letters = [letters_of(at) for at in self.columns[:_COLUMNS_SHOWN]]
        return letters, [str(at + 1) for at in self.rows[top : top + ROWS_SHOWN]]

    def text(self, letter: str, number: str) -> str:
        """What a cell holds."""
        return self.grid.rows[int(number) - 1][column_index(letter)]

    def place_of(self, cell: str) -> int | None:
        """How many of its rows are above the cell with this address, if that is in the table."""
        found = re.match(f"{re.escape(self.grid.prefix)}([A-Z]+)([0-9]+)", cell)
        if found and column_index(found[1]) in self.columns and int(found[2]) - 1 in self.rows:
            return self.rows.index(int(found[2]) - 1)
        return None

    def mark(self, line: str, words: Words) -> tuple[str, str]:
        """The player of a line, and what it holds in words. Either may be empty."""
        if line not in self.said:
            return "", ""
        name, roles = name_and_roles(self.said[line])
        if roles == ["game"] and self.crosses(line):
            return "", words("asking.is_new_game")
        shown = roles or ([] if name else [None])
        return name, " / ".join(words(f"asking.is_{role or 'ignore'}") for role in shown)


def tables_in(layout: Mapping[Any, Any], grids: Sequence[Grid]) -> list[Table]:
    """The tables that a layout sees. A tab of which it says nothing is one too."""
    tables = []
    for grid in grids:
        own = _of_tab(layout, grid)
        all_rows, all_columns = range(len(grid.rows)), range(grid.width)
        ranges = [(key, found) for key in layout if (found := _RANGE.fullmatch(_bare(key, grid)))]
        for key, found in ranges:
            left, top, right, bottom = found.groups()
            rows = all_rows[int(top) - 1 : int(bottom)]
            columns = all_columns[column_index(left) : column_index(right) + 1]
            held = layout[key] or {}
            said, ignored = _of_tab(held, grid), layout[key] is None
            tables.append(Table(grid, key, rows, columns, said, ignored, "blank" in held))
        if own or not ranges:
            tables.append(Table(grid, None, all_rows, all_columns, own, blank="blank" in layout))
    return tables


def _bare(key: object, grid: Grid) -> str:
    return str(key).removeprefix(f"{grid.tab}!").upper()


def _of_tab(layout: Mapping[Any, Any], grid: Grid) -> dict[str, Said]:
    lines = {_bare(key, grid): said for key, said in layout.items()}
    return {line: said for line, said in lines.items() if _LINE.fullmatch(line)}


def restated(layout: Mapping[str, Any], table: Table, said: dict[str, Said]) -> dict[str, Any]:
    """The layout with this in the place of all that it said of one table's lines."""
    if table.key:
        return {**layout, table.key: {**said, "blank": 0} if table.blank else said}
    others = {k: v for k, v in layout.items() if not _LINE.fullmatch(_bare(k, table.grid))}
    return others | {table.grid.prefix + line: meaning for line, meaning in said.items()}


def as_shown(layout: Mapping[str, Any], tables: Sequence[Table]) -> dict[str, Any]:
    """The layout that leaves out in so many words the lines of numbers that show as not read."""
    for table in (table for table in tables if table.said):
        lines = table.all_lines(rows=bool(table.turned))
        unread = [one for one in lines if one not in table.said and count_numeric(table.cells(one))]
        if unread:
            layout = restated(layout, table, table.said | dict.fromkeys(unread))
    return dict(layout)


def with_blanks(layout: Mapping[str, Any], table: Table, *, as_misses: bool) -> dict[str, Any]:
    """The layout in which a table's empty scores are misses, or are not."""
    held = table.said if table.key else layout
    said = {key: held[key] for key in held if key != "blank"} | ({"blank": 0} if as_misses else {})
    return {**layout, table.key: said} if table.key else said


def renamed(
    layout: Mapping[str, Any], table: Table, line: str, name: str, *, alike: bool
) -> dict[str, Any]:
    """The layout in which a player's line has this name. With `alike`, a new one goes to all."""
    players, lines = table.players, [line]
    if alike and name not in players.values():
        lines = [key for key, who in players.items() if who == players[line]]
    named: dict[str, Said] = {key: [name, *name_and_roles(table.said[key])[1]] for key in lines}
    return restated(layout, table, table.said | named)


def turned(layout: Mapping[str, Any], table: Table) -> dict[str, Any]:
    """The layout in which the players go the other way: one for each name with numbers."""
    lines = table.all_lines(rows=not table.turned)
    own = (name_and_roles(said)[1] for said in table.said.values())
    roles = next((roles for roles in own if set(roles) & set(_NUMBERS)), [FINAL])
    said: dict[str, Said] = {}
    for line in lines:
        cells = table.cells(line)
        if line == lines[0] and [cell for cell in cells if cell.isdecimal()][:2] == ["1", "2"]:
            continue  # it numbers the rounds
        if table.name_in(line) and count_numeric(cells):
            said[line] = [table.name_in(line), *roles]
    if len(said) <= 1:
        raise SheetError("asking.cannot_turn")
    return restated(layout, table, said)


def without_player(layout: Mapping[str, Any], grids: Sequence[Grid], name: str) -> dict[str, Any]:
    """The layout that leaves out this player's lines, and those on which the name is the player."""
    for table in tables_in(layout, grids):
        lines = [line for line, who in table.players.items() if name_key(who) == name_key(name)]
        for names in (line for line, said in table.said.items() if said == "player"):
            cells = zip(
                table.all_lines(rows=not names.isdecimal()), table.cells(names), strict=True
            )
            lines += [line for line, cell in cells if name_key(cell) == name_key(name)]
        if lines:
            layout = restated(layout, table, table.said | dict.fromkeys(lines))
    return dict(layout)


def joined(layout: Mapping[str, Any], tables: list[Table], table: Table) -> dict[str, Any]:
    """The layout in which a whole tab is one table, with the lines of this one of its `tables`."""
    ranges = {other.key for other in tables if other.grid is table.grid}
    kept = {key: value for key, value in layout.items() if key not in ranges}
    return kept | {table.grid.prefix + line: said for line, said in table.said.items()}


def changed(
    layout: Mapping[str, Any],
    tables: list[Table],
    table: Table,
    line: str,
    new: Said,
    *,
    alike: bool,
) -> dict[str, Any]:
    """The layout in which a line of one of its `tables` is something `new`.

    With `alike`, so is the same line of the other players, and of the tables that have its pattern.
    What numbers the rounds then numbers the games if those become final totals, and the reverse.
    """
    if new == USUAL:
        return restated(layout, table, {k: said for k, said in table.said.items() if k != line})
    (name, roles), (was_name, were) = name_and_roles(new), name_and_roles(table.said.get(line))
    if not alike or line not in table.said or line.isdecimal() != table.turned:
        return restated(layout, table, _with(table.said, line, new))
    for other in (other for other in tables if _pattern(other) == _pattern(table)):
        said = other.said
        for key, meaning in other.said.items():
            who, what = name_and_roles(meaning)
            if name and name == was_name and who and what == were:
                said = _with(said, key, [who, *roles])
            elif key == line and meaning == table.said[line]:
                said = _with(said, key, new)
        if name and name == was_name and (FINAL in roles) != (FINAL in were):
            old, now = ("round", "game") if FINAL in roles else ("game", "round")
            said = said | {key: now for key in said if said[key] == old and _runs_as(key, line)}
        layout = restated(layout, other, said)
    return dict(layout)


def _runs_as(line: str, other: str) -> bool:
    return line.isdecimal() == other.isdecimal()


def _pattern(table: Table) -> set[tuple[str | None, ...]]:
    lines = (said for line, said in table.said.items() if line.isdecimal() == table.turned)
    return {tuple(name_and_roles(said)[1]) for said in lines if said}


def _with(said: dict[str, Said], line: str, new: Said) -> dict[str, Said]:
    """A player has each number once, so a line that had this one gets what the other was."""
    name, roles = name_and_roles(new)
    same = [key for key in said if name and name_and_roles(said[key]) == (name, roles)]
    swapped = same if name_and_roles(said.get(line))[0] == name else []
    return said | dict.fromkeys(swapped, said.get(line)) | {line: new}


def in_words(table: Table, words: Words) -> Iterator[str]:
    """What a table's lines are: one phrase for each player, and for each run of like lines."""
    if table.ignored:
        yield words("asking.is_ignore")
    for is_row in (False, True):
        lines = [line for line in table.said if line.isdecimal() == is_row]
        lines.sort(key=lambda line: (len(line), line))
        marks = ((line, *table.mark(line, words)) for line in lines)
        for (name, _), run in groupby(marks, lambda mark: (mark[1], not mark[1] and mark[2])):
            found, _, roles = zip(*run, strict=True)
            what = ", ".join(filter(None, [name, *(roles if name else roles[:1])]))
            where = words(
                f"asking.{'rows' if is_row else 'columns'}", lines=found, count=len(found)
            )
            yield f"{where}: {what}"


def marked_html(layout: Mapping[Any, Any], grids: Sequence[Grid]) -> str:
    """The first tables with their lines marked, to stand alone in a notebook."""
    tables = tables_in(layout, [grid for grid in grids if grid.rows])
    shown, more = tables[:_TABLES_SHOWN], len(tables[_TABLES_SHOWN:])
    return render("sheets/marked.html", Words(), tables=shown, more=more)
