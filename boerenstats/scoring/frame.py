"""The rounds frame: one row for each player in each completed round that they played."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, pandas_dtype

from boerenstats.scoring.dates import date_cell, doubt_about, two_way_dates
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.implied import implied_misdeal, implied_placed, implied_table_size
from boerenstats.text import BoerenstatsError

# pandas 2 keeps text as objects, where "str" would write a blank as "nan", and shares data between
# frames without copying it on a change.
_PANDAS_2 = pd.__version__.startswith("2.")
TEXT: Any = "object" if _PANDAS_2 else "str"
COLUMNS = {
    "game": TEXT,
    "date": "datetime64[us]",
    "label": TEXT,
    "round": "int64",
    "cards": "Int64",
    "trump": TEXT,
    "player": TEXT,
    "position": "Int64",
    "dealer": "boolean",
    "bid": "Int64",
    "tricks": "Int64",
    "hit": "boolean",
    "adjustment": "int64",
    "points": "int64",
    "total": "int64",
    "scoring": TEXT,
    "hook": "boolean",
    "finished": "bool",
    "table_size": "int64",
    "placed": "bool",
    "misdeal": "boolean",
    "extra": "Int64",
    "tie_break": TEXT,
}
ALWAYS = ("game", "round", "player", "adjustment", "points", "total", "finished")
# These types can hold a blank, and refuse the fractions and words that NumPy's would bend.
NULLABLE = {name: {"int64": "Int64", "bool": "boolean"}.get(t, t) for name, t in COLUMNS.items()}
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:")


class FrameError(BoerenstatsError, ValueError):
    """A table is no rounds frame, or lacks what a question needs.

    >>> bs.stats.leaderboard(bs.sample().drop(columns="player"))
    Traceback (most recent call last):
    boerenstats.scoring.frame.FrameError: ...player...
    """


def conform(rounds: pd.DataFrame, columns: Iterable[str] = COLUMNS) -> pd.DataFrame:
    """These columns of a rounds frame, in their proper types.

    An absent column is all missing, unless the others imply it.
    """
    if not isinstance(rounds, pd.DataFrame):
        raise FrameError("scoring.not_a_frame", kind=type(rounds).__name__)
    rounds = rounds.copy(deep=False)  # in pandas 2, `reset_index` would copy every column
    rounds.index = pd.RangeIndex(len(rounds))
    frame = pd.DataFrame({name: _column(rounds, name) for name in columns}, copy=_PANDAS_2)
    frame.attrs = rounds.attrs
    return frame


def _column(rounds: pd.DataFrame, name: str) -> pd.Series:
    if name in ALWAYS and name not in rounds and len(rounds):
        raise FrameError("scoring.missing_column", column=name)
    try:
        column, others = _given(rounds, name), partial(_column, rounds)
        if name == "table_size" and column.hasnans:
            column = column.fillna(implied_table_size(others))
        elif name == "misdeal" and name not in rounds:
            column = implied_misdeal(others)
        elif name == "placed":  # a frame can give a place, but not take one that the rounds give
            column = column.fillna(False).astype(bool)
            if not column.all():
                column = column | implied_placed(others)
        return _as_type(column, COLUMNS[name])
    except FrameError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise FrameError("scoring.bad_column", column=name, cause=str(error)) from error


def _given(rounds: pd.DataFrame, name: str) -> pd.Series:
    if name not in rounds:
        return pd.Series(index=rounds.index, dtype=NULLABLE[name])
    column = rounds[name]
    if name == "date" and column.dtype.kind != "M":
        column = _as_on_a_sheet(column)
    if _PANDAS_2 and COLUMNS[name] == TEXT:
        return _as_text(column)
    return column if column.dtype == COLUMNS[name] else _as_type(column, NULLABLE[name])


def _as_type(column: pd.Series, dtype: str) -> pd.Series:
    return column if column.dtype == dtype else column.astype(pandas_dtype(dtype))


def _as_text(column: pd.Series) -> pd.Series:
    """What pandas 3 makes of `astype("str")`: every value a string, and every blank NaN."""
    if column.dtype == object and infer_dtype(column, skipna=False) == "string":
        return column
    texts = column.astype("string").to_numpy(object, na_value=np.nan)
    return pd.Series(texts, column.index, object)


def _as_on_a_sheet(dates: pd.Series) -> pd.Series:
    """Written dates as days. Whatever a sheet would not hold is left to pandas."""
    codes, values = pd.factorize(dates.astype(object), use_na_sentinel=False)
    texts = [None if isinstance(v, dt.date) or pd.isna(v) else str(v).strip() for v in values]
    found = {text: date_cell(text) for text in texts if text and not _ISO_TIME.match(text)}
    dayfirst, doubtful = two_way_dates(filter(None, found.values()), None)
    if doubtful:
        raise FrameError("scoring.two_way_date", **doubt_about(doubtful))
    days = {text: dated.read(dayfirst) for text, dated in found.items() if dated}
    read = [v if t is None else days.get(t, t) for v, t in zip(values, texts, strict=True)]
    return pd.Series(pd.Series(read, dtype=object).astype("datetime64[us]").array.take(codes))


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
    `bid` and `tricks` or else from an optional `written_hit`. The rest is as in `conform`.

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


def plain_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """The rows of a frame as Python's own values, with None for what is missing."""
    values = frame.to_numpy(object, copy=True)
    values[frame.isna().to_numpy(bool)] = None
    rows: list[list[Any]] = values.tolist()
    return rows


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
        "tie_break": facts.rules.tie_break,
    }
    for played in facts.rounds:
        hand = {"round": played.number, "table_size": len(played.entries)}
        hand |= {name: getattr(played, name) for name in ("cards", "trump", "hook")}
        points = facts.points(played)
        for entry in played.entries:
            adjustment = facts.adjusted[played.number, entry.player]
            scored = {"adjustment": adjustment, "points": points[entry.player]}
            placed = entry.player in facts.placed
            seat = {"placed": placed, "misdeal": played.misdeal and played.misdeal == entry.player}
            yield game | hand | entry.columns | scored | seat
