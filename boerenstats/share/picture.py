"""A picture that is ready to be shown, saved or sent."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, overload

from matplotlib.figure import Figure
from PIL import Image

from boerenstats.files import save
from boerenstats.plots.picture import MEDIA_TYPES, figure_bytes
from boerenstats.share.saving import Place, format_of

_LARGEST_PNG = 400_000  # bytes
_SHOWN_WIDTH = 432  # pixels in a notebook


class Picture:
    """What `recap`, `review` and `player_card` give without a path. In a notebook it shows itself.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record_totals([112, 87])
    >>> bs.share.recap(game).save("recap.pdf").name
    'recap.pdf'
    """

    def __init__(self, make: Callable[[], Figure]) -> None:
        self._make = make

    @overload
    def save(self, file: Place, format: str | None = None) -> Path: ...
    @overload
    def save(self, file: BinaryIO, format: str | None = None) -> None: ...
    def save(self, file: Place | BinaryIO, format: str | None = None) -> Path | None:
        """Write it to a path, which is returned, or to a file that is open for bytes.

        Args:
            file: The path or the file.
            format: "png", "svg" or "pdf". By default that of the path's ending, or else PNG.
        """
        if isinstance(file, str | os.PathLike):
            return save(file, picture_bytes(self._make, format or format_of(file, MEDIA_TYPES)))
        file.write(picture_bytes(self._make, format or "png"))
        return None

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return picture_bytes(self._make), {"width": _SHOWN_WIDTH}


def shown_or_saved(picture: Picture, path: Place | None) -> Picture | Path:
    """The picture itself, or the `path` under which it has been saved."""
    return picture if path is None else picture.save(path)


def picture_bytes(make: Callable[[], Figure], format: str = "png") -> bytes:
    """The contents of its file. A large PNG gets a palette, which the eye cannot tell."""
    contents = figure_bytes(make, format)
    if format != "png" or len(contents) < _LARGEST_PNG:
        return contents
    smaller = io.BytesIO()
    Image.open(io.BytesIO(contents)).convert("RGB").quantize().save(smaller, "png", optimize=True)
    return smaller.getvalue()
