"""The answers in a user's language: headings, groups and figures."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.validation import TRUMPS
from boerenstats.text import Words
from boerenstats.text.catalogue import entries

Style = Literal["share", "share_change", "decimal", "change", "whole"]

_SHARES = ("hit_rate", "beaten", "form", "share", "expected", "adjusted", "over", "under", "best")
_STYLES: dict[str, Style] = {
    **dict.fromkeys(_SHARES, "share"),
    **dict.fromkeys(("rating", "bias"), "change"),
    **dict.fromkeys(("mean_place", "par_wins", "points_per_round"), "decimal"),
    "effect": "share_change",
    "value": "whole",
    "total": "whole",
}
_PARTS = {"record": "records", "seat": "stats", "period": "stats"}  # columns that hold keys
UNKNOWN = "–"


class Worded(NamedTuple):
    """A table as text. A column that is not `numeric` is aligned to the left."""

    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]


def worded(table: pd.DataFrame, words: Words, styles: Mapping[str, Style] | None = None) -> Worded:
    """A statistic with its index, for people. `low` and `high` become one column."""
    keys = [name for name in table.index.names if name is not None]
    flat = table.reset_index(drop=not keys)
    style = _STYLES | dict(styles or {})
    headings, numeric, columns, before = [], [], [], ""
    for name, values in flat.items():
        if name == "low":
            ends = ([figure(v, style[before], words) for v in flat[end]] for end in ("low", "high"))
            texts = [interval(low, high, words) for low, high in zip(*ends, strict=True)]
        elif name == "high":
            continue
        elif name in style:
            texts = [figure(value, style[str(name)], words) for value in values]
        else:
            texts = [_value(str(name), value, words) for value in values]
        before = str(name)
        headings.append(heading(before, words))
        numeric.append(name not in keys and values.dtype.kind in "iuf")
        columns.append(texts)
    return Worded(headings, numeric, [list(row) for row in zip(*columns, strict=True)])


def heading(column: str, words: Words) -> str:
    """What a column is called. One of the user's own keeps its name."""
    return words(f"columns.{column}") if column in entries("columns") else str(column)


def figure(value: Any, style: Style, words: Words) -> str:
    """A number as it is shown."""
    if pd.isna(value):
        return UNKNOWN
    match style:
        case "share":
            return words.percent(value)
        case "share_change":
            return f"{words.number(100 * value, signed=True)}%"
        case "change":
            return words.number(value, 2, signed=True)
        case _:
            return words.number(value, 1 if style == "decimal" else 0)


def chance_in_words(chance: float, words: Words, *, settled: bool = False) -> str:
    """A simulated chance, which is not called none or certain until the game is `settled`."""
    if settled or 0.01 <= chance <= 0.99:
        return words.percent(chance)
    return f"<{words.percent(0.01)}" if chance < 0.01 else f">{words.percent(0.99)}"


def interval(low: str, high: str, words: Words) -> str:
    """Two figures as the ends of an interval."""
    return UNKNOWN if UNKNOWN in (low, high) else words("stats.interval", low=low, high=high)


def group_name(columns: Sequence[str], key: Any, words: Words) -> str:
    """One row of a table that is grouped by these columns."""
    values = key if len(columns) > 1 else [key]
    return ", ".join(_value(c, value, words) for c, value in zip(columns, values, strict=True))


def _value(column: str, value: Any, words: Words) -> str:
    if pd.isna(value):
        return UNKNOWN
    if isinstance(value, pd.Period):
        return words.date(value.start_time, "MMM y")
    if isinstance(value, pd.Timestamp):
        return words.date(value, "d MMM y")
    if pd.api.types.is_bool(value):
        return words("stats.yes" if value else "stats.no")
    if column == "trump" and value in TRUMPS:
        return words(f"common.{value}")
    if column == "scoring":
        return Scoring.parse(value).name or str(value)
    if column in _PARTS and value in entries(_PARTS[column]):
        return words(f"{_PARTS[column]}.{value}")
    return str(value)
