"""Which games were the most exciting?

A game is judged by itself, as if its players were equal. So its figures never change with later
games, and thousands of games take a second. `win_chances` also knows who is better.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.stats.columns import numbers
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.sources import Source, rounds_of

_LUCK, _WEIGHTS = special.roots_hermitenorm(24)  # for a mean over one player's luck
_COLUMNS = {
    "excitement": float,
    "lead_changes": int,
    "winner": TEXT,
    "lowest_chance": float,
    "turned": "Int64",
}


class Course(NamedTuple):
    """How a finished game went for those with a place: a row a round, and a column a player."""

    rounds: list[int]
    players: list[str]  # best first
    totals: Floats
    chances: Floats  # to win; the last row is the result


@documented
def drama(rounds: Source) -> pd.DataFrame:
    """How exciting each finished game was, the most exciting first.

    The chances are those of equal players, whose rounds differ as much as they did in that game.

    Returns:
        For each game that has rounds: its `date`, `excitement`, `lead_changes` and `winner`; the
        winner's `lowest_chance` after any round; and the round in which it `turned`, from which on
        they led alone. Excitement is all the chance that changed hands, where 1 is a whole win.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3]))
        >>> for bids in ([1, 1], [1, 2], [1, 3]):
        ...     game.record(bids, tricks=[1, 0] if bids == [1, 1] else [0, bids[1]])
        >>> bs.stats.drama(game)[["lead_changes", "winner", "turned"]].to_numpy().tolist()
        [[1, 'Bram', 2]]
    """
    games = Games(rounds_of(rounds))
    lines = {number: _judged(course) for number, course in courses(games)}
    table = pd.DataFrame(lines.values(), list(lines), list(_COLUMNS)).astype(_COLUMNS)
    table = games.about.loc[table.index, ["game", "date"]].join(table).set_index("game")
    return table.sort_values("excitement", ascending=False, kind="stable")


def courses(games: Games) -> Iterator[tuple[int, Course]]:
    """Each finished game that has rounds, with its number."""
    rows, finals = games.rows, games.finals
    seat, number = rows["player"].cat.codes.to_numpy(), rows["round"].to_numpy(int)
    total, place = numbers(games.rounds, "total"), finals["place"].to_numpy()
    placed, ranked = finals["player"].cat.codes.to_numpy(), finals.groupby("game").indices
    rated, names = games.rated.to_numpy(), games.players.to_numpy()
    rows_of = rows.groupby("game").indices
    for game in (game for game in range(len(rated)) if rated[game] and game in ranked):
        own = rows_of[game]
        played, row = np.unique(number[own], return_inverse=True)
        at, column = np.nonzero(seat[own][:, None] == placed[ranked[game]])
        totals = np.full((len(played), len(ranked[game])), np.nan)
        totals[row[at], column] = total[own][at]
        totals = np.nan_to_num(pd.DataFrame(totals).ffill().to_numpy())
        won = place[ranked[game]] == 1
        chances = np.vstack([_even_chances(totals), won / won.sum()])
        players = list(names[placed[ranked[game]]])
        yield game, Course(played.tolist(), players, totals, chances)


def _even_chances(totals: Floats) -> Floats:
    """After each round but the last, the chance to end highest when all the rest is normal luck."""
    points = np.diff(totals, axis=0, prepend=0)
    variance = points.var(axis=1, ddof=1).mean() if totals.shape[1] > 1 else 0
    spread = np.sqrt((variance or 1) * np.arange(len(totals) - 1, 0, -1))
    lead = (totals[:-1, :, None] - totals[:-1, None, :]) / spread[:, None, None]
    above_all = special.ndtr(lead[..., None] + _LUCK).prod(axis=2) / special.ndtr(_LUCK)
    chances = above_all @ _WEIGHTS
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _judged(course: Course) -> tuple[Any, ...]:
    even = np.full(len(course.players), 1 / len(course.players))
    chances = np.vstack([even, course.chances])
    in_front = course.totals == course.totals.max(axis=1, keepdims=True)
    alone = in_front.sum(axis=1) == 1
    leaders = in_front.argmax(axis=1)
    for_good = np.logical_and.accumulate((alone & (leaders == 0))[::-1]).sum()
    return (
        np.abs(np.diff(chances, axis=0)).sum() / 2,
        np.count_nonzero(np.diff(leaders[alone])),
        course.players[0] if chances[-1, 0] == 1 else None,
        chances[:, chances[-1] > 0].min(),
        course.rounds[-for_good] if for_good else None,
    )
