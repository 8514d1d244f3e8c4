"""The part of a figure that one chart may fill, its labels included. Lengths are in points."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.gridspec import SubplotSpec
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox, blended_transform_factory

from boerenstats.plots.lettering import width
from boerenstats.scoring.facts import Floats

_AROUND_A_LONE_AXES = 1.3  # its cell against its own size, where it is in no grid
_PADDING = 5.0  # inside each edge of a cell


class Margins(NamedTuple):
    """What a chart's labels take on each side of its Axes."""

    left: float
    bottom: float
    right: float
    top: float


class Cell:
    """Where a layout engine makes room for labels, this only measures. Else it makes that room."""

    def __init__(self, ax: Axes) -> None:
        self._ax, self.margins, self._centred = ax, Margins(0, 0, 0, 0), list[Text]()
        spec = ax.get_subplotspec()
        self._spec = spec if spec and spec is spec.get_topmost_subplotspec() else None

    @property
    def size(self) -> tuple[float, float]:
        """The width and height."""
        wide, tall = self._points * self._box.size - 2 * _PADDING
        return max(wide, 1.0), max(tall, 1.0)

    def plot_size(self, margins: Margins) -> tuple[float, float]:
        """About how wide and high the Axes will be, with these margins."""
        wide, tall = self._points * self._inside(margins).size
        return max(wide, 1.0), max(tall, 1.0)

    def look_after(self, margins: Margins, *centred: Text) -> None:
        """From now on keep these margins free, and these texts over the middle of the cell."""
        self.margins, self._centred = margins, list(centred) if self._spec else []
        for text in self._centred:
            across = self._ax.figure.transSubfigure
            text.set_transform(blended_transform_factory(across, text.get_transform()))
        if isinstance(self._ax.get_axes_locator(), Cell | None):  # else it is an inset
            self._ax.set_axes_locator(self)
            self._ax.apply_aspect(self(self._ax, None))

    def __call__(self, _ax: object, _renderer: object) -> Bbox:
        """Where the Axes goes. Matplotlib asks at each drawing, so also after `tight_layout`."""
        for text in self._centred:
            half = width(text.get_text(), float(text.get_fontsize())) / 2 + _PADDING
            edge = min(half / self._points[0], 0.5)
            text.set_x(np.clip(self._box.intervalx.mean(), edge, 1 - edge))
        left, _, right, _ = _largest(self._ax.get_shared_x_axes().get_siblings(self._ax))
        _, bottom, _, top = _largest(self._ax.get_shared_y_axes().get_siblings(self._ax))
        inside = self._inside(Margins(left, bottom, right, top))
        shrinks = not self._managed and inside.width > 0 and inside.height > 0
        return inside if shrinks else self._ax.get_position(original=True)

    def get_subplotspec(self) -> SubplotSpec | None:
        """What `tight_layout` asks of whatever places an Axes."""
        return self._ax.get_subplotspec()

    @property
    def _managed(self) -> bool:
        figure = self._ax.get_figure(root=True)
        engine = figure.get_layout_engine() if figure else None
        return isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine)

    @property
    def _points(self) -> Floats:
        """The size of the figure or subfigure."""
        return np.asarray(np.multiply(self._ax.figure.bbox.size, 72 / self._ax.figure.dpi))

    def _inside(self, margins: Margins) -> Bbox:
        inset = (np.reshape(margins, (2, 2)) + _PADDING) / self._points
        low, high = self._box.min + inset[0], self._box.max - inset[1]
        if not self._managed:
            own = self._ax.get_position(original=True)
            low, high = np.maximum(low, own.min), np.minimum(high, own.max)
        return Bbox([low, high])

    @property
    def _box(self) -> Bbox:
        """The cell, in shares of the figure."""
        if self._spec is None:
            box = self._ax.get_position().expanded(_AROUND_A_LONE_AXES, _AROUND_A_LONE_AXES)
            return Bbox(box.get_points().clip(0, 1))
        grid, rows, columns = self._spec.get_gridspec(), self._spec.rowspan, self._spec.colspan
        if self._managed:
            ratios: Any = (grid.get_width_ratios(), grid.get_height_ratios())
            across, down = (np.cumsum([0, *parts]) / np.sum(parts) for parts in ratios)
        else:  # the cells meet halfway between the Axes
            figure: Any = self._ax.figure  # a subfigure will do too
            bottoms, tops, lefts, rights = grid.get_grid_positions(figure)
            across = np.array([0, *(lefts[1:] + rights[:-1]) / 2, 1])
            down = 1 - np.array([1, *(tops[1:] + bottoms[:-1]) / 2, 0])
        left, right = across[[columns.start, columns.stop]]
        return Bbox([[left, 1 - down[rows.stop]], [right, 1 - down[rows.start]]])


def _largest(sharing: list[Axes]) -> Margins:
    """The margins that suit all charts on one axis, so that they stay in line."""
    cells = (ax.get_axes_locator() for ax in sharing)
    margins = [cell.margins for cell in cells if isinstance(cell, Cell)]
    return Margins(*np.max([(0, 0, 0, 0), *margins], axis=0))
