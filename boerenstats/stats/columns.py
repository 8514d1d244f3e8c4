"""The columns that a question needs: typed, derived where they follow from others, or named."""

from collections.abc import Collection
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import COLUMNS, TEXT, FrameError, conform
from boerenstats.scoring.names import find_name, usual_spellings
from boerenstats.scoring.totals_only import totals_only

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Players = Collection[str] | None
Values = TypeVar("Values", Floats, pd.Series)


class MissingColumnError(FrameError):
    """No row holds what the question needs."""


def typed(rounds: pd.DataFrame, name: str) -> pd.Series:
    """One column of the rounds frame in its proper type; all missing if it is absent."""
    type_says_all = name != "placed" and COLUMNS[name] != "object"
    if type_says_all and name in rounds and rounds[name].dtype == COLUMNS[name]:
        return rounds[name].reset_index(drop=True)  # in a third of the time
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


def bids_tricks_hits(rounds: pd.DataFrame) -> tuple[Floats, Floats, Floats]:
    """Those three columns. Where a bid was made, either of the first two tells the other."""
    bid, tricks, hit = numbers(rounds, "bid"), numbers(rounds, "tricks"), hits(rounds)
    bid, tricks = (np.where(hit == 1, np.fmax(bid, tricks), known) for known in (bid, tricks))
    return bid, tricks, hit


def needed(values: Values, name: str) -> Values:
    """These values of the column `name`. If all are unknown, it raises `MissingColumnError`."""
    if len(values) and pd.isna(values).all():
        raise MissingColumnError("stats.lacks", column=name)
    return values


def factorized(rounds: pd.DataFrame, name: str) -> tuple[Ints, pd.Index]:
    """`pd.factorize` of "game" or "player": a number for each row, and what each stands for."""
    codes, texts = pd.factorize(np.asarray(typed(rounds, name)))  # twice as quick as on a Series
    if (codes < 0).any():
        raise FrameError("scoring.blank_in_column", column=name)
    return codes, pd.Index(texts, dtype=TEXT)


def game_numbers(rounds: pd.DataFrame) -> Ints:
    """A number for each row's game. Bids that do not name their game count as one."""
    return factorized(rounds, "game")[0] if "game" in rounds else np.zeros(len(rounds), np.intp)


def players_of(rounds: pd.DataFrame) -> pd.Series:
    """Each row's player in their usual spelling, as categories in order of appearance."""
    written, spellings = factorized(rounds, "player")
    usual = usual_spellings(dict(zip(spellings, np.bincount(written), strict=True)))
    same, names = pd.factorize(pd.Index(list(usual.values()), dtype=TEXT))
    players = pd.Categorical.from_codes(same[written], names.rename("player"))
    return pd.Series(players, name="player", copy=False)


def keenest_first(rounds: pd.DataFrame) -> pd.Series:
    """The number of rounds of each player, from most to fewest."""
    return players_of(rounds).value_counts(sort=False).sort_values(ascending=False, kind="stable")


def chosen(names: pd.Index, players: Players) -> Flags:
    """Which of these names are among `players`; all of them if that is None."""
    if players is None:
        return np.ones(len(names), dtype=bool)
    wanted = []
    for player in [players] if isinstance(players, str) else players:
        name = find_name(player, names)
        if name is None:
            raise FrameError("stats.no_such_player", player=player)
        wanted.append(name)
    return names.isin(wanted)


def rows_of(rounds: pd.DataFrame, players: Players) -> Flags:
    """Which rows are of these players; all of them if that is None."""
    if players is None:
        return np.ones(len(rounds), dtype=bool)
    player = players_of(rounds).cat
    return chosen(player.categories, players)[player.codes]


def deals_of(rounds: pd.DataFrame) -> pd.Series:
    """For each row, a number that it shares with the other players in that round of that game."""
    number = typed(rounds, "round")
    return number.groupby([factorized(rounds, "game")[0], number], sort=False).ngroup()


def scored(rounds: pd.DataFrame) -> Floats:
    """The points that the cards earned, without adjustments. A final total is no round: NaN."""
    points = numbers(rounds, "points")
    points = np.where(totals_only(rounds), np.nan, points)
    return points - numbers(rounds, "adjustment") if "adjustment" in rounds else points


def scored_when_finished(rounds: pd.DataFrame) -> Floats:
    """As `scored`, with NaN for the rows of a game that is not finished."""
    return np.where(typed(rounds, "finished"), scored(rounds), np.nan)


def misdeals(rounds: pd.DataFrame) -> tuple[Flags, Flags]:
    """Which rows are of a misdeal, and which are of its culprit."""
    misdeal = numbers(rounds, "misdeal")
    return ~np.isnan(misdeal), misdeal == 1
