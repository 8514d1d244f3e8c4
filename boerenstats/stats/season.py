"""A rounds frame as arrays of numbers: its games, its players, and how each game ended."""

from functools import cached_property

import numpy as np
import pandas as pd

from boerenstats.scoring.frame import FrameError
from boerenstats.stats.columns import (
    Flags,
    Ints,
    example_of,
    game_codes,
    pair_codes,
    player_codes,
    run_starts,
    typed,
)
from boerenstats.stats.intervals import ratio


class Season:
    """Any set of games. `game`, `player` and `round` have a number for each row.

    Games are numbered in playing order; `ids`, `dates`, `finished` and `last` have a value for
    each game.
    """

    def __init__(self, rounds: pd.DataFrame) -> None:
        self.rounds = rounds
        self.player, self.players = player_codes(rounds)
        self.round: Ints = typed(rounds, "round").to_numpy()
        game, ids = game_codes(rounds)
        starts = run_starts(game)
        firsts = rounds.filter(["date", "finished", "scoring"]).take(
            starts[example_of(game[starts])]
        )
        dates = typed(firsts, "date").to_numpy()
        order = np.argsort(dates.view("int64"), kind="stable")  # NaT is the lowest number
        self.game: Ints = np.argsort(order)[game]
        self.ids, self.dates = ids[order], dates[order]
        self.finished: Flags = typed(firsts, "finished").to_numpy()[order]
        self.scorings = typed(firsts, "scoring").array.take(order)
        self.last: Ints = np.full(len(ids), self.round.min(initial=0))
        np.maximum.at(self.last, self.game, self.round)

    @cached_property
    def counts(self) -> Flags:
        """Whether each row is of a finished game."""
        return self.finished[self.game]

    @cached_property
    def sizes(self) -> Ints:
        """For each game, the number of players in its last round."""
        return np.bincount(self.game[self.round == self.last[self.game]])

    @cached_property
    def table(self) -> Ints:
        """A number for each row's round, different from one game to the next."""
        return pair_codes(self.game, self.round)

    @cached_property
    def seat(self) -> Ints:
        """A number for each row's player, different from one game to the next."""
        return pair_codes(self.game, self.player)

    @cached_property
    def finals(self) -> pd.DataFrame:
        """Those who got a place in a finished game, in playing order and then best first.

        Besides `game`, `player`, `total` and `place`: `row` in the rounds frame, the `size` of
        the table, how many are `level` on that total, and the share of the others `beaten`.
        """
        row = np.flatnonzero((self.round == self.last[self.game]) & self.counts)
        total = typed(self.rounds, "total").to_numpy()[row]
        span = total.max(initial=0) - total.min(initial=0) + 1
        order = np.argsort(self.game[row] * span - total, kind="stable")
        row, total = row[order], total[order]
        game, player = self.game[row], self.player[row]
        self._refuse_doubles(row)
        first_of_game, size = _runs(run_starts(game), len(row))
        first_of_tie, level = _runs(run_starts(game, total), len(row))
        place = first_of_tie - first_of_game + 1
        beaten = ratio(size - place - (level - 1) / 2, size - 1)
        columns = {"row": row, "game": game, "player": player, "total": total, "place": place}
        return pd.DataFrame(columns | {"size": size, "level": level, "beaten": beaten}, copy=False)

    def _refuse_doubles(self, rows: Ints) -> None:
        seats = self.game[rows] * len(self.players) + self.player[rows]
        ranked = np.sort(seats)
        for seat in ranked[1:][ranked[1:] == ranked[:-1]]:
            game, player = divmod(seat, len(self.players))
            raise FrameError("stats.game_twice", game=self.ids[game], player=self.players[player])


def _runs(starts: Ints, rows: int) -> tuple[Ints, Ints]:
    """For each row, where its run starts and how long that is."""
    lengths = np.diff(starts, append=rows)
    return np.repeat(starts, lengths), np.repeat(lengths, lengths)
