"""One game as another app saved it, and the rounds frame that follows from that."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from boerenstats.scoring.points import Scoring
from boerenstats.sheets import limits
from boerenstats.sheets.checks.tidy_table import checked_frame
from boerenstats.sheets.errors import Finding, NoGameError, finding
from boerenstats.sheets.layouts import tidy


class Result(NamedTuple):
    """What one player did in one round. The `points` include the `adjustment`."""

    points: int
    bid: int
    hit: bool
    tricks: int | None = None
    adjustment: int = 0


class SavedRound(NamedTuple):
    """A round that was played. The `credits` are the points of those who were not dealt in."""

    number: int
    cards: int
    trump: str | None
    dealer: str | None
    opener: str | None  # who bid first, or would have if they had been dealt in
    results: dict[str, Result]
    credits: dict[str, int]


@dataclass(frozen=True)
class Save:
    """What every converter gives."""

    totals: dict[str, int]  # the final total that the app shows for each player, in seating order
    starts: dict[str, int]
    rounds: list[SavedRound]
    left_out: list[int]  # rounds that do not count, although they seem to have been played
    finished: bool
    date: dt.date | None
    label: str | None = None
    scoring: Scoring | None = None


def day_of(timestamp: str | None) -> dt.date | None:
    """The day on this computer's clock. Apps note the time in UTC."""
    return dt.datetime.fromisoformat(timestamp).astimezone().date() if timestamp else None


def rounds_of(save: Save) -> tuple[pd.DataFrame, list[Finding]]:
    """The rounds frame of a save, checked as any table of rounds is, and by its final totals."""
    limits.check_game(len(save.totals), len(save.rounds))
    limits.check_names(save.totals)
    rows = pd.DataFrame(_rows(save), dtype=object)
    if rows.empty or rows["player"].nunique() == 1:
        raise NoGameError("sheets.nothing_played")
    table = tidy.from_frame(rows)
    assert table is not None
    rounds, findings = checked_frame(table, None)
    sums = rounds.groupby("player")["points"].sum()
    for player, total in save.totals.items():
        if total != (due := int(sums.get(player, 0))):
            findings.append(finding("sheets.final_slip", player=player, total=total, expected=due))
    findings += [finding("formats.round_left_out", round=number) for number in save.left_out]
    if not save.finished:
        findings.append(finding("formats.unfinished", kind="notice"))
    return rounds, [replace(found, cell=None) for found in findings]  # a save has no cells


def _rows(save: Save) -> Iterator[dict[str, Any]]:
    game = {"game": "1", "date": save.date, "label": save.label, "finished": save.finished}
    game["scoring"] = str(save.scoring) if save.scoring else None
    credits, totals, seats = _credits(save), Counter[str](), list(save.totals)
    for played in save.rounds:
        hand = {"round": played.number, "cards": played.cards, "trump": played.trump}
        first = seats.index(played.opener) if played.opener else 0
        order = [player for player in seats[first:] + seats[:first] if player in played.results]
        for player in sorted(order, key=seats.index):
            result, credit = played.results[player], credits[played.number, player]
            totals[player] += result.points + credit
            own = {
                "player": player,
                "position": played.opener and order.index(player) + 1,
                "dealer": played.dealer and played.dealer == player,
                "adjustment": result.adjustment + credit,
                "points": result.points + credit,
                "total": totals[player],
            }
            yield game | hand | result._asdict() | own


def _credits(save: Save) -> Counter[tuple[int, str]]:
    """Points from outside a player's rounds go with the next that they play, else their last."""
    credits = Counter[tuple[int, str]]()
    for player in save.totals:
        waiting, last = save.starts.get(player, 0), 0
        for played in save.rounds:
            waiting += played.credits.get(player, 0)
            if player in played.results:
                credits[played.number, player], waiting, last = waiting, 0, played.number
        credits[last, player] += waiting
    return credits
