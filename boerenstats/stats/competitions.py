"""Who is champion, by a scheme?"""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pandas as pd

from boerenstats.competitions.scheme import Scheme, given_scheme, worth
from boerenstats.scoring.frame import TEXT, FrameError
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.sources import Source, rounds_of, scheme_of

DECIMALS = 9  # that count in a ranking: a difference beyond them is an error of rounding
_ORDER = ["in_final", "final", "enough", "points", "wins", "total"]  # the highest first, in each


@documented
def competition(rounds: Source, scheme: Scheme | None = None) -> pd.DataFrame:
    """The standings of the finished games under a scheme.

    An evening is all games of one date. Whoever has no place in a game has no result in it. In a
    tournament each session is an evening, and a final gives no points but decides the first places.

    Returns:
        Each player's `place`, `points`, `games` and `wins`, best first; and their total in the
        `final`, if there was one.

    Example:
        >>> game = bs.Game(["Anna", "Bram", "Cas"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 0, 0], tricks=[1, 0, 0])
        >>> bs.stats.competition(game, bs.Scheme([10, 7, 5]))
                place  points  games  wins
        player
        Anna        1    10.0      1     1
        Bram        2     6.0      1     0
        Cas         2     6.0      1     0
    """
    return Table(rounds_of(rounds), scheme_of(rounds, scheme)).summary


class Table:
    """A competition, evening by evening.

    `evenings` are numbered from 0, and have a `date`, a `session` if there are those, a number of
    `games`, and whether they are the `final`. Those who are `playing` are not yet absent from the
    last of them.
    """

    def __init__(
        self, rounds: pd.DataFrame, scheme: Scheme | None, playing: Collection[str] = ()
    ) -> None:
        self.scheme, self.playing = given_scheme(scheme), playing
        self.games = games = Games(rounds)
        about = games.about.assign(
            session=_of_each_game(games, "session", "Int64"),
            final=_of_each_game(games, "final", "boolean").fillna(False).astype(bool),
        )[games.about["finished"]]
        evening = _evening_of(about)
        self._evenings = evening.set_axis(about["game"])
        self.evenings = about.groupby(evening).agg(
            date=("date", "first"),
            session=("session", "first"),
            games=("game", "size"),
            final=("final", "any"),
        )
        seats = games.rows[games.rows["finished"]]
        self._first = seats["game"].map(evening).groupby(seats["player"].astype(TEXT)).min()
        finals = games.finals
        lines = games.named(finals).assign(
            evening=finals["game"].map(evening),
            size=finals.groupby("game")["game"].transform("size"),
            sharing=finals.groupby(["game", "place"])["game"].transform("size"),
        )
        if "table" in rounds and about["session"].notna().all():
            lines = lines.loc[_one_a_session(lines, games)]
        in_final = finals["game"].loc[lines.index].map(about["final"]).astype(bool)
        self._final = lines[in_final]
        self._results = self._with_absences(lines[~in_final])

    def _with_absences(self, lines: pd.DataFrame) -> pd.DataFrame:
        result = worth(self.scheme, **lines[["place", "sharing", "size", "total"]])
        played = lines[["evening", "game", "player", "place", "size", "total"]]
        played = played.assign(result=result)
        if self.scheme.absent is not None:
            counted = self.evenings.index[~self.evenings["final"]]
            everyone = pd.MultiIndex.from_product([counted, self._first.index])
            missed = everyone.difference(pd.MultiIndex.from_frame(played[["evening", "player"]]))
            absences = missed.to_frame(index=False, name=["evening", "player"])
            is_last = absences["evening"] == len(self.evenings) - 1
            absences = absences[~(is_last & absences["player"].isin(self.playing))]
            played = pd.concat([played, absences.assign(result=float(self.scheme.absent))])
        return played.sort_values("evening", kind="stable", ignore_index=True)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each `result`: `evening`, `game`, `player`, `place`, table `size` and `total`.

        One for being absent has no game. Those that are not `counted` are dropped by `best`.
        """
        return self._until(len(self.evenings))

    def _until(self, evenings: int) -> pd.DataFrame:
        results = self._results[self._results["evening"] < evenings]
        rank = results.groupby("player")["result"].rank(method="first", ascending=False)
        return results.assign(counted=rank <= (self.scheme.best or np.inf))

    @cached_property
    def standings(self) -> pd.DataFrame:
        """The `summary`, with the sum of each player's `total`, and their total in any `final`."""
        return self.after(len(self.evenings))

    @property
    def summary(self) -> pd.DataFrame:
        """The table of `competition`."""
        unused = ["total", "final"] if self._final.empty else ["total"]
        return self.standings.drop(columns=unused)

    @property
    def ranks(self) -> dict[str, int]:
        """A number from 0 for each player before any final, that only those who are level share."""
        before = self.after(int((~self.evenings["final"]).sum()))
        level = before.drop(columns="games").round(DECIMALS).duplicated()
        return dict(zip(level.index, (~level).cumsum() - 1, strict=True))

    def evening_of(self, game_id: str) -> int | None:
        """The evening of a finished game."""
        return int(self._evenings[game_id]) if game_id in self._evenings else None

    def after(self, evenings: int) -> pd.DataFrame:
        """The `standings` as they were after so many evenings."""
        results = self._until(evenings)
        points, won = results["result"].where(results["counted"]), results["place"] == 1
        each = results.assign(points=points, won=won).groupby("player")
        sums = {
            "points": each["points"].mean() if self.scheme.mean else each["points"].sum(),
            "games": each["game"].count(),
            "wins": each["won"].sum(),
            "total": each["total"].sum(),
        }
        table = pd.DataFrame(sums, index=self._first.index[self._first < evenings]).fillna(0)
        table = table.astype({"points": float, "games": int, "wins": int, "total": int})
        final = self._final[self._final["evening"] < evenings].groupby("player")["total"].sum()
        table = table.assign(final=final.astype("Int64"))
        return _ranked(table, self.in_final, self.scheme)

    @cached_property
    def in_final(self) -> pd.Series:
        """By finalist, a number that only those share whom the final itself left level."""
        return self._final.groupby("player")["merit"].sum()

    @property
    def final_was_tied(self) -> bool:
        """Whether the standings before the final had to part players who ended level in it."""
        return bool((self.standings.groupby(self.in_final)["place"].nunique() > 1).any())

    @property
    def leaders(self) -> list[str]:
        """Those in first place."""
        return list(self.standings.index[self.standings["place"].eq(1).fillna(False)])


def _one_a_session(lines: pd.DataFrame, games: Games) -> pd.Index:
    """Of someone who sat at two tables at once, only the line of that where they played most."""
    played = games.seat.map(games.seat.value_counts())[lines.index]
    longest_first = lines.loc[played.sort_values(ascending=False, kind="stable").index]
    return lines.index[~longest_first.duplicated(["evening", "player"])[lines.index]]


def _of_each_game(games: Games, column: str, dtype: str) -> pd.Series:
    """One of a tournament's columns, by the game's number; all missing if it is absent."""
    given = games.rounds.get(column, pd.Series(index=games.rounds.index))
    try:
        values = given.reset_index(drop=True).astype(pd.api.types.pandas_dtype(dtype))
    except (TypeError, ValueError) as error:
        raise FrameError("scoring.bad_column", column=column, cause=str(error)) from error
    return values.groupby(games.rows["game"]).first()


def _evening_of(about: pd.DataFrame) -> pd.Series:
    """Each game's evening: its session, else its date. An undated game is one by itself."""
    if about["session"].notna().all():
        return about.groupby("session").ngroup()
    day = about["date"].dt.normalize()
    is_new: pd.Series = day.isna() | (day != day.shift())
    return is_new.cumsum() - 1


def _ranked(table: pd.DataFrame, merits: pd.Series, scheme: Scheme) -> pd.DataFrame:
    """The table best first, with a `place` for whoever has enough games or played the final."""
    in_final = table["final"].notna()
    keys = table.assign(
        in_final=in_final,
        final=merits.reindex(table.index).where(in_final, 0),
        enough=table["games"] >= max(scheme.minimum, 1),
        points=table["points"].round(DECIMALS),
    )[_ORDER].sort_values(_ORDER, ascending=False, kind="stable")
    position = pd.Series(np.arange(1, len(keys) + 1), keys.index, dtype="Int64")
    place = position.mask(keys.duplicated()).ffill().where(keys["in_final"] | keys["enough"])
    return table.loc[keys.index].assign(place=place)[["place", *table.columns]]
