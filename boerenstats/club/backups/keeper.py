"""Keeping a club file, and this computer's copy of it, up to date with all the copies."""

import atexit
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path

from boerenstats.club.backups import exchange, folder, older
from boerenstats.club.backups.exchange import Known, Parcel
from boerenstats.files import DamagedError, Database, StorageError, UnusableError, clear_drafts
from boerenstats.files.errors import ForeignError
from boerenstats.text import BoerenstatsWarning, Message, warn

_SOON, _IN_MID_ROUND = 0.1, 30.0  # seconds from a change to the renewal; the tap is shown first
# No row unless the item is a game under way; and then whether its round has begun.
_UNDER_WAY = """
    SELECT EXISTS (SELECT 1 FROM rounds JOIN entries USING (game, round)
                   WHERE game = games.game AND NOT completed AND bid IS NOT NULL)
    FROM games WHERE uid = ? AND ? = 'game' AND status = 'playing' AND NOT deleted"""
_keepers: dict[tuple[Path, str], "Keeper"] = {}


class ConflictWarning(BoerenstatsWarning):
    """Two computers changed one thing differently, and the club keeps both versions."""


def keeper_of(file: Database, machine: str) -> "Keeper":
    """The one keeper that this process has for a club file."""
    return _keepers.setdefault((file.path, machine), Keeper(file, machine))


@atexit.register
def renew_all() -> None:
    """Renew now each copy that was to be renewed soon."""
    for keeper in list(_keepers.values()):
        keeper.renew()
        keeper.tell_of_failure()


class Keeper:
    """Watches over one club `file`, for the computer with the id `machine`."""

    def __init__(self, file: Database, machine: str) -> None:
        self.file, self.machine = file, machine
        self.copy = file.at(folder.latest_of(file, machine))
        self._seen: dict[Path, object] = {}  # how each file looked when the club last caught up
        self._waiting: Parcel = {}  # held here too, for the file may be gone before the renewal
        self._late: tuple[dict[Path, object], Parcel] = {}, {}  # `_late_looks`, and what is in them
        self._timers: dict[float, threading.Timer] = {}
        self._failure: Exception | None = None
        self._conflicts_told = 0
        self._lock, self._renewing = threading.Lock(), threading.Lock()

    def open(self) -> None:
        """Catch up and tell of conflicts in any case, and see to a copy that is behind."""
        clear_drafts(self.file.path.parent)
        clear_drafts(folder.folder_of(self.file))
        self._seen, self._conflicts_told = {}, 0
        self.catch_up()
        if _known_in(self.file) != _known_in(self.copy):
            self._renew_after(_SOON)

    def catch_up(self) -> None:
        """If a file has changed, take in what any copy has and the club lacks, and say so."""
        self.tell_of_failure()
        copies = folder.latest_copies(self.file)
        looks = {path: _look_of(path) for path in (self.file.path, *copies)}
        looks |= self._late_looks()
        if looks == self._seen:
            return
        if looks[self.file.path] is None and (copies or self._waiting):
            self.file.prepare()
        with self.file.reading() as db:
            known = exchange.known_in(db)
        if parcel := self.news(known, copies):
            self._take(parcel)
        with self.file.reading() as db:
            conflicts = len(exchange.in_conflict(db))
        told, self._conflicts_told, self._seen = self._conflicts_told, conflicts, looks
        if conflicts > told:
            warn(ConflictWarning("backups.conflicts", count=conflicts))

    def _take(self, parcel: Parcel) -> None:
        try:
            with self._changing() as db:
                changed, notices = exchange.take(db, parcel)
        except UnusableError:
            raise
        except StorageError as error:  # a club that cannot be written can still be read
            warn(BoerenstatsWarning("backups.not_taken", cause=error))
            return
        self._renew_after(_SOON)
        games = sum(item.kind == "game" for item in changed)
        others = len(changed) - games
        what = [Message("common.games", count=games)] if games else []
        if others:
            what.append(Message("backups.others" if games else "backups.changes", count=others))
        if what:
            warn(BoerenstatsWarning("backups.taken", what=what))
        for notice in notices:
            warn(notice)

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        """A change to the club, which reaches this computer's copy soon after."""
        self.catch_up()
        with self._changing() as db:
            yield db
        self._seen = self._seen | {self.file.path: _look_of(self.file.path)}

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self.file.writing() as db:
            yield db
            parcel = exchange.stamp(db)
            mid_round = all(db.execute(_UNDER_WAY, item).fetchone() == (1,) for item in parcel)
        if parcel:
            with self._lock:
                self._waiting = exchange.together(self._waiting, parcel)
            self._renew_after(_IN_MID_ROUND if mid_round else _SOON)

    def news(self, known: Known, paths: list[Path]) -> Parcel:
        """What is not `known`: in these files, in late backups, or waiting for the renewal."""
        if (looks := self._late_looks()) != self._late[0]:
            changes = (older.changes_in(self.file, path) for path in looks)
            self._late = looks, reduce(exchange.together, changes, {})
        parcel = exchange.news_of(exchange.together(self._waiting, self._late[1]), known)
        for path in paths:
            # One that is still arriving cannot be read. It will change, and then be asked again.
            with suppress(StorageError), self.file.at(path).reading() as db:
                parcel = exchange.together(parcel, exchange.news_in(db, known, parcel))
        return parcel

    def _late_looks(self) -> dict[Path, object]:
        return {path: _look_of(path) for path in older.late_backups(self.file)}

    def _renew_after(self, seconds: float) -> None:
        with self._lock:
            if seconds not in self._timers:
                timer = self._timers[seconds] = threading.Timer(seconds, self.renew)
                timer.daemon = seconds > _SOON  # `renew_all` takes over when the process ends
                timer.start()

    def renew(self, *, at_once: bool = False) -> None:
        """Give this computer's copy all that the others and the club have: if due, or `at_once`."""
        with self._renewing:
            with self._lock:
                timers, self._timers, waiting = self._timers, {}, self._waiting
            for timer in timers.values():
                timer.cancel()
            try:
                if at_once or timers or waiting:
                    self._renew_alone()
            except (OSError, StorageError) as error:
                self._failure = error
                return
            with self._lock:
                now = self._waiting.items()
                self._waiting = {item: new for item, new in now if new is not waiting.get(item)}

    def _renew_alone(self) -> None:
        """Other processes on this computer wait, or the slower one would undo the other's work."""
        folder.folder_of(self.file).mkdir(exist_ok=True)
        lock = self.copy.path.with_name(f".{self.copy.path.stem}.lock")
        with self.file.at(lock).connection("rwc") as held:
            held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            try:
                with self.copy.loaded() as db:
                    self._fill(db)
            except StorageError as error:
                spoilt = isinstance(error, DamagedError | ForeignError)
                if self.copy.path.exists() and not spoilt:
                    raise
                with self.copy.in_memory() as db:
                    self._fill(db)

    def _fill(self, db: sqlite3.Connection) -> None:
        others = [path for path in folder.latest_copies(self.file) if path != self.copy.path]
        if parcel := self.news(exchange.known_in(db), [self.file.path, *others]):
            db.execute("BEGIN")
            exchange.take(db, parcel)
            exchange.stamp(db)
            db.execute("COMMIT")
            folder.save(self.file, db, self.copy.path)
            if not all(db.execute(_UNDER_WAY, item).fetchone() for item in parcel):
                folder.save_dated(self.file, db, self.machine)

    def tell_of_failure(self) -> None:
        """Warn of a renewal that failed. Scoring goes on, and the next change tries again."""
        failure, self._failure = self._failure, None
        if failure and self.file.path.exists():
            warn(BoerenstatsWarning("backups.failed", cause=failure))


def _look_of(path: Path) -> object:
    """A value that changes with a file's contents; None if it is gone or empty."""
    with suppress(OSError):
        if (found := path.stat()).st_size:
            return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino
    return None


def _known_in(file: Database) -> Known:
    with suppress(StorageError), file.reading() as db:
        return exchange.known_in(db)
    return {}
