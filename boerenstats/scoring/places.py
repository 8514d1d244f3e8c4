"""Who gets a place and which, for one game on the pad and for a whole club's games alike."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from boerenstats.scoring.validation import is_missing, one_of

TIE_BREAKS = ("made", "last round")
_LARGEST_CLAIM = 2**20  # with a total of up to 2**30, a float holds both exactly


def gets_place(played: Any, rounds: Any, *, at_table: Any) -> Any:
    """Whether someone who `played` so many of a game's `rounds` is placed. It takes arrays too.

    A place is for whoever is `at_table` at the end, and for whoever played more than half of the
    rounds. So sitting out the last round forfeits no lead, and leaving erases no loss.

    >>> [gets_place(played, 10, at_table=False) for played in (5, 6)]
    [False, True]
    """
    return at_table | (2 * played > rounds)


def clean_tie_break(tie_break: object) -> str | None:
    """One of the `TIE_BREAKS`, or None where equal totals share their place."""
    return None if is_missing(tie_break) else one_of(tie_break, TIE_BREAKS, "tie_break")


def claim_of(tie_break: str | None, *, made: Any, last_points: Any) -> Any:
    """What parts equal totals, the higher first. It takes arrays too.

    `made` counts a player's made bids. `last_points` are theirs in the game's last round, or 0 if
    they were not in it.
    """
    if tie_break is None:
        return 0
    return made if tie_break == "made" else last_points


def parted(totals: ArrayLike, claims: ArrayLike) -> NDArray[np.float64]:
    """Numbers that are in the order of the totals, and where those are equal, of the claims.

    >>> places(parted([30, 30, 31, 30], claims=[2, 5, -9, 2])).tolist()
    [3, 2, 1, 3]
    """
    fraction = np.clip(claims, -_LARGEST_CLAIM, _LARGEST_CLAIM) / (4 * _LARGEST_CLAIM)
    return np.asarray(np.add(totals, fraction), np.float64)


def places(totals: ArrayLike, games: ArrayLike | None = None) -> NDArray[np.int64]:
    """The place of each total among those of the same game. Ties share a place: 1, 1, 3.

    >>> places([10, 30, 30, 5, 7], games=[1, 1, 1, 2, 2]).tolist()
    [3, 1, 1, 2, 1]
    """
    column = pd.Series(np.asarray(totals))
    tables = column if games is None else column.groupby(np.asarray(games), sort=False)
    return np.asarray(tables.rank(method="min", ascending=False), np.int64)
