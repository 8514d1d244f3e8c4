"""A competition's standings as they are shown, in a form, on the pad or in a terminal."""

from typing import NamedTuple

import pandas as pd

from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.text import Words

_MOST_DECIMALS = 3


class Standing(NamedTuple):
    """One player's line in the standings of a game, an evening or a competition."""

    place: int | None
    player: str
    points: str
    made: int = 0  # of so many `bids`, in one game
    bids: int = 0
    games: int | None = None  # None in the standings of one game
    wins: int = 0
    final: str = ""  # their total in it
    move: int = 0  # the places won on the last evening
    gain: str = ""  # the points won on it
    lacking: int = 0  # games, to get a place


def lines_of(table: Table, words: Words, evenings: int | None = None) -> list[Standing]:
    """The standings after so many evenings, by default after all.

    Nobody has moved while some are still playing.
    """
    count = len(table.evenings) if evenings is None else evenings
    now = table.standings if evenings is None else table.after(count)
    before = table.after(count - 1).reindex(now.index)
    moves, gains = before["place"] - now["place"], now["points"] - before["points"].fillna(0)
    decimals = _decimals_for(now["points"])
    return [
        Standing(
            place=None if pd.isna(row["place"]) else row["place"],
            move=0 if pd.isna(move) or table.playing else move,
            player=str(player),
            points=words.number(row["points"], decimals),
            gain=words.number(gain, decimals, signed=True) if round(gain, decimals) else "",
            games=row["games"],
            wins=row["wins"],
            final="" if pd.isna(row["final"]) else words.number(row["final"]),
            lacking=max(table.scheme.minimum, 1) - row["games"] if pd.isna(row["place"]) else 0,
        )
        for (player, row), move, gain in zip(
            now.to_dict("index").items(), moves, gains, strict=True
        )
    ]


def _decimals_for(points: pd.Series) -> int:
    """None for whole points; else the fewest with which points that differ also look different."""
    exact = points.round(DECIMALS)
    if (exact % 1 == 0).all():
        return 0
    enough = (n for n in range(1, _MOST_DECIMALS) if exact.round(n).nunique() == exact.nunique())
    return next(enough, _MOST_DECIMALS)


def leaders_in_words(lines: list[Standing], words: Words, *, finished: bool) -> str:
    """Who leads or is champion, or why nobody does."""
    leaders = [line.player for line in lines if line.place == 1]
    if not leaders:
        return words("compete.nobody_placed" if lines else "compete.no_results")
    key = "champion" if finished else "leads"
    return words(f"compete.{key}", count=len(leaders), players=leaders)


def final_in_words(table: Table, words: Words) -> list[str]:
    """What a final decided, if there was one."""
    said = []
    if finalists := table.standings["final"].count():
        said.append(words("review.final_decided", count=finalists))
    if table.final_was_tied:
        said.append(words("review.final_tied"))
    return said
