"""The rounds frame of a club's games, scored column by column instead of game by game."""

import sqlite3
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.files import well_formed
from boerenstats.scoring.facts import Floats, scores
from boerenstats.scoring.frame import COLUMNS, rounds_frame
from boerenstats.scoring.names import name_key
from boerenstats.scoring.points import Scoring

_ENTRIES = """
    SELECT game, round, player, position, dealer, bid, tricks, written_hit, written_score, extra
    FROM games JOIN entries USING (game) WHERE {where} ORDER BY date, game, round, line"""
_ROUNDS = """
    SELECT game, round, completed, cards, trump, hook, misdeal,
           id, date, label, scoring, status = 'finished' AS finished,
           json_extract(rules, '$.tie_break') AS tie_break
    FROM games JOIN rounds USING (game) WHERE {where}"""
_ADJUSTMENTS = """
    SELECT game, round, player, sum(points) AS adjustment
    FROM games JOIN adjustments USING (game) WHERE {where} GROUP BY game, round, player"""
_AWAY = "SELECT game, player, away FROM games JOIN seats USING (game) WHERE {where}"
_ROUND_TYPES = dict.fromkeys(("game", "round", "cards", "hook", "misdeal"), "float") | {
    "completed": "bool",
    "finished": "bool",
    **{name: COLUMNS[name] for name in ("date", "label", "scoring", "trump", "tie_break")},
}


@well_formed()
def read_rounds(db: sqlite3.Connection, where: str, values: dict[str, Any]) -> pd.DataFrame:
    """The rounds frame of the games that meet a condition on the `games` table."""
    db.create_function("name_key", 1, cache(name_key), deterministic=True)

    def select(query: str, dtype: type) -> pd.DataFrame:
        cursor = db.execute(query.format(where=where), values)  # read_sql would hide its errors
        names = [name for name, *_ in cursor.description]
        table: np.ndarray = np.array(cursor.fetchall(), dtype).reshape(-1, len(names))
        return pd.DataFrame(table, columns=names, dtype=dtype)

    entries, rounds = select(_ENTRIES, float), select(_ROUNDS, object).astype(_ROUND_TYPES)
    for text in rounds["scoring"].dropna().unique():  # a rule has one spelling in the frame
        if text != str(Scoring(text)):
            rounds["scoring"] = rounds["scoring"].replace(text, str(Scoring(text)))
    rows = entries.merge(rounds, on=["game", "round"])  # this keeps the order of the entries
    if len(rows) != len(entries) or rows.groupby(["game", "round"]).ngroups != len(rounds):
        raise ValueError("the rounds and their entries do not match")
    rows = rows[rows["completed"]]
    rows = rows.merge(select(_ADJUSTMENTS, float), how="left", on=["game", "round", "player"])
    rows = rows.merge(select(_AWAY, float), how="left", on=["game", "player"])
    rows["table_size"] = rows.groupby(["game", "round"])["round"].transform("size")
    names = dict(db.execute("SELECT player, name FROM names"))
    adjustment = rows["adjustment"].fillna(0)
    derived = {
        "game": rows["id"],
        "player": rows["player"].map(names.__getitem__),
        "adjustment": adjustment,
        "points": _scores(rows) + adjustment,
        "placed": rows["away"] == 0,  # `rounds_frame` adds those whom their rounds give a place
        "misdeal": rows["misdeal"].astype("Float64") == rows["player"],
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
            cards=these["cards"].to_numpy(),
            trump=these["trump"].to_numpy(),
            players=these["table_size"].to_numpy(),
            extra=these["extra"].to_numpy(),
            misdeal=these["misdeal"].notna(),
            culprit=these["misdeal"] == these["player"],
        )
    return np.nan_to_num(result)
