"""Charts. Each takes a club, a game or rounds, perhaps an Axes to draw on, and gives the Axes back.

They follow matplotlib's `rcParams`, and so seaborn's themes, but a club's players keep their
colours. There are twelve, colour-blind safe, and each player has a marker too. In a heat map, a
deeper colour is less likely to be luck. When not all rows fit, a chart shows those that played
most, and says so. Names are drawn as written, less any character that no font of the system has.
"""

from boerenstats.plots.bidding import (
    adjusted_accuracy,
    bid_accuracy,
    bid_bias,
    bids_and_tricks,
    dealing_cost,
    scores,
)
from boerenstats.plots.card_games import advice, duel, points_lost, points_split, pusoy
from boerenstats.plots.game import progression, win_chances
from boerenstats.plots.race import race
from boerenstats.plots.standings import head_to_head, leaderboard, ratings, skill_share
from boerenstats.plots.trends import form, rating_history

__all__ = [
    "adjusted_accuracy",
    "advice",
    "bid_accuracy",
    "bid_bias",
    "bids_and_tricks",
    "dealing_cost",
    "duel",
    "form",
    "head_to_head",
    "leaderboard",
    "points_lost",
    "points_split",
    "progression",
    "pusoy",
    "race",
    "rating_history",
    "ratings",
    "scores",
    "skill_share",
    "win_chances",
]


def __dir__() -> list[str]:
    return __all__
