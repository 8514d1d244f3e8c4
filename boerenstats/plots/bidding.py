"""Charts of who bids well."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import SMALL, Chart
from boerenstats.plots.heat import draw_cells, outline_cell
from boerenstats.plots.lettering import plain
from boerenstats.plots.ranges import draw_estimates, draw_ranges
from boerenstats.stats.columns import Players
from boerenstats.stats.grouping import column_list
from boerenstats.stats.wording import Style, heading

__all__ = ["adjusted_accuracy", "bid_accuracy", "bid_bias", "bids_and_tricks", "dealing_cost"]

_MOST_NAMED = 3  # more chosen players are only counted
EFFECT_STYLES: dict[str, Style] = {"hit": "share_change", "points": "change"}


def bid_accuracy(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    by: str | Sequence[str] = "player",
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """The share of bids that were made, with its count and interval. `by` is as in `accuracy`."""
    with _titled(Chart(ax, language, rounds), "accuracy", by) as chart:
        table = _best_first(stats.accuracy(rounds, by, players=players), "hit_rate")
        chart.note("measures.accuracy_note")
        _say_whose(chart, table, players)
        table = chart.fitting(table, "rounds")
        remarks = [
            f"{chart.words.percent(hits / count)} ({hits}/{count})"
            for hits, count in zip(table["hits"], table["rounds"], strict=True)
        ]
        draw_ranges(chart, table, "hit_rate", remarks, "share")
    return chart.ax


def _titled(chart: Chart, measure: str, by: str | Sequence[str]) -> AbstractContextManager[Chart]:
    if column_list(by) == ["player"]:
        return chart.titled(f"measures.{measure}_title")
    headings = [heading(name, chart.words).lower() for name in column_list(by)]
    return chart.titled(f"measures.{measure}_title_by", by=headings)


def _say_whose(chart: Chart, table: pd.DataFrame, players: Players) -> None:
    """Name the chosen players, where the rows do not."""
    if players is not None and "player" not in table.index.names:
        names = [players] if isinstance(players, str) else list(players)
        count = chart.words("common.players", count=len(names))
        chart.note("plots.only", players=count if len(names) > _MOST_NAMED else names)


def _best_first(table: pd.DataFrame, value: str) -> pd.DataFrame:
    """Players are ranked; any other groups keep their own order."""
    if table.index.names != ["player"]:
        return table
    return table.sort_values(value, ascending=False, kind="stable")


def adjusted_accuracy(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """Each player's hit rate, allowing for how hard their bids were."""
    with Chart(ax, language, rounds).titled("measures.adjusted_accuracy_title") as chart:
        table = stats.adjusted_accuracy(rounds, players=players)
        chart.note("measures.adjusted_accuracy_note")
        draw_estimates(chart, table, "adjusted", "rounds", "share")
    return chart.ax


def bid_bias(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    by: str | Sequence[str] = "player",
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """By how many tricks the bids are too low or too high, on average."""
    with _titled(Chart(ax, language, rounds), "bid_bias", by) as chart:
        table = _best_first(stats.bid_bias(rounds, by, players=players), "bias")
        _say_whose(chart, table, players)
        chart.note("measures.bid_bias_note")
        draw_estimates(chart, table, "bias", "rounds", "change")
    return chart.ax


def bids_and_tricks(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """A heat map of how often each bid ended in each number of tricks."""
    with Chart(ax, language, rounds).titled("measures.bids_and_tricks_title") as chart:
        table = stats.bids_and_tricks(rounds, players=players).reset_index()
        chart.require(len(table))
        chart.note("measures.bids_and_tricks_note")
        _say_whose(chart, table, players)
        both = table[["bid", "tricks"]].to_numpy()
        low, high = min(0, both.min()), both.max()
        top = table["bid"].max()
        chart.ax.set(xlim=(low - 0.5, high + 0.5), ylim=(low - 0.5, top + 0.5))
        chart.ax.set_ylabel(heading("bid", chart.words), **plain(size=SMALL))
        chart.ticks(chart.ax.yaxis, low, top, apart=14)
        chart.ticks(chart.ax.xaxis, low, high, apart=16)
        cells = table.set_index(["tricks", "bid"])
        draw_cells(chart, cells["share"], [chart.words.number(count) for count in cells["rounds"]])
        for bid in table["bid"].unique():
            outline_cell(chart, bid, bid)
    return chart.ax


def dealing_cost(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    measure: str = "hit",
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """What bidding first, dealing and the hook do to the hit rate, or to the `measure` "points"."""
    with Chart(ax, language, rounds).titled("measures.dealing_cost_title") as chart:
        table = stats.dealing_cost(rounds, measure=measure, players=players)
        _say_whose(chart, table, players)
        measure = measure.strip().lower()
        chart.note(f"measures.dealing_cost_note_{measure}")
        draw_estimates(chart, table, "effect", "rounds", EFFECT_STYLES[measure])
    return chart.ax
