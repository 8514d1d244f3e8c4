"""Whether a club file can be read from end to end."""

import sqlite3

from boerenstats.club.storage import listing
from boerenstats.club.storage.documents import document_of
from boerenstats.club.storage.reading import read_rounds
from boerenstats.files import DamagedError, Database

_COLUMNS = """SELECT owner.name, part.name, part.type, "notnull", dflt_value, pk
              FROM sqlite_master AS owner, pragma_table_info(owner.name) AS part
              WHERE owner.type = 'table'"""


def check_sound(file: Database, db: sqlite3.Connection) -> None:
    """Raise `DamagedError` unless the pages, the tables and every game of this club are whole.

    SQLite's own checks pass a file in which `10+2t` has become `10+2u`, so each game is read.
    """
    file.check(db, "integrity_check")
    with file.in_memory() as new:
        for table, column, *_ in set(new.execute(_COLUMNS)) - set(db.execute(_COLUMNS)):
            raise DamagedError("files.damaged", path=file.path, cause=f"{table}.{column}")
    for table, *_ in db.execute("PRAGMA foreign_key_check"):
        raise DamagedError("files.damaged", path=file.path, cause=table)
    document_of(db)
    read_rounds(db, "1", {})
    listing.games(db, deleted=False)
