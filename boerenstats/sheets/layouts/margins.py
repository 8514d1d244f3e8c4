"""The margin of a wide table, and the rounds and games into which it parts the rows."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells import Caption, caption_of, content_of, is_blank, numbers_in
from boerenstats.sheets.dates import Dated, date_cell, date_in, date_of_title
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.layouts.headers import Column, Panel
from boerenstats.sheets.schedules import counts_rounds, without_repeats
from boerenstats.sheets.vocabulary import OF_A_PLAYER, trump_of

_TOTALS = {"total", "totals", "totaal", "totalen", "eindstand", "final", "sum", "som"}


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
    admitted: bool = False  # it is a round, although it has no number
    worded: bool = False  # its margin has words where others have the round

    @property
    def filled(self) -> bool:
        """Whether any player has a number in it."""
        return self.numbers > 0

    @property
    def count(self) -> int | None:
        """The number by which its round is known."""
        return self.cards if self.round is None else self.round


@dataclass
class Lines:
    """The rows of one game."""

    rounds: list[list[Line]] = field(default_factory=list)
    totals: list[Line] = field(default_factory=list)
    extras: list[tuple[int, Line]] = field(default_factory=list)  # with the rounds above them
    guessed: bool = False  # nothing but the hand sizes shows that a new game starts here


def lines_of(grid: Grid, panel: Panel, start: int) -> tuple[list[Line], bool]:
    """The rows that hold anything, and whether the margin speaks of rounds or cards."""
    theirs = [column for columns in panel.players.values() for column in columns]
    counters = _counters(panel.beside)
    lines, gap = [], False
    for at in range(len(theirs[0].texts)):
        texts = [column.texts[at] for column in theirs]
        if any(text in panel.players for text in texts):  # such as the standings, underneath
            gap = True
            continue
        line = Line(start + at, sum(map(_size, texts)), gap)
        line.admitted = sum(len(numbers_in(text)) > 1 for text in texts) > 1
        for column in panel.beside:
            cell = grid.address(line.row, column.index)
            _read(line, column, column.texts[at], cell, counters.get(column.index))
        if not line.filled and line.count is None:
            line.dated = line.dated or date_of_title(" ".join(texts))
        gap = not line.filled and line.count is None and line.role is None
        if not gap or line.dated or line.game or line.trump:
            lines.append(line)
    _admit_named_rounds(lines, len(panel.players))
    named = any(c.role in ("round", "cards") or c.has_captions for c in panel.beside)
    return lines, named and any(line.count is not None for line in lines)


def _size(text: str) -> int:
    content = content_of(text)
    return len(content.numbers) + (content.mark is not None) if content else 0


def _admit_named_rounds(lines: list[Line], players: int) -> None:
    """A row that is called "blind" or the like is a round, if it looks like one or fills a gap."""
    counted = [line for line in lines if line.count is not None]
    for line in lines:
        if line.worded and line.count is None and line.role is None and counted:
            at = bisect(counted, line.row, key=lambda other: other.row)
            before, after = counted[max(at - 1, 0)], counted[min(at, len(counted) - 1)]
            step = abs((after.count or 0) - ((before.count or 0) if at else 0))
            in_a_gap = step == 2 and at < len(counted)
            line.admitted = in_a_gap or players < line.numbers == before.numbers
            line.worded = not line.admitted


def _counters(beside: list[Column]) -> dict[int, str]:
    """Which column numbers the rounds and which gives the hand sizes."""
    numbered = [
        c for c in beside if c.counts and c.role not in ("date", "dealer", "label", "trump")
    ]
    numbered = [c for c in numbered if c.role != "other" or len(numbered) == 1]
    if len(numbered) > 1 or (numbered and len(set(numbered[0].counts)) < len(numbered[0].counts)):
        numbered = [c for c in numbered if c.role != "game"]
    roles: dict[str, Column] = {}
    for column in sorted(numbered, key=lambda c: (c.role != "cards", c.role != "round")):
        backwards = "cards" in roles and column.role == "round"
        counting = counts_rounds(column.counts) or backwards
        if column.role == "cards" or not counting:
            roles.setdefault("cards", column)
        elif "round" not in roles:
            roles["round"] = column
        elif min(column.counts) > 0 and column.index > roles["round"].index:
            roles.setdefault("cards", column)
    return {column.index: role for role, column in roles.items()}


def _read(line: Line, column: Column, text: str, cell: str, counts: str | None) -> None:
    if is_blank(text):
        return
    dated = date_cell(text) if column.role == "date" else date_in(text)
    caption = caption_of(text)
    if caption and caption.role in OF_A_PLAYER:
        line.word = " ".join(word for word in words_in(text) if not word.isdigit())
    if dated and (column.role == "date" or date_of_title(text)):
        line.dated = dated._replace(cell=cell)
    elif _TOTALS.intersection(words_in(text)) and not (caption and caption.count):
        line.role = (
            "total"
            if caption is None or caption.role == "total" or len(words_in(text)) == 1
            else "other"
        )
    elif column.role in ("dealer", "label") or (column.role == "game" and not counts):
        setattr(line, column.role, text)
    elif column.role == "trump":
        line.trump = trump_of(text) or (caption or Caption()).trump
    elif caption is None:
        line.worded = line.worded or bool(counts)
    else:
        _take(line, caption, counts, cell, len(text) > 1 or not text.isalpha())


def _take(line: Line, caption: Caption, counts: str | None, cell: str, trust_trump: bool) -> None:
    line.role = caption.role if caption.role in (*OF_A_PLAYER, "other") else line.role
    line.trump = line.trump or (caption.trump if trust_trump else None)
    if caption.game is not None:
        line.game = str(caption.game)
    if counts and caption.count is not None:
        line.cell = line.cell or cell
        if caption.cards is not None:
            line.cards = caption.cards
        if caption.cards is None or caption.round is not None or caption.number is not None:
            setattr(line, "round" if caption.cards is not None else counts, caption.count)


def games_of(lines: list[Line], height: int | None = None) -> list[Lines]:
    """Rows as rounds and rounds as games. `height` is the rows to a round where nothing says so."""
    labels = Counter(line.role for line in lines if line.filled and line.role in OF_A_PLAYER)
    counted = [line for line in lines if line.count is not None]
    few = sum(line.filled for line in lines) / 6
    slots = {role for role, times in labels.items() if times > 1 and times >= few and role}
    slots |= {"bid", "tricks"} if labels.keys() >= {"bid", "tricks"} else set()
    if len({line.word for line in lines if line.role in slots}) < 2:
        slots = set()
    repeated = _repeats(lines)
    height = len(slots) or height or (_height(lines, repeated) if counted else 1)
    games = [Lines()]
    pending: list[Line] = []  # titles, which belong to the round that follows
    for line in lines:
        game = games[-1]
        last = game.rounds[-1] if game.rounds and not game.totals else None
        if not line.filled and line.count is None and line.role not in slots:
            pending.append(line)
        elif line.count is None and line.role not in slots and (line.role or line.worded):
            _set_aside(game, line)
        elif last and _continues(last, line, height, slots, repeated):
            last.append(line)
        elif counted and line.count is None and game.rounds and _is_footer(line, counted, slots):
            game.totals.append(line)
        else:
            for title in pending:
                line.dated, line.game = line.dated or title.dated, line.game or title.game
            _begin_round(games, line)
            pending = []
    return [game for game in games if game.rounds]


def _set_aside(game: Lines, line: Line) -> None:
    if line.role in ("total", "points"):
        game.totals.append(line)
    elif not game.totals:
        game.extras.append((len(game.rounds), line))


def _repeats(lines: list[Line]) -> int:
    """On how many rows each round's number is written."""
    counts = [line.count for line in lines if line.count is not None]
    runs = Counter(len(list(run)) for _, run in groupby(counts))
    return min(runs) if runs and len(without_repeats(counts)) > 1 and min(runs) <= 4 else 1


def _height(lines: list[Line], repeated: int) -> int:
    heights: list[int] = []
    for line in lines:
        if line.count is not None:
            heights.append(0)
        if heights and line.filled and line.role is None and not line.worded:
            heights[-1] += 1
    usual = Counter(height for height in heights if height).most_common(1)
    return max(repeated, usual[0][0] if usual else 1)


def _continues(last: list[Line], line: Line, height: int, slots: set[str], repeated: int) -> bool:
    """Whether a row belongs to the round above it."""
    counts = [other.count for other in last if other.count is not None]
    if slots:
        fresh = line.role is None or (line.role, line.word) not in {(o.role, o.word) for o in last}
        return fresh and (line.count is None or not counts or line.count == counts[0])
    if line.count is not None and counts and (len(counts) >= repeated or line.count != counts[0]):
        return False
    return sum(other.filled for other in last) < height and (bool(counts) or height > 1)


def _is_footer(line: Line, counted: list[Line], slots: set[str]) -> bool:
    """Whether a row without a round's number comes after the last round of its game."""
    if slots or line.admitted:
        return line.role == "total"
    at = bisect(counted, line.row, key=lambda other: other.row)
    return at == len(counted) or (counted[at].after_gap and counted[at].count == counted[0].count)


def _begin_round(games: list[Lines], line: Line) -> None:
    game = games[-1]
    if game.rounds:
        first, previous = game.rounds[0][0], game.rounds[-1][0]
        numbered = line.round is not None and previous.round is not None
        goes_on = numbered and line.round == (previous.round or 0) + 1
        renamed = line.game not in (None, first.game) and first.game is not None
        redated = bool(line.dated and first.dated and line.dated[1:3] != first.dated[1:3])
        same = (line.round, line.round or line.cards) == (first.round, first.round or first.cards)
        again = same and line.count is not None and len(game.rounds) > 1
        apart = line.after_gap or bool(game.totals)
        jumps = again and abs((line.count or 0) - (previous.count or 0)) > 2
        restarts = (numbered and (again or line.round == 1 < (previous.round or 0) - 1)) or (
            again and apart
        )
        closed = bool(game.totals) and not goes_on and not _next_hand(previous, line)
        if renamed or (redated and not goes_on) or restarts or closed or (jumps and not numbered):
            guessed = not (renamed or redated or restarts or closed)
            games.append(Lines(guessed=guessed))
        else:
            game.totals.clear()  # they were subtotals
    games[-1].rounds.append([line])


def _next_hand(previous: Line, line: Line) -> bool:
    known = line.round is None and line.cards is not None and previous.cards is not None
    return known and abs((line.cards or 0) - (previous.cards or 0)) <= 1
