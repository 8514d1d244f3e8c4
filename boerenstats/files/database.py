"""A versioned SQLite file that is checked before use and changed only in transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from boerenstats.files.errors import (
    BusyError,
    DamagedError,
    ForeignError,
    StorageError,
    UnusableError,
)

SIGNATURE = b"SQLite format 3\0"  # the start of every such file
_WAIT_SECONDS = 15.0  # for another process's transaction
_CAUSES = {
    sqlite3.SQLITE_BUSY: (BusyError, "files.busy"),
    sqlite3.SQLITE_CANTOPEN: (UnusableError, "files.cannot_open"),
    sqlite3.SQLITE_FULL: (StorageError, "files.full"),
    sqlite3.SQLITE_IOERR: (StorageError, "files.disk_fault"),
    sqlite3.SQLITE_NOTADB: (DamagedError, "files.not_a_database"),
    sqlite3.SQLITE_PERM: (StorageError, "files.read_only"),
    sqlite3.SQLITE_READONLY: (StorageError, "files.read_only"),
}


@contextmanager
def well_formed() -> Iterator[None]:
    """Read a file's values within this: SQLite checks its pages, but not that they make sense."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise sqlite3.DataError(repr(error)) from error  # which a transaction reports as damage


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """`Connection.backup` waits for ever for a writer, so take the lock first: that gives up."""
    source.execute("SAVEPOINT copying")
    source.execute("SELECT 1 FROM sqlite_master").fetchall()
    source.backup(target)
    source.execute("RELEASE copying")


@dataclass(frozen=True)
class Database:
    """One file. Script *n* of `versions` takes it from format version *n* - 1 to *n*.

    Each transaction has a connection of its own, so that any thread may use the file, nothing
    stays locked between taps, and a file that was swapped for another is noticed.
    `before_conversion` is called while an older file is locked; if it raises, that stays as it is.
    """

    path: Path
    application_id: int
    versions: tuple[str, ...]
    before_conversion: Callable[["Database"], None] = lambda file: None

    def at(self, path: Path) -> "Database":
        """Another file of this kind."""
        return Database(path, self.application_id, self.versions, self.before_conversion)

    def prepare(self) -> None:
        """Create the file if it is missing; else check it, and bring it up to date."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnusableError(
                "files.cannot_open", path=self.path, cause=error.strerror
            ) from error
        with self.connection("rwc") as connection:
            connection.execute("BEGIN")
            version = self._version(connection)
            self.check(connection)
            connection.execute("COMMIT")
            if version == 0:
                connection.execute("BEGIN IMMEDIATE")
                self._convert(connection)
                connection.execute("COMMIT")
        if 0 < version < len(self.versions):
            self._convert_if_writable()

    def check(self, connection: sqlite3.Connection, pragma: str = "quick_check") -> None:
        """Refuse a file, or a copy of it, whose pages do not hold together."""
        (verdict,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
        if verdict != "ok":
            raise DamagedError("files.damaged", path=self.path, cause=verdict.splitlines()[-1])

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view of the file."""
        with self.connection("rw") as connection:
            if self._begin(connection, "BEGIN"):
                yield connection
            else:
                with self.in_memory(connection) as converted:
                    yield converted

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A change that is on disk when the block ends, or not made at all."""
        with self.connection("rw") as connection:
            if not self._begin(connection, "BEGIN IMMEDIATE"):
                self.before_conversion(self)
                self._convert(connection)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def in_memory(self, source: sqlite3.Connection | None = None) -> Iterator[sqlite3.Connection]:
        """A new database, or a checked copy of `source`, in the latest format. Nothing is saved."""
        with self._opened(":memory:") as connection:
            if source is not None:
                _copy(source, connection)
                self.check(connection)
                if not self._version(connection):
                    raise DamagedError("files.not_a_database", path=self.path)
            self._convert(connection)
            yield connection

    @contextmanager
    def loaded(self) -> Iterator[sqlite3.Connection]:
        """The file `in_memory`. It is only read, and only for as long as the copying takes."""
        with ExitStack() as kept:
            with self.connection("ro") as source:
                copy = kept.enter_context(self.in_memory(source))
            yield copy

    def fill(self, source: sqlite3.Connection) -> None:
        """Make this file, which is a draft that nobody else has open, a copy of `source`."""
        with self.connection("rwc") as draft:
            draft.execute("PRAGMA journal_mode = OFF")
            _copy(source, draft)
        with self.connection("rw") as draft:
            draft.execute("PRAGMA journal_mode = DELETE")  # a WAL file's copy is a WAL file

    def connection(self, mode: str) -> AbstractContextManager[sqlite3.Connection]:
        """The file as it is, of whatever kind and version. `mode` is "ro", "rw" or "rwc"."""
        # With an empty authority, a Windows network path is a valid address too.
        address = f"file://{self.path.absolute().as_uri().removeprefix('file:')}"
        return self._opened(address.replace("file://///", "file:///", 1) + f"?mode={mode}")

    @contextmanager
    def _opened(self, address: str) -> Iterator[sqlite3.Connection]:
        try:
            connection = sqlite3.connect(
                address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True
            )
            with closing(connection):  # closing rolls back whatever was not committed
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA fullfsync = ON")  # or a Mac stops at the disk's cache
                yield connection
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite may quote a damaged schema
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            kind, key = _CAUSES.get(code, (DamagedError, "files.damaged"))
            raise kind(key, path=self.path, cause=str(error)) from error

    def _begin(self, connection: sqlite3.Connection, begin: str) -> bool:
        """Start a transaction, and say whether the file is in the latest format."""
        connection.execute(begin)
        if not (version := self._version(connection)):
            raise UnusableError("files.swapped", path=self.path)
        return version == len(self.versions)

    def _version(self, connection: sqlite3.Connection) -> int:
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if owner != self.application_id:
            if owner or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise ForeignError("files.foreign", path=self.path)
        elif version > len(self.versions):
            raise UnusableError("files.newer", path=self.path, version=version)
        return max(int(version), 0)

    def _convert_if_writable(self) -> None:
        try:
            with Database.writing(self):
                pass
        except UnusableError:
            raise
        except StorageError:
            pass  # such a file can still be read, by way of a copy in memory

    def _convert(self, connection: sqlite3.Connection) -> None:
        for script in self.versions[self._version(connection) :]:  # another process may be ahead
            for statement in script.split(";\n"):  # executescript would commit halfway
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {self.application_id}")
        connection.execute(f"PRAGMA user_version = {len(self.versions)}")
