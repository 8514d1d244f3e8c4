"""From the grids of a file to its games: find the tables, work them out, and check them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import role_of
from boerenstats.sheets.checks.slips import check_finals, check_rounds
from boerenstats.sheets.checks.unused import unused_rows, unused_tab, unused_table
from boerenstats.sheets.errors import Finding, NoGameError, SheetError
from boerenstats.sheets.inference.column_roles import assign_roles
from boerenstats.sheets.inference.complete_game import add_up, fill_in, games_of
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts import LAYOUTS, long, stated
from boerenstats.sheets.layouts.draft import Table
from boerenstats.sheets.layouts.joining import joined
from boerenstats.sheets.layouts.titles import read_titles
from boerenstats.sheets.options import Options

_TOP_ROWS, _WIDE_HEADER = 5, 4  # where a header is looked for, and the cells that make it one


@dataclass
class _Tab:
    """What one tab gave: games with the findings about the rest, or else an error."""

    grid: Grid
    tables: list[Table] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    error: SheetError | None = None


def games_in(grids: list[Grid], options: Options) -> tuple[list[Game], list[Finding]]:
    """The games of a file's tabs, and what was left out. If that is everything, it raises."""
    if options.on_grids:
        options.on_grids(grids)
    tabs = _with_parts_joined([_read_tab(options.relabelled(g), options) for g in grids], options)
    games = [game for tab in tabs for game in tab.games]
    if not games:
        raise _most_telling([tab.error for tab in tabs])
    left_out = (unused_tab(tab.grid, tab.error) if tab.error else tab.findings for tab in tabs)
    return games, [found for findings in left_out for found in findings]


def _with_parts_joined(tabs: list[_Tab], options: Options) -> list[_Tab]:
    """Tabs such as "Bids" and "Tricks" as one, if together they hold one game."""
    parts = [tab for tab in tabs if len(tab.tables) == 1 and tab.tables[0].role]
    whole = joined([tab.tables[0] for tab in parts])
    if not len(whole) == 1 < len(parts):
        return tabs
    together = _read_tables(parts[0].grid, whole, options)
    together.findings = []
    return [*(tab for tab in tabs if all(tab is not part for part in parts)), together]


def _read_tab(grid: Grid, options: Options) -> _Tab:
    """The tab in the first layout in which it holds a game."""
    tries = []
    for layout in _layouts(grid, options):
        try:
            tables = sorted(layout(grid), key=lambda table: (table.rows.start, table.columns.start))
        except SheetError as error:
            return _Tab(grid, error=error)
        read_titles(tables)
        tries.append(_read_tables(grid, tables, options))
        if tries[-1].games:
            return tries[-1]
    errors = [tab.error for tab in tries]
    if any(map(_lacks_names, grid.rows[:-1][:_TOP_ROWS])):  # headings with rows under them
        errors.append(NoGameError("sheets.no_names"))
    return _Tab(grid, next((t.tables for t in tries if t.tables), []), error=_most_telling(errors))


def _layouts(grid: Grid, options: Options) -> Sequence[Callable[[Grid], Iterator[Table]]]:
    if said := options.stated(grid):
        return [partial(stated.tables_in, stated=said)]
    return [partial(long.tables_in, roles=options.order)] if "player" in options.order else LAYOUTS


def _lacks_names(header: list[str]) -> bool:
    return list(map(role_of, header)).count("bid") == 1 and sum(map(bool, header)) >= _WIDE_HEADER


def _read_tables(grid: Grid, tables: list[Table], options: Options) -> _Tab:
    tab, errors = _Tab(grid, tables), list[SheetError | None]()
    for table in joined(tables):
        try:
            tab.games += _read_table(table, options)
        except SheetError as error:
            errors.append(error)
            tab.findings += unused_table(table, error)
    if tab.games:
        tab.findings += unused_rows(tables)
    else:
        tab.error = _most_telling(errors)
    return tab


def _read_table(table: Table, options: Options) -> list[Game]:
    if not table.drafts[0].roles:
        assign_roles(table, options)
    games = games_of(table.drafts, options.scoring)
    for game in games:
        sound = check_rounds(game)  # first, since nothing follows from a round with a slip
        fill_in(game, sound)
        add_up(game)
        check_finals(game)
    return games


def _most_telling(errors: list[SheetError | None]) -> SheetError:
    """A fault in a game says more than the lack of one, and any cause more than none."""
    found = [*filter(None, errors), NoGameError("sheets.no_game")]
    return min(found, key=lambda e: (isinstance(e, NoGameError), e.key == "sheets.no_game"))
