"""Who bids well?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import FrameError
from boerenstats.stats.columns import (
    Ints,
    Players,
    chosen,
    example_of,
    grouping,
    hits,
    needed,
    numbers,
    pair_codes,
    rows_of,
    table_sizes,
)
from boerenstats.stats.intervals import mean_interval, wilson

_BORROWED_BIDS = 10  # how much a rare kind of bid leans on the broader kind that it belongs to


def accuracy(
    rounds: pd.DataFrame, by: str | Sequence[str] = "player", *, players: Players = None
) -> pd.DataFrame:
    """How often bids were made: `rounds`, `hits`, `hit_rate`, and its interval `low` to `high`.

    `by` is any column or list of columns; "month", "year" and "table_size" are derived. Rows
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
    hit = needed(hits(rounds), "hit")
    codes, groups = _groups(rounds, by)
    known = (codes >= 0) & ~np.isnan(hit) & rows_of(rounds, players)
    if not known.all():
        codes, hit = codes[known], hit[known]
    count = np.bincount(codes, minlength=len(groups))
    made = np.bincount(codes, hit, minlength=len(groups)).astype(int)
    table = pd.DataFrame({"rounds": count, "hits": made}, index=groups)[count > 0]
    low, high = wilson(table["hits"], table["rounds"])
    return table.assign(hit_rate=table["hits"] / table["rounds"], low=low, high=high)


def column_list(by: str | Sequence[str]) -> list[str]:
    """One column or several, each of them once."""
    return list(dict.fromkeys(by)) if pd.api.types.is_list_like(by) else [str(by)]


def _groups(rounds: pd.DataFrame, by: str | Sequence[str]) -> tuple[Ints, pd.Index]:
    names = column_list(by)
    if not names:
        raise FrameError("stats.no_grouping")
    codes, levels = zip(*(grouping(rounds, name) for name in names), strict=True)
    if len(levels) == 1:
        return codes[0], levels[0]
    every = pd.MultiIndex(levels=levels, codes=codes, names=[level.name for level in levels])
    numbered = pd.DataFrame(np.transpose(codes)).groupby(list(range(len(codes)))).ngroup()
    groups = np.asarray(numbered, dtype=np.intp)
    return np.where(np.min(codes, axis=0) < 0, -1, groups), every[example_of(groups)]


def adjusted_accuracy(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """Each player's hit rate, allowing for how hard their bids were. Best first.

    `expected` is how often the club makes the same bids with as many cards and players.
    `adjusted` is the club's hit rate plus what the player does better than expected, with its
    interval `low` to `high`.

    >>> list(bs.stats.adjusted_accuracy(bs.sample()))
    ['rounds', 'hit_rate', 'expected', 'adjusted', 'low', 'high']
    """
    hit, bid = needed(hits(rounds), "hit"), needed(numbers(rounds, "bid"), "bid")
    known = ~np.isnan(hit + bid)
    player, names = grouping(rounds, "player")
    cards = np.nan_to_num(numbers(rounds, "cards"), nan=-1)
    hit, kinds = hit[known], [kind[known] for kind in (bid, cards, table_sizes(rounds))]
    rows = pd.DataFrame({"hit": hit, "expected": _expected(hit, kinds)})
    table = rows.groupby(player[known]).agg(
        rounds=("hit", "size"), hit_rate=("hit", "mean"), expected=("expected", "mean")
    )
    handicap = rows["hit"].mean() - table["expected"]
    low, high = wilson(table["hit_rate"] * table["rounds"], table["rounds"])
    for name, rate in (("adjusted", table["hit_rate"]), ("low", low), ("high", high)):
        table[name] = (handicap + rate).clip(0, 1)
    table = table.set_axis(names[table.index])[chosen(names, players)[table.index]]
    return table.sort_values("adjusted", ascending=False, kind="stable")


def _expected(hit: Floats, kinds: Sequence[Floats | Ints]) -> Floats:
    """Each row's hit rate among ever more similar bids."""
    group, rate, borrowed = np.zeros(len(hit), dtype=np.intp), np.zeros(len(hit)), 0
    for kind in kinds:
        group = pair_codes(group, kind.astype(np.intp))
        made, count = np.bincount(group, hit)[group], np.bincount(group)[group]
        rate, borrowed = (made + borrowed * rate) / (count + borrowed), _BORROWED_BIDS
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
    codes, groups = _groups(rounds, by)
    off = bid - tricks
    rows = pd.DataFrame({"off": off, "over": off > 0, "under": off < 0}, index=codes)
    grouped = rows[(codes >= 0) & ~np.isnan(off) & rows_of(rounds, players)].groupby(level=0)
    count, bias = grouped.size(), grouped["off"].mean()
    low, high = mean_interval(bias, grouped["off"].sem(), count - 1)
    table = grouped[["over", "under"]].mean().assign(bias=bias, low=low, high=high)
    table.insert(0, "rounds", count)
    return table.set_axis(groups[table.index])


def bids_and_tricks(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """How often each bid ended in each number of tricks: `rounds`, and its `share` of that bid.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.bids_and_tricks(game.rounds)["share"].to_dict()
    {(1, 0): 0.5, (1, 1): 0.5}
    """
    rows = pd.DataFrame(dict(zip(("bid", "tricks"), _bids_and_tricks(rounds), strict=True)))
    count = (
        rows[rows_of(rounds, players)].dropna().astype("int64").groupby(["bid", "tricks"]).size()
    )
    return pd.DataFrame({"rounds": count, "share": count / count.groupby("bid").transform("sum")})


def _bids_and_tricks(rounds: pd.DataFrame) -> tuple[Floats, Floats]:
    # Tricks are not taken from `hit`: that would count the made bids and lose the missed ones.
    return needed(numbers(rounds, "bid"), "bid"), needed(numbers(rounds, "tricks"), "tricks")
