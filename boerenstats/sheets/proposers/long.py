"""Tables with a column of names, as other apps export them.

round  player  bid  tricks          round  player 1  bid 1  player 2  bid 2
1      Anna    1    1               1      Anna      1      Bram      1
1      Bram    1    0
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import content_of, count_numeric
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OF_A_ROUND, OTHER, role_of
from boerenstats.sheets.errors import ContradictionError
from boerenstats.sheets.layouts.layout import IGNORED, PLAYER
from boerenstats.sheets.proposers.table import (
    SAMPLE,
    Table,
    as_margin,
    counts_in,
    labelled_rows,
    margin_role,
)

_UNHEADED = 6.0  # the odds against a column of names that no heading calls so


def tables_in(grid: Grid, *, headed: bool) -> Iterator[list[Table]]:
    """For each table, the ways to read it: of those whose names are `headed` as such, or not."""
    tops: list[int] = []
    for at, (row, below) in enumerate(pairwise(grid.rows)):
        if (
            sum(map(bool, row)) > 1
            and not any(map(_has_numbers, row))
            and not (tops and row == grid.rows[tops[-1]])
        ):
            says_players = "player" in map(_role, row)
            if says_players or (not headed and count_numeric(below)):
                tops.append(at)
    if not headed and not tops:
        tops = [-1]
    for top, stop in pairwise([*tops, len(grid.rows)]):
        header = grid.rows[top] if top >= 0 else [""] * grid.width
        if headed == ("player" in map(_role, header)):
            ways = _ways(grid, header, range(top + 1, stop))
            yield [way if headed else replace(way, odds=_UNHEADED) for way in ways]


def as_told(grid: Grid, roles: Sequence[str | None]) -> Iterator[list[Table]]:
    """The table whose columns have these roles, from its first column that is not empty."""
    left = next((at for at in range(grid.width) if any(row[at] for row in grid.rows)), 0)
    header = [*[""] * left, *(role or "note" for role in roles), *[""] * grid.width][: grid.width]
    yield list(_ways(grid, header, range(len(grid.rows)), told=True))


def _has_numbers(text: str) -> bool:
    content = content_of(text)
    return bool(content and content.numbers and content.mark is None)


def _role(heading: str) -> str | None:
    return role_of(heading) or role_of(re.sub(r"\d+", " ", heading))


def _ways(grid: Grid, header: list[str], rows: range, *, told: bool = False) -> Iterator[Table]:
    body = [grid.rows[row] for row in rows[:SAMPLE] if count_numeric(grid.rows[row])]
    roles = list(map(_role, header))
    named = [at for at, role in enumerate(roles) if role == "player" and not _is_numeric(body, at)]
    named = named or [at for at, role in enumerate(roles) if role == "player"][:1]
    if not named:
        named = [at for at, role in enumerate(roles) if not role and _holds_names(body, at)]
    seats = [at for at in named if at + 1 < grid.width and _is_numeric(body, at + 1)]
    if seats and seats[-1] < named[-1] and named[0] and _is_numeric(body, named[0] - 1):
        raise ContradictionError("sheets.number_first", cell=grid.address(rows.start, named[0] - 1))
    if len({b - a for a, b in pairwise(seats)}) == 1:
        step = seats[1] - seats[0]  # the last seats may be taken in only a few games
        later = range(seats[-1] + step, grid.width - 1, step)
        seats += takewhile(lambda at: _holds_names([row for row in body if row[at]], at), later)
        yield _table(grid, header, rows, body, seats, told)
        return
    for at in [at for at in named if roles[at] or len({row[at] for row in body}) > 1][:2]:
        table = _table(grid, header, rows, body, [at], told)
        others = set(table.columns) - set(table.owners) - set(table.margin)
        fullest = max(table.owners, key=lambda n: (sum(bool(row[n]) for row in body), n), default=0)
        labelled = [  # a column says which number each row has
            replace(table, kinds=kinds, owners={fullest: (None, 0)}, one_each=False)
            for other in others
            if table.owners and (kinds := labelled_rows(grid, rows, other))
        ]
        known = [way for way in labelled if len({*way.kinds.values()} & {*OF_A_PLAYER}) > 1]
        yield from (*known, table, *(labelled if len(table.owners) == 1 and not known else ()))


def _is_numeric(body: list[list[str]], at: int) -> bool:
    """Whether most of a column's cells that are written hold numbers, ticks or crosses."""
    contents = [content_of(row[at]) for row in body]
    written = [content for content in contents if content is None or content != ((), None)]
    return sum(content is not None for content in written) > len(written) / 2


def _holds_names(body: list[list[str]], at: int) -> bool:
    names = [row[at] for row in body if is_name(row[at])]
    return len(names) > len(body) / 2


def _table(
    grid: Grid, header: list[str], rows: range, body: list[list[str]], names: list[int], told: bool
) -> Table:
    roles = {at: _role(heading) for at, heading in enumerate(header) if at not in names}
    # One player's rounds. With a column of names for each seat, every row is a round.
    own = [row for row in body if names[1:] or row[names[0]] == body[0][names[0]]]
    margin: dict[int, str | None] = {
        at: role for at, role in roles.items() if told and role in OF_A_ROUND
    }
    margin = margin or _margin(header, body, own if len(own) > 2 else body, names)
    owners: dict[int, tuple[str | None, Hashable]] = {}
    for at, role in roles.items():
        if not (margin.get(at) or role in OF_A_ROUND) and (
            role in OF_A_PLAYER or (_is_numeric(body, at) and "id" not in words_in(header[at]))
        ):
            seat = max((name for name in names if name < at), default=names[0])
            kind = role if role in (*OF_A_PLAYER, OTHER) else at - seat
            twice = len(names) == 1 and (None, kind) in owners.values()
            owners[at] = None, (kind, at) if twice else kind
    headed_first = dict(sorted(margin.items(), key=lambda item: not roles[item[0]]))
    fields = as_margin(headed_first, own, len(body) * (len(names) > 1))
    fields |= dict.fromkeys(names, PLAYER)
    sums = {row: IGNORED for row in rows if role_of(grid.rows[row][names[0]]) in ("total", OTHER)}
    keys = [at for at, meaning in fields.items() if meaning.roles[0] in ("game", "date", "player")]
    counters = [at for at, meaning in fields.items() if meaning.roles[0] in ("round", "cards")]
    one_round = bool(counters) and len({row[counters[0]] for row in body}) == 1
    one_each = not one_round and len({tuple(row[at] for at in keys) for row in body}) == len(body)
    table = Table(grid, rows, range(grid.width), tuple(header), fields, owners, records=sums)
    return replace(table, one_each=one_each, guessed=any(is_name(header[at]) for at in counters))


def _margin(
    header: list[str], body: list[list[str]], own: list[list[str]], names: list[int]
) -> dict[int, str | None]:
    """The columns that describe a round or a game. One player's `own` rows show how they count."""
    margin: dict[int, str | None] = {}
    roles = list(map(_role, header))
    for at, (heading, role) in enumerate(zip(header, roles, strict=True)):
        before_the_names = at < names[0]
        if role == "tricks" and before_the_names and roles.count(role) > 1:
            margin[at] = "cards"
        elif at not in names and (
            role in OF_A_ROUND or (not role and (before_the_names or _is_shared(body, at)))
        ):
            samples = (own, body) if role or len({row[at] for row in body}) < len(body) else (own,)
            found = (margin_role(heading, [row[at] for row in rows]) for rows in samples)
            margin[at] = next(filter(None, found), role if role == "round" else None)
    games = [at for at, role in margin.items() if role == "game"]
    if games and "round" not in margin.values() and "bid" in roles:  # as some call a round
        counts = counts_in(row[games[0]] for row in own)
        margin[games[0]] = "round" if len(counts) == len(set(counts)) > 1 else "game"
    return margin


def _is_shared(body: list[list[str]], at: int) -> bool:
    """Whether a column mostly says the same as in the row above, as the number of a round does."""
    return sum(row[at] == above[at] for above, row in pairwise(body)) >= len(body) / 2
