"""Charts. Each takes a rounds frame and perhaps an Axes to draw on, and gives the Axes back."""

from boerenstats.plots.bidding import bid_accuracy
from boerenstats.plots.game import progression
from boerenstats.plots.moves import duel, pusoy

__all__ = ["bid_accuracy", "duel", "progression", "pusoy"]
