"""Heat maps. Their colours are see-through, so that the figures read on a light or dark page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from boerenstats.plots import lettering
from boerenstats.plots.chart import Chart
from boerenstats.plots.style import BLUE, ORANGE

_SQUARE = 0.47 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_LEGIBLE = 4.5  # points


def draw_cells(chart: Chart, heat: pd.Series, texts: Sequence[str]) -> None:
    """A square at each (x, y) of the index: blue for a `heat` up to 1, orange down to -1.

    The limits of the Axes must be set, since they decide how large the texts can be.
    """
    ax, (wide, tall) = chart.ax, chart.room
    colours = [to_rgba(BLUE if h >= 0 else ORANGE, 0.07 + 0.6 * abs(h)) for h in heat]
    squares = [np.add(middle, _SQUARE) for middle in heat.index]
    ax.add_collection(PolyCollection(squares, facecolors=colours, linewidths=0), autolim=False)
    ax.spines["bottom"].set_visible(False)
    widest = max((lettering.width(text, 1) for text in texts), default=1)
    across, up = wide / np.ptp(ax.get_xlim()), tall / np.ptp(ax.get_ylim())
    size = min(lettering.SIZE, 0.85 * across / widest, 0.7 * up)
    if size >= _LEGIBLE:
        for (x, y), text in zip(heat.index, texts, strict=True):
            chart.write(x, y, text, size=size, in_layout=False)
