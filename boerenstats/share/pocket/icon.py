"""The pad's icon for the Home Screen: the club's logo, or else a card, on the club's felt."""

import io

from PIL import Image, ImageDraw, ImageOps

_SIDE = 512
_SAFE = 0.62  # of the side stays in view, whatever shape a phone cuts the icon to
_STEPS = ((512, 64), (512, 16), (192, 64), (192, 16), (192, 4))  # pixels and colours, best first


def icon_of(logo: bytes | None, felt: str, *, room: int) -> tuple[bytes, int]:
    """The best PNG that fits in so many bytes, else the smallest, and its side in pixels."""
    picture = Image.open(io.BytesIO(logo)).convert("RGBA") if logo else _card()
    picture = ImageOps.contain(picture, (round(_SAFE * _SIDE),) * 2, Image.Resampling.LANCZOS)
    icon = Image.new("RGB", (_SIDE, _SIDE), felt)
    icon.paste(picture, ((_SIDE - picture.width) // 2, (_SIDE - picture.height) // 2), picture)
    for side, colors in _STEPS:
        small = icon.resize((side, side)).quantize(colors, Image.Quantize.MAXCOVERAGE)
        small.save(file := io.BytesIO(), "PNG", optimize=True)
        if file.tell() <= room:
            break
    return file.getvalue(), side


def _card() -> Image.Image:
    card = Image.new("RGBA", (700, 980))
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((0, 0, 700, 980), 90, "white")
    pen.polygon([(350, 210), (560, 490), (350, 770), (140, 490)], "#b3261e")
    return card.rotate(6, expand=True)
