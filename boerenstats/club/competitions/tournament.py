"""A tournament as its users see it."""

import datetime as dt
import json
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from boerenstats.club.competitions import reseating
from boerenstats.club.competitions.competition import Competition, terms
from boerenstats.club.competitions.problems import of_the_scheme, problems_of
from boerenstats.club.competitions.progress import Floor
from boerenstats.club.storage import plans, players, tables
from boerenstats.club.storage.ledger import FileLedger
from boerenstats.club.storage.players import check_newcomers
from boerenstats.competitions.plans import Seats, TournamentPlan, checked
from boerenstats.competitions.scheme import Scheme
from boerenstats.competitions.seating import seating_frame
from boerenstats.competitions.sessions import in_sessions
from boerenstats.files import Database
from boerenstats.scoring.colors import with_colors
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import Game, game_from, ledger_of
from boerenstats.scoring.limits import check_storable
from boerenstats.scoring.names import clean_name
from boerenstats.scoring.rules import ONCE_EACH, Rules, given_rules
from boerenstats.scoring.validation import ask_about_date, whole
from boerenstats.text import BoerenstatsWarning, Message, warn

if TYPE_CHECKING:
    from boerenstats.stats.competitions import Table


class Tournament(Competition[TournamentPlan]):
    """Sessions at several tables. `Club.new_tournament` makes one.

    Sessions and tables are numbered from 1. A table that has begun keeps its seating: its own
    game deals players in and out. `rounds` has the further columns `session`, `table` and `final`.

    >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
    >>> cup.game(1).record_totals({"Anna": 30, "Bram": 20, "Cas": 10})
    >>> cup.session, cup.standings.index[0]
    (2, 'Anna')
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
    def rules(self) -> Rules:
        """The house rules of every table, with the hands of a full one."""
        return self._plan().rules

    @property
    def seating(self) -> pd.DataFrame:
        """The `session`, `table`, `seat` and `player` of each session that is seated."""
        return seating_frame(floor_of(self).tables)

    @property
    def problems(self) -> list[str]:
        """What the standings do not show, such as a stopped game or someone without a chair."""
        return list(problems_of(floor_of(self), self._table().ranks))

    def game(self, table: int, session: int | None = None) -> Game:
        """The game of a table. All who ask get the same game.

        Args:
            table: Its number.
            session: This one, by default, or an earlier one.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.game(1).label
        'Cup'
        """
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
        """Seat a player. The others keep their chairs, but for a few to keep the tables even.

        In a final that is seated they get the chair of someone who stands lower, or an extra one.

        Args:
            player: Who comes.
            session: From which one on; by default the first that has not begun.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.join("Daan", session=2)
        """

        def joined(db: sqlite3.Connection, floor: Floor) -> TournamentPlan:
            name = _entrant(db, player)
            return reseating.join(floor, name, session, lambda: self._table_in(db, floor).ranks)

        self._reseat(joined)

    def leave(self, player: str, session: int | None = None) -> None:
        """Take a player out. They keep their results, and may `join` again.

        Args:
            player: Who goes.
            session: From which one on; by default the first that has not begun.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.leave("Cas", session=2)
        """
        self._reseat(lambda _, floor: reseating.leave(floor, player, session))

    def replace(self, player: str, other: str, session: int | None = None) -> None:
        """Give a player's chairs to another. Nobody else moves, and each keeps their results.

        Args:
            player: Who goes.
            other: Who comes.
            session: From which one on; by default the first that has not begun.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.replace("Cas", "Daan")
        """
        self._reseat(
            lambda db, floor: reseating.substitute(floor, player, _entrant(db, other), session)
        )

    def swap(self, player: str, other: str, session: int | None = None) -> None:
        """Let two players change chairs in one session.

        Args:
            player: One of them.
            other: The other.
            session: By default this one.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.swap("Anna", "Cas")
        """
        self._reseat(lambda _, floor: reseating.swap(floor, player, other, session))

    def reseat(self, by: str, session: int | None = None, *, finalists: int | None = None) -> None:
        """Choose how a session is seated.

        A seating by standing is made when the session before it has ended, and follows corrections
        until a table begins.

        Args:
            by: "mixed", or by "standing". "final" makes the last session one table of the best,
                which gives no points and decides their places. "kept" stops the following now, for
                a seating that is printed or tables that play on paper.
            session: By default the first that has not begun.
            finalists: The size of a final; by default a full table.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.reseat("final", finalists=2)
        """
        self._reseat(lambda _, floor: reseating.reseat(floor, by, session, finalists))

    def edit(
        self,
        *,
        name: str | None = None,
        scheme: Scheme | None = None,
        sessions: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        """Change what is given, and leave the rest.

        Args:
            name: What it is called.
            scheme: How its games add up.
            sessions: How many there are. A final stays the last.
            rules: The house rules, until a table begins.

        >>> cup = bs.Club().new_tournament("Cup", ["Anna", "Bram", "Cas"], sessions=2)
        >>> cup.edit(sessions=4)
        """
        changes = terms(name, scheme)

        def edited(_: sqlite3.Connection, floor: Floor) -> TournamentPlan:
            if rules is not None:
                plan = _for_a_full_table(reseating.with_rules(floor, given_rules(rules)))
                floor = replace(floor, plan=plan)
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
        return in_sessions(super()._read(db), self._load(db))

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
        tables.insert_scored(db, facts)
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
        for game in set(self._load(db).games) - set(floor.plan.games):
            tables.set_deleted(db, game, True)
        plans.save(db, floor.plan)
        return floor


def _entrant(db: sqlite3.Connection, name: str) -> str:
    check_newcomers(db, [name := clean_name(name)])
    return plans.as_known(db, name)


def _for_a_full_table(plan: TournamentPlan) -> TournamentPlan:
    """With rules that give every table the hands of a full one."""
    hands = checked(plan).rules.hands(plan.table_size)
    if plan.rules.largest_times == ONCE_EACH:
        listed = replace(plan.rules, schedule=hands, odd_only=False, largest_times=1)
        plan = replace(plan, rules=listed)
    elif isinstance(plan.rules.schedule, str):
        plan = replace(plan, rules=replace(plan.rules, max_cards=max(hands)))
    check_storable(_dealt(plan, plan.players[: plan.table_size]))
    return plan


def start(file: Database, plan: TournamentPlan) -> Tournament:
    """Seat a new tournament, and keep it."""
    floor = Floor(_for_a_full_table(plan), {}).mixed()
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
            warn(problem)


def keep_seating(tournament: Tournament) -> Floor:
    """Fix the sessions that are seated and not begun, for print: paper never shows as begun."""
    floor = floor_of(tournament)
    for number, seated in floor.sittings.items():
        if seated and number > floor.last_begun:
            tournament.reseat("kept", number)
    return floor_of(tournament)


def floor_of(tournament: Tournament) -> Floor:
    """A tournament as it stands, for the parts of this package that show it."""
    with tournament._file.reading() as db:  # noqa: SLF001
        return tournament._floor(db)  # noqa: SLF001
