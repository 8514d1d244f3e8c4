"""Pointing out one evening that seems to be in the club twice."""

import sqlite3
from collections.abc import Iterator

from boerenstats.club.storage import players
from boerenstats.club.storage.near_names import person_key
from boerenstats.club.storage.reading import read_rounds
from boerenstats.copies.copy import copies_in
from boerenstats.copies.differences import compare, in_words
from boerenstats.copies.identity import Register
from boerenstats.text import Message


def twin_message(title: Message, differences: list[Message]) -> Message:
    """That the club has a second game like this one, which has these differences."""
    if differences:
        return Message("copies.twin", game=title, differences=in_words(differences))
    return Message("copies.exact_twin", game=title)


def merge(db: sqlite3.Connection, name: str, into: str) -> list[Message]:
    """Merge two names, and point out the games that turn out to be there twice."""
    moved = players.merge(db, name, into)
    return list(_twins_of(db, moved, players.look_up(db, into)[1])) if moved else []


def _twins_of(db: sqlite3.Connection, games: set[str], person: int) -> Iterator[Message]:
    theirs = f"NOT deleted AND game IN ({players.GAMES_OF})"
    copies = list(copies_in(read_rounds(db, theirs, {"person": person}), person_key(db)))
    others = Register()
    for copy in copies:
        if copy.id not in games:
            others.add(copy)
    for copy in copies:
        if copy.id in games and (twin := others.twin(copy)):
            yield twin_message(copy.title, compare(copy, twin).conflicts)
