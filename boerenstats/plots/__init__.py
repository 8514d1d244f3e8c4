"""Charts. Each takes a rounds frame and perhaps an Axes to draw on, and gives the Axes back."""

from boerenstats.plots.bidding import bid_accuracy
from boerenstats.plots.game import progression

__all__ = ["bid_accuracy", "progression"]
