"""The speed of the statistics at 2,000 games, and how it grows to 20,000."""

from functools import partial

import numpy as np

from benchmarks.measure import LINEAR, peak_megabytes, report, side_by_side, sized
from boerenstats import Scoring, plots, stats
from boerenstats.plots import picture
from boerenstats.stats.chances import Forecaster
from boerenstats.stats.last_round import bids_that_win
from tests.stats.clubs import simulate

RATES = np.linspace(0.4, 0.7, 40)  # forty players, five at a table, for ten rounds
GAMES, MANY_GAMES = sized((2_000, 20_000), (5, 6))
QUICKER_THAN_A_CHART = ("scores", "form", "form_change", "habits", "accuracy by standing")
ONE_GAME = ("habit_sentences", "record_sentences", "turning_round", "winning_bids")


def statistics(game):
    """Every statistic that reads a whole club."""
    asked = {
        "accuracy by player and month": partial(stats.accuracy, by=["player", "month"]),
        "accuracy by standing": partial(stats.accuracy, by="standing"),
        "beats": partial(stats.beats, player="P0", opponent="P1"),
        "select": partial(stats.select, since="2021", table_size=5),
        "rescore": partial(stats.rescore, scoring="triple"),
        "other_winners": partial(stats.other_winners, scoring="triple"),
        "win_chances": partial(stats.win_chances, game),
        "new_records": partial(stats.new_records, game),
    }
    return {name: getattr(stats, name) for name in stats.__all__ if name not in ONE_GAME} | asked


def whole_club(small, large, game):
    """Each statistic against a bare groupby of two means, and against itself on more games."""

    def groupby():
        return small.groupby("player").agg(hit=("hit", "mean"), points=("points", "mean"))

    for name, statistic in statistics(game).items():
        jobs = partial(statistic, small), partial(statistic, large)
        bare, short, long = side_by_side(groupby, *jobs, repeats=3)
        little, much = map(peak_megabytes, jobs)
        detail = f"{short * 1000:.0f} ms against {bare * 1000:.0f} ms, {GAMES:,} games"
        report(f"{name} / bare groupby", short / bare, detail=detail)
        if name in QUICKER_THAN_A_CHART:
            redraw, own = side_by_side(
                lambda: picture.svg(partial(plots.progression, game)), jobs[0]
            )
            report(
                f"{name} / chart redraw", own / redraw, at_most=1, detail=f"{redraw:.2f} s a chart"
            )
        report(f"{name}: time, 10× the games", long / short, at_most=LINEAR, detail=f"{long:.2f} s")
        report(
            f"{name}: memory, 10× the games", much / little, at_most=LINEAR, detail=f"{much:.0f} MB"
        )


def live(history, game):
    """What the pad works out after a round, against redrawing its chart."""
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
    small, large = (simulate(RATES, games, table=5) for games in (GAMES, MANY_GAMES))
    hands = [*range(1, 9), *range(8, 0, -1)]
    game = simulate(RATES, 1, table=6, hands=hands).assign(game="tonight")
    live(small, game)
    whole_club(small, large, game)
