"""Games from the pocket pad: the club remembers the last line that it took of each.

That tells an earlier message from a later one, and what was changed at home from what was not.
"""

import sqlite3
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from boerenstats.club.storage import answers
from boerenstats.copies.pocket_line import LineError, Sent
from boerenstats.scoring.carried import carried
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import name_key


def last_taken(db: sqlite3.Connection, game: str) -> Sent | None:
    """The latest message that the club's game has had."""
    with suppress(LineError):
        if isinstance(said := answers.answer_to(db, f"pocket {game}"), dict):
            return Sent.of(str(said.get("line")))
    return None


def note_taken(db: sqlite3.Connection, game: str, sent: Sent | None) -> None:
    """Remember that the game has had this message, unless it has had a later one."""
    if sent and not ((last := last_taken(db, game)) and last.knows(sent)):
        answers.note(db, {f"pocket {game}": {"line": sent.line}})


def sent_in(rounds: pd.DataFrame, games: list[Facts]) -> dict[str, Sent]:
    """The messages that a frame's games were read from, by id, unless their rows were changed."""
    by_id, found = {game.id: game for game in games}, dict[str, Sent]()
    for sent in map(Sent.of, carried(rounds, "pocket")):
        game = by_id.get(sent.facts.id)
        if game and _played(game) in map(_played, facts_from(frame_of([sent.facts]))):
            found[game.id] = sent
    return found


def _played(facts: Facts) -> Facts:
    """All but the date and the label, and the rule that other games of a frame bear on."""
    bare = replace(facts, date=None, label=None, rules=replace(facts.rules, void_tricks=0))
    return bare.renamed(name_key)
