"""Keeping a copy of a user's file before something else is saved under its name."""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from boerenstats.files.atomic import replacing
from boerenstats.text import BoerenstatsError, Message

_LONGEST_STEM = 40  # characters, so that the name of a copy is never too long
_keeper: ContextVar[tuple[Path, Callable[[Message], object]] | None] = ContextVar(
    "keeper", default=None
)


@contextmanager
def keeping_replaced(folder: Path, tell: Callable[[Message], object]) -> Iterator[None]:
    """Within this, `save` copies what it replaces to `folder`, and gives `tell` the place."""
    token = _keeper.set((folder, tell))
    try:
        yield
    finally:
        _keeper.reset(token)


def keep_copy(target: Path, contents: bytes) -> None:
    """Keep the file that other contents are about to replace, if that was asked for."""
    if not (keeper := _keeper.get()) or not target.is_file():
        return
    if (present := target.read_bytes()) == contents:
        return
    folder, tell = keeper
    try:
        copy = _new_file(folder, target)
        with replacing(copy) as draft:
            draft.write_bytes(present)
    except OSError as error:
        fields = {"path": target, "folder": folder, "cause": error.strerror or str(error)}
        raise BoerenstatsError("files.no_copy", **fields) from error
    tell(Message("files.copy_kept", path=target, copy=copy))


def _new_file(folder: Path, like: Path) -> Path:
    """An empty file under a name that nothing had, and that no other process can take."""
    folder.mkdir(parents=True, exist_ok=True)
    stem, numbers = f"{like.stem[:_LONGEST_STEM]}-{dt.date.today()}", count(1)
    while True:
        path = folder / f"{stem}-{next(numbers)}{like.suffix}"
        with suppress(FileExistsError):
            path.touch(like.stat().st_mode & 0o666 | 0o600, exist_ok=False)
            return path
