"""Guests: players with too few games to judge. An answer leaves them out unless they are named."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from boerenstats.stats.columns import Players, game_numbers, players_of
from boerenstats.stats.standings import enough_games


def guests_in(rounds: pd.DataFrame) -> set[str]:
    """Those who have not `enough_games` in these rounds."""
    games = pd.Series(game_numbers(rounds)).groupby(players_of(rounds), observed=True).nunique()
    return set(games.index[games < enough_games(np.asarray(games, np.intp))])


def without_guests(
    table: pd.DataFrame, rounds: pd.DataFrame, players: Players = None, kept: Collection[str] = ()
) -> tuple[pd.DataFrame, int]:
    """A statistic of these rounds without its guests' rows, and how many guests those were.

    Whoever is among the `players` that it was asked for stays, and so do those to be `kept`, and a
    nemesis. All stay if fewer than two would be left.
    """
    rows = table.reset_index()
    names = rows.filter(["player", "opponent"])
    if names.empty:
        return table, 0
    guests = (
        set(rows["player"][rows["provisional"]]) if "provisional" in rows else guests_in(rounds)
    )
    guests -= {*kept, *(() if players is None else rows["player"])}
    if "nemesis" in rows:
        guests -= set(rows["opponent"][rows["nemesis"] & ~rows["player"].isin(guests)])
    folds = names.isin(guests).any(axis=1).to_numpy()
    everyone, left = (set(np.ravel(part)) for part in (names, names[~folds]))
    return (table[~folds], len(everyone & guests)) if len(left) > 1 else (table, 0)
