"""A tournament's games in a rounds frame: their own columns, and finding them among a club's."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.plans import Plan, TournamentPlan
from boerenstats.scoring.scheme import Scheme, scheme_to_dict

_ATTRIBUTE = "boerenstats_tournaments"
_COLUMNS = {"game": TEXT, "session": "int64", "table": "int64", "final": "bool"}


class Contest(NamedTuple):
    """A tournament's rounds with their sessions, its scheme, and whether games are to come."""

    rounds: pd.DataFrame
    scheme: Scheme
    goes_on: bool


def in_sessions(rounds: pd.DataFrame, plan: TournamentPlan) -> pd.DataFrame:
    """The rows of this tournament in its order, with their `session`, `table` and `final`."""
    return _marked(rounds, _tables(plan))


def with_tournaments(rounds: pd.DataFrame, plans: Iterable[Plan]) -> pd.DataFrame:
    """The rounds, carrying what `contest_with` needs, in the way that they carry colours."""
    known = [
        {"scheme": scheme_to_dict(plan.scheme), "tables": _tables(plan), "last": len(plan.sessions)}
        for plan in plans
        if isinstance(plan, TournamentPlan) and not plan.deleted
    ]
    carrier = rounds.copy(deep=False)
    carrier.attrs |= {_ATTRIBUTE: json.dumps(known)} if known else {}
    return carrier


def contest_with(rounds: pd.DataFrame, game: str) -> Contest | None:
    """The tournament of a game, if the rounds know of one."""
    for known in json.loads(rounds.attrs.get(_ATTRIBUTE, "[]")):
        if game in (table[0] for table in known["tables"]):
            own = _marked(rounds, known["tables"])
            last = {table[0] for table in known["tables"] if table[1] == known["last"]}
            is_over = last and last <= set(own["game"][own["finished"]])
            return Contest(own, Scheme(**known["scheme"]), not is_over)
    return None


def _tables(plan: TournamentPlan) -> list[Any]:
    return [
        (seats.game, number, table, session.by == "final")
        for number, session in enumerate(plan.sessions, 1)
        for table, seats in enumerate(session.tables, 1)
    ]


def _marked(rounds: pd.DataFrame, tables: list[Any]) -> pd.DataFrame:
    marks = pd.DataFrame(tables, columns=list(_COLUMNS)).astype(_COLUMNS).dropna()
    own = rounds.drop(columns=marks.columns[1:], errors="ignore").merge(marks, on="game")
    own.attrs = {name: value for name, value in rounds.attrs.items() if name != _ATTRIBUTE}
    return own.sort_values(["session", "table"], kind="stable", ignore_index=True)
