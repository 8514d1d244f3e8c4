"""Heat maps. Their colours are see-through, so that the figures read on a light or dark page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from boerenstats.plots import lettering
from boerenstats.plots.chart import Chart
from boerenstats.plots.style import BLUE, ORANGE, ink

_SIDE = 0.94  # of a cell, which leaves a gap to the next
_SQUARE = _SIDE / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_FAINTEST, _DEEPEST = 0.07, 0.67  # a cell's opacity
_LEGIBLE = 4.5  # the smallest font size; cells that are too small for it have no text


def draw_cells(chart: Chart, heat: pd.Series, texts: Sequence[str]) -> None:
    """A square at each (x, y) of the index: blue for a `heat` up to 1, orange down to -1.

    The limits of the Axes must be set, since they decide how large the texts can be.
    """
    ax, (wide, tall) = chart.ax, chart.room
    opacity = np.interp(heat.abs(), (0, 1), (_FAINTEST, _DEEPEST))
    colours = to_rgba_array([BLUE if h >= 0 else ORANGE for h in heat], opacity)
    squares = [np.add(middle, _SQUARE) for middle in heat.index]
    ax.add_collection(PolyCollection(squares, facecolors=colours, linewidths=0), autolim=False)
    ax.spines["bottom"].set_visible(False)
    widest = max((lettering.width(text, 1) for text in texts), default=1)
    across, up = wide / np.ptp(ax.get_xlim()), tall / np.ptp(ax.get_ylim())
    size = min(lettering.SIZE, 0.85 * across / widest, 0.7 * up)
    if size >= _LEGIBLE:
        for (x, y), text in zip(heat.index, texts, strict=True):
            chart.write(x, y, text, size=size, in_layout=False)


def outline_cell(chart: Chart, x: int, y: int) -> None:
    """Draw a line around the square at (x, y)."""
    chart.ax.fill(*np.add((x, y), _SQUARE).T, fill=False, edgecolor=ink(), linewidth=0.8)
