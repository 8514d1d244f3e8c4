"""A club's competition as its users see it, and the kind that is a season."""

import datetime as dt
import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import pandas as pd

from boerenstats.club.storage import listing, plans, players
from boerenstats.club.storage.insignia import insignia_in
from boerenstats.club.storage.ledger import FileLedger
from boerenstats.club.storage.reading import read_rounds
from boerenstats.competitions.plans import (
    MOST_GAMES_LEFT,
    Plan,
    SeasonPlan,
    TournamentPlan,
    clean_title,
)
from boerenstats.competitions.scheme import Scheme, given_scheme
from boerenstats.competitions.sessions import Contest, with_contests
from boerenstats.files import Database
from boerenstats.scoring.carried import carrying
from boerenstats.scoring.colors import with_colors
from boerenstats.scoring.game import Game, game_from
from boerenstats.scoring.names import name_key
from boerenstats.scoring.validation import clean_date, clean_label, period, whole

if TYPE_CHECKING:
    from boerenstats.stats.competitions import Table

Kind = TypeVar("Kind", bound=Plan)
Day = dt.date | str | None


class Competition(ABC, Generic[Kind]):
    """A season or a tournament in a club. All that it shows is read from the file just then."""

    def __init__(self, file: Database, plan_id: str) -> None:
        self._file, self._id = file, plan_id

    @property
    def id(self) -> str:
        """What `Club.competition` finds it by, whatever its name, and also once it is deleted."""
        return self._id

    @property
    def name(self) -> str:
        """What it is called."""
        return self._plan().name

    @property
    def scheme(self) -> Scheme:
        """How its games add up."""
        return self._plan().scheme

    @property
    def rounds(self) -> pd.DataFrame:
        """The rounds frame of its games. A review or a report of it knows the competition."""
        with self._file.reading() as db:
            rounds = with_colors(self._read(db), players.colors(db))
            return with_contests(rounds, [_contest(db, self._load(db), plans.tournament_games(db))])

    @property
    def standings(self) -> pd.DataFrame:
        """`stats.competition` of its finished games."""
        return self._table().summary

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether its leader is its champion."""

    def delete(self) -> None:
        """Take it out of the list, until it is restored. Its games stay, and join no season.

        >>> bs.Club().new_season("Winter").delete()
        """
        with self._file.writing() as db:
            plans.save(db, replace(self._load(db), deleted=True))

    def restore(self) -> None:
        """Bring it back, with a number after its name if another has taken that.

        >>> season = bs.Club().new_season("Winter")
        >>> season.delete()
        >>> season.restore()
        """
        with self._file.writing() as db:
            plans.save(db, plans.with_free_name(db, replace(self._load(db), deleted=False)))

    def _read(self, db: sqlite3.Connection) -> pd.DataFrame:
        return read_rounds(db, *games_of(db, self._load(db)))

    def _table(self) -> "Table":
        from boerenstats.stats.competitions import Table  # it loads SciPy

        return Table(self.rounds, self.scheme)

    def _load(self, db: sqlite3.Connection) -> Kind:
        return cast(Kind, plans.load(db, self._id))

    def _plan(self) -> Kind:
        with self._file.reading() as db:
            return self._load(db)

    def __game__(self, game_id: str) -> Game:
        """One of its games, for the statistics that need more of it than its rounds."""
        return game_from(FileLedger(self._file, game_id))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class Season(Competition[SeasonPlan]):
    """The games of a period or with a label. `Club.new_season` makes one.

    >>> season = bs.Club().new_season("Winter")
    >>> bs.Club().new_game(["Anna", "Bram"]).record_totals([87, 112])
    >>> season.standings["place"].to_dict()
    {'Bram': 1, 'Anna': 2}
    """

    @property
    def finished(self) -> bool:
        """Whether its last day is past."""
        return self._plan().over

    @property
    def games_left(self) -> int | None:
        """The number that `edit` was given, less the games finished since; None if not known."""
        with self._file.reading() as db:
            return _games_left(db, self._load(db))

    def edit(
        self,
        *,
        name: str | None = None,
        scheme: Scheme | None = None,
        since: Day | EllipsisType = ...,
        until: Day | EllipsisType = ...,
        label: str | EllipsisType | None = ...,
        tournaments: bool | None = None,
        games_left: int | EllipsisType | None = ...,
    ) -> None:
        """Change what is given, and leave the rest. None clears a date, the label or the number.

        Args:
            name: What it is called.
            scheme: How its games add up.
            since: Its first day, month or year.
            until: Its last one.
            label: Only games with this label count.
            tournaments: Whether games of a tournament count too.
            games_left: How many are still to be played. Choosing other games clears it.

        >>> season = bs.Club().new_season("Winter")
        >>> season.edit(games_left=5)
        >>> season.games_left
        5
        """
        choice = choice_of_games(since, until, label, tournaments)
        with self._file.writing() as db:
            before = self._load(db)
            plan = replace(before, **choice)
            if games_left is not ... or plan != before:
                plan = _expecting(db, plan, None if games_left is ... else games_left)
            plans.save(db, replace(plan, **terms(name, scheme)))


def _expecting(db: sqlite3.Connection, plan: SeasonPlan, left: object) -> SeasonPlan:
    """With so many games left. An older game that is added later is not one of those."""
    if left is None:
        return replace(plan, expected_games=None, expected_since=None)
    count = whole(left, "games_left", 0, MOST_GAMES_LEFT)
    latest = clean_date(max(filter(None, _finished(db, plan).values()), default=None))
    since = latest and min(latest, dt.date.today())
    played = len(_finished(db, _from(plan, since)))
    return replace(plan, expected_games=played + count, expected_since=since)


def _games_left(db: sqlite3.Connection, plan: SeasonPlan) -> int | None:
    if plan.expected_games is None:
        return None
    left = plan.expected_games - len(_finished(db, _from(plan, plan.expected_since)))
    return left if 0 <= left <= MOST_GAMES_LEFT else None


def _from(plan: SeasonPlan, day: dt.date | None) -> SeasonPlan:
    """The part of a season from a day on."""
    return replace(plan, since=max(day, plan.since or day)) if day else plan


def terms(name: object, scheme: object) -> dict[str, Any]:
    """The fields of a plan for a name and a scheme, as far as these are given."""
    given: dict[str, Any] = {}
    if name is not None:
        given["name"] = clean_title(name)
    if scheme is not None:
        given["scheme"] = given_scheme(scheme)
    return given


def choice_of_games(
    since: object, until: object, label: object, tournaments: object
) -> dict[str, Any]:
    """The fields of a `SeasonPlan` for those of these that are given."""
    chosen: dict[str, Any] = {} if label is ... else {"label": clean_label(label)}
    if since is not ...:
        chosen["since"] = (days := period(since, "since")) and days[0]
    if until is not ...:
        chosen["until"] = (days := period(until, "until")) and days[1]
    if tournaments is not None:
        chosen["tournaments"] = bool(tournaments)
    return chosen


def games_of(db: sqlite3.Connection, plan: Plan) -> tuple[str, dict[str, Any]]:
    """A competition's games, as a condition on the `games` table and its values."""
    named = "id IN (SELECT value FROM json_each(:ids))"
    if not isinstance(plan, SeasonPlan):
        return f"NOT deleted AND {named}", {"ids": json.dumps(plan.games)}
    where, values = listing.condition(plan.since, plan.until, plan.label)
    apart = [] if plan.tournaments else plans.tournament_games(db)
    return f"{where} AND NOT {named}", values | {"ids": json.dumps(apart)}


def _finished(db: sqlite3.Connection, plan: Plan) -> dict[str, str | None]:
    """The id and the date of each of a competition's games that count."""
    db.create_function("name_key", 1, name_key, deterministic=True)
    where, values = games_of(db, plan)
    query = f"""SELECT id, date FROM games WHERE {where} AND status = 'finished'
                AND EXISTS (SELECT 1 FROM rounds WHERE rounds.game = games.game AND completed)"""
    return dict(db.execute(query, values))


def _contest(db: sqlite3.Connection, plan: Plan, in_tournaments: Collection[str]) -> Contest:
    if isinstance(plan, SeasonPlan):
        apart = set(() if plan.tournaments else in_tournaments)
        games = _finished(db, replace(plan, tournaments=True))
        own = (game for game in games if game not in apart)
        return Contest.of(plan, own, over=plan.over, games_left=_games_left(db, plan))
    assert isinstance(plan, TournamentPlan)
    where, values = games_of(db, plan)
    query = f"SELECT count(*) FROM games WHERE {where} AND status != 'playing'"
    tables = sum(len(session.tables) or 1 for session in plan.sessions)
    over = db.execute(query, values).fetchone()[0] == tables
    return Contest.of(plan, _finished(db, plan), over=over)


def with_competitions(db: sqlite3.Connection, rounds: pd.DataFrame) -> pd.DataFrame:
    """Some of a club's rounds, carrying its colours, its insignia and its competitions."""
    known = plans.load_all(db)
    apart = [game for plan in known for game in plan.games]
    contests = (_contest(db, plan, apart) for plan in known if not plan.deleted)
    rounds = carrying(rounds, "insignia", insignia_in(db))
    return with_contests(with_colors(rounds, players.colors(db)), contests)


def earlier_games(competition: Competition[Any]) -> pd.DataFrame | None:
    """The rounds that a season would have if it had no dates, for the year before it."""
    if not isinstance(plan := plan_of(competition), SeasonPlan):
        return None
    with competition._file.reading() as db:  # noqa: SLF001
        rounds = read_rounds(db, *games_of(db, replace(plan, since=None, until=None)))
        return with_competitions(db, rounds)


def plan_of(competition: Competition[Kind]) -> Kind:
    """The plan behind a competition, for the parts of this package that show it."""
    return competition._plan()  # noqa: SLF001


def table_of(competition: Competition[Any]) -> "Table":
    """A competition evening by evening, for the parts of this package that show it."""
    return competition._table()  # noqa: SLF001
