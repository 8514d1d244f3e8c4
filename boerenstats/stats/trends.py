"""Am I getting better?"""

import datetime as dt
from typing import NamedTuple

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.validation import period, whole
from boerenstats.stats.columns import Ints, Players, chosen, needed
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import mean_interval, ratio
from boerenstats.stats.skill import Skills, performances

_SHORTEST_WINDOW = 5  # games
_WINDOWS = 3  # by default so many fit side by side in a player's games


class _Results(NamedTuple):
    """How well each player did in each finished game."""

    seats: pd.DataFrame  # `game`, `player`, `rounds` and `level`; by player, in playing order
    luck: float  # the variance of the level in one round
    freedom: int  # the degrees of freedom of that

    def interval(self, mean: Floats, per_round: Floats) -> tuple[Floats, Floats]:
        """Around a mean level whose variance is `per_round` times that of one round."""
        return mean_interval(mean, np.sqrt(self.luck * per_round), self.freedom)


def _results(games: Games, players: Players) -> _Results:
    """A game's level is the points a round above the opponents, plus their mean rating."""
    seats = performances(games)
    skills = Skills.fit(seats)
    game, rounds = seats["game"].to_numpy(), seats["rounds"].to_numpy(float)
    player: Ints = pd.factorize(seats["player"], sort=True)[0]
    rating = (skills.weight @ skills.mean)[player]
    everyone = np.bincount(game, rounds)[game]
    table = np.bincount(game, rounds * rating)[game]
    # An edge is measured from a mean that includes the player; this takes them out of it.
    level = ratio(seats["edge"] * everyone + table - rounds * rating, everyone - rounds)
    level = skills.unit * np.nan_to_num(level)
    usual = np.bincount(player, rounds * level) / np.bincount(player, rounds)
    freedom = len(seats) - len(usual)
    luck = float(ratio(rounds @ (level - usual[player]) ** 2, freedom))
    asked = seats["player"].isin(games.players[chosen(games.players, players)])
    seats = seats.assign(level=level)[asked].sort_values(["player", "game"], ignore_index=True)
    return _Results(seats, luck, freedom)


def form(
    rounds: pd.DataFrame, *, players: Players = None, window: int | None = None
) -> pd.DataFrame:
    """How each `player` did around each of their finished games, which the club has `played`.

    `form` is in points a round above the average player, with its interval `low` to `high`. It is
    the mean of the player's nearest `games`: a `window` of them, by default a third of theirs and
    at least five. Unlike a rating it is not drawn towards zero, so a steady player's is flat.
    """
    games = Games(rounds)
    results = _results(games, players)
    seats = results.seats
    own = seats.groupby("player", observed=True)
    nth, count = own.cumcount().to_numpy(), own["game"].transform("size").to_numpy()
    usual = np.maximum(_SHORTEST_WINDOW, count // _WINDOWS | 1)
    width = np.minimum(count, usual if window is None else whole(window, "window", 1))
    start = np.arange(len(seats)) - nth + np.clip(nth - width // 2, 0, count - width)

    def within(values: pd.Series) -> Floats:
        so_far = np.concatenate([[0], np.cumsum(values)])
        return np.asarray(so_far[start + width] - so_far[start], dtype=float)

    weight = within(seats["rounds"])
    mean = within(seats["rounds"] * seats["level"]) / weight
    low, high = results.interval(mean, 1 / weight)
    played = games.rated.cumsum().to_numpy()[seats["game"]]
    table = games.named(seats).assign(played=played, form=mean, low=low, high=high, games=width)
    columns = ["played", "game", "date", "player", "form", "low", "high", "games"]
    return table[columns].sort_values("played", kind="stable", ignore_index=True)


def form_change(
    rounds: pd.DataFrame, *, split: dt.date | str | None = None, players: Players = None
) -> pd.DataFrame:
    """Each player's form `before` and `after`, and the `change`, from `low` to `high`.

    The second period starts at the date `split`, which may be a year or a month. By default it
    starts halfway through each player's own games. Only those with `games_before` and
    `games_after` are listed, the surest rise first.
    """
    games = Games(rounds)
    results = _results(games, players)
    seats = results.seats
    if days := period(split, "split"):
        dates = needed(games.about["date"], "date")
        seats = seats[dates.notna().to_numpy()[seats["game"]]]
        is_after = (dates >= pd.Timestamp(days[0])).to_numpy()[seats["game"]]
    else:
        own = seats.groupby("player", observed=True)
        is_after = (2 * own.cumcount() >= own["game"].transform("size")).to_numpy()
    sums = seats.assign(games=1, points=seats["rounds"] * seats["level"])
    before, after = (
        part.groupby(part["player"].astype(TEXT))[["games", "rounds", "points"]].sum()
        for part in (sums[~is_after], sums[is_after])
    )
    before, after = before.align(after, join="inner")
    then, now = before["points"] / before["rounds"], after["points"] / after["rounds"]
    per_round = (1 / before["rounds"] + 1 / after["rounds"]).to_numpy()
    low, high = results.interval((now - then).to_numpy(), per_round)
    table = pd.DataFrame({"games_before": before["games"], "games_after": after["games"]})
    table = table.assign(before=then, after=now, change=now - then, low=low, high=high)
    return table.sort_values("low", ascending=False, kind="stable")
