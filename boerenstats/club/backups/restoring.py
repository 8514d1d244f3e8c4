"""Putting a backup in the place of the club file, which is set aside and never deleted."""

import datetime as dt
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from boerenstats.club.backups import exchange, folder
from boerenstats.club.backups.keeper import Keeper
from boerenstats.club.backups.soundness import check_sound
from boerenstats.club.errors import ClubError
from boerenstats.files import Database, StorageError, clean_path, replacing, well_formed
from boerenstats.files.errors import BusyError
from boerenstats.text import Message


class Backup(NamedTuple):
    """One backup, and what it holds."""

    path: Path
    made: dt.datetime
    is_latest: bool  # it is a computer's own copy, and not one to go back to
    games: int | None = None  # None if it cannot be read
    last_day: dt.date | None = None  # of those games

    @property
    def contents(self) -> list[Message]:
        """What it holds, in a few phrases."""
        if self.games is None:
            return [Message("backups.unreadable")]
        until = [Message("backups.until", date=self.last_day)] if self.last_day else []
        latest = [Message("backups.up_to_date")] if self.is_latest else []
        return [Message("common.games", count=self.games), *until, *latest]


def listed(keeper: Keeper) -> Iterator[Backup]:
    """The computers' copies, and then the dated ones, newest first. Each is read to its end."""
    keeper.renew()
    file = keeper.file
    times = {path: path.stat().st_mtime for path in folder.latest_copies(file)}
    found = [Backup(path, dt.datetime.fromtimestamp(at), True) for path, at in times.items()]
    found += [Backup(path, made, False) for path, made in folder.dated_copies(file).items()]
    for backup in sorted(found, key=lambda one: (one.is_latest, one.made), reverse=True):
        with suppress(StorageError), file.at(backup.path).loaded() as db, well_formed():
            check_sound(file.at(backup.path), db)
            games, day = db.execute(
                "SELECT count(*), max(date) FROM games WHERE NOT deleted"
            ).fetchone()
            backup = backup._replace(games=games, last_day=day and dt.date.fromisoformat(day))
        yield backup


def latest(keeper: Keeper) -> Path:
    """The newest backup that can be read."""
    for backup in listed(keeper):
        if backup.games is not None:
            return backup.path
    raise ClubError("backups.none", folder=folder.folder_of(keeper.file))


def restore(keeper: Keeper, backup: str | os.PathLike[str] | None) -> Message | None:
    """Make a backup the club file, and say where the file is that it replaced, if any.

    Without a `backup`, or with a computer's own copy, the club then takes in all later changes.
    Any other is one to go back to. Whenever this is cut short, there is the old club or the new.
    """
    file, path = keeper.file, latest(keeper) if backup is None else clean_path(backup)
    copies = folder.latest_copies(file)
    path = next((p for p in (*copies, *folder.dated_copies(file)) if p.name == str(path)), path)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise StorageError("backups.no_such", path=path)
    keeper.renew(at_once=True)
    with file.at(path).loaded() as db:
        check_sound(file.at(path), db)
        try:
            if backup is not None and not any(map(path.samefile, copies)):
                db.execute("BEGIN")
                overrule_copies(keeper, db)
                db.execute("COMMIT")
            file.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file.path) as draft:
                file.at(draft).fill(db)
                return _set_aside(file)
        except OSError as error:
            cause = error.strerror
            raise StorageError("backups.not_restored", path=file.path, cause=cause) from error


def overrule_copies(keeper: Keeper, db: sqlite3.Connection) -> None:
    """Make a database later than all that the copies have, which one of them keeps for good."""
    later = keeper.news(exchange.known_in(db), folder.latest_copies(keeper.file))
    if later and keeper.copy.path.exists():
        with suppress(StorageError):  # a damaged copy holds nothing to keep
            folder.keep_for_good(keeper.file, keeper.copy.path, "restore")
    exchange.overrule(db, later)
    exchange.stamp(db)


def _set_aside(file: Database) -> Message | None:
    """Copy the club file to a new name. Its journal goes along, or it would spoil the next file."""
    try:
        with file.connection("rw") as db:  # this waits for a tap, or takes half a one back
            db.execute("BEGIN IMMEDIATE")
    except BusyError:
        raise
    except StorageError:
        pass  # a file that cannot be read is set aside all the same
    key = "backups.set_aside" if _is_sound(file) else "backups.damaged_set_aside"
    stem = f"{file.path.stem}-set-aside-{dt.datetime.now():{folder.STAMP}}"
    names = (file.path.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    aside = next(path for path in names if not path.exists())
    if file.path.exists():
        with replacing(aside) as draft:
            shutil.copyfile(file.path, draft)  # SQLite may not be able to read it
    for suffix in ("-journal", "-wal"):
        with suppress(FileNotFoundError):
            Path(f"{file.path}{suffix}").replace(f"{aside}{suffix}")
    return Message(key, path=aside) if aside.exists() else None


def _is_sound(file: Database) -> bool:
    with suppress(StorageError), file.loaded() as db, well_formed():
        check_sound(file, db)
        return True
    return False
