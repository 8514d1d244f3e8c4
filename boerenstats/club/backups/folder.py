"""The folder `backups` beside a club file, and the names of the copies in it.

| name | is |
| --- | --- |
| club-latest-<computer>.db | that computer's copy, which only it writes |
| club-<date>-<time>-<computer>.db | that copy as it was then; only it removes these |
| club-<date>-<time>-before-….db | the club before a conversion or a restore, kept for good |
"""

import datetime as dt
import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from boerenstats.files import Database, StorageError, replacing

LATEST_KEPT = 5
DAYS_KEPT = 5  # and the last copy of each of this many days on which there was one
STAMP = "%Y-%m-%d-%H%M%S"


def folder_of(file: Database) -> Path:
    """Where the backups of a club file are."""
    return file.path.parent / "backups"


def latest_of(file: Database, machine: str) -> Path:
    """The copy that one computer keeps."""
    return folder_of(file) / f"{file.path.stem}-latest-{machine}.db"


def latest_copies(file: Database) -> list[Path]:
    """The copies of all computers."""
    return [path for path, _ in _named(file, "latest-[0-9a-f]{8}")]


def dated_copies(file: Database, mark: str = "(-[a-z0-9-]+)?") -> dict[Path, dt.datetime]:
    """The copies that have a date in their name with that date, oldest first."""
    found = {}
    for path, parts in _named(file, rf"([\d-]{{17}}){mark}"):
        with suppress(ValueError):
            found[path] = dt.datetime.strptime(parts[1], STAMP)
    return found


def _named(file: Database, pattern: str) -> list[tuple[Path, re.Match[str]]]:
    wanted, folder = re.compile(rf"{re.escape(file.path.stem)}-{pattern}\.db"), folder_of(file)
    with suppress(OSError):
        names = sorted(os.listdir(folder))  # noqa: PTH208 (each tap asks, and paths are slow)
        return [(folder / name, parts) for name in names if (parts := wanted.fullmatch(name))]
    return []


def save(file: Database, db: sqlite3.Connection, path: Path) -> None:
    """Write a database as a backup, all at once."""
    folder_of(file).mkdir(exist_ok=True)
    with replacing(path) as draft:
        file.at(draft).fill(db)


def save_dated(file: Database, db: sqlite3.Connection, machine: str) -> None:
    """Keep a computer's copy under this moment's date too, and remove some of its older ones."""
    save(file, db, _dated(file, dt.datetime.now(), machine))
    oldest_first = dated_copies(file, f"-{machine}")
    last_of_day = {made.date(): path for path, made in oldest_first.items()}
    wanted = {*list(oldest_first)[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}
    for path in oldest_first.keys() - wanted:
        path.unlink(missing_ok=True)


def keep_for_good(file: Database, source: Path, before: str) -> None:
    """Keep a file as it is `before` something happens to it, under the date of its last change."""
    changed = dt.datetime.fromtimestamp(source.stat().st_mtime)
    with file.at(source).connection("ro") as db:
        save(file, db, _dated(file, changed, f"before-{before}"))


def keep_before_conversion(file: Database) -> None:
    """Keep a club file of an older format, or refuse to convert it."""
    try:
        keep_for_good(file, file.path, "conversion")
    except (OSError, StorageError) as error:
        raise StorageError("backups.not_converted", path=file.path, cause=error) from error


def _dated(file: Database, moment: dt.datetime, mark: str) -> Path:
    return folder_of(file) / f"{file.path.stem}-{moment:{STAMP}}-{mark}.db"
