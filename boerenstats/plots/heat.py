"""Heat maps. Their colours are see-through, so that the figures read on a light or dark page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.text import Text

from boerenstats.plots import lettering, shared
from boerenstats.plots.chart import Chart
from boerenstats.plots.style import BLUE, ORANGE
from boerenstats.plots.theme import ink
from boerenstats.stats.anonymous import initials
from boerenstats.stats.columns import Ints

MOST_COLUMNS = 12
SURE = 4.0  # the standard errors at which a cell has its deepest colour
_SIDE = 0.94  # of a cell, which leaves a gap to the next
_SQUARE = _SIDE / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_FAINTEST, _DEEPEST = 0.05, 0.67  # a cell's opacity
_LEGIBLE = 4.5  # the smallest font size; cells that are too small for it have no text
_TEXT_SHARE = 0.86  # of a cell's width and height
_HEADING_SHARE = 0.9  # of a column's width
_SMALLEST_NAME = 0.75  # of the ticks' font size, under which initials take over


def name_columns(chart: Chart, names: list[str], *, of_players: bool) -> Ints:
    """Head columns with these names, or players' with initials if need be, and give their x."""
    names, at = shared.places_for(chart.ax.xaxis, names)
    room = _HEADING_SHARE * chart.room[0] / len(names)

    def size_for(texts: list[str]) -> float:
        return min(chart.small, room / max(lettering.width(text, 1) or 1 for text in texts))

    texts = [lettering.drawable(name) for name in names]
    if of_players and size_for(texts) < _SMALLEST_NAME * chart.small:
        short = initials(names)
        texts = [lettering.drawable(short[name]) for name in names]
    chart.ax.set_xlim(-0.5, len(names) - 0.5)
    size = size_for(texts)
    shared.put_names(chart.ax.xaxis, names, [(text, size) for text in texts])
    return at


def text_size(chart: Chart, texts: Sequence[str]) -> float:
    """About the font size at which these texts will fit their cells, with the limits as set."""
    return min(chart.size, _fitting(chart.ax, chart.room, _extent(texts)))


def _extent(texts: Sequence[str]) -> tuple[float, float]:
    widest = max((lettering.width(text, 1) for text in texts), default=1)
    return widest, max((lettering.height(text, 1) for text in texts), default=1)


def _fitting(ax: Axes, room: tuple[float, float], extent: tuple[float, float]) -> float:
    cell = np.divide(room, (np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())))
    return float(np.min(_TEXT_SHARE * cell / extent))


class _Cells(PolyCollection):
    """The squares. They are drawn before their texts, and fit those to the size that they have."""

    def hold(self, texts: list[Text], largest: float) -> None:
        self._texts, self._largest = texts, largest
        self._extent = _extent([text.get_text() for text in texts])

    def draw(self, renderer: RendererBase) -> None:
        ax = self.axes
        assert isinstance(ax, Axes)
        wide, tall = np.multiply(ax.bbox.size, 72 / ax.figure.dpi)
        size = min(self._largest, _fitting(ax, (wide, tall), self._extent))
        for text in self._texts:
            text.set(fontsize=max(size, 1), visible=size >= _LEGIBLE)
        super().draw(renderer)


def draw_cells(
    chart: Chart, heat: pd.Series, texts: Sequence[str], opacities: Sequence[float] | None = None
) -> None:
    """A square at each (x, y) of the index: blue for a `heat` up to 1, orange down to -1."""
    shown = np.ones(len(heat)) if opacities is None else np.asarray(opacities)
    depth = shown * np.interp(heat.abs(), (0, 1), (_FAINTEST, _DEEPEST))
    colours = to_rgba_array([BLUE if h >= 0 else ORANGE for h in heat], depth)
    squares = [np.add(middle, _SQUARE) for middle in heat.index]
    cells = _Cells(squares, facecolors=colours, linewidths=0)
    chart.ax.add_collection(cells, autolim=False)
    chart.ax.spines["bottom"].set_visible(False)
    options: dict[str, Any] = {"size": chart.size, "in_layout": False, "clip_on": True}
    placed = zip(heat.index, texts, (1 + shown) / 2, strict=True)
    written = [chart.write(x, y, text, alpha=alpha, **options) for (x, y), text, alpha in placed]
    cells.hold(written, chart.size)


def outline_cell(chart: Chart, x: int, y: int) -> None:
    """Draw a line around the square at (x, y)."""
    chart.ax.fill(*np.add((x, y), _SQUARE).T, fill=False, edgecolor=ink(), linewidth=0.8)
