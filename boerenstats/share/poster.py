"""A picture for a chat window: bands of text and charts, one under the other.

Lengths are in points, and each band knows its height before anything is drawn, so that long names
and big tables make the picture taller rather than crowded.
"""

import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from PIL import Image

from boerenstats.plots import lettering, picture
from boerenstats.plots.style import Look

WIDTH, MARGIN = 388.8, 18.0  # 1080 pixels in a PNG
ROOM = WIDTH - 2 * MARGIN
GREEN, WASH, LINE, INK, QUIET = "#14694a", "#e0f1e8", "#d3d9d4", "#1b2420", "#59655e"
AROUND_CHART = 90.0  # the height of a chart's title and notes
_LARGEST_PNG = 400_000  # bytes


class Block(NamedTuple):
    """Text in lines that fit, and how it is drawn."""

    text: str
    height: float
    size: float
    color: str | None
    weight: str


def fit(
    text: str, room: float, size: float, color: str | None = None, *, bold: bool = False
) -> Block:
    """Text in lines of at most `room` points."""
    lines = lettering.wrapped(text, room, size, bold=bold)
    return Block(lines, lettering.height(lines, size), size, color, "bold" if bold else "normal")


def height_of(blocks: Sequence[Block], gap: float = 0) -> float:
    """The height of blocks one under the other, with a `gap` after each."""
    return sum(block.height + gap for block in blocks)


class Pen:
    """Draws in one band, measuring from its top left corner."""

    def __init__(self, area: SubFigure, height: float) -> None:
        self.area, self._height = area, height

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return x / WIDTH, 1 - y / self._height

    def write(
        self, x: float, y: float, text: str, size: float, color: str | None = None, **options: Any
    ) -> None:
        """Text that `lettering` has made drawable, with `y` at its middle."""
        style = lettering.plain(text, size=size, color=color) | options
        across, up = self._at(x, y)
        self.area.text(across, up, text, va="center", **style)

    def stack(self, x: float, y: float, blocks: Sequence[Block], gap: float = 0) -> None:
        """Blocks one under the other, from `y` down."""
        for text, height, size, color, weight in blocks:
            self.write(x, y + height / 2, text, size, color, weight=weight)
            y += height + gap

    def fill(self, x: float, y: float, wide: float, tall: float, color: str) -> None:
        """A rectangle with its top left corner at (x, y)."""
        box = Rectangle(self._at(x, y + tall), wide / WIDTH, tall / self._height, color=color, lw=0)
        self.area.add_artist(box)

    def mark(self, x: float, y: float, look: Look) -> None:
        """A player's marker, as the charts have it."""
        across, up = self._at(x, y)
        self.area.add_artist(Line2D([across], [up], color=look.color, marker=look.marker, ms=8))


class Band(NamedTuple):
    """A strip across the picture."""

    height: float
    draw: Callable[[Pen], object]


def heading(above: str, title: str, below: str) -> Band:
    """The green top: a large title between two small lines."""
    size = 26 if lettering.width(lettering.drawable(title), 26, bold=True) <= ROOM else 18
    large = fit(title, ROOM, size, "white", bold=True)
    blocks = [fit(above, ROOM, 10.5, "white"), large, fit(below, ROOM, 11.5, "white")]
    height = height_of(blocks, 4) + 26

    def draw(pen: Pen) -> None:
        pen.fill(-1, -1, WIDTH + 2, height + 1, GREEN)
        pen.stack(MARGIN, 15, blocks, gap=4)

    return Band(height, draw)


def remarks(sentences: Sequence[str]) -> Band:
    """A few sentences on a tinted ground."""
    blocks = [fit(sentence, ROOM - 40, 11, INK) for sentence in sentences]
    height = height_of(blocks, 5) + 27

    def draw(pen: Pen) -> None:
        pen.fill(MARGIN, 6, ROOM, height - 12, WASH)
        pen.stack(MARGIN + 28, 16, blocks, gap=5)
        for at in range(len(blocks)):
            pen.write(MARGIN + 10, 23 + height_of(blocks[:at], 5), "★", 11, GREEN)

    return Band(height, draw)


def chart(draw: picture.Draw, height: float) -> Band:
    """What `draw(ax)` draws."""
    return Band(height, lambda pen: draw(pen.area.add_subplot()))


def poster(bands: Sequence[Band]) -> Figure:
    """The bands as one figure."""
    heights = [band.height for band in bands]
    figure = Figure((WIDTH / 72, sum(heights) / 72))
    figure.set_layout_engine("constrained", w_pad=MARGIN / 72 / 2, h_pad=0.08, hspace=0)
    lettering.EmojiLayer.cover(figure)
    rows = figure.add_gridspec(len(bands), 1, height_ratios=heights)
    for row, band in enumerate(bands):
        band.draw(Pen(figure.add_subfigure(rows[row]), band.height))
    return figure


def poster_bytes(make: Callable[[], Figure], format: str) -> bytes:
    """A poster as a file. A PNG that would be large gets a palette, which the eye cannot tell."""
    contents = picture.figure_bytes(make, format)
    if format != "png" or len(contents) < _LARGEST_PNG:
        return contents
    smaller = io.BytesIO()
    Image.open(io.BytesIO(contents)).convert("RGB").quantize().save(smaller, "png", optimize=True)
    return smaller.getvalue()
