"""The club's players: their spellings, renames and merges."""

import sqlite3
from collections.abc import Iterable

from boerenstats.club.errors import ClubError
from boerenstats.scoring.names import clean_name, name_key


def enrol(db: sqlite3.Connection, names: Iterable[str]) -> dict[str, int]:
    """The ids of the names at one table. New names become players."""
    ids: dict[str, int] = {}
    people: dict[int, str] = {}
    for name in names:
        _forget_if_unused(db, name)
        db.execute(
            "INSERT OR IGNORE INTO players (name, key) VALUES (?, ?)", (name, name_key(name))
        )
        ids[name], person = _look_up(db, name)
        if people.setdefault(person, name) != name:
            raise ClubError("club.one_person_twice", player=name, other=people[person])
    return ids


def rename(db: sqlite3.Connection, name: str, new_name: str) -> None:
    """Give a player another name in every game."""
    new_name = clean_name(new_name)
    _, person = _look_up(db, name)
    if name_key(new_name) != name_key(name):
        _forget_if_unused(db, new_name)
    taken = db.execute(
        "SELECT 1 FROM players WHERE key = ? AND id != ?", (name_key(new_name), person)
    )
    if taken.fetchone():
        raise ClubError("club.name_taken", player=new_name)
    db.execute(
        "UPDATE players SET name = ?, key = ? WHERE id = ?", (new_name, name_key(new_name), person)
    )
    _revise_games_of(db, person)


def merge(db: sqlite3.Connection, name: str, into: str) -> None:
    """Count one name as another player's. A name that is new is remembered for later imports."""
    name = clean_name(name)
    _, kept = _look_up(db, into)
    db.execute("INSERT OR IGNORE INTO players (name, key) VALUES (?, ?)", (name, name_key(name)))
    _, merged = _look_up(db, name)
    if merged == kept:
        raise ClubError("club.already_one", player=name, other=into)
    if db.execute(f"{_GAMES_OF} INTERSECT {_GAMES_OF}", (merged, kept)).fetchone():
        raise ClubError("club.sat_together", player=name, other=into)
    _revise_games_of(db, merged)
    db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (kept, merged))


def unmerge(db: sqlite3.Connection, name: str) -> None:
    """Make a merged name a player of its own again, with the games that it came with."""
    player, person = _look_up(db, name)
    if player == person:
        raise ClubError("club.not_merged", player=name)
    db.execute("UPDATE players SET merged_into = NULL WHERE id = ?", (player,))
    _revise_games_of(db, player)


def merges(db: sqlite3.Connection) -> dict[str, str]:
    """Each merged name, and the name that it was merged into."""
    query = """SELECT merged.name, kept.name FROM players AS merged
               JOIN players AS kept ON kept.id = merged.merged_into ORDER BY merged.id"""
    return dict(db.execute(query))


def regulars(db: sqlite3.Connection) -> list[str]:
    """Everyone who has a game, those of the latest games first."""
    query = """SELECT name, (
                   SELECT game FROM seats JOIN games USING (game)
                   WHERE seats.player = names.player AND NOT deleted ORDER BY seats.game DESC
               ) AS latest
               FROM names WHERE latest IS NOT NULL ORDER BY latest DESC, player"""
    return list(dict.fromkeys(name for name, _ in db.execute(query)))


_GAMES_OF = "SELECT game FROM seats JOIN names USING (player) WHERE person = ?"


def _look_up(db: sqlite3.Connection, name: str) -> tuple[int, int]:
    """The id of this spelling, and of the person whom it stands for."""
    query = "SELECT player, person FROM names JOIN players ON id = player WHERE key = ?"
    found = db.execute(query, (name_key(clean_name(name)),)).fetchone()
    if found is None:
        raise ClubError("club.no_such_player", player=name)
    return found[0], found[1]


def _forget_if_unused(db: sqlite3.Connection, name: str) -> None:
    """A name that was typed and undone must not hold on to its spelling."""
    db.execute(
        """DELETE FROM players WHERE key = ? AND merged_into IS NULL
           AND NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id)
           AND NOT EXISTS (SELECT 1 FROM players AS other WHERE other.merged_into = players.id)""",
        (name_key(name),),
    )


def _revise_games_of(db: sqlite3.Connection, person: int) -> None:
    """Make whoever has one of these games open read it again."""
    db.execute(f"UPDATE games SET revision = revision + 1 WHERE game IN ({_GAMES_OF})", (person,))
