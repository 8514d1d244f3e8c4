"""Long tables that are folded another way, unfolded to a row for each player in each round.

Round  Player 1  Bid 1  Player 2  Bid 2          round  player  type    value
1      Anna      1      Bram      0              1      Anna    bid     1
                                                 1      Anna    tricks  0
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OF_A_ROUND, role_of

_ROWS_ABOVE = 10  # for a title and notes; such tables come from programs, which write few
_NARROWEST = 4  # columns: two seats with a number each, or round, player, type and value

# A new header, and for each cell under it the row and column that it comes from.
Unfolding = tuple[list[str], list[list[tuple[int, int] | None]]]
Rows = dict[int, list[str]]


@dataclass(frozen=True)
class _Unfolded(Grid):
    """Cells in new places, under the addresses that they have in the file."""

    addresses: list[list[str]] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)

    def address(self, row: int, column: int) -> str:
        return self.addresses[row][column]


def unfolded(grid: Grid) -> Grid:
    """The grid as a plain long table if it is of either kind, and else as it is."""
    for top, header in enumerate(grid.rows[:_ROWS_ABOVE]):
        if sum(map(bool, header)) >= _NARROWEST and "player" in map(_role, header):
            rows = enumerate(grid.rows[top + 1 :], top + 1)
            body = {number: row for number, row in rows if any(map(numbers_in, row))}
            if body and (found := _by_seat(header, body) or _by_number(header, body)):
                return _rearranged(grid, top, found)
    return grid


def shared_cells(grid: Grid) -> Iterator[str]:
    """The cells of an unfolded table that describe a round, of which it shows some only once."""
    yield from grid.shared if isinstance(grid, _Unfolded) else ()


def _rearranged(grid: Grid, top: int, unfolding: Unfolding) -> Grid:
    header, places = unfolding
    titles = [[" ".join(title).strip()] + [""] * (len(header) - 1) for title in grid.rows[:top]]
    rows = [[grid.rows[at[0]][at[1]] if at else "" for at in line] for line in places]
    above = [[grid.address(number, 0)] * len(header) for number in range(top + 1)]
    below = [[grid.address(*at) if at else "" for at in line] for line in places]
    keys = _places(list(map(role_of, grid.rows[top])), *OF_A_ROUND)
    shared = [grid.address(at[0], key) for line in places for at in line if at for key in keys]
    return _Unfolded([*titles, header, *rows], grid.tab, addresses=above + below, shared=shared)


def _role(heading: str) -> str | None:
    """The role in a heading that also names a seat: "Bid 2", "Player 2 bid" or "P2"."""
    words = [word for word in words_in(heading) if not word.isdigit() and word != "p"]
    if not words:
        return role_of(heading) or ("player" if heading[:1] in ("p", "P") else None)
    return role_of(" ".join(words[1:] if words[1:] and role_of(words[0]) == "player" else words))


def _by_seat(header: list[str], body: Rows) -> Unfolding | None:
    """Unfold a row for each round, with a name and its numbers for each seat."""
    roles = list(map(_role, header))
    seats = _places(roles, "player")
    theirs = [r for r in ("player", *OF_A_PLAYER) if roles.count(r) == len(seats)]
    if len(theirs) == 1 or sum(is_name(body[min(body)][at]) for at in seats) <= 1:
        return None
    shared = _places(roles, *OF_A_ROUND)
    blocks = list(zip(*(_places(roles, role) for role in theirs), strict=True))
    return [*(str(roles[at]) for at in shared), *theirs], [
        [(number, at) for at in (*shared, *block)]
        for number, row in body.items()
        for block in blocks
        if row[block[0]]
    ]


def _places(roles: list[str | None], *wanted: str) -> list[int]:
    return [at for at, role in enumerate(roles) if role in wanted]


def _by_number(header: list[str], body: Rows) -> Unfolding | None:
    """Unfold a row for each single number, with a column that says which it is."""
    keys = _places(list(map(role_of, header)), *OF_A_ROUND, "player")
    try:
        kind, value = (at for at, text in enumerate(header) if text and at not in keys)
    except ValueError:
        return None
    kinds = list(dict.fromkeys(row[kind] for row in body.values()))
    entries: dict[object, dict[str, tuple[int, int]]] = {}
    for number, row in body.items():
        entry = entries.setdefault(tuple(map(row.__getitem__, keys)), {})
        if role_of(row[kind]) not in OF_A_PLAYER or row[kind] in entry:
            return None
        entry[row[kind]] = number, value
    return [*map(header.__getitem__, keys), *kinds], [
        [*((min(entry.values())[0], at) for at in keys), *map(entry.get, kinds)]
        for entry in entries.values()
    ]
