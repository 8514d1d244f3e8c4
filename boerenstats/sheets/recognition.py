"""Finding the games in one grid, whichever layout they have."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells import numbers_in
from boerenstats.sheets.dates import date_in, date_of_title
from boerenstats.sheets.draft import Table
from boerenstats.sheets.errors import Finding, NoGameError, SheetError, message_of
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.joining import joined
from boerenstats.sheets.layouts import folded, long, wide
from boerenstats.sheets.options import Options
from boerenstats.sheets.roles import assign_roles
from boerenstats.sheets.settling import Settled, settle
from boerenstats.sheets.vocabulary import role_of
from boerenstats.text import Message

_PARTS = ("bid", "tricks", "points", "total")
_NUMBERS_IN_A_GAME = 24  # fewer than this, left unread, are not worth a notice


@dataclass
class _Tab:
    """What one tab gave."""

    grid: Grid
    tables: list[Table] = field(default_factory=list)
    games: list[Settled] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    error: SheetError | None = None


def games_in(grids: list[Grid], options: Options) -> tuple[list[Settled], list[Finding]]:
    """The games of a file's tabs, and what was left out. If that is everything, it raises."""
    tabs = [_read_tab(options.relabelled(grid), options) for grid in grids]
    parts = [tab for tab in tabs if len(tab.tables) == 1 and tab.tables[0].role]
    if len(whole := joined([tab.tables[0] for tab in parts])) == 1 < len(parts):
        together = _read_tables(parts[0].grid, whole, options)  # such as "Bids" and "Tricks"
        together.findings = []
        tabs = [tab for tab in tabs if all(tab is not part for part in parts)] + [together]
    games = [game for tab in tabs for game in tab.games]
    if not games:
        raise _most_telling([tab.error for tab in tabs if tab.error])
    return games, [finding for tab in tabs for finding in (*tab.findings, *_skipped(tab))]


def _skipped(tab: _Tab) -> Iterator[Finding]:
    gameless = isinstance(tab.error, NoGameError)
    if tab.error and (not gameless or _count_numbers(tab.grid.rows) >= _NUMBERS_IN_A_GAME):
        message = Message("sheets.tab_skipped", tab=tab.grid.tab, cause=message_of(tab.error))
        yield Finding(message, kind="notice" if gameless else "unread")


def _most_telling(errors: list[SheetError]) -> SheetError:
    errors = [*errors, NoGameError("sheets.no_game")]
    return min(errors, key=lambda e: (isinstance(e, NoGameError), e.key == "sheets.no_game"))


def _layouts(grid: Grid, options: Options) -> Iterator[tuple[Grid, Iterable[Table]]]:
    if options.order and "player" in options.order:
        yield grid, long.tables_in(grid, options.order)
        return
    plain = folded.unfolded(grid)
    yield plain, long.tables_in(plain)
    yield grid, wide.tables_in(grid)
    yield grid, wide.tables_in(grid.transposed())


def _read_tab(grid: Grid, options: Options) -> _Tab:
    """The tab in the first layout in which it holds a game."""
    tries = []
    for seen, found in _layouts(grid, options):
        try:
            tables = sorted(found, key=lambda table: (table.rows.start, table.columns.start))
        except SheetError as error:
            return _Tab(grid, error=error)
        _read_titles(seen, tables)
        tries.append(_read_tables(seen, tables, options))
        if tries[-1].games:
            return tries[-1]
    errors = [tab.error for tab in tries if tab.error]
    if any(_lacks_names(row) for row in grid.rows[:5]):
        errors.append(NoGameError("sheets.no_names"))
    return _Tab(grid, next((t.tables for t in tries if t.tables), []), error=_most_telling(errors))


def _lacks_names(header: list[str]) -> bool:
    return list(map(role_of, header)).count("bid") == 1 and sum(map(bool, header)) > 3


def _read_tables(grid: Grid, tables: list[Table], options: Options) -> _Tab:
    tab = _Tab(grid, tables)
    failed: list[tuple[Table, SheetError]] = []
    for table in joined(tables):
        try:
            assign_roles(table, options)
            tab.games += settle(table.drafts, options.scoring)
        except SheetError as error:
            failed.append((table, error))
    if tab.games:
        tab.findings = list(_left_out(grid, tables, failed))
    else:
        tab.error = _most_telling([error for _, error in failed])
    return tab


def _left_out(
    grid: Grid, tables: list[Table], failed: list[tuple[Table, SheetError]]
) -> Iterator[Finding]:
    for table, error in failed:
        size = _count_numbers(
            row[table.columns.start : table.columns.stop]
            for row in grid.rows[table.rows.start : table.rows.stop]
        )
        if not isinstance(error, NoGameError) or size >= _NUMBERS_IN_A_GAME:
            message = Message("sheets.table_skipped", cause=message_of(error))
            corner = grid.address(table.rows.start, table.columns.start)
            yield Finding(
                message, corner, kind="notice" if isinstance(error, NoGameError) else "unread"
            )
    inside = {row for table in tables for row in range(table.rows.start, table.rows.stop + 2)}
    outside = [
        n for n, row in enumerate(grid.rows) if n not in inside and _count_numbers([row]) > 1
    ]
    if _count_numbers(grid.rows[n] for n in outside) >= _NUMBERS_IN_A_GAME:
        message = Message("sheets.rows_skipped", count=len(outside))
        yield Finding(message, grid.address(outside[0], 0), kind="notice")


def _count_numbers(rows: Iterable[list[str]]) -> int:
    return sum(len(numbers_in(text)) for row in rows for text in row if text)


def _read_titles(grid: Grid, tables: list[Table]) -> None:
    """Give each table the date and the subject that stand above it, or else on its tab."""
    for table in tables:
        earlier = [t.rows.stop for t in tables if t.rows.stop <= table.rows.start]
        beside = [t for t in tables if t is not table and t.rows.start in table.rows]
        columns = (
            range(max(table.columns.start - 1, 0), table.columns.stop)
            if beside
            else range(grid.width)
        )
        rows = [*range(max(earlier, default=0), table.rows.start + 1)][::-1]
        below = range(table.rows.stop, len(grid.rows)) if len(tables) == 1 else ()
        dated = None
        for number in (*rows, *below):
            titles = [(c, grid.rows[number][c]) for c in columns if grid.rows[number][c]]
            found = next(((c, d) for c, text in titles if (d := date_in(text))), None)
            if (
                found
                and not dated
                and date_of_title(" ".join(t for c, t in titles if c <= found[0]))
            ):
                dated = found[1]._replace(cell=grid.address(number, found[0]))
            if titles and number in rows[:3] and (len(titles) == 1 or number == rows[0]):
                table.role = table.role or _subject(titles[0][1])
        table.role = table.role or _subject(grid.tab)
        for draft in table.drafts[: 1 if any(d.dated for d in table.drafts) else None]:
            draft.dated = draft.dated or dated or date_of_title(grid.tab)


def _subject(title: str) -> str | None:
    role = role_of(" ".join(word for word in words_in(title) if not word.isdigit()))
    return role if role in _PARTS else None
