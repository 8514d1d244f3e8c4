"""What two computers changed differently: telling the versions apart, and picking one."""

import base64
import datetime as dt
import hashlib
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from boerenstats.club.backups import exchange, items
from boerenstats.club.backups.items import Contents, Item
from boerenstats.club.backups.versions import Version
from boerenstats.club.errors import ClubError
from boerenstats.club.storage import plans, tables
from boerenstats.competitions.plans import Plan, SeasonPlan, TournamentPlan
from boerenstats.competitions.scheme import Scheme, scheme_in_words
from boerenstats.copies.copy import Copy
from boerenstats.copies.differences import compare, in_words
from boerenstats.files import Database
from boerenstats.scoring.game_ids import random_id
from boerenstats.text import Message, Words


class Choice(NamedTuple):
    """One version of something that is in conflict."""

    id: str
    changed: dt.datetime | None  # None for a version from a file of an older format
    says: list[object]

    def phrases(self, words: Words) -> list[str]:
        """What it holds, and how it differs."""
        return [
            scheme_in_words(said, words) if isinstance(said, Scheme) else words.say(said)
            for said in self.says
        ]


class Conflict(NamedTuple):
    """What it is about, and its versions. The club shows the first until one is picked."""

    about: Message
    choices: list[Choice]


def conflicts_of(file: Database) -> list[Conflict]:
    """The conflicts of a club. Each version is tried out, in a copy of it."""
    with file.reading() as db:
        if not exchange.in_conflict(db):
            return []
        with file.in_memory(db) as copy:
            return list(_conflicts_in(copy))


def _conflicts_in(db: sqlite3.Connection) -> Iterator[Conflict]:
    for item in exchange.in_conflict(db):
        versions = exchange.versions_of(db, item)
        states = [_tried_out(db, item, version) for version in versions]
        choices = []
        for version, state in zip(versions, states, strict=True):
            moment = version.vector.moment
            changed = dt.datetime.fromtimestamp(moment // 1000) if moment else None
            other = next((s for s in states if s and s is not state), None)
            choices.append(Choice(_id_of(item, version), changed, _phrases(state, other)))
        yield Conflict(next(filter(None, states)).title, choices)


def pick(db: sqlite3.Connection, choice: str) -> list[Message]:
    """Keep the version with this id, and drop its rivals. Gives what else had to change."""
    for item in exchange.in_conflict(db):
        versions = exchange.versions_of(db, item)
        for version in versions:
            if _id_of(item, version) == choice:
                rivals = (other.contents for other in versions)
                items.write(db, item, reduce(items.with_games_of, rivals, version.contents))
                if item.kind == "game":
                    for other in versions:
                        _keep_as_deleted(db, other.contents, besides=version.contents)
                return exchange.overrule(db, {item: []})
    raise ClubError("backups.no_such_version", version=choice)


def _keep_as_deleted(db: sqlite3.Connection, game: Contents, besides: Contents) -> None:
    """Make a game's version a deleted game of its own, so that a wrong choice loses no round."""
    value, kept = (one.value and one.value | {"deleted": 1} for one in (game, besides))
    if value and value != kept:
        history = [new := random_id(), *game.history[1:]]
        items.write(db, Item(new, "game"), replace(game, value=value, history=history))


def _id_of(item: Item, version: Version) -> str:
    return hashlib.sha256(f"{item} {version.vector.text}".encode()).hexdigest()[:8]


class _State(NamedTuple):
    """How the club would be with one version."""

    title: Message
    says: list[object]
    game: Copy | None = None
    plan: Plan | None = None


def _tried_out(db: sqlite3.Connection, item: Item, version: Version) -> _State | None:
    """None for a version that a restore has taken away."""
    value, named = version.contents.value, version.contents.players
    if item.kind in items.OF_A_PLAYER:
        said = named[value][1] if item.kind == "merge" and value else value
        key = f"backups.{item.kind}_is" if value else f"backups.no_{item.kind}"
        return _State(Message("backups.player", name=named[item.key][1]), [Message(key, it=said)])
    if item.kind == "insignia":
        said = len(base64.b64decode(value)) if item.key == "logo" and value else value
        key = f"backups.{item.key}_is" if value else f"backups.no_{item.key}"
        return _State(Message("backups.club"), [Message(key, it=said)])
    if value is None:
        return None
    if item.kind == "apart":
        names = [name for _, name, *_ in named.values()]
        return _State(Message("backups.player", name=names), [Message("backups.two_people")])
    db.execute("BEGIN")
    items.write(db, item, version.contents)
    state = (_of_a_game if item.kind == "game" else _of_a_competition)(db, item.key)
    db.execute("ROLLBACK")
    return state


def _of_a_game(db: sqlite3.Connection, uid: str) -> _State:
    game, deleted = db.execute("SELECT game, deleted FROM games WHERE uid = ?", (uid,)).fetchone()
    facts, _ = tables.load(db, game, merged=False)
    copy = Copy.of(facts, scored=True, deleted=bool(deleted))
    totals = ", ".join(f"{player} {total}" for player, total in facts.totals.items())
    return _State(copy.title, [*filter(None, [facts.label]), facts.extent, totals], copy)


def _of_a_competition(db: sqlite3.Connection, plan_id: str) -> _State:
    plan = plans.load(db, plan_id, merged=False)
    says: list[object] = [plan.name, plan.scheme]
    if isinstance(plan, SeasonPlan):
        days = {"backups.since": plan.since, "backups.up_to": plan.until}
        says += [Message(key, date=day) for key, day in days.items() if day]
        if plan.label:
            says.append(plan.label)
    else:
        says += [Message("common.games", count=len(plan.games)), plan.players]
    if plan.deleted:
        says.append(Message("copies.deleted"))
    return _State(Message("backups.competition", name=plan.name), says, plan=plan)


def _phrases(state: _State | None, other: _State | None) -> list[object]:
    if state is None:
        return [Message("backups.not_there")]
    differences = _differences(state, other) if other else []
    return [*state.says, in_words(differences)] if differences else state.says


def _differences(state: _State, other: _State) -> list[Message]:
    """What sets a version apart. Two that would read alike say that their details differ."""
    own, others = _its_own(state, other), _its_own(other, state)
    if own or others or state.says != other.says:
        return own
    return [Message("copies.details" if state.game else "backups.details")]


def _its_own(state: _State, other: _State) -> list[Message]:
    if state.game and other.game:
        seen = compare(other.game, state.game)
        return seen.conflicts + seen.additions
    if isinstance(state.plan, TournamentPlan) and other.plan:
        return [
            Message("backups.own_table", session=session, table=table)
            for session, one in enumerate(state.plan.sessions, 1)
            for table, seats in enumerate(one.tables, 1)
            if seats.game not in (None, *other.plan.games)
        ]
    return []
