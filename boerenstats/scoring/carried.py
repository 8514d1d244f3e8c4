"""What a rounds frame carries beside its rows. Pandas hands that on to any selection of them."""

import json
from collections.abc import Iterable
from typing import Any

import pandas as pd


def carried(rounds: pd.DataFrame, name: str) -> Any:
    """What these rounds carry under a name; an empty list if nothing."""
    return json.loads(rounds.attrs.get(f"boerenstats_{name}", "[]"))


def carrying(rounds: pd.DataFrame, name: str, value: object) -> pd.DataFrame:
    """The rounds, carrying this value. It is kept as JSON, which pandas need not copy."""
    carrier = rounds.copy(deep=False)
    carrier.attrs.pop(f"boerenstats_{name}", None)
    if value:
        carrier.attrs[f"boerenstats_{name}"] = json.dumps(value)
    return carrier


def assumed_in(rounds: pd.DataFrame) -> set[str]:
    """The games whose sheet had no points, and that got the standard rule for want of another."""
    return set(carried(rounds, "assumed"))


def with_assumed(rounds: pd.DataFrame, games: Iterable[str]) -> pd.DataFrame:
    """The rounds, with these games marked as `assumed_in` gives them."""
    return carrying(rounds, "assumed", sorted(games))
