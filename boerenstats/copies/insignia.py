"""A club's own name, colour and logo, each as the text that its file and its export hold."""

import base64
import io
import os
from collections.abc import Mapping
from typing import Any

from boerenstats.files import clean_path
from boerenstats.scoring.colors import clean_color
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.limits import LONGEST_NAME
from boerenstats.scoring.validation import clean_label

Insignia = dict[str, str | None]  # by "name", "color" and "logo"; None for one that was cleared
Picture = bytes | str | os.PathLike[str]

LOGO_PIXELS = 256  # the longest side of a logo as it is kept
_MOST_MEGABYTES, _MOST_MEGAPIXELS = 20, 64  # of the picture that it is made of
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def clean_insignia(given: Mapping[str, Any]) -> Insignia:
    """Those of the three that are given. The logo is as `logo_from` makes it."""
    cleaners: dict[str, Any] = {"name": _clean_name, "color": clean_color, "logo": _kept_logo}
    return {key: None if value is None else cleaners[key](value) for key, value in given.items()}


def _clean_name(name: object) -> str | None:
    text = " ".join((clean_label(name) or "").split())
    if len(text) > LONGEST_NAME:
        raise RuleError("club.long_name", most=LONGEST_NAME)
    return text or None


def _kept_logo(text: str) -> str:
    """The very same text, or two computers would each have a logo of their own."""
    picture = _opened(base64.b64decode(text, validate=True), ("PNG",))
    if max(picture.size) > LOGO_PIXELS:
        raise ValueError(f"logo > {LOGO_PIXELS} px")
    return text


def logo_from(picture: Picture) -> str:
    """A small PNG in base64, upright, and without what a camera notes about place and time."""
    from PIL import Image

    small = _opened(picture if isinstance(picture, bytes) else _bytes_at(picture), _FORMATS)
    small.thumbnail((LOGO_PIXELS, LOGO_PIXELS))
    file = io.BytesIO()
    Image.frombytes("RGBA", small.size, small.tobytes()).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def _bytes_at(path: str | os.PathLike[str]) -> bytes:
    try:
        with clean_path(path, "logo").open("rb") as file:
            return file.read(_MOST_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise RuleError("club.logo_unreadable", path=str(path), cause=error.strerror) from error


def _opened(contents: bytes, formats: tuple[str, ...]) -> Any:
    from PIL import Image, ImageOps

    refusal = RuleError("club.logo_too_large", size=_MOST_MEGABYTES, pixels=_MOST_MEGAPIXELS)
    try:
        picture = Image.open(io.BytesIO(contents), formats=formats)
        pixels = picture.width * picture.height
        if len(contents) <= _MOST_MEGABYTES * 10**6 and pixels <= _MOST_MEGAPIXELS * 10**6:
            picture.draft("RGB", (2 * LOGO_PIXELS,) * 2)  # a photo need not be decoded in full
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError):
        refusal = RuleError("club.no_picture")
    raise refusal
