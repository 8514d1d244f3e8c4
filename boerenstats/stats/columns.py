"""The columns that a question needs: typed, derived where they follow from others, or named."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import COLUMNS, FrameError, conform
from boerenstats.scoring.values import name_key

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
DERIVED = ("month", "year", "table_size")


class MissingColumnError(FrameError):
    """No row holds what the question needs."""


def typed(rounds: pd.DataFrame, name: str) -> pd.Series:
    """One column of the rounds frame in its proper type; all missing if it is absent."""
    return conform(rounds, [name])[name]


def numbers(rounds: pd.DataFrame, name: str) -> Floats:
    """A column of numbers or switches, with NaN for what is not known."""
    return typed(rounds, name).to_numpy("float64", na_value=np.nan)


def hits(rounds: pd.DataFrame) -> Floats:
    """1 for a made bid, 0 for a missed one, NaN if unknown. Bid and tricks tell where it is not."""
    hit = numbers(rounds, "hit")
    unknown = np.flatnonzero(np.isnan(hit))
    if len(unknown):
        rows = rounds.filter(["bid", "tricks"]).take(unknown)
        hit[unknown] = 1 - np.sign(abs(numbers(rows, "bid") - numbers(rows, "tricks")))
    return hit


def needed(values: Floats, name: str) -> Floats:
    """These values, unless there are rows and none of them is known."""
    if len(values) and np.isnan(values).all():
        raise MissingColumnError("stats.lacks", column=name)
    return values


def usable(rounds: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """`player` and these columns as floats, for the rows that have them all."""
    values = {n: needed(hits(rounds) if n == "hit" else numbers(rounds, n), n) for n in names}
    codes, players = player_codes(rounds)
    return pd.DataFrame({"player": pd.Categorical.from_codes(codes, players), **values}).dropna()


def player_codes(rounds: pd.DataFrame) -> tuple[Ints, pd.Index]:
    """A number for each row's player, and their names. Spellings of one name are one player."""
    codes, spellings = _factorize(_objects(rounds, "player"), "player")
    same, _ = pd.factorize(np.array([name_key(name) for name in spellings], dtype=object))
    names = spellings[np.unique(same, return_index=True)[1]]
    if len(names) < len(spellings):
        codes = same[codes]
    return codes, pd.Index(names, dtype="str", name="player")


def game_codes(rounds: pd.DataFrame) -> tuple[Ints, NDArray[Any]]:
    """A number for each row's game, in order of appearance, and their ids."""
    ids = _objects(rounds, "game")
    starts = run_starts(ids)  # a game's rows come together, so few of them need a look-up
    codes, unique = _factorize(ids[starts], "game")
    return np.repeat(codes, np.diff(starts, append=len(ids))), unique


def run_starts(*keys: NDArray[Any]) -> Ints:
    """The rows at which any of the keys differs from the row before."""
    new = np.zeros(len(keys[0]), dtype=bool)
    new[:1] = True
    for key in keys:
        new[1:] |= key[1:] != key[:-1]
    return np.flatnonzero(new)


def _objects(rounds: pd.DataFrame, name: str) -> NDArray[Any]:
    return np.asarray(typed(rounds, name).array, dtype=object)


def _factorize(values: NDArray[Any], name: str) -> tuple[Ints, NDArray[Any]]:
    codes, unique = pd.factorize(values)
    if len(codes) and codes.min() < 0:
        raise FrameError("scoring.blank_in_column", column=name)
    return codes, unique


def table_sizes(rounds: pd.DataFrame) -> Ints:
    """For each row, the number of players in its round."""
    keys = pd.DataFrame({"game": game_codes(rounds)[0], "round": typed(rounds, "round")})
    return keys.groupby(["game", "round"], sort=False)["round"].transform("size").to_numpy(np.intp)


def grouping(rounds: pd.DataFrame, name: str) -> tuple[Ints, pd.Index]:
    """A number for each row's group, or -1, and the groups: any column, or one of `DERIVED`."""
    if name == "player":
        codes, players = player_codes(rounds)
        order = np.argsort([name_key(player) for player in players])
        return np.argsort(order)[codes], players[order]
    source = name
    if name in COLUMNS:
        values = typed(rounds, name)
    elif name in rounds:
        values = rounds[name]
    elif name == "table_size":
        values = pd.Series(table_sizes(rounds))
    elif name in DERIVED:
        source, dates = "date", typed(rounds, "date").dt
        values = dates.to_period("M") if name == "month" else dates.year.astype("Int64")
    else:
        choices = ", ".join(map(str, dict.fromkeys([*rounds.columns, *DERIVED])))
        raise FrameError("stats.no_such_column", column=name, choices=choices)
    codes, groups = pd.factorize(values, sort=True)
    if len(codes) and not len(groups):
        raise MissingColumnError("stats.lacks", column=source)
    return codes, pd.Index(groups, name=name)
