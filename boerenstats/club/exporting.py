"""The club as a file to take elsewhere, and back."""

import os
import sqlite3

from boerenstats import sheets
from boerenstats.club import players, tables
from boerenstats.club.errors import ClubError
from boerenstats.club.reading import read_rounds
from boerenstats.files import Database
from boerenstats.scoring.names import name_key
from boerenstats.text import Words


def export(file: Database, path: str | os.PathLike[str], language: str | None) -> None:
    """Save the club in the format that the file's name asks for."""
    sheets.save(bytes_of(file, sheets.format_of(path), Words(language)), path)


def bytes_of(file: Database, suffix: str, words: Words) -> bytes:
    """The contents of an export."""
    with file.reading() as db:
        held = _document(db) if suffix == ".json" else read_rounds(db, "NOT deleted", {})
    if isinstance(held, sheets.Document):
        return sheets.dumps(held).encode()
    return sheets.bytes_of(held, suffix, words)


def _document(db: sqlite3.Connection) -> sheets.Document:
    whole = sheets.Document(merges=players.merges(db))
    listed = db.execute("SELECT game, id, deleted, changed FROM games ORDER BY game").fetchall()
    for number, game, deleted, changed in listed:
        whole.games.append(tables.load(db, number, merged=False)[0])  # a merge can be undone
        if deleted:
            whole.deleted.add(game)
        if changed is not None:
            whole.changed[game] = changed
    return whole


def restore(file: Database, whole: sheets.Document) -> None:
    """Fill a club that has no games."""
    with file.writing() as db:
        if db.execute("SELECT 1 FROM games").fetchone():
            raise ClubError("sheets.club_not_empty", path=file.path)
        db.execute("DELETE FROM players")
        for facts in whole.games:
            state = facts.id in whole.deleted, whole.changed.get(facts.id), tables.insert(db, facts)
            db.execute("UPDATE games SET deleted = ?, changed = ? WHERE game = ?", state)
        for pair in whole.merges.items():
            spellings = [(name, name_key(name)) for name in pair]
            db.executemany("INSERT OR IGNORE INTO players (name, key) VALUES (?, ?)", spellings)
            db.execute(
                """UPDATE players SET merged_into = (SELECT id FROM players WHERE key = ?)
                   WHERE key = ?""",
                (spellings[1][1], spellings[0][1]),
            )
