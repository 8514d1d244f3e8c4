"""A club's competition as its users see it, and the kind that is a season."""

import datetime as dt
import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import pandas as pd

from boerenstats.club import listing, plans, players
from boerenstats.club.reading import read_rounds
from boerenstats.files import Database
from boerenstats.scoring.colors import with_colors
from boerenstats.scoring.plans import Plan, SeasonPlan, clean_title
from boerenstats.scoring.scheme import Scheme, given_scheme
from boerenstats.scoring.validation import clean_label, on_or_off, period

if TYPE_CHECKING:
    from boerenstats.stats.competitions import Table

Kind = TypeVar("Kind", bound=Plan)
Day = dt.date | str | None


class Competition(Generic[Kind]):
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
        """The rounds frame of its games."""
        with self._file.reading() as db:
            return with_colors(self._read(db), players.colors(db))

    @property
    def standings(self) -> pd.DataFrame:
        """`stats.competition` of its finished games."""
        return self._table().summary

    @property
    def finished(self) -> bool:
        """Whether its leader is its champion."""
        raise NotImplementedError

    def delete(self) -> None:
        """Take it out of the list, until it is restored. Its games stay in the club."""
        self._revise(lambda plan: replace(plan, deleted=True))

    def restore(self) -> None:
        """Bring it back, with a number after its name if another has taken that."""
        with self._file.writing() as db:
            plans.save(db, plans.with_free_name(db, replace(self._load(db), deleted=False)))

    def _read(self, db: sqlite3.Connection) -> pd.DataFrame:
        raise NotImplementedError

    def _table(self) -> "Table":
        from boerenstats.stats.competitions import Table  # it loads SciPy

        return Table(self.rounds, self.scheme)

    def _load(self, db: sqlite3.Connection) -> Kind:
        return cast(Kind, plans.load(db, self._id))

    def _plan(self) -> Kind:
        with self._file.reading() as db:
            return self._load(db)

    def _revise(self, step: Callable[[Kind], Kind]) -> None:
        with self._file.writing() as db:
            plans.save(db, step(self._load(db)))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class Season(Competition[SeasonPlan]):
    """The games of a period or with a label. `Club.new_season` makes one."""

    @property
    def finished(self) -> bool:
        """Whether its last day is past."""
        return (self._plan().until or dt.date.max) < dt.date.today()

    def edit(
        self,
        *,
        name: str | None = None,
        scheme: Scheme | None = None,
        since: Day | EllipsisType = ...,
        until: Day | EllipsisType = ...,
        label: str | EllipsisType | None = ...,
        tournaments: bool | None = None,
    ) -> None:
        """Change what `Club.new_season` was given. None clears a date or the label."""
        changes = terms(name, scheme) | choice_of_games(since, until, label, tournaments)
        self._revise(lambda plan: replace(plan, **changes))

    def _read(self, db: sqlite3.Connection) -> pd.DataFrame:
        return read_rounds(db, *games_of(db, self._load(db)))


def terms(name: object, scheme: object) -> dict[str, Any]:
    """The fields of a plan for a name and a scheme, as far as these are given."""
    named = {} if name is None else {"name": clean_title(name)}
    return named | ({} if scheme is None else {"scheme": given_scheme(scheme)})


def choice_of_games(
    since: object, until: object, label: object, tournaments: object
) -> dict[str, Any]:
    """The fields of a `SeasonPlan` for those of these that are given."""
    chosen: dict[str, Any] = {} if label is ... else {"label": clean_label(label)}
    for end, (what, when) in enumerate((("since", since), ("until", until))):
        if when is not ...:
            chosen[what] = (days := period(when, what)) and days[end]
    if tournaments is not None:
        chosen["tournaments"] = on_or_off(tournaments, "tournaments")
    return chosen


def games_of(db: sqlite3.Connection, plan: Plan) -> tuple[str, dict[str, Any]]:
    """A competition's games, as a condition on the `games` table and its values."""
    named = "id IN (SELECT value FROM json_each(:ids))"
    if not isinstance(plan, SeasonPlan):
        return f"NOT deleted AND {named}", {"ids": json.dumps(plan.games)}
    where, values = listing.condition(plan.since, plan.until, plan.label)
    apart = [] if plan.tournaments else plans.tournament_games(db)
    return f"{where} AND NOT {named}", values | {"ids": json.dumps(apart)}


def earlier_games(competition: Competition[Any]) -> pd.DataFrame | None:
    """The rounds that a season would have if it had no dates, for the year before it."""
    if not isinstance(plan := plan_of(competition), SeasonPlan):
        return None
    with competition._file.reading() as db:  # noqa: SLF001
        return read_rounds(db, *games_of(db, replace(plan, since=None, until=None)))


def plan_of(competition: Competition[Kind]) -> Kind:
    """The plan behind a competition, for the parts of this package that show it."""
    return competition._plan()  # noqa: SLF001


def table_of(competition: Competition[Any]) -> "Table":
    """A competition evening by evening, for the parts of this package that show it."""
    return competition._table()  # noqa: SLF001
