"""What is shared, on its way to a file."""

import os
from collections.abc import Collection

from boerenstats.files import clean_path
from boerenstats.text import BoerenstatsError

Place = str | os.PathLike[str]


class ShareError(BoerenstatsError, ValueError):
    """There is nothing to share, or it cannot be saved under that name."""


def format_of(path: Place, formats: Collection[str]) -> str:
    """The format that a file's name asks for."""
    format = clean_path(path).suffix.lower().removeprefix(".")
    if format not in formats:
        endings = ", ".join(f".{known}" for known in formats)
        raise ShareError("share.unknown_ending", path=path, endings=endings)
    return format
