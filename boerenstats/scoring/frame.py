"""The rounds frame: one row for each player in each completed round that they played."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Facts
from boerenstats.text import BoerenstatsError

COLUMNS = {
    "game": "str",
    "date": "datetime64[us]",
    "label": "str",
    "round": "int64",
    "cards": "Int64",
    "trump": "str",
    "player": "str",
    "position": "Int64",
    "dealer": "boolean",
    "bid": "Int64",
    "tricks": "Int64",
    "hit": "boolean",
    "adjustment": "int64",
    "points": "int64",
    "total": "int64",
    "scoring": "str",
    "hook": "boolean",
    "finished": "bool",
}
ALWAYS = ("game", "round", "player", "adjustment", "points", "total", "finished")


class FrameError(BoerenstatsError, ValueError):
    """A table is no rounds frame, or lacks what a question needs."""


def conform(rounds: pd.DataFrame, columns: Iterable[str] = COLUMNS) -> pd.DataFrame:
    """These columns of a rounds frame, in their proper types. An absent one is all missing."""
    if not isinstance(rounds, pd.DataFrame):
        raise FrameError("scoring.not_a_frame", kind=type(rounds).__name__)
    rounds = rounds.reset_index(drop=True)
    return pd.DataFrame({name: _column(rounds, name) for name in columns}, copy=False)


def _column(rounds: pd.DataFrame, name: str) -> pd.Series:
    if name not in rounds:
        if name in ALWAYS and len(rounds):
            raise FrameError("scoring.missing_column", column=name)
        return pd.Series(index=rounds.index, dtype=COLUMNS[name])
    try:
        return _typed(rounds[name], COLUMNS[name])
    except (TypeError, ValueError) as error:
        raise FrameError("scoring.bad_column", column=name, cause=str(error)) from error


def _typed(column: pd.Series, dtype: str) -> pd.Series:
    if column.dtype == dtype:
        return column
    # The nullable types refuse the fractions, blanks and words that NumPy's would bend.
    strict = {"int64": "Int64", "bool": "boolean"}.get(dtype, dtype)
    return column.astype(pd.api.types.pandas_dtype(strict)).astype(pd.api.types.pandas_dtype(dtype))


def in_playing_order(rounds: pd.DataFrame) -> pd.DataFrame:
    """Games by date, undated first and ties as they come; within a game, round by round."""
    games, _ = pd.factorize(rounds["game"])
    dates = rounds["date"].to_numpy("datetime64[us]").view("int64")  # NaT is the lowest number
    order = np.lexsort((rounds["round"].to_numpy(), games, dates))
    return rounds.take(order).reset_index(drop=True)


def rounds_frame(columns: Mapping[str, Any]) -> pd.DataFrame:
    """The rounds frame, from the columns that a source knows. Every source builds it here.

    Each column has a value for each row, with None or NaN for what is unknown, and the rows of a
    game come round by round. Unless they are given, `total` follows from `points`, and `hit` from
    `bid` and `tricks` or else from an optional `written_hit`. Other absent columns are missing.

    >>> known = {"round": [1, 2], "bid": [1, 0], "tricks": [1, None], "points": [12, -2]}
    >>> same = {"game": "one", "player": "Anna", "adjustment": 0, "finished": True}
    >>> rounds_frame(known | same)[["round", "hit", "total"]]
       round   hit  total
    0      1  True     12
    1      2  <NA>     10
    """
    given = pd.DataFrame(columns, copy=False).reset_index(drop=True)
    frame = conform(given, [name for name in COLUMNS if name != "total" or name in given])
    if "hit" not in given:
        frame["hit"] = frame["bid"] == frame["tricks"]
        if "written_hit" in given:
            frame["hit"] = frame["hit"].fillna(given["written_hit"].astype("boolean"))
    if "total" not in given:
        frame["total"] = frame.groupby(["game", "player"], sort=False)["points"].cumsum()
    return frame[list(COLUMNS)]


def frame_of(games: Iterable[Facts]) -> pd.DataFrame:
    """The rounds frame of these games, in the order given."""
    rows = [row for facts in games for row in _rows(facts)]
    names = rows[0] if rows else ()
    return rounds_frame({name: [row[name] for row in rows] for name in names})


def _rows(facts: Facts) -> Iterator[dict[str, object]]:
    game = {
        "game": facts.id,
        "date": facts.date,
        "label": facts.label,
        "scoring": facts.scoring and str(facts.scoring),
        "finished": facts.status == "finished",
    }
    for played in facts.rounds:
        hand = {"cards": played.cards, "trump": played.trump, "hook": played.hook}
        points = facts.points(played)
        for entry in played.entries:
            adjustment = facts.adjusted[played.number, entry.player]
            scored = {"adjustment": adjustment, "points": points[entry.player]}
            yield {**game, "round": played.number, **hand, **vars(entry), **scored}
