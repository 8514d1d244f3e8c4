"""The part of a figure that one chart may fill, its labels included. Lengths are in points."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.gridspec import SubplotSpec
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, Transform, blended_transform_factory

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
        self._ax, self.margins, self._captions = ax, Margins(0, 0, 0, 0), list[Annotation]()
        self._of_title: Transform | None = None
        spec = ax.get_subplotspec()
        self._spec = spec if spec and spec is spec.get_topmost_subplotspec() else None

    @property
    def size(self) -> tuple[float, float]:
        """The width and height."""
        wide, tall = self._points * self._box.size - 2 * self._padding
        return max(wide, 1.0), max(tall, 1.0)

    def plot_size(self, margins: Margins) -> tuple[float, float]:
        """About how wide and high the Axes will be, with these margins."""
        wide, tall = self._points * self._inside(margins).size
        return max(wide, 1.0), max(tall, 1.0)

    def caption(self, text: str, at: Artist, edge: int, points: float, **style: Any) -> None:
        """Write text so many points above the top (`edge` 1) or bottom (0) of another artist."""
        words = Annotation(
            text,
            (0, edge),
            (0, points),
            xycoords=(self._across, at),
            textcoords="offset points",
            va="bottom" if edge else "top",
            annotation_clip=False,
            **style,
        )
        self._captions.append(words)
        self._ax.add_artist(Caption(words, self._ax)).set_clip_on(False)

    def look_after(self, margins: Margins) -> None:
        """From now on keep these margins free, and the title and captions at the left edge."""
        self.margins = margins
        self._of_title = blended_transform_factory(self._across, self._ax.title.get_transform())
        self._align()
        if isinstance(self._ax.get_axes_locator(), Cell | None):  # else it is an inset
            self._ax.set_axes_locator(self)
            self._ax.apply_aspect(self(self._ax, None))

    def __call__(self, _ax: object, _renderer: object) -> Bbox:
        """Where the Axes goes. Matplotlib asks at each drawing, so also after `tight_layout`."""
        self._align()
        left, _, right, _ = _largest(self._ax.get_shared_x_axes().get_siblings(self._ax))
        _, bottom, _, top = _largest(self._ax.get_shared_y_axes().get_siblings(self._ax))
        inside = self._inside(Margins(left, bottom, right, top))
        shrinks = not self._managed and inside.width > 0 and inside.height > 0
        return inside if shrinks else self._ax.get_position(original=True)

    def get_subplotspec(self) -> SubplotSpec | None:
        """What `tight_layout` asks of whatever places an Axes."""
        return self._ax.get_subplotspec()

    def _align(self) -> None:
        left = self._box.x0 + self._padding[0] / self._points[0] if self._spec else 0
        self._ax.title.set(transform=self._of_title, x=left, ha="left")  # `set_title` undoes this
        for words in self._captions:
            words.xy = left, words.xy[1]

    @property
    def _across(self) -> Transform:
        return self._ax.figure.transSubfigure if self._spec else self._ax.transAxes

    @property
    def _managed(self) -> bool:
        return _engine(self._ax) is not None

    @property
    def _padding(self) -> Floats:
        """Inside the left and right edge, and the top and bottom one."""
        engine = _engine(self._ax)
        own = 72 * engine.get()["w_pad"] if isinstance(engine, ConstrainedLayoutEngine) else 0
        return np.array([max(own, _PADDING), _PADDING])

    @property
    def _points(self) -> Floats:
        """The size of the figure or subfigure."""
        return np.asarray(np.multiply(self._ax.figure.bbox.size, 72 / self._ax.figure.dpi))

    def _inside(self, margins: Margins) -> Bbox:
        inset = (np.reshape(margins, (2, 2)) + self._padding) / self._points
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


class Caption(Artist):
    """A subtitle or a footnote. It is none of `ax.texts`, which belong to the data."""

    zorder = 3

    def __init__(self, text: Text, ax: Axes) -> None:
        super().__init__()
        self.text, self._of = text, ax
        text.set_figure(ax.figure)

    def get_children(self) -> list[Artist]:
        return [self.text]

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        """A layout engine makes room for its height alone, since it spans the cell."""
        box, middle = self.text.get_window_extent(renderer), self._of.bbox.intervalx.mean()
        return Bbox([[middle, box.y0], [middle + 1, box.y1]]) if _engine(self._of) else box

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            self.text.draw(renderer)


def _engine(ax: Axes) -> ConstrainedLayoutEngine | TightLayoutEngine | None:
    """What makes room for labels in this figure, if anything."""
    figure = ax.get_figure(root=True)
    engine = figure.get_layout_engine() if figure else None
    return engine if isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine) else None


def _largest(sharing: list[Axes]) -> Margins:
    """The margins that suit all charts on one axis, so that they stay in line."""
    cells = (ax.get_axes_locator() for ax in sharing)
    margins = [cell.margins for cell in cells if isinstance(cell, Cell)]
    return Margins(*np.max([(0, 0, 0, 0), *margins], axis=0))
