"""The answers in a user's language: headings, groups and figures."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.validation import TRUMPS
from boerenstats.stats.by_rule import UNKNOWN_RULE, rule_counts
from boerenstats.stats.columns import scored_when_finished
from boerenstats.text import Words
from boerenstats.text.catalogue import entries

Style = Literal["share", "share_change", "decimal", "change"]

# How the columns that several tables share are written. A measure adds those that are its own.
_STYLES: dict[str, Style] = {
    **dict.fromkeys(("hit_rate", "beaten", "form", "share"), "share"),
    **dict.fromkeys(("mean_place", "par_wins", "points_per_round"), "decimal"),
    "rating": "change",
}
_SLIM, _SURE = 0.01, 0.99  # a simulated chance outside these is only said to be so
UNKNOWN = "–"


class Worded(NamedTuple):
    """A table as text. A column that is not `numeric` is aligned to the left."""

    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]


def worded(table: pd.DataFrame, words: Words, styles: Mapping[str, Style] | None = None) -> Worded:
    """A statistic with its index, as text. `low` and `high` become one column.

    They are written in the style of the column before them. `styles` are those of further columns.
    """
    keys = [name for name in table.index.names if name is not None]
    flat = table.reset_index(drop=not keys)
    names, style = [str(name) for name in flat if name != "high"], _STYLES | dict(styles or {})
    if "low" in names:
        style["low"] = style[names[names.index("low") - 1]]
    return Worded(
        headings=[heading(name, words) for name in names],
        numeric=[name not in keys and flat[name].dtype.kind in "iuf" for name in names],
        rows=[
            [_cell(row, name, style, words) for name in names] for row in flat.to_dict("records")
        ],
    )


def _cell(row: Mapping[Any, Any], column: str, styles: Mapping[str, Style], words: Words) -> str:
    if column == "low":
        return interval(row["low"], row["high"], styles[column], words)
    if column in styles:
        return figure(row[column], styles[column], words)
    return _value(column, row[column], words)


def heading(column: str, words: Words) -> str:
    """What a column is called. One of the user's own keeps its name."""
    if column in entries("columns"):
        return words(f"columns.{column}")
    own = f"column_{column}"
    return words(f"measures.{own}") if own in entries("measures") else str(column)


def figure(value: Any, style: Style, words: Words) -> str:
    """A number as it is shown."""
    if pd.isna(value):
        return UNKNOWN
    match style:
        case "share":
            return words.percent(value)
        case "share_change":
            return words("stats.points", points=words.number(100 * value, signed=True))
        case "change":
            return words.number(value, 2, signed=True)
        case "decimal":
            return words.number(value, 1)


def chance_in_words(chance: float, words: Words, *, settled: bool = False) -> str:
    """A simulated chance, which is not called none or certain until the game is `settled`."""
    if settled or _SLIM <= chance <= _SURE:
        return words.percent(chance)
    return f"<{words.percent(_SLIM)}" if chance < _SLIM else f">{words.percent(_SURE)}"


def interval(low: float, high: float, style: Style, words: Words) -> str:
    """Two numbers as the ends of an interval."""
    if pd.isna(low) or pd.isna(high):
        return UNKNOWN
    return words("stats.interval", low=figure(low, style, words), high=figure(high, style, words))


def usual_rule_note(rounds: pd.DataFrame, words: Words) -> str:
    """Of which rule the points a round are, if the finished games have several."""
    rules = rule_counts(rounds, scored_when_finished(rounds)).index
    if len(rules) < 2:
        return ""
    return words("stats.usual_rule", rule=_name("scoring", rules[0], words))


def short_date(day: pd.Timestamp, words: Words) -> str:
    """The date of a game in a list, which may be missing."""
    return words("common.undated") if pd.isna(day) else words.date(day, "d MMM y")


def group_name(columns: Sequence[str], key: Any, words: Words) -> str:
    """The name of the row with this `key`, in a table that is grouped by these columns."""
    values = key if len(columns) > 1 else [key]
    return ", ".join(_value(c, value, words) for c, value in zip(columns, values, strict=True))


def _value(column: str, value: Any, words: Words) -> str:
    if pd.isna(value):
        return UNKNOWN
    if isinstance(value, pd.Period):
        return words.date(value.start_time, "MMM y")
    if isinstance(value, pd.Timestamp):
        return short_date(value, words)
    if pd.api.types.is_bool(value):
        return words("stats.yes" if value else "stats.no")
    return _name(column, value, words)


def _name(column: str, value: Any, words: Words) -> str:
    if column == "trump" and value in TRUMPS:
        return words(f"common.{value}")
    if column == "scoring" and value != UNKNOWN_RULE:
        return Scoring.parse(value).name or str(value)
    key = f"row_{column}_{value}"
    return words(f"measures.{key}") if key in entries("measures") else str(value)
