"""Where a bid was made: how the player stood, how far the game was, and what the table had bid."""

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.stats.columns import numbers
from boerenstats.stats.games import Games

STANDINGS = ("ahead", "level", "behind")
PHASES = ("early", "middle", "late")
TABLE_BIDS = ("underbid", "even", "overbid")


def standing(games: Games) -> pd.Series:
    """Whether a player began the round above more opponents than below, as many, or fewer."""
    total, points = numbers(games.rounds, "total"), numbers(games.rounds, "points")
    # A newcomer's starting score is the adjustment of their first round.
    before = np.where(total == points, numbers(games.rounds, "adjustment"), total - points)
    middle = (np.bincount(games.deal)[games.deal] + 1) / 2
    place = pd.Series(before).groupby(games.deal).rank(ascending=False)
    return _named(np.sign(place.to_numpy() - middle) + 1, STANDINGS)


def phase(games: Games) -> pd.Series:
    """The third of its game that a round is in. How long an unfinished game is, nobody knows."""
    number = games.rows["round"]
    progress = (number - 0.5) / number.groupby(games.rows["game"]).transform("max")
    third = np.floor(len(PHASES) * progress).clip(0, len(PHASES) - 1)
    return _named(third.where(games.rows["finished"]).to_numpy(), PHASES)


def table_bid(games: Games) -> pd.Series:
    """Whether all the bids of a round add up to fewer tricks than there are, as many, or more."""
    asked = np.bincount(games.deal, numbers(games.rounds, "bid"))[games.deal]
    return _named(np.sign(asked - numbers(games.rounds, "cards")) + 1, TABLE_BIDS)


def _named(codes: Floats, names: tuple[str, ...]) -> pd.Series:
    """The names at these positions, as categories in that order; missing for NaN."""
    positions = np.nan_to_num(codes, nan=-1).astype(int)
    return pd.Series(pd.Categorical.from_codes(positions, pd.Index(names), ordered=True))
