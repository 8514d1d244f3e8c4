"""A whole club out of its tables, and into them."""

import sqlite3

from boerenstats.club import near_names, plans, players, tables
from boerenstats.files import well_formed
from boerenstats.scoring.document import Document
from boerenstats.scoring.names import name_key

COMPETITIONS = ""  # stands for them among the unreadable games, none of which has a blank id


@well_formed()
def document_of(db: sqlite3.Connection, unreadable: list[str] | None = None) -> Document:
    """All that a club holds but its undo steps.

    A damaged game is an error, unless there is a list to note it in as `unreadable`.
    """
    whole = Document(merges=players.merges(db), colors=players.colors(db))
    whole.apart = near_names.kept_apart(db)
    whole.people()  # which refuses merges that go round in a circle
    listed = db.execute("SELECT game, id, deleted, changed FROM games ORDER BY game").fetchall()
    for number, game, deleted, changed in listed:
        try:
            facts, _ = tables.load(db, number, merged=False)  # so that a merge can be undone
        except sqlite3.Error:
            if unreadable is None:
                raise
            unreadable.append(game)
            continue
        whole.games.append(facts)
        if deleted:
            whole.deleted.add(game)
        if changed is not None:
            whole.changed[game] = float(changed)
    try:
        whole.competitions = plans.load_all(db, merged=False)
    except sqlite3.Error:
        if unreadable is None:
            raise
        unreadable.append(COMPETITIONS)
    return whole


def fill(db: sqlite3.Connection, whole: Document) -> None:
    """Put a club into tables that have no games or competitions."""
    db.execute("DELETE FROM players")
    for facts in whole.games:
        tables.insert(db, facts, facts.id in whole.deleted, whole.changed.get(facts.id))
    for plan in whole.competitions:
        plans.save(db, plan)
    for pair in whole.merges.items():
        spellings = [(name, name_key(name)) for name in pair]
        db.executemany("INSERT OR IGNORE INTO players (name, key) VALUES (?, ?)", spellings)
        db.execute(
            "UPDATE players SET merged_into = (SELECT id FROM players WHERE key = ?) WHERE key = ?",
            (spellings[1][1], spellings[0][1]),
        )
    near_names.note_apart(db, whole.apart)
    players.take_colors(db, whole.colors)
