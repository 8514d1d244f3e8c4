"""The columns that a question needs: typed, derived where they follow from others, or named."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import COLUMNS, FrameError, conform
from boerenstats.scoring.names import find_name, name_key

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Players = Collection[str] | None
DERIVED = ("month", "year", "table_size")
_PYTHON_TEXT = pd.StringDtype("python", np.nan)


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
    hit = numbers(rounds, "hit").copy()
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


def player_codes(rounds: pd.DataFrame) -> tuple[Ints, pd.Index]:
    """A number for each row's player, and their names. Spellings of one name are one player."""
    codes, spellings = _factorize(_labels(rounds, "player"), "player")
    same, _ = pd.factorize(np.array([name_key(name) for name in spellings], dtype=object))
    names = spellings[np.unique(same, return_index=True)[1]]
    return same[codes] if len(names) < len(spellings) else codes, names


def chosen(names: pd.Index, players: Players) -> Flags:
    """Which of these names are among `players`; all of them if that is None."""
    if players is None:
        return np.ones(len(names), dtype=bool)
    wanted = []
    for player in [players] if isinstance(players, str) else players:
        wanted.append(find_name(player, names))
        if wanted[-1] is None:
            raise FrameError("stats.no_such_player", player=player)
    return names.isin(wanted)


def rows_of(rounds: pd.DataFrame, players: Players) -> Flags:
    """Which rows are of these players; all of them if that is None."""
    if players is None:
        return np.ones(len(rounds), dtype=bool)
    codes, names = player_codes(rounds)
    return chosen(names, players)[codes]


def game_codes(rounds: pd.DataFrame) -> tuple[Ints, pd.Index]:
    """A number for each row's game, in order of appearance, and their ids."""
    ids = _labels(rounds, "game")
    if isinstance(ids, pd.Series):
        return _factorize(ids, "game")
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


def _labels(rounds: pd.DataFrame, name: str) -> NDArray[Any] | pd.Series:
    """A column of names as it is stored: turning a million of them into text first is slow."""
    column = rounds[name] if name in getattr(rounds, "columns", ()) else typed(rounds, name)
    return np.asarray(column.array) if column.dtype == _PYTHON_TEXT else column


def _factorize(values: NDArray[Any] | pd.Series, name: str) -> tuple[Ints, pd.Index]:
    codes, unique = pd.factorize(values, size_hint=64)  # or it makes room for a name in every row
    if len(codes) and codes.min() < 0:
        raise FrameError("scoring.blank_in_column", column=name)
    return codes, pd.Index(unique, name=name).astype("str")


def pair_codes(first: Ints, second: Ints) -> Ints:
    """A number for each pair of numbers, in order of appearance."""
    second = second - second.min(initial=0)
    pairs: Ints = first * (second.max(initial=0) + 1) + second
    return pd.factorize(pairs)[0]


def example_of(codes: Ints) -> Ints:
    """The first row of each of the groups 0, 1, …"""
    rows = np.zeros(codes.max(initial=-1) + 1, dtype=np.intp)
    rows[codes[::-1]] = np.arange(len(codes))[::-1]
    return rows


def table_codes(rounds: pd.DataFrame) -> Ints:
    """A number for each row's round, different from one game to the next."""
    return pair_codes(game_codes(rounds)[0], typed(rounds, "round").to_numpy())


def table_sizes(rounds: pd.DataFrame) -> Ints:
    """For each row, the number of players in its round."""
    table = table_codes(rounds)
    return np.bincount(table)[table]


def scored(rounds: pd.DataFrame) -> Floats:
    """The points that the cards earned: without penalties, bonuses or starting scores."""
    points = numbers(rounds, "points")
    return points - numbers(rounds, "adjustment") if "adjustment" in rounds else points


def misdeals(rounds: pd.DataFrame, hit: Floats) -> tuple[Flags, Flags]:
    """The rows of rounds that nobody played out and one player only paid for, and that player's."""
    unplayed = np.isnan(hit) & np.isnan(numbers(rounds, "tricks"))
    if not unplayed.any():
        return unplayed, unplayed
    table, earned = table_codes(rounds), scored(rounds)
    culprit = unplayed & (numbers(rounds, "adjustment") < 0) & (earned == 0)
    as_made = culprit | (earned > 0)
    misdeal = (np.bincount(table, ~(unplayed & as_made)) == 0) & (np.bincount(table, culprit) == 1)
    return misdeal[table], misdeal[table] & culprit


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
