"""Which columns of a wide table are whose, and which describe the round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations, repeat
from statistics import median_high
from typing import NamedTuple

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import clean_name, usual_spellings, words_in
from boerenstats.sheets.cells.captions import caption_of, is_name, role_over
from boerenstats.sheets.cells.schedules import SHORTEST_SCHEDULE, is_schedule
from boerenstats.sheets.cells.values import content_of, is_blank, numbers_in
from boerenstats.sheets.cells.vocabulary import (
    OF_A_PLAYER,
    OF_A_ROUND,
    OTHER,
    SCORES,
    SUMS,
    role_of,
)
from boerenstats.sheets.errors import SheetError

_LEAST_READABLE = 1 / 3  # of a player's cells; in a column of remarks fewer are numbers
_LEAST_SCORE = 10  # smaller numbers may as well be cards, seats or ranks
_LEAST_MADE = 5  # under any usual rule
_SCORED = 0.2  # of a game's scores at least are too large or too small for a bid
_STEPS_FIT = 0.6  # of the points are the steps of the totals beside them, slips apart
_SHORT_NAME = 3  # letters, as in "Gem"; nobody is called "Bonus" or "Average"
_KEYS = ("game", "round", "cards")  # these also stand between games that are side by side
_ALIKE_BY_CHANCE = 4  # rounds for which a player's bids may equal the round numbers


class Header(NamedTuple):
    """A row of names, with the labels that belong to it."""

    top: int
    body: int  # the first row after it
    names: Sequence[str]
    labels: Sequence[str]


@dataclass(eq=False)
class Column:
    """One column of a wide table."""

    index: int
    heading: str  # in the row of names
    label: str  # in the row under or above that one, or beside the name
    texts: list[str]
    named: bool  # it is headed by a player's name

    @cached_property
    def filled(self) -> bool:
        """Whether it holds numbers or marks, and not mostly words."""
        readable = [content_of(text) is not None for text in self.texts if not is_blank(text)]
        return any(readable) and sum(readable) >= _LEAST_READABLE * len(readable)

    @cached_property
    def counts(self) -> list[int]:
        """The numbers by which its cells would name a round."""
        captions = (caption_of(text) for text in self.texts if len(numbers_in(text)) <= 1)
        return [caption.count for caption in captions if caption and caption.count is not None]

    @cached_property
    def parts(self) -> int:
        """How many numbers its cells usually hold."""
        return median_high([len(n) for text in self.texts if (n := numbers_in(text))] or [0])

    @cached_property
    def role(self) -> str | None:
        """What its headings say that it holds."""
        return role_over(self.heading or self.label, self.texts)

    @cached_property
    def numbers(self) -> list[int]:
        """All the numbers in its cells."""
        return [number for text in self.texts for number in numbers_in(text)]

    @cached_property
    def scores(self) -> tuple[list[int], list[int]]:
        """What it would give each round, as points and as running totals."""
        return self.numbers, [b - a for a, b in pairwise([0, *self.numbers])]

    @property
    def has_captions(self) -> bool:
        """Whether most of its cells are such as "Round 3", "5 cards" or "bid"."""
        worded = [text for text in self.texts if text and content_of(text) is None]
        known = [c for text in worded if (c := caption_of(text)) and (c.count or c.role)]
        return len(known) > 1 and len(known) >= sum(map(bool, self.texts)) / 2


class Panel(NamedTuple):
    """Players side by side, with the columns that describe their rounds."""

    players: dict[str, list[Column]]
    margin: list[Column]

    @property
    def theirs(self) -> list[Column]:
        """The columns of all players."""
        return [column for columns in self.players.values() for column in columns]


Block = tuple[str, list[Column]]  # a name, with its own column and the unnamed ones after it


def panels_of(header: Header, body: list[list[str]], *, strict: bool = True) -> list[Panel]:
    """The tables that stand side by side under a header; as a rule there is one."""
    columns = [
        Column(index, name, label, [row[index] for row in body], is_name(name))
        for index, (name, label) in enumerate(zip(header.names, header.labels, strict=True))
    ]
    _name_the_words(columns)
    names = [column.index for column in columns if column.named]
    last_start = names[-2] if names[1:] else 0  # a table needs two names after its margin
    headings = Counter(header.names)
    groups, margins = [list[Column]()], [list[Column]()]
    seated, counted = 0, False  # the players' columns of this table, and whether it has its rounds
    for column in columns:
        before = columns[column.index - 1] if seated or len(groups) > 1 else None
        if _is_margin(column, before, headings[column.heading] > 1, margins[0] + margins[-1]):
            if counted and seated > 1 and _counts_rounds(column) and column.index < last_start:
                groups.append([])
                margins.append([])
                seated, counted = 0, False
            margins[-1].append(column)
            counted |= bool(column.counts)
        else:
            seated += column.filled
        groups[-1].append(column)
    if margins == [[]] and (games := _games_beside(columns)):
        groups, margins = games, [[] for _ in games]
    panels = map(_panel, groups, map(set, margins), repeat(strict))
    return [panel for panel in panels if len(panel.players) > 1]


def _games_beside(columns: list[Column]) -> list[list[Column]]:
    """Names over numbers alone, as several games if names return after a gap or all in a row."""
    games, headings = [list[Column]()], [column.heading for column in columns]
    for column in columns:
        names = [other.heading for other in games[-1]]
        empty = not (column.heading or any(column.texts))
        if empty or (names[1:] and names == headings[column.index : column.index + len(names)]):
            games.append([])
        if column.named and not column.label:
            games[-1].append(column)
        elif not empty:
            return []
    games = list(filter(None, games))
    seats = [{column.heading for column in game} for game in games]
    if sum(map(len, seats)) == len(set().union(*seats)) or min(map(len, seats)) == 1:
        return []
    one_game = any(_adds_up_to(*pair) for two in pairwise(games) for pair in permutations(two))
    kind, *others = {(_has_scores(game), game[0].parts > 1) for game in games}
    return games if any(kind) and not (others or one_game) else []


def _has_scores(game: list[Column]) -> bool:
    large = [not 0 <= number < _LEAST_SCORE for column in game for number in column.numbers]
    return sum(large) > _SCORED * len(large)


def _adds_up_to(points: list[Column], totals: list[Column]) -> bool:
    """Whether the second columns are the running totals of the first."""
    steps = {column.heading: column.scores[1] for column in totals}
    fit = [
        a == b for c in points for a, b in zip(c.numbers, steps.get(c.heading, ()), strict=False)
    ]
    return sum(fit) > _STEPS_FIT * len(fit)


def _name_the_words(columns: list[Column]) -> None:
    """A word such as "Dag" or "Won" is a name too, over a column like those of the players."""
    players = [column for column in columns if column.named and column.filled]
    if not players:
        return
    scores = [{n for column in players for n in column.scores[way]} for way in (0, 1)]
    parts = median_high(column.parts for column in players)
    for column in filter(_may_be_a_player, columns):
        numbers = column.numbers
        shared = max(sum(n in b for n in a) for a, b in zip(column.scores, scores, strict=True))
        between = players[0].index < column.index < players[-1].index
        varied = len(set(numbers)) > 1 and not 0 <= min(numbers) <= max(numbers) < _LEAST_SCORE
        alike = shared >= len(numbers) / 2 and (varied or (between and column.role not in _KEYS))
        labelled = role_of(column.label) in OF_A_PLAYER
        column.named = column.parts == parts and (parts > 1 or labelled or alike)


def _may_be_a_player(column: Column) -> bool:
    word = column.heading.casefold()
    if column.named or not (word.isalpha() and column.filled and column.numbers):
        return False
    if word in SUMS or column.role in SCORES or column.has_captions:
        return False
    aside = column.role in (OTHER, "penalty", "adjustment") and len(word) > _SHORT_NAME
    return not (aside or any(map(date_in, column.texts)) or is_schedule(column.numbers))


def _counts_rounds(column: Column) -> bool:
    return bool(column.counts) and column.role in ("round", "cards", "player", None, *OF_A_PLAYER)


def _is_margin(column: Column, before: Column | None, twice: bool, margin: list[Column]) -> bool:
    """Whether a column describes the round. `before` is its neighbour, once players have begun."""
    if (column.role in OF_A_ROUND and not column.named) or column.has_captions:
        return not (column.role == "dealer" and not column.heading and before)  # a player's own
    if role_of(column.label) in OF_A_PLAYER and (column.named or not column.heading):
        return False
    return _is_later_margin(column, before, margin) if before else _leads(column, twice, margin)


def _leads(column: Column, twice: bool, margin: list[Column]) -> bool:
    """Whether a column left of all players counts rounds or cards. "Turno" looks like a name."""
    if not column.named:
        short = len(column.counts) < SHORTEST_SCHEDULE
        return bool(column.counts) and bool(column.heading or short or is_schedule(column.counts))
    sized = any(other.role == "cards" for other in margin)
    sizes = set(column.counts) - {0}
    varied = len(sizes) > SHORTEST_SCHEDULE  # 5, 6 and 7 may be the scores of made bids
    small = min(sizes, default=0) < (_LEAST_SCORE if varied else _LEAST_MADE)
    return small and is_schedule(column.counts) and not (column.label or twice or sized)


def _is_later_margin(column: Column, before: Column, margin: list[Column]) -> bool:
    """Whether a column right of some players counts the rounds, as the next table's first does."""
    again = len(column.counts) >= SHORTEST_SCHEDULE and column.counts in (c.counts for c in margin)
    surely = len(column.counts) > _ALIKE_BY_CHANCE
    if column.named:
        alike = words_in(column.heading)[:1] in (words_in(c.heading)[:1] for c in margin)
        return again and surely and (alike or not before.filled)
    apart = not before.filled and is_schedule(column.counts)
    return apart or (again and (surely or bool(column.heading)))


def _panel(group: list[Column], margin: set[Column], strict: bool) -> Panel:
    free = [column for column in group if column not in margin]
    blocks = _blocks(free, _columns_before_first_name(free))
    spellings = usual_spellings(name for name, _ in blocks)
    blocks = [(spellings[name], columns) for name, columns in blocks]
    players = _players(blocks)
    if strict:
        _refuse_namesakes(players, blocks)
    taken = Panel(players, []).theirs
    start = min((column.index for column in taken), default=0)
    return Panel(players, [c for c in group if c in margin or c.index < start])


def _refuse_namesakes(players: dict[str, list[Column]], blocks: list[Block]) -> None:
    """A name that heads twice as many columns as another, and without labels, is two people's."""
    mentions = Counter(name for name, _ in blocks if name in players)
    for player, times in mentions.items():
        if times >= 2 * min(mentions.values()) and not players[player][0].label:
            raise SheetError("sheets.same_name", player=player)


def _blocks(free: list[Column], early: int = 0) -> list[Block]:
    """The block of each name, which starts so many columns before the name itself."""
    headings = {column.index - early: column.heading for column in free}
    blocks: list[Block] = []
    for column in free:
        heading = headings.get(column.index, "")
        if heading or not blocks or blocks[-1][1][-1].index != column.index - 1:
            blocks.append((heading, []))
        blocks[-1][1].append(column)
    names = {column.heading for column in free if column.named}
    return [(clean_name(n), run) for n, run in blocks if n in names and any(c.filled for c in run)]


def _columns_before_first_name(free: list[Column]) -> int:
    """Where names are centred or at the right, the first block seems wider than the last."""
    if not (blocks := _blocks(free)):
        return 0
    first, last = (sum(column.filled for column in blocks[at][1]) for at in (0, -1))
    start = blocks[0][1][0].index
    before = [column for column in free if start - (first - last) <= column.index < start]
    return len(before) if all(column.filled and not column.heading for column in before) else 0


def _players(blocks: list[Block]) -> dict[str, list[Column]]:
    """Each player's columns, without what trails after the last, such as a column of checks."""
    blocks = [(name, [c for c in columns if c.filled or c.label]) for name, columns in blocks]
    widest = median_high([len(columns) for _, columns in blocks] or [1])
    players: dict[str, list[Column]] = {}
    for name, columns in blocks:
        players.setdefault(name, []).extend(columns[:widest])
    return _without_lone_columns(players)


def _without_lone_columns(players: dict[str, list[Column]]) -> dict[str, list[Column]]:
    """One bare column is no player, among players who have labels or several numbers a round."""
    sizes = {name: sum(column.parts for column in columns) for name, columns in players.items()}
    labelled = {name for name, columns in players.items() if any(c.label for c in columns)}
    if median_high(sizes.values() or [0]) <= 1 and len(labelled) <= len(players) / 2:
        return players
    return {name: players[name] for name in players if sizes[name] > 1 or name in labelled}
