"""Tables with the players across, each with one or more cells in each round.

Cards  Anna        Bram                     Anna  Bram
       bid  total  bid  total      1  bid   1     1
1      1    12     1    -2            total 12    -2
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.limits import ROUNDS
from boerenstats.scoring.names import clean_name, is_printable, name_key, words_in
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import Caption, caption_of, is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.schedules import LARGEST_STEP, counts_rounds, without_repeats
from boerenstats.sheets.cells.values import Content, content_of, count_numeric, is_blank, numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SCORES, SUMS, role_of
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.layouts.layout import FINALS, IGNORED, NEW_GAME, ROUND, Meaning
from boerenstats.sheets.proposers.headers import Header, headers_in
from boerenstats.sheets.proposers.table import (
    SAMPLE,
    Table,
    as_margin,
    counts_in,
    kind_of,
    labelled_rows,
    margin_role,
)

_UNMARKED = 6.0  # the odds against rounds of several rows, where nothing shows them
_BY_CHANCE = 4  # scores that go up and down as hand sizes do
_COUNTERS = ("round", "cards")
_MOST_ROWS = 4  # to a round, where nothing says how many there are


@dataclass
class _Panel:
    """The columns of one of the tables that stand side by side."""

    start: int
    margin: dict[int, str | None] = field(default_factory=dict)
    players: dict[str, dict[Hashable, int]] = field(default_factory=dict)  # their columns, by kind

    @property
    def end(self) -> int:
        """The column after the last of its players'."""
        return max(at for own in self.players.values() for at in own.values()) + 1


def tables_in(grid: Grid) -> Iterator[list[Table]]:
    """For each table, the ways in which its rows may make rounds."""
    groups: list[list[Header]] = []
    for header in headers_in(grid):
        first, whole = groups[-1][0] if groups else None, range(grid.width)
        if (
            first
            and header[2:] == first[2:]
            and _title(grid, header.top, whole) == _title(grid, first.top, whole)
        ):
            groups[-1].append(header)
        else:
            groups.append([header])
    stops = [group[0].top for group in groups[1:]] + [len(grid.rows)]
    for (header, *again), stop in zip(groups, stops, strict=False):
        rows = range(header.body, stop)
        panels = list(_panels(grid, header, rows))
        for above, panel in pairwise(panels):
            name, apart = next(iter(panel.players), None), panel.margin or any(header.labels)
            is_a_game = len(panel.players) > 1 and (
                apart or panel.players.keys() == above.players.keys()
            )
            if name in above.players and not is_a_game:
                raise SheetError("sheets.same_name", player=name)
        ends = [panel.start for panel in panels[1:]] + [grid.width]
        for panel, end in zip(panels, ends, strict=False):
            if table := _table(grid, header, rows, panel, range(panel.start, end)):
                numbered = ROUND in table.margin.values()
                table.records.update({} if numbered else {h.top: NEW_GAME for h in again})
                yield list(_ways(table))


class _Column(NamedTuple):
    """A column under a header."""

    heading: str
    label: str
    texts: list[str]
    shared: bool  # other columns have its label too, or that names a player's number

    @property
    def written(self) -> list[Content | None]:
        return [content_of(text) for text in self.texts if not is_blank(text)]

    @property
    def has_scores(self) -> bool:
        """Whether most of what is written is numbers, or all that is not is one word: "ill"."""
        words = [text for text in self.texts if content_of(text) is None]
        one_word = len(set(words)) == 1 < len(words) < len(self.written)
        return one_word or 2 * len(words) < len(self.written)


def _panels(grid: Grid, header: Header, rows: range) -> Iterator[_Panel]:
    """Side by side, a table ends where a name or the column of rounds comes again."""
    body = [grid.rows[row] for row in rows[:SAMPLE] if count_numeric(grid.rows[row])]
    names, labels = set(filter(is_name, header.names)), Counter(header.labels)
    panel, owner, first, beside = _Panel(0), None, 0, False
    for at, (heading, label) in enumerate(zip(header.names, header.labels, strict=True)):
        role = role_of(label)
        shared = role in (*OF_A_PLAYER, OTHER) or (not role and bool(label) and labels[label] > 1)
        column = _Column(heading, label, [row[at] for row in body], shared)
        if panel.players and _is_a_player_all_the_same(column, header.names, at):
            owner, first = clean_name(heading), at
            panel.players[owner] = {0: at}
            continue
        if heading and heading == owner and beside and not label:
            column, heading = column._replace(heading=""), ""  # a name over each of its columns
        role = _margin_role(column, names, after_a_player=beside and bool(owner))
        headed = any(r in _COUNTERS and role_of(header.names[n]) for n, r in panel.margin.items())
        if role in _COUNTERS and headed and is_name(heading) and not label:
            role = None  # beside "Cards", a word that we do not know is rather a name
        ends = role in panel.margin.values() or (not beside and role != "date")
        if role in ("round", "cards", "game", "date") and panel.players and ends:
            yield panel
            panel = _Panel(panel.end)
        if heading or role:
            labelled = bool(column.written or label or any(header.labels[at + 1 : at + 2]))
            owner, first = _owner(column) if labelled and not role else None, at
        beside = bool(column.written or (owner and (heading or label)))
        if not owner or not column.has_scores:
            panel.margin[at] = role
            continue
        kind = kind_of(label) if label else at - first
        earlier = panel.players.get(owner, {}).get(kind)
        if earlier is not None and (not label or (heading and label == header.labels[earlier])):
            yield panel
            panel = _Panel(panel.end)
        own = panel.players.setdefault(owner, {})
        own[(kind, at - first) if kind in own else kind] = at
    yield panel


def _is_a_player_all_the_same(column: _Column, names: Sequence[str], at: int) -> bool:
    """Whether a column is a player's, although its heading is a word such as "Won".

    It then stands between two names, or after one with several numbers in each cell.
    """
    if not column.heading or column.label or is_name(column.heading) or not column.has_scores:
        return False
    several = sum(len(numbers_in(text)) > 1 for text in column.texts) > len(column.texts) / 2
    is_sum = not SUMS.isdisjoint(words_in(column.heading))
    if several and is_name(names[at - 1]) and names.count(column.heading) == 1 and not is_sum:
        return True
    between = sum(map(is_name, names[at - 1 : at + 2 : 2])) == 2
    return between and not margin_role(column.heading, column.texts)


def _margin_role(column: _Column, names: set[str], *, after_a_player: bool) -> str | None:
    """What a column says of the rounds, unless it is a player's."""
    goes_on = (
        after_a_player and column.has_scores and (not column.heading or is_name(column.heading))
    )
    if (goes_on and not role_of(column.label)) or (
        column.shared and (after_a_player or column.heading)
    ):
        return None
    heading = column.label if role_of(column.label) else column.heading
    role, counts = margin_role(heading, column.texts, names), counts_in(column.texts)
    if role and column.has_scores and (is_name(heading) or role in ("dealer", "game")):
        # It may be a name that is also a heading, or a player whose first bids happen to rise.
        steps = [abs(b - a) for a, b in pairwise(counts)]
        is_one_way = len(set(counts)) == len(counts)
        even = sum(step <= LARGEST_STEP for step in steps) >= 0.8 * len(steps)
        even &= len(set(counts)) > 2 and (len(counts) > _BY_CHANCE or is_one_way)
        counts_alone = all(len(numbers_in(text)) < 2 and text != "-" for text in column.texts)
        fits = counts == sorted(counts) if role == "game" else even and min(counts) > 0
        return role if fits and counts_alone else None
    return role


def _owner(column: _Column) -> str | None:
    """The player whom a heading names. It may be a word too, such as "Dag", over scores."""
    heading = column.heading
    may_be_a_word = role_of(heading) not in (*OF_A_PLAYER, OTHER, "player", "cards", None)
    if (
        date_in(heading)
        or not is_printable(heading)
        or not (column.has_scores or not column.written)
    ):
        return None
    return (
        clean_name(heading)
        if is_name(heading) or (may_be_a_word and "pot" not in words_in(heading))
        else None
    )


def _table(grid: Grid, header: Header, rows: range, panel: _Panel, columns: range) -> Table | None:
    """A bare column is no player, among players who have labels or several numbers a round."""
    sizes = Counter(map(len, panel.players.values()))
    usual = max(sizes, key=lambda size: (sizes[size], -size), default=0)
    times = Counter(kind for own in panel.players.values() for kind in own)
    kinds = [kind for kind, n in times.items() if 2 * n > len(panel.players) or kind in OF_A_PLAYER]
    spellings = {name_key(name): name for name in panel.players}
    owners = {
        at: (spellings[name_key(name)], kind)
        for name, own in panel.players.items()
        for kind, at in own.items()
        if kind in kinds and (len(own) > 1 or usual == 1 or kind in OF_A_PLAYER)
    }
    players = {name for name, _ in owners.values()}
    if len(players) < 2:
        return None
    heading = tuple(
        text
        for row in grid.rows[header.top : header.body]
        for text in row[columns.start : columns.stop]
    )
    margin = as_margin(panel.margin, [grid.rows[row] for row in rows[:SAMPLE]])
    title = _title(grid, header.top, columns)
    if not any(meaning in (NEW_GAME, Meaning.of("date")) for meaning in margin.values()):
        limits.check_game(len(players), 0)
    strays = (own.values() for name, own in panel.players.items() if name not in players)
    margin |= {at: IGNORED for columns_of_one in strays for at in columns_of_one}
    body = [grid.rows[row] for row in rows[:SAMPLE]]
    for at in (at for at in range(min(owners), max(owners)) if at in panel.margin):
        named_once = header.names[at] and header.names.count(header.names[at]) == 1
        if named_once and at not in margin and count_numeric(row[at] for row in body) > 1:
            margin[at] = IGNORED  # amid the players, so perhaps one who is named like a word
    return Table(grid, rows, columns, heading, margin, dict(sorted(owners.items())), title=title)


def _title(grid: Grid, top: int, columns: range) -> str | None:
    """The role that the header's corner names, or a cell that stands alone above it, or the tab."""
    lines = [
        list(filter(None, grid.rows[row][columns.start : columns.stop]))
        for row in range(top, -1, -1)[:3]
    ]
    titles = [
        *takewhile(lambda text: not is_name(text) or date_in(text), lines[0]),
        *(line[0] for line in lines[1:] if len(line) == 1),
        grid.tab,
    ]
    roles = (role_of(" ".join(w for w in words_in(title) if not w.isdigit())) for title in titles)
    return next((role for role in roles if role in ("bid", "tricks", *SCORES)), None)


def _ways(table: Table) -> Iterator[Table]:
    """A round has the rows that labels show, or those up to the next count, or else just some."""
    grid, own = table.grid, list(table.owners)
    games = [at for at, meaning in table.margin.items() if meaning == NEW_GAME]
    if games and ROUND not in table.margin.values():  # some call a round a game
        texts = [text for row in table.rows if (text := grid.rows[row][games[0]])]
        if (
            len(texts) > len(table.rows) / 2
            and all(map(numbers_in, texts[:-1]))
            and counts_rounds(numbers := counts_in(texts))
            and numbers == without_repeats(numbers)
            and numbers[0] < ROUNDS  # and not a year
        ):
            table.margin[games[0]] = ROUND
    filled = [
        row for row in table.rows if any(any(content_of(grid.rows[row][at]) or ()) for at in own)
    ]
    table.records.update(_by_their_words(table, filled))
    others = [at for at in table.columns if at not in table.owners]
    cycles = [found for at in others if (found := labelled_rows(grid, table.rows, at))]
    for kinds in cycles:
        if len(set(kinds.values()) & set(OF_A_PLAYER)) > 1:
            # A row of "Total" in each round is no row of final totals.
            records = {row: said for row, said in table.records.items() if row not in kinds}
            times, top = Counter(kinds.values()), min(kinds)
            if kinds[top] in SCORES and times[kinds[top]] > times.get("bid", len(kinds)):
                records[top] = FINALS  # the totals stand on top
            yield replace(table, kinds=kinds, records=records)
            return
    counter = [at for at, m in table.margin.items() if m in (ROUND, Meaning.of("cards"))]
    starts = [row for row in table.rows if counter and counts_in([grid.rows[row][counter[0]]])]
    gaps = Counter(b - a for a, b in pairwise(starts))
    if (height := max(gaps, key=gaps.__getitem__, default=1)) > 1 and len(filled) > len(starts) + 1:
        offsets = {row: row - start for start in starts for row in range(start, start + height)}
        yield replace(table, kinds={row: n for row, n in offsets.items() if row in table.rows})
    flat, counts = table, counts_in(grid.rows[row][counter[0]] for row in starts)
    if (
        counter
        and table.margin[counter[0]] == ROUND
        and 3 * len(without_repeats(counts)) <= len(counts)
    ):
        flat = replace(
            table, margin=table.margin | {counter[0]: NEW_GAME}
        )  # it has the game's number
    elif starts and ROUND not in table.margin.values():
        uncounted = set(filled).difference(table.records, starts)
        flat = replace(table, records=table.records | dict.fromkeys(uncounted, IGNORED))
    yield flat
    yield from (replace(table, kinds=kinds) for kinds in cycles)
    free = [row for row in filled if row not in table.records]
    if not starts or len(without_repeats(counts)) <= len(free) / 2:
        for height in range(2, min(_MOST_ROWS, len(free) // 3) + 1):
            whole = free[: len(free) - len(free) % height]
            yield replace(
                table, kinds={row: n % height for n, row in enumerate(whole)}, odds=_UNMARKED
            )


def _by_their_words(table: Table, filled: list[int]) -> dict[int, Meaning]:
    """The rows whose margin says that they are sums, penalties, or something else than a round."""
    records, others = {}, range(table.columns.start, min(table.owners))
    counters = [at for at, m in table.margin.items() if m in (ROUND, Meaning.of("cards"))]
    names = {name for name, _ in table.owners.values() if not content_of(str(name))}
    for row in filled:
        texts = table.grid.rows[row]
        if not names.isdisjoint(texts[at] for at in table.owners):
            records[row] = IGNORED  # the standings, under the table
        zeros = not any(n for at in table.owners for n in numbers_in(texts[at]))
        if (
            row == filled[0]
            and zeros
            and counters
            and not any(counts_in(texts[at] for at in counters))
        ):
            records[row] = IGNORED  # everyone starts from 0
        for text in () if counts_in(texts[at] for at in counters) else (texts[at] for at in others):
            role, words = (caption_of(text) or Caption()).role, words_in(text)
            if role in ("penalty", "adjustment"):
                records[row] = Meaning.of(str(role))
            elif role == "total" or (SUMS.intersection(words) and (role != OTHER or not words[1:])):
                records[row] = FINALS
            elif role == OTHER:
                records[row] = IGNORED
    return records
