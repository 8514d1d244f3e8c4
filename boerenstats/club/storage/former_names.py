"""The names that players had before a rename, by which old sheets and exports know them."""

import json
import sqlite3
from collections.abc import Iterator, Mapping

from boerenstats.club.storage import players
from boerenstats.copies.document import Past
from boerenstats.files import well_formed
from boerenstats.scoring.game_ids import random_id
from boerenstats.scoring.names import name_key


@well_formed()
def pasts(db: sqlite3.Connection) -> dict[str, Past]:
    """The past of each player whose name does not tell it."""
    return {
        name: Past(uid, dict(json.loads(former)))
        for name, uid, former in db.execute("SELECT name, uid, former FROM players").fetchall()
        if former != "{}" or uid != players.first_uid(name)
    }


def take_pasts(db: sqlite3.Connection, given: Mapping[str, Past]) -> None:
    """Give the players of these names the past that they had in an export."""
    ids = {players.note_name(db, name)[0]: past for name, past in given.items()}
    for player in ids:  # two may have swapped names
        db.execute("UPDATE players SET uid = ? WHERE id = ?", (random_id(), player))
    for player, (uid, former) in ids.items():
        db.execute("UPDATE OR IGNORE players SET uid = ? WHERE id = ?", (uid, player))
        db.execute("UPDATE players SET former = ? WHERE id = ?", (json.dumps(former), player))


@well_formed()
def bearers(db: sqlite3.Connection) -> dict[str, str]:
    """By the key of each former name that nobody has now, the player who had it last."""
    in_use = f"SELECT 1 FROM players WHERE key = ? AND NOT ({players.UNUSED})"
    return {
        key: name
        for _, key, name in sorted(_renames(db))
        if not db.execute(in_use, (key,)).fetchone()
    }


@well_formed()
def all_of(db: sqlite3.Connection) -> dict[str, list[str]]:
    """For each person who was renamed, the keys of their former names, whoever has those now."""
    found: dict[str, list[str]] = {}
    for _, key, name in _renames(db):
        found.setdefault(players.person_of(db, players.look_up(db, name)[0])[1], []).append(key)
    return found


def _renames(db: sqlite3.Connection) -> Iterator[tuple[float, str, str]]:
    """When a name was given up, its key, and what that player is called now."""
    for name, former in db.execute("SELECT name, former FROM players WHERE former != '{}'"):
        yield from ((float(at), name_key(old), name) for old, at in json.loads(former).items())
