"""Players across and rounds down. Turned on its side, it is players down and rounds across.

Each player has a block of cells in each round: one cell or several, beside or under each other.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.names import find_name
from boerenstats.sheets.cells import number_in, numbers_in
from boerenstats.sheets.draft import Draft, Hand, Slot, Table
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.layouts.headers import Column, Panel, headers_in, panels_of
from boerenstats.sheets.layouts.margins import Line, Lines, games_of, lines_of
from boerenstats.sheets.likelihood import steps_of
from boerenstats.sheets.schedules import is_schedule
from boerenstats.sheets.vocabulary import OF_A_PLAYER, OTHER, role_of


def tables_in(grid: Grid) -> Iterator[Table]:
    """Each table of this layout."""
    headers = headers_in(grid)
    ends = [header.top for header in headers[1:]] + [len(grid.rows)]
    for header, end in zip(headers, ends, strict=False):
        for panel in panels_of(header, grid.rows[header.body : end]):
            lines, announced = lines_of(grid, panel, header.body)
            uncounted = all(line.count is None and line.role in (None, "total") for line in lines)
            games = games_of(lines, _period(grid, panel, lines) if uncounted else None)
            if not games:
                continue
            theirs = [c.index for columns in panel.players.values() for c in columns if c.filled]
            margin = [column.index for column in panel.beside if column.counts or column.role]
            rows = range(header.top, games[-1].rounds[-1][-1].row + 1)
            columns = range(min(theirs + margin), max(theirs) + 1)
            drafts = [_draft(grid, panel, game) for game in games]
            yield Table(drafts, *((columns, rows) if grid.turned else (rows, columns)), announced)


def _period(grid: Grid, panel: Panel, lines: list[Line]) -> int:
    """The rows to a round in a table without a margin. It also finds a row of final totals."""
    columns = [column.index for columns in panel.players.values() for column in columns]
    lines = [line for line in lines if line.filled and not line.role]
    rows = np.array(
        [[number_in(grid.rows[line.row][at]) for at in columns] for line in lines], dtype=float
    )
    if len(rows) < 4 or np.isnan(rows).all():
        return 1
    written = ~np.isnan(rows[-1])
    above = np.nansum(rows[:-1], axis=0)[written], rows[-2][written]
    sums, again = (written.sum() > 1 and (rows[-1][written] == row).all() for row in above)
    if sums or (again and lines[-1].after_gap):
        lines[-1].role, rows = "total", rows[:-1]
    return next((height for height in (2, 3) if _repeats_every(height, rows)), 1)


def _repeats_every(height: int, rows: Floats) -> bool:
    sums, shapes = np.nansum(rows, axis=1).astype(int).tolist(), np.isnan(rows).tolist()
    if shapes[height:] == shapes[:-height] and shapes[1:] != shapes[:-1]:
        return True
    if len(rows) < 4 * height or is_schedule(sums):
        return False
    layers = [rows[n::height][: len(rows) // height] for n in range(height)]
    small = [
        ((layer >= 0) & (layer < 9))[~np.isnan(layer)].mean() if not np.isnan(layer).all() else 1
        for layer in layers
    ]
    tricks = any(is_schedule(sums[n::height]) and small[n] > 0.9 for n in range(height))
    totals = any((a == steps_of(b)).mean() > 0.7 for a, b in permutations(layers, 2))
    return tricks or totals or (max(small) > 0.97 and min(small) < 0.25)


def _draft(grid: Grid, panel: Panel, game: Lines) -> Draft:
    rounds = [lines for lines in game.rounds if not _is_start(grid, panel, lines)] or game.rounds
    numbers = [_first(lines, "round") for lines in rounds]
    if None not in numbers and numbers == sorted(set(numbers), reverse=True):
        rounds, numbers = rounds[::-1], numbers[::-1]  # the latest round stands on top
    if None in numbers or numbers != sorted(set(numbers)) or numbers[0] < 1:
        numbers = list(range(1, len(rounds) + 1))
    players = list(panel.players)
    hands = [
        Hand(
            number,
            _first(lines, "cards"),
            _first(lines, "trump"),
            find_name(_first(lines, "dealer"), players),
            _first(lines, "cell"),
        )
        for number, lines in zip(numbers, rounds, strict=True)
    ]
    everything = [line for lines in rounds for line in lines]
    draft = Draft(
        players, hands, dated=_first(everything, "dated"), label=_first(everything, "label")
    )
    draft.numbered = _first(everything, "round") is not None
    for seat, columns in enumerate(panel.players.values()):
        for across, label, column in _places(columns):
            for row, lines in enumerate(rounds):
                for down, line in enumerate(_with_numbers(lines)):
                    text, cell = (
                        grid.rows[line.row][column.index],
                        grid.address(line.row, column.index),
                    )
                    if label == "dealer" and text:
                        hands[row].dealer = players[seat]
                    elif OTHER not in (label, line.role) and label != "dealer":
                        alike = [other.role for other in lines[:down]].count(line.role)
                        place = (alike if line.role else down, across)
                        draft.put(Slot(line.role or label, place), row, seat, text, cell)
            for line in (
                game.totals[:1] if label in (None, "points", "total") or len(columns) < 3 else ()
            ):
                if (total := number_in(grid.rows[line.row][column.index])) is not None:
                    draft.finals.append((seat, total, grid.address(line.row, column.index)))
    _take_extras(grid, panel, game, draft)
    if game.guessed:
        draft.doubt("sheets.new_game_guessed", 0, None, hands[0].cell, "notice")
    _drop_row_sums(draft)
    return draft


def _first(lines: list[Line], what: str) -> Any:
    return next((value for line in lines if (value := getattr(line, what)) is not None), None)


def _with_numbers(lines: list[Line]) -> list[Line]:
    """A round's rows, without a caption that has a row to itself."""
    return lines[1:] if len(lines) > 1 and not lines[0].filled and not lines[0].role else lines


def _is_start(grid: Grid, panel: Panel, lines: list[Line]) -> bool:
    """Whether this is a "round 0" in which everyone stands at nothing."""
    texts = (grid.rows[lines[0].row][c.index] for cs in panel.players.values() for c in cs)
    return lines[0].count == 0 and not any(any(numbers_in(text)) for text in texts)


def _places(columns: list[Column]) -> Iterator[tuple[int, str | None, Column]]:
    """A player's columns, each with a number that is the same for every player."""
    seen: Counter[str | None] = Counter()
    for offset, column in enumerate(c for c in columns if c.filled or c.label):
        role = role_of(column.label)
        label = role if role in (*OF_A_PLAYER, "dealer") else OTHER if role else None
        if column.filled or label:
            yield 100 * seen[label] if label else offset, label, column
            seen[label] += 1


def _take_extras(grid: Grid, panel: Panel, game: Lines, draft: Draft) -> None:
    """Rows between the rounds: a penalty is kept, and anything else is reported."""
    for above, line in game.extras:
        row = min(max(above - 1, 0), len(draft.hands) - 1)
        cells = [
            (seat, text, grid.address(line.row, column.index))
            for seat, columns in enumerate(panel.players.values())
            for column in columns
            for text in [grid.rows[line.row][column.index]]
            if any(numbers_in(text))
        ]
        if line.role in ("penalty", "adjustment"):
            for seat, text, cell in cells:
                draft.put(Slot(line.role, (0, 0)), row, seat, text, cell)
        elif len(cells) > 1 and line.role != OTHER:
            draft.doubt("sheets.row_skipped", row, None, cells[0][2], "notice")


def _drop_row_sums(draft: Draft) -> None:
    """Empty a last "player" who is only the sum of the others."""
    matrices = list(draft.written.values())
    if len(draft.players) > 2 and len(draft.hands) > 2 and matrices:
        sums = (np.nansum(m[:, :-1], axis=1) == np.nan_to_num(m[:, -1]) for m in matrices)
        if all(same.all() for same in sums):
            for matrix in matrices:
                matrix[:, -1] = np.nan
