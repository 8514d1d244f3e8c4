"""Charts of many games: who leads, who is best, and who beats whom."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.heat import MOST_COLUMNS, SURE, draw_cells, name_columns, text_size
from boerenstats.plots.ranges import draw_estimates, draw_ranges
from boerenstats.scoring.colors import Colors
from boerenstats.stats import findings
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
    chart = Chart(ax, language, title, rounds, colors, highlight, "finished")
    with chart.titled("measures.leaderboard_title"):
        table = stats.leaderboard(rounds, players=players).dropna(subset="beaten")
        table = chart.regulars(table, players)
        chart.finds(found := findings.leaderboard(table, chart.words))
        draw_estimates(chart, table, "beaten", "games", "share", found.par)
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
    chart = Chart(ax, language, title, rounds, colors, highlight, "rated")
    with chart.titled("measures.ratings_title"):
        table = chart.regulars(stats.ratings(rounds, players=players), players)
        chart.finds(findings.ratings(table, chart.words))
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
    chart = Chart(ax, language, title, rounds, counts="rated")
    with chart.titled("measures.skill_share_title"):
        table = stats.skill_share(rounds)
        chart.finds(findings.skill_share(table, chart.words))
        chart.note("plots.bars")
        table = chart.fitting(table, "games")
        remarks = [
            _share_in_words(chart, *row) for row in table[["share", "low", "high"]].to_numpy()
        ]
        draw_ranges(chart, table, "share", "share", remarks)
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

    The players are in the leaderboard's order. A deeper colour is surer not to be luck. One
    player alone gets a row for each opponent.

    Example:
        >>> ax = bs.plots.head_to_head(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, highlight=highlight, counts="finished")
    with chart.titled("measures.head_to_head_title"):
        table = chart.regulars(stats.head_to_head(rounds, players=players), players)
        chart.finds(findings.head_to_head(table, chart.words))
        if len(whose := table.index.unique("player")) == 1:
            chart.explain("plots.nemesis", player=whose[0])
            opponents = table.droplevel("player").rename_axis("player").sort_values("share")
            draw_estimates(chart, opponents, "share", "games", "share", par=0.5)
        else:
            _draw_pairs(chart, table, stats.leaderboard(rounds), everyone=players is None)
    return chart.ax


def _draw_pairs(chart: Chart, table: pd.DataFrame, board: pd.DataFrame, *, everyone: bool) -> None:
    """A cell for each pair of `head_to_head`, in the order of the leaderboard."""
    chart.note("measures.head_to_head_note")
    player, opponent = (table.index.get_level_values(level) for level in (0, 1))
    ranked = board[board.index.isin(player)]
    rows = columns = chart.fitting(ranked, "games", most=MOST_COLUMNS, lines=2).index
    if not everyone:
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
