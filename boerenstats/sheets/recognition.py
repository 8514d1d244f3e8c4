"""Finding the games in one grid, whichever layout they have."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from boerenstats.scoring.facts import Floats
from boerenstats.sheets.cells import numbers_in
from boerenstats.sheets.dates import date_in, date_of_title
from boerenstats.sheets.draft import Slot, Table
from boerenstats.sheets.errors import Finding, Kind, NoGameError, SheetError, message_of
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.layouts import long, wide
from boerenstats.sheets.options import Options
from boerenstats.sheets.roles import assign_roles
from boerenstats.sheets.settling import Settled, settle
from boerenstats.sheets.vocabulary import role_of, words_in
from boerenstats.text import Message

_PARTS = ("bid", "tricks", "points", "total")
_NUMBERS_IN_A_GAME = 24  # fewer than this, left unread, are not worth a notice


def games_in(grids: list[Grid], options: Options) -> tuple[list[Settled], list[Finding]]:
    """The games of a file's tabs, and what was left out. If that is everything, it raises."""
    games: list[Settled] = []
    findings: list[Finding] = []
    errors: list[SheetError] = []
    halves: list[tuple[Grid, Table]] = []  # such as the bids, with the tricks on another tab
    for grid in map(options.relabelled, grids):
        try:
            games += _games_of_tab(grid, options, findings, halves)
        except SheetError as error:
            errors.append(error)
            if (
                not isinstance(error, NoGameError)
                or _count_numbers(grid.rows) >= _NUMBERS_IN_A_GAME
            ):
                message = Message("sheets.tab_skipped", tab=grid.tab, cause=message_of(error))
                kind: Kind = "notice" if isinstance(error, NoGameError) else "unread"
                findings.append(Finding(message, kind=kind))
    if len(grids) > 1 and len(joined := _joined([table for _, table in halves])) < len(halves):
        for table in joined:
            assign_roles(table, options)
            games += settle(table.drafts, options.scoring)
        findings = [
            f for f in findings if f.message.fields.get("tab") not in {g.tab for g, _ in halves}
        ]
    if not games:
        raise _most_telling(errors)
    return games, findings


def _most_telling(errors: list[SheetError]) -> SheetError:
    errors = [*errors, NoGameError("sheets.no_game")]
    return min(errors, key=lambda e: (isinstance(e, NoGameError), e.key == "sheets.no_game"))


def _games_of_tab(
    grid: Grid, options: Options, findings: list[Finding], halves: list[tuple[Grid, Table]]
) -> list[Settled]:
    """The first layout in which the tab holds a game."""
    layouts: list[Callable[[], Iterable[Table]]] = [
        lambda: long.tables_in(grid),
        lambda: wide.tables_in(grid),
        lambda: wide.tables_in(grid.transposed()),
    ]
    if options.order and "player" in options.order:
        layouts = [lambda: long.tables_in(grid, options.order)]
    errors: list[SheetError] = []
    for layout in layouts:
        tables = sorted(layout(), key=lambda table: (table.rows.start, table.columns.start))
        _read_titles(grid, tables)
        games: list[Settled] = []
        failed: list[tuple[Table, SheetError]] = []
        read = []
        for table in _joined(tables):
            try:
                assign_roles(table, options)
                games += settle(table.drafts, options.scoring)
                read.append(table)
            except SheetError as error:
                failed.append((table, error))
        if games:
            findings += _left_out(grid, tables, failed)
            return games
        errors += [error for _, error in failed]
        if len(tables) == 1 and tables[0].role:
            halves.append((grid, tables[0]))
        if any(not isinstance(error, NoGameError) for error in errors):
            break
    if any(
        list(map(role_of, row)).count("bid") == 1 < sum(map(bool, row)) - 2 for row in grid.rows[:5]
    ):
        errors.append(NoGameError("sheets.no_names"))
    raise _most_telling(errors)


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
            yield Finding(
                message, grid.address(table.rows.start, table.columns.start), kind="notice"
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


def _joined(tables: list[Table]) -> list[Table]:
    """One table for a game whose bids, tricks and points stand in a table each."""
    joined: list[Table] = []
    for table in tables:
        if joined and _completes(joined[-1], table):
            first, second = joined[-1].drafts[0], table.drafts[0]
            written: dict[Slot, Floats] = {}
            cells: dict[tuple[Slot, int, int], str] = {}
            for draft, role in ((first, joined[-1].role), (second, table.role)):
                written |= {_named(slot, role): matrix for slot, matrix in draft.written.items()}
                cells |= {
                    (_named(slot, role), row, seat): cell
                    for (slot, row, seat), cell in draft.cells.items()
                }
            unreadable, finals = first.unreadable | second.unreadable, first.finals + second.finals
            whole = replace(
                first, written=written, cells=cells, unreadable=unreadable, finals=finals
            )
            joined[-1] = replace(joined[-1], drafts=[whole])
        else:
            joined.append(table)
    return joined


def _named(slot: Slot, role: str | None) -> Slot:
    return slot._replace(label=slot.label or role)


def _completes(table: Table, other: Table) -> bool:
    first, second = table.drafts[0], other.drafts[0]
    has = {slot.label or table.role for slot in first.written}
    return (
        len(table.drafts) == len(other.drafts) == len(second.written) == 1
        and len(has) == len(first.written)
        and bool(has & {"bid", "tricks"} or other.role in ("bid", "tricks"))
        and None not in has
        and other.role not in (*has, None)
        and first.players == second.players
        and len(first.hands) == len(second.hands)
    )
