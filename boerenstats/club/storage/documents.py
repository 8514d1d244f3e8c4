"""A whole club out of its tables, and into them."""

import sqlite3

from boerenstats.club.storage import (
    answers,
    former_names,
    insignia,
    near_names,
    plans,
    players,
    tables,
)
from boerenstats.copies.document import Document, KeptGame
from boerenstats.files import well_formed

COMPETITIONS = ""  # stands for them among the unreadable games, none of which has a blank id


@well_formed()
def document_of(db: sqlite3.Connection, unreadable: list[str] | None = None) -> Document:
    """All that a club holds but its undo steps.

    A damaged game is an error, unless there is a list to note it in as `unreadable`.
    """
    whole = Document(merges=players.merges(db), colors=players.colors(db))
    whole.apart, whole.pasts = near_names.kept_apart(db), former_names.pasts(db)
    whole.answers, whole.insignia = answers.answers_in(db), insignia.insignia_in(db)
    whole.retired = players.retired(db)
    whole.people()  # which refuses merges that go round in a circle
    query = "SELECT game, id, deleted, changed, nullif(uid, id) FROM games ORDER BY game"
    for number, game, deleted, changed, uid in db.execute(query).fetchall():
        try:
            facts, _ = tables.load(db, number, merged=False)  # so that a merge can be undone
        except sqlite3.Error:
            if unreadable is None:
                raise
            unreadable.append(game)
            continue
        whole.games.append(KeptGame(facts, bool(deleted), changed and float(changed), uid))
    try:
        whole.competitions = plans.load_all(db, merged=False)
    except sqlite3.Error:
        if unreadable is None:
            raise
        unreadable.append(COMPETITIONS)
    return whole


def fill(db: sqlite3.Connection, whole: Document) -> None:
    """Put a club into empty tables."""
    for game in whole.games:
        tables.insert(db, game)
    for plan in whole.competitions:
        plans.save(db, plan)
    former_names.take_pasts(db, whole.pasts)
    for name, into in whole.merges.items():
        merged, kept = players.note_name(db, name)[0], players.note_name(db, into)[0]
        db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (kept, merged))
    near_names.note_apart(db, whole.apart)
    answers.note(db, whole.answers)
    players.take_colors(db, whole.colors)
    players.take_retired(db, whole.retired)
    insignia.note(db, whole.insignia)
