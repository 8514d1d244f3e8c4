"""`play.db`: games against the computer, kept as their rules, dealt cards and moves.

The file knows no game. Each one writes its own rules and cards as JSON, and comes back by
replaying its moves.
"""

import datetime as dt
import json
import os
import sqlite3
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from boerenstats.files import Database, StorageError, home_folder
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
    """A game as the file holds it. It is `open` until its player leaves it or starts another."""

    id: int
    kind: str
    rules: dict[str, Any]
    cards: Any
    moves: tuple[str, ...] = ()
    open: bool = True


class Store:
    """The play file, by default `<home>/play.db`. Each kind of game has at most one open."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(path).expanduser().absolute() if path else home_folder() / "play.db"
        self._database = Database(self.path, _APPLICATION_ID, _VERSIONS)
        self._database.prepare()

    def start(self, kind: str, *, rules: dict[str, Any], cards: Any) -> SavedGame:
        """Keep a new game, and close the one of its kind that was open."""
        started = dt.datetime.now().astimezone().isoformat(timespec="seconds")
        written = [json.dumps(value, ensure_ascii=False) for value in (rules, cards)]
        with self._database.writing() as file:
            file.execute("UPDATE games SET open = 0 WHERE kind = ? AND open", (kind,))
            row = file.execute(
                "INSERT INTO games (kind, started, rules, cards, open) VALUES (?, ?, ?, ?, 1)",
                (kind, started, *written),
            )
            return SavedGame(row.lastrowid or 0, kind, *map(json.loads, written))

    def latest(self, kind: str) -> SavedGame | None:
        """The game of this kind that was started last, open or not."""
        with self._database.reading() as file:
            row = file.execute(
                "SELECT id, rules, cards, open FROM games WHERE kind = ? ORDER BY id DESC LIMIT 1",
                (kind,),
            ).fetchone()
            if row is None:
                return None
            game, rules, cards, is_open = row
            moves = _moves(file, game)
        try:
            return SavedGame(game, kind, json.loads(rules), json.loads(cards), moves, bool(is_open))
        except ValueError as error:
            raise StorageError("store.unreadable", path=self.path, cause=str(error)) from error

    def add(self, game: SavedGame, *moves: str) -> SavedGame:
        """Add moves, all or none, provided that the file still has `game` as it was seen."""
        with self._database.writing() as file:
            is_open = file.execute("SELECT 1 FROM games WHERE id = ? AND open", (game.id,))
            if not is_open.fetchone() or _moves(file, game.id) != game.moves:
                raise StaleError("store.stale")
            file.executemany(
                "INSERT INTO moves (game, number, move) VALUES (?, ?, ?)",
                [(game.id, *move) for move in enumerate(moves, len(game.moves) + 1)],
            )
        return replace(game, moves=game.moves + moves)

    def close(self, game: SavedGame) -> SavedGame:
        """Leave a game. It stays in the file, and takes no moves while it is closed."""
        with self._database.writing() as file:
            file.execute("UPDATE games SET open = 0 WHERE id = ?", (game.id,))
        return replace(game, open=False)

    def reopen(self, game: SavedGame) -> SavedGame:
        """Come back to a game that was left, provided that no other of its kind was started."""
        with self._database.writing() as file:
            last = file.execute("SELECT max(id) FROM games WHERE kind = ?", (game.kind,)).fetchone()
            if last != (game.id,):
                raise StaleError("store.stale")
            file.execute("UPDATE games SET open = 1 WHERE id = ?", (game.id,))
        return replace(game, open=True)

    def room(self) -> str | None:
        """The table that the card room showed last; None if it was never used."""
        with self._database.reading() as file:
            row = file.execute("SELECT kind FROM room").fetchone()
        return row[0] if row else None

    def sit_at(self, kind: str) -> None:
        """Note the table that a reloaded card room comes back to."""
        with self._database.writing() as file:
            file.execute("INSERT OR REPLACE INTO room (id, kind) VALUES (1, ?)", (kind,))


def _moves(file: sqlite3.Connection, game: int) -> tuple[str, ...]:
    rows = file.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game,))
    return tuple(move for (move,) in rows)
