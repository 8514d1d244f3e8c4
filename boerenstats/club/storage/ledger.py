"""The ledger of a game in a club: every change is in the file before anyone sees it."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from boerenstats.club.errors import ClubError
from boerenstats.club.storage import tables
from boerenstats.club.storage.players import check_newcomers, colors, enrol
from boerenstats.files import Database, well_formed
from boerenstats.scoring.errors import RuleError, StaleError
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.limits import check_change


class _Snapshot(NamedTuple):
    facts: Facts
    ids: dict[str, int]
    game: int
    revision: int
    deleted: bool
    can_undo: bool
    colors: dict[str, str]


class FileLedger:
    """Keeps one game in the club file, and refuses to write over what another has written."""

    def __init__(self, file: Database, game_id: str) -> None:
        self.file, self._id = file, game_id
        self._ahead = 0  # of the file's revision, once that was swapped for an earlier file
        with file.reading() as db:
            self._take(self._read(db))

    def write(self, facts: Facts) -> None:
        seen = self._seen
        with self._changing() as db:
            check_change(seen.facts, facts)
            check_newcomers(db, facts.seats)
            joined = facts.seats != seen.facts.seats
            ids = (enrol(db, facts.seats) if joined else {}) | seen.ids
            tables.revise(db, seen.game, seen.facts, facts, ids)
            written = seen._replace(facts=facts, revision=seen.revision + 1, can_undo=True)
            if joined:  # the club may spell the newcomer's name otherwise
                written = self._read(db)
        self._take(written)

    def undo(self) -> None:
        game = self._seen.game
        with self._changing() as db:
            latest = "SELECT step, changes FROM undo WHERE game = ? ORDER BY step DESC"
            step, changes = db.execute(latest, (game,)).fetchone() or (None, "")
            if step is None:
                raise RuleError("scoring.nothing_to_undo")
            with well_formed():
                tables.apply(db, game, json.loads(changes))
            db.execute("DELETE FROM undo WHERE game = ? AND step = ?", (game, step))
            db.execute("UPDATE games SET revision = revision + 1 WHERE game = ?", (game,))
            undone = self._read(db)
        self._take(undone)

    def refresh(self) -> None:
        with self.file.reading() as db:
            self._catch_up(db)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self.file.writing() as db:
            stale = self._catch_up(db)
            if self._seen.deleted:
                raise ClubError("club.game_deleted")
            if stale:
                raise StaleError("scoring.stale")
            db.execute(
                "UPDATE games SET changed = ? WHERE game = ?", (time.time(), self._seen.game)
            )
            yield db

    def _catch_up(self, db: sqlite3.Connection) -> bool:
        """Take in the game as the file has it, and say whether that is news.

        The revision alone cannot tell: a restored or synced file may have reached the same one.
        """
        now = self._read(db)
        if now == self._seen:
            return False
        self._ahead += max(self._seen.revision + 1 - now.revision, 0)
        self._take(now)
        return True

    def _read(self, db: sqlite3.Connection) -> _Snapshot:
        query = """SELECT game, revision, deleted, EXISTS (SELECT 1 FROM undo WHERE game = g.game)
                   FROM games AS g WHERE id = ?"""
        found = db.execute(query, (self._id,)).fetchone()
        if found is None:
            self.file.check(db, "integrity_check")  # a damaged index hides a game too
            raise ClubError("club.no_such_game", game=self._id)
        game, revision, deleted, can_undo = found
        facts, ids = tables.load(db, game)
        with well_formed():
            state = int(revision), bool(deleted), bool(can_undo)
        return _Snapshot(facts, ids, game, *state, colors(db, facts.seats))

    def _take(self, snapshot: _Snapshot) -> None:
        self._seen, self.colors = snapshot, snapshot.colors
        self.facts, self.revision = snapshot.facts, snapshot.revision + self._ahead
        self.can_undo, self.deleted = snapshot.can_undo, snapshot.deleted
