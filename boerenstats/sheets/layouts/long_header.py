"""What each column of a long table holds, from its heading or else from its cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from boerenstats.sheets.cells import (
    caption_of,
    content_of,
    is_blank,
    is_name,
    number_in,
    numbers_in,
)
from boerenstats.sheets.dates import date_in
from boerenstats.sheets.draft import Slot
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.schedules import counts_rounds, is_schedule, without_repeats
from boerenstats.sheets.vocabulary import OF_A_PLAYER, OF_A_ROUND, role_of

_SAMPLE = 400  # rows that are enough to judge a column by


@dataclass
class Plan:
    """How to read the rows under one header."""

    header: int | None
    rows: range
    columns: dict[str, int]  # the player, and what describes the round
    slots: dict[int, Slot]
    spare: frozenset[Slot]
    announced: set[str]  # the roles that a heading names

    def carried(self, grid: Grid) -> list[str]:
        """The roles that are written once and hold for the rows below, as in merged cells."""
        rows = [
            row
            for row in grid.rows[self.rows.start : self.rows.stop]
            if any(numbers_in(row[i]) for i in self.slots)
        ]
        return [
            role
            for role, index in self.columns.items()
            if role in ("game", "date", "round", "cards", "player")
            and sum(not row[index] for row in rows) >= 0.45 * len(rows)
        ]


def plans_in(grid: Grid, roles: Sequence[str | None] | None) -> Iterator[Plan]:
    """A plan for each different header in a grid."""
    if roles is not None:
        given = [*roles, *[None] * grid.width][: grid.width]
        data = (n for n, row in enumerate(grid.rows) if _has_numbers(row, given))
        if "player" in given and (start := next(data, None)) is not None:
            yield from _plan(
                grid, None, range(start, len(grid.rows)), [r or "other" for r in given]
            )
        return
    headers = [number for number, row in enumerate(grid.rows) if _is_header(row)]
    starts = [next(same) for _, same in groupby(headers, grid.rows.__getitem__)]
    for start, end in zip(starts, [*starts[1:], len(grid.rows)], strict=False):
        named = [
            "finished" if text.casefold() == "finished" else role_of(text)
            for text in grid.rows[start]
        ]
        above = caption_of(" ".join(grid.rows[start - 1]).strip()) if start else None
        yield from _plan(grid, start, range(start - bool(above and above.round), end), named)
    if not headers:
        yield from _unannounced(grid)


def _has_numbers(row: list[str], roles: list[str | None]) -> bool:
    return any(role in OF_A_PLAYER and numbers_in(t) for t, role in zip(row, roles, strict=True))


def _is_header(row: list[str]) -> bool:
    roles = [role_of(text) for text in row]
    if "player" not in roles or sum(map(bool, row)) < 3 or roles.count("bid") > 1:
        return False
    counted = sum(bool((caption := caption_of(text)) and caption.count) for text in row)
    return counted == 0 or (counted == 1 and "bid" in roles)


def _unannounced(grid: Grid) -> Iterator[Plan]:
    """A table whose column of names has no heading that we know, or no headings at all."""
    data = (n for n, row in enumerate(grid.rows) if sum(bool(numbers_in(t)) for t in row) > 1)
    if (start := next(data, None)) is None:
        return
    header = next((n for n in range(start)[::-1] if sum(map(bool, grid.rows[n])) > 2), None)
    named = [None] * grid.width if header is None else list(map(role_of, grid.rows[header]))
    rows = [row for row in grid.rows[start : start + _SAMPLE] if any(map(numbers_in, row))]
    for index, role in enumerate(named):
        names = [row[index] for row in rows]
        if role is None and all(map(is_name, names)) and 2 <= len(set(names)) <= len(names) / 2:
            guessed = [*named[:index], "player", *named[index + 1 :]]
            for plan in _plan(grid, header, range(start, len(grid.rows)), guessed):
                counters = [plan.columns[r] for r in ("round", "cards") if r in plan.columns]
                if "bid" in plan.announced or any(_of_a_round(rows, index, c) for c in counters):
                    yield plan
                    return


def _plan(
    grid: Grid, header: int | None, body: range, named: Sequence[str | None]
) -> Iterator[Plan]:
    sample = grid.rows[body.start : min(body.stop, body.start + _SAMPLE)]
    rows = [row for row in sample if any(map(numbers_in, row))]
    players = [index for index, role in enumerate(named) if role == "player"]
    player = max(players, key=lambda index: sum(is_name(row[index]) for row in rows))
    rows = [row for row in rows if row[player] and role_of(row[player]) is None]
    if header is not None and len({row[player] for row in rows} & set(grid.rows[header])) > 1:
        return  # the names are headings too: these are the standings beside a wide table
    columns, slots = {"player": player}, {}
    roles = _told_apart(list(named), rows, player)
    for index, role in sorted(enumerate(roles), key=lambda item: item[1] is None):
        texts = [row[index] for row in rows if not is_blank(row[index])]
        numeric = sum(content_of(text) is not None for text in texts) > len(texts) / 2
        if role is None and texts:
            role = _by_content(rows, player, index, columns)
        if role in (*OF_A_ROUND, "finished") and (texts or role not in ("round", "cards")):
            columns.setdefault(role, index)
        elif (role in OF_A_PLAYER and (numeric or not texts)) or (role is None and numeric):
            slots[index] = Slot(role, (index,))
    labels = {slot.label for slot in slots.values()}
    if {"bid", "tricks"} <= labels and labels & {"points", "total"}:
        slots = {index: slot for index, slot in slots.items() if slot.label}
    spare = frozenset(slot for slot in slots.values() if slot.label is None and labels != {None})
    if slots:
        yield Plan(
            header, body, columns, dict(sorted(slots.items())), spare, set(filter(None, named))
        )


def _told_apart(roles: list[str | None], rows: list[list[str]], player: int) -> list[str | None]:
    """Settle the headings that have two meanings, such as "hand", "game" and "tricks"."""
    for role in ("tricks", "round"):
        alike = [index for index, other in enumerate(roles) if other == role]
        if len(alike) > 1 and "cards" not in roles:
            shared = [index for index in alike if _of_a_round(rows, player, index)]
            sizes = [i for i in shared if not counts_rounds(_of_first(rows, player, i))] or shared
            for index in sizes[-1:]:
                roles[index] = "cards"
    if "game" in roles and "round" not in roles:
        numbers = _of_first(rows, player, roles.index("game"))
        once_each = len(numbers) > 1 and numbers == without_repeats(numbers)
        if once_each and ("bid" in roles or "cards" in roles):
            roles[roles.index("game")] = "round"
    return roles


def _by_content(
    rows: list[list[str]], player: int, index: int, found: dict[str, int]
) -> str | None:
    if all(date_in(row[index]) for row in rows) and "date" not in found:
        return "date"
    numbers = _of_first(rows, player, index)
    if not numbers or not _of_a_round(rows, player, index):
        return None
    if numbers == without_repeats(numbers) and counts_rounds(numbers) and "round" not in found:
        return "round"
    steady = is_schedule(numbers) and len(without_repeats(numbers)) > 0.6 * len(numbers)
    return "cards" if steady and min(numbers) > 0 and "cards" not in found else "other"


def _of_first(rows: list[list[str]], player: int, index: int) -> list[int]:
    """The first player's numbers in a column."""
    numbers = (number_in(row[index]) for row in rows if row[player] == rows[0][player])
    return [number for number in numbers if number is not None]


def _of_a_round(rows: list[list[str]], player: int, index: int) -> bool:
    """Whether the players of a round all have the same in a column."""
    rounds: list[dict[str, str]] = [{}]
    if len(rows) > 1 and rows[0][player] == rows[1][player]:  # sorted by player
        for name, theirs in groupby(rows, lambda row: row[player]):
            for number, row in enumerate(theirs):
                rounds += [{}] * (number == len(rounds))
                rounds[number][name] = row[index]
    else:
        for row in rows:
            rounds += [{}] * (row[player] in rounds[-1])
            rounds[-1][row[player]] = row[index]
    full = [set(texts.values()) for texts in rounds if len(texts) > 1]
    return bool(full) and sum(len(texts) == 1 for texts in full) >= 0.85 * len(full)
