"""What a game's evening did to a season or a tournament, for the pad's last screen."""

from typing import Any

from boerenstats.club.competitions.competition import Competition, table_of
from boerenstats.scoring.facts import Facts
from boerenstats.stats.competition_words import leaders_in_words, lines_of
from boerenstats.text import Words, render

_TOP = 3  # places that are shown, besides those of the game's own players


def what_it_did(facts: Facts, competition: Competition[Any], words: Words) -> str:
    """The standings just after this game's evening, with each player's gain and move."""
    table = table_of(competition)
    evening = table.evening_of(facts.id)
    if evening is None:  # it was taken back just now
        return ""
    lines = lines_of(table, words, evening + 1)
    finished = competition.finished and evening + 1 == len(table.evenings)
    shown = [line for line in lines if line.player in facts.seats or 0 < (line.place or 0) <= _TOP]
    return render(
        "widgets/pad/competitions.html",
        words,
        name=competition.name,
        after="session" if table.evenings["session"].notna().all() else "tonight",
        headline=leaders_in_words(lines, words, finished=finished),
        waiting=bool(table.playing),
        lines=shown,
    )
