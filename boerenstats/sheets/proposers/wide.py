"""Tables with the players across, each with one or more cells in each round.

Cards  Anna        Bram                     Anna  Bram
       bid  total  bid  total      1  bid   1     1
1      1    12     1    -2            total 12    -2
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import clean_name, is_printable, name_key, words_in
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import caption_of, is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import content_of, count_numeric
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SCORES, SUMS, role_of
from boerenstats.sheets.layouts.layout import FINALS, IGNORED, NEW_GAME, Meaning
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

_MOST_ROWS = 4  # to a round, where nothing says how many there are


@dataclass
class _Panel:
    """The columns of one of the tables that stand side by side."""

    start: int
    margin: dict[int, str | None] = field(default_factory=dict)
    players: dict[str, dict[Hashable, int]] = field(default_factory=dict)  # their columns, by kind


def tables_in(grid: Grid) -> Iterator[list[Table]]:
    """For each table, the ways in which its rows may make rounds."""
    groups: list[list[Header]] = []
    for header in headers_in(grid):
        if groups and header[2:] == groups[-1][0][2:]:
            groups[-1].append(header)
        else:
            groups.append([header])
    stops = [group[0].top for group in groups[1:]] + [len(grid.rows)]
    for (header, *again), stop in zip(groups, stops, strict=False):
        rows = range(header.body, stop)
        panels = list(_panels(grid, header, rows))
        ends = [panel.start for panel in panels[1:]] + [grid.width]
        for panel, end in zip(panels, ends, strict=False):
            if table := _table(grid, header, rows, panel, range(panel.start, end)):
                numbered = Meaning.of("round") in table.margin.values()
                table.records.update({} if numbered else {h.top: NEW_GAME for h in again})
                yield list(_ways(table))


def _panels(grid: Grid, header: Header, rows: range) -> Iterator[_Panel]:
    """Side by side, a table ends where a name or the column of rounds comes again."""
    body = [grid.rows[row] for row in rows[:SAMPLE] if count_numeric(grid.rows[row])]
    names = set(filter(is_name, header.names))
    panel, owner, first, beside = _Panel(0), None, 0, False
    for at, (heading, label) in enumerate(zip(header.names, header.labels, strict=True)):
        texts = [row[at] for row in body]
        written = [
            content
            for content in map(content_of, texts)
            if content is None or any(content) or content.mark is False
        ]
        scores = sum(content is not None for content in written) > len(written) / 2
        label_role = role_of(label) in (*OF_A_PLAYER, OTHER)
        is_own = (label_role and (owner or heading)) or (
            owner and not heading and scores and beside
        )
        if is_name(heading) and panel.players and beside:  # a steady player may look like a count
            is_own = is_own or scores
        role = None if is_own else margin_role(label if role_of(label) else heading, texts, names)
        if role_of(heading) in ("dealer", "game", "round") and scores and _is_signed(texts):
            role = None  # a name that is also a heading
        if (
            role in ("round", "cards", "game", "date")
            and panel.players
            and _has(panel, role, beside)
        ):
            yield panel
            panel = _Panel(at)
        if heading:
            owner, first = _owner(heading, role, scores or label_role or not written), at
            owner = owner if written or label or any(header.labels[at + 1 : at + 2]) else None
        beside = bool(written) or bool(owner and (heading or label))
        if role or not owner or not scores:
            panel.margin[at], owner = role, None if role else owner
            continue
        kind = kind_of(label) if label else at - first
        if kind in panel.players.get(owner, ()) and (heading or not label):
            yield panel
            panel = _Panel(max(at for own in panel.players.values() for at in own.values()) + 1)
        own = panel.players.setdefault(owner, {})
        own[(kind, at - first) if kind in own else kind] = at
    yield panel


def _is_signed(texts: list[str]) -> bool:
    counts = counts_in(texts)
    return min(counts, default=0) < 0 or any(abs(b - a) > 5 for a, b in pairwise(counts[:3]))


def _has(panel: _Panel, role: str, beside: bool) -> bool:
    """Whether a column of this role cannot be one more of a panel's own."""
    return role in panel.margin.values() or (not beside and role != "date")


def _owner(heading: str, role: str | None, has_scores: bool) -> str | None:
    """The player whom a heading names. It may be a word too, such as "Dag", over scores."""
    may_be_a_word = role_of(heading) not in (*OF_A_PLAYER, OTHER, "player", "cards", "game", None)
    if role or not has_scores or date_in(heading) or not is_printable(heading):
        return None
    return clean_name(heading) if is_name(heading) or may_be_a_word else None


def _table(grid: Grid, header: Header, rows: range, panel: _Panel, columns: range) -> Table | None:
    """A bare column is no player, among players who have labels or several numbers a round."""
    sizes = Counter(map(len, panel.players.values()))
    usual = max(sizes, key=lambda size: (sizes[size], size), default=0)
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
    margin, title = as_margin(panel.margin), _title(grid, header.top, columns)
    if not any(meaning.roles[0] in ("date", "game") for meaning in margin.values()):
        limits.check_game(len(players), 0)
    return Table(grid, rows, columns, heading, margin, dict(sorted(owners.items())), title=title)


def _title(grid: Grid, top: int, columns: range) -> str | None:
    """The role that the header's corner names, or a cell that stands alone above it, or the tab."""
    lines = [
        list(filter(None, grid.rows[row][columns.start : columns.stop]))
        for row in range(top, -1, -1)[:3]
    ]
    titles = [*lines[0][:1], *(line[0] for line in lines[1:] if len(line) == 1), grid.tab]
    roles = (role_of(" ".join(w for w in words_in(title) if not w.isdigit())) for title in titles)
    return next((role for role in roles if role in ("bid", "tricks", *SCORES)), None)


def _ways(table: Table) -> Iterator[Table]:
    """A round has the rows that labels show, or those up to the next count, or else just some."""
    grid, own = table.grid, list(table.owners)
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
            yield replace(table, kinds=kinds, records=records)
            return
    counter = [at for at, meaning in table.margin.items() if meaning.roles[0] in ("round", "cards")]
    starts = [row for row in table.rows if counter and counts_in([grid.rows[row][counter[0]]])]
    gaps = Counter(b - a for a, b in pairwise(starts))
    if (height := max(gaps, key=gaps.__getitem__, default=1)) > 1 and len(filled) > len(starts) + 1:
        offsets = {row: row - start for start in starts for row in range(start, start + height)}
        yield replace(table, kinds={row: n for row, n in offsets.items() if row in table.rows})
    if starts and Meaning.of("round") not in table.margin.values():
        uncounted = (row for row in filled if row not in table.records and row not in starts)
        yield replace(table, records=table.records | dict.fromkeys(uncounted, IGNORED))
    else:
        yield table
    yield from (replace(table, kinds=kinds) for kinds in cycles)
    free = [row for row in filled if row not in table.records]
    for height in range(2, min(_MOST_ROWS, len(free) // 2) + 1):
        whole = free[: len(free) - len(free) % height]
        yield replace(table, kinds={row: n % height for n, row in enumerate(whole)})


def _by_their_words(table: Table, filled: list[int]) -> dict[int, Meaning]:
    """The rows whose margin says that they are sums or penalties, or something else than a round."""
    records, others = {}, [at for at in table.columns if at not in table.owners]
    for row in filled:
        texts = [table.grid.rows[row][at] for at in others]
        if counts_in(
            texts[: others.index(max(table.margin, default=others[0])) + 1] if others else ()
        ):
            continue
        for text in filter(None, texts):
            caption = caption_of(text)
            if (role := caption and caption.role) in ("penalty", "adjustment"):
                records[row] = Meaning.of(str(role))
            elif role == "total" or (
                (role != OTHER or len(words_in(text)) == 1) and SUMS & set(words_in(text))
            ):
                records[row] = FINALS
            elif role == OTHER:
                records[row] = IGNORED
    return records
