"""From totals to places, for one game on the pad and for a whole club's games alike."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


def places(totals: ArrayLike, games: ArrayLike | None = None) -> NDArray[np.int64]:
    """The place of each total among those of the same game. Ties share a place: 1, 1, 3.

    >>> places([10, 30, 30, 5, 7], games=[1, 1, 1, 2, 2]).tolist()
    [3, 1, 1, 2, 1]
    """
    column = pd.Series(np.asarray(totals))
    tables = column if games is None else column.groupby(np.asarray(games), sort=False)
    return np.asarray(tables.rank(method="min", ascending=False), np.int64)
