"""From the grids of a file to its games: find the tables, work them out, and check them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, product

from boerenstats.sheets.cells.foreign import masked, masked_words, unmasked
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.vocabulary import FINAL, SCORES, role_of
from boerenstats.sheets.checks.players import DOUBTS, check_players
from boerenstats.sheets.checks.restated import restated
from boerenstats.sheets.checks.slips import check_finals, check_rounds, with_cells
from boerenstats.sheets.checks.unused import numeric_cells, used_by
from boerenstats.sheets.errors import Finding, Kind, NoGameError, SheetError, finding, message_of
from boerenstats.sheets.inference.column_roles import assign_roles
from boerenstats.sheets.inference.complete_game import add_up, fill_in, games_of
from boerenstats.sheets.inference.final_totals import are_final_totals, may_be_final_totals
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts import LAYOUTS, long, stated, totals
from boerenstats.sheets.layouts.draft import Table
from boerenstats.sheets.layouts.joining import joined
from boerenstats.sheets.layouts.titles import read_titles
from boerenstats.sheets.options import Options
from boerenstats.text import Message

_TOP_ROWS, _WIDE_HEADER = 5, 4  # where a header is looked for, and the cells that make it one


@dataclass
class _Tab:
    """What one tab gave: games with the findings about the rest, or else an error."""

    grid: Grid
    tables: list[Table] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    used: set[str] = field(default_factory=set)  # the addresses of the cells that its games took
    error: SheetError | None = None


def games_in(grids: list[Grid], options: Options) -> tuple[list[Game], list[Finding], set[str]]:
    """The games of a file's tabs, what was refused, and the cells used. It raises if none."""
    tabs = [_read_either_way(options.relabelled(grid), options) for grid in grids]
    tabs = _with_parts_joined(tabs, options)
    games = [game for tab in tabs for game in tab.games]
    if not games:
        raise _most_telling([tab.error for tab in tabs])
    used = set[str]().union(*(tab.used for tab in tabs), *map(options.ignored, grids))
    return games, [found for tab in tabs for found in _left_out(tab)], used


def _read_either_way(grid: Grid, options: Options) -> _Tab:
    """With German and French words as headings, or as names if that makes sense of more numbers."""
    tab = _read_tab(grid, options)
    if options.stated(grid) or (plain := masked(grid)) == grid:
        return tab
    other = _read_tab(plain, options)
    drafts = [game.draft for game in other.games]
    names = {name: d for d in drafts[::-1] for name in d.players if masked_words([name])}
    german_or_french = tab.games and masked_words(chain(*plain.rows)) > masked_words(names)
    doubted = other.findings or any(f.message.key in DOUBTS for d in drafts for f in d.findings)
    if not names or german_or_french or doubted or len(other.used) <= len(tab.used):
        return tab
    for name, draft in names.items():
        draft.findings.append(finding("sheets.foreign_name", kind="notice", player=name))
    for draft in drafts:
        draft.players, draft.label = list(map(unmasked, draft.players)), unmasked(draft.label)
        draft.hands = [replace(hand, dealer=unmasked(hand.dealer)) for hand in draft.hands]
        draft.findings = list(map(_unmasked, draft.findings))
    return replace(other, tables=[])


def _unmasked(found: Finding) -> Finding:
    fields = {name: unmasked(value) for name, value in found.message.fields.items()}
    return replace(
        found, message=Message(found.message.key, **fields), player=unmasked(found.player)
    )


def _left_out(tab: _Tab) -> list[Finding]:
    if not tab.error:
        return tab.findings
    cells = numeric_cells(tab.grid, range(len(tab.grid.rows)), range(tab.grid.width))
    return _skipped("sheets.tab_skipped", None, cells, tab.error, tab=tab.grid.tab)


def _skipped(
    key: str, corner: str | None, cells: Collection[str], error: SheetError, **fields: str
) -> list[Finding]:
    """The finding for a tab or table that was refused, unless it has neither game nor numbers."""
    kind: Kind = "notice" if isinstance(error, NoGameError) else "unread"
    found = finding(key, corner, kind, cause=message_of(error), **fields)
    return [replace(found, cells=tuple(cells))] if cells or kind == "unread" else []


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
    try:
        told = options.stated(grid) or options.order or any(map(options.says, SCORES))
        results = [] if told else list(totals.tables_in(grid))
        sure = bool(results) and are_final_totals(results)
        for layout in [lambda _: results] * sure + _layouts(grid, options):
            tries.append(tab := _read_tables(grid, _titled(layout(grid)), options))
            if tab.games and not _is_a_fragment(tab, tries[:-1]):
                if not sure and _first_cell(results) in tab.used and may_be_final_totals(results):
                    break
                tab.used |= restated(grid, tab.games, tab.used)
                if sure and len(tries) == 1:
                    _add_rounds(tab, options)
                return tab
        errors = [*_questions(grid, results), *(tab.error for tab in tries)]
        if options.says(FINAL) and not options.stated(grid):
            errors.append(NoGameError("totals.not_found"))
    except SheetError as error:
        return _Tab(grid, error=error)
    return _Tab(grid, next((t.tables for t in tries if t.tables), []), error=_most_telling(errors))


def _titled(found: Iterable[Table]) -> list[Table]:
    tables = sorted(found, key=lambda table: (table.rows.start, table.columns.start))
    read_titles(tables)
    return tables


def _add_rounds(tab: _Tab, options: Options) -> None:
    """Also take the games whose rounds stand on one tab with a list of results."""
    rows = [list(row) for row in tab.grid.rows]
    for row, at in product(range(len(rows)), range(tab.grid.width)):
        rows[row][at] = "" if tab.grid.address(row, at) in tab.used else rows[row][at]
    rest = replace(tab.grid, rows=rows)
    for layout in LAYOUTS:
        with suppress(SheetError):
            other = _read_tables(rest, _titled(t for t in layout(rest) if t.announced), options)
            if other.games and all(len(game.draft.hands) > 1 for game in other.games):
                tab.games += other.games
                tab.findings += other.findings
                tab.used |= other.used
                return


def _first_cell(results: list[Table]) -> str | None:
    return next((cell for table in results for cell in table.drafts[0].cells.values()), None)


def _is_a_fragment(tab: _Tab, earlier: list[_Tab]) -> bool:
    """Whether its games use fewer numbers than a table that an earlier layout had to refuse."""
    refused = (found for other in earlier for found in other.findings if found.kind == "unread")
    return any(len(found.cells) > len(tab.used) for found in refused)


def _layouts(grid: Grid, options: Options) -> list[Callable[[Grid], Iterable[Table]]]:
    if said := options.stated(grid):
        return [partial(stated.tables_in, stated=said)]
    if "player" in options.order:
        return [partial(long.tables_in, roles=options.order)]
    return [totals.tables_in] if options.says(FINAL) else [*LAYOUTS]


def _questions(grid: Grid, results: list[Table]) -> Iterator[SheetError]:
    """What to ask about a tab in which no layout found a game."""
    for at, header in enumerate(grid.rows[:-1][:_TOP_ROWS]):  # headings with rows under them
        roles = list(map(role_of, header))
        if "player" in roles and {"bid", *SCORES}.intersection(roles):
            if not any(row[roles.index("player")] for row in grid.rows[at + 1 :]):
                cell = grid.address(at + 1, roles.index("player"))
                yield NoGameError("sheets.no_player", cell=cell)
        elif roles.count("bid") == 1 and sum(map(bool, header)) >= _WIDE_HEADER:
            yield NoGameError("sheets.no_names")
    if results:
        yield NoGameError("sheets.finals_only", cell=_first_cell(results))


def _read_tables(grid: Grid, tables: list[Table], options: Options) -> _Tab:
    tab, errors = _Tab(grid, tables), list[SheetError | None]()
    for table in joined(tables):
        try:
            games = _read_table(table, options)
        except SheetError as error:
            errors.append(error)
            corner = grid.address(table.rows.start, table.columns.start)
            cells = numeric_cells(table.grid, table.rows, table.columns)
            tab.findings += _skipped("sheets.table_skipped", corner, cells, error)
        else:
            tab.games += games
            tab.used.update(table.used, *map(used_by, games))
    tab.error = None if tab.games else _most_telling(errors)
    return tab


def _read_table(table: Table, options: Options) -> list[Game]:
    if not table.drafts[0].roles:
        assign_roles(table, options)
    games = games_of(table.drafts, options.scoring)
    for game in games:
        sound = check_rounds(game)  # first, since little follows from a round with a slip
        fill_in(game, sound)
        add_up(game)
        check_finals(game)
    if table.unsure_of_players:
        check_players(games)
    for game in games:
        game.draft.findings = with_cells(game.draft)
    return games


def _most_telling(errors: list[SheetError | None]) -> SheetError:
    """A fault in a game says more than the lack of one, and any cause more than none."""
    found = [*filter(None, errors), NoGameError("sheets.no_game")]
    return min(found, key=lambda e: (isinstance(e, NoGameError), e.key == "sheets.no_game"))
