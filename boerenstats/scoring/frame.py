"""The rounds frame: one row for each player in each completed round that they played."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Facts
from boerenstats.scoring.sheet import sheet_rows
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


def frame_of(games: Iterable[Facts]) -> pd.DataFrame:
    """The rounds frame of these games, in the order given."""
    rows = [row for facts in games for row in _rows(facts)]
    columns = zip(*rows, strict=True) if rows else [()] * len(COLUMNS)
    typed = zip(COLUMNS.items(), columns, strict=True)
    return pd.DataFrame({name: pd.Series(values, dtype=dtype) for (name, dtype), values in typed})


def _rows(facts: Facts) -> Iterable[tuple[object, ...]]:
    scoring = str(facts.scoring) if facts.scoring else None
    for played, cells in sheet_rows(facts):
        for entry, adjustment, points, total in filter(None, cells):
            yield (
                *(facts.id, facts.date, facts.label, played.number, played.cards, played.trump),
                *(entry.player, entry.position, entry.dealer, entry.bid, entry.tricks, entry.hit),
                *(adjustment, points, total, scoring, played.hook, facts.status == "finished"),
            )
