"""Charts of many games: who leads, who is best, and who beats whom."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.heat import MOST_COLUMNS, SURE, draw_cells, name_columns, text_size
from boerenstats.plots.ranges import draw_estimates, draw_ranges
from boerenstats.scoring.colors import Colors
from boerenstats.stats.columns import Players
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of


@documented
def leaderboard(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The share of opponents that each player finished above.

    Example:
        >>> ax = bs.plots.leaderboard(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight)
    with chart.titled("measures.leaderboard_title"):
        table = stats.leaderboard(rounds, players=players).dropna(subset="beaten")
        chart.note("measures.leaderboard_note")
        draw_estimates(chart, table, "beaten", "games", "share")
    return chart.ax


@documented
def ratings(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's rating, with its interval.

    Example:
        >>> ax = bs.plots.ratings(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight)
    with chart.titled("measures.ratings_title"):
        table = stats.ratings(rounds, players=players)
        chart.note("measures.ratings_note")
        draw_estimates(chart, table, "rating", "games", "change")
    return chart.ax


@documented
def skill_share(
    rounds: Source,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """How much of a round, a game and ten games is skill rather than luck.

    Example:
        >>> ax = bs.plots.skill_share(bs.sample())
    """
    rounds = rounds_of(rounds)
    with Chart(ax, language, title, rounds).titled("measures.skill_share_title") as chart:
        table = chart.fitting(stats.skill_share(rounds), "games")
        games = chart.words("common.games", count=int(table["games"].iloc[0]))
        chart.note("measures.skill_share_note", games=games)
        remarks = [
            _share_in_words(chart, *row) for row in table[["share", "low", "high"]].to_numpy()
        ]
        draw_ranges(chart, table, "share", remarks, "share")
    return chart.ax


def _share_in_words(chart: Chart, share: float, low: float, high: float) -> str:
    if np.isnan(share):
        return chart.words("measures.skill_share_too_few")
    if low == 0:
        return chart.words("measures.skill_share_at_most", share=chart.words.percent(high))
    return chart.words.percent(share)


@documented
def head_to_head(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """A heat map of how often each player ended above and below each opponent.

    The players are in the leaderboard's order. A deeper colour is surer not to be luck.

    Example:
        >>> ax = bs.plots.head_to_head(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, highlight=highlight)
    with chart.titled("measures.head_to_head_title"):
        table, board = stats.head_to_head(rounds, players=players), stats.leaderboard(rounds)
        chart.note("measures.head_to_head_note")
        player, opponent = (table.index.get_level_values(level) for level in (0, 1))
        ranked = board[board.index.isin(player)]
        rows = columns = chart.fitting(ranked, "games", most=MOST_COLUMNS, lines=2).index
        if players is not None:
            met = table["games"].groupby(opponent).sum().nlargest(MOST_COLUMNS)
            columns = board.index[board.index.isin(met.index)]
        ys, xs = chart.rows(list(rows)), name_columns(chart, list(columns), of_players=True)
        x, y = columns.get_indexer(opponent), rows.get_indexer(player)
        cells = table.assign(x=xs[x], y=ys[y])[(x >= 0) & (y >= 0)]
        wins, losses = cells["wins"], cells["losses"]
        lead = (wins - losses) / np.sqrt(np.maximum(wins + losses, 1))  # the sign test's
        level = [f"{won}–{lost}" for won, lost in zip(wins, losses, strict=True)]
        stacked = [f"+{won}\n−{lost}" for won, lost in zip(wins, losses, strict=True)]
        scores = level if text_size(chart, level) >= text_size(chart, stacked) else stacked
        opacities = chart.opacities(cells.index.get_level_values("player"))
        heat = (lead / SURE).set_axis(pd.MultiIndex.from_frame(cells[["x", "y"]]))
        draw_cells(chart, heat, scores, opacities)
    return chart.ax
