"""Paths as people give them, and saving a file at one."""

import os
from pathlib import Path

from boerenstats.files.atomic import replacing
from boerenstats.files.database import SIGNATURE
from boerenstats.files.errors import WriteError
from boerenstats.files.replaced import keep_copy
from boerenstats.text import ArgumentError, BoerenstatsError


def clean_path(path: str | os.PathLike[str], what: str = "path") -> Path:
    """A path with `~` spelt out."""
    text = os.fspath(path)
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ArgumentError("arguments.unknown_user", what=what, value=repr(text)) from None


def save(path: str | os.PathLike[str], contents: bytes) -> Path:
    """Write a file whole or not at all, and give its path. It never replaces a database."""
    target = clean_path(path)
    try:
        if _is_database(target):
            raise BoerenstatsError("files.is_a_club", path=str(path))
        with replacing(target) as draft:
            draft.write_bytes(contents)
            keep_copy(target, contents)
    except OSError as error:
        fields = {"path": str(path), "cause": error.strerror or str(error), "errno": error.errno}
        raise WriteError("arguments.cannot_write", **fields) from error
    return target


def _is_database(path: Path) -> bool:
    """Whether this is a club, a backup or a play file: under any name, or damaged behind a link."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE or path.resolve().suffix == ".db"
