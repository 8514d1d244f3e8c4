"""Charts. Each takes a rounds frame and perhaps an Axes to draw on, and gives the Axes back.

They follow matplotlib's `rcParams`. `title` replaces a chart's own, `colors` gives players their
colours by name, and `highlight` names the players against whom the others fade.
"""

# ruff: noqa: F403
from boerenstats.plots import advisor, bidding, coach, game, moves, standings, trends
from boerenstats.plots.advisor import *
from boerenstats.plots.bidding import *
from boerenstats.plots.coach import *
from boerenstats.plots.game import *
from boerenstats.plots.moves import *
from boerenstats.plots.race import race
from boerenstats.plots.standings import *
from boerenstats.plots.trends import *

# A chart is made public in the `__all__` of its own module.
_MODULES = (advisor, bidding, coach, game, moves, standings, trends)
__all__ = sorted(name for module in _MODULES for name in module.__all__)
__all__ += ["race"]  # which hides the module of the same name
