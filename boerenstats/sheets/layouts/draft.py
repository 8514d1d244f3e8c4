"""One game as it is written down, before anything is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.dates import Dated
from boerenstats.scoring.facts import TOTALS_ROUND, Floats
from boerenstats.sheets import limits
from boerenstats.sheets.errors import Finding, finding

Flags = NDArray[np.bool_]


@dataclass
class Hand:
    """What a sheet says of a round as a whole."""

    number: int
    cards: int | None = None
    trump: str | None = None
    dealer: str | None = None
    cell: str | None = None
    rows: tuple[int, ...] = ()  # where it stands in its table's grid


@dataclass
class Draft:
    """For each role a matrix, with a row for each round and a column for each player.

    NaN is not written.
    """

    players: list[str]
    hands: list[Hand]
    written: dict[str, Floats] = field(default_factory=dict)
    cells: dict[tuple[str, int, int], str] = field(default_factory=dict)  # by role, row and seat
    finals: list[tuple[int, int, str]] = field(default_factory=list)  # seat, total and cell
    unreadable: dict[tuple[int, int], Finding] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    margin: dict[str, str] = field(
        default_factory=dict
    )  # the other cells that were read, by address
    dated: Dated | None = None
    label: str | None = None
    name: str | None = None  # what the sheet calls this game, such as "57" or "Game 57"
    finished: bool = True

    def __post_init__(self) -> None:
        limits.check_game(len(self.players), len(self.hands))
        for row, hand in enumerate(self.hands):
            if hand.cards is not None and not 0 < hand.cards <= limits.CARDS:
                self.doubt("sheets.no_hand_size", row, None, hand.cell, value=hand.cards)
                hand.cards = None

    def blank(self) -> Floats:
        """A matrix in which nothing is written."""
        return np.full((len(self.hands), len(self.players)), np.nan)

    def __getitem__(self, role: str) -> Floats:
        return self.written[role] if role in self.written else self.blank()

    @property
    def has_counts(self) -> bool:
        """Whether it has bids or tricks, and not scores alone."""
        return "bid" in self.written or "tricks" in self.written

    @property
    def totals_only(self) -> bool:
        """Whether it has final totals alone."""
        return self.hands[0].number == TOTALS_ROUND

    @property
    def cards(self) -> Floats:
        """The hand size of each round."""
        return np.array([hand.cards for hand in self.hands], dtype=float)

    def cell(self, row: int, seat: int, *roles: str) -> str | None:
        """The address of the first of these roles that the sheet has a cell for."""
        keys = ((role, row, seat) for role in roles)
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
