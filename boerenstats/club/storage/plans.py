"""Competitions as rows of the club's tables, and back. Players are stored by id, as in a game."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from boerenstats.club.errors import ClubError
from boerenstats.club.storage.players import enrol, person_of
from boerenstats.competitions.plans import (
    Plan,
    TournamentPlan,
    checked,
    clean_title,
    plan_from,
    plan_to_dict,
)
from boerenstats.files import well_formed
from boerenstats.scoring.names import name_key
from boerenstats.text import Message

_SUFFIX_ROOM = 90  # characters of a name that stay, when it has to get a number


def load(db: sqlite3.Connection, plan_id: str, *, merged: bool = True) -> Plan:
    """The plan with this id. With `merged=False` the names are as they were before any merge."""
    stored = stored_plan(db, plan_id)
    if stored is None:
        raise ClubError("compete.gone")
    with well_formed():
        names = {key: person_of(db, int(key), merged=merged)[1] for key in stored.players}
    return stored.renamed(names.__getitem__)


def stored_plan(db: sqlite3.Connection, plan_id: str) -> Plan | None:
    """A plan that has its players' ids for their names."""
    found = db.execute("SELECT plan FROM competitions WHERE id = ?", (plan_id,)).fetchone()
    with well_formed():
        return plan_from(json.loads(found[0])) if found else None


def load_all(db: sqlite3.Connection, *, merged: bool = True) -> list[Plan]:
    """Every plan, the deleted ones too, in the order in which they were made."""
    ids = db.execute("SELECT id FROM competitions ORDER BY competition").fetchall()
    return [load(db, plan_id, merged=merged) for (plan_id,) in ids]


def tournament_games(db: sqlite3.Connection) -> list[str]:
    """The ids of the games of every tournament. Deleting one moves none of them into a season."""
    tournaments = (plan for plan in load_all(db) if isinstance(plan, TournamentPlan))
    return [game for plan in tournaments for game in (*plan.games, *plan.left_out)]


def find(db: sqlite3.Connection, name: object) -> Plan:
    """The plan with this id, or the one that is not deleted and has this name."""
    plans, title = load_all(db), clean_title(name)
    for plan in plans:
        if plan.id == title or (not plan.deleted and name_key(plan.name) == name_key(title)):
            return plan
    if names := [plan.name for plan in plans if not plan.deleted]:
        raise ClubError("compete.no_such", name=repr(title), names=names)
    raise ClubError("compete.none_yet", name=repr(title))


def save(db: sqlite3.Connection, plan: Plan) -> None:
    """Keep a plan, in the place of any with its id."""
    if not plan.deleted and _namesake(db, plan):
        raise ClubError("compete.name_taken", name=plan.name)
    checked(plan)  # what could not be read back must not be written
    before = stored_plan(db, plan.id)
    spellings = {person_of(db, int(key))[1]: int(key) for key in (before.players if before else ())}
    ids = enrol(db, plan.players) | spellings  # so that a merge can still be undone
    store(db, plan.renamed(lambda name: str(ids[name])))


def store(db: sqlite3.Connection, plan: Plan) -> None:
    """Write a plan that has its players' ids for their names."""
    text = json.dumps(plan_to_dict(plan), ensure_ascii=False)
    upsert = """INSERT INTO competitions (id, plan) VALUES (?, ?)
                ON CONFLICT (id) DO UPDATE SET plan = excluded.plan"""
    db.execute(upsert, (plan.id, text))
    db.execute("DELETE FROM entrants WHERE competition = ?", (plan.id,))
    db.executemany("INSERT INTO entrants VALUES (?, ?)", [(plan.id, int(p)) for p in plan.players])


def _namesake(db: sqlite3.Connection, plan: Plan) -> Plan | None:
    others = (other for other in load_all(db) if other.id != plan.id and not other.deleted)
    return next((other for other in others if name_key(other.name) == name_key(plan.name)), None)


def as_known(db: sqlite3.Connection, name: str) -> str:
    """The club's spelling of a name, after any merge. A new name becomes a player."""
    return person_of(db, enrol(db, [name])[name])[1]


def with_free_name(db: sqlite3.Connection, plan: Plan) -> Plan:
    """The plan with a number after its name, if another has that name."""
    numbered = (replace(plan, name=f"{plan.name[:_SUFFIX_ROOM]} ({n})") for n in count(2))
    return next(p for p in numbered if not _namesake(db, p)) if _namesake(db, plan) else plan


def take_in(db: sqlite3.Connection, plans: Iterable[Plan], *, replaces: bool) -> Iterator[Message]:
    """Take other clubs' competitions, which name their games by the ids that those have here.

    A copy of a known one is taken if it has gone further, or if it `replaces` the club's.
    """
    seen = set[str]()
    for offered in plans:
        people = {name: as_known(db, name) for name in offered.players}
        theirs = offered.renamed(people.__getitem__)
        ours = load(db, theirs.id) if stored_plan(db, theirs.id) else None
        yield from _take_one(db, ours, theirs, replaces=replaces and theirs.id not in seen)
        seen.add(theirs.id)


def _take_one(
    db: sqlite3.Connection, ours: Plan | None, theirs: Plan, *, replaces: bool
) -> Iterator[Message]:
    free = theirs if theirs.deleted else with_free_name(db, theirs)
    twin = _namesake(db, theirs)
    if ours in (theirs, free) or (not ours and twin and replace(twin, id=theirs.id) == theirs):
        return
    if ours and not replaces:
        same_terms = all(
            getattr(ours, t) == getattr(free, t) for t in ("name", "scheme", "deleted")
        )
        # A table that was dropped here, by another seating, has left a deleted game.
        dropped = {game for (game,) in db.execute("SELECT id FROM games WHERE deleted")}
        if not (same_terms and set(ours.games) < set(theirs.games) - (dropped - set(ours.games))):
            yield Message("compete.copy_differs", name=ours.name)
            return
    save(db, free)
    if free.name != theirs.name:
        yield Message("compete.copy_renamed", name=theirs.name, new=free.name)
