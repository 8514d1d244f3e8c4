"""The club's own name, colour and logo."""

import sqlite3

from boerenstats.copies.insignia import Insignia, clean_insignia
from boerenstats.files import well_formed


@well_formed()
def insignia_in(db: sqlite3.Connection, *keys: str) -> Insignia:
    """Those that the club has: of these `keys`, or of all."""
    rows = db.execute("SELECT key, value FROM insignia WHERE value IS NOT NULL ORDER BY key")
    return clean_insignia({key: value for key, value in rows if key in keys or not keys})


def note(db: sqlite3.Connection, given: Insignia, *, replace: bool = True) -> None:
    """Keep these. Without `replace`, one that the club has chosen or cleared stays so."""
    upsert = "INSERT INTO insignia VALUES (?, ?) ON CONFLICT (key)"
    upsert += " DO UPDATE SET value = excluded.value" if replace else " DO NOTHING"
    db.executemany(upsert, given.items())
