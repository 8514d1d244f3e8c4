"""What the margin of a wide table says about each row: its round, cards, trump, date or role."""

from bisect import bisect
from dataclasses import dataclass, field
from itertools import filterfalse

from boerenstats.scoring.dates import Dated, date_cell
from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.captions import Caption, caption_of
from boerenstats.sheets.cells.dates import date_of_title
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.schedules import (
    ONE_BETWEEN,
    SHORTEST_SCHEDULE,
    counts_rounds,
    is_schedule,
)
from boerenstats.sheets.cells.values import content_of, is_blank, numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SUMS
from boerenstats.sheets.layouts.wide_columns import Column, Panel


@dataclass
class Line:
    """One row of a table, with what its margin says."""

    row: int
    numbers: int  # how many the players have in it
    after_gap: bool = False
    round: int | None = None
    cards: int | None = None
    cell: str | None = None
    trump: str | None = None
    dealer: str | None = None
    game: str | None = None
    label: str | None = None
    dated: Dated | None = None
    role: str | None = None
    word: str = ""  # by which it names that role
    is_round: bool = False  # although it may have no number
    worded: bool = False  # its margin has words where others have the round
    used: list[str] = field(default_factory=list)  # the cells of its margin that were understood

    @property
    def filled(self) -> bool:
        """Whether any player has a number in it."""
        return self.numbers > 0

    @property
    def count(self) -> int | None:
        """The number by which its round is known."""
        return self.cards if self.round is None else self.round


def lines_of(grid: Grid, panel: Panel, start: int) -> list[Line]:
    """The rows of a panel that hold anything, from row `start` of the grid on."""
    counters, lines, gap = _counters(panel.margin), [], False
    rows = zip(*(column.texts for column in panel.theirs), strict=True)
    for row, texts in enumerate(rows, start):
        if not panel.players.keys().isdisjoint(texts):  # such as the standings, underneath
            gap = True
            continue
        line = Line(row, sum(map(_size, texts)), gap)
        line.is_round = sum(len(numbers_in(text)) > 1 for text in texts) > 1
        _read_margin(grid, line, panel, counters)
        if bare := not line.filled and line.count is None:
            line.dated = line.dated or date_of_title(" ".join(texts))
        gap = bare and line.role is None
        if not gap or any((line.dated, line.game, line.trump)):
            lines.append(line)
    _find_named_rounds(lines, len(panel.players))
    return lines


def _size(text: str) -> int:
    content = content_of(text)
    return len(content.numbers) + (content.mark is not None) if content else 0


def _find_named_rounds(lines: list[Line], players: int) -> None:
    """A row that is called "blind" or the like is a round, if it looks like one or fills a gap."""
    counted = [line for line in lines if line.count is not None]
    counts = [0, *(line.count or 0 for line in counted)]
    for line in lines if counted else ():
        if line.worded and line.count is None and line.role is None:
            at = bisect(counted, line.row, key=lambda other: other.row)
            one_missing = at < len(counted) and abs(counts[at + 1] - counts[at]) == ONE_BETWEEN
            line.is_round = one_missing or players < line.numbers == counted[max(at - 1, 0)].numbers
            line.worded = not line.is_round


def _counters(margin: list[Column]) -> dict[Column, str]:
    """Which column numbers the rounds and which gives the hand sizes."""
    roles: dict[str, Column] = {}
    for column in sorted(_numbered(margin), key=lambda c: (c.role != "cards", c.role != "round")):
        backwards = "cards" in roles and column.role == "round"
        if column.role == "cards" or not (counts_rounds(column.counts) or backwards):
            roles.setdefault("cards", column)
        elif "round" not in roles:
            roles["round"] = column
        elif min(column.counts) > 0 and column.index > roles["round"].index:
            roles.setdefault("cards", column)
    return {column: role for role, column in roles.items()}


def _numbered(margin: list[Column]) -> list[Column]:
    """The columns that may count rounds or cards. "Game" does if it is alone and never repeats."""
    found = [c for c in margin if c.counts and c.role not in ("date", "dealer", "label", "trump")]
    found = [column for column in found if _may_count(column) or len(found) == 1]
    if len(found) == 1 and len(set(found[0].counts)) == len(found[0].counts):
        return found
    return [column for column in found if column.role != "game"]


def _may_count(column: Column) -> bool:
    """Under a heading such as "Tricks", only numbers in even steps are the hand sizes."""
    short = len(column.counts) < SHORTEST_SCHEDULE
    return column.role != OTHER and (
        column.role not in OF_A_PLAYER or short or is_schedule(column.counts)
    )


def _read_margin(grid: Grid, line: Line, panel: Panel, counters: dict[Column, str]) -> None:
    for column in panel.margin:
        if not is_blank(grid.rows[line.row][column.index]):
            _read(line, column.role, counters.get(column), *grid.at(line.row, column.index))


def _read(line: Line, role: str | None, counts: str | None, text: str, cell: str) -> None:
    """Take in a cell of the margin, from a column with this role that counts rounds or cards."""
    caption, words = caption_of(text), words_in(text)
    if caption and caption.role in OF_A_PLAYER:
        line.word = " ".join(filterfalse(str.isdigit, words))
    if dated := date_cell(text) if role == "date" else date_of_title(text):
        line.dated = dated._replace(cell=cell)
        line.used.append(cell)
    elif sums := _sums_in(words, caption):
        line.role = sums
    elif role in ("dealer", "label", "game") and not counts:
        setattr(line, role, text)
        line.used += [cell] if role == "game" else []
    elif role == "trump":
        line.trump = caption.trump if caption else None
    elif caption is None:
        line.worded |= bool(counts)
    else:
        _take_caption(line, caption, text)
        _take_count(line, caption, counts, cell)


def _sums_in(words: list[str], caption: Caption | None) -> str | None:
    """The role of a row of sums: "total" for the scores, and OTHER for "Total bid" and the like."""
    if SUMS.isdisjoint(words) or (caption and caption.count):
        return None
    return "total" if caption is None or caption.role == "total" or len(words) == 1 else OTHER


def _take_caption(line: Line, caption: Caption, text: str) -> None:
    if caption.role in (*OF_A_PLAYER, OTHER):
        line.role = caption.role
    if len(text) > 1 or not text.isalpha():  # a lone letter is more often the dealer's initial
        line.trump = line.trump or caption.trump
    if caption.game is not None:
        line.game = str(caption.game)


def _take_count(line: Line, caption: Caption, counts: str | None, cell: str) -> None:
    if not counts or caption.count is None:
        return
    line.cell = line.cell or cell
    line.used.append(cell)
    if caption.cards is None:
        setattr(line, counts, caption.count)
    else:
        line.cards = caption.cards
        if caption.round is not None or caption.number is not None:
            line.round = caption.count
