"""Finding games in the club file."""

import sqlite3
from typing import Any

import pandas as pd

from boerenstats.files import well_formed
from boerenstats.scoring.frame import COLUMNS
from boerenstats.scoring.names import name_key
from boerenstats.scoring.validation import clean_label, period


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
