"""What a caller can say about a sheet that does not speak for itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Any, Literal, Self

from boerenstats.scoring.names import name_key
from boerenstats.scoring.points import Scoring, needs_of
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import FINAL, OF_A_PLAYER, OTHER, ROLES
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.layouts.layout import Stated, parsed

Columns = Mapping[str, str | None] | Sequence[str | None]
GivenLayout = Mapping[Any, Any] | Literal["proposed"]


@dataclass(frozen=True)
class Options:
    """The options of `read`, checked."""

    scoring: Scoring | None = None
    dayfirst: bool | None = None
    encoding: str | None = None
    headings: tuple[tuple[str, str], ...] = ()  # each heading, and what it means
    order: tuple[str | None, ...] = ()  # the role of each number; with "player", of each column
    layout: tuple[Stated, ...] = ()
    accepts: bool = False  # whatever is proposed

    @classmethod
    def of(
        cls,
        scoring: Scoring | str | None = None,
        columns: Columns | None = None,
        dayfirst: bool | None = None,
        encoding: str | None = None,
        layout: GivenLayout | None = None,
    ) -> Self:
        """From the arguments as a user gives them."""
        rule = None if scoring is None else Scoring.parse(scoring)
        if rule and not fits_a_sheet(rule):
            raise SheetError("sheets.rule_does_not_fit")
        accepts = isinstance(layout, str) and layout == "proposed"
        settings = layout if isinstance(layout, Mapping) else {}
        dayfirst = settings.get("dayfirst") if dayfirst is None else dayfirst
        return cls(
            rule,
            dayfirst,
            encoding or settings.get("encoding"),
            _headings(columns) if isinstance(columns, Mapping) else (),
            () if isinstance(columns, Mapping | None) else _order(columns),
            () if layout is None or accepts else parsed(layout),
            accepts,
        )

    def describes(self, grid: Grid) -> bool:
        """Whether `layout` says anything of this grid."""
        return any(table.tab in (None, grid.tab) for table in self.layout)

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
    return [None if part in ("", "None") else part for part in parts]


def _relabel(text: str, words: dict[str, str]) -> str:
    name, _, last = text.rpartition(" ")
    if name and name_key(text) not in words and words.get(name_key(last)) in OF_A_PLAYER:
        return f"{name} {words[name_key(last)]}"
    return words.get(name_key(text), text)


def _headings(columns: Mapping[str, str | None]) -> tuple[tuple[str, str], ...]:
    return tuple((str(heading), _role(role) or OTHER) for heading, role in columns.items())


def _order(columns: Sequence[str | None]) -> tuple[str | None, ...]:
    written = [columns] if isinstance(columns, str) else list(columns)
    if written == [FINAL]:
        return (FINAL,)
    order = tuple(map(_role, written))
    given = [role for role in order if role]
    allowed = ROLES if "player" in order else OF_A_PLAYER
    if not given or len(set(given)) < len(given) or not set(given) <= set(allowed):
        raise SheetError("sheets.bad_columns", value=repr(columns), roles=", ".join(allowed))
    return order


def _role(role: str | None) -> str | None:
    if role not in (*ROLES, None, ""):
        raise SheetError("sheets.bad_columns", value=repr(role), roles=", ".join(ROLES))
    return role or None
