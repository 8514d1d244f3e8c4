"""What each column of a long table holds, from its heading or else from its cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from boerenstats.scoring.dates import date_in
from boerenstats.sheets.cells.captions import caption_of, is_name, role_over
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.schedules import counts_rounds, is_schedule, without_repeats
from boerenstats.sheets.cells.values import content_of, count_numeric, is_blank, number_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OF_A_ROUND, OTHER, role_of
from boerenstats.sheets.layouts.draft import Slot

_SAMPLE = 400  # rows that judge a column: several games
_NARROWEST = 3  # headings: with fewer, a row is a title or heads the final standings
_SHARED = 0.85  # of the rounds have one value for all players, in a column about the round
_CHANGING = 0.6  # of the rounds have a new hand size; a game's number changes far less often

Roles = Sequence[str | None]


@dataclass
class Plan:
    """How to read the rows under one header."""

    grid: Grid
    header: int | None
    rows: range
    columns: dict[str, int]  # the player, and what describes the round
    slots: dict[int, Slot]
    announced: set[str]  # the roles that a heading names

    @property
    def spare(self) -> frozenset[Slot]:
        """The numbers under unknown headings, where others have a known one."""
        unknown = frozenset(slot for slot in self.slots.values() if slot.label is None)
        return unknown if len(unknown) < len(self.slots) else frozenset()

    def text(self, row: int, role: str) -> str:
        """What a row has in the column of a role, if there is one."""
        return self.grid.rows[row][self.columns[role]] if role in self.columns else ""

    def cell(self, row: int, *roles: str) -> str:
        """The address in a row of the first of these roles that has a column."""
        columns = (self.columns[role] for role in roles if role in self.columns)
        return self.grid.address(row, next(columns, 0))

    def numbers(self, row: int) -> list[str]:
        """A row's cells for the player's own numbers."""
        return [self.grid.rows[row][index] for index in self.slots]


@dataclass
class _Sample:
    """The first rows of a table, by which its columns are judged."""

    rows: list[list[str]]
    player: int

    def first_players(self, index: int) -> list[int]:
        """The first player's numbers in a column."""
        theirs = (row for row in self.rows if row[self.player] == self.rows[0][self.player])
        return [n for row in theirs if (n := number_in(row[index])) is not None]

    def is_shared(self, index: int) -> bool:
        """Whether the players of a round all have the same in a column."""
        rounds = defaultdict[int, dict[str, str]](dict)
        names = [row[self.player] for row in self.rows]
        for row, name, number in zip(self.rows, names, _rounds_of(names), strict=True):
            rounds[number][name] = row[index]
        alike = [len(set(texts.values())) == 1 for texts in rounds.values() if len(texts) > 1]
        return bool(alike) and sum(alike) >= _SHARED * len(alike)

    def role_by_content(self, index: int, found: dict[str, int]) -> str | None:
        """What a column without a known heading says about the round, if anything."""
        if "date" not in found and all(date_in(row[index]) for row in self.rows):
            return "date"
        numbers = self.first_players(index)
        if not numbers or not self.is_shared(index):
            return None
        runs = without_repeats(numbers)
        if "round" not in found and numbers == runs and counts_rounds(numbers):
            return "round"
        sizes = is_schedule(numbers) and min(numbers) > 0 and len(runs) > _CHANGING * len(numbers)
        return "cards" if sizes else OTHER


def _rounds_of(names: list[str]) -> Iterator[int]:
    """The round of each row, from the names alone: sorted by player, or else round by round."""
    if names[1:2] == names[:1]:
        yield from (number for _, run in groupby(names) for number, _ in enumerate(run))
        return
    number, seen = 0, set[str]()
    for name in names:
        if name in seen:
            number, seen = number + 1, set()
        seen.add(name)
        yield number


def plans_in(grid: Grid) -> Iterator[Plan]:
    """A plan for each different header in a grid."""
    headers = [number for number, row in enumerate(grid.rows) if _is_header(row)]
    starts = [next(same) for _, same in groupby(headers, grid.rows.__getitem__)]
    for start, end in zip(starts, [*starts[1:], len(grid.rows)], strict=False):
        columns = zip(*grid.rows[start:end][:_SAMPLE], strict=True)
        roles = [
            "finished" if c[0].casefold() == "finished" else role_over(c[0], c) for c in columns
        ]
        above = caption_of(" ".join(grid.rows[start - 1]).strip()) if start else None
        yield from _plan(grid, start, range(start - bool(above and above.round), end), roles)
    if not headers:
        yield from _guessed_plan(grid)


def given_plan(grid: Grid, roles: Roles) -> Iterator[Plan]:
    """The plan for a table whose columns the caller has named, with or without a header."""
    given = [role or OTHER for role in [*roles, *[None] * grid.width][: grid.width]]
    theirs = [index for index, role in enumerate(given) if role in OF_A_PLAYER]
    data = (n for n, row in enumerate(grid.rows) if count_numeric(row[i] for i in theirs))
    if "player" in given and (start := next(data, None)) is not None:
        yield from _plan(grid, None, range(start, len(grid.rows)), given)


def _is_header(row: list[str]) -> bool:
    """Whether a row heads a column of names, and not rounds side by side: "Player, R1, R2"."""
    roles = [role_of(text) for text in row]
    if "player" not in roles or sum(map(bool, row)) < _NARROWEST or roles.count("bid") > 1:
        return False
    counted = sum(bool((caption := caption_of(text)) and caption.count) for text in row)
    return counted <= ("bid" in roles)


def _guessed_plan(grid: Grid) -> Iterator[Plan]:
    """The plan for a table whose column of names has no heading that we know, or none at all."""
    start = next((n for n, row in enumerate(grid.rows) if count_numeric(row) > 1), len(grid.rows))
    body = range(start, len(grid.rows))
    headers = [n for n in range(start) if sum(map(bool, grid.rows[n])) >= _NARROWEST]
    header = max(headers, default=None)
    named = [None] * grid.width if header is None else list(map(role_of, grid.rows[header]))
    rows = _first_rows(grid, body)
    for at in _recurring_names(rows, named):
        for plan in _plan(grid, header, body, [*named[:at], "player", *named[at + 1 :]]):
            counters = [plan.columns[role] for role in plan.columns.keys() & {"round", "cards"}]
            if header is not None and _are_stages(plan, rows, at):
                continue
            if "bid" in plan.announced or any(map(_Sample(rows, at).is_shared, counters)):
                yield plan
                return


def _are_stages(plan: Plan, rows: list[list[str]], at: int) -> bool:
    """Whether the "names" are letters such as B and T, while the real ones head the numbers."""
    unknown = not any(slot.label for slot in plan.slots.values()) and len(plan.slots) > 1
    return unknown and all(len(row[at]) == 1 for row in rows)


def _first_rows(grid: Grid, body: range) -> list[list[str]]:
    return [grid.rows[number] for number in body[:_SAMPLE] if count_numeric(grid.rows[number])]


def _recurring_names(rows: list[list[str]], roles: Roles) -> Iterator[int]:
    """The columns without a role that hold several names, each about twice or more."""
    for index, names in enumerate(zip(*rows, strict=True)):
        if not roles[index] and all(map(is_name, names)) and 1 < len(set(names)) <= len(names) / 2:
            yield index


def _plan(grid: Grid, header: int | None, body: range, named: Roles) -> Iterator[Plan]:
    rows = _first_rows(grid, body)
    players = [index for index, role in enumerate(named) if role == "player"]
    player = max(players, key=lambda index: sum(is_name(row[index]) for row in rows))
    sample = _Sample([row for row in rows if row[player] and not role_of(row[player])], player)
    if header is not None and len({row[player] for row in sample.rows} & {*grid.rows[header]}) > 1:
        return  # the names are headings too: these are the standings beside a wide table
    columns, slots = _sorted_out(sample, _told_apart(list(named), sample))
    if slots:
        announced = set(filter(None, named))
        yield Plan(grid, header, body, columns, dict(sorted(slots.items())), announced)


def _sorted_out(sample: _Sample, roles: Roles) -> tuple[dict[str, int], dict[int, Slot]]:
    """The columns that describe the round, and those with a player's own numbers."""
    columns, slots = {"player": sample.player}, {}
    for index, named in sorted(enumerate(roles), key=lambda item: item[1] is None):
        texts = [row[index] for row in sample.rows if not is_blank(row[index])]
        if not texts and named in (None, "round", "cards"):
            continue
        role = named or sample.role_by_content(index, columns)
        numeric = not texts or list(map(content_of, texts)).count(None) < len(texts) / 2
        if role and role in (*OF_A_ROUND, "finished"):
            columns.setdefault(role, index)
        elif numeric and role in (*OF_A_PLAYER, None):
            slots[index] = Slot(role, (index,))
    return columns, slots


def _told_apart(roles: list[str | None], sample: _Sample) -> Roles:
    """Settle the headings with two meanings: "tricks" or "hand" for cards, "game" for the round."""
    for role in ("tricks", "round"):
        if roles.count(role) > 1 and "cards" not in roles:
            shared = [i for i, other in enumerate(roles) if other == role and sample.is_shared(i)]
            shared.sort(key=lambda index: not counts_rounds(sample.first_players(index)))
            for index in shared[-1:]:
                roles[index] = "cards"
    if "game" in roles and "round" not in roles and {"bid", "cards"}.intersection(roles):
        numbers = sample.first_players(roles.index("game"))
        if 1 < len(numbers) == len(without_repeats(numbers)):
            roles[roles.index("game")] = "round"
    return roles
