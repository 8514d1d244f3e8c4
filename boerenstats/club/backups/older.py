"""What a computer with an older boerenstats changed after another had converted the club.

Such a computer keeps no copy of its own, and a sync service overwrites its `club.db`. Its dated
backups stay, and what is new in them shows against the club as it was before the conversion.
"""

import datetime as dt
import hashlib
import json
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

from boerenstats.club.backups import exchange, folder, items
from boerenstats.club.backups.exchange import Parcel
from boerenstats.club.backups.items import Item
from boerenstats.club.backups.versions import Vector, Version
from boerenstats.files import Database, StorageError

_BEFORE_CONVERSION = "-before-conversion"


def late_backups(file: Database) -> list[Path]:
    """The backups that an older boerenstats made of a later club than the first one converted."""
    if not (backups := folder.dated_copies(file, mark="")):
        return []
    first = min(folder.dated_copies(file, _BEFORE_CONVERSION).values(), default=dt.datetime.max)
    return [path for path, made in backups.items() if made > first]


def changes_in(file: Database, backup: Path) -> Parcel:
    """The items of such a backup that no converted file had. Any computer gives them one vector."""
    parcel: Parcel = {}
    with suppress(StorageError), ExitStack() as opened:
        db, *converted = (
            opened.enter_context(file.at(path).loaded())
            for path in (backup, *folder.dated_copies(file, _BEFORE_CONVERSION))
        )
        same = _game_states(db) & set().union(*map(_game_states, converted))
        for item in exchange.known_in(db).keys() - {Item(state[0], "game") for state in same}:
            with suppress(sqlite3.DataError):  # a damaged item stays behind
                items.check(db, item)
                (version,) = exchange.versions_of(db, item)
                if all(items.read(other, item) != version.contents for other in converted):
                    text = json.dumps(version.contents.value, sort_keys=True)
                    writer = hashlib.sha256(text.encode()).hexdigest()[:12]
                    vector = Vector({writer: max(version.vector.moment, 1)})
                    parcel[item] = [Version(vector, version.contents)]
    return parcel


def _game_states(db: sqlite3.Connection) -> set[tuple[str, ...]]:
    """What changes with each change to a game, and is quicker to compare than its rows."""
    return set(db.execute("SELECT uid, revision, changed, deleted FROM games"))
