"""Telling the games in a frame that are known only by their final totals."""

import pandas as pd

from boerenstats.scoring.facts import TOTALS_ROUND
from boerenstats.scoring.frame import conform


def totals_only(rounds: pd.DataFrame) -> pd.Series:
    """For each row, whether it is a final total and no round. `Facts.totals_only` says the same.

    A table may number real rounds from 0. So these are the games whose only round is 0, and that
    say nothing of bids or tricks.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record_totals([112, 87])
    >>> totals_only(game.rounds).tolist()
    [True, True]
    """
    if not {"game", "round"} <= set(rounds):
        return pd.Series(False, rounds.index)
    zero = pd.to_numeric(rounds["round"], errors="coerce").to_numpy(float) == TOTALS_ROUND
    if not zero.any():
        return pd.Series(False, rounds.index)
    rows = conform(rounds, ["game", "bid", "tricks", "hit"])
    bare: pd.Series = rows[["bid", "tricks", "hit"]].isna().all(axis=1) & zero
    return bare.groupby(rows["game"], dropna=False).transform("all").set_axis(rounds.index)
