"""Small seasons as plain lists, a slow and obvious way to rank them, and simulated ones."""

from fractions import Fraction

import numpy as np
import pandas as pd

import boerenstats as bs
from tests.stats.clubs import simulate


def frame_of(evenings):
    """The rounds of a list of evenings, each a list of games, each a dict of totals."""
    rows = [
        (f"{day}-{number}", pd.Timestamp("2025-01-01") + pd.Timedelta(days=day), player, total)
        for day, games in enumerate(evenings)
        for number, game in enumerate(games)
        for player, total in game.items()
    ]
    frame = pd.DataFrame(rows, columns=["game", "date", "player", "total"])
    return frame.assign(round=1, points=frame["total"], adjustment=0, finished=True)


def result_by_hand(points, game, player):
    above = sum(total > game[player] for total in game.values())
    level = sum(total == game[player] for total in game.values())
    beaten = len(game) - above - level + Fraction(level - 1, 2)
    named = {"total": game[player], "wins": int(not above), "beaten": beaten}
    if isinstance(points, str):
        return (named | {"share": 100 * beaten / (len(game) - 1)})[points]
    return Fraction(sum(map(Fraction, points[above : above + level])), level)


def standings_by_hand(evenings, scheme):
    """Each player's (place, points, games, wins), in exact fractions."""
    keys, games = {}, {}
    for player in {player for evening in evenings for game in evening for player in game}:
        theirs = [game for evening in evenings for game in evening if player in game]
        results = [result_by_hand(scheme.points, game, player) for game in theirs]
        if scheme.absent is not None:
            missed = sum(all(player not in game for game in evening) for evening in evenings)
            results += [Fraction(scheme.absent)] * missed
        counted = sorted(results, reverse=True)[: scheme.best]
        points = Fraction(sum(counted), len(counted) if scheme.mean else 1)
        wins = sum(game[player] == max(game.values()) for game in theirs)
        keys[player], games[player] = (points, wins, sum(g[player] for g in theirs)), len(theirs)
    ranked = [key for player, key in keys.items() if games[player] >= scheme.minimum]
    return {
        player: (
            1 + sum(other > key for other in ranked) if games[player] >= scheme.minimum else None,
            key[0],
            games[player],
            key[1],
        )
        for player, key in keys.items()
    }


def simulated_season(seed, games=20):
    """Eight players who differ in skill and in how often they come."""
    rng = np.random.default_rng(seed)
    rounds = simulate(rng.normal(0.5, 0.06, 8), games, table=8, hands=range(1, 7), seed=seed)
    comes = rng.random((games, 8)) < rng.uniform(0.45, 1, 8)
    comes[comes.sum(axis=1) < 2] = True
    game = rounds["game"].str.removeprefix("game-").astype(int)
    there = comes[game, rounds["player"].str.removeprefix("P").astype(int)]
    return rounds[there].drop(columns=["table_size", "placed"]).assign(number=game)


def forecasts(scheme, seasons, *, played=14, left=6):
    """Each player's `chance` in so many simulated seasons, and the share that they `won`."""
    tables = []
    for seed in range(seasons):
        rounds = simulated_season(seed, played + left)
        chances = bs.stats.title_chances(rounds[rounds["number"] < played], scheme, left, seed=seed)
        first = bs.stats.competition(rounds, scheme)["place"].eq(1).fillna(False)
        tables.append(chances.assign(won=(first / first.sum()).astype(float)))
    return pd.concat(tables)


def calibration(forecast):
    """For each band of chances: how many there were, their mean, and how often they came true."""
    bands = pd.cut(forecast["chance"], [-1, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1])
    return forecast.groupby(bands).agg(
        count=("won", "size"), said=("chance", "mean"), came_true=("won", "mean")
    )
