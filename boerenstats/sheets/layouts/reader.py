"""The one way to read a grid: by a layout, and guessing nothing.

       A      B     C           layout={"A": "round", "B": ("Anna", "bid", "tricks"),
    1  Turn   Anna  Bram                "C": ("Bram", "bid", "tricks")}
    2  1      1/1   1/0

This file sorts the rows into games and rounds, and `filling` makes numbers of their cells.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile

from boerenstats.scoring.dates import date_cell, date_in
from boerenstats.scoring.facts import TOTALS_ROUND
from boerenstats.scoring.names import clean_name, name_key, usual_spellings
from boerenstats.sheets import limits
from boerenstats.sheets.cells.values import count_numeric, is_blank, number_in, switch_in
from boerenstats.sheets.cells.vocabulary import FINAL, role_of
from boerenstats.sheets.errors import ContradictionError, Finding, finding, given_twice
from boerenstats.sheets.layouts.draft import Draft
from boerenstats.sheets.layouts.filling import Cell, Row, draft_of, joined
from boerenstats.sheets.layouts.layout import (
    FINALS,
    IGNORED,
    NEW_GAME,
    NUMBER,
    PLAYER,
    Meaning,
    Part,
)
from boerenstats.text import Words, progress

_BESIDE_THE_SCORE = {("penalty",), ("adjustment",)}


def drafts_by(parts: Iterable[Part]) -> list[Draft]:
    """The games of some tables. The next table may have a game's later rounds, or other numbers."""
    games: list[tuple[_Game, Part]] = []
    for part in parts:
        for game in _games(part):
            if games and games[-1][1] is not part and games[-1][0].goes_on_in(game):
                games[-1][0].add(game)
            else:
                games.append((game, part))
    rows = (row for game, _ in games for row in game.rounds.values())
    names = usual_spellings((player for row in rows for player, _ in row.entries), _without_marks)
    drafts: list[Draft] = []
    for game, part in progress(games, Words()("sheets.reading")):
        draft = draft_of(game.rounds, game.finals, names, blank=part.blank)
        draft.findings += game.findings
        draft.margin = game.margin
        if not (drafts and joined(drafts[-1], draft)):
            drafts.append(draft)
    return drafts


def _without_marks(name: str) -> str:
    """What the spellings of one name on a sheet share: "Anna", "ANNA." and "Anna*"."""
    return name_key(name).rstrip(".,* ") or name


@dataclass
class _Game:
    rounds: dict[int, Row] = field(default_factory=dict)
    finals: list[Row] = field(default_factory=list)
    margin: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    last: int = 1  # the round of the row above
    by_player: bool = False  # one player's second round stands before anyone else's first

    def goes_on_in(self, other: "_Game") -> bool:
        """Whether another table's game has the next round of this one."""
        return TOTALS_ROUND not in self.rounds and min(other.rounds) == max(self.rounds) + 1

    def add(self, later: "_Game") -> None:
        self.rounds |= later.rounds
        self.margin |= later.margin
        self.findings += later.findings
        self.finals = later.finals

    def has_room(self, number: int, row: Row) -> bool:
        """Whether a round has none of this row's numbers yet, and no other hand size."""
        if (played := self.rounds.get(number)) is None:
            return True
        sizes = {played.count("cards"), row.count("cards")} - {None}
        return played.entries.keys().isdisjoint(row.entries) and len(sizes) < 2

    def round_for(self, row: Row, numbered: bool) -> int | None:
        """The round that a row names, or else the one that has room for it."""
        if row.has_finals:
            return TOTALS_ROUND
        if numbered and (number := row.count("round")) is not None:
            return number
        if numbered:
            return self.last if self.rounds and self.has_room(self.last, row) else None
        return next(n for n in count(1 if self.by_player else self.last) if self.has_room(n, row))

    def ends_before(self, number: int, row: Row) -> bool:
        """Whether the first round comes again with this row."""
        if not self.rounds or number != next(iter(self.rounds)) or self.repeats(number, row):
            return False
        taken = not self.rounds[number].entries.keys().isdisjoint(row.entries)
        return taken or (self.last != number and not self.by_player)

    def repeats(self, number: int, row: Row) -> bool:
        """Whether one player's row stands twice in a row of rounds."""
        played = self.rounds.get(number)
        if not played or "player" not in row.about or number != self.last or row.has_finals:
            return False
        earlier = (played.entries.get(key) for key in row.entries)
        return [cell and cell.text for cell in earlier] == [c.text for c in row.entries.values()]

    def take(self, number: int, row: Row) -> None:
        self.margin.update((cell.address, cell.text) for cell in row.about.values())
        if self.repeats(number, row):
            name, cell = row.about["player"]
            self.findings.append(finding("sheets.row_repeated", cell, round=number, player=name))
            self.margin.update((cell.address, "") for cell in row.entries.values())
            return
        if self.rounds and number not in self.rounds:  # sums above it were subtotals
            below = [sums for sums in self.finals if sums.rows > self.rounds[self.last].rows]
            self.margin.update((c.address, c.text) for sums in below for c in sums.entries.values())
            self.finals = [sums for sums in self.finals if sums not in below]
        if len(self.rounds) == 1 and number not in self.rounds:
            self.by_player = len({player for player, _ in self.rounds[self.last].entries}) == 1
        played, self.last = self.rounds.setdefault(number, Row()), number
        for key in filter(played.entries.__contains__, row.entries):
            cells = [played.entries[key].address, row.entries[key].address]
            raise given_twice(number, key[0], cells)
        if len({played.count("cards"), row.count("cards")} - {None}) > 1:
            text, cell = row.about["cards"]
            self.findings.append(finding("sheets.cards_differ", cell, round=number, text=text))
        played.about = row.about | played.about
        played.entries |= row.entries
        played.rows += row.rows
        limits.check_game(0, len(self.rounds))


def _games(part: Part) -> list[_Game]:
    """A game ends at another number or date, at a row that says so, and where rounds restart."""
    numbered = part.numbered
    games, latest, early = list[_Game](), dict[object, _Game](), list[Row]()
    heading: tuple[str, object] = "", None
    for said, row, after_gap in _rows(part):
        if said == NEW_GAME:
            latest = {}
        if not row.entries:
            continue
        if row.is_sum:
            (games[-1].finals if latest else early).append(row)
            continue
        before, heading = heading, _heading(row, heading)
        game = latest.get(heading) or _Game()
        if (number := game.round_for(row, numbered)) is None and games:
            game = latest.get(before) or game
            number = game.round_for(row, numbered)
        if number is None:
            continue  # so its numbers are reported as unused
        if numbered and not game.rounds and before[0] == heading[0] and before in latest:
            past_midnight = number >= latest[before].last > 1
            game = latest[heading] = latest[before] if past_midnight else game
        ends_a_list = after_gap and row.has_finals and not row.text("game")
        if not game.rounds or game.ends_before(number, row) or ends_a_list:
            games.append(game := _Game(finals=early))
            latest[heading], early = game, []
        game.take(number, row)
    return games


def _heading(row: Row, above: tuple[str, object]) -> tuple[str, object]:
    """What the rows of one game share. Where it is not written, it is as above."""
    text = row.text("date")
    dated = date_cell(text) if text else date_in(row.text("game"))
    return row.text("game") or above[0], dated.days if dated else text or above[1]


def _rows(part: Part) -> Iterator[tuple[Meaning | None, Row, bool]]:
    """Each row with what was said of it, and whether an empty line stands above it."""
    grid, records, name, gap = part.grid, records_of(part), "", False
    margin = [(at, m.roles[0]) for at, m in part.fields.items() if m.roles and not m.is_a_players]
    own = [(at, m) for at, m in part.fields.items() if m.is_a_players or m == PLAYER]
    for at in part.rows:
        texts, said = grid.rows[at], records.get(at)
        if not any(texts[part.columns.start : part.columns.stop]) and not said:
            gap = True
        elif said != IGNORED:
            row = Row(rows=(at,))
            row.about = {str(role): Cell(*grid.at(at, n)) for n, role in margin if texts[n]}
            name = row.text("player") or (name if part.stacked else "")
            _put_entries(row, part, own, said if said != NEW_GAME else None, name)
            yield said, row, gap
            gap = False


def _put_entries(
    row: Row, part: Part, own: list[tuple[int, Meaning]], said: Meaning | None, name: str
) -> None:
    """Give a row the players' cells, unless it is a heading or has nothing to do with a round."""
    (at,), texts = row.rows, part.grid.rows[row.rows[0]]
    several_names = sum(column == PLAYER for _, column in own) > 1
    for n, column in own:
        if column == PLAYER:
            name = texts[n] if several_names else name
        elif (roles := _roles(column, said, texts[n])) and (column.player or name or texts[n]):
            player = column.player or (name and clean_name(name))
            row.entries.setdefault((player, roles), Cell(*part.grid.at(at, n)))
    written = [cell.text for cell in row.entries.values()]
    unplayed = row.count("cards") is not None and all(map(is_blank, written))
    dated = row.has_finals and date_in(row.text("date")) and not all(map(is_blank, written))
    if not (said or count_numeric(written) or row.count("round") is not None or unplayed or dated):
        row.entries = {}
    others = (text for text in texts[part.columns.start : part.columns.stop] if text != name)
    nobodys = not all(player for player, _ in row.entries)
    no_round = nobodys or row.count("round") is None
    row.is_sum = said == FINALS or (not said and no_round and "total" in map(role_of, others))
    if nobodys:
        if not row.is_sum:
            names = next(n for n, meaning in own if meaning == PLAYER)
            raise ContradictionError("sheets.no_player", cell=part.grid.address(at, names))
        row.entries = {}
    if "player" in row.about and (deals := switch_in(row.text("dealer"))) is not None:
        row.about["dealer"] = row.about["dealer"]._replace(text=name if deals else "")
        row.about |= {} if deals else {"no dealer": row.about.pop("dealer")}


def _roles(column: Meaning, said: Meaning | None, text: str) -> tuple[str | None, ...]:
    """What a cell holds, by its column and its row."""
    own = () if column == NUMBER else column.roles
    if not said:
        return own
    if said.roles in _BESIDE_THE_SCORE:  # a row of its own, between the rounds
        return (f"{said.roles[0]} row",) if number_in(text) is not None else ()
    if said == FINALS:
        return own or (FINAL,)
    return (own if text else ()) if own else said.roles


def records_of(part: Part) -> dict[int, Meaning]:
    """What each row is. If no role is named twice, the first round's rows stand for all."""
    rows, grid = part.records, part.grid
    own = {at: m for at, m in rows.items() if m not in (IGNORED, NEW_GAME, FINALS)}
    if not own or not part.stacked or len(set(own.values())) < len(own):
        return rows
    start = min(own)
    stop = start + len(list(takewhile(rows.__contains__, count(start))))
    # Ignored rows with numbers above it are of that round too, as far as the sheet repeats them.
    words = [at for at in part.columns if at not in part.fields and role_of(grid.rows[start][at])]
    again = (
        n
        for n in range(stop, part.rows.stop)
        if grid.rows[n][words[0]] == grid.rows[start][words[0]]
    )
    whole = (part.rows.stop - start) % (stop - start) == 0  # rounds, without the rows above
    earliest = stop - (next(again, stop) - start) if words else start * whole
    while start > earliest and rows.get(start - 1) == IGNORED and part.has_numbers(start - 1):
        start -= 1
    first = [rows[at] for at in range(start, stop)]
    return {at: first[(at - start) % len(first)] for at in range(start, part.rows.stop)} | rows
