"""Who bids well?"""

import numpy as np
import pandas as pd

from boerenstats.stats.by_rule import rule_counts
from boerenstats.stats.columns import (
    Players,
    bids_tricks_hits,
    hits,
    misdeals,
    needed,
    numbers,
    rows_of,
    scored,
)
from boerenstats.stats.docstrings import documented
from boerenstats.stats.gaps import unless_uneven
from boerenstats.stats.grouping import By, Groups, splits
from boerenstats.stats.intervals import mean_interval, wilson
from boerenstats.stats.sources import Source, rounds_of

_BORROWED_BIDS = 10  # how much a rare kind of bid leans on the broader kind that it belongs to


@documented
def accuracy(rounds: Source, by: By = "player", *, players: Players = None) -> pd.DataFrame:
    """How often bids were made. Rows that lack the result or a value to split by are left out.

    Returns:
        For each group its `rounds`, `hits` and `hit_rate`, with the interval `low` to `high`. A
        player with few games is `provisional`.

    Example:
        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.record(bids=[2, 0], tricks=[2, 0])
        >>> bs.stats.accuracy(game).round(2)
                rounds  hits  hit_rate   low  high  provisional
        player
        Anna         2     2       1.0  0.34  1.00        False
        Bram         2     1       0.5  0.09  0.91        False
    """
    rounds = rounds_of(rounds)
    groups = Groups(rounds, pd.DataFrame({"hit": needed(hits(rounds), "hit")}), by, players)
    table = groups.summed_up(hits=("hit", "sum")).astype("int64")
    low, high = wilson(table["hits"], table["rounds"])
    return groups.judged(table.assign(hit_rate=table["hits"] / table["rounds"], low=low, high=high))


@documented
def adjusted_accuracy(rounds: Source, *, players: Players = None) -> pd.DataFrame:
    """Each player's hit rate, allowing for how hard their bids were.

    Returns:
        A row for each player, best first. `expected` is how often the club makes the same bids
        with as many cards and players. `adjusted` is the club's hit rate plus what the player does
        better than expected, from `low` to `high`. The `provisional` players come last.

    Example:
        >>> bs.stats.adjusted_accuracy(bs.sample())[["hit_rate", "adjusted"]].head(2).round(2)
                hit_rate  adjusted
        player
        Anna        0.72      0.68
        Cas         0.67      0.66
    """
    rounds = rounds_of(rounds)
    hit, bid = needed(hits(rounds), "hit"), needed(numbers(rounds, "bid"), "bid")
    cards = np.nan_to_num(numbers(rounds, "cards"), nan=-1)  # unknown hands are one more kind
    size = numbers(rounds, "table_size")
    bids = pd.DataFrame({"hit": hit, "bid": bid, "cards": cards, "table": size})
    bids["expected"] = _expected(bids.dropna())
    groups = Groups(rounds, bids, "player", players)
    table = groups.summed_up(hit_rate=("hit", "mean"), expected=("expected", "mean"))
    handicap = bids.dropna()["hit"].mean() - table["expected"]
    low, high = wilson(table["hit_rate"] * table["rounds"], table["rounds"])
    for name, rate in (("adjusted", table["hit_rate"]), ("low", low), ("high", high)):
        table[name] = (handicap + rate).clip(0, 1)
    return best_first(groups.judged(table), "adjusted")


def best_first(table: pd.DataFrame, value: str) -> pd.DataFrame:
    """Players by their `value`, the `provisional` ones last. Other groups keep their order."""
    if "provisional" not in table:
        return table
    return table.sort_values(["provisional", value], ascending=[True, False])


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


@documented
def scores(rounds: Source, by: By = "bid", *, players: Players = None) -> pd.DataFrame:
    """The mean points of a round. Misdeals, penalties, bonuses and starting scores do not count.

    Returns:
        For each group its `rounds` and mean `points`, with the interval `low` to `high`. Points
        under several rules are kept apart: the table is then split by `scoring` too.

    Example:
        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.record(bids=[2, 0], tricks=[2, 0])
        >>> bs.stats.scores(game)["points"].tolist()  # for bids of 0, 1 and 2
        [10.0, 5.0, 14.0]
    """
    rounds = rounds_of(rounds)
    points = np.where(misdeals(rounds)[0], np.nan, scored(rounds))
    parts = splits(by)
    theirs = np.where(rows_of(rounds, players), points, np.nan)
    if parts and "scoring" not in parts and len(rule_counts(rounds, theirs)) > 1:
        by = [*parts.values(), "scoring"]
    groups = Groups(rounds, pd.DataFrame({"points": points}), by, players)
    table = groups.summed_up(points=("points", "mean"), error=("points", "sem"))
    low, high = mean_interval(table["points"], table.pop("error"), table["rounds"] - 1)
    return groups.judged(table.assign(low=low, high=high))


@documented
def bid_bias(rounds: Source, by: By = "player", *, players: Players = None) -> pd.DataFrame:
    """Who bids too much or too little.

    A missed zero is always too little, and a missed bid of all the tricks too much.

    Returns:
        For each group its `rounds`, the shares of bids `over` and `under` the tricks taken, and
        the share missed in an `unknown` direction. `bias` is the mean of bid minus tricks, from
        `low` to `high`. It is missing unless the size of every miss is known.

    Example:
        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.bid_bias(game)["bias"].to_dict()
        {'Anna': 0.0, 'Bram': 1.0}
    """
    rounds = rounds_of(rounds)
    bid, tricks, hit = bids_tricks_hits(rounds)
    needed(bid, "bid")
    off, cards = np.where(hit == 1, 0, bid - tricks), numbers(rounds, "cards")
    unsized = (hit == 0) & np.isnan(off)
    over = (off > 0) | (unsized & ((bid == cards) | (tricks == 0)))
    under = (off < 0) | (unsized & ~over & ((bid == 0) | (tricks == cards)))
    kinds = {"over": over, "under": under, "unknown": unsized & ~over & ~under}
    values = pd.DataFrame(kinds | {"off": np.where(unsized, 0, off), "unsized": unsized})
    groups = Groups(rounds, values, by, players)
    shares = {kind: (kind, "mean") for kind in (*kinds, "unsized")}
    table = groups.summed_up(**shares, bias=("off", "mean"), error=("off", "sem"))
    table["bias"] = table["bias"].where(table.pop("unsized") == 0)
    low, high = mean_interval(table["bias"], table.pop("error"), table["rounds"] - 1)
    unknown_share = table.pop("unknown")
    return groups.judged(table.assign(low=low, high=high, unknown=unknown_share))


@documented
def bids_and_tricks(rounds: Source, *, players: Players = None) -> pd.DataFrame:
    """How often each bid ended in each number of tricks.

    Returns:
        For each `bid` and `tricks` the `rounds`, and their `share` of that bid. A miss whose
        tricks are not known is in that bid's last row, with `tricks` missing.

    Example:
        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.bids_and_tricks(game)["share"].to_dict()
        {(1, 0): 0.5, (1, 1): 0.5}
    """
    rounds = rounds_of(rounds)
    bid = needed(numbers(rounds, "bid"), "bid")
    _, tricks, hit = bids_tricks_hits(rounds)
    has_bid = ~np.isnan(bid)
    rows = pd.DataFrame({"bid": bid, "tricks": tricks})
    rows = rows[rows_of(rounds, players) & has_bid & ~np.isnan(hit)]
    kinds = {"bid": "int64", "tricks": "Int64" if rows["tricks"].hasnans else "int64"}
    count = rows.astype(kinds).groupby(["bid", "tricks"], dropna=False).size()
    table = pd.DataFrame({"rounds": count, "share": count / count.groupby("bid").transform("sum")})
    return unless_uneven(table, rounds, has_bid, "bid")
