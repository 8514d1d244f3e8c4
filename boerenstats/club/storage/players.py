"""The club's players: their spellings, renames, merges, colours and retirements."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Mapping

from boerenstats.club.errors import ClubError
from boerenstats.files import well_formed
from boerenstats.scoring.colors import PALETTE, clean_color
from boerenstats.scoring.game_ids import random_id
from boerenstats.scoring.limits import check_new_names, long_names
from boerenstats.scoring.names import clean_name, name_key

_LATELY = 60  # seats
_TOO_PALE = 0xE0  # in red, green and blue alike: pictures are on white

# The games of the person with this id. The view `names` would go through every player.
GAMES_OF = """WITH RECURSIVE spellings (player) AS (
                  VALUES (:person)
                  UNION SELECT id FROM spellings JOIN players ON merged_into = player
              ) SELECT game FROM spellings JOIN seats USING (player)"""
UNUSED = """merged_into IS NULL AND NOT in_undo
    AND NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM apart WHERE players.id IN (player, other))
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM versions WHERE versions.key = players.uid)
    AND NOT EXISTS (SELECT 1 FROM players AS other WHERE other.merged_into = players.id)"""


def enrol(db: sqlite3.Connection, names: Iterable[str]) -> dict[str, int]:
    """The ids of the names at one table. New names become players."""
    ids: dict[str, int] = {}
    people: dict[int, str] = {}
    for name in names:
        _forget_if_unused(db, name)
        ids[name], person = note_name(db, name, people)
        if people.setdefault(person, name) != name:
            raise ClubError("club.one_person_twice", player=name, other=people[person])
    return ids


def check_newcomers(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Refuse a typed name that is too long, unless the club has it from an earlier release."""
    known = "SELECT 1 FROM players WHERE key = ?"
    check_new_names(
        n for n in long_names(names) if not db.execute(known, (name_key(n),)).fetchone()
    )


def note_name(db: sqlite3.Connection, name: str, beside: Iterable[int] = ()) -> tuple[int, int]:
    """As `look_up`, but a new name becomes a player, in another colour than those `beside` them."""
    key = name_key(name)
    if not db.execute("SELECT 1 FROM players WHERE key = ?", (key,)).fetchone():
        uid = first_uid(name)
        if db.execute("SELECT 1 FROM players WHERE uid = ?", (uid,)).fetchone():
            uid = random_id()  # an earlier Otto was renamed
        given_out = db.execute("SELECT 1 FROM players WHERE id >= ?", (len(PALETTE),)).fetchone()
        new = name, key, uid, given_out and _rarest_color(db, beside)
        db.execute("INSERT INTO players (name, key, uid, color) VALUES (?, ?, ?, ?)", new)
    return look_up(db, name)


def first_uid(name: str) -> str:
    """The uid of the first to have a name: two computers that each meet an Otto mean the same."""
    return name_key(name).encode().hex()


def rename(db: sqlite3.Connection, name: str, new_name: str) -> None:
    """Give a player another name in every game, and remember the former one for imports."""
    new_name = clean_name(new_name)
    check_newcomers(db, [new_name])
    _, person = look_up(db, name)
    if name_key(new_name) != name_key(name):
        _forget_if_unused(db, new_name)
    taken = db.execute(
        "SELECT 1 FROM players WHERE key = ? AND id != ?", (name_key(new_name), person)
    )
    if taken.fetchone():
        raise ClubError("club.name_taken", player=new_name)
    old, text = db.execute("SELECT name, former FROM players WHERE id = ?", (person,)).fetchone()
    with well_formed():
        had = json.loads(text) | {old: time.time()}
    former = {one: at for one, at in had.items() if name_key(one) != name_key(new_name)}
    values = new_name, name_key(new_name), json.dumps(former), person
    db.execute("UPDATE players SET name = ?, key = ?, former = ? WHERE id = ?", values)
    revise_games_of(db, person)


def merge(db: sqlite3.Connection, name: str, into: str) -> set[str]:
    """Count one name as another player's, and give the ids of the games that it had.

    A name that is new is remembered for later imports.
    """
    name = clean_name(name)
    _, kept = look_up(db, into)
    _, merged = note_name(db, name)
    if merged == kept:
        raise ClubError("club.already_one", player=name, other=into)
    others = db.execute(
        f"SELECT DISTINCT player FROM seats WHERE game IN ({GAMES_OF})", {"person": merged}
    )
    if any(person_of(db, other)[0] == kept for (other,) in others.fetchall()):
        raise ClubError("club.sat_together", player=name, other=into)
    rivals = """SELECT 1 FROM competitions, json_each(plan, '$.sessions') AS session,
                json_each(session.value, '$.players') AS entrant
                JOIN names ON names.player = CAST(entrant.value AS INTEGER) WHERE person IN (?, ?)
                GROUP BY competition, session.key HAVING count(DISTINCT person) = 2"""
    if db.execute(rivals, (kept, merged)).fetchone():
        raise ClubError("compete.both_entered", player=name, other=into)
    db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (kept, merged))
    return revise_games_of(db, merged)


def unmerge(db: sqlite3.Connection, name: str) -> None:
    """Make a merged name a player of its own again, with its games. The two are kept apart."""
    player, person = look_up(db, name)
    if player == person:
        raise ClubError("club.not_merged", player=name)
    db.execute("UPDATE players SET merged_into = NULL WHERE id = ?", (player,))
    set_apart(db, player, person)
    revise_games_of(db, player)


def set_apart(db: sqlite3.Connection, player: int, other: int) -> None:
    """Note that the spellings with these ids are two people."""
    db.execute("INSERT OR IGNORE INTO apart VALUES (?, ?)", sorted((player, other)))


def merges(db: sqlite3.Connection) -> dict[str, str]:
    """Each merged name, and the name that it was merged into."""
    query = """SELECT merged.name, kept.name FROM players AS merged
               JOIN players AS kept ON kept.id = merged.merged_into ORDER BY merged.id"""
    return dict(db.execute(query))


def regulars(db: sqlite3.Connection) -> list[str]:
    """Everyone who has a game, those of the latest games first, whenever those were added."""
    query = """SELECT name, (
                   SELECT max(ifnull(date, '') || printf(' %010d', game))
                   FROM seats JOIN games USING (game)
                   WHERE seats.player = names.player AND NOT deleted
               ) AS latest
               FROM names WHERE latest IS NOT NULL ORDER BY latest DESC, player"""
    return list(dict.fromkeys(name for name, _ in db.execute(query)))


def retired(db: sqlite3.Connection) -> list[str]:
    """The names that are retired. A merged one has no say until it is a player again."""
    return [name for (name,) in db.execute("SELECT name FROM players WHERE retired ORDER BY key")]


def retire(db: sqlite3.Connection, name: str, *, retired: bool) -> None:
    """Stop offering a player for new games, or offer them again."""
    _, person = look_up(db, name)
    db.execute("UPDATE players SET retired = ? WHERE id = ?", (1 if retired else None, person))


def take_retired(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Retire those of these names who are players here, as they were elsewhere."""
    db.executemany("UPDATE players SET retired = 1 WHERE key = ?", zip(map(name_key, names)))


def colors(db: sqlite3.Connection, names: Iterable[str] | None = None) -> dict[str, str]:
    """The colours of these players, or of all. Unless one was chosen, it follows from their id."""
    keys = [name_key(name) for name in names or ()]
    in_use = """EXISTS (SELECT 1 FROM seats WHERE player = players.id)
                OR id IN (SELECT merged_into FROM players)"""
    asked = in_use if names is None else f"key IN ({', '.join('?' * len(keys))})"
    query = f"SELECT id, name, color FROM players WHERE merged_into IS NULL AND ({asked})"
    with well_formed():
        return {
            name: clean_color(color or PALETTE[(player - 1) % len(PALETTE)])
            for player, name, color in db.execute(f"{query} ORDER BY id", keys)
        }


def _rarest_color(db: sqlite3.Connection, at_the_table: Iterable[int]) -> str:
    """For a newcomer when all colours are given out: the one that was seen least of late."""
    lately = db.execute("SELECT player FROM seats ORDER BY game DESC LIMIT ?", (_LATELY,))
    seats = Counter(player for (player,) in lately) + Counter(dict.fromkeys(at_the_table, _LATELY))
    names = {player: person_of(db, player)[1] for player in seats}
    theirs, seen = colors(db, names.values()), Counter[str]()
    for player, count in seats.items():
        seen[theirs[names[player]]] += count
    return min(reversed(PALETTE), key=seen.__getitem__)


def recolor(db: sqlite3.Connection, name: str, color: object) -> None:
    """Choose a player's colour, or with None give them the one that goes with their id."""
    _, person = look_up(db, name)
    chosen = None if color is None else clean_color(color)
    if chosen and min(bytes.fromhex(chosen[1:])) >= _TOO_PALE:
        raise ClubError("club.too_pale", player=name)
    db.execute("UPDATE players SET color = ? WHERE id = ?", (chosen, person))
    revise_games_of(db, person)


def take_colors(db: sqlite3.Connection, given: Mapping[str, str]) -> None:
    """Give those of these names who are players here the colour that they had elsewhere."""
    pairs = [(color, name_key(name)) for name, color in given.items()]
    db.executemany("UPDATE players SET color = ? WHERE key = ?", pairs)


def person_of(db: sqlite3.Connection, player: int, *, merged: bool = True) -> tuple[int, str]:
    """The id and name of the person whom a spelling stands for; or of the spelling itself."""
    query = """WITH RECURSIVE chain (id, name, next) AS (
                   SELECT id, name, CASE WHEN ? THEN merged_into END FROM players WHERE id = ?
                   UNION
                   SELECT players.id, players.name, merged_into FROM chain
                   JOIN players ON players.id = next
               ) SELECT id, name FROM chain WHERE next IS NULL"""
    with well_formed():
        person, name = db.execute(query, (merged, player)).fetchone()
    return person, name


def look_up(db: sqlite3.Connection, name: str) -> tuple[int, int]:
    """The id of this spelling, and of the person whom it stands for."""
    query = "SELECT id FROM players WHERE key = ?"
    found = db.execute(query, (name_key(clean_name(name)),)).fetchone()
    if found is None:
        raise ClubError("club.no_such_player", player=name)
    return found[0], person_of(db, found[0])[0]


def _forget_if_unused(db: sqlite3.Connection, name: str) -> None:
    """A name that was typed and undone must not hold on to its spelling."""
    db.execute(f"DELETE FROM players WHERE key = ? AND {UNUSED}", (name_key(name),))


def revise_games_of(db: sqlite3.Connection, person: int) -> set[str]:
    """Make whoever has one of these games open read it again, and give their ids."""
    theirs, values = f"game IN ({GAMES_OF})", {"person": person}
    db.execute(f"UPDATE games SET revision = revision + 1 WHERE {theirs}", values)
    return {game for (game,) in db.execute(f"SELECT id FROM games WHERE {theirs}", values)}
