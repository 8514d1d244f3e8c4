"""Charts of who is best, and how much of that is luck."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart
from boerenstats.plots.lines import draw_lines
from boerenstats.plots.ranges import draw_estimates, draw_ranges
from boerenstats.stats.columns import Players
from boerenstats.stats.wording import figure

_MOST_LINES, _MOST_BANDS = 10, 3  # players in one chart, without and with their intervals


def ratings(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """Each player's rating, with its interval."""
    with Chart(ax, language, rounds).titled("measures.ratings_title") as chart:
        table = stats.ratings(rounds, players=players)
        chart.note("measures.ratings_note")
        draw_estimates(chart, table, "rating", "games", "change")
    return chart.ax


def rating_history(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """The course of the ratings. Up to three `players` are shown with their intervals."""
    with Chart(ax, language, rounds).titled("measures.rating_history_title") as chart:
        table = stats.rating_history(rounds, players=players).set_index("played")
        chart.require(len(table), "plots.no_games")
        chart.note("measures.rating_history_note")
        first, last = table["date"].iloc[[0, -1]]
        if pd.notna(first) and first != last:
            chart.note("plots.between", first=first, last=last)
        shown = chart.busiest(table.groupby("player")[["games"]].max(), "games", _MOST_LINES).index
        courses = {player: table[table["player"] == player] for player in shown}
        limits = None
        if len(shown) <= _MOST_BANDS:
            chart.note("plots.bands")
            limits = table["low"].min(), table["high"].max()
            for course, look in zip(courses.values(), chart.looks(courses).values(), strict=True):
                band = course.index, course["low"], course["high"]
                chart.ax.fill_between(*band, color=look.color, alpha=0.15, linewidth=0)
        tracks = {player: course["rating"] for player, course in courses.items()}
        say = partial(figure, style="change", words=chart.words)
        draw_lines(chart, tracks, say=say, limits=limits, whole=False)
    return chart.ax


def skill_share(
    rounds: pd.DataFrame, ax: Axes | None = None, *, language: str | None = None
) -> Axes:
    """How much of a round, a game and ten games is skill rather than luck."""
    with Chart(ax, language, rounds).titled("measures.skill_share_title") as chart:
        table = chart.fitting(stats.skill_share(rounds), "games")
        games = chart.words("common.games", count=int(table["games"].iloc[0]))
        chart.note("measures.skill_share_note", games=games)
        remarks = [chart.words.percent(share) for share in table["share"]]
        draw_ranges(chart, table, "share", remarks, "share")
    return chart.ax
