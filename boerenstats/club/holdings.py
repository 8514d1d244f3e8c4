"""Which games a club or a backup holds, and which of a backup's a club has lost."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

_GAMES = """
    SELECT id, date,
        (SELECT count(*) FROM rounds WHERE rounds.game = games.game AND completed),
        (SELECT total((ifnull(bid, 0) + 7 * ifnull(tricks, 0) + ifnull(written_score, 0))
                      * (line + 13 * round))
         FROM entries WHERE entries.game = games.game AND round <= 3),
        CAST(ifnull(revision, 0) AS INTEGER), deleted
    FROM games"""


class Held(NamedTuple):
    """Enough of a game to tell it from another stage of it, or another game under its id."""

    id: str
    date: str | None
    rounds: int
    start: float  # a checksum of its first rounds
    revision: int
    deleted: bool

    @property
    def contents(self) -> str:
        """What this copy has, whatever its id."""
        return f"{self.date} {self.rounds} {self.start}"


def held_in(db: sqlite3.Connection) -> list[Held]:
    """The games of a club file, of any format version."""
    return list(map(Held._make, db.execute(_GAMES)))


def lacking(games: Iterable[Held], club: list[Held]) -> list[Held]:
    """Those of a backup's games with rounds that the club neither has nor has gone on from."""
    by_id, deleted = {own.id: own for own in club}, {own.contents for own in club if own.deleted}

    def is_there(game: Held) -> bool:
        if (own := by_id.get(game.id)) is None:
            return False
        went_on = own.revision > game.revision or own.rounds > game.rounds
        return went_on or game.contents == own.contents or game.contents in deleted

    return [game for game in games if game.rounds and not game.deleted and not is_there(game)]


def forgo(db: sqlite3.Connection, games: Iterable[Held]) -> None:
    """Note that the user knows of these games in the backups, and does without them."""
    noted = ((game.id, game.contents) for game in games)
    db.executemany("INSERT OR IGNORE INTO forgone VALUES (?, ?)", noted)


def forgone(db: sqlite3.Connection) -> set[tuple[str, str]]:
    """The id and `contents` of each game that `forgo` has noted."""
    return set(db.execute("SELECT id, contents FROM forgone"))
