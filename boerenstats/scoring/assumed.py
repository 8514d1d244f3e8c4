"""The mark that a rounds frame carries for games whose sheet had no points."""

import json
from collections.abc import Iterable

import pandas as pd

_ATTRIBUTE = "boerenstats.assumed"


def assumed_in(rounds: pd.DataFrame) -> set[str]:
    """The games that got the standard rule for want of any other."""
    return set(json.loads(rounds.attrs.get(_ATTRIBUTE, "[]")))


def with_assumed(rounds: pd.DataFrame, games: Iterable[str]) -> pd.DataFrame:
    """The rounds, with these games marked. Pandas hands that on to any selection of the rows."""
    carrier = rounds.copy(deep=False)
    carrier.attrs.pop(_ATTRIBUTE, None)
    if marked := sorted(games):
        carrier.attrs[_ATTRIBUTE] = json.dumps(marked)  # a list would be copied at every step
    return carrier
