"""Finding games in the club file."""

import json
import sqlite3
from typing import Any

import pandas as pd

from boerenstats.club.errors import ClubError
from boerenstats.club.storage import tables
from boerenstats.files import well_formed
from boerenstats.scoring.facts import TOTALS_ROUND
from boerenstats.scoring.frame import COLUMNS, TEXT, conform
from boerenstats.scoring.validation import label_keys, period
from boerenstats.scoring.which_game import WhichGame, which_game


def condition(since: object, until: object, label: object) -> tuple[str, dict[str, Any]]:
    """The filters of `Club.rounds`, as a condition on the `games` table and its values."""
    first, last, keys = period(since, "since"), period(until, "until"), label_keys(label)
    tests, values = ["NOT deleted"], {}
    if first:
        tests.append("date >= :since")
        values["since"] = first[0].isoformat()
    if last:
        tests.append("date <= :until")
        values["until"] = last[1].isoformat()
    if keys is not None:
        tests.append("name_key(ifnull(label, '')) IN (SELECT value FROM json_each(:label))")
        values["label"] = json.dumps(sorted(keys))
    return " AND ".join(tests), values


def id_of(db: sqlite3.Connection, game: WhichGame) -> str:
    """The id of the game that is meant, if any is. A deleted game goes by its id alone."""
    if db.execute("SELECT 1 FROM games WHERE id = ?", (str(game),)).fetchone():
        return str(game)
    dates = dict(db.execute("SELECT id, date FROM games WHERE NOT deleted ORDER BY date, game"))
    return which_game(game, list(dates), list(dates.values()), ClubError) or str(game)


@well_formed()
def games(db: sqlite3.Connection, *, deleted: bool) -> pd.DataFrame:
    """A row for each game, in playing order."""
    names = dict(db.execute("SELECT player, name FROM names"))
    seated: dict[int, list[str]] = {}
    for game, player in db.execute("SELECT game, player FROM seats ORDER BY game, seat"):
        seated.setdefault(game, []).append(names[player])
    from_zero = db.execute("SELECT game FROM rounds WHERE round = ?", (TOTALS_ROUND,)).fetchall()
    candidates = {game: tables.load(db, game)[0] for (game,) in from_zero}
    totals_only = {game: facts for game, facts in candidates.items() if facts.totals_only}
    seated |= {game: list(facts.participants) for game, facts in totals_only.items()}
    query = """SELECT id, date, label, game,
               (SELECT count(*) FROM rounds WHERE rounds.game = games.game AND completed), status
               FROM games WHERE deleted = ? ORDER BY date, game"""
    rows = [
        (*about, seated[game], 0 if game in totals_only else rounds, status, status == "finished")
        for *about, game, rounds, status in db.execute(query, (bool(deleted),))
    ]
    types = {name: COLUMNS[name] for name in ("game", "date", "label")}
    types |= {"players": "object", "rounds": "int64", "status": TEXT, "finished": "bool"}
    table = pd.DataFrame(rows, columns=list(types)).astype(types)
    return table.assign(label=conform(table, ["label"])["label"])  # pandas 2 takes bytes for text
