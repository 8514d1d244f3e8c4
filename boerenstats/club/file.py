"""The club file, and the format versions that it has had."""

import os
from pathlib import Path

from boerenstats.club import backups, machines
from boerenstats.files import Database, clean_path, home_folder

_VERSIONS = ("version_1.sql", "version_2.sql")


def club_file(path: str | os.PathLike[str] | None = None, what: str = "path") -> Database:
    """The club file at this path, by default in the home folder. It is not opened yet."""
    place = home_folder() / "club.db" if path is None else clean_path(path, what).absolute()
    scripts = tuple(Path(__file__).with_name(name).read_text("utf-8") for name in _VERSIONS)
    owner = int.from_bytes(b"BrCl")
    return Database(place, owner, scripts, backups.keep_before_conversion, machines.sign_in)
