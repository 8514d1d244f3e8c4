"""Who gets a place and which, for one game on the pad and for a whole club's games alike."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


def gets_place(played: Any, rounds: Any, *, at_table: Any) -> Any:
    """Whether someone who `played` so many of a game's `rounds` is placed. It takes arrays too.

    A place is for whoever is `at_table` at the end, and for whoever played more than half of the
    rounds. So sitting out the last round forfeits no lead, and leaving erases no loss.

    >>> [gets_place(played, 10, at_table=False) for played in (5, 6)]
    [False, True]
    """
    return at_table | (2 * played > rounds)


def places(totals: ArrayLike, games: ArrayLike | None = None) -> NDArray[np.int64]:
    """The place of each total among those of the same game. Ties share a place: 1, 1, 3.

    >>> places([10, 30, 30, 5, 7], games=[1, 1, 1, 2, 2]).tolist()
    [3, 1, 1, 2, 1]
    """
    column = pd.Series(np.asarray(totals))
    tables = column if games is None else column.groupby(np.asarray(games), sort=False)
    return np.asarray(tables.rank(method="min", ascending=False), np.int64)
