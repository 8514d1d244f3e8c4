"""What `table_size`, `placed` and `misdeal` are in a frame that leaves them out, as a user's may.

Each function is given a way to get a typed column, and asks only for those that it needs.
"""

from collections.abc import Callable

import pandas as pd

from boerenstats.scoring.names import name_key
from boerenstats.scoring.places import gets_place

Columns = Callable[[str], pd.Series]


def implied_table_size(column: Columns) -> pd.Series:
    """The number of rows that each round has."""
    number = column("round")
    return number.groupby([column("game"), number], sort=False, dropna=False).transform("size")


def implied_placed(column: Columns) -> pd.Series:
    """Whether each row's player has a place by the rounds that they played in that game.

    The rows cannot show that someone sat out the last round and was back: only `placed` says that.
    """
    codes, names = pd.factorize(column("player").fillna(""))
    person = pd.factorize(names.map(name_key))[0][codes]
    game, number = pd.factorize(column("game"))[0], column("round")
    rounds = number.groupby(game)
    seats = (number == rounds.transform("max")).groupby([game, person])
    played, at_table = seats.transform("size"), seats.transform("any")
    has_place: pd.Series = gets_place(played, rounds.transform("nunique"), at_table=at_table)
    return has_place


def implied_misdeal(column: Columns) -> pd.Series:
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
