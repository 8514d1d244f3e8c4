"""Charts. Each takes a rounds frame and perhaps an Axes to draw on, and gives the Axes back."""

# ruff: noqa: F403
from boerenstats.plots import advisor, bidding, game, moves, standings
from boerenstats.plots.advisor import *
from boerenstats.plots.bidding import *
from boerenstats.plots.game import *
from boerenstats.plots.moves import *
from boerenstats.plots.standings import *

# A chart is made public in the `__all__` of its own module.
__all__ = sorted(
    advisor.__all__ + bidding.__all__ + game.__all__ + moves.__all__ + standings.__all__
)
