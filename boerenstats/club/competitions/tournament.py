"""A tournament as its users see it."""

import datetime as dt
import json
import sqlite3
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from boerenstats.club.competitions import reseating
from boerenstats.club.competitions.competition import Competition, games_of, terms
from boerenstats.club.competitions.problems import of_the_scheme, problems_of
from boerenstats.club.competitions.progress import Floor
from boerenstats.club.storage import plans, players, tables
from boerenstats.club.storage.ledger import FileLedger
from boerenstats.club.storage.players import check_newcomers
from boerenstats.club.storage.reading import read_rounds
from boerenstats.competitions.plans import Seats, Session, TournamentPlan, clean_title
from boerenstats.competitions.scheme import COMMON, Scheme, given_scheme
from boerenstats.competitions.seating import MOST_SESSIONS, table_sizes
from boerenstats.competitions.sessions import in_sessions
from boerenstats.files import Database
from boerenstats.scoring.colors import with_colors
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import Game, game_from, ledger_of
from boerenstats.scoring.game_ids import random_id
from boerenstats.scoring.limits import check_storable
from boerenstats.scoring.names import clean_name, clean_names
from boerenstats.scoring.rules import Rules, given_rules, rules_with
from boerenstats.scoring.validation import ask_about_date, clean_date, listed, whole
from boerenstats.text import BoerenstatsWarning, Message, naming, warn

if TYPE_CHECKING:
    from boerenstats.stats.competitions import Table


class Tournament(Competition[TournamentPlan]):
    """Sessions at several tables. `Club.new_tournament` makes one.

    Sessions and tables are numbered from 1. A table that has begun keeps its seating: its own
    game deals players in and out. `rounds` has the further columns `session`, `table` and `final`.
    """

    def __init__(self, file: Database, plan_id: str) -> None:
        super().__init__(file, plan_id)
        self._known: dict[tuple[object, ...], Facts] = {}  # a scoreboard asks every second

    @property
    def session(self) -> int | None:
        """The session that is being played or is next; None once every table has ended."""
        return floor_of(self).session

    @property
    def finished(self) -> bool:
        """Whether every table of every session has ended."""
        return self.session is None

    @property
    def seating(self) -> pd.DataFrame:
        """The `session`, `table`, `seat` and `player` of each session that is seated."""
        rows = [
            (table.session, table.table, seat, player)
            for session in floor_of(self).sittings.values()
            for table in session
            for seat, player in enumerate(table.players, 1)
        ]
        return pd.DataFrame(rows, columns=["session", "table", "seat", "player"])

    @property
    def problems(self) -> list[str]:
        """What the standings do not show, such as a stopped game or someone without a chair."""
        return list(problems_of(floor_of(self), self._table().ranks))

    def game(self, table: int, session: int | None = None) -> Game:
        """The game of a table in this session or an earlier one. All who ask get the same game."""
        with self._file.writing() as db:
            floor = self._floor(db)
            now = floor.session or len(floor.plan.sessions)
            if (number := floor.number(session, now)) > now:
                raise RuleError("compete.not_yet", session=number, now=now)
            if (table := whole(table, "table", 1)) > len(floor.sittings[number]):
                raise RuleError("compete.no_such_table", table=table, session=number)
            facts = floor.sittings[number][table - 1].facts or self._open(db, floor, number, table)
        return game_from(FileLedger(self._file, facts.id))

    def join(self, player: str, session: int | None = None) -> None:
        """Seat a player from a `session` on, by default the first that has not begun.

        The others keep their chairs, but for the few that it takes to keep the tables even.
        """
        name = clean_name(player)
        self._reseat(lambda db, floor: reseating.join(floor, _entrant(db, name), session))

    def leave(self, player: str, session: int | None = None) -> None:
        """Take a player out from a `session` on, by default the first that has not begun.

        They keep their results, and may `join` again. The others keep their chairs as in `join`.
        """
        self._reseat(lambda _, floor: reseating.leave(floor, player, session))

    def replace(self, player: str, other: str, session: int | None = None) -> None:
        """Give a player's chairs to an `other` from a `session` on. Nobody else moves.

        By default that is the first session that has not begun. Each keeps their own results.
        """
        name = clean_name(other)
        self._reseat(
            lambda db, floor: reseating.substitute(floor, player, _entrant(db, name), session)
        )

    def swap(self, player: str, other: str, session: int | None = None) -> None:
        """Let two players change chairs in one `session`, by default this one."""
        self._reseat(lambda _, floor: reseating.swap(floor, player, other, session))

    def reseat(self, by: str, session: int | None = None, *, finalists: int | None = None) -> None:
        """Seat a `session` "mixed" or by "standing"; by default the first that has not begun.

        "final" makes the last session one table of the best `finalists`, by default a full one.
        It gives no points, and decides their places. Either seating by standing is made when the
        session before it has ended, and follows corrections until a table begins. "kept" stops
        that now, for a seating that is printed or tables that play on paper.
        """
        self._reseat(lambda _, floor: reseating.reseat(floor, by, session, finalists))

    def edit(
        self, *, name: str | None = None, scheme: Scheme | None = None, sessions: int | None = None
    ) -> None:
        """Change the name, the scheme or the number of sessions."""
        changes = terms(name, scheme)

        def edited(_: sqlite3.Connection, floor: Floor) -> TournamentPlan:
            plan = floor.plan if sessions is None else reseating.resize(floor, sessions)
            return replace(plan, **changes)

        self._reseat(edited)

    def _floor(self, db: sqlite3.Connection) -> Floor:
        plan = self._load(db)
        query = """SELECT game, id, revision, changed FROM games
                   WHERE NOT deleted AND id IN (SELECT value FROM json_each(?))"""
        states = db.execute(query, (json.dumps([*plan.games, *plan.left_out]),))
        self._known = {s: self._known.get(s) or tables.load(db, s[0])[0] for s in states.fetchall()}
        floor = Floor(plan, {facts.id: facts for facts in self._known.values()})
        return floor.by_standing(lambda: self._table_in(db, floor).ranks)

    def _read(self, db: sqlite3.Connection) -> pd.DataFrame:
        plan = self._load(db)
        return in_sessions(read_rounds(db, *games_of(db, plan)), plan)

    def _table(self) -> "Table":
        with self._file.reading() as db:
            return self._table_in(db, self._floor(db))

    def _table_in(self, db: sqlite3.Connection, floor: Floor) -> "Table":
        from boerenstats.stats.competitions import Table  # it loads SciPy

        rounds = with_colors(self._read(db), players.colors(db))
        return Table(rounds, floor.plan.scheme, floor.playing)

    def _open(self, db: sqlite3.Connection, floor: Floor, session: int, table: int) -> Facts:
        plan, seated = floor.plan, list(floor.plan.sessions[session - 1].tables)
        facts = _dealt(plan, seated[table - 1].players)
        tables.insert(db, facts, changed=time.time())
        seated[table - 1] = Seats(facts.seats, facts.id)
        self._save(db, Floor(plan.with_session(session, tables=tuple(seated)), floor.games))
        return facts

    def _reseat(self, step: Callable[[sqlite3.Connection, Floor], TournamentPlan]) -> None:
        with self._file.writing() as db:
            floor = self._floor(db)
            changed = self._save(db, replace(floor, plan=step(db, floor)))
        _warn_of_scheme(changed, known=of_the_scheme(floor))
        sessions = zip(floor.plan.sessions, changed.plan.sessions, strict=False)
        for number, (old, new) in enumerate(sessions, 1):
            if old.by_hand and not new.by_hand:
                warn(BoerenstatsWarning("compete.no_longer_kept", session=number))

    def _save(self, db: sqlite3.Connection, floor: Floor) -> Floor:
        """Keep a plan. Games of tables that it no longer has are empty, and are deleted."""
        floor = floor.mixed()
        dropped = [(game,) for game in set(self._load(db).games) - set(floor.plan.games)]
        db.executemany(
            "UPDATE games SET deleted = 1, revision = revision + 1 WHERE id = ?", dropped
        )
        plans.save(db, floor.plan)
        return floor


def planned(
    name: object,
    entrants: Iterable[str],
    rules: Rules | None,
    scheme: Scheme | None,
    *,
    sessions: object,
    table_size: int,
    date: object,
    seed: object,
) -> TournamentPlan:
    """The plan for the arguments of `Club.new_tournament`, without tables as yet."""
    with naming("players"):
        names = clean_names(listed(entrants, "players"))
    table_sizes(len(names), table_size)
    rules, size = given_rules(rules), int(table_size)
    largest = max(rules.hands(size))  # every table plays the hands of a full one
    plan = TournamentPlan(
        id=random_id(),
        name=clean_title(name),
        scheme=COMMON["share"] if scheme is None else given_scheme(scheme),
        rules=rules_with(rules, max_cards=largest) if isinstance(rules.schedule, str) else rules,
        table_size=size,
        finalists=size,
        sessions=(Session(names),) * whole(sessions, "sessions", 1, MOST_SESSIONS),
        date=clean_date(date),
        seed=whole(seed, "seed", 0),
    )
    check_storable(_dealt(plan, names[:size]))
    return plan


def _entrant(db: sqlite3.Connection, name: str) -> str:
    check_newcomers(db, [name])
    return plans.as_known(db, name)


def start(file: Database, plan: TournamentPlan) -> Tournament:
    """Seat a new tournament, and keep it."""
    floor = Floor(plan, {}).mixed()
    with file.writing() as db:
        check_newcomers(db, plan.players)
        plans.save(db, floor.plan)
    _warn_of_scheme(floor, known=[])
    ask_about_date(plan.date, played=False)
    return Tournament(file, plan.id)


def _dealt(plan: TournamentPlan, seats: Iterable[str]) -> Facts:
    game = Game(seats, plan.rules, date=plan.date or dt.date.today(), label=plan.name)
    return ledger_of(game).facts


def _warn_of_scheme(floor: Floor, known: list[Message]) -> None:
    for problem in of_the_scheme(floor):
        if problem not in known:
            warn(BoerenstatsWarning(problem.key, **problem.fields))


def floor_of(tournament: Tournament) -> Floor:
    """A tournament as it stands, for the parts of this package that show it."""
    with tournament._file.reading() as db:  # noqa: SLF001
        return tournament._floor(db)  # noqa: SLF001
