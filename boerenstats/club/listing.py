"""Finding games in the club file."""

import sqlite3
from typing import Any

import pandas as pd

from boerenstats.files import well_formed
from boerenstats.scoring.frame import COLUMNS
from boerenstats.scoring.values import clean_label, name_key, period


def condition(since: object, until: object, label: object) -> tuple[str, dict[str, Any]]:
    """The filters of `Club.rounds`, as a condition on the `games` table and its values."""
    first, last, tag = period(since), period(until), clean_label(label)
    values = {
        "since": first and first[0].isoformat(),
        "until": last and last[1].isoformat(),
        "label": tag and name_key(tag),
    }
    tests = {
        "since": "date >= :since",
        "until": "date <= :until",
        "label": "name_key(ifnull(label, '')) = :label",
    }
    return " AND ".join(["NOT deleted", *(tests[k] for k, v in values.items() if v)]), values


@well_formed()
def games(db: sqlite3.Connection, *, deleted: bool) -> pd.DataFrame:
    """A row for each game, in playing order."""
    names = dict(db.execute("SELECT player, name FROM names"))
    seated: dict[int, list[str]] = {}
    for game, player in db.execute("SELECT game, player FROM seats ORDER BY game, seat"):
        seated.setdefault(game, []).append(names[player])
    query = """SELECT id, date, label, game,
               (SELECT count(*) FROM rounds WHERE rounds.game = games.game AND completed), status
               FROM games WHERE deleted = ? ORDER BY date, game"""
    rows = [
        (game_id, date, label, seated[game], rounds, status, status == "finished")
        for game_id, date, label, game, rounds, status in db.execute(query, (deleted,))
    ]
    types = {name: COLUMNS[name] for name in ("game", "date", "label")}
    types |= {"players": "object", "rounds": "int64", "status": "str", "finished": "bool"}
    return pd.DataFrame(rows, columns=list(types)).astype(types)


def newest_first(db: sqlite3.Connection, which: str, count: int, skip: int = 0) -> list[str]:
    """The ids of a few games that are "playing", "ended" or "deleted"."""
    where = {
        "playing": "NOT deleted AND status = 'playing'",
        "ended": "NOT deleted AND status != 'playing'",
        "deleted": "deleted",
    }[which]
    query = f"SELECT id FROM games WHERE {where} ORDER BY date DESC, game DESC LIMIT ? OFFSET ?"
    return [game_id for (game_id,) in db.execute(query, (count, skip))]


def last_touched(db: sqlite3.Connection) -> tuple[str, float] | None:
    """The id of the game that was last scored or corrected, and when that was."""
    query = """SELECT id, changed FROM games WHERE changed IS NOT NULL AND NOT deleted
               ORDER BY changed DESC LIMIT 1"""
    found: tuple[str, float] | None = db.execute(query).fetchone()
    return found


def latest_scored(db: sqlite3.Connection) -> str | None:
    """The id of the latest game that was scored here, rather than imported."""
    query = """SELECT id FROM games WHERE changed IS NOT NULL AND NOT deleted
               ORDER BY date DESC, game DESC LIMIT 1"""
    return next((str(game_id) for (game_id,) in db.execute(query)), None)


def stamp(db: sqlite3.Connection, without: str | None = None) -> tuple[int, int]:
    """A value that changes whenever any game does, but for the one with the id `without`."""
    query = "SELECT count(*), total(revision) FROM games WHERE id IS NOT ?"
    count, revisions = db.execute(query, (without,)).fetchone()
    return count, int(revisions)
