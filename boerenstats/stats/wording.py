"""The answers in a user's language: headings, groups and figures."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from boerenstats.scoring.values import TRUMPS
from boerenstats.text import Words
from boerenstats.text.catalogue import entries


def heading(column: str, words: Words) -> str:
    """What a column is called. One of the user's own keeps its name."""
    return words(f"columns.{column}") if column in entries("columns") else str(column)


def group_name(columns: Sequence[str], key: Any, words: Words) -> str:
    """One row of a table that is grouped by these columns."""
    values = key if len(columns) > 1 else [key]
    return ", ".join(_value(c, value, words) for c, value in zip(columns, values, strict=True))


def _value(column: str, value: Any, words: Words) -> str:
    if isinstance(value, pd.Period):
        return words.date(value.start_time, "MMM y")
    if column == "trump" and value in TRUMPS:
        return words(f"common.{value}")
    if pd.api.types.is_bool(value):
        return words("stats.yes" if value else "stats.no")
    return str(words.say(value))
