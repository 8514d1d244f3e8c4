"""`play.db`: games against the computer, kept as their rules, dealt cards and moves.

The file knows no game. Each one writes its own rules and cards as JSON, and comes back by
replaying its moves.
"""

import datetime as dt
import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from boerenstats.files import Database, StorageError, home_folder
from boerenstats.files.paths import clean_path
from boerenstats.scoring import StaleError

_APPLICATION_ID = int.from_bytes(b"BSpl")
_VERSIONS = (
    """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    started TEXT NOT NULL,
    rules TEXT NOT NULL,
    cards TEXT NOT NULL,
    open INTEGER NOT NULL CHECK (open IN (0, 1))
);
CREATE UNIQUE INDEX one_open_game_of_a_kind ON games (kind) WHERE open;
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games (id),
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE room (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    kind TEXT NOT NULL
)""",
)


@dataclass(frozen=True)
class SavedGame:
    """A game as the file holds it. It was `started` by the clock on the wall.

    The `open` game of a kind is the one that was sat down at last, until its player leaves it.
    """

    id: int
    kind: str
    started: dt.datetime | None
    rules: Any
    cards: Any
    moves: tuple[str, ...] = ()
    open: bool = field(default=True, compare=False)


class Store:
    """The play file, by default `<home>/play.db`."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = _located(path)
        self._database = Database(self.path, _APPLICATION_ID, _VERSIONS)
        self._database.prepare()

    @classmethod
    def existing(cls, path: str | os.PathLike[str] | None = None) -> Self | None:
        """The file, without making it: None if your own is not there yet."""
        with suppress(OSError):  # such as a name that is too long
            if _located(path).exists():
                return cls(path)
        if path is not None:
            raise StorageError("store.no_file", path=_located(path))
        return None

    def start(self, kind: str, *, rules: dict[str, Any], cards: Any) -> SavedGame:
        """Keep a new game, as the open one of its kind."""
        started = dt.datetime.now().astimezone().isoformat(timespec="seconds")
        written = [json.dumps(value, ensure_ascii=False) for value in (rules, cards)]
        with self._database.writing() as file:
            file.execute("UPDATE games SET open = 0 WHERE kind = ? AND open", (kind,))
            row = file.execute(
                "INSERT INTO games (kind, started, rules, cards, open) VALUES (?, ?, ?, ?, 1)",
                (kind, started, *written),
            )
            return _games(file, "id = ?", row.lastrowid)[0]

    def game(self, game_id: int) -> SavedGame | None:
        """The game with this id, if it is there."""
        return next(iter(self._read("id = ?", game_id)), None)

    def games(self, kind: str | None = None, most: int = -1) -> list[SavedGame]:
        """The games of one kind or of all, newest first."""
        return self._read("kind = coalesce(?, kind) ORDER BY id DESC LIMIT ?", kind, most)

    def latest(self, kind: str) -> SavedGame | None:
        """The open game of this kind, or else the newest."""
        return next(iter(self._read("kind = ? ORDER BY open DESC, id DESC LIMIT 1", kind)), None)

    def stamp(self) -> object:
        """A value that changes with every move, new game and deletion."""
        with self._database.reading() as file:
            counts = "SELECT max(id), count(*), (SELECT count(*) FROM moves) FROM games"
            return file.execute(counts).fetchone()

    def add(self, game: SavedGame, *moves: str) -> SavedGame:
        """Add moves, all or none, provided that the file still has `game` as it was seen."""
        with self._database.writing() as file:
            if _games(file, "id = ?", game.id) != [game]:
                raise StaleError("store.stale")
            file.executemany(
                "INSERT INTO moves (game, number, move) VALUES (?, ?, ?)",
                [(game.id, *move) for move in enumerate(moves, len(game.moves) + 1)],
            )
        return replace(game, moves=game.moves + moves)

    def close(self, game: SavedGame) -> None:
        """Note that a game was left. It stays in the file, and can go on at any time."""
        with self._database.writing() as file:
            file.execute("UPDATE games SET open = 0 WHERE id = ?", (game.id,))

    def reopen(self, game: SavedGame) -> None:
        """Make a game the open one of its kind."""
        with self._database.writing() as file:
            file.execute("UPDATE games SET open = 0 WHERE kind = ? AND open", (game.kind,))
            file.execute("UPDATE games SET open = 1 WHERE id = ?", (game.id,))

    def delete(self, game_id: int) -> None:
        """Remove a game with its moves. Its id is never given again."""
        with self._database.writing() as file:
            file.execute("DELETE FROM moves WHERE game = ?", (game_id,))
            file.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def _read(self, where: str, *values: object) -> list[SavedGame]:
        with self._database.reading() as file:
            return _games(file, where, *values)

    def room(self) -> str | None:
        """The table that the card room showed last; None if it was never used."""
        with self._database.reading() as file:
            row = file.execute("SELECT kind FROM room").fetchone()
        return row[0] if row else None

    def sit_at(self, kind: str) -> None:
        """Note the table that a reloaded card room comes back to."""
        with self._database.writing() as file:
            file.execute("INSERT OR REPLACE INTO room (id, kind) VALUES (1, ?)", (kind,))


def _located(path: str | os.PathLike[str] | None) -> Path:
    return home_folder() / "play.db" if path is None else clean_path(path).absolute()


def _games(file: sqlite3.Connection, where: str, *values: object) -> list[SavedGame]:
    query = f"SELECT id, kind, started, rules, cards, open FROM games WHERE {where}"
    return [
        SavedGame(
            game,
            kind,
            _parsed(started, lambda text: dt.datetime.fromisoformat(text).replace(tzinfo=None)),
            _parsed(rules, json.loads),
            _parsed(cards, json.loads),
            _moves(file, game),
            bool(is_open),
        )
        for game, kind, started, rules, cards, is_open in file.execute(query, values).fetchall()
    ]


def _parsed(text: str, parse: Callable[[str], Any]) -> Any:
    """None for a damaged value. Replaying reports that game, and the others stay within reach."""
    with suppress(ValueError, TypeError):
        return parse(text)
    return None


def _moves(file: sqlite3.Connection, game: int) -> tuple[str, ...]:
    rows = file.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game,))
    return tuple(move for (move,) in rows)
