"""A club as items that are read and written one at a time, in a form that suits any computer.

An item is a game, a competition, a player's name, colour, merge or retirement, two names that
are kept apart, an answer about sheets, or the club's name, colour or logo. Its contents name
players by their uid, since each file numbers them in its own way.
"""

import json
import sqlite3
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from boerenstats.club.storage import answers, insignia, plans, players, tables
from boerenstats.club.storage.tables import Translate, translated
from boerenstats.competitions.plans import TournamentPlan, plan_from, plan_to_dict
from boerenstats.files import well_formed
from boerenstats.scoring.game_ids import as_given, free_id

# By kind, their column.
OF_A_PLAYER = {"name": "name", "color": "color", "merge": "merged_into", "retired": "retired"}


class Item(NamedTuple):
    """Which part of a club."""

    key: str
    kind: str


@dataclass(frozen=True)
class Contents:
    """What an item holds, fit for JSON. Only the `value` counts when two are compared."""

    value: Any  # None for an item that is not there
    players: dict[str, Any] = field(compare=False)  # those it names, for a file that lacks them
    history: Any = field(default=None, compare=False)  # a game's id, time and undo; former names
    number: int = field(default=0, compare=False)  # games and competitions are added in this order


@well_formed()
def with_games_of(contents: Contents, other: Contents) -> Contents:
    """A tournament that has also opened the tables of another version. Others stay as they are."""
    values = contents.value, other.value
    if not all(isinstance(v, dict) and v.get("kind") == TournamentPlan.kind for v in values):
        return contents
    ours, theirs = map(plan_from, values)
    assert isinstance(ours, TournamentPlan) and isinstance(theirs, TournamentPlan)
    return replace(contents, value=plan_to_dict(ours.with_games_of(theirs)))


@well_formed()
def read(db: sqlite3.Connection, item: Item) -> Contents:
    """The contents of an item in this database."""
    named: dict[str, Any] = {}

    @cache
    def uid_of(player: int) -> str:
        query = "SELECT uid, id, name, color, in_undo FROM players WHERE id = ?"
        uid, *named[uid] = db.execute(query, (player,)).fetchone()
        return str(uid)

    if item.kind == "game":
        value, history, number = _read_game(db, item.key, uid_of)
        return Contents(value, named, history, number)
    if item.kind == "competition":
        plan = plans.stored_plan(db, item.key)
        query = "SELECT ifnull(max(competition), 0) FROM competitions WHERE id = ?"
        (number,) = db.execute(query, (item.key,)).fetchone()
        return Contents(plan and plan_to_dict(plan.renamed(uid_of)), named, number=number)
    if item.kind == "apart":
        pair = db.execute("SELECT player, other FROM pairs WHERE key = ?", (item.key,)).fetchone()
        return Contents(pair and sorted(map(uid_of, pair)), named)
    if item.kind == "answer":
        return Contents(answers.answer_to(db, item.key), named)
    if item.kind == "insignia":
        return Contents(insignia.insignia_in(db, item.key).get(item.key), named)
    value, history = _read_player(db, item, uid_of)
    return Contents(value, named, history)


def _read_player(db: sqlite3.Connection, item: Item, uid_of: Translate) -> tuple[Any, Any]:
    query = f"SELECT id, {OF_A_PLAYER[item.kind]}, former FROM players WHERE uid = ?"
    for player, value, former in db.execute(query, (item.key,)).fetchall():
        uid_of(player)
        history = dict(json.loads(former)) if item.kind == "name" else None
        return value and uid_of(value) if item.kind == "merge" else value, history
    return None, None


def check(db: sqlite3.Connection, item: Item) -> None:
    """Raise `sqlite3.DataError` for a game whose rows make no sense."""
    number = "SELECT game FROM games WHERE uid = ? AND ? = 'game'"
    for (game,) in db.execute(number, item).fetchall():
        tables.load(db, game, merged=False)


def _read_game(db: sqlite3.Connection, uid: str, uid_of: Translate) -> tuple[Any, Any, int]:
    query = "SELECT game, deleted, id, changed, revision FROM games WHERE uid = ?"
    if not (found := db.execute(query, (uid,)).fetchone()):
        return None, None, 0
    game, deleted, *about = found
    value = {"deleted": deleted} | tables.read_rows(db, game, uid_of)
    steps = db.execute("SELECT step, changes FROM undo WHERE game = ?", (game,))
    undo = [[step, _in_step(json.loads(text), uid_of)] for step, text in steps]
    return value, [*about, undo], game


@well_formed()
def write(db: sqlite3.Connection, item: Item, contents: Contents) -> None:
    """Give an item these contents. `mending.mend` must follow, once all items are written."""
    ids = enrol(db, contents)
    if item.kind == "game":
        _write_game(db, item.key, contents, ids.__getitem__)
    elif item.kind == "competition" and contents.value:
        plans.store(db, plan_from(contents.value).renamed(lambda uid: str(ids[uid])))
    elif item.kind == "competition":
        db.execute("DELETE FROM entrants WHERE competition = ?", (item.key,))
        db.execute("DELETE FROM competitions WHERE id = ?", (item.key,))
    elif item.kind == "apart" and contents.value:
        players.set_apart(db, *ids.values())
    elif item.kind == "apart":
        pair = "SELECT player, other FROM pairs WHERE key = ?"
        db.execute(f"DELETE FROM apart WHERE (player, other) IN ({pair})", (item.key,))
    elif item.kind == "answer":
        answers.note(db, {item.key: contents.value})
    elif item.kind == "insignia":
        insignia.note(db, {item.key: contents.value})
    elif player := ids.get(item.key):
        value = ids.get(contents.value) if item.kind == "merge" else contents.value
        change = f"UPDATE players SET {OF_A_PLAYER[item.kind]} = ? WHERE id = ?"
        db.execute(change, (value, player))
        if item.kind == "name":
            former = json.dumps(contents.history or {})
            db.execute("UPDATE players SET former = ? WHERE id = ?", (former, player))
        players.revise_games_of(db, player)


def enrol(db: sqlite3.Connection, contents: Contents) -> dict[str, int]:
    """The ids here of the players whom an item names, by uid. The missing ones are added."""
    in_order = sorted(contents.players.items(), key=lambda player: player[1][0])
    return {uid: _enrol(db, uid, *about) for uid, about in in_order}


def _enrol(db: sqlite3.Connection, uid: str, wanted: int, name: str, *about: object) -> int:
    """A newcomer keeps their id if it is free, for their colour follows it. Their key must wait."""
    is_taken = db.execute("SELECT 1 FROM players WHERE id = ?", (wanted,)).fetchone()
    upsert = """INSERT INTO players (id, uid, name, key, color, in_undo) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (uid) DO UPDATE SET in_undo = max(in_undo, excluded.in_undo)"""
    db.execute(upsert, (None if is_taken else wanted, uid, name, f" {uid}", *about))
    return int(db.execute("SELECT id FROM players WHERE uid = ?", (uid,)).fetchone()[0])


def _write_game(db: sqlite3.Connection, uid: str, contents: Contents, id_of: Translate) -> None:
    (game,) = db.execute("SELECT game FROM games WHERE uid = ?", (uid,)).fetchone() or (None,)
    _, *parts = tables.TABLES
    for table in (*parts, "undo"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
    if not contents.value:
        db.execute("DELETE FROM games WHERE game = ?", (game,))
        return
    game_id, changed, revision, steps = contents.history
    if game is None:
        like = "SELECT id FROM games WHERE id >= ?1 AND id < ?1 || '~'"
        free = free_id(game_id, {taken for (taken,) in db.execute(like, (as_given(game_id),))})
        new = "INSERT INTO games (id, uid, revision) VALUES (?, ?, -1)"
        game = db.execute(new, (free, uid)).lastrowid
        assert game is not None
    tables.apply(db, game, [("games", (), contents.value["games"][0])])
    state = "deleted = ?, changed = ?, revision = max(revision + 1, ?)"
    values = contents.value["deleted"], changed, revision, game
    db.execute(f"UPDATE games SET {state} WHERE game = ?", values)
    for table in parts:
        rows = [(game, *translated(row, id_of).values()) for row in contents.value[table]]
        tables.insert_rows(db, table, rows)
    undo = [(game, step, tables.as_step(_in_step(changes, id_of))) for step, changes in steps]
    db.executemany("INSERT INTO undo VALUES (?, ?, ?)", undo)


def _in_step(changes: list[Any], translate: Translate) -> list[Any]:
    return [(table, key, row and translated(row, translate)) for table, key, row in changes]
