"""From the grids of a file to its games: propose layouts, read by each, and keep the best."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache

from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.errors import Finding, NoGameError, SheetError
from boerenstats.sheets.options import Options
from boerenstats.sheets.proposers import long, wide
from boerenstats.sheets.proposers.roles import Proposal, proposals_for
from boerenstats.sheets.proposers.table import Table
from boerenstats.sheets.proposers.variants import variants_of
from boerenstats.sheets.verify.verdict import Tried, doubts_about, tried

_STEPS = 4  # from a first proposal, each of which mends one quirk
_ROWS_TO_CHOOSE_BY = 400  # of a longer table, on which its roles are tried


@dataclass
class Choice:
    """The best reading of one table, with what stands in the way of confirming it."""

    best: Tried
    doubts: list[Finding]
    header: tuple[str, ...]


@dataclass
class Tab:
    """What one tab gave: its tables, or else why it has none."""

    grid: Grid
    choices: list[Choice] = field(default_factory=list)
    errors: list[SheetError] = field(default_factory=list)
    partial: list[Table] = field(default_factory=list)  # tables of one number, which a title names


def tabs_of(grids: list[Grid], options: Options) -> list[Tab]:
    """The readings of each tab. Tables such as "Bids" and "Tricks" are one, on any tabs."""
    tabs = [_tab(grid, options) for grid in grids]
    run: list[tuple[Tab, Table]] = []
    for tab, table in [*((tab, table) for tab in tabs for table in tab.partial), (None, None)]:
        if table is None or table.title in (other.title for _, other in run):
            _join(run, tabs, options)
            run = []
        if tab and table:
            run.append((tab, table))
    return tabs


def _join(run: list[tuple[Tab, Table]], tabs: list[Tab], options: Options) -> None:
    if len(run) < 2 or "bid" not in (table.title for _, table in run):
        return
    parts = tuple(table.laid_out(dict.fromkeys(table.slots, str(table.title))) for _, table in run)
    with suppress(SheetError):
        best = tried(Proposal(parts, named=True), options.scoring)
        if len(best.games) == 1:
            for tab in tabs:
                tab.choices = [c for c in tab.choices if best.cells.isdisjoint(c.best.cells)]
            run[0][0].choices.append(Choice(best, doubts_about(best, []), run[0][1].header))


def _tab(grid: Grid, options: Options) -> Tab:
    """The tables that explain the most of a tab's numbers, and share none."""
    tab, found, taken = Tab(grid), list[Choice](), set[str]()
    for ways in filter(None, _tables(grid, options, tab, taken)):
        first = ways[0]
        cells = [first.grid.address(row, at) for row in first.rows[:20] for at in first.owners]
        if not cells or len(taken.intersection(cells)) > len(cells) / 4:
            continue
        tab.partial += [first] if first.title and len(first.slots) == 1 else []
        if choice := _choice(ways, options, tab.errors):
            found.append(choice)
            taken |= set() if choice.doubts or choice.best.totals_only else choice.best.cells
    taken = set()
    for choice in sorted(found, key=lambda choice: -choice.best.gain):
        if taken.isdisjoint(cells_read := choice.best.cells):
            tab.choices.append(choice)
            taken |= cells_read
    tab.choices.sort(key=found.index)
    return tab


def _tables(grid: Grid, options: Options, tab: Tab, taken: set[str]) -> Iterator[list[Table]]:
    """Every way to find tables in a grid, until those that are confirmed leave no room for more."""
    turned = cache(grid.transposed)
    finders = [
        lambda: long.tables_in(grid, headed=True),
        lambda: wide.tables_in(grid),
        lambda: wide.tables_in(turned()),
        lambda: long.tables_in(turned(), headed=True),
        lambda: long.tables_in(grid, headed=False),
    ]
    if "player" in options.order:
        finders = [lambda: long.as_told(grid, options.order)]
    for find in finders:
        try:
            yield from find()
        except SheetError as error:
            tab.errors.append(error)
        if taken and _is_covered(grid, taken):
            return


def _is_covered(grid: Grid, taken: set[str]) -> bool:
    """Whether at most one row with numbers is left, of which no table can be made."""
    rows = {int(cell[len(cell.rstrip("0123456789")) :]) - 1 for cell in taken}
    left = [row for at, row in enumerate(grid.rows) if at not in rows and count_numeric(row) > 1]
    return len(left) < 2


def _choice(ways: list[Table], options: Options, errors: list[SheetError]) -> Choice | None:
    told = () if "player" in options.order else options.order
    readings: list[Tried] = []

    def attempt(proposals: Iterable[Proposal]) -> list[Tried]:
        new = []
        for proposal in proposals:
            try:
                new.append(tried(proposal, options.scoring))
            except SheetError as error:
                errors.append(error)
        readings.extend(new)
        return new

    def improve(start: Tried) -> None:
        for _ in range(_STEPS):
            new = attempt(variants_of(start.proposal, start.games, start.rows, start.players))
            if (best := max([start, *new], key=_rank)) is start:
                return
            start = best

    for table in ways:
        try:
            groups = list(proposals_for(table, told))
        except SheetError as error:
            errors.append(error)
            continue
        if not groups and any(table.label_of(slot) for slot in table.slots):
            errors.append(NoGameError("sheets.too_little"))
        for group in groups:
            first = sorted(attempt(_shortlist(group, options)), key=_rank, reverse=True)
            for start in first:
                if start is first[0] or (
                    start.gain > first[0].gain / 2 and not max(readings, key=_rank).holds
                ):
                    improve(start)
            if first and not doubts_about(best := max(readings, key=_rank), readings):
                return Choice(best, [], table.header)
    if not readings or (best := max(readings, key=_rank)).gain <= 0:
        return None
    return Choice(best, doubts_about(best, readings), ways[0].header)


def _rank(reading: Tried) -> float:
    return reading.gain


def _shortlist(group: list[Proposal], options: Options) -> list[Proposal]:
    """For a long table, only the proposal that is best on its first rows."""
    if len(group) < 2 or len(group[0].parts[0].rows) <= _ROWS_TO_CHOOSE_BY:
        return group
    gains = {}
    for at, proposal in enumerate(group):
        part = replace(proposal.parts[0], rows=proposal.parts[0].rows[:_ROWS_TO_CHOOSE_BY])
        with suppress(SheetError):
            gains[at] = tried(proposal._replace(parts=(part,)), options.scoring).gain
    return [group[max(gains, key=gains.__getitem__)]] if gains else group[:1]
