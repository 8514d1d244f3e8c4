"""What `table_size`, `placed` and `misdeal` must have been, in a frame that does not say.

That is a sheet, an export of an earlier release or a user's own table. Each function is given a
way to get a typed column, and asks only for those that it needs.
"""

from collections.abc import Callable

import pandas as pd

Columns = Callable[[str], pd.Series]


def table_size(column: Columns) -> pd.Series:
    """The number of rows that each round has."""
    number = column("round")
    return number.groupby([column("game"), number], sort=False, dropna=False).transform("size")


def placed(column: Columns) -> pd.Series:
    """Whether each row's player is in the last round of that game."""
    game, number = column("game"), column("round")
    last = number == number.groupby(game, sort=False, dropna=False).transform("max")
    return last.groupby([game, column("player")], sort=False, dropna=False).transform("any")


def misdeal(column: Columns) -> pd.Series:
    """Whether each row is of the culprit, in the rounds that look like a misdeal.

    There everyone has bid and nobody has a result. One player has a penalty and nothing else,
    and the others score, though a known rule may give a made bid 0.
    """
    unplayed = column("bid").notna() & column("tricks").isna() & column("hit").isna()
    if not unplayed.any():
        return pd.Series(index=unplayed.index, dtype="boolean")
    earned = column("points") - column("adjustment")
    culprit = unplayed & (column("adjustment") < 0) & (earned == 0)
    scores = unplayed & ((earned > 0) | ((earned == 0) & column("scoring").notna()))
    rows = pd.DataFrame({"culprits": culprit, "misfits": ~culprit & ~scores})
    counts = rows.groupby([column("game"), column("round")], dropna=False).transform("sum")
    return culprit.astype("boolean").where((counts["culprits"] == 1) & (counts["misfits"] == 0))


DERIVED = {"table_size": table_size, "placed": placed, "misdeal": misdeal}
