"""A game's facts as rows of the club's tables, and back."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec

from boerenstats.club.storage.players import enrol, person_of
from boerenstats.copies.document import KeptGame
from boerenstats.files import well_formed
from boerenstats.scoring.facts import Entry, Facts
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.rules import Rules, clean_hands, rules_to_dict
from boerenstats.scoring.validation import clean_trump

Row = dict[str, Any]
Translate = Callable[[Any], Any]  # from a player's id to a name or a uid, or back
Key = tuple[int, ...]
Rows = dict[tuple[str, Key], tuple[Any, ...]]
Change = tuple[str, Key, dict[str, Any] | None]  # the values to set in a row; None deletes it

# Each table's key within one game, and its other columns.
TABLES = {
    "games": ((), ("date", "label", "scoring", "rules", "later", "status", "note")),
    "seats": (("seat",), ("player", "away")),
    "rounds": (("round",), ("completed", "cards", "trump", "hook", "misdeal")),
    "entries": (("round", "line"), tuple(field.name for field in fields(Entry))),
    "adjustments": (("line",), ("player", "points", "round", "kind", "note")),
}


def rows_of(facts: Facts, ids: dict[str, int]) -> Rows:
    """The rows that hold these facts, given each player's id."""
    rules = rules_to_dict(facts.rules)
    del rules["scoring"]
    scoring = facts.scoring and str(facts.scoring)
    date = facts.date and facts.date.isoformat()
    details = (date, facts.label, scoring, json.dumps(rules), json.dumps(facts.later), facts.status)
    rows: Rows = {("games", ()): (*details, facts.note)}
    for seat, player in enumerate(facts.seats, 1):
        rows["seats", (seat,)] = ids[player], player in facts.away
    for played in filter(None, (*facts.rounds, facts.current)):
        completed, culprit = played is not facts.current, played.misdeal and ids[played.misdeal]
        hand = played.cards, played.trump, played.hook
        rows["rounds", (played.number,)] = completed, *hand, culprit
        for line, e in enumerate(played.entries, 1):
            known = e.position, e.dealer, e.bid, e.tricks, e.written_hit, e.written_score, e.extra
            rows["entries", (played.number, line)] = ids[e.player], *known
    for line, a in enumerate(facts.adjustments, 1):
        rows["adjustments", (line,)] = ids[a.player], a.points, a.round, a.kind, a.note
    return rows


def changes_between(old: Rows, new: Rows) -> list[Change]:
    """The least that turns `old` into `new`."""
    changes: list[Change] = [(table, key, None) for table, key in old if (table, key) not in new]
    for (table, key), row in new.items():
        if (before := old.get((table, key))) != row:
            values = {
                column: row[index]
                for index, column in enumerate(TABLES[table][1])
                if before is None or before[index] != row[index]
            }
            changes.append((table, key, values))
    return changes


def apply(db: sqlite3.Connection, game: int, changes: Iterable[Change]) -> None:
    """Make changes to one game's rows."""
    for table, key, values in changes:
        keys, columns = TABLES[table]
        where = " AND ".join(f"{column} = ?" for column in ("game", *keys))
        if values is None:
            db.execute(f"DELETE FROM {table} WHERE {where}", (game, *key))
            continue
        known = {column: values[column] for column in columns if column in values}
        settings = ", ".join(f"{column} = ?" for column in known)
        update = f"UPDATE {table} SET {settings} WHERE {where}"
        if not db.execute(update, (*known.values(), game, *key)).rowcount:
            insert_rows(db, table, [(game, *key, *map(known.get, columns))])


def revise(db: sqlite3.Connection, game: int, was: Facts, now: Facts, ids: dict[str, int]) -> None:
    """Give a game other facts, as one step that can be undone."""
    old, new = rows_of(was, ids), rows_of(now, ids)
    apply(db, game, changes_between(old, new))
    way_back = as_step(changes_between(new, old))
    db.execute(
        "INSERT INTO undo SELECT game, revision, ? FROM games WHERE game = ?", (way_back, game)
    )
    db.execute("UPDATE games SET revision = revision + 1 WHERE game = ?", (game,))


def as_step(changes: list[Change]) -> str:
    """Changes as the `undo` table holds them."""
    return json.dumps(changes, separators=(",", ":"))


def insert_scored(db: sqlite3.Connection, facts: Facts) -> None:
    """Add a game that is being scored here."""
    insert(db, KeptGame(facts, changed=time.time()))


def insert(db: sqlite3.Connection, kept: KeptGame) -> None:
    """Add a whole game."""
    facts, new = kept.facts, "INSERT INTO games (id, uid, deleted, changed) VALUES (?, ?, ?, ?)"
    game = db.execute(new, (facts.id, kept.uid or facts.id, kept.deleted, kept.changed)).lastrowid
    assert game is not None
    rows = rows_of(facts, enrol(db, facts.seats))
    apply(db, game, changes_between({}, {("games", ()): rows.pop(("games", ()))}))
    for table in TABLES:
        if its_rows := [(game, *key, *row) for (name, key), row in rows.items() if name == table]:
            insert_rows(db, table, its_rows)


def set_deleted(db: sqlite3.Connection, game_id: str, deleted: bool) -> bool:
    """Hide a game or bring it back, and say whether the club has it."""
    change = "UPDATE games SET deleted = ?, revision = revision + 1 WHERE id = ?"
    return db.execute(change, (deleted, game_id)).rowcount > 0


def insert_rows(db: sqlite3.Connection, table: str, rows: list[tuple[Any, ...]]) -> None:
    """Add rows that have the game's number, the table's key and its other columns."""
    columns = ("game", *TABLES[table][0], *TABLES[table][1])
    marks = ", ".join("?" * len(columns))
    db.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


def read_rows(db: sqlite3.Connection, game: int, translate: Translate) -> dict[str, list[Row]]:
    """One game's rows of each table in order, with each player's id translated."""
    found = {}
    for table, (keys, columns) in TABLES.items():
        names, order = (*keys, *columns), ", ".join(("game", *keys))
        query = f"SELECT {', '.join(names)} FROM {table} WHERE game = ? ORDER BY {order}"
        rows = (dict(zip(names, row, strict=True)) for row in db.execute(query, (game,)).fetchall())
        found[table] = [translated(row, translate) for row in rows]
    return found


def translated(row: Row, translate: Translate) -> Row:
    """A row with the players in it translated."""
    return row | {name: translate(row[name]) for name in ("player", "misdeal") if row.get(name)}


@well_formed()
def load(db: sqlite3.Connection, game: int, *, merged: bool = True) -> tuple[Facts, dict[str, int]]:
    """The facts of the game with this number, and the id of each of its players.

    With `merged=False` the names are as they were before any merge.
    """
    seated = db.execute("SELECT player FROM seats WHERE game = ? ORDER BY seat", (game,)).fetchall()
    names = {player: person_of(db, player, merged=merged)[1] for (player,) in seated}
    rows = read_rows(db, game, names.__getitem__)
    entries = {n: list(lines) for n, lines in groupby(rows["entries"], itemgetter("round"))}
    for row in rows["rounds"]:
        row.update(number=row["round"], entries=entries[row["round"]])
        row["trump"] = clean_trump(row["trump"])
    [about], current = rows["games"], [row for row in rows["rounds"] if not row["completed"]]
    if len(current) != (about["status"] == "playing"):
        raise ValueError(about["status"])
    plain: Row = about | {
        "id": db.execute("SELECT id FROM games WHERE game = ?", (game,)).fetchone()[0],
        "rules": _rules(about["scoring"], about["rules"]),
        "seats": list(names.values()),
        "away": [row["player"] for row in rows["seats"] if row["away"]],
        "rounds": [row for row in rows["rounds"] if row["completed"]],
        "current": current[0] if current else None,
        "later": clean_hands(json.loads(about["later"])),
        "adjustments": rows["adjustments"],
        "scoring_known": about["scoring"] is not None,
    }
    clean_names(plain["seats"])
    facts = msgspec.convert(plain, Facts, strict=False)  # SQLite has no dates and no booleans
    return facts, {name: player for player, name in names.items()}


@lru_cache(maxsize=64)  # every tap reads its game, and a club has few sets of rules
def _rules(scoring: str | None, options: str) -> Rules:
    return Rules(scoring or "standard", **json.loads(options))
