"""Carrying items from one database of a club to another. Any order gives the same club."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import msgspec

from boerenstats.club.backups import items
from boerenstats.club.backups.items import Contents, Item
from boerenstats.club.backups.mending import mend
from boerenstats.club.backups.versions import Vector, Version, standing
from boerenstats.files import well_formed
from boerenstats.text import Message

Parcel = dict[Item, list[Version]]
Known = dict[Item, set[str]]  # the vectors that a database has of each item


class Taken(NamedTuple):
    """The items whose contents a parcel changed, and what else there is to tell."""

    changed: list[Item]
    notices: list[Message]


def known_in(db: sqlite3.Connection) -> Known:
    """Which versions a database has."""
    known: Known = defaultdict(set)
    for table in ("versions", "rivals"):
        for key, kind, vector in db.execute(f"SELECT key, kind, vector FROM {table}"):
            known[Item(key, kind)].add(vector)
    return dict(known)


def in_conflict(db: sqlite3.Connection) -> list[Item]:
    """The items that have rival versions."""
    return list(map(Item._make, db.execute("SELECT DISTINCT key, kind FROM rivals")))


def news_in(db: sqlite3.Connection, known: Known, besides: Parcel) -> Parcel:
    """What a database has that is neither `known` nor in a parcel. A damaged item stays behind."""
    parcel: Parcel = {}
    for item, vectors in known_in(db).items():
        if vectors == known.get(item):
            continue
        had = known.get(item, set()) | {version.vector.text for version in besides.get(item, ())}
        with suppress(sqlite3.DataError):
            if _has_news(vectors, had):
                items.check(db, item)
                parcel[item] = versions_of(db, item)
    return parcel


def news_of(parcel: Parcel, known: Known) -> Parcel:
    """The part of a parcel that is not `known`."""
    return {
        item: versions
        for item, versions in parcel.items()
        if _has_news({version.vector.text for version in versions}, known.get(item, set()))
    }


@well_formed()
def _has_news(vectors: set[str], known: set[str]) -> bool:
    new, old = (list(map(Vector.parse, texts)) for texts in (vectors - known, known))
    return any(not any(seen.has(vector) for seen in old) for vector in new)


def together(one: Parcel, other: Parcel) -> Parcel:
    """Two parcels as one."""
    both = {item: standing(one[item] + other[item]) for item in one.keys() & other.keys()}
    return one | other | both


@well_formed()
def versions_of(db: sqlite3.Connection, item: Item) -> list[Version]:
    """The version of an item that the tables show, and then its rivals."""
    shown = db.execute("SELECT vector FROM versions WHERE key = ? AND kind = ?", item).fetchall()
    rivals = db.execute("SELECT vector, contents FROM rivals WHERE key = ? AND kind = ?", item)
    versions = [Version(Vector.parse(vector), items.read(db, item)) for (vector,) in shown]
    for vector, text in rivals:
        versions.append(Version(Vector.parse(vector), msgspec.json.decode(text, type=Contents)))
    return versions


def take(db: sqlite3.Connection, parcel: Parcel) -> Taken:
    """Take in a parcel. Of rival versions the tables show the one that was changed last."""
    changed = []
    for item in sorted(parcel, key=lambda item: parcel[item][0].contents.number):
        ours = versions_of(db, item)
        shown, *rivals = standing(parcel[item] + ours)
        if item.kind == "answer":  # not worth a conflict: the latest holds
            vector = Vector.covering(version.vector for version in (shown, *rivals))
            shown, rivals = Version(vector, shown.contents), []
        before = ours[0].contents if ours else items.read(db, item)
        if not ours or not ours[0].vector.has(shown.vector) or before != shown.contents:
            items.write(db, item, shown.contents)
        if before != shown.contents:
            changed.append(item)
        _note(db, item, shown.vector, rivals)
    db.execute("DELETE FROM touched")  # those were the others' changes; the mending is ours
    return Taken(changed, mend(db))


def overrule(db: sqlite3.Connection, others: Parcel) -> list[Message]:
    """Decide that items stay as the tables show them, whatever their rivals and `others` say."""
    for item, versions in others.items():
        if item.kind in items.OF_A_PLAYER:  # nothing can be said of a player who is not there
            for version in versions:
                items.enrol(db, version.contents)
        _note(db, item, Vector.covering(v.vector for v in versions_of(db, item) + versions), [])
        db.execute("INSERT INTO touched VALUES (?, ?)", item)
    return mend(db)


def stamp(db: sqlite3.Connection) -> Parcel:
    """End a change: each item that it touched gets a later vector. Gives those items."""
    parcel: Parcel = {}
    touched = db.execute("SELECT key, kind FROM touched").fetchall()
    for item in map(Item._make, dict.fromkeys(touched)):
        shown, *rivals = versions_of(db, item) or [Version(Vector(), items.read(db, item))]
        same = [rival.vector for rival in rivals if rival.contents == shown.contents]
        rivals = [rival for rival in rivals if rival.contents != shown.contents]
        vector = Vector.covering([shown.vector, *same]).advanced()
        _note(db, item, vector, rivals)
        parcel[item] = [Version(vector, shown.contents), *rivals]
    if touched:
        db.execute("DELETE FROM touched")
    return parcel


def _note(db: sqlite3.Connection, item: Item, shown: Vector, rivals: list[Version]) -> None:
    upsert = "ON CONFLICT (key, kind) DO UPDATE SET vector = excluded.vector"
    db.execute(f"INSERT INTO versions VALUES (?, ?, ?) {upsert}", (*item, shown.text))
    db.execute("DELETE FROM rivals WHERE key = ? AND kind = ?", item)
    rows = [
        (*item, rival.vector.text, msgspec.json.encode(rival.contents).decode()) for rival in rivals
    ]
    db.executemany("INSERT INTO rivals VALUES (?, ?, ?, ?)", rows)
