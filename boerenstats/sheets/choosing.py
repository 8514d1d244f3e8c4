"""Choosing among proposals: read by each, try the variants of the best, and keep the likeliest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import filterfalse, pairwise

from boerenstats.sheets.cells.grid import Grid, place_of, prefix_of
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.errors import ContradictionError, Doubt, NoGameError, SheetError
from boerenstats.sheets.options import Options
from boerenstats.sheets.proposers import long, wide
from boerenstats.sheets.proposers.roles import Proposal, proposals_for
from boerenstats.sheets.proposers.table import Table
from boerenstats.sheets.variants import variants_of
from boerenstats.sheets.verify.doubts import doubts_about, doubts_about_a_tab
from boerenstats.sheets.verify.trying import Tried, tried
from boerenstats.text import Words, progress

_STEPS = 3  # from a first proposal, each of which mends one quirk
_ROWS_TO_CHOOSE_BY = 400  # of a longer table, on which its roles are tried


@dataclass
class Choice:
    """The best reading of one table, with what stands in the way of confirming it."""

    best: Tried
    doubts: list[Doubt]
    header: tuple[str, ...]


@dataclass
class Tab:
    """What one tab gave: its tables, or else why it has none."""

    grid: Grid
    choices: list[Choice] = field(default_factory=list)
    errors: list[SheetError] = field(default_factory=list)
    titled: list[Table] = field(default_factory=list)  # tables of one number, which a title names
    bare: list[Table] = field(default_factory=list)  # and those without a title


def tabs_of(grids: list[Grid], options: Options, *, has_games: bool) -> list[Tab]:
    """The readings of each tab. Tables such as "Bids" and "Tricks" are one, on any tabs.

    `has_games` says that other tabs, with a stated layout, hold games.
    """
    tabs = [_tab(grid, options) for grid in progress(grids, Words()("sheets.reading"))]
    _join_tables(tabs, options)
    read = defaultdict[str, set[str]](set)
    for cell in (cell for tab in tabs for choice in tab.choices for cell in choice.best.cells):
        read[prefix_of(cell)].add(cell)
    if has_games or any(not choice.doubts for tab in tabs for choice in tab.choices):
        for tab in tabs:
            tab.choices = list(filterfalse(_is_a_summary, tab.choices))
    for tab in tabs:
        if tab.choices and not any(choice.doubts for choice in tab.choices):
            tables = [choice.best for choice in tab.choices]
            tab.choices[0].doubts += doubts_about_a_tab(tab.grid, tables, read[tab.grid.prefix])
    return tabs


def _join_tables(tabs: list[Tab], options: Options) -> None:
    runs: list[list[tuple[Tab, Table]]] = []
    for tab in tabs:
        for table in tab.titled:
            if not runs or table.title in (other.title for _, other in runs[-1]):
                runs.append([])
            runs[-1].append((tab, table))
    for run in runs:
        if len(run) > 1 and "bid" in (table.title for _, table in run):
            _join(run, [str(table.title) for _, table in run], tabs, options)
    for tab in tabs:
        for pair in pairwise(tab.bare):
            if pair[0].grid is pair[1].grid and any(choice.doubts for choice in tab.choices):
                _join([(tab, table) for table in pair], ["bid", "tricks"], tabs, options)


def _is_a_summary(choice: Choice) -> bool:
    """Beside games that are sure, one unproven line of numbers is no game, but a league table."""
    return bool(choice.doubts) and sum(len(game.draft.hands) for game in choice.best.games) == 1


def _join(
    run: list[tuple[Tab, Table]], roles: list[str], tabs: list[Tab], options: Options
) -> None:
    tables = [table for _, table in run]
    parts = (t.laid_out(dict.fromkeys(t.slots, r)) for t, r in zip(tables, roles, strict=True))
    with suppress(SheetError):
        best = tried(Proposal(tuple(parts), named=bool(tables[0].title)), options.scoring)
        if len(best.games) == 1 and (best.proposal.named or best.holds):
            for tab in tabs:
                tab.choices = [c for c in tab.choices if best.cells.isdisjoint(c.best.cells)]
            run[0][0].choices.append(Choice(best, doubts_about(best, []), run[0][1].header))


def _tab(grid: Grid, options: Options) -> Tab:
    """The tables that explain the most of a tab's numbers, and share none."""
    tab, found, settled = Tab(grid), list[Choice](), set[str]()
    for ways in filter(None, _tables(grid, options, tab, settled)):
        first = ways[0]
        cells = {first.grid.address(row, at) for row in first.rows[:20] for at in first.owners}
        if not cells or len(settled & cells) > len(cells) / 4:
            continue
        if len(first.slots) == 1:
            (tab.titled if first.title else tab.bare).append(first)
        if first.title in ("bid", "tricks") and len(first.slots) == 1:
            tab.errors.append(SheetError("sheets.too_little"))
            settled |= first.cells
        elif choice := (search := _Search(options, tab.errors)).choice(ways):
            found.append(choice)
            best = choice.best
            sure = best.holds or (not choice.doubts and len(best.games[0].cards) > 1)
            if sure and len(first.columns) == first.grid.width and best.is_thorough:
                settled |= best.cells
        elif search.faulty:
            settled |= first.cells
    tab.choices = _apart(found)
    return tab


def _apart(found: list[Choice]) -> list[Choice]:
    """The likeliest readings that share no cell, from top to bottom."""
    kept, taken = list[Choice](), dict[str, Choice]()
    for choice in sorted(found, key=lambda choice: -choice.best.gain):
        rival = next((taken[cell] for cell in sorted(choice.best.cells) if cell in taken), None)
        if rival is None:
            kept.append(choice)
            taken |= dict.fromkeys(choice.best.area if len(found) > 1 else (), choice)
        elif not (rival.doubts or choice.doubts):
            rival.doubts = doubts_about(rival.best, [choice.best])
    return sorted(kept, key=lambda c: min(map(place_of, c.best.games[0].draft.cells.values())))


def _tables(grid: Grid, options: Options, tab: Tab, settled: set[str]) -> Iterator[list[Table]]:
    """Every way to find tables in a grid, until those that are `settled` leave no room for more."""
    turned = cache(grid.transposed)
    finders: list[Callable[[], Iterator[list[Table]]]] = [
        lambda: long.tables_in(grid, headed=True),
        lambda: wide.tables_in(grid),
        lambda: long.tables_in(grid, headed=False),
        lambda: wide.tables_in(turned()),
        lambda: long.tables_in(turned(), headed=True),
    ]
    if "player" in options.order:
        finders = [lambda: long.as_told(grid, options.order)]
    for find in finders:
        try:
            yield from find()
        except SheetError as error:
            tab.errors.append(error)
            if isinstance(error, ContradictionError):
                return
        rows = {place_of(cell)[0] for cell in settled}
        left = (row for at, row in enumerate(grid.rows) if at not in rows)
        if settled and sum(count_numeric(row) > 1 for row in left) < 2:
            return


@dataclass
class _Search:
    """The readings of one table so far."""

    options: Options
    errors: list[SheetError]
    readings: list[Tried] = field(default_factory=list)
    faulty: bool = False  # its headings say what it is, and its rows contradict that

    def choice(self, ways: list[Table]) -> Choice | None:
        """The first reading that is confirmed, or else the likeliest."""
        for table in ways:
            for group in self._groups(table):
                first = sorted(self._read(self._shortlist(group)), key=_gain, reverse=True)
                for start in first:
                    best = max(self.readings, key=_gain)
                    has_a_chance = start.gain > best.gain / 2 or best.gain <= 0
                    if start is best or (has_a_chance and not best.is_flawless):
                        self._improve(start)
                if first and (best := max(self.readings, key=_gain)).is_settled:
                    if not doubts_about(best, self.readings) or best.games[0].draft.has_counts:
                        return Choice(best, doubts_about(best, self.readings), table.header)
                    break
        if not self.readings or (best := max(self.readings, key=_gain)).gain <= 0:
            return None
        if self.faulty and not best.holds:
            return None
        return Choice(best, doubts_about(best, self.readings), ways[0].header)

    def _groups(self, table: Table) -> Iterator[list[Proposal]]:
        try:
            yield from proposals_for(
                table, () if "player" in self.options.order else self.options.order
            )
        except SheetError as error:
            self.errors.append(error)
        if not self.readings and any(map(table.label_of, table.slots)):
            self.errors.append(NoGameError("sheets.too_little"))

    def _read(self, proposals: Iterable[Proposal]) -> list[Tried]:
        new = []
        for proposal in proposals:
            try:
                new.append(tried(proposal, self.options.scoring))
            except SheetError as error:
                self.errors.append(error)
                self.faulty |= proposal.named and isinstance(error, ContradictionError)
        new = new if self.options.order else list(filterfalse(_is_rather_final_totals, new))
        self.readings += new
        return new

    def _improve(self, reading: Tried) -> None:
        for _ in range(_STEPS):
            variants = variants_of(reading)
            if (best := max([reading, *self._read(variants)], key=_gain)) is reading:
                return
            reading = best

    def _shortlist(self, group: list[Proposal]) -> list[Proposal]:
        """For a long table, only the proposal that is best on its first rows."""
        if len(group) < 2 or len(group[0].parts[0].rows) <= _ROWS_TO_CHOOSE_BY:
            return group
        gains = {}
        for at, proposal in enumerate(group):
            part = replace(proposal.parts[0], rows=proposal.parts[0].rows[:_ROWS_TO_CHOOSE_BY])
            with suppress(SheetError):
                gains[at] = tried(proposal._replace(parts=(part,)), self.options.scoring).gain
        return [group[max(gains, key=gains.__getitem__)]] if gains else group[:1]


def _is_rather_final_totals(reading: Tried) -> bool:
    """Whether it makes several games of one round each, with no heading for their bids."""
    games = reading.games
    short = len(games) > 1 and all(len(game.cards) == 1 for game in games)
    has_bids = reading.proposal.named and "bid" in games[0].draft.written
    return short and not (reading.totals_only or has_bids)


def _gain(reading: Tried) -> float:
    return reading.gain
