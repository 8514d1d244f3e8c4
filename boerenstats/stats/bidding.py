"""Who bids well?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from boerenstats.scoring.frame import FrameError
from boerenstats.stats.columns import Ints, grouping, hits, needed
from boerenstats.stats.intervals import wilson


def accuracy(rounds: pd.DataFrame, by: str | Sequence[str] = "player") -> pd.DataFrame:
    """How often bids were made: `rounds`, `hits`, `hit_rate`, and its interval `low` to `high`.

    `by` is any column or list of columns; "month", "year" and "table_size" are derived. Rows
    that lack the result or a value to group by are left out.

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
    codes, groups = _groups(rounds, [by] if isinstance(by, str) else list(by))
    known = (codes >= 0) & ~np.isnan(hit)
    if not known.all():
        codes, hit = codes[known], hit[known]
    count = np.bincount(codes, minlength=len(groups))
    made = np.bincount(codes, hit, minlength=len(groups)).astype(int)
    table = pd.DataFrame({"rounds": count, "hits": made}, index=groups)[count > 0]
    low, high = wilson(table["hits"], table["rounds"])
    return table.assign(hit_rate=table["hits"] / table["rounds"], low=low, high=high)


def _groups(rounds: pd.DataFrame, names: list[str]) -> tuple[Ints, pd.Index]:
    if not names:
        raise FrameError("stats.no_grouping")
    codes, levels = zip(*(grouping(rounds, name) for name in dict.fromkeys(names)), strict=True)
    if len(levels) == 1:
        return codes[0], levels[0]
    every = pd.MultiIndex(levels=levels, codes=codes, names=[level.name for level in levels])
    groups = pd.DataFrame(np.transpose(codes)).groupby(list(range(len(codes)))).ngroup().to_numpy()
    example = np.zeros(groups.max(initial=-1) + 1, dtype=np.intp)
    example[groups] = np.arange(len(groups))
    return np.where(np.min(codes, axis=0) < 0, -1, groups), every[example]
