"""Charts. Each takes a club, a game or rounds, perhaps an Axes to draw on, and gives the Axes back.

They follow matplotlib's `rcParams`, but a club's players keep their colours.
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
