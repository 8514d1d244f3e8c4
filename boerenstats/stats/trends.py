"""Am I getting better?"""

import datetime as dt

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.validation import period, whole
from boerenstats.stats.columns import Ints, Players, needed
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import mean_interval, ratio
from boerenstats.stats.skill import Skills, performances
from boerenstats.stats.sources import Source, rounds_of

_SHORTEST_WINDOW = 5  # games
_WINDOWS = 3  # by default so many fit side by side in a player's games so far
_BORROWED_GAMES = 20  # how much the luck of one player leans on that of the club


def _levels(seats: pd.DataFrame, strength: Floats) -> Floats:
    """For each of `performances`, its edge over the opponents plus their mean `strength`."""
    game, rounds = seats["game"].to_numpy(), seats["rounds"].to_numpy(float)
    everyone = np.bincount(game, rounds)[game]
    table = np.bincount(game, rounds * strength)[game]
    # An edge is measured from a mean that includes the player; this takes them out of it.
    level = ratio(seats["edge"] * everyone + table - rounds * strength, everyone - rounds)
    return np.nan_to_num(level)


@documented
def form(rounds: Source, *, players: Players = None, window: int | None = None) -> pd.DataFrame:
    """How each player stood after each of their finished games.

    No row depends on a later game. Unlike a rating, form is not drawn towards zero, so a steady
    player's is flat. Games with final totals only are left out.

    Returns:
        A row for each `game` and `player`, with its `date` and how many the club had `played`.
        `form` is in points a round above the average player, from `low` to `high`: the mean of
        their latest so many `games`.

    Example:
        >>> bs.stats.form(bs.sample(), players=["Anna"], window=5)["form"].tail(3).round(1).tolist()
        [0.5, 0.6, 1.7]
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    seats = performances(games).sort_values(["player", "game"], ignore_index=True)
    game, weight = seats["game"].to_numpy(), seats["rounds"].to_numpy(float)
    count = np.asarray(seats.groupby("player", observed=True).cumcount() + 1, np.intp)
    usual = np.maximum(_SHORTEST_WINDOW, count // _WINDOWS)
    width = np.minimum(count, usual if window is None else whole(window, "window", 1))

    def latest(values: Floats, so_many: Ints) -> Floats:
        """For each row, the sum over that player's games up to it."""
        sums = np.concatenate([[0], np.cumsum(values)])
        return np.asarray(sums[1:] - sums[np.arange(1, len(sums)) - so_many], dtype=float)

    so_far = latest(weight, count)
    level = _levels(seats, latest(weight * seats["edge"].to_numpy(), count) / so_far)
    # Luck shows in how far each game lay from the player's mean up to then.
    surprise = level - latest(weight * level, count) / so_far
    squares = np.nan_to_num(ratio(weight * so_far * surprise**2, so_far - weight))
    freedom = np.bincount(game, count > 1).cumsum()[game]
    luck = ratio(np.bincount(game, squares).cumsum()[game], freedom)
    spreads = seats["spread"].groupby(game).first()
    unit = spreads.where(spreads > 0).expanding().median().fillna(1).loc[game].to_numpy()

    within = latest(weight, width)
    mean = unit * latest(weight * level, width) / within
    low, high = mean_interval(mean, unit * np.sqrt(luck / within), freedom)
    played = games.rated.cumsum().to_numpy()[game]
    table = games.named(seats).assign(played=played, form=mean, low=low, high=high, games=width)
    asked = table["player"].isin(games.among(players))
    columns = ["played", "game", "date", "player", "form", "low", "high", "games"]
    return table.loc[asked, columns].sort_values("played", kind="stable", ignore_index=True)


@documented
def form_change(
    rounds: Source, *, split: dt.date | str | None = None, players: Players = None
) -> pd.DataFrame:
    """Whose form differs between two periods.

    The intervals hold for all players together, so that luck alone gives someone a change in only
    one club in twenty.

    Args:
        split: The day, month or year at which the second period starts. By default it starts
            halfway through each player's own games.

    Returns:
        For each player with `games_before` and `games_after`: their form `before` and `after`,
        and the `change`, from `low` to `high`. The surest rise comes first.

    Example:
        >>> bs.stats.form_change(bs.sample())[["change", "low", "high"]].head(1).round(1)
                change  low  high
        player
        Femke      1.9 -0.6   4.4
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    seats = performances(games).sort_values(["player", "game"], ignore_index=True)
    skills, player = Skills.fit(seats), pd.factorize(seats["player"], sort=True)[0]
    seats["level"] = skills.unit * _levels(seats, (skills.weight @ skills.mean)[player])
    luck, freedom = _luck(seats)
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
    error = np.sqrt(luck[now.index] * (1 / before["rounds"] + 1 / after["rounds"]))
    low, high = mean_interval(now - then, error, freedom, together=len(now))
    table = pd.DataFrame({"games_before": before["games"], "games_after": after["games"]})
    table = table.assign(before=then, after=now, change=now - then, low=low, high=high)
    asked = table.index.isin(games.among(players))
    return table[asked].sort_values("low", ascending=False, kind="stable")


def _luck(seats: pd.DataFrame) -> tuple[pd.Series, int]:
    """By player, the variance of their level in one round; and its degrees of freedom.

    Some play more wildly than others, so a player's own games count beside the club's.
    """
    player, rounds, level = seats["player"].astype(TEXT), seats["rounds"], seats["level"]
    played = rounds.groupby(player).transform("sum")
    usual = (rounds * level).groupby(player).transform("sum") / played
    own = (rounds * (level - usual) ** 2).groupby(player)
    squares, freedom = own.sum(), own.size() - 1
    club = ratio(squares.sum(), freedom.sum())
    return (squares + _BORROWED_GAMES * club) / (freedom + _BORROWED_GAMES), int(freedom.sum())
