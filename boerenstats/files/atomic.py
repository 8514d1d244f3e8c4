"""Writing a file all at once or not at all."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFTS = ".draft-" + "[0-9a-f]" * 8 + ".*"
_ABANDONED_SECONDS = 60  # a draft is written at one go, so by then its writer is dead
_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5)  # seconds


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft path, which takes the place of `path` only if the block succeeds."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".draft-{secrets.token_hex(4)}{target.suffix}")
    clear_drafts(target.parent)
    try:
        draft.touch()
        yield draft
        with draft.open("r+b") as written:
            _flush(written.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        _move(draft, target)
    except OSError as error:
        if error.errno is None:
            raise
        raise type(error)(error.errno, error.strerror, str(path)) from error  # not the draft's name
    finally:
        if draft.exists():
            _discard(draft)


def _move(draft: Path, target: Path) -> None:
    """Windows refuses while anyone reads the target, as another page or a sync service may."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that a killed process has left in a folder."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                _discard(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):  # not every drive has modes
        draft.chmod(0o600)  # it may have a read-only file's, and Windows does not delete those
    draft.unlink()


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there fsync stops at the disk's cache
        import fcntl

        with suppress(OSError):  # not every drive can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
