"""Charts. Each takes a rounds frame and perhaps an Axes to draw on, and gives the Axes back."""

from boerenstats.plots.advisor import advice
from boerenstats.plots.bidding import (
    adjusted_accuracy,
    bid_accuracy,
    bid_bias,
    bids_and_tricks,
    dealing_cost,
)
from boerenstats.plots.game import progression, win_chances
from boerenstats.plots.moves import duel, pusoy
from boerenstats.plots.rating import rating_history, ratings, skill_share
from boerenstats.plots.standings import head_to_head, leaderboard

__all__ = [
    "adjusted_accuracy",
    "advice",
    "bid_accuracy",
    "bid_bias",
    "bids_and_tricks",
    "dealing_cost",
    "duel",
    "head_to_head",
    "leaderboard",
    "progression",
    "pusoy",
    "rating_history",
    "ratings",
    "skill_share",
    "win_chances",
]
