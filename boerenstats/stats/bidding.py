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
from boerenstats.stats.gaps import unless_uneven
from boerenstats.stats.grouping import By, Groups, splits
from boerenstats.stats.intervals import mean_interval, wilson

_BORROWED_BIDS = 10  # how much a rare kind of bid leans on the broader kind that it belongs to


def accuracy(rounds: pd.DataFrame, by: By = "player", *, players: Players = None) -> pd.DataFrame:
    """How often bids were made: `rounds`, `hits`, `hit_rate`, and its interval `low` to `high`.

    `by` is a column, a Series as in `groupby`, one of "month", "year", "standing", "phase" and
    "table_bid", or a list of these. Rows that lack the result or a value to group by are left
    out. A player with few games is `provisional`. Here and elsewhere, `players` keeps only the
    results of those named; the others still count as their opponents.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> game.record(bids=[2, 0], tricks=[2, 0])
    >>> bs.stats.accuracy(game.rounds).round(2)
            rounds  hits  hit_rate   low  high  provisional
    player
    Anna         2     2       1.0  0.34  1.00        False
    Bram         2     1       0.5  0.09  0.91        False
    """
    groups = Groups(rounds, pd.DataFrame({"hit": needed(hits(rounds), "hit")}), by, players)
    table = groups.summed_up(hits=("hit", "sum")).astype("int64")
    low, high = wilson(table["hits"], table["rounds"])
    return groups.judged(table.assign(hit_rate=table["hits"] / table["rounds"], low=low, high=high))


def adjusted_accuracy(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """Each player's hit rate, allowing for how hard their bids were. Best first.

    `expected` is how often the club makes the same bids with as many cards and players.
    `adjusted` is the club's hit rate plus what the player does better than expected, with its
    interval `low` to `high`. Those with few games are `provisional`, and come last.
    """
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


def scores(rounds: pd.DataFrame, by: By = "bid", *, players: Players = None) -> pd.DataFrame:
    """The mean `points` of so many `rounds`, with its interval `low` to `high`.

    `by` is as in `accuracy`. Misdeals, penalties, bonuses and starting scores do not count.
    Points under several rules are kept apart: the table is then split by `scoring` too.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> game.record(bids=[2, 0], tricks=[2, 0])
    >>> bs.stats.scores(game.rounds)["points"].tolist()  # for bids of 0, 1 and 2
    [10.0, 5.0, 14.0]
    """
    points = np.where(misdeals(rounds)[0], np.nan, scored(rounds))
    parts = splits(by)
    theirs = np.where(rows_of(rounds, players), points, np.nan)
    if parts and "scoring" not in parts and len(rule_counts(rounds, theirs)) > 1:
        by = [*parts.values(), "scoring"]
    groups = Groups(rounds, pd.DataFrame({"points": points}), by, players)
    table = groups.summed_up(points=("points", "mean"), error=("points", "sem"))
    low, high = mean_interval(table["points"], table.pop("error"), table["rounds"] - 1)
    return groups.judged(table.assign(low=low, high=high))


def bid_bias(rounds: pd.DataFrame, by: By = "player", *, players: Players = None) -> pd.DataFrame:
    """Who bids too much or too little. `by` is as in `accuracy`.

    `over` and `under` are the shares of bids above and below the tricks taken, and `unknown` is
    the share that was missed, nobody knows which way. A missed zero is always under, and a missed
    bid of all the tricks over. `bias` is the mean of bid minus tricks, with its interval `low` to
    `high`. It is missing unless the size of every miss is known.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.bid_bias(game.rounds)["bias"].to_dict()
    {'Anna': 0.0, 'Bram': 1.0}
    """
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


def bids_and_tricks(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """How often each bid ended in each number of tricks: `rounds`, and its `share` of that bid.

    A miss whose tricks are not known is in that bid's last row, with `tricks` missing.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.bids_and_tricks(game.rounds)["share"].to_dict()
    {(1, 0): 0.5, (1, 1): 0.5}
    """
    bid, (_, tricks, hit) = needed(numbers(rounds, "bid"), "bid"), bids_tricks_hits(rounds)
    has_bid = ~np.isnan(bid)
    rows = pd.DataFrame({"bid": bid, "tricks": tricks})
    rows = rows[rows_of(rounds, players) & has_bid & ~np.isnan(hit)]
    kinds = {"bid": "int64", "tricks": "Int64" if rows["tricks"].hasnans else "int64"}
    count = rows.astype(kinds).groupby(["bid", "tricks"], dropna=False).size()
    table = pd.DataFrame({"rounds": count, "share": count / count.groupby("bid").transform("sum")})
    return unless_uneven(table, rounds, has_bid, "bid")
