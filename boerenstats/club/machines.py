"""Noticing that two machines write one club, as they do through a synced folder."""

import platform
from contextlib import suppress
from urllib.parse import quote, unquote

from boerenstats.club.backups import folder_of
from boerenstats.files import Database
from boerenstats.text import BoerenstatsWarning, warn


def sign_in(file: Database) -> None:
    """Leave this machine's name with the backups, and warn once if another has left its own.

    Each name is an empty file, and holds the warning once that was given. In the club file the
    names would be overwritten by the very syncing that they are to show.
    """
    folder = folder_of(file) / f"{file.path.stem}-machines"
    name = platform.node().partition(".")[0].lower()  # a Mac adds the name of each network
    own = folder / f"{quote(name, safe='')}.machine"
    with suppress(OSError):  # scoring goes on without it
        if not own.exists():
            folder_of(file).mkdir(exist_ok=True)
            folder.mkdir(exist_ok=True)
            own.touch()
        marks = sorted(folder.glob("*.machine"))
        if len(marks) > 1 and not any(mark.stat().st_size for mark in marks):
            names = [unquote(mark.stem) for mark in marks]
            warning = BoerenstatsWarning("club.two_machines", machines=names, path=file.path.parent)
            own.write_text(str(warning), "utf-8")
            warn(warning)
