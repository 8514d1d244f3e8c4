"""Paths as people give them, and saving a file at one."""

import os
from pathlib import Path

from boerenstats.files.atomic import replacing
from boerenstats.files.database import SIGNATURE
from boerenstats.files.replaced import keep_copy
from boerenstats.text import ArgumentError, BoerenstatsError, wrong_kind


class WriteError(BoerenstatsError, OSError):
    """A file could not be saved. It has the system's `errno`, `strerror` and `filename`."""

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(key, **fields)
        self.errno, self.strerror, self.filename = map(self.fields.get, ("errno", "cause", "path"))

    def __str__(self) -> str:
        return str(self.args[0])


class NoFolderError(WriteError, FileNotFoundError):
    """The folder is not there."""


class NotAFolderError(WriteError, NotADirectoryError):
    """A file stands where the path has a folder."""


class IsAFolderError(WriteError, IsADirectoryError):
    """A folder has the file's name."""


class NotAllowedError(WriteError, PermissionError):
    """The user may not write there."""


_OURS: dict[type[OSError], type[WriteError]] = {
    FileNotFoundError: NoFolderError,
    NotADirectoryError: NotAFolderError,
    IsADirectoryError: IsAFolderError,
    PermissionError: NotAllowedError,
}


def clean_path(path: object, what: str = "path") -> Path:
    """A path that the system can take, with `~` spelt out."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or "\0" in text:
        raise wrong_kind(path, what, "a_path")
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
        raise _OURS.get(type(error), WriteError)("arguments.cannot_write", **fields) from error
    return target


def _is_database(path: Path) -> bool:
    """Whether this is a club, a backup or a play file: under any name, or damaged behind a link."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE or path.resolve().suffix == ".db"
