"""The rounds frame of a club's games, scored column by column instead of game by game."""

import sqlite3
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.files import well_formed
from boerenstats.scoring.facts import Floats, scores
from boerenstats.scoring.frame import rounds_frame
from boerenstats.scoring.names import name_key
from boerenstats.scoring.points import Scoring

_ROUNDS = """
    SELECT game, round, id, date, label, scoring, status = 'finished' AS finished,
           cards, trump, hook, misdeal
    FROM games JOIN rounds USING (game) WHERE completed AND {where} ORDER BY date, game, round"""
_ENTRIES = """
    SELECT game, round, player, position, dealer, bid, tricks, written_hit, written_score
    FROM entries WHERE game IN (SELECT game FROM games WHERE {where}) ORDER BY game, round, line"""
_ADJUSTMENTS = """
    SELECT game, round, player, sum(points) AS adjustment
    FROM games JOIN adjustments USING (game) WHERE {where} GROUP BY game, round, player"""


@well_formed()
def read_rounds(db: sqlite3.Connection, where: str, values: dict[str, Any]) -> pd.DataFrame:
    """The rounds frame of the games that meet a condition on the `games` table."""
    db.create_function("name_key", 1, cache(name_key), deterministic=True)

    def select(query: str, dtype: Any) -> pd.DataFrame:
        cursor = db.execute(query.format(where=where), values)  # read_sql would hide its errors
        names = [name for name, *_ in cursor.description]
        return pd.DataFrame(cursor.fetchall(), columns=names, dtype=object).astype(dtype)

    rounds = select(_ROUNDS, {"game": float, "round": float, "date": "datetime64[us]"})
    rows = rounds.merge(select(_ENTRIES, float), how="left", on=["game", "round"])
    rows = rows.merge(select(_ADJUSTMENTS, float), how="left", on=["game", "round", "player"])
    names = dict(db.execute("SELECT player, name FROM names"))
    adjustment = rows["adjustment"].fillna(0)
    derived = {
        "game": rows["id"],
        "player": rows["player"].map(names.__getitem__),
        "adjustment": adjustment,
        "points": _scores(rows) + adjustment,
    }
    return rounds_frame({**rows, **derived})


def _scores(rows: pd.DataFrame) -> Floats:
    """Each row's score under the rule of its game; 0 where nothing scores it."""
    result = np.zeros(len(rows))
    for rule, these in rows.groupby("scoring", dropna=False):
        result[these.index] = scores(
            Scoring.parse(rule) if isinstance(rule, str) else None,
            bid=these["bid"].to_numpy(),
            tricks=these["tricks"].to_numpy(),
            written=these["written_score"].to_numpy(),
            cards=these["cards"].to_numpy(float),
            trump=these["trump"].to_numpy(),
            misdeal=these["misdeal"].notna(),
            culprit=these["misdeal"] == these["player"],
        )
    return np.nan_to_num(result)
