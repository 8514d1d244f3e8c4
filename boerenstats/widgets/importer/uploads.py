"""Uploaded files, kept among the system's temporary ones so that a reload finds them again."""

import os
import re
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Self

from boerenstats.sheets import File, SheetError
from boerenstats.widgets.screen import Place

_PREFIX = "boerenstats-upload-"
_KEPT_SECONDS = 24 * 60 * 60  # since it was uploaded, or last reloaded


class Upload:
    """The files that were chosen at one go, by name."""

    def __init__(self, token: str, contents: dict[str, bytes]) -> None:
        self._token, self._contents = token, contents

    @classmethod
    def of(cls, files: list[tuple[str, bytes]]) -> Self:
        """Keep these files. On a full disk they can still be added, but do not outlive a reload."""
        contents: dict[str, bytes] = {}
        for name, data in files:
            path, copies = PurePath(name), 1
            while (
                free := f"{path.stem} ({copies}){path.suffix}" if copies > 1 else name
            ) in contents:
                copies += 1
            contents[free] = data
        upload = cls(secrets.token_hex(16), contents)
        clear_abandoned()
        with suppress(OSError), open(_path(upload._token), "xb", opener=_private) as kept:
            kept.writelines(contents.values())
        return upload

    @classmethod
    def at(cls, place: Place) -> Self:
        """The upload that gave this `place`."""
        path = _path(place["token"])
        with suppress(OSError), path.open("rb") as kept:
            contents = {name: kept.read(size) for name, size in place["files"]}
            os.utime(path)
            if (upload := cls(place["token"], contents)).place() == place:
                return upload
        raise SheetError("importer.upload_gone")

    def place(self) -> Place:
        """What a browser tab needs to remember."""
        sizes = [[name, len(data)] for name, data in self._contents.items()]
        return {"token": self._token, "files": sizes}

    def files(self) -> list[File]:
        """The files, for the reader."""
        return [File.holding(name, data) for name, data in self._contents.items()]

    def discard(self) -> None:
        """Remove it from the disk."""
        with suppress(OSError):
            _path(self._token).unlink()


def clear_abandoned() -> None:
    """Remove the uploads of tabs that were closed in the middle of a review."""
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()


def _path(token: str) -> Path:
    if not re.fullmatch("[0-9a-f]+", token):  # it comes back from the browser
        raise SheetError("importer.upload_gone")
    return Path(tempfile.gettempdir(), _PREFIX + token)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
