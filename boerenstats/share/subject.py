"""Which competition some games are, by what scheme it goes, and whether it has a champion."""

import datetime as dt
from typing import NamedTuple

import pandas as pd

from boerenstats.competitions.scheme import Scheme, given_scheme
from boerenstats.competitions.sessions import Contest, contests_in, contests_of
from boerenstats.stats.selecting import select

YEAR = pd.DateOffset(years=1)


class Subject(NamedTuple):
    """The games of a review. They are the club's `own` competition, or any by some scheme."""

    rounds: pd.DataFrame
    scheme: Scheme
    over: bool
    own: Contest | None = None


def subject_of(
    rounds: pd.DataFrame, scheme: Scheme | None, over: bool | None, *, latest: bool = False
) -> Subject:
    """What to review of these rounds, where the `scheme` and `over` that are given hold.

    The club's own competition comes first. Games that are only part of one follow its scheme, and
    have no champion. With `latest`, and no scheme, several years are reviewed by the last.
    """
    scope = _latest_year(rounds) if latest and scheme is None else rounds
    played, in_scope, days = finished_in(rounds), finished_in(scope), _days(rounds)
    contests, same = contests_in(rounds), contests_of(rounds, played)
    seasons = [one for one in contests if not one.tables and in_scope.intersection(one.games)]
    if scheme is not None:
        candidates = [one for one in same if one.scheme == scheme]
    else:
        whole = [one for one in seasons if played.issuperset(one.games)]
        candidates = same or [one for one in whole if latest or one.spans(days)]
    if own := last_of(candidates, rounds):
        rows = rounds if own in same and not own.tables else own.rows_in(rounds)
        found = Subject(rows, own.scheme, own.over, own)
    elif near := last_of(same or seasons, scope):
        found = Subject(scope, scheme or near.scheme, over=False)
    else:
        found = Subject(scope, given_scheme(scheme), _seems_over(scope))
    return found if over is None else found._replace(over=over)


def finished_in(rounds: pd.DataFrame) -> set[str]:
    """The ids of the finished games."""
    return set(rounds["game"][rounds["finished"]].unique())


def last_of(contests: list[Contest], rounds: pd.DataFrame) -> Contest | None:
    """The one with the latest of these games; of several the largest, and then the newest."""
    games = rounds.drop_duplicates("game").sort_values("date", kind="stable", na_position="first")
    position = {game: at for at, game in enumerate(games["game"])}

    def claim(contest: Contest) -> tuple[int, int]:
        own = [position[game] for game in contest.games if game in position]
        return max(own), len(own)

    return max(reversed(contests), key=claim, default=None)


def _days(rounds: pd.DataFrame) -> pd.Series:
    return rounds["date"][rounds["finished"]].dropna()


def _latest_year(rounds: pd.DataFrame) -> pd.DataFrame:
    """The latest calendar year of games that span more than twelve months, else all of them."""
    days = _days(rounds)
    if days.empty or days.max() < days.min() + YEAR:
        return rounds
    year = str(days.max().year)
    return select(rounds, since=year, until=year)


def _seems_over(rounds: pd.DataFrame) -> bool:
    """Whether a final has been played, or else the year of the last game has passed."""
    has_final = "final" in rounds and rounds["final"][rounds["finished"]].any()
    return bool(has_final or rounds["date"].max().year < dt.date.today().year)
