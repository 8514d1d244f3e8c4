"""Who bids well?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.stats.columns import Players, hits, needed, numbers, rows_of
from boerenstats.stats.grouping import summed_up
from boerenstats.stats.intervals import mean_interval, wilson

_BORROWED_BIDS = 10  # how much a rare kind of bid leans on the broader kind that it belongs to


def accuracy(
    rounds: pd.DataFrame, by: str | Sequence[str] = "player", *, players: Players = None
) -> pd.DataFrame:
    """How often bids were made: `rounds`, `hits`, `hit_rate`, and its interval `low` to `high`.

    `by` is any column or list of columns; "month" and "year" follow from the date. Rows
    that lack the result or a value to group by are left out. Here and elsewhere, `players`
    keeps only the results of those named; the others still count as their opponents.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> game.record(bids=[2, 0], tricks=[2, 0])
    >>> bs.stats.accuracy(game.rounds).round(2)
            rounds  hits  hit_rate   low  high
    player
    Anna         2     2       1.0  0.34  1.00
    Bram         2     1       0.5  0.09  0.91
    """
    values = pd.DataFrame({"hit": needed(hits(rounds), "hit")})
    table = summed_up(rounds, values, by, players, hits=("hit", "sum"))
    low, high = wilson(table["hits"], table["rounds"])
    rate = table["hits"] / table["rounds"]
    return table.astype("int64").assign(hit_rate=rate, low=low, high=high)


def adjusted_accuracy(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """Each player's hit rate, allowing for how hard their bids were. Best first.

    `expected` is how often the club makes the same bids with as many cards and players.
    `adjusted` is the club's hit rate plus what the player does better than expected, with its
    interval `low` to `high`.
    """
    hit, bid = needed(hits(rounds), "hit"), needed(numbers(rounds, "bid"), "bid")
    cards = np.nan_to_num(numbers(rounds, "cards"), nan=-1)  # unknown hands are one more kind
    size = numbers(rounds, "table_size")
    bids = pd.DataFrame({"hit": hit, "bid": bid, "cards": cards, "table": size})
    bids["expected"] = _expected(bids.dropna())
    means = {"hit_rate": ("hit", "mean"), "expected": ("expected", "mean")}
    table = summed_up(rounds, bids, "player", players, **means)
    handicap = bids.dropna()["hit"].mean() - table["expected"]
    low, high = wilson(table["hit_rate"] * table["rounds"], table["rounds"])
    for name, rate in (("adjusted", table["hit_rate"]), ("low", low), ("high", high)):
        table[name] = (handicap + rate).clip(0, 1)
    return table.sort_values("adjusted", ascending=False, kind="stable")


def _expected(bids: pd.DataFrame) -> pd.Series:
    """For each bid, the club's hit rate with the same bid, hand size and table size.

    Each narrower kind of bid starts from the rate of the broader kind.
    """
    rate = bids.groupby("bid")["hit"].transform("mean")
    for kind in (["bid", "cards"], ["bid", "cards", "table"]):
        alike = bids.groupby(kind)["hit"]
        made, count = alike.transform("sum"), alike.transform("size")
        rate = (made + _BORROWED_BIDS * rate) / (count + _BORROWED_BIDS)
    return rate


def bid_bias(
    rounds: pd.DataFrame, by: str | Sequence[str] = "player", *, players: Players = None
) -> pd.DataFrame:
    """Who bids too much or too little. `by` is as in `accuracy`.

    `over` and `under` are the shares of bids above and below the tricks taken. `bias` is the
    mean of bid minus tricks, with its interval `low` to `high`.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.bid_bias(game.rounds)["bias"].to_dict()
    {'Anna': 0.0, 'Bram': 1.0}
    """
    bid, tricks = _bids_and_tricks(rounds)
    values = pd.DataFrame({"off": bid - tricks, "over": bid > tricks, "under": bid < tricks})
    means = {"over": ("over", "mean"), "under": ("under", "mean"), "bias": ("off", "mean")}
    table = summed_up(rounds, values, by, players, **means, error=("off", "sem"))
    low, high = mean_interval(table["bias"], table.pop("error"), table["rounds"] - 1)
    return table.assign(low=low, high=high)


def bids_and_tricks(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """How often each bid ended in each number of tricks: `rounds`, and its `share` of that bid.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.bids_and_tricks(game.rounds)["share"].to_dict()
    {(1, 0): 0.5, (1, 1): 0.5}
    """
    bid, tricks = _bids_and_tricks(rounds)
    rows = pd.DataFrame({"bid": bid, "tricks": tricks})[rows_of(rounds, players)].dropna()
    count = rows.astype("int64").groupby(["bid", "tricks"]).size()
    return pd.DataFrame({"rounds": count, "share": count / count.groupby("bid").transform("sum")})


def _bids_and_tricks(rounds: pd.DataFrame) -> tuple[Floats, Floats]:
    # Tricks are not taken from `hit`: that would count the made bids and lose the missed ones.
    return needed(numbers(rounds, "bid"), "bid"), needed(numbers(rounds, "tricks"), "tricks")
