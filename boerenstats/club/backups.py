"""Dated copies of the club file, in the folder `backups` beside it."""

import datetime as dt
import re
import sqlite3
import time
import warnings
from contextlib import closing
from pathlib import Path

from boerenstats.files import Database, StorageError, replacing
from boerenstats.text import BoerenstatsWarning

PAUSE = 600  # seconds between copies, so that a script that plays many games stays quick
LATEST_KEPT = 3
DAYS_KEPT = 5  # and the last copy of each of this many days on which there was one


def copies(file: Database) -> list[Path]:
    """The backups of a club file, oldest first."""
    name = re.compile(re.escape(file.path.stem) + r"-\d{4}-\d\d-\d\d-\d{6}\.db")
    found = (file.path.parent / "backups").glob("*.db")
    return sorted(path for path in found if name.fullmatch(path.name))


def keep(file: Database) -> None:
    """Make a copy if the club has changed since the last, and that was not just now.

    Scoring must go on without one, so a failure is only a warning.
    """
    try:
        last = max((path.stat().st_mtime for path in copies(file)), default=0.0)
        if last < file.path.stat().st_mtime and abs(time.time() - last) > PAUSE:
            _copy(file)
            _thin_out(copies(file))
    except (OSError, sqlite3.Error, StorageError) as error:
        warnings.warn(BoerenstatsWarning("club.no_backup", cause=error), stacklevel=2)


def _copy(file: Database) -> None:
    target = (
        file.path.parent / "backups" / f"{file.path.stem}-{dt.datetime.now():%Y-%m-%d-%H%M%S}.db"
    )
    with file.reading() as db:
        if not db.execute("SELECT 1 FROM rounds WHERE completed").fetchone():
            return
    target.parent.mkdir(exist_ok=True)
    with replacing(target) as draft, closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # a draft needs no way back
        with file.reading() as db:
            db.backup(copy)
        file.check(copy)  # a damaged copy must never push out a sound one


def _thin_out(oldest_first: list[Path]) -> None:
    last_of_day = {path.name.rpartition("-")[0]: path for path in oldest_first}
    kept = {*oldest_first[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}
    for path in set(oldest_first) - kept:
        path.unlink(missing_ok=True)
