"""Charts of who bids well."""

from collections.abc import Sequence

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
from boerenstats.text import Words

_MOST_NAMED = 3  # more chosen players are only counted


def bid_accuracy(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    by: str | Sequence[str] = "player",
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """The share of bids that were made, with its count and interval. `by` is as in `accuracy`."""
    chart = Chart(ax, language, rounds)
    words = chart.words
    with chart.titled(_title("accuracy", by, words)):
        table = _best_first(stats.accuracy(rounds, by, players=players), "hit_rate")
        chart.require(len(table))
        chart.note(words("measures.accuracy_note"))
        _say_whose(chart, table, players)
        table = chart.fitting(table, "rounds")
        remarks = [
            words("plots.rate", rate=words.percent(hits / count), hits=hits, count=count)
            for hits, count in zip(table["hits"], table["rounds"], strict=True)
        ]
        draw_ranges(chart, table, "hit_rate", remarks, "share")
    return chart.ax


def _title(measure: str, by: str | Sequence[str], words: Words) -> str:
    if column_list(by) == ["player"]:
        return words(f"measures.{measure}_title")
    headings = [heading(name, words).lower() for name in column_list(by)]
    return words(f"measures.{measure}_title_by", by=headings)


def _say_whose(chart: Chart, table: pd.DataFrame, players: Players) -> None:
    """Name the chosen players, where the rows do not."""
    if players is not None and "player" not in table.index.names:
        names = [players] if isinstance(players, str) else list(players)
        count = chart.words("common.players", count=len(names))
        chart.note(chart.words("plots.only", players=count if len(names) > _MOST_NAMED else names))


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
    chart = Chart(ax, language, rounds)
    with chart.titled(chart.words("measures.adjusted_accuracy_title")):
        table = stats.adjusted_accuracy(rounds, players=players)
        chart.require(len(table))
        draw_estimates(
            chart, table, "adjusted", "rounds", "share", note="measures.adjusted_accuracy_note"
        )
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
    chart = Chart(ax, language, rounds)
    with chart.titled(_title("bid_bias", by, chart.words)):
        table = _best_first(stats.bid_bias(rounds, by, players=players), "bias")
        chart.require(len(table))
        _say_whose(chart, table, players)
        draw_estimates(chart, table, "bias", "rounds", "change", note="measures.bid_bias_note")
    return chart.ax


def bids_and_tricks(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    players: Players = None,
    language: str | None = None,
) -> Axes:
    """A heat map of how often each bid ended in each number of tricks."""
    chart = Chart(ax, language, rounds)
    with chart.titled(chart.words("measures.bids_and_tricks_title")):
        table = stats.bids_and_tricks(rounds, players=players).reset_index()
        chart.require(len(table))
        chart.note(chart.words("measures.bids_and_tricks_note"))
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
    chart = Chart(ax, language, rounds)
    with chart.titled(chart.words("measures.dealing_cost_title")):
        table = stats.dealing_cost(rounds, measure=measure, players=players)
        chart.require(len(table))
        _say_whose(chart, table, players)
        measure = measure.strip().lower()
        style: Style = "share_change" if measure == "hit" else "change"
        draw_estimates(
            chart, table, "effect", "rounds", style, note=f"measures.dealing_cost_note_{measure}"
        )
    return chart.ax
