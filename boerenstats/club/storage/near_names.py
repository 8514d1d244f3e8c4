"""Names that are nearly the same, and may be one person."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache

import pandas as pd

from boerenstats.club.errors import ClubError
from boerenstats.club.storage import former_names, players
from boerenstats.scoring.frame import conform
from boerenstats.scoring.names import name_key, words_in

_ALIKE = 0.8  # Danël and Daniel are; Anna and Anne are not


def person_key(db: sqlite3.Connection, former: Mapping[str, str] = {}) -> Callable[[str], str]:
    """A function that gives the same for all names of one person: merged, and these `former`."""
    people: dict[str, str] = dict(
        db.execute("SELECT key, names.name FROM names JOIN players ON id = player")
    )
    people |= {key: people[name_key(name)] for key, name in former.items()}
    return cache(lambda name: name_key(people.get(name_key(name)) or name))


def keep_apart(db: sqlite3.Connection, name: str, other: str) -> None:
    """Note that two of the club's names are two people."""
    if players.look_up(db, name)[1] == players.look_up(db, other)[1]:
        raise ClubError("club.already_one", player=name, other=other)
    note_apart(db, [(name, other)])


def note_apart(db: sqlite3.Connection, pairs: Iterable[tuple[str, str]]) -> None:
    """Note each pair as two people, also if a name has no game here."""
    for name, other in pairs:
        players.set_apart(db, players.note_name(db, name)[0], players.note_name(db, other)[0])


def kept_apart(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """The pairs of names that were said to be two people."""
    query = """SELECT one.name, two.name FROM apart JOIN players AS one ON one.id = player
               JOIN players AS two ON two.id = other"""
    return sorted((min(pair), max(pair)) for pair in db.execute(query))


def suggestions(db: sqlite3.Connection, rounds: pd.DataFrame | None) -> list[tuple[str, str]]:
    """Each doubtful name with the more established one that it resembles."""
    seated = """SELECT name, id FROM seats JOIN names USING (player) JOIN games USING (game)
                WHERE NOT deleted ORDER BY game, seat"""
    seats = db.execute(seated).fetchall()
    person = person_key(db, former_names.bearers(db))
    members = {person(name) for name in {name for name, _ in seats}}
    if rounds is not None:
        seats += conform(rounds, ("player", "game")).drop_duplicates().to_numpy().tolist()
    names: dict[str, str] = {}
    games: dict[str, set[str]] = {}
    for name, game in seats:
        names.setdefault(person(name), name)
        games.setdefault(person(name), set()).add(game)
    apart = {frozenset(map(person, pair)) for pair in kept_apart(db)}
    established: dict[str, list[str]] = {}  # by the bare letters of their names
    pairs = []
    for key in sorted(names, key=lambda key: (key not in members, -len(games[key]))):
        letters = "".join(words_in(key)) or key
        close = get_close_matches(letters, established, cutoff=_ALIKE)
        others = (other for near in close for other in established[near])
        others = (other for other in others if {key, other} not in apart)
        if other := next((o for o in others if games[o].isdisjoint(games[key])), None):
            pairs.append((names[key], names[other]))
            games[other] |= games[key]  # so that all of the suggestions can be followed
        else:
            established.setdefault(letters, []).append(key)
    return pairs
