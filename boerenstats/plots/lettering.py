"""Users' words in a chart: never read as mathematics, in a font that has them, wrapped to fit."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import font_manager, ft2font
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from boerenstats.plots import emoji
from boerenstats.plots.style import ink

FONT = "DejaVu Sans"  # comes with matplotlib
SIZE = 10.0
LINE = 1.25  # the height of a line of text, in font sizes
_SMALLEST = 5.0
_MOST_LINES = 4


@cache
def _faces() -> dict[str, str]:
    """The file of each font family's regular face: ours, then those without serifs."""
    families = {font.name for font in font_manager.fontManager.ttflist}
    # Matplotlib's own other fonts draw placeholders, or put symbols in the place of letters.
    usable = [name for name in families if not name.startswith(("Last Resort", "cm", "STIX"))]
    usable.sort(key=lambda name: (name != FONT, "Sans" not in name, "Mono" in name, name))
    upright = {
        font.name: font.fname
        for font in font_manager.fontManager.ttflist
        if font.style == "normal" and font.weight in (400, "normal")
    }
    return {name: upright[name] for name in usable if name in upright}


@cache
def _glyph(character: str) -> tuple[str, float] | None:
    """The first font family that has a character, and its width there in font sizes."""
    for family, path in _faces().items():
        try:
            font = ft2font.FT2Font(path)
            if font.get_char_index(ord(character)):
                font.set_size(72, 72)
                return family, font.load_char(ord(character)).linearHoriAdvance / 65536 / 72
        except (OSError, RuntimeError):  # removed since matplotlib listed it, or not scalable
            continue
    return None


def drawable(text: str) -> str:
    """Text without what no font here can draw. If that is all of it, the characters' names."""
    text = emoji.EMOJI.sub(_glyphs_or_gap, text)
    kept = "".join(c for c in text if c == "\n" or _glyph(c)).strip(" \n")
    if emoji.GAP.search(kept) or any(unicodedata.category(c)[0] in "LNSP" for c in kept):
        return kept
    return " ".join(unicodedata.name(c, "").lower() for c in text if c.strip() and not _glyph(c))


def _glyphs_or_gap(found: re.Match[str]) -> str:
    is_symbol = len(found[0]) == 1 and found[0] < "\U0001f300" and _glyph(found[0])  # as ♥ and ●
    return found[0] if is_symbol else emoji.gap_for(found[0])


def plain(*texts: str, size: float = SIZE, color: str | None = None) -> dict[str, Any]:
    """The options with which matplotlib draws these `drawable` texts as they are written."""
    found = (_glyph(c) for c in dict.fromkeys("".join(texts)) if c != "\n")
    families = list(dict.fromkeys([FONT, *(glyph[0] for glyph in found if glyph)]))
    font = FontProperties(family=families, size=size)
    return {"fontproperties": font, "color": color or ink(), "parse_math": False, "usetex": False}


@lru_cache(maxsize=4096)
def width(text: str, size: float = SIZE) -> float:
    """The width of the longest line, in points."""
    lines = text.split("\n")
    return size * max(sum(glyph[1] for glyph in map(_glyph, line) if glyph) for line in lines)


def height(text: str, size: float = SIZE) -> float:
    """The height of the lines, in points."""
    return size * LINE * (text.count("\n") + 1)


def wrapped(text: str, room: float, size: float = SIZE) -> str:
    """Text in lines of at most `room` points, broken between words where that is possible."""
    lines = []
    for rest in drawable(text).split("\n"):
        while len(rest) > 1 and width(rest, size) > room:
            fits = next(n for n in range(2, len(rest) + 1) if width(rest[:n], size) > room) - 1
            cut = max(rest.rfind(" ", 0, fits + 1), rest.rfind("-", 0, fits) + 1) or fits
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return "\n".join(lines)


def fitted(texts: Sequence[str], room: float, tall: float) -> tuple[list[str], float]:
    """Texts wrapped to `room` points, and the largest font size at which they stack in `tall`."""
    size = SIZE
    while True:
        lines = [wrapped(text, room, size).split("\n") for text in texts]
        shown = ["\n".join(p[:_MOST_LINES]) + "…" * (len(p) > _MOST_LINES) for p in lines]
        stacked = sum(height(text, size) + 1 for text in shown)
        if size <= _SMALLEST or (stacked <= tall and max(map(len, lines), default=0) <= 3):
            return shown, size
        size -= 0.5


class EmojiLayer(Artist):
    """Fills the gaps that `drawable` left for emoji, in all the level texts of a figure."""

    zorder = 10

    @classmethod
    def cover(cls, figure: Figure) -> None:
        """Give a figure this layer, unless it has it."""
        if not any(isinstance(artist, cls) for artist in figure.artists):
            figure.add_artist(cls()).set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        for text in self.figure.findobj(Text):
            if text.get_visible() and emoji.GAP.search(text.get_text()):
                for box, character in _gaps(text, renderer):
                    image = BboxImage(box, figure=self.figure)
                    image.set_data(np.asarray(emoji.picture(character)))
                    image.draw(renderer)


def _gaps(text: Text, renderer: RendererBase) -> Iterator[tuple[Bbox, str]]:
    box = Text.get_window_extent(text, renderer)  # an annotation's own includes its arrow
    lines, em = text.get_text().split("\n"), box.width / width(text.get_text(), 1)
    indent = {"left": 0, "center": 0.5, "right": 1}[text.get_horizontalalignment()]
    for row, line in enumerate(lines):
        start = box.x0 + indent * (box.width - width(line, em))
        middle = box.y1 - (row + 0.5) * box.height / len(lines)
        for gap in emoji.GAP.finditer(line):
            left = start + width(line[: gap.start()], em)
            yield Bbox.from_bounds(left, middle - em / 2, em, em), emoji.emoji_in(gap)
