"""What the club remembers of the questions about sheets, and the rule that it plays by."""

import json
import sqlite3

from boerenstats.club.storage import plans
from boerenstats.copies.document import Answers
from boerenstats.files import well_formed
from boerenstats.scoring.points import Scoring

STANDARD = Scoring.parse("standard")


@well_formed()
def answers_in(db: sqlite3.Connection) -> Answers:
    """Every answer, by its question."""
    rows = db.execute("SELECT question, answer FROM answers ORDER BY question")
    return {question: json.loads(answer) for question, answer in rows}


@well_formed()
def answer_to(db: sqlite3.Connection, question: str) -> object:
    """One answer; False if there is none."""
    said = db.execute("SELECT answer FROM answers WHERE question = ?", (question,)).fetchone()
    return json.loads(said[0]) if said else False


def note(db: sqlite3.Connection, answers: Answers, *, replace: bool = True) -> None:
    """Remember these answers. Without `replace`, those that the club has stay."""
    upsert = "INSERT INTO answers VALUES (?, ?) ON CONFLICT (question)"
    upsert += " DO UPDATE SET answer = excluded.answer" if replace else " DO NOTHING"
    db.executemany(upsert, [(question, json.dumps(said)) for question, said in answers.items()])


@well_formed()
def rule_of(db: sqlite3.Connection) -> Scoring:
    """The rule of the latest game that was scored here, else that of most of the imported ones."""
    games = """FROM games WHERE NOT deleted AND scoring IS NOT NULL
               AND id NOT IN (SELECT value FROM json_each(?))"""
    latest = f"SELECT scoring {games} AND changed IS NOT NULL ORDER BY date DESC, game DESC"
    usual = f"SELECT scoring {games} GROUP BY scoring ORDER BY count(*) DESC, max(game) DESC"
    in_tournaments = json.dumps(plans.tournament_games(db))
    for query in (latest, usual):
        if found := db.execute(f"{query} LIMIT 1", (in_tournaments,)).fetchone():
            return Scoring.parse(found[0])
    return STANDARD
