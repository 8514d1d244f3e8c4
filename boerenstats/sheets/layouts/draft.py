"""One game as it is written down, before anything is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.dates import Dated, date_cell, date_in
from boerenstats.scoring.facts import Floats
from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import content_of, is_blank, number_in
from boerenstats.sheets.errors import Finding, finding

Flags = NDArray[np.bool_]


class Slot(NamedTuple):
    """One of the numbers that each player has in each round, whose role is not known yet."""

    label: str | None  # the role that its heading names
    place: tuple[int, ...] = ()  # its cell among the player's cells, then its place in that cell
    mark: bool = False  # ticks and crosses, as 1 and 0


@dataclass
class Hand:
    """What a sheet says of a round as a whole."""

    number: int
    cards: int | None = None
    trump: str | None = None
    dealer: str | None = None
    cell: str | None = None
    apart: bool = False  # it has no number, and more empty lines above it than other rounds


@dataclass
class Draft:
    """Matrices with a row for each round and a column for each player; NaN is not written."""

    players: list[str]
    hands: list[Hand]
    written: dict[Slot, Floats] = field(default_factory=dict)
    cells: dict[tuple[Slot, int, int], str] = field(default_factory=dict)
    roles: dict[str, Slot] = field(default_factory=dict)
    finals: list[tuple[int, int, str]] = field(default_factory=list)  # seat, total and cell
    unreadable: dict[tuple[int, int], Finding] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    dated: Dated | None = None
    label: str | None = None
    name: str | None = None  # what the sheet calls this game, such as "57" or "Game 57"
    finished: bool = True
    numbered: bool = True  # the sheet itself numbers the rounds

    def __post_init__(self) -> None:
        limits.check_game(len(self.players), len(self.hands))
        for row, hand in enumerate(self.hands):
            if hand.cards is not None and not 0 < hand.cards <= limits.CARDS:
                self.doubt("sheets.no_hand_size", row, None, hand.cell, value=hand.cards)
                hand.cards = None

    def put(self, slot: Slot, row: int, seat: int, text: str, cell: str) -> None:
        """Take in one cell, each of whose numbers fills a slot of its own."""
        content = content_of(text)
        self.cells[slot._replace(place=(*slot.place, 0)), row, seat] = cell
        if content is None:
            key = "sheets.became_date" if date_in(text) else "sheets.unreadable"
            where: dict[str, Any] = {"round": self.hands[row].number, "player": self.players[seat]}
            found = finding(key, cell, text=text[: limits.QUOTED], **where)
            self.unreadable.setdefault((row, seat), found)
            return
        parts = {Slot(slot.label, (*slot.place, at)): n for at, n in enumerate(content.numbers)}
        if content.mark is not None:
            parts[Slot(slot.label, (*slot.place, 0), mark=True)] = content.mark
        for part, value in parts.items():
            if part not in self.written:
                self.written[part] = self.blank()
            self.written[part][row, seat] = value
            self.cells[part, row, seat] = cell

    def put_final(self, seat: int, text: str, cell: str) -> None:
        """Take in a cell from a row of final totals."""
        if (total := number_in(text)) is not None:
            self.finals.append((seat, total, cell))

    def put_date(self, text: str, cell: str) -> None:
        """Take in a cell from a column of dates."""
        if dated := date_cell(text):
            self.dated = dated._replace(cell=cell)
        elif not is_blank(text):
            self.findings.append(finding("sheets.no_date", cell, text=text[: limits.QUOTED]))

    def blank(self) -> Floats:
        """A matrix in which nothing is written."""
        return np.full((len(self.hands), len(self.players)), np.nan)

    def of(self, slot: Slot | None) -> Floats:
        """What is written in a slot."""
        return self.written[slot] if slot is not None and slot in self.written else self.blank()

    def __getitem__(self, role: str) -> Floats:
        return self.of(self.roles.get(role))

    @property
    def cards(self) -> Floats:
        """The hand size of each round."""
        return np.array([hand.cards for hand in self.hands], dtype=float)

    def cell(self, row: int, seat: int, *roles: str) -> str | None:
        """The address of the first of these roles that the sheet has a cell for."""
        keys = ((self.roles[role], row, seat) for role in roles if role in self.roles)
        return next((self.cells[key] for key in keys if key in self.cells), self.hands[row].cell)

    def span(self, row: int, seats: Iterable[int], *roles: str) -> str | None:
        """The addresses of a round, from its first player to its last, such as "C5:I5"."""
        cells = [cell for seat in seats if (cell := self.cell(row, seat, *roles))]
        if len(set(cells)) <= 1:
            return cells[0] if cells else None
        return f"{cells[0]}:{cells[-1].rpartition('!')[2]}"

    def doubt(self, key: str, row: int, seat: int | None, cell: str | None, **fields: Any) -> None:
        """Note a finding about a round, or about one player in it."""
        player = None if seat is None else self.players[seat]
        number = self.hands[row].number
        self.findings.append(finding(key, cell, round=number, player=player, **fields))


@dataclass
class Table:
    """The games under one header, whose slots therefore mean the same."""

    drafts: list[Draft]
    grid: Grid
    rows: range  # where it stands in that grid
    columns: range
    announced: bool  # its headings speak of rounds or cards, so it needs no further proof
    spare: frozenset[Slot] = frozenset()  # slots that may well have nothing to do with the game
    role: str | None = None  # what its title says that it holds
    used: set[str] = field(default_factory=set)  # the cells that were read, beside the players' own
    unsure_of_players: bool = False  # any column under an unknown heading was taken for one


def known(matrix: Floats) -> Flags:
    """Where a matrix has a number."""
    return ~np.isnan(matrix)


def either(matrix: Floats, fallback: Floats) -> Floats:
    """A matrix, with the fallback's numbers where it has none."""
    return np.where(np.isnan(matrix), fallback, matrix)


def steps_of(totals: Floats) -> Floats:
    """What each running total adds to the last one that is written above it."""
    filled = np.vstack([np.zeros(totals.shape[1]), totals])
    rows = np.where(np.isnan(filled), 0, np.arange(len(filled))[:, None])
    above: Floats = np.take_along_axis(filled, np.maximum.accumulate(rows), axis=0)[:-1]
    return totals - above
