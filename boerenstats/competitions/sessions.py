"""A club's competitions in a rounds frame: a tournament's columns, and what the frame carries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import msgspec
import pandas as pd

from boerenstats.competitions.plans import Plan, SeasonPlan, TournamentPlan
from boerenstats.competitions.scheme import Scheme
from boerenstats.scoring.carried import carried, carrying
from boerenstats.scoring.frame import TEXT

_COLUMNS = {"game": TEXT, "session": "int64", "table": "int64", "final": "bool"}
TOURNAMENT_COLUMNS = tuple(_COLUMNS)[1:]


@dataclass(frozen=True)
class Contest:
    """One of a club's competitions, as it stood when a frame was read."""

    name: str | None
    scheme: Scheme
    over: bool
    games: list[str]  # the ids of the finished ones
    tables: list[Any]  # of a tournament: a row of `_COLUMNS` for each
    since: str | None = None  # of a season
    until: str | None = None
    games_left: int | None = None

    @classmethod
    def of(
        cls, plan: Plan, games: Iterable[str], *, over: bool, games_left: int | None = None
    ) -> Self:
        """From a plan and its finished games."""
        contest = cls(plan.name, plan.scheme, over, list(games), _tables(plan))
        if not isinstance(plan, SeasonPlan):
            return contest
        since, until = (str(day) if day else None for day in (plan.since, plan.until))
        return replace(contest, since=since, until=until, games_left=games_left)

    def rows_in(self, rounds: pd.DataFrame) -> pd.DataFrame:
        """Its finished games among these rounds; of a tournament, all with its own columns."""
        if self.tables:
            return _marked(rounds, self.tables)
        return rounds[rounds["game"].isin(self.games)]

    def spans(self, days: pd.Series) -> bool:
        """Whether none of these days is before or after it."""
        first, last = self.since or days.min(), self.until or days.max()
        return not ((days < first).any() or (days.dt.normalize() > last).any())

    def unnamed(self, ids: Mapping[str, str]) -> Self:
        """Without its name, and with these other `ids` for its games; any game besides is "?"."""
        tables = [[ids.get(game, "?"), *place] for game, *place in self.tables]
        games = [ids.get(game, "?") for game in self.games]
        return replace(self, name=None, games=games, tables=tables)


def with_contests(rounds: pd.DataFrame, contests: Iterable[Contest]) -> pd.DataFrame:
    """The rounds, carrying these competitions in the way that they carry colours."""
    return carrying(rounds, "competitions", msgspec.to_builtins(list(contests)))


def contests_in(rounds: pd.DataFrame) -> list[Contest]:
    """The competitions that these rounds carry, the oldest first."""
    plain = carried(rounds, "competitions")
    return [Contest(**known | {"scheme": Scheme(**known["scheme"])}) for known in plain]


def contests_of(rounds: pd.DataFrame, finished: set[str]) -> list[Contest]:
    """Those of `contests_in` that have just these `finished` games."""
    return [one for one in contests_in(rounds) if finished and set(one.games) == finished]


def tournament_with(rounds: pd.DataFrame, game: str) -> Contest | None:
    """The tournament of a finished game, if the rounds carry one."""
    return next((one for one in contests_in(rounds) if one.tables and game in one.games), None)


def in_sessions(rounds: pd.DataFrame, plan: TournamentPlan) -> pd.DataFrame:
    """The rows of this tournament in its order, with their `session`, `table` and `final`."""
    return _marked(rounds, _tables(plan))


def _tables(plan: Plan) -> list[Any]:
    sessions = plan.sessions if isinstance(plan, TournamentPlan) else ()
    return [
        (seats.game, number, table, session.by == "final")
        for number, session in enumerate(sessions, 1)
        for table, seats in enumerate(session.tables, 1)
    ]


def _marked(rounds: pd.DataFrame, tables: list[Any]) -> pd.DataFrame:
    marks = pd.DataFrame(tables, columns=list(_COLUMNS)).astype(_COLUMNS).dropna()
    own = rounds.drop(columns=marks.columns[1:], errors="ignore").merge(marks, on="game")
    own.attrs = rounds.attrs
    return own.sort_values(["session", "table"], kind="stable", ignore_index=True)
