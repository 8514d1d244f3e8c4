"""Putting a backup in the place of the club file, which is set aside and never deleted."""

import datetime as dt
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from boerenstats.club import backups
from boerenstats.club.errors import ClubError
from boerenstats.club.holdings import Held, forgo, held_in, lacking
from boerenstats.club.soundness import check_sound
from boerenstats.files import Database, StorageError, clean_path, replacing, well_formed
from boerenstats.text import Message


class Backup(NamedTuple):
    """One backup, and what it holds."""

    path: Path
    made: dt.datetime
    games: int | None = None  # None if it cannot be read
    last_day: dt.date | None = None  # of those games
    missing: int | None = None  # how many of them the club lacks; None if that cannot be opened

    @property
    def contents(self) -> list[Message]:
        """What it holds, in a few phrases."""
        if self.games is None:
            return [Message("club.backup_unreadable")]
        until = [Message("club.backup_until", date=self.last_day)] if self.last_day else []
        missing = [Message("club.backup_missing", count=self.missing)] if self.missing else []
        return [Message("club.backup", count=self.games), *until, *missing]


def listed(file: Database) -> Iterator[Backup]:
    """The backups of a club file, newest first. Each is read from end to end."""
    held = None
    with suppress(StorageError), file.connection("rw") as db:
        held = held_in(db)
    for path, made in reversed(backups.copies(file).items()):
        try:
            with _at(file, path).in_memory(_contents(file, path)) as db, well_formed():
                check_sound(_at(file, path), db)
                games = lacking(held_in(db), [])
                days = (dt.date.fromisoformat(game.date) for game in games if game.date)
                last = max(days, default=None)
        except StorageError:
            yield Backup(path, made)
        else:
            yield Backup(
                path, made, len(games), last, None if held is None else len(lacking(games, held))
            )


def latest(file: Database) -> Path:
    """The newest backup that can be read."""
    for backup in listed(file):
        if backup.games is not None:
            return backup.path
    raise ClubError("club.no_backups", folder=backups.folder_of(file))


def restore(file: Database, backup: str | os.PathLike[str]) -> Path | None:
    """Make a backup the club file, and give the path of the file that it replaced, if any.

    The backup is checked first. Whenever this is cut short, there is the old club or the new.
    """
    path = clean_path(backup)
    path = next((known for known in backups.copies(file) if known.name == str(path)), path)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise StorageError("club.no_such_backup", path=path)
    with _at(file, path).in_memory(_contents(file, path)) as db:
        check_sound(_at(file, path), db)
        forgo(db, _played_since(file, path))
        contents = db.serialize()
    try:
        file.path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file.path) as draft:
            draft.write_bytes(contents)
            return _set_aside(file)
    except OSError as error:
        raise StorageError("club.not_restored", path=file.path, cause=error.strerror) from error


def _at(file: Database, path: Path) -> Database:
    return replace(file, path=path)


def _contents(file: Database, path: Path) -> bytes:
    with _at(file, path).connection("ro") as db:
        db.execute("BEGIN")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError("files.not_a_database", path=path)
        return db.serialize()


def _played_since(file: Database, backup: Path) -> list[Held]:
    """The games in the backups after this one, which whoever goes back to it does without."""
    every = [path.resolve() for path in backups.copies(file)]
    later = every[every.index(backup.resolve()) :] if backup.resolve() in every else []
    return [game for path in later[1:] for game in backups.games_in(file, path) or ()]


def _set_aside(file: Database) -> Path | None:
    """Copy the club file to a new name. Its journal goes along, or it would spoil the next file."""
    try:
        with file.connection("rw") as db:  # this waits for a tap, or takes half a one back
            db.execute("BEGIN IMMEDIATE")
    except StorageError as error:
        if error.key == "files.busy":
            raise
    stem = f"{file.path.stem}-set-aside-{dt.datetime.now():{backups.STAMP}}"
    names = (file.path.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    aside, journal = next(path for path in names if not path.exists()), Path(f"{file.path}-journal")
    if file.path.exists():
        with replacing(aside) as draft:
            shutil.copyfile(file.path, draft)
    if journal.exists():
        journal.replace(f"{aside}-journal")
    return aside if aside.exists() else None
