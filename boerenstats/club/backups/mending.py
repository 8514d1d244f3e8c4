"""Changes from two computers that are each sound, and cannot both hold.

Every computer mends them in the same way, so that they agree afterwards.
"""

import sqlite3
from collections.abc import Iterator
from itertools import count

from boerenstats.club.storage import plans, players
from boerenstats.scoring.names import name_key
from boerenstats.text import Message

_IN_A_CIRCLE = """
    WITH RECURSIVE chain (start, next) AS (
        SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL
        UNION SELECT start, merged_into FROM chain JOIN players ON id = next
    ) SELECT id FROM chain JOIN players ON id = start WHERE start = next ORDER BY uid"""
_MET_THEMSELVES = """
    WITH merged AS (SELECT * FROM names WHERE person IN (SELECT merged_into FROM players)),
    chairs (occasion, player, person) AS (
        SELECT game, player, person FROM merged JOIN seats USING (player)
        UNION ALL
        SELECT competition || ' ' || session.key, player, person
        FROM competitions, json_each(plan, '$.sessions') AS session,
            json_each(session.value, '$.players') AS entrant
        JOIN merged ON player = CAST(entrant.value AS INTEGER)
    )
    SELECT id FROM chairs JOIN players ON id = player WHERE player != person AND (occasion, person)
    IN (SELECT occasion, person FROM chairs GROUP BY 1, 2 HAVING count(*) > 1) ORDER BY uid"""


def mend(db: sqlite3.Connection) -> list[Message]:
    """Make a club hold together after items were written, and say what that took."""
    return [*_names(db), *_merges(db), *_competitions(db)]


def _names(db: sqlite3.Connection) -> Iterator[Message]:
    """Give each player the key of their name. Of two with one name, the second gets a number."""
    everyone = "SELECT id, name, key FROM players ORDER BY uid"
    if all(key == name_key(name) for _, name, key in db.execute(everyone).fetchall()):
        return
    db.execute(f"DELETE FROM players WHERE {players.UNUSED}")
    db.execute("UPDATE players SET key = ' ' || uid")  # two may have swapped names
    found = db.execute(everyone).fetchall()
    wanted, given = {name_key(name) for _, name, _ in found}, set[str]()
    for player, name, _ in found:
        free = name
        if name_key(name) in given:
            numbered = (f"{name} ({number})" for number in count(2))
            free = next(new for new in numbered if name_key(new) not in wanted | given)
            yield Message("backups.namesakes", name=name, new=free)
        given.add(key := name_key(free))
        db.execute("UPDATE players SET name = ?, key = ? WHERE id = ?", (free, key, player))


def _merges(db: sqlite3.Connection) -> Iterator[Message]:
    """Undo merges that go round in a circle, or of two who have since sat at one table."""
    while found := db.execute(_IN_A_CIRCLE).fetchone():
        db.execute("UPDATE players SET merged_into = NULL WHERE id = ?", found)
    while found := db.execute(_MET_THEMSELVES).fetchone():
        name, other = (players.person_of(db, found[0], merged=m)[1] for m in (False, True))
        players.unmerge(db, name)
        yield Message("backups.unmerged", name=name, other=other)


def _competitions(db: sqlite3.Connection) -> Iterator[Message]:
    """Of two competitions with one name, the second gets a number."""
    given = set[str]()
    for plan in sorted(plans.load_all(db, merged=False), key=lambda plan: plan.id):
        if not plan.deleted and name_key(plan.name) in given:
            free = plans.with_free_name(db, plans.stored_plan(db, plan.id) or plan)
            plans.store(db, free)
            yield Message("backups.namesakes", name=plan.name, new=free.name)
        elif not plan.deleted:
            given.add(name_key(plan.name))
