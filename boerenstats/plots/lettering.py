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
_SMALL, _SMALLEST = 5.0, 1.5  # font sizes: text goes below the first only if it would not fit
_BEST_LINES, _MOST_LINES = 3, 4  # a label shrinks to fit the first, and is cut off at the second
# What Linux, macOS and Windows have for the scripts that ours lacks, in order of preference.
_SCRIPTS = "CJK SC,CJK JP,Arabic,Devanagari,Bengali,Tamil,Thai,Ethiopic,Symbols,Symbols 2"
_FALLBACKS = (
    *(f"Noto Sans {script}" for script in _SCRIPTS.split(",")),
    *("Noto Sans", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Droid Sans Fallback", "FreeSans"),
    *("Arial Unicode MS", "Hiragino Sans", "Apple SD Gothic Neo", "Apple Symbols"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Ebrima"),
    *("Segoe UI", "Segoe UI Symbol", "DejaVu Sans Mono", "DejaVu Serif"),
)
_GENERIC = ("serif", "sans-serif", "cursive", "fantasy", "monospace")
_FIRST_PICTOGRAPH = "\U0001f300"  # a lone symbol before it, as ♥ or ●, is drawn as a letter


@cache
def _installed(*families: str) -> tuple[str, ...]:
    present = {font.name.lower() for font in font_manager.fontManager.ttflist}
    return tuple(family for family in families if family.lower() in present)


@cache
def _characters(*families: str) -> frozenset[str]:
    """All that these families can draw, and the end of a line."""
    files = (font_manager.findfont(FontProperties(family=[family])) for family in families)
    codes = (code for file in files for code in font_manager.get_font(file).get_charmap())
    return frozenset(map(chr, codes)) | {"\n"}


def _families(text: str) -> tuple[str, ...]:
    """Ours, and the fallbacks if the text needs more. Matplotlib takes the first with a letter."""
    return (FONT,) if _characters(FONT).issuperset(text) else _installed(FONT, *_FALLBACKS)


def drawable(text: str) -> str:
    """Text without what no font here can draw. If that is all of it, the characters' names."""
    known = _characters(*_families(text))

    def symbol_or_gap(found: re.Match[str]) -> str:
        is_symbol = found[0] in known and found[0] < _FIRST_PICTOGRAPH
        return found[0] if is_symbol else emoji.gap_for(found[0])

    text = emoji.EMOJI.sub(symbol_or_gap, text)
    kept = "".join(c for c in text if c in known).strip(" \n")
    if emoji.GAP.search(kept) or any(unicodedata.category(c)[0] in "LNSP" for c in kept):
        return kept
    return " ".join(unicodedata.name(c, "").lower() for c in text if c.strip() and c not in known)


def _font(text: str, size: float, *, bold: bool = False) -> FontProperties:
    """The theme's fonts by name, so that they are drawn as they were measured, and then ours."""
    families: list[str] = []
    for family in setting("font.family"):
        choices = setting(f"font.{family}") if family in _GENERIC else [family]
        families += _installed(*choices)[:1]
    families = list(dict.fromkeys([*families, *_families(text)]))
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")


def plain(*texts: str, size: float, color: str | None = None, bold: bool = False) -> dict[str, Any]:
    """The options with which matplotlib draws these `drawable` texts as they are written."""
    font = _font("".join(texts), size, bold=bold)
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
        shown = ["\n".join(p[:_MOST_LINES]) + ("…" if p[_MOST_LINES:] else "") for p in lines]
        stacked = sum(height(text, size) + 1 for text in shown)
        is_neat = size <= _SMALL or all(len(p) <= _BEST_LINES for p in lines)
        if (is_neat and stacked <= tall) or size <= _SMALLEST:
            return shown, size
        size -= 0.5


def paragraph(
    texts: Sequence[str], room: float, tall: float, size: float, *, bold: bool = False
) -> tuple[list[str], float]:
    """As `fitted`, for sentences: they take as many lines as they need, and lose no word."""
    while True:
        shown = [wrapped(text, room, size, bold=bold) for text in texts]
        if sum(height(text, size) for text in shown) <= tall or size <= _SMALLEST:
            return shown, size
        size *= 0.92


def balanced(text: str, size: float) -> str:
    """A `wrapped` bold heading in as many lines, but without a lone last word."""
    *before, last = text.split("\n")
    start, space, word = before[-1].rpartition(" ") if before else ("", "", "")
    if (
        not space
        or " " in last
        or width(f"{word} {last}", size, bold=True) > width(text, size, bold=True)
    ):
        return text
    return "\n".join([*before[:-1], start, f"{word} {last}"])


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
