"""A versioned SQLite file that is checked before use and changed only in transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from boerenstats.text import BoerenstatsError, Words

_WAIT_SECONDS = 15.0  # for another process's transaction
_CAUSES = {
    sqlite3.SQLITE_BUSY: "files.busy",
    sqlite3.SQLITE_CANTOPEN: "files.cannot_open",
    sqlite3.SQLITE_FULL: "files.full",
    sqlite3.SQLITE_IOERR: "files.disk_fault",
    sqlite3.SQLITE_NOTADB: "files.not_a_database",
    sqlite3.SQLITE_PERM: "files.read_only",
    sqlite3.SQLITE_READONLY: "files.read_only",
}


class StorageError(BoerenstatsError):
    """A club or play file cannot be read or changed. The file is as it was.

    >>> _ = Path("notes.txt").write_text("Not a club.")
    >>> bs.Club("notes.txt")
    Traceback (most recent call last):
    boerenstats.files.database.StorageError: ...notes.txt is not a boerenstats file...
    """

    def _render_traceback_(self) -> list[str]:
        """In a notebook the message is all that helps: the fault is not in anyone's code."""
        return [Words().say(self)]


@contextmanager
def well_formed() -> Iterator[None]:
    """Read a file's values within this: SQLite checks its pages, but not that they make sense."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise sqlite3.DataError(repr(error)) from error  # which a transaction reports as damage


@dataclass(frozen=True)
class Database:
    """One file. Script *n* of `versions` takes it from format version *n* - 1 to *n*.

    Each transaction has a connection of its own, so that any thread may use the file, nothing
    stays locked between taps, and a file that was swapped for another is noticed.
    """

    path: Path
    application_id: int
    versions: tuple[str, ...]

    def prepare(self) -> None:
        """Create the file if it is missing; else check it, and bring it up to date."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError("files.cannot_open", path=self.path, cause=error.strerror) from error
        with self._connection("rwc") as connection:
            connection.execute("BEGIN")
            version = self._version(connection)
            self.check(connection)
            connection.execute("COMMIT")
            if version < len(self.versions):
                self._migrate(connection)

    def check(self, connection: sqlite3.Connection) -> None:
        """Refuse a file, or a copy of it, whose pages do not hold together."""
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise StorageError("files.damaged", path=self.path, cause=verdict.splitlines()[-1])

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A consistent view of the file."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A change that is on disk when the block ends, or not made at all."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._connection("rw") as connection:
            connection.execute(begin)
            if self._version(connection) != len(self.versions):
                raise StorageError("files.swapped", path=self.path)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _connection(self, mode: str) -> Iterator[sqlite3.Connection]:
        # With an empty authority, a Windows network path is a valid address too.
        address = f"file://{self.path.absolute().as_uri().removeprefix('file:')}"
        address = address.replace("file://///", "file:///", 1) + f"?mode={mode}"
        try:
            connection = sqlite3.connect(
                address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True
            )
            with closing(connection):  # closing rolls back whatever was not committed
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA synchronous = EXTRA")
                yield connection
        except sqlite3.Error as error:
            key = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "files.damaged")
            raise StorageError(key, path=self.path, cause=str(error)) from error

    def _version(self, connection: sqlite3.Connection) -> int:
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if owner != self.application_id:
            if owner or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise StorageError("files.foreign", path=self.path)
        elif version > len(self.versions):
            raise StorageError("files.newer", path=self.path, version=version)
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        for script in self.versions[self._version(connection) :]:  # another process may be ahead
            for statement in script.split(";\n"):  # executescript would commit halfway
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {self.application_id}")
        connection.execute(f"PRAGMA user_version = {len(self.versions)}")
        connection.execute("COMMIT")
