"""Users' words in a chart: never read as mathematics, in a font that has them, wrapped to fit."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from boerenstats.plots import emoji
from boerenstats.plots.theme import ink, setting

FONT = "DejaVu Sans"  # comes with matplotlib
LINE = 1.25  # the height of a line of text, in font sizes
SMALLEST = 5.0  # the font size at which `fitted` stops shrinking
_BEST_LINES, _MOST_LINES = 3, 4  # a label shrinks to fit the first, and is cut off at the second
# Matplotlib's own other fonts draw placeholders, or put symbols in the place of letters.
_UNUSABLE = ("Last Resort", "cm", "STIX")
_FIRST_PICTOGRAPH = "\U0001f300"  # a lone symbol before it, as ♥ or ●, is drawn as a letter


@cache
def _family_with(character: str) -> str | None:
    """The first font family that can draw a character: ours, then those without serifs."""
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: _preference(font.name)):
        regular = font.style == "normal" and font.weight in (400, "normal")
        if regular and not font.name.startswith(_UNUSABLE) and _has(font.fname, character):
            # A family can have several regular faces, and matplotlib decides which one it draws.
            drawn = font_manager.findfont(FontProperties(family=[font.name]))
            if _has(drawn, character):
                return font.name
    return None


def _preference(family: str) -> tuple[bool, bool, bool, str]:
    return family != FONT, "Sans" not in family, "Mono" in family, family


def _has(font_file: str, character: str) -> bool:
    try:
        return bool(font_manager.get_font(font_file).get_char_index(ord(character)))
    except (OSError, RuntimeError):  # removed since matplotlib listed it, or not scalable
        return False


def drawable(text: str) -> str:
    """Text without what no font here can draw. If that is all of it, the characters' names."""
    text = emoji.EMOJI.sub(_symbol_or_gap, text)
    kept = "".join(c for c in text if c == "\n" or _family_with(c)).strip(" \n")
    if emoji.GAP.search(kept) or any(unicodedata.category(c)[0] in "LNSP" for c in kept):
        return kept
    lost = (c for c in text if c.strip() and not _family_with(c))
    return " ".join(unicodedata.name(c, "").lower() for c in lost)


def _symbol_or_gap(found: re.Match[str]) -> str:
    is_symbol = len(found[0]) == 1 and found[0] < _FIRST_PICTOGRAPH and _family_with(found[0])
    return found[0] if is_symbol else emoji.gap_for(found[0])


def _font(text: str, size: float, *, bold: bool = False) -> FontProperties:
    """The theme's font, falling back on the families that the text needs."""
    needed = filter(None, map(_family_with, dict.fromkeys(text.replace("\n", ""))))
    families = list(dict.fromkeys([*_theme_families(), FONT, *needed]))
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")


def _theme_families() -> Iterator[str]:
    """The fonts that the theme asks for, by name, so that they are drawn as they were measured."""
    for family in setting("font.family"):
        is_generic = family in ("serif", "sans-serif", "cursive", "fantasy", "monospace")
        yield _first_installed(*setting(f"font.{family}") if is_generic else [family])


@cache
def _first_installed(*families: str) -> str:
    installed = {font.name.lower() for font in font_manager.fontManager.ttflist}
    return next((family for family in families if family.lower() in installed), FONT)


def plain(*texts: str, size: float, color: str | None = None) -> dict[str, Any]:
    """The options with which matplotlib draws these `drawable` texts as they are written."""
    font = _font("".join(texts), size)
    return {"fontproperties": font, "color": color or ink(), "parse_math": False, "usetex": False}


def width(text: str, size: float, *, bold: bool = False) -> float:
    """The width in points of the longest line, when it is drawn with `plain`."""
    font = _font(text, 1, bold=bold)  # outlines scale evenly, so one measurement serves every size
    return size * max(_measured(line, font) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def _measured(line: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]


def height(text: str, size: float) -> float:
    """The height of the lines, in points."""
    return size * LINE * (text.count("\n") + 1)


def wrapped(text: str, room: float, size: float, *, bold: bool = False) -> str:
    """Text in lines of at most `room` points, broken between words where that is possible."""
    measure = partial(width, size=size, bold=bold)
    lines = []
    for rest in drawable(text).split("\n"):
        while len(rest) > 1 and measure(rest) > room:
            beginnings = list(accumulate(rest))
            fits = bisect(beginnings, room, lo=1, key=measure)
            cut = max(rest.rfind(" ", 0, fits + 1), rest.rfind("-", 0, fits) + 1) or fits
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return "\n".join(lines)


def fitted(texts: Sequence[str], room: float, tall: float, size: float) -> tuple[list[str], float]:
    """Texts wrapped to `room` points, and a font size up to `size` that stacks them in `tall`."""
    while True:
        lines = [wrapped(text, room, size).split("\n") for text in texts]
        shown = ["\n".join(p[:_MOST_LINES]) + "…" * (len(p) > _MOST_LINES) for p in lines]
        stacked = sum(height(text, size) + 1 for text in shown)
        fits = stacked <= tall and all(len(p) <= _BEST_LINES for p in lines)
        if fits or size <= SMALLEST:
            return shown, size
        size -= 0.5


def paragraph(
    texts: Sequence[str], room: float, tall: float, size: float, *, bold: bool = False
) -> tuple[list[str], float]:
    """As `fitted`, for sentences: they take as many lines as they need, and lose no word."""
    while True:
        shown = [wrapped(text, room, size, bold=bold) for text in texts]
        if sum(height(text, size) for text in shown) <= tall or size <= SMALLEST:
            return shown, size
        size *= 0.92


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
    """The square in pixels, and the emoji, for each gap in a text."""
    box = Text.get_window_extent(text, renderer)  # an annotation's own includes its arrow
    font = text.get_fontproperties().copy()
    font.set_size(1)

    def measure(words: str, size: float) -> float:
        return size * max(_measured(line, font) for line in words.split("\n"))

    lines, em = text.get_text().split("\n"), box.width / measure(text.get_text(), 1)
    indent = {"left": 0, "center": 0.5, "right": 1}[text.get_horizontalalignment()]
    for row, line in enumerate(lines):
        start = box.x0 + indent * (box.width - measure(line, em))
        middle = box.y1 - (row + 0.5) * box.height / len(lines)
        for gap in emoji.GAP.finditer(line):
            left = start + measure(line[: gap.start()], em)
            yield Bbox.from_bounds(left, middle - em / 2, em, em), emoji.emoji_in(gap)
