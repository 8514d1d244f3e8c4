"""Players across and rounds down or, turned on its side, players down and rounds across.

Each player has a block of cells in each round: one cell or several, beside or under each other.

    Cards  Anna    Bram
    1      1/1=12  1/0=-2
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import find_name
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import count_numeric, number_in, numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SCORES, role_of
from boerenstats.sheets.errors import Finding, finding
from boerenstats.sheets.layouts.draft import Draft, Hand, Slot, Table
from boerenstats.sheets.layouts.wide_columns import Column, Header, Panel, panels_of
from boerenstats.sheets.layouts.wide_header import headers_in
from boerenstats.sheets.layouts.wide_margin import Line, lines_of
from boerenstats.sheets.layouts.wide_rows import Lines, games_of, height_without_margin

_NARROW_BLOCK = 2  # columns, under either of which a final total may stand, as in merged cells
_SUMS_BY_CHANCE = 2  # players or different rows, in which one may be the sum of the others
_SECOND_OF_A_LABEL = 100  # sorts a label's second column after all first ones


def players_across(grid: Grid) -> Iterator[Table]:
    """Each table that has a row of names."""
    headers = headers_in(grid)
    ends = [header.top for header in headers[1:]] + [len(grid.rows)]
    for header, end in zip(headers, ends, strict=False):
        for panel in panels_of(header, grid.rows[header.body : end]):
            lines = lines_of(grid, panel, header.body)
            games = games_of(lines, _height(grid, panel, lines))
            if games[0].rounds:
                drafts = [_draft(grid, panel, game) for game in games]
                rows = range(header.top, games[-1].rounds[-1][-1].row + 1)
                table = Table(drafts, grid, rows, _columns(panel), _is_announced(panel, lines))
                table.used, table.unsure_of_players = _used(grid, panel, lines), True
                drafts[0].findings += _doubts(grid, header.top, panel)
                drafts[0].findings += _players_apart(grid, header.top, panel)
                drafts[0].findings += _other_names(grid, header, panel, games)
                yield table


def players_down(grid: Grid) -> Iterator[Table]:
    """Each table that has a column of names."""
    for table in players_across(grid.transposed()):
        yield replace(table, grid=grid, rows=table.columns, columns=table.rows)


def _used(grid: Grid, panel: Panel, lines: list[Line]) -> set[str]:
    """The cells of the margin that were read, and the zeros that a game starts from."""
    starts = [line.row for line in lines if not line.count and _is_zeros(grid, panel, line)]
    zeros = {grid.address(row, column.index) for row in starts for column in panel.theirs}
    return zeros.union(*(line.used for line in lines))


def _doubts(grid: Grid, top: int, panel: Panel) -> Iterator[Finding]:
    """Notices for a column that was read as its numbers look, against its heading."""
    for column in panel.theirs:
        if column.role and column.named and column.parts == 1 and not column.label:
            cell = grid.address(top, column.index)
            yield finding("sheets.word_as_name", cell, "notice", player=column.heading)
    for column in panel.margin:
        counters = [other for other in panel.margin if other.counts]
        if column.named and column.counts and (min(column.counts) > 1 or counters != [column]):
            cell = grid.address(top, column.index)
            yield finding("sheets.name_as_word", cell, "notice", heading=column.heading)


def _players_apart(grid: Grid, top: int, panel: Panel) -> Iterator[Finding]:
    """Notices for an empty column with several players on each side, where others have none."""
    if any(column.counts for column in panel.margin):
        return
    players = list(panel.players.items())
    gaps = [b[0].index - a[-1].index for (_, a), (_, b) in pairwise(players)]
    for (player, columns), gap in zip(players[2:-1], gaps[1:-1], strict=True):
        if gap > max(min(gaps), 1):
            cell = grid.address(top, columns[0].index)
            yield finding("sheets.players_apart", cell, "notice", player=player)


def _other_names(grid: Grid, header: Header, panel: Panel, games: list[Lines]) -> Iterator[Finding]:
    """Notices for a row of names that was passed over, so that the rounds under it went astray."""
    read = {line.row for game in games for lines in game.rounds for line in lines}
    for row in sorted(set(range(header.body, max(read))) - read):
        cells = {c.index: grid.rows[row][c.index] for c in panel.theirs}
        names = [at for at, text in cells.items() if is_name(text) and not date_in(text)]
        other = [at for at, text in cells.items() if text and text != grid.rows[header.top][at]]
        if names and other and not count_numeric(cells.values()):
            text, cell = grid.at(row, other[0])
            yield finding("sheets.other_names", cell, "notice", text=text)


def _columns(panel: Panel) -> range:
    theirs = [column.index for column in panel.theirs if column.filled]
    margin = [column.index for column in panel.margin if column.counts or column.role]
    return range(min(theirs + margin), max(theirs) + 1)


def _is_announced(panel: Panel, lines: list[Line]) -> bool:
    named = any(column.role in ("round", "cards") or column.has_captions for column in panel.margin)
    return named and any(line.count is not None for line in lines)


def _height(grid: Grid, panel: Panel, lines: list[Line]) -> int | None:
    """The rows to a round, if the margin says nothing about them."""
    if any(line.count is not None or line.role not in (None, "total") for line in lines):
        return None
    lines, theirs = [line for line in lines if line.filled and not line.role], panel.theirs
    numbers = [[number_in(grid.rows[line.row][c.index]) for c in theirs] for line in lines]
    return height_without_margin(lines, np.array(numbers, dtype=float))


def _draft(grid: Grid, panel: Panel, game: Lines) -> Draft:
    players, rounds = list(panel.players), _numbered_rounds(grid, panel, game)
    hands = [_hand(number, lines, players) for number, lines in rounds.items()]
    _mark_gaps(hands, list(rounds.values()))
    lines = [line for lines in rounds.values() for line in lines]
    draft = Draft(players, hands, dated=_first(lines, "dated"), label=_first(lines, "label"))
    draft.name = _first(lines, "game")
    draft.numbered = _first(lines, "round") is not None
    for seat, columns in enumerate(panel.players.values()):
        for slot, column in _slots(columns):
            _put_column(grid, draft, seat, slot, column, list(rounds.values()))
            if game.totals and (slot.label in (None, *SCORES) or len(columns) <= _NARROW_BLOCK):
                draft.put_final(seat, *grid.at(game.totals[0].row, column.index))
    _put_penalties(grid, panel, game, draft)
    if game.guessed:
        draft.doubt("sheets.new_game_guessed", 0, None, hands[0].cell, kind="notice")
    _leave_out_row_sums(draft)
    return draft


def _hand(number: int, lines: list[Line], players: list[str]) -> Hand:
    cards, trump, dealer, cell = (_first(lines, w) for w in ("cards", "trump", "dealer", "cell"))
    return Hand(number, cards, trump, find_name(dealer, players), cell)


def _mark_gaps(hands: list[Hand], rounds: list[list[Line]]) -> None:
    if any(line.count is not None for lines in rounds for line in lines):
        return
    gaps = [(b[0].row - a[-1].row) * b[0].after_gap for a, b in pairwise(rounds)]
    least = min(gaps, default=0)
    for hand, gap in zip(hands[1:], gaps, strict=True):
        hand.apart = gap > least


def _numbered_rounds(grid: Grid, panel: Panel, game: Lines) -> dict[int, list[Line]]:
    """The rounds in playing order, by the sheet's own numbers if those are in order."""
    rounds = [lines for lines in game.rounds if not _is_start(grid, panel, lines[0])] or game.rounds
    numbers = [_first(lines, "round") for lines in rounds]
    if None not in numbers and numbers == sorted(set(numbers), reverse=True):
        rounds, numbers = rounds[::-1], numbers[::-1]  # the latest round stands on top
    if None in numbers or numbers != sorted(set(numbers)) or numbers[0] < 1:
        return dict(enumerate(rounds, 1))
    return dict(zip(numbers, rounds, strict=True))


def _first(lines: list[Line], what: str) -> Any:
    return next((value for line in lines if (value := getattr(line, what)) is not None), None)


def _is_start(grid: Grid, panel: Panel, line: Line) -> bool:
    """Whether this is a "round 0" in which everyone stands at nothing."""
    return line.count == 0 and _is_zeros(grid, panel, line)


def _is_zeros(grid: Grid, panel: Panel, line: Line) -> bool:
    return not any(any(numbers_in(grid.rows[line.row][c.index])) for c in panel.theirs)


def _slots(columns: list[Column]) -> Iterator[tuple[Slot, Column]]:
    """A player's columns, each with a slot that is the same for every player."""
    seen: Counter[str | None] = Counter()
    for offset, column in enumerate(columns):
        role = role_of(column.label)
        label = role if role in (*OF_A_PLAYER, "dealer", None) else OTHER
        if column.filled or label:
            yield Slot(label, (_SECOND_OF_A_LABEL * seen[label] if label else offset,)), column
            seen[label] += 1


def _put_column(
    grid: Grid, draft: Draft, seat: int, slot: Slot, column: Column, rounds: list[list[Line]]
) -> None:
    for row, lines in enumerate(rounds):
        caption_alone = len(lines) > 1 and not lines[0].filled and not lines[0].role
        for down, line in enumerate(lines[caption_alone:]):
            text, cell = grid.at(line.row, column.index)
            if slot.label == "dealer" and text:
                draft.hands[row].dealer = draft.players[seat]
            elif slot.label != "dealer" and OTHER not in (slot.label, line.role):
                alike = [other.role for other in lines[:down]].count(line.role)
                place = (alike if line.role else down, *slot.place)
                draft.put(Slot(line.role or slot.label, place), row, seat, text, cell)


def _put_penalties(grid: Grid, panel: Panel, game: Lines, draft: Draft) -> None:
    """Take in the rows of penalties between the rounds."""
    for above, line in game.extras:
        row = min(max(above - 1, 0), len(draft.hands) - 1)
        for seat, columns in enumerate(panel.players.values()):
            for text, cell in (grid.at(line.row, column.index) for column in columns):
                if line.role in ("penalty", "adjustment") and any(numbers_in(text)):
                    draft.put(Slot(line.role, (0, 0)), row, seat, text, cell)


def _leave_out_row_sums(draft: Draft) -> None:
    """Empty a last "player" who is the sum of the others. It is then reported as unused."""
    rows = np.nan_to_num(np.vstack([draft.blank(), *draft.written.values()]))
    rows = np.unique(rows[rows.any(axis=1)], axis=0)
    if min(rows.shape) > _SUMS_BY_CHANCE and (rows[:, :-1].sum(axis=1) == rows[:, -1]).all():
        for matrix in draft.written.values():
            matrix[:, -1] = np.nan
