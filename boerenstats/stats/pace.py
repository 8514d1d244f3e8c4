"""How many games a season still has to come."""

import datetime as dt

import pandas as pd

from boerenstats.competitions.plans import MOST_GAMES_LEFT
from boerenstats.stats.competitions import Table


def games_to_expect(table: Table, until: dt.date | None) -> int | None:
    """How many more games there will be at the pace so far, if that can be told."""
    days = table.evenings["date"].dropna()
    if until is None or len(days) < 2:
        return None
    evenings_a_day = (len(days) - 1) / max((days.max() - days.min()).days, 1)
    to_go = (until - max(pd.Timestamp(days.max()).date(), dt.date.today())).days
    expected = round(evenings_a_day * to_go * table.evenings["games"].mean())
    return int(min(max(expected, 1), MOST_GAMES_LEFT))  # with none, the title would seem decided
