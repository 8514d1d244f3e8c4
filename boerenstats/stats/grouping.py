"""The `by` option: figures for each player, hand size, month or any other group of rows."""

from collections.abc import Callable, Hashable, Sequence

import pandas as pd

from boerenstats.scoring.frame import COLUMNS, FrameError
from boerenstats.scoring.names import name_key
from boerenstats.stats.columns import Players, needed, players_of, rows_of, typed

# What can be grouped by without being a column: the column that it needs, and how it follows.
DERIVED: dict[str, tuple[str, Callable[[pd.DataFrame], pd.Series]]] = {
    "month": ("date", lambda rounds: typed(rounds, "date").dt.to_period("M")),
    "year": ("date", lambda rounds: typed(rounds, "date").dt.year.astype("Int64")),
}


def column_list(by: str | Sequence[str]) -> list[str]:
    """The names in a `by` option, which is one name or several, each of them once."""
    if not pd.api.types.is_list_like(by):
        return [str(by)]
    return list(dict.fromkeys(name if isinstance(name, Hashable) else str(name) for name in by))


def summed_up(
    rounds: pd.DataFrame,
    values: pd.DataFrame,
    by: str | Sequence[str],
    players: Players,
    **figures: tuple[str, str],
) -> pd.DataFrame:
    """For each group, its `rounds` and the `figures`, such as `hits=("hit", "sum")`.

    `values` has a line for each row of `rounds`, by position. A line with a missing value is left
    out, as is one that has nothing to be grouped `by`, or is not of one of the `players`.
    """
    keys = [_group_key(rounds, name) for name in column_list(by)]
    if not keys:
        raise FrameError("stats.no_grouping")
    keep = values.notna().all(axis=1) & rows_of(rounds, players)
    groups = values[keep].groupby(keys, observed=len(keys) > 1)  # quicker, where it can be
    columns = {name: groups[column].agg(how) for name, (column, how) in figures.items()}
    table = pd.DataFrame({"rounds": groups.size()} | columns)
    table = table[table["rounds"] > 0]
    if "player" not in table.index.names:
        return table
    if isinstance(table.index, pd.MultiIndex):
        names = table.index.levels[table.index.names.index("player")].astype("str")
        return table.set_axis(table.index.set_levels([names.array], level=["player"]))
    return table.set_axis(table.index.astype("str"))


def _group_key(rounds: pd.DataFrame, name: str) -> pd.Series:
    """Each row's value of any column of the frame, or else of one that is `DERIVED`."""
    if name == "player":
        player = players_of(rounds)
        return player.cat.reorder_categories(sorted(player.cat.categories, key=name_key))
    if name in COLUMNS:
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
