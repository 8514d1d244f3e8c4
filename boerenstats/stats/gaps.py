"""Noticing a column that is known for made bids but not for missed ones, or the other way round.

A sheet without tricks, or with points alone, tells more about a made bid than about a miss. The
rows that have the column are then no fair sample of the bids.
"""

import numpy as np
import pandas as pd

from boerenstats.stats.columns import Flags, game_numbers, hits, numbers
from boerenstats.text import BoerenstatsWarning, warn

_HARMLESS = 0.01  # a shift in the hit rate
_CHANCE = 3.0  # standard errors, within which the gaps may have fallen at random


class UnevenWarning(BoerenstatsWarning):
    """A figure is not given, because the rows that it would rest on lean to made or missed bids."""


def is_uneven(rounds: pd.DataFrame, known: Flags) -> bool:
    """Whether leaving out the rows that are not `known` would shift the hit rate.

    A game without any known row does not count: leaving it out favours no result.
    """
    if known.all():
        return False
    hit, game = hits(rounds), game_numbers(rounds)
    counted = ~np.isnan(hit) & (np.bincount(game, known) > 0)[game]
    every, kept = hit[counted], hit[counted & known]
    if not len(kept):
        return False
    error = every.std() * np.sqrt(1 / len(kept) - 1 / len(every))
    return bool(abs(kept.mean() - every.mean()) > max(_HARMLESS, _CHANCE * error))


def follows_the_tricks(rounds: pd.DataFrame, known: Flags) -> bool:
    """Whether a user's values lack only where the bid or the tricks do, as if made from those."""
    if known.all():
        return False
    return bool(np.isnan(numbers(rounds, "bid") + numbers(rounds, "tricks"))[~known].all())


def unless_uneven(
    table: pd.DataFrame, rounds: pd.DataFrame, known: Flags, column: str
) -> pd.DataFrame:
    """The table, or else its counts alone and a warning, if `column` is unevenly `known`."""
    if not is_uneven(rounds, known):
        return table
    warn(UnevenWarning("stats.uneven", column=column))
    return table.assign(**dict.fromkeys(table.select_dtypes("float").columns, np.nan))
