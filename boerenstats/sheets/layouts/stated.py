"""Any sheet, read as its user says with `layout=`. Nothing is guessed.

       A      B     C           layout={"A": "round", "B": ("Anna", "bid", "tricks"),
    1  Turn   Anna  Bram                "C": ("Bram", "bid", "tricks")}
    2  1      1/1   1/0

This file speaks of a sheet whose rounds go down; the other kind is turned on its side first.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, product, takewhile
from typing import NamedTuple

from boerenstats.scoring.facts import TOTALS_ROUND
from boerenstats.scoring.names import clean_name, find_name, usual_spellings
from boerenstats.sheets.cells.captions import Caption, caption_of
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import count_numeric, switch_in
from boerenstats.sheets.cells.vocabulary import FINAL, SCORES, role_of, trump_of
from boerenstats.sheets.errors import SheetError, given_twice
from boerenstats.sheets.layouts.draft import Draft, Hand, Slot, Table
from boerenstats.sheets.options import Meaning, Stated

Rows = dict[int, Meaning | None]  # the rows to read, with what was said of each


class _Entry(NamedTuple):
    """One cell of a player's."""

    player: str
    roles: tuple[str, ...]
    text: str
    cell: str


@dataclass
class _Round:
    """The cells of a row or a round: what describes it, by role, and the players' own."""

    about: dict[str, tuple[str, str]] = field(default_factory=dict)  # text and address
    entries: dict[tuple[str, tuple[str, ...]], _Entry] = field(default_factory=dict)

    def text(self, role: str) -> str:
        return self.about.get(role, ("", ""))[0]

    def count(self, role: str) -> int | None:
        return (caption_of(self.text(role)) or Caption()).count


@dataclass
class _Game:
    rounds: dict[int, _Round] = field(default_factory=dict)
    finals: list[_Entry] = field(default_factory=list)
    used: list[str] = field(default_factory=list)  # the cells that describe its rounds
    last: int = 1  # the round of the row above
    by_player: bool = False  # one player's second round stands before anyone else's first

    def has(self, number: int, row: _Round) -> bool:
        """Whether a round already has some of the numbers of this row."""
        return number in self.rounds and bool(self.rounds[number].entries.keys() & row.entries)

    def ends_at_a_gap(self, row: _Round) -> bool:
        """Whether an empty line above this row ends a list of final totals."""
        listed = self.rounds.get(TOTALS_ROUND, _Round()).entries
        return len(listed) > 1 and not row.text("game")

    def round_for(self, row: _Round, numbered: bool) -> int | None:
        """The round that a row names, or else the one that has room for it."""
        if any(FINAL in roles for _, roles in row.entries):
            return TOTALS_ROUND
        if numbered and row.count("round") is None:
            return self.last if self.rounds and not self.has(self.last, row) else None
        if numbered:
            return row.count("round")
        start = 1 if self.by_player else self.last
        number = next(n for n in count(start) if not self.has(n, row))
        if self.rounds and number not in self.rounds:
            self.by_player |= len({player for player, _ in self.rounds[1].entries}) == 1
        return number

    def take(self, number: int, row: _Round) -> None:
        played, self.last = self.rounds.setdefault(number, _Round()), number
        for key in played.entries.keys() & row.entries:
            cells = [played.entries[key].cell, row.entries[key].cell]
            raise given_twice(number, key[0], cells)
        self.used += [cell for _, cell in row.about.values()]
        played.about = row.about | played.about
        played.entries |= row.entries


def tables_in(grid: Grid, stated: Stated) -> Iterator[Table]:
    """The one table that a user has described."""
    sheet = grid.transposed() if stated.turned else grid
    columns = {at: meaning for at, meaning in stated.fields.items() if at < sheet.width}
    rows = _repeated(stated.records, len(sheet.rows))
    if not (table := table_of(sheet, columns, {n: rows.get(n) for n in range(len(sheet.rows))})):
        raise SheetError("sheets.nothing_played")
    for row, at in product(range(len(sheet.rows)), range(sheet.width)):
        if Meaning() in (rows.get(row), columns.get(at)):
            table.used.add(sheet.address(row, at))
    top = next((n for n, row in enumerate(grid.rows[1:]) if count_numeric(row)), 0)
    yield replace(table, grid=grid, rows=range(top, len(grid.rows)), columns=range(grid.width))


def table_of(
    grid: Grid, columns: dict[int, Meaning], rows: Rows, *, sure: bool = False
) -> Table | None:
    """The games in these rows, if there are any. `sure` says that none is a heading."""
    if not (games := _games(grid, columns, rows, sure)):
        return None
    used = {cell for game in games for cell in game.used}
    rounds = (played for game in games for played in game.rounds.values())
    names = usual_spellings(player for played in rounds for player, _ in played.entries)
    return Table(
        [_draft(game, names) for game in games], grid, range(0), range(grid.width), True, used=used
    )


def _repeated(rows: dict[int, Meaning], height: int) -> dict[int, Meaning]:
    """What each row is, where the rows of the first round stand for those of all."""
    own = [row for row, meaning in rows.items() if set(meaning.roles) - {FINAL, "game"}]
    if not own:
        return rows
    start = min(own)
    first = [rows[row] for row in takewhile(rows.__contains__, count(start))]
    return {row: first[(row - start) % len(first)] for row in range(start, height)} | rows


def _games(grid: Grid, columns: dict[int, Meaning], rows: Rows, sure: bool) -> list[_Game]:
    """A game ends at another name or date, at a row that says so, and where its rounds restart."""
    numbered = Meaning(roles=("round",)) in columns.values()
    games, latest, heading = list[_Game](), dict[object, _Game](), ("", "")
    for at, meaning in rows.items():
        said = None if meaning == Meaning(roles=("game",)) else meaning
        latest = latest if said is meaning else {}
        if said == Meaning() or not (row := _row(grid, at, columns, said, sure)):
            continue
        if games and _is_final(grid.rows[at], row, said):
            games[-1].finals += row.entries.values()
            continue
        heading = row.text("game") or heading[0], row.text("date") or heading[1]
        game = latest.get(heading, _Game())
        if (number := game.round_for(row, numbered)) is None:
            continue  # so its numbers are reported as unused
        again = not game.rounds or (number == next(iter(game.rounds)) and game.has(number, row))
        if again or (not any(grid.rows[at - 1]) and game.ends_at_a_gap(row)):
            latest[heading] = game = _Game()
            games.append(game)
        game.take(number, row)
    return games


def _row(
    grid: Grid, at: int, columns: dict[int, Meaning], said: Meaning | None, sure: bool
) -> _Round | None:
    """What a row holds, unless it is a heading or has nothing to do with a round."""
    shared = {
        m.roles[0]: grid.at(at, n) for n, m in columns.items() if m.roles and not m.is_a_players
    }
    row = _Round({role: cell for role, cell in shared.items() if cell[0]})
    name = row.text("player")
    for n, column in columns.items():
        name = grid.rows[at][n] if column.roles == ("player",) else name  # one for each place
        roles = column.roles or (said.roles if said else ())
        if column.is_a_players and roles and (column.player or name or grid.rows[at][n]):
            player = column.player or (name and clean_name(name))
            row.entries.setdefault((player, roles), _Entry(player, roles, *grid.at(at, n)))
    texts = [entry.text for entry in row.entries.values()]
    if not (said or row.count("round") or count_numeric(texts) or sure):
        return None
    if not all(player for player, _ in row.entries):
        raise SheetError("sheets.no_player", cell=shared["player"][1])
    if "player" in row.about and (deals := switch_in(row.text("dealer"))) is not None:
        del row.about["dealer"]
        row.about |= {"dealer": row.about["player"]} if deals else {}
    return row if row.entries else None


def _is_final(texts: list[str], row: _Round, said: Meaning | None) -> bool:
    """Whether a row holds the final totals, by the user's word or else by the sheet's."""
    if said:
        return said.roles == (FINAL,)
    others = (text for text in texts if text != row.text("player"))
    return row.count("round") is None and "total" in map(role_of, others)


def _draft(game: _Game, names: dict[str, str]) -> Draft:
    rounds = dict(sorted(game.rounds.items()))
    entries = [(n, e) for n, played in enumerate(rounds.values()) for e in played.entries.values()]
    players = list(dict.fromkeys(names[entry.player] for _, entry in entries))
    totals_only = any(FINAL in entry.roles for _, entry in entries)
    shift = 0 if totals_only else max(1 - min(rounds), 0)  # some programs count from 0
    draft = Draft(players, [_hand(n + shift, played, players) for n, played in rounds.items()])
    about = {role: at for played in reversed(rounds.values()) for role, at in played.about.items()}
    draft.label = about["label"][0] if "label" in about else None
    draft.name = about["game"][0] if "game" in about else None
    if "date" in about:
        draft.put_date(*about["date"])
    for row, (player, roles, text, cell) in entries:
        slot = Slot(roles[0])
        draft.put(slot, row, players.index(names[player]), text, cell)
        for at, role in enumerate(roles):
            draft.roles["points" if role == FINAL else role] = Slot(slot.label, (at,))
    for slot in draft.written:
        draft.roles |= {"hit": slot} if slot.mark else {}
    for player, roles, text, cell in game.finals:
        if (
            names.get(player) in players
            and not totals_only
            and {FINAL, *SCORES}.intersection(roles)
        ):
            draft.put_final(players.index(names[player]), text, cell)
    return draft


def _hand(number: int, played: _Round, players: list[str]) -> Hand:
    _, cell = played.about.get("cards") or played.about.get("round") or ("", None)
    trump, dealer = trump_of(played.text("trump")), find_name(played.text("dealer"), players)
    return Hand(number, played.count("cards"), trump, dealer, cell)
