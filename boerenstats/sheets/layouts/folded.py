"""Long tables that are folded another way, unfolded to a row for each player in each round.

One kind has a row for each round, with "Player 1, Bid 1, Player 2, Bid 2". The other has a row
for each single number, with a column that says "bid" or "tricks".
"""

from dataclasses import dataclass, field

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells import is_name, numbers_in
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.vocabulary import OF_A_PLAYER, OF_A_ROUND, role_of

Place = tuple[int, int]


@dataclass(frozen=True)
class _Unfolded(Grid):
    """Cells in new places, under the addresses that they have in the file."""

    addresses: list[list[str]] = field(default_factory=list)

    def address(self, row: int, column: int) -> str:
        return self.addresses[row][column]


def unfolded(grid: Grid) -> Grid:
    """The grid as a plain long table if it is of either kind, and else as it is."""
    for number, row in enumerate(grid.rows[:10]):
        body = (
            [n for n in range(number + 1, len(grid.rows)) if any(map(numbers_in, grid.rows[n]))]
            if _is_header(row)
            else []
        )
        if body and (found := _by_seat(grid, number, body) or _by_number(grid, number, body)):
            header, places = found
            titles = [
                [" ".join(title).strip()] + [""] * (len(header) - 1) for title in grid.rows[:number]
            ]
            rows = [[grid.rows[at[0]][at[1]] if at else "" for at in line] for line in places]
            above = [[grid.address(n, 0)] * len(header) for n in range(number + 1)]
            below = [[grid.address(*at) if at else "" for at in line] for line in places]
            return _Unfolded([*titles, header, *rows], grid.tab, addresses=above + below)
    return grid


def _role(heading: str) -> str | None:
    words = [word for word in words_in(heading) if not word.isdigit() and word != "p"]
    if len(words) > 1 and role_of(words[0]) == "player":
        words = words[1:]
    return (
        role_of(" ".join(words))
        if words
        else role_of(heading) or ("player" if heading[:1] in ("p", "P") else None)
    )


def _is_header(row: list[str]) -> bool:
    return sum(map(bool, row)) > 3 and any(_role(text) == "player" for text in row)


def _by_seat(
    grid: Grid, number: int, body: list[int]
) -> tuple[list[str], list[list[Place | None]]] | None:
    roles = list(map(_role, grid.rows[number]))
    names = [
        at for at, role in enumerate(roles) if role == "player" and is_name(grid.rows[body[0]][at])
    ]
    seats = [at for at, role in enumerate(roles) if role == "player"]
    theirs = {role: [at for at, r in enumerate(roles) if r == role] for role in OF_A_PLAYER}
    theirs = {"player": seats} | {
        role: ats for role, ats in theirs.items() if len(ats) == len(seats)
    }
    if len(names) < 2 or len(theirs) < 2:
        return None
    shared = [at for at, role in enumerate(roles) if role in OF_A_ROUND]
    lines: list[list[Place | None]] = [
        [(row, at) for at in (*shared, *columns)]
        for row in body
        for columns in zip(*theirs.values(), strict=True)
        if grid.rows[row][columns[0]]
    ]
    return [*(str(roles[at]) for at in shared), *theirs], lines


def _by_number(
    grid: Grid, number: int, body: list[int]
) -> tuple[list[str], list[list[Place | None]]] | None:
    header = grid.rows[number]
    keys = [at for at, text in enumerate(header) if role_of(text) in (*OF_A_ROUND, "player")]
    rest = [at for at, text in enumerate(header) if text and at not in keys]
    if len(rest) != 2 or not all(role_of(grid.rows[row][rest[0]]) in OF_A_PLAYER for row in body):
        return None
    kinds = list(dict.fromkeys(grid.rows[row][rest[0]] for row in body))
    entries: dict[tuple[str, ...], dict[str, int]] = {}
    for row in body:
        entry = entries.setdefault(tuple(grid.rows[row][at] for at in keys), {})
        if entry.setdefault(grid.rows[row][rest[0]], row) != row:
            return None
    lines = [
        [
            *((min(rows.values()), at) for at in keys),
            *((rows[kind], rest[1]) if kind in rows else None for kind in kinds),
        ]
        for rows in entries.values()
    ]
    return [*(header[at] for at in keys), *kinds], lines
