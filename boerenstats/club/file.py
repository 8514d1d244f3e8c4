"""The club file, and the format versions that it has had."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from boerenstats.club.backups.folder import keep_before_conversion
from boerenstats.club.backups.keeper import Keeper, keeper_of
from boerenstats.files import Database, clean_path, home_folder, machine_id

_VERSIONS = ("version_1.sql", "version_2.sql", "version_3.sql")


@dataclass(frozen=True)
class ClubFile(Database):
    """A club file that catches up with its backups before each use, and renews them after."""

    keeper: Keeper = field(kw_only=True)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        self.keeper.catch_up()
        with self.keeper.file.reading() as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.keeper.changing() as db:
            yield db


def bare_file(path: Path) -> Database:
    """A file in the club's format, without regard to any backups."""
    scripts = tuple(Path(__file__).with_name(name).read_text("utf-8") for name in _VERSIONS)
    return Database(path, int.from_bytes(b"BrCl"), scripts, keep_before_conversion)


def club_file(path: str | os.PathLike[str] | None = None) -> ClubFile:
    """The club file at this path, by default in the home folder. It is not opened yet."""
    bare = bare_file(home_folder() / "club.db" if path is None else clean_path(path).absolute())
    return ClubFile(**vars(bare), keeper=keeper_of(bare, machine_id()))
