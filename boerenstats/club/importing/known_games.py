"""The club's games, as an import holds its offers against them.

Reading and comparing them is most of an import's work. So it is done before the file is locked,
and under the lock only for what has changed since: a tap on the pad waits for that lock.
"""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from boerenstats.club.importing.outcomes import Offer
from boerenstats.club.storage import tables
from boerenstats.club.storage.near_names import person_key
from boerenstats.club.storage.reading import read_rounds
from boerenstats.copies.copy import Copy, copies_in
from boerenstats.copies.document import KeptGame
from boerenstats.copies.identity import Register
from boerenstats.scoring.game_ids import fingerprint_in, sheet_id
from boerenstats.text import Words, progress


class _State(NamedTuple):
    """What differs after any change to a game."""

    number: int
    uid: str
    deleted: int
    revision: int
    changed: float | None


class KnownGames:
    """A `register` of the club's games, and a copy of each offer in the club's terms."""

    def __init__(
        self, db: sqlite3.Connection, former: Mapping[str, str], offers: Sequence[Offer]
    ) -> None:
        self.person, self._names = person_key(db, former), _names_in(db, former)
        self.register, self.uids, self._states = Register(), dict[str, str](), dict[str, _State]()
        self.offered = [self._as_offered(o) for o in progress(offers, Words()("sheets.reading"))]
        self.catch_up(db)

    def holds_for(self, db: sqlite3.Connection, former: Mapping[str, str]) -> bool:
        """Whether the names mean who they did, and no game has gone."""
        return self._names == _names_in(db, former) and self._states.keys() <= _states_in(db).keys()

    def catch_up(self, db: sqlite3.Connection) -> None:
        """Read the games that are new or have changed."""
        before, self._states = self._states, _states_in(db)
        unread = {game: now for game, now in self._states.items() if before.get(game) != now}
        if not unread:
            return
        numbers = {"games": json.dumps([state.number for state in unread.values()])}
        rounds = read_rounds(db, "game IN (SELECT value FROM json_each(:games))", numbers)
        copies = copies_in(rounds, self.person)
        for copy in progress(copies, Words()("club.adding"), total=len(unread)):
            state = unread.pop(copy.id)
            self.remember(replace(copy, deleted=bool(state.deleted)), copy.id, state.uid)
        for game, state in unread.items():  # without a completed round
            kept = KeptGame(tables.load(db, state.number)[0], bool(state.deleted), state.changed)
            self.remember(self.copy_of(kept), game, state.uid)

    def remember(self, copy: Copy, game: str, uid: str) -> Copy:
        """Note that the club has this copy under these ids."""
        kept, self.uids[game] = replace(copy, id=game, uid=uid), uid
        if (kept.id, kept.origin) == (copy.id, copy.origin):
            kept = copy  # with all that has been worked out for it
        self.register.add(kept)
        return kept

    def copy_of(self, game: KeptGame) -> Copy:
        """A game with the club's persons for its names."""
        scored = game.changed is not None
        return Copy.of(game.facts, self.person, scored=scored, deleted=game.deleted)

    def _as_offered(self, offer: Offer) -> Copy:
        copy = replace(self.copy_of(offer), uid=offer.uid)
        by_its_date = offer.redated and offer.club is None and fingerprint_in(copy.id)
        return replace(copy, id=sheet_id(copy.written_mark, copy.date)) if by_its_date else copy


def _states_in(db: sqlite3.Connection) -> dict[str, _State]:
    query = "SELECT id, game, uid, deleted, revision, changed FROM games"
    return {game: _State(*state) for game, *state in db.execute(query)}


def _names_in(db: sqlite3.Connection, former: Mapping[str, str]) -> object:
    query = "SELECT player, key, names.name FROM names JOIN players ON id = player"
    return set(db.execute(query)), dict(former)
