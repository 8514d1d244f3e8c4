"""The games in a file's grids: by the user's layout, or else by the best one that is proposed."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

import numpy as np

from boerenstats.sheets.cells.grid import Grid, prefix_of
from boerenstats.sheets.checks.slips import check_finals, check_rounds, with_cells
from boerenstats.sheets.checks.unused import numeric_cells, used_by
from boerenstats.sheets.choosing import Choice, Tab, tabs_of
from boerenstats.sheets.errors import (
    Finding,
    Kind,
    NoGameError,
    NothingFoundError,
    SheetError,
    finding,
    message_of,
)
from boerenstats.sheets.inference.complete_game import add_up, fill_in, games_of, void_tricks_in
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.layout import IGNORED, Part, parts_of
from boerenstats.sheets.layouts.reader import drafts_by, records_of
from boerenstats.sheets.layouts.titles import date_by_titles
from boerenstats.sheets.options import Options
from boerenstats.sheets.verify.fit import fit_of
from boerenstats.text import Words, progress


@dataclass
class Found:
    """What a file's tables hold."""

    games: list[Game] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # about what was left out
    used: set[str] = field(default_factory=set)  # the addresses of the cells that are accounted for
    choices: list[Choice] = field(default_factory=list)  # of the tables that nobody described


def games_in(grids: list[Grid], options: Options) -> Found:
    """The games of a file's tabs, checked and complete. It raises if there is none."""
    stated = [parts_of(grid, options.layout) for grid in grids]
    parts = [part for own in stated for part in own or ()]
    found = Found(used={cell for grid in grids for cell in options.ignored(grid)})
    tables = [games_of(drafts_by(parts), options.scoring)] if parts else []
    found.used.update(*map(_ignored, parts))
    free = [
        options.relabelled(grid) for grid, own in zip(grids, stated, strict=True) if own is None
    ]
    tabs = tabs_of(free, options, has_games=bool(tables))
    for tab in tabs:
        found.choices += tab.choices
        found.findings += _left_out(tab)
        for choice in tab.choices:
            tables.append(choice.best.games)
            found.used |= choice.best.proposal.explained if options.order else set()
            found.used.update(*(doubt.cells for doubt in choice.doubts if doubt.leaves_out))
    tables = [
        games
        for at, games in enumerate(tables)
        if not (at and _restates(games, tables[at - 1], found))
    ]
    if any(_may_be_one(above[-1], below[0]) for above, below in pairwise(tables)):
        parts += [part for choice in found.choices for part in choice.best.proposal.parts]
        tables = [games_of(drafts_by(parts), options.scoring)]
    if not tables:
        raise _most_telling([error for tab in tabs for error in tab.errors])
    for games in progress(tables, Words()("sheets.reading")):
        _work_out(games)
        found.games += games
    drafts = defaultdict(list)
    for game in found.games:
        drafts[prefix_of(next(iter(game.draft.cells.values())))].append(game.draft)
    for grid in grids:
        date_by_titles(grid, drafts[grid.prefix])
    found.used.update(*map(used_by, found.games))
    return found


def _may_be_one(above: Game, below: Game) -> bool:
    """Whether two tables may hold the later rounds of one game, or its points and its totals."""
    other_scores = above.draft.written.keys().isdisjoint(below.draft.written)
    return below.draft.hands[0].number > 1 or (other_scores and above.bid.shape == below.bid.shape)


def _restates(games: list[Game], above: list[Game], found: Found) -> bool:
    """Whether a table shows the game above it again with less, as some apps add the paper sheet."""
    one, other = above[0], games[0]
    if len(games) + len(above) > 2 or not other.draft.written.keys() < one.draft.written.keys():
        return False
    if sorted(one.draft.players) != sorted(other.draft.players):
        return False
    seats = list(map(one.draft.players.index, other.draft.players))
    pairs = ((one.draft[role][:, seats], matrix) for role, matrix in other.draft.written.items())
    if same := all(np.array_equal(*pair, equal_nan=True) for pair in pairs):
        found.used |= used_by(other)
    return same


def _ignored(part: Part) -> set[str]:
    rows = [row for row, said in records_of(part).items() if said == IGNORED and row in part.rows]
    columns = [at for at, said in part.fields.items() if said == IGNORED]
    places = (*product(rows, part.columns), *product(part.rows, columns))
    return {part.grid.address(row, at) for row, at in places}


def _work_out(games: list[Game]) -> None:
    """Check the games of one table, fill in what is certain, and give each entry its points."""
    for game in games:
        if game.lacks_hand_sizes:
            if (cards := fit_of(game).cards) is None:
                cell = game.draft.cell(0, 0, "tricks")
                game.draft.findings.append(finding("sheets.no_schedule", cell, "notice"))
            else:
                game.cards = cards
    void_tricks = void_tricks_in(games)
    for game in progress(games, Words()("sheets.reading")):
        sound = check_rounds(game, void_tricks)  # little follows from a round with a slip
        fill_in(game, sound & (not void_tricks))
        add_up(game)
        check_finals(game)
        game.draft.findings = with_cells(game.draft)


def _left_out(tab: Tab) -> list[Finding]:
    """The finding for a tab that has numbers and no game, beside others that do."""
    if tab.choices or not (error := _most_telling(tab.errors)) or isinstance(error, NoGameError):
        return []
    cells: Collection[str] = numeric_cells(tab.grid)
    kind: Kind = "unread"
    found = finding("sheets.tab_skipped", None, kind, tab=tab.grid.tab, cause=message_of(error))
    return [replace(found, cells=tuple(cells))]


def _most_telling(errors: list[SheetError]) -> SheetError:
    """A fault in a game says more than the lack of one, and any cause more than none."""
    found = [*errors, NothingFoundError("sheets.no_game")]
    return min(found, key=lambda e: (isinstance(e, NoGameError), isinstance(e, NothingFoundError)))
