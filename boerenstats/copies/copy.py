"""One copy of a game, in the form in which it is held against another."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

import pandas as pd

from boerenstats.scoring.facts import Facts, Round
from boerenstats.scoring.frame import plain_rows
from boerenstats.scoring.game_ids import (
    as_given,
    fingerprint,
    fingerprint_in,
    is_home_made,
    sheet_id,
)
from boerenstats.scoring.names import name_key
from boerenstats.scoring.totals_only import totals_only
from boerenstats.text import Message

Person = Callable[[str], str]  # gives the same for all names of one person


class Line(NamedTuple):
    """One player's round. None is not known."""

    player: str
    round: int
    points: int | None
    cards: int | None
    trump: str | None
    dealer: bool | None
    bid: int | None
    tricks: int | None
    extra: int | None


Table = dict[str, Line]  # one round, by person


@dataclass(frozen=True, eq=False)
class Copy:
    """What one file or club says of a game."""

    id: str
    date: dt.date | None
    label: str | None
    rounds: tuple[Table, ...]  # completed
    placed: frozenset[str]
    finished: bool
    stopped: bool = False  # by someone who chose that it does not count
    under_way: tuple[Table, ...] = ()  # the next round, if it has bids
    deleted: bool = False
    totals_only: bool = False
    uid: str | None = None  # in a club, which starts with its `origin` when it was imported
    tie_break: str | None = None
    note: str | None = None

    @classmethod
    def of(
        cls, facts: Facts, person: Person = name_key, *, scored: bool = False, deleted: bool = False
    ) -> Self:
        """From facts. Only if it was `scored` on a pad is it known why a game is unfinished."""

        def table(played: Round) -> Table:
            points = {} if played is facts.current else facts.points(played)
            number, cards, trump = played.number, played.cards, played.trump
            lines = {}
            for e in played.entries:
                score, own = points.get(e.player), (e.dealer, e.bid, e.tricks, e.extra)
                lines[person(e.player)] = Line(e.player, number, score, cards, trump, *own)
            return lines

        current = facts.current
        return cls(
            id=facts.id,
            date=facts.date,
            label=facts.label,
            rounds=tuple(map(table, facts.rounds)),
            placed=frozenset(map(person, facts.placed)),
            finished=facts.status == "finished",
            stopped=scored and facts.status == "abandoned",
            under_way=(table(current),) if current and not current.untouched else (),
            deleted=deleted,
            totals_only=facts.totals_only,
            tie_break=facts.rules.tie_break,
            note=facts.note,
        )

    @cached_property
    def names(self) -> dict[str, str]:
        """How each person is spelt here."""
        tables = (*self.rounds, *self.under_way)
        return {person: line.player for table in tables for person, line in table.items()}

    @cached_property
    def totals(self) -> dict[str, int]:
        """Each person's total after the completed rounds."""
        totals = Counter[str]()
        for table in self.rounds:
            for person, line in table.items():
                totals[person] += line.points or 0
        return dict(totals)

    @cached_property
    def mark(self) -> str:
        """The fingerprint of the points."""
        lines = (item for table in self.rounds for item in table.items())
        return fingerprint((line.round, person, line.points) for person, line in lines)

    @cached_property
    def written_mark(self) -> str:
        """The fingerprint with the names as they are written, before any merge."""
        keys = {name: name_key(name) for name in self.names.values()}
        if all(keys[name] == person for person, name in self.names.items()):
            return self.mark
        lines = (line for table in self.rounds for line in table.values())
        return fingerprint((line.round, name_key(line.player), line.points) for line in lines)

    @cached_property
    def origin(self) -> str:
        """What no other game has: its id, and before a home-made one what a sheet would get."""
        if not is_home_made(self.id):
            return self.id
        first = (self.uid or "").partition(" ")[0]
        start = first if fingerprint_in(first) else sheet_id(self.written_mark, self.date)
        return f"{start} {as_given(self.id)}"

    @cached_property
    def marks(self) -> frozenset[str]:
        """The fingerprints of its points: as they are, and as they were before any correction."""
        first = fingerprint_in(self.origin.partition(" ")[0])
        return frozenset({self.mark, self.written_mark, first or self.mark})

    @property
    def ended(self) -> bool:
        """Whether it is known that no more rounds were to come."""
        return self.finished or self.stopped

    @property
    def progress(self) -> tuple[int, bool, int]:
        """A value that rises as the game goes on."""
        lines = (line for table in self.under_way for line in table.values())
        taps = sum((line.bid is not None) + (line.tricks is not None) for line in lines)
        return len(self.rounds), self.ended, taps

    @property
    def title(self) -> Message:
        """What a message calls it: "the game of 7 February 2025 (Anna and Bram)"."""
        key = "copies.dated" if self.date else "copies.undated"
        return Message(key, date=self.date, players=list(self.names.values()) or [self.id])


def known_facts(table: Table) -> int:
    """How much a copy knows of a round."""
    return sum(len(line) - line.count(None) for line in table.values())


def copies_in(rounds: pd.DataFrame, person: Person = name_key) -> Iterator[Copy]:
    """The games of a rounds frame, in the order in which they first appear."""
    person, about = cache(person), ["game", "date", "label", "finished", "tie_break"]
    lines = map(Line._make, plain_rows(rounds[list(Line._fields)]))
    games: dict[str, dict[int, Table]] = {}
    placed: dict[str, set[str]] = {}
    for game, has_place, line in zip(rounds["game"].tolist(), rounds["placed"], lines, strict=True):
        games.setdefault(game, {}).setdefault(line.round, {})[person(line.player)] = line
        if has_place:
            placed.setdefault(game, set()).add(person(line.player))
    without_rounds = set(rounds["game"][totals_only(rounds)])
    for game, date, label, finished, tie in plain_rows(rounds[about].drop_duplicates("game")):
        tables = tuple(table for _, table in sorted(games[game].items()))
        day = date.date() if date else None
        with_place, bare = frozenset([*placed.get(game, ()), *tables[-1]]), game in without_rounds
        yield Copy(game, day, label, tables, with_place, finished, totals_only=bare, tie_break=tie)
