"""A game laid out as a score sheet: a row for each round, a column for each player."""

from typing import NamedTuple

from markupsafe import Markup

from boerenstats.scoring.facts import Entry, Facts, Round
from boerenstats.text import Message, Words, render


class Cell(NamedTuple):
    """One player's round on the sheet."""

    entry: Entry
    adjustment: int
    points: int
    total: int


def sheet_rows(facts: Facts) -> list[tuple[Round, list[Cell | None]]]:
    """Each completed round with its cells in seating order; None for whoever was not dealt in."""
    totals = dict.fromkeys(facts.seats, 0)
    rows = []
    for played in () if facts.totals_only else facts.rounds:
        points, cells = facts.points(played), {}
        for entry in played.entries:
            player = entry.player
            totals[player] += points[player]
            adjustment = facts.adjusted[played.number, player]
            cells[player] = Cell(entry, adjustment, points[player], totals[player])
        rows.append((played, [cells.get(player) for player in facts.seats]))
    return rows


def how_it_was_won(facts: Facts) -> Message | None:
    """A few words on a finished game: the winner's comeback if that was more than their lead."""
    if not facts.winners:
        return None
    best, second = [facts.totals[player] for player in (*facts.places, *facts.winners)][:2]
    behind, after = 0, 0
    for played, cells in sheet_rows(facts):
        if own := cells[facts.seats.index(facts.winners[0])]:
            gap = max(cell.total for cell in cells if cell) - own.total
            behind, after = max((behind, after), (gap, played.number))
    if best == second:
        return Message("common.points", count=best)
    if behind > best - second:
        return Message("sheet.won_from_behind", count=behind, round=after)
    return Message("sheet.won_by", count=best - second)


def sheet_html(facts: Facts, words: Words) -> Markup:
    """The sheet with its own styles, to stand alone in a notebook."""
    return render("scoring/game.html", words, facts=facts, rows=sheet_rows(facts))
