"""Charts of how players did over time."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import MOST_LINES, draw_courses
from boerenstats.scoring.colors import Colors
from boerenstats.stats import findings
from boerenstats.stats.columns import Players, rows_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.rating import even_steps, ratings_after
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.wording import figure

_FEWEST_FOR_A_BAND = 3  # games; that of a player's first ones would swamp the chart
_MOST_IN_FULL = 4  # lines of form; more are a tangle


@documented
def form(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    window: int | None = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's form over time. Up to three players, or highlighted ones, get intervals.

    Of more than four it shows who most likely rose and fell, unless you name or highlight others.

    Example:
        >>> ax = bs.plots.form(bs.sample(), highlight="Anna")
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight, "rated")
    with chart.titled("measures.form_title"):
        table = stats.form(rounds, players=players, window=window)
        chart.require_games(len(table))
        table = chart.regulars(table, players).copy()
        changes = stats.form_change(rounds, players=list(table["player"].unique()))
        chart.finds(findings.form_change(changes, chart.words))
        early = table.groupby("player").cumcount() + 1 < _FEWEST_FOR_A_BAND
        table.loc[early, ["low", "high"]] = np.nan
        is_dated = table["date"].notna().all() and table["date"].nunique() > 1
        if not is_dated:
            chart.name_axis("measures.rating_history_note")
        lines = table.set_index("date" if is_dated else "played").groupby("player")
        played, moved = lines.size().to_frame("games"), changes.dropna()
        if players is None and highlight is None and len(moved) > _MOST_IN_FULL:
            played = played[played.index.isin(_movers(moved))]
            chart.note("plots.rise_and_fall")
        shown = chart.busiest(played, "games", MOST_LINES).index
        courses = {player: lines.get_group(player) for player in shown}
        draw_courses(chart, courses, "form", partial(figure, style="change", words=chart.words))
    return chart.ax


def _movers(changes: pd.DataFrame) -> list[str]:
    """Who most likely rose and fell, and all who clearly did."""
    clear = changes.index[(changes["low"] > 0) | (changes["high"] < 0)]
    return [str(changes["low"].idxmax()), str(changes["high"].idxmin()), *clear]


@documented
def rating_history(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """What was known of each player's rating, up to their last game.

    Up to three players, or highlighted ones, get intervals.

    Example:
        >>> ax = bs.plots.rating_history(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight, "rated")
    with chart.titled("measures.rating_history_title"):
        games = Games(rounds)
        seats = games.rows[games.rated.to_numpy()[games.rows["game"]] & rows_of(rounds, players)]
        chart.require_games(len(seats))
        now = chart.regulars(stats.ratings(rounds, players=players), players)
        chart.finds(findings.ratings(now, chart.words))
        chart.name_axis("measures.rating_history_note")
        chart.note("measures.rating_history_caution")
        own = seats[seats["player"].isin(now.index)].groupby("player", observed=True)
        played = own.agg(games=("game", "nunique"), last=("game", "max"))
        lasts = chart.busiest(played, "games", MOST_LINES)["last"].map(games.rated.cumsum())
        table = ratings_after(games, np.union1d(even_steps(games), lasts)).set_index("played")
        courses = {str(p): table[table["player"] == p].loc[:end] for p, end in lasts.items()}
        draw_courses(chart, courses, "rating", partial(figure, style="change", words=chart.words))
    return chart.ax
