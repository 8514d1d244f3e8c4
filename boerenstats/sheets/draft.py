"""One game as it is written down, before anything is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.sheets import limits
from boerenstats.sheets.cells import content_of
from boerenstats.sheets.dates import Dated, date_in
from boerenstats.sheets.errors import Finding, Kind, SheetError
from boerenstats.text import Message


class Slot(NamedTuple):
    """One of the numbers that each player has in each round, such as "second of the cell"."""

    label: str | None  # the role that its heading names
    place: tuple[int, ...] = ()
    mark: bool = False  # ticks and crosses, as 1 and 0


@dataclass
class Hand:
    """What a sheet says of a round as a whole."""

    number: int
    cards: int | None = None
    trump: str | None = None
    dealer: str | None = None
    cell: str | None = None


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
    finished: bool = True
    numbered: bool = True  # the sheet itself numbers the rounds

    def __post_init__(self) -> None:
        if len(self.players) > limits.PLAYERS:
            raise SheetError(
                "sheets.too_many_players", count=len(self.players), limit=limits.PLAYERS
            )
        if len(self.hands) > limits.ROUNDS:
            raise SheetError("sheets.too_many_rounds", count=len(self.hands), limit=limits.ROUNDS)
        for hand in self.hands:
            if hand.cards is not None and not 0 < hand.cards <= limits.CARDS:
                message = Message("sheets.no_hand_size", round=hand.number, value=hand.cards)
                self.findings.append(Finding(message, hand.cell, hand.number))
                hand.cards = None

    def put(self, slot: Slot, row: int, seat: int, text: str, cell: str) -> None:
        """Take in one cell, each of whose numbers fills a slot of its own."""
        content = content_of(text)
        self.cells[slot._replace(place=(*slot.place, 0)), row, seat] = cell
        if content is None:
            key = "sheets.became_date" if date_in(text) else "sheets.unreadable"
            number, player = self.hands[row].number, self.players[seat]
            message = Message(key, round=number, player=player, text=text[:40])
            self.unreadable.setdefault((row, seat), Finding(message, cell, number, player))
            return
        parts = [(index, number, False) for index, number in enumerate(content.numbers)]
        if content.mark is not None:
            parts.append((len(parts), content.mark, True))
        for index, value, mark in parts:
            part = Slot(slot.label, (*slot.place, 0 if mark else index), mark)
            if part not in self.written:
                self.written[part] = self.blank()
            self.written[part][row, seat] = value
            self.cells[part, row, seat] = cell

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
        if len(set(cells)) < 2:
            return cells[0] if cells else None
        return f"{cells[0]}:{cells[-1].rpartition('!')[2]}"

    def doubt(
        self,
        key: str,
        row: int,
        seat: int | None,
        cell: str | None,
        kind: Kind = "slip",
        **fields: object,
    ) -> None:
        """Note a finding about a round, or about one player in it."""
        number, player = self.hands[row].number, None if seat is None else self.players[seat]
        message = Message(key, **{"round": number, "player": player} | fields)
        self.findings.append(Finding(message, cell, number, player, kind))


@dataclass
class Table:
    """The games under one header, whose slots therefore mean the same."""

    drafts: list[Draft]
    rows: range  # where it stands in its tab
    columns: range
    announced: bool  # its headings speak of rounds or cards, so it needs no further proof
    spare: frozenset[Slot] = frozenset()  # slots that may well have nothing to do with the game
    role: str | None = None  # what its title says that it holds
