"""Emoji from the system's colour font, which matplotlib cannot read but Pillow can.

In a text, an emoji gives way to a wide space, followed by invisible characters that spell it.
`lettering.EmojiLayer` then draws its picture in that gap.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

_FILES = ("NotoColorEmoji.ttf", "Apple Color Emoji.ttc", "seguiemj.ttf")
_PIXELS = (109, 96, 160)  # a bitmap font opens only at the sizes that it holds
_ONE = "[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_SPELL = str.maketrans("0123456789abcdef", "".join(map(chr, range(0xFE00, 0xFE10))))
_READ = {spelt: digit for digit, spelt in _SPELL.items()}

EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|{_ONE}(?:\u200d{_ONE})*")
GAP = re.compile("\u2003((?:[\ufe00-\ufe0f]{2})+)")


def gap_for(emoji: str) -> str:
    """What stands in for an emoji; the emoji itself if there is no picture of it."""
    return emoji if picture(emoji) is None else "\u2003" + emoji.encode().hex().translate(_SPELL)


def emoji_in(gap: re.Match[str]) -> str:
    """The emoji that a `GAP` stands for."""
    return bytes.fromhex(gap[1].translate(_READ)).decode(errors="ignore")


@lru_cache(maxsize=256)
def picture(emoji: str) -> Image.Image | None:
    """An emoji on a clear square, if the system has it."""
    if (font := _font()) is None:
        return None
    left, top, right, bottom = map(int, font.getbbox(emoji))
    side = max(right - left, bottom - top, 1)
    image = Image.new("RGBA", (side, side))
    corner = (side - right - left) // 2, (side - bottom - top) // 2
    ImageDraw.Draw(image).text(corner, emoji, font=font, embedded_color=True)
    return image if image.getbbox() else None


@cache
def _font() -> ImageFont.FreeTypeFont | None:
    for path in font_manager.findSystemFonts():
        for pixels in _PIXELS if Path(path).name in _FILES else ():
            try:
                return ImageFont.truetype(path, pixels)
            except OSError:
                continue
    return None
