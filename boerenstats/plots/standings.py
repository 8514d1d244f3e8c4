"""Charts of many games: who leads, who is best, and who beats whom."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots import lettering
from boerenstats.plots.chart import SMALL, Chart
from boerenstats.plots.heat import draw_cells
from boerenstats.plots.lines import draw_lines
from boerenstats.plots.ranges import draw_estimates, draw_ranges
from boerenstats.stats.anonymous import initials
from boerenstats.stats.columns import Players
from boerenstats.stats.wording import figure

__all__ = ["head_to_head", "leaderboard", "rating_history", "ratings", "skill_share"]

_MOST_LINES, _MOST_BANDS = 10, 3  # players' ratings in one chart, without and with their intervals
MOST_RIVALS = 12  # rows, and columns, of the head to head
_HEADING_SHARE = 0.9  # of a column's width
_SMALLEST_NAME = 0.75 * SMALL  # the font size under which initials take over


def leaderboard(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """The share of opponents that each player finished above."""
    with Chart(ax, language, rounds).titled("measures.leaderboard_title") as chart:
        table = stats.leaderboard(rounds, players=players).dropna(subset="beaten")
        chart.note("measures.leaderboard_note")
        draw_estimates(chart, table, "beaten", "games", "share")
    return chart.ax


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


def head_to_head(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """A heat map of how often each player ended above and below each opponent."""
    with Chart(ax, language, rounds).titled("measures.head_to_head_title") as chart:
        table = stats.head_to_head(rounds, players=players)
        chart.note("measures.head_to_head_note")
        played = table.groupby("player")[["games"]].sum()
        rows = columns = chart.fitting(played, "games", most=MOST_RIVALS).index
        if players is not None:
            met = table.groupby("opponent")["games"].sum()
            columns = met.nlargest(MOST_RIVALS).index.sort_values()
        chart.rows(list(rows))
        _name_columns(chart, list(columns))
        x = columns.get_indexer(table.index.get_level_values("opponent"))
        y = rows.get_indexer(table.index.get_level_values("player"))
        cells = table.set_axis(pd.MultiIndex.from_arrays([x, y]))[(x >= 0) & (y >= 0)]
        # Two games added, one each way, keep a single meeting from looking like a feud.
        lead = (cells["wins"] - cells["losses"]) / (cells["games"] + 2)
        scores = [f"{w}–{lost}" for w, lost in zip(cells["wins"], cells["losses"], strict=True)]
        draw_cells(chart, lead, scores)
    return chart.ax


def _name_columns(chart: Chart, names: list[str]) -> None:
    """Head the columns with the names if those fit, and else with initials."""
    room = _HEADING_SHARE * chart.room[0] / len(names)

    def size_for(texts: list[str]) -> float:
        return min(SMALL, room / max(lettering.width(text, 1) for text in texts))

    texts = [lettering.drawable(name) for name in names]
    if size_for(texts) < _SMALLEST_NAME:
        short = initials(names)
        texts = [lettering.drawable(short[name]) for name in names]
    chart.ax.set_xlim(-0.5, len(names) - 0.5)
    chart.ax.set_xticks(range(len(names)), texts, **lettering.plain(*texts, size=size_for(texts)))
