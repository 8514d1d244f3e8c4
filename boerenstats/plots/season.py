"""Charts of many games: who leads, who is best, and who beats whom."""

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots import lettering
from boerenstats.plots.chart import SMALL, Chart
from boerenstats.plots.heat import draw_cells
from boerenstats.plots.lines import draw_lines
from boerenstats.plots.ranges import draw_estimates, draw_ranges, row_names
from boerenstats.stats.anonymous import initials
from boerenstats.stats.columns import Players
from boerenstats.stats.wording import figure

_MOST_LINES = 10
_MOST_BANDS = 3
_MOST_RIVALS = 12


def leaderboard(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """The share of opponents that each player finished above.

    >>> bs.plots.leaderboard(bs.sample(), language="nl").get_title()
    'Wie staat bovenaan'
    """
    chart = Chart(ax, language, rounds)
    with chart.titled(chart.words("plots.leaderboard")):
        table = stats.leaderboard(rounds, players=players).dropna(subset="beaten")
        chart.require(len(table), "plots.no_games")
        draw_estimates(
            chart, table, "beaten", "games", "share", note=chart.words("plots.leaderboard_note")
        )
    return chart.ax


def ratings(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """Each player's rating, with its interval.

    >>> ax = bs.plots.ratings(bs.sample())
    """
    chart = Chart(ax, language, rounds)
    with chart.titled(chart.words("plots.ratings")):
        table = stats.ratings(rounds, players=players)
        chart.require(len(table), "plots.no_games")
        draw_estimates(
            chart, table, "rating", "games", "change", note=chart.words("plots.ratings_note")
        )
    return chart.ax


def rating_history(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """The course of the ratings. Up to three `players` are shown with their intervals.

    >>> ax = bs.plots.rating_history(bs.sample())
    """
    chart = Chart(ax, language, rounds)
    words = chart.words
    with chart.titled(words("plots.rating_history")):
        table = stats.rating_history(rounds, players=players).set_index("played")
        chart.require(len(table), "plots.no_games")
        chart.note(words("plots.rating_history_note"))
        first, last = table["date"].iloc[[0, -1]]
        if pd.notna(first) and first != last:
            chart.note(words("plots.between", first=first, last=last))
        shown = chart.busiest(table.groupby("player")[["games"]].max(), "games", _MOST_LINES).index
        courses = {player: table[table["player"] == player] for player in shown}
        limits = None
        if len(shown) <= _MOST_BANDS:
            chart.note(words("plots.bands"))
            limits = table["low"].min(), table["high"].max()
            for course, look in zip(courses.values(), chart.looks(courses).values(), strict=True):
                chart.ax.fill_between(
                    course.index,
                    course["low"],
                    course["high"],
                    color=look.color,
                    alpha=0.15,
                    linewidth=0,
                )
        tracks = {player: course["rating"] for player, course in courses.items()}
        draw_lines(
            chart,
            tracks,
            say=lambda rating: figure(rating, "change", words),
            limits=limits,
            whole=False,
        )
    return chart.ax


def skill_share(
    rounds: pd.DataFrame, ax: Axes | None = None, *, language: str | None = None
) -> Axes:
    """How much of a round, a game and ten games is skill rather than luck.

    >>> ax = bs.plots.skill_share(bs.sample())
    """
    chart = Chart(ax, language, rounds)
    words = chart.words
    with chart.titled(words("plots.skill_share")):
        table = chart.fitting(stats.skill_share(rounds), "games")
        chart.require(len(table), "plots.no_games")
        games = words("common.games", count=int(table["games"].iloc[0]))
        chart.note(words("plots.skill_share_note", games=games))
        remarks, labels = (
            [words.percent(share) for share in table["share"]],
            row_names(table, words),
        )
        draw_ranges(
            chart, table, "share", remarks=remarks, labels=labels, limits=(0, 1), tick=words.percent
        )
    return chart.ax


def head_to_head(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """A heat map of how often each player ended above and below each opponent.

    >>> ax = bs.plots.head_to_head(bs.sample())
    """
    chart = Chart(ax, language, rounds)
    with chart.titled(chart.words("plots.head_to_head")):
        table = stats.head_to_head(rounds, players=players)
        chart.require(len(table), "plots.no_games")
        chart.note(chart.words("plots.head_to_head_note"))
        rows = chart.fitting(
            table.groupby("player")[["games"]].sum(), "games", most=_MOST_RIVALS
        ).index
        columns = rows
        if players is not None:
            met = table.groupby("opponent")["games"].sum()
            columns = met.nlargest(_MOST_RIVALS).index.sort_values()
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
    room = 0.9 * chart.room[0] / len(names)

    def size_for(texts: list[str]) -> float:
        return min(SMALL, room / max(lettering.width(text, 1) for text in texts))

    texts = [lettering.drawable(name) for name in names]
    if size_for(texts) < 0.75 * SMALL:
        texts = [lettering.drawable(short) for short in map(initials(names).__getitem__, names)]
    chart.ax.set_xlim(-0.5, len(names) - 0.5)
    chart.ax.set_xticks(range(len(names)), texts, **lettering.plain(*texts, size=size_for(texts)))
