"""Users' words in a chart: never read as mathematics, in a font that has them, wrapped to fit."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from matplotlib import font_manager, ft2font
from matplotlib.font_manager import FontProperties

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
    kept = "".join(c for c in text if c == "\n" or _glyph(c)).strip()
    if any(unicodedata.category(c)[0] in "LNSP" for c in kept):
        return kept
    return " ".join(unicodedata.name(c, "").lower() for c in text if c.strip() and not _glyph(c))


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
            rest = rest[cut:].lstrip()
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
