"""The `by` option: figures for each player, hand size, month or any other group of rows."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from boerenstats.scoring.frame import COLUMNS, TEXT, FrameError
from boerenstats.scoring.names import name_key
from boerenstats.stats import situations
from boerenstats.stats.by_rule import rules_of
from boerenstats.stats.columns import Players, game_numbers, needed, players_of, rows_of, typed
from boerenstats.stats.games import Games, whole_rounds
from boerenstats.stats.gaps import follows_the_tricks, unless_uneven
from boerenstats.stats.standings import enough_games

By = str | pd.Series | Sequence[str | pd.Series]

# What can be grouped by without being a column: the column that it needs, and how it follows.
DERIVED: dict[str, tuple[str, Callable[[pd.DataFrame], pd.Series]]] = {
    "month": ("date", lambda rounds: typed(rounds, "date").dt.to_period("M")),
    "year": ("date", lambda rounds: typed(rounds, "date").dt.year.astype("Int64")),
    "standing": ("total", lambda rounds: situations.standing(whole_rounds(rounds))),
    "phase": ("finished", lambda rounds: situations.phase(Games(rounds))),
    "table_bid": ("bid", lambda rounds: situations.table_bid(whole_rounds(rounds))),
}
_OF_THE_RESULT = ("bid", "tricks", "table_bid")  # what a sheet may tell of made bids alone


def splits(by: By) -> dict[str, str | pd.Series]:
    """What a `by` option holds, each part once, under the name that it has in a table's index."""
    parts: dict[str, str | pd.Series] = {}
    for part in [by] if isinstance(by, str | pd.Series) else by:
        if isinstance(part, pd.Series):
            name = "group" if part.name is None else str(part.name)
            parts[f"{name} {len(parts) + 1}" if name in parts else name] = part
        else:
            parts[part] = part
    return parts


def is_by_player(table: pd.DataFrame) -> bool:
    """Whether each row of a table is one player's."""
    return table.index.names == ["player"] and table.index.dtype == TEXT


class Groups:
    """The rows of `values`, which has a line for each row of `rounds`, in groups.

    A line with a missing value is left out, as is one that has nothing to be grouped `by`, or is
    not of one of the `players`.
    """

    def __init__(
        self, rounds: pd.DataFrame, values: pd.DataFrame, by: By, players: Players
    ) -> None:
        self._keys = [_group_key(rounds, name, part) for name, part in splits(by).items()]
        if not self._keys:
            raise FrameError("stats.no_grouping")
        self._rounds, self._values = rounds, values
        self._complete = values.notna().all(axis=1).to_numpy()
        self._asked = rows_of(rounds, players)

    def summed_up(self, **figures: tuple[str, str]) -> pd.DataFrame:
        """For each group, its `rounds` and the `figures`, such as `hits=("hit", "sum")`."""
        kept = self._values[self._complete & self._asked]
        groups = kept.groupby(self._keys, observed=len(self._keys) > 1)  # quicker, where it can be
        columns = {name: groups[column].agg(how) for name, (column, how) in figures.items()}
        table = pd.DataFrame({"rounds": groups.size()} | columns)
        return _with_plain_names(table[table["rounds"] > 0])

    def judged(self, table: pd.DataFrame) -> pd.DataFrame:
        """A finished table without the figures that gaps would bias, and with `provisional`."""
        columns = list(self._keys)
        if "bid" in self._values:
            columns.append(self._values["bid"])
        for column in columns:
            known = column.notna().to_numpy()
            if column.name in _OF_THE_RESULT or follows_the_tricks(self._rounds, known):
                table = unless_uneven(table, self._rounds, known, str(column.name))
        if not is_by_player(table):
            return table
        player, names = pd.factorize(self._keys[0].where(self._complete))
        seats = pd.unique((game_numbers(self._rounds) * len(names) + player)[player >= 0])
        games = np.bincount(seats % max(len(names), 1), minlength=len(names))
        return table.assign(provisional=table.index.isin(names[games < enough_games(games)]))


def _with_plain_names(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its players as text rather than categories."""
    if "player" not in table.index.names:
        return table
    index = table.index
    names = index.levels[index.names.index("player")] if isinstance(index, pd.MultiIndex) else index
    if not isinstance(names, pd.CategoricalIndex):  # a user's own Series of that name
        return table
    if isinstance(index, pd.MultiIndex):
        return table.set_axis(index.set_levels([names.astype(TEXT).array], level=["player"]))
    return table.set_axis(names.astype(TEXT))


def _group_key(rounds: pd.DataFrame, name: str, part: str | pd.Series) -> pd.Series:
    """Each row's value of a Series, of any column of the frame, or else of a `DERIVED` one."""
    if isinstance(part, pd.Series):
        return _aligned(part, rounds).rename(name)
    if name == "player":
        player = players_of(rounds)
        return player.cat.reorder_categories(sorted(player.cat.categories, key=name_key))
    if name == "scoring":
        source, values = name, rules_of(rounds).astype(TEXT)
    elif name in COLUMNS:
        source, values = name, typed(rounds, name)
    elif name in rounds:
        source, values = name, rounds[name].reset_index(drop=True)
    elif name in DERIVED:
        source, derive = DERIVED[name]
        values = derive(rounds)
    else:
        choices = ", ".join(map(str, dict.fromkeys([*rounds.columns, *DERIVED])))
        raise FrameError("stats.no_such_column", column=name, choices=choices)
    return needed(values, source).rename(name)


def _aligned(values: pd.Series, rounds: pd.DataFrame) -> pd.Series:
    """The value for each row of `rounds`, found by its index label, as `groupby` does."""
    if not values.index.equals(rounds.index):
        if not values.index.is_unique or not rounds.index.isin(values.index).all():
            raise FrameError("stats.not_aligned")
        values = values.reindex(rounds.index)
    return values.reset_index(drop=True)
