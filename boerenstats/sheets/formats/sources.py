"""Everything that can be read, as named bytes, text or tables."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, NoReturn, Self

import pandas as pd

from boerenstats.copies.document import Document
from boerenstats.copies.pocket_line import START
from boerenstats.sheets import limits
from boerenstats.sheets.errors import SheetError
from boerenstats.text import Words

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json")

Content = bytes | str | pd.DataFrame | Document
OneSource = str | os.PathLike[str] | IO[Any] | bytes | pd.DataFrame
Source = OneSource | Iterable[OneSource]


@dataclass(frozen=True)
class File:
    """One source, which is not opened until it is its turn."""

    name: str
    load: Callable[[], Content]
    saved: float = 0  # the Unix time, if that is known

    @classmethod
    def holding(cls, name: str, content: Content) -> Self:
        """Contents that are at hand, and so are never taken for a path."""
        return cls(name, lambda: content)


def files_of(source: Source) -> list[File]:
    """The files that a source stands for."""
    if isinstance(source, pd.DataFrame):
        return [File.holding("DataFrame", source)]
    pasted = Words()("sheets.pasted_text")
    if isinstance(source, bytes) or (isinstance(source, str) and is_text(source)):
        return [File.holding(pasted, source)]
    if isinstance(source, str) and not source:  # which as a path would be this whole folder
        return [File.holding(pasted, source)]
    if isinstance(source, str | os.PathLike):
        return _at(_expanded(source))
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        return [File(name if isinstance(name, str) else pasted, partial(_read, source))]
    if isinstance(source, Iterable) and not isinstance(source, dict):
        return [file for part in source for file in files_of(part)]
    raise SheetError("sheets.not_a_source", kind=type(source).__name__)


def is_text(source: str) -> bool:
    """Whether this is pasted text and no path: several lines, or the pocket pad's link."""
    return bool(re.search(rf"[\r\n]|{START}\w{{20}}", source))


def _expanded(place: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(place))  # noqa: PTH111 (Path's raises for "~lock")


def _at(path: Path) -> list[File]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name that is too long)
        return [_file(path)]
    files = sorted(_sheets_in(path), key=lambda file: Path(file.name))
    if not files:
        raise SheetError("sheets.empty_folder", folder=str(path), suffixes=", ".join(SUFFIXES))
    return files


def _file(path: Path) -> File:
    with suppress(OSError, ValueError):  # loading it will say what is wrong
        return File(str(path), partial(bytes_at, path), path.stat().st_mtime)
    return File(str(path), partial(bytes_at, path))


def _sheets_in(folder: Path) -> Iterator[File]:
    """The sheets in a folder, and for each subfolder that cannot be listed a file that says so."""
    errors, seen = list[OSError](), set[Path]()
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        if (place := Path(parent).resolve()) in seen:  # by way of a link
            folders.clear()
            continue
        seen.add(place)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in names:
            if name.lower().endswith(SUFFIXES) and not name.startswith((".", "~$")):
                yield _file(Path(parent, name))
    yield from (File(str(error.filename), partial(_refuse, error)) for error in errors)


def _refuse(error: Exception) -> NoReturn:
    raise SheetError("sheets.cannot_open", cause=getattr(error, "strerror", error)) from None


def bytes_at(place: str | os.PathLike[str]) -> bytes:
    """The contents of a file that is not too large."""
    path = _expanded(place)
    try:
        with path.open("rb") as file:
            limits.check_size(path.stat().st_size, file.peek(limits.START))
            data = _read(file)
    except FileNotFoundError:
        raise SheetError("sheets.no_such_file") from None
    except SheetError:
        raise
    except (OSError, ValueError) as error:
        _refuse(error)
    assert isinstance(data, bytes)
    return data


def _read(stream: Any) -> bytes | str:
    chunks, size = [], 0
    try:
        while chunk := stream.read(4 * limits.MEGABYTE):
            size += len(chunk)
            chunks.append(chunk)
            limits.check_size(size, chunks[0])
    except UnicodeError as error:
        raise SheetError("sheets.bad_encoding", cause=str(error)) from None
    return "".join(chunks) if chunks and isinstance(chunks[0], str) else b"".join(chunks)
