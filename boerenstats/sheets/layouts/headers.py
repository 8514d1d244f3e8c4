"""The header of a wide table: which columns are whose, and which describe the round."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from statistics import median_high

from boerenstats.scoring.names import clean_name, name_key, words_in
from boerenstats.sheets.cells import caption_of, content_of, is_blank, is_name, numbers_in
from boerenstats.sheets.dates import date_in
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.schedules import is_schedule
from boerenstats.sheets.vocabulary import MARKS, OF_A_PLAYER, OF_A_ROUND, OTHER, role_of

_MOST_NAMES = 600  # in one row; more is a list of people, and would take long to find that out
_GAP = r"(?:[\s_:(\[/-]|\.(?=\S))+|(?<=[a-z])(?=[A-Z])"


@dataclass
class Column:
    """One column of a wide table."""

    index: int
    heading: str  # in the row of names
    label: str  # in the row under or above that one, or beside the name
    texts: list[str]

    @cached_property
    def filled(self) -> int:
        """How many cells hold numbers or marks; none in a column that is mostly words."""
        contents = [content_of(text) for text in self.texts if not is_blank(text)]
        good = sum(content is not None for content in contents)
        return good if good >= len(contents) / 3 else 0

    @cached_property
    def counts(self) -> list[int]:
        """The numbers by which its cells would name a round."""
        captions = (caption_of(text) for text in self.texts if len(numbers_in(text)) < 2)
        return [caption.count for caption in captions if caption and caption.count is not None]

    @cached_property
    def parts(self) -> int:
        """How many numbers its cells usually hold."""
        return median_high([len(n) for text in self.texts if (n := numbers_in(text))] or [0])

    @property
    def role(self) -> str | None:
        """What its headings say that it holds."""
        return role_of(self.heading) if self.heading else role_of(self.label)

    @cached_property
    def named(self) -> bool:
        """Whether it is headed by a name. "Won" or "Pot" is one over what only a player has."""
        if is_name(self.heading) or not self.heading or self.label or not self.filled:
            return is_name(self.heading)
        if self.role not in (None, "game", "tricks", "hit") or numbers_in(self.heading):
            return False
        if date_in(self.heading) or any(map(date_in, self.texts)) or self.has_captions:
            return False
        numbers = [n for text in self.texts for n in numbers_in(text)]
        scores = len(set(numbers)) > len(numbers) / 2 > 1 and not is_schedule(numbers)
        return self.index > 0 and (self.parts > 1 or (scores and self.role in (None, "game")))

    @property
    def has_captions(self) -> bool:
        """Whether its cells are such as "Round 3", "5 cards" or "bid"."""
        worded = [text for text in self.texts if text and content_of(text) is None]
        known = [c for text in worded if (c := caption_of(text)) and (c.count or c.role)]
        return len(known) >= max(2, sum(map(bool, self.texts)) / 2)


@dataclass
class Panel:
    """Players side by side, with the columns that describe their rounds."""

    players: dict[str, list[Column]] = field(default_factory=dict)
    beside: list[Column] = field(default_factory=list)


@dataclass(frozen=True)
class Header:
    """A row of names, with the labels that belong to it."""

    top: int
    body: int  # the first row after it
    names: list[str]
    labels: list[str]


def headers_in(grid: Grid) -> list[Header]:
    """Each row of names that has numbers under it."""
    headers: list[Header] = []
    filled = [number for number, row in enumerate(grid.rows) if _counts(row)]
    for at, number in enumerate(filled):
        row = grid.rows[number]
        names = {name_key(text) for text in row if is_name(text)}
        if not 2 <= len(names) <= _MOST_NAMES or (headers and number < headers[-1].body):
            continue
        marks = sum(text.casefold() in MARKS for text in row if len(text) > 1)
        if 2 * sum(bool(numbers_in(text)) for text in row) >= len(names) or marks > len(names):
            continue
        following = [grid.rows[n] for n in filled[at + 1 : at + 40]]
        header = _header(
            number, row, grid.rows[filled[at - 1]] if at else [], filled[at + 1 :][:1], following
        )
        below = following[header.body > number + 1 :]
        soon = any(sum(bool(numbers_in(text)) for text in row) > 1 for row in below[:3])
        if soon and not _is_names(below[0]) and any(panels_of(header, below, strict=False)):
            headers.append(header)
    return headers


def _counts(row: list[str]) -> bool:
    """Whether a row is more than a remark in the margin."""
    return any(row[2:]) or (len(row) == 2 and all(row))


def _is_names(row: list[str]) -> bool:
    return sum(map(is_name, row)) > 1 and not any(map(numbers_in, row))


def _header(
    number: int, row: list[str], above: list[str], next_row: list[int], following: list[list[str]]
) -> Header:
    if following and _is_labels(following[0], sum(map(is_name, row))):
        return Header(number, next_row[0] + 1, row, following[0])
    if len({role_of(text) for text in above} & set(OF_A_PLAYER)) > 1:
        spread = list(above)
        for index in range(1, len(spread)):
            spread[index] = spread[index] or spread[index - 1]
        return Header(number - 1, number + 1, row, spread)
    words = Counter(text.casefold() for text in row if role_of(text) in OF_A_PLAYER)
    if max(words.values(), default=0) > 1:  # "Anna, tricks, Bram, tricks"
        labels = [text * (words[text.casefold()] > 1) for text in row]
        return Header(
            number, number + 1, [t * (not w) for t, w in zip(row, labels, strict=True)], labels
        )
    names, beside = zip(*_split(row), strict=True)
    return Header(number, number + 1, list(names), list(beside))


def _is_labels(row: list[str], names: int) -> bool:
    """Whether a row repeats the same few words for each of so many names."""
    words = [text.casefold() for text in row if text and role_of(text) not in OF_A_ROUND]
    if len(words) < 2 or 4 * sum(bool(numbers_in(word)) for word in words) > len(words):
        return False
    if sum(role_of(word) in OF_A_PLAYER for word in words) > max(1, len(words) / 2):
        return True
    words = [word for word in words if not is_blank(word)]
    repeats = max(Counter(words).values(), default=0)
    return 2 <= repeats <= names + 1 and all(a != b for a, b in pairwise(words))


def _split(row: list[str]) -> list[tuple[str, str]]:
    """Headings such as "Anna bid" or "tricks_Bram" as a name and a label."""
    ways = [[] if role_of(text) or date_in(text) else list(_cuts(text)) for text in row]
    names_with: dict[str, set[str]] = {}
    for name, label in (cut for cuts in ways for cut in cuts):
        names_with.setdefault(label.casefold(), set()).add(name_key(name))
    shared = {label for label, names in names_with.items() if len(names) > 1}
    known = {label for label in shared if role_of(label) in (*OF_A_PLAYER, OTHER)}
    if known:
        named = set().union(*(names_with[label] for label in known))
        chosen = [
            [cut for cut in cuts if cut[1].casefold() in known]
            or [cut for cut in cuts if name_key(cut[0]) in named]
            for cuts in ways
        ]
        return [
            min(cuts, key=lambda cut: len(cut[0])) if cuts else (text, "")
            for cuts, text in zip(chosen, row, strict=True)
        ]
    # Unknown labels show by this: every name comes with each of them.
    last_words = [cuts[-2] if cuts else (text, "") for cuts, text in zip(ways, row, strict=True)]
    pairs = {
        (name_key(name), label.casefold())
        for name, label in last_words
        if label.casefold() in shared
    }
    names, labels = ({pair[side] for pair in pairs} for side in (0, 1))
    if len(labels) > 1 and len(pairs) == len(names) * len(labels):
        return [
            cut if cut[1].casefold() in labels else (text, "")
            for cut, text in zip(last_words, row, strict=True)
        ]
    return [(text, "") for text in row]


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    for gap in islice(re.finditer(_GAP, text[:100]), 8):
        left, right = text[: gap.start()], text[gap.end() :].rstrip(")]")
        if left and right:
            yield left.removesuffix("'s"), right
            yield right, left


def panels_of(header: Header, body: list[list[str]], *, strict: bool = True) -> list[Panel]:
    """The tables that stand side by side under a header; as a rule there is one."""
    columns = [
        Column(index, name, label, [row[index] for row in body])
        for index, (name, label) in enumerate(zip(header.names, header.labels, strict=True))
    ]
    groups: list[list[Column]] = [[]]
    counters: list[Column] = []
    for column in columns:
        seated = [c for c in groups[-1] if c.filled and all(c is not other for other in counters)]
        if _describes_rounds(column, columns, counters, first=not seated and len(groups) == 1):
            begins = column.role in ("round", "cards", "player", None, *OF_A_PLAYER) and bool(
                column.counts
            )
            has_counter = any(c.counts for c in counters if c.index >= _start(groups[-1]))
            if begins and has_counter and len(seated) > 1 and _names_follow(columns, column):
                groups.append([])
            counters.append(column)
        groups[-1].append(column)
    beside = {column.index for column in counters}
    panels = (_panel(group, beside, strict) for group in groups)
    return [panel for panel in panels if len(panel.players) > 1]


def _start(group: list[Column]) -> int:
    return group[0].index if group else 0


def _names_follow(columns: list[Column], after: Column) -> bool:
    return sum(is_name(column.heading) for column in columns[after.index + 1 :]) > 1


def _describes_rounds(
    column: Column, columns: list[Column], counters: list[Column], first: bool
) -> bool:
    if (column.role in OF_A_ROUND and not column.named) or column.has_captions:
        return not (column.role == "dealer" and not column.heading and not first)
    if role_of(column.label) in OF_A_PLAYER and (is_name(column.heading) or not column.heading):
        return False
    named = column.named
    if first:
        beside_names = not named and bool(column.heading) and bool(column.counts)
        twice = named and sum(c.heading == column.heading for c in columns) > 1
        short = len(column.counts) < 3 and not named and column.counts[:1] != []
        steady = is_schedule(column.counts) and not (named and (column.label or twice))
        settled = named and any(counter.role == "cards" for counter in counters)
        return beside_names or short or (steady and not settled)
    again = len(column.counts) > 2 and any(column.counts == other.counts for other in counters)
    after_gap = not columns[column.index - 1].filled
    apart = after_gap and not named and is_schedule(column.counts)
    titled = after_gap or any(
        words_in(column.heading)[:1] == words_in(c.heading)[:1] for c in counters
    )
    if named:
        return again and titled and len(column.counts) > 4
    return apart or (again and (len(column.counts) > 4 or column.heading != ""))


def _panel(group: list[Column], beside: set[int], strict: bool) -> Panel:
    free = [column for column in group if column.index not in beside]
    blocks = _blocks(free)
    if (early := _columns_before_first_name(free, blocks)) > 0:  # names are centred or at the right
        blocks = _blocks(free, early)
    players: dict[str, list[Column]] = {}
    spellings: dict[str, str] = {}
    mentions: Counter[str] = Counter()
    blocks = [(name, [c for c in columns if c.filled or c.label]) for name, columns in blocks]
    widest = median_high([len(columns) for _, columns in blocks] or [1])
    for name, columns in blocks:
        player = spellings.setdefault(name_key(name), clean_name(name))
        players.setdefault(player, []).extend(columns[:widest])
        mentions[player] += 1
    players = _alike(players)
    for player in players:
        if (
            strict
            and mentions[player] >= 2 * min(mentions[p] for p in players)
            and not players[player][0].label
        ):
            raise SheetError("sheets.same_name", player=player)
    taken = {column.index for columns in players.values() for column in columns}
    start = min(taken, default=0)
    others = [c for c in group if c.index not in taken and (c.index in beside or c.index < start)]
    return Panel(players, others)


def _blocks(free: list[Column], early: int = 0) -> list[tuple[str, list[Column]]]:
    """Each name with its own column and the unnamed ones that follow it."""
    headings = {column.index - early: column.heading for column in free}
    blocks: list[tuple[str, list[Column]]] = []
    for column in free:
        heading = headings.get(column.index, "")
        if heading or not blocks or blocks[-1][1][-1].index != column.index - 1:
            blocks.append((heading, []))
        blocks[-1][1].append(column)
    names = {column.heading for column in free if column.named}
    return [block for block in blocks if block[0] in names and any(c.filled for c in block[1])]


def _columns_before_first_name(free: list[Column], blocks: list[tuple[str, list[Column]]]) -> int:
    if len(blocks) < 2:
        return 0
    first, last = (sum(bool(c.filled) for c in blocks[at][1]) for at in (0, -1))
    start = blocks[0][1][0].index
    before = [c for c in free if start - (first - last) <= c.index < start]
    return len(before) if all(c.filled and not c.heading for c in before) else 0


def _alike(players: dict[str, list[Column]]) -> dict[str, list[Column]]:
    """Without a lone column of numbers among players who each have several numbers a round."""
    sizes = {name: sum(column.parts for column in columns) for name, columns in players.items()}
    usual = median_high(sizes.values() or [0])
    labelled = sum(any(c.label for c in columns) for columns in players.values()) > len(players) / 2
    return {
        name: columns
        for name, columns in players.items()
        if sizes[name] > 1
        or (usual < 2 and not labelled)
        or any(column.label for column in columns)
    }
