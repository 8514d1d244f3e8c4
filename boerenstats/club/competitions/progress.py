"""A tournament as it stands: who sits where, and how far each table is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boerenstats.competitions.plans import Seats, TournamentPlan
from boerenstats.competitions.scheme import unfairness
from boerenstats.competitions.seating import Tables, mixed, table_sizes, with_fair_deal
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.validation import whole
from boerenstats.text import Message


class Sitting(NamedTuple):
    """One table in one session. Once it has a game, that says who sits there."""

    session: int
    table: int
    players: tuple[str, ...]
    facts: Facts | None

    @property
    def ended(self) -> bool:
        """Whether its game is finished or was stopped."""
        return self.facts is not None and self.facts.current is None

    @property
    def begun(self) -> bool:
        """Whether its game holds anything that another seating would lose."""
        if self.facts is None or self.facts.current is None:
            return self.ended
        return bool(self.facts.rounds or self.facts.adjustments) or not self.facts.current.untouched

    def passed_by(self, player: str, ranks: Mapping[str, int]) -> str | None:
        """The lowest at this table, if that player stands above them."""
        lowest = max(self.players, key=lambda seated: ranks.get(seated, len(ranks)))
        return lowest if ranks.get(player, len(ranks)) < ranks.get(lowest, len(ranks)) else None


@dataclass(frozen=True)
class Floor:
    """A plan with the facts of its games, by id. Sessions and tables are numbered from 1."""

    plan: TournamentPlan
    games: Mapping[str, Facts]

    @cached_property
    def sittings(self) -> dict[int, list[Sitting]]:
        """The tables of each session; none if it cannot be seated yet."""

        def sitting(session: int, table: int, seats: Seats) -> Sitting:
            facts = self.games.get(seats.game or "")
            return Sitting(session, table, facts.seats if facts else seats.players, facts)

        return {
            number: [sitting(number, n, seats) for n, seats in enumerate(session.tables, 1)]
            for number, session in enumerate(self.plan.sessions, 1)
        }

    @property
    def tables(self) -> list[Tables]:
        """Who sits together in each session."""
        return [tuple(table.players for table in tables) for tables in self.sittings.values()]

    @property
    def final(self) -> Sitting | None:
        """The table of the final, once that is seated."""
        tables = self.sittings[len(self.plan.sessions)]
        return tables[0] if tables and self.plan.sessions[-1].by == "final" else None

    @cached_property
    def last_begun(self) -> int:
        """The last session in which a table has begun; 0 before the first."""
        begun = (n for n, tables in self.sittings.items() if any(table.begun for table in tables))
        return max(begun, default=0)

    @cached_property
    def session(self) -> int | None:
        """The session that is being played or is next; None once every table has ended."""
        for number, tables in self.sittings.items():
            if not (tables and all(table.ended for table in tables)):
                return max(number, self.last_begun)
        return None

    @property
    def playing(self) -> list[str]:
        """Who has yet to get a result in this session, once others have theirs."""
        tables = self.sittings.get(self.session or 0, [])
        if not any(table.facts and table.facts.winners for table in tables):
            return []
        return [player for table in tables if not table.ended for player in table.players]

    @property
    def unfairness(self) -> Message | None:
        """Why the scheme is not fair between the tables of this plan, if it is not."""
        sizes = set[int]()
        for number, session in enumerate(self.plan.sessions, 1):
            if session.by != "final":
                seated = [len(table.players) for table in self.sittings[number]]
                sizes.update(seated or table_sizes(len(session.players), self.plan.table_size))
        return unfairness(self.plan.scheme, sizes)

    def sitting_of(self, game_id: str) -> tuple[int, int] | None:
        """The session and the table of a game, if it has those."""
        tables = (table for tables in self.sittings.values() for table in tables)
        return next((t[:2] for t in tables if t.facts and t.facts.id == game_id), None)

    def number(self, session: object, otherwise: int) -> int:
        """The session that was asked for, or else this one, or the last if there are fewer."""
        last = len(self.plan.sessions)
        return min(otherwise, last) if session is None else whole(session, "session", 1, last)

    def with_tables(self, session: int, tables: Tables) -> "Floor":
        """A session seated anew. A table that stays as it was keeps its game."""
        games = {seats.players: seats.game for seats in self.plan.sessions[session - 1].tables}
        seated = tuple(Seats(players, games.get(players)) for players in tables)
        return replace(self, plan=self.plan.with_session(session, tables=seated))

    def mixed(self) -> "Floor":
        """With tables for the mixed sessions that have none, as far as it is known who met."""
        plan, floor = self.plan, self
        first = next((n for n, tables in self.sittings.items() if not tables), None)
        if first is None:
            return self
        attending = []
        for session in plan.sessions[first - 1 :]:
            if session.by != "mixed" or session.tables:
                break
            attending.append(session.players)
        found = mixed(attending, plan.table_size, self.tables[: first - 1], plan.seed)
        for number, tables in enumerate(found, first):
            floor = floor.with_tables(number, tables)
        return floor

    def by_standing(self, ranks: Callable[[], Mapping[str, int]]) -> "Floor":
        """With the next session seated by the `ranks` of now, if that is how it is to be seated.

        It follows each correction until a table begins. A lot decides between equal ranks.
        """
        floor = self
        for number, session in enumerate(self.plan.sessions, 1):
            if session.by != "mixed" and not session.by_hand and number > self.last_begun:
                tables = self._in_order(number, ranks()) if number == self.session else ()
                floor = floor.with_tables(number, tables)
        return floor

    def _in_order(self, number: int, ranks: Mapping[str, int]) -> Tables:
        plan, session = self.plan, self.plan.sessions[number - 1]
        lots = np.random.default_rng([plan.seed, number]).permutation(len(session.players))
        drawn = [session.players[lot] for lot in lots]
        order = iter(sorted(drawn, key=lambda player: ranks.get(player, len(ranks))))
        if session.by == "final":
            sizes = [min(plan.finalists, len(drawn))]
        else:
            sizes = table_sizes(len(drawn), plan.table_size)
        tables = [[next(order) for _ in range(size)] for size in sizes]
        return with_fair_deal(tables, self.tables[: number - 1])
