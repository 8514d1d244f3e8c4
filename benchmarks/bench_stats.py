"""The speed of the statistics, and how it grows with the number of rows."""

from functools import partial

import numpy as np

from benchmarks.measure import peak_megabytes, report, side_by_side
from boerenstats import Scoring, plots, stats
from boerenstats.plots import picture
from boerenstats.stats.chances import Forecaster
from boerenstats.stats.last_round import bids_that_win
from tests.stats.clubs import simulate

RATES = np.linspace(0.4, 0.7, 40)
ONE_GAME = ("record_sentences", "turning_round", "winning_bids")
LINEAR = 15  # ten times the rows may take this many times as much: the caches hold less of them


def club(rows):
    """Forty players, five at a table, for ten rounds."""
    return simulate(RATES, rows // 50, table=5)


def statistics(game):
    """Every statistic that reads a whole club."""
    asked = {
        "accuracy by player and month": partial(stats.accuracy, by=["player", "month"]),
        "beats": partial(stats.beats, player="P0", opponent="P1"),
        "select": partial(stats.select, since="2021", table_size=5),
        "rescore": partial(stats.rescore, scoring="triple"),
        "other_winners": partial(stats.other_winners, scoring="triple"),
        "win_chances": partial(stats.win_chances, game),
        "new_records": partial(stats.new_records, game),
    }
    return {name: getattr(stats, name) for name in stats.__all__ if name not in ONE_GAME} | asked


def against_groupby(rounds):
    bare, leaders, accurate = side_by_side(
        lambda: rounds.groupby("player").agg(hit=("hit", "mean"), points=("points", "mean")),
        lambda: stats.leaderboard(rounds),
        lambda: stats.accuracy(rounds),
        repeats=9,
    )
    for name, taken, target in (("leaderboard", leaders, 3), ("accuracy", accurate, 1.5)):
        detail = f"{taken * 1000:.0f} ms against {bare * 1000:.0f} ms, 1,000,000 rows"
        report(f"{name} / bare groupby", taken / bare, at_most=target, detail=detail)


def growth(small, large, game):
    for name, statistic in statistics(game).items():
        jobs = partial(statistic, small), partial(statistic, large)
        short, long = side_by_side(*jobs, repeats=3)
        little, much = map(peak_megabytes, jobs)
        report(f"{name}: time, 10× the rows", long / short, at_most=LINEAR, detail=f"{long:.2f} s")
        report(
            f"{name}: memory, 10× the rows", much / little, at_most=LINEAR, detail=f"{much:.0f} MB"
        )


def live(history, game):
    so_far = game[game["round"] <= 3]
    totals = so_far.groupby("player")["total"].last().to_dict()
    upcoming = game.loc[game["round"] > 3].drop_duplicates("round")["cards"].tolist()
    forecaster, twelve = Forecaster(history), {f"P{n}": 3 * n for n in range(12)}
    redraw, update, needs = side_by_side(
        lambda: picture.svg(partial(plots.progression, so_far)),
        lambda: forecaster.chances(so_far, totals, upcoming, scoring=Scoring()),
        lambda: bids_that_win(twelve, 13, Scoring(), hook=True),
        repeats=9,
    )
    detail = f"{update * 1000:.0f} ms against {redraw * 1000:.0f} ms; 6 players, 13 rounds to go"
    report("10,000 finishes / chart redraw", update / redraw, at_most=1, detail=detail)
    detail = f"{needs * 1000:.0f} ms; 12 players, 13 cards"
    report("winning bids / chart redraw", needs / redraw, detail=detail)


def main():
    small, large = club(100_000), club(1_000_000)
    hands = [*range(1, 9), *range(8, 0, -1)]
    game = simulate(RATES, 1, table=6, hands=hands).assign(game="tonight")
    against_groupby(large)
    live(small, game)
    growth(small, large, game)
