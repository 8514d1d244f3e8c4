"""A picture for a chat window: bands of text and charts, one under the other.

Lengths are in points, and each band knows its height before anything is drawn, so that long names
and big tables make the picture taller rather than crowded.
"""

import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image

from boerenstats.plots import lettering, picture
from boerenstats.plots.style import Look
from boerenstats.share.emblem import Emblem

WIDTH, MARGIN = 388.8, 18.0  # 1080 pixels in a PNG
ROOM = WIDTH - 2 * MARGIN
GREEN, WASH, LINE, INK, QUIET = "#14694a", "#f5f0e2", "#e4dfd0", "#1b2420", "#57625b"
AROUND_CHART = 90.0  # the height of a chart's title and notes
GOLD = "#f2c14e"
_LOGO = 52.0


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
        self.area = area
        upright = Affine2D().scale(1 / WIDTH, -1 / height).translate(0, 1)
        self._points = upright + area.transSubfigure

    def write(
        self, x: float, y: float, text: str, size: float, color: str | None = None, **options: Any
    ) -> None:
        """Text that `lettering` has made drawable, with `y` at its middle."""
        style = lettering.plain(text, size=size, color=color) | options
        self.area.text(x, y, text, va="center", transform=self._points, **style)

    def stack(self, x: float, y: float, blocks: Sequence[Block], gap: float = 0) -> None:
        """Blocks one under the other, from `y` down."""
        for text, height, size, color, weight in blocks:
            self.write(x, y + height / 2, text, size, color, weight=weight)
            y += height + gap

    def fill(
        self, x: float, y: float, wide: float, tall: float, color: str, corner: float = 0
    ) -> None:
        """A rectangle with its top left corner at (x, y), rounded by a radius of `corner`."""
        style = f"round,pad=0,rounding_size={min(corner, wide / 2)}"
        box = FancyBboxPatch((x, y), wide, tall, style, color=color, lw=0, transform=self._points)
        self.area.add_artist(box)

    def mark(self, x: float, y: float, look: Look) -> None:
        """A player's marker, as the charts have it."""
        style: dict[str, Any] = {"color": look.color, "marker": look.marker, "ms": 8}
        self.area.add_artist(Line2D([x], [y], transform=self._points, **style))

    def paste(self, x: float, y: float, side: float, png: bytes) -> None:
        """A picture, as large as fits in the middle of the square at (x, y)."""
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        wide, tall = (side * length / max(image.size) for length in image.size)
        box = Bbox.from_bounds(x + (side - wide) / 2, y + (side - tall) / 2, wide, tall)
        where = TransformedBbox(box, self._points)
        self.area.add_artist(BboxImage(where, data=np.asarray(image), zorder=2))


class Band(NamedTuple):
    """A strip across the picture."""

    height: float
    draw: Callable[[Pen], object]


def room_beside(emblem: Emblem) -> float:
    """The width of a heading's text."""
    return ROOM - (_LOGO + 10 if emblem.logo else 0)


def heading(above: str, title: str, below: str, emblem: Emblem) -> Band:
    """The top, in the club's colour and with its logo: a large title between two small lines."""
    room = room_beside(emblem)
    size = 26 if lettering.width(lettering.drawable(title), 26, bold=True) <= room else 18
    large = fit(title, room, size, "white", bold=True)
    blocks = [fit(above, room, 10, GOLD, bold=True), large, fit(below, room, 11.5, "white")]
    height = height_of(blocks, 3) + 24

    def draw(pen: Pen) -> None:
        pen.fill(-1, -1, WIDTH + 2, height + 1, emblem.felt)
        pen.stack(MARGIN, 14, blocks, gap=3)
        if emblem.logo:
            pen.paste(WIDTH - MARGIN - _LOGO, 14, _LOGO, emblem.logo)

    return Band(height, draw)


def remarks(sentences: Sequence[str], title: str = "", sign: str = "★") -> Band:
    """A few sentences on a tinted ground, each behind a `sign`."""
    above = [fit(title, ROOM - 24, 9.5, GREEN, bold=True)] if title else []
    blocks = [fit(sentence, ROOM - 38, 10.5, INK) for sentence in sentences]
    height = height_of([*above, *blocks], 4) + 22

    def draw(pen: Pen) -> None:
        pen.fill(MARGIN, 4, ROOM, height - 8, WASH, corner=9)
        pen.stack(MARGIN + 11, 13, above)
        top = 13 + height_of(above, 4)
        pen.stack(MARGIN + 27, top, blocks, gap=4)
        for at in range(len(blocks)):
            pen.write(
                MARGIN + 15, top + 6.5 + height_of(blocks[:at], 4), sign, 10, GREEN, ha="center"
            )

    return Band(height, draw)


def chart(draw: picture.Draw, height: float) -> Band:
    """What `draw(ax)` draws."""
    return Band(height, lambda pen: draw(pen.area.add_subplot()))


def poster(bands: Sequence[Band]) -> Figure:
    """The bands as one figure."""
    heights = [band.height for band in bands]
    figure = Figure((WIDTH / 72, sum(heights) / 72))
    figure.set_layout_engine("constrained", w_pad=MARGIN / 72, h_pad=0.08, hspace=0)
    lettering.EmojiLayer.cover(figure)
    rows = figure.add_gridspec(len(bands), 1, height_ratios=heights)
    for row, band in enumerate(bands):
        band.draw(Pen(figure.add_subfigure(rows[row]), band.height))
    return figure
