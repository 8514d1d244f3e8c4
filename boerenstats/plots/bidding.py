"""Charts of who bids well."""

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.heat import draw_cells, outline_cell
from boerenstats.plots.lines import draw_lines
from boerenstats.plots.ranges import (
    draw_estimates,
    fitting_rows,
    name_rows,
    scale_across,
)
from boerenstats.plots.splits import draw_split, shape_of, time_in, titled_by
from boerenstats.plots.style import BLUE, GREY, ORANGE
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.validation import one_of
from boerenstats.stats import findings
from boerenstats.stats.bidding import best_first
from boerenstats.stats.columns import Players
from boerenstats.stats.docstrings import documented
from boerenstats.stats.findings.bidding import EFFECT_STYLES, of_the_usual_rule
from boerenstats.stats.grouping import By, splits
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.wording import heading, usual_rule_note

_MISSES = {"under": ORANGE, "unknown": GREY, "over": BLUE}


@documented
def bid_accuracy(
    rounds: Source,
    ax: Axes | None = None,
    *,
    by: By = "player",
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The share of bids that were made, with its count and interval.

    A split by month, year or date gives a line, and two splits a heat map.

    Example:
        >>> ax = bs.plots.bid_accuracy(bs.sample())
        >>> ax = bs.plots.bid_accuracy(bs.sample(), by=["player", "cards"])
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight, "played")
    with titled_by(chart, "accuracy", by, players):
        table = best_first(stats.accuracy(rounds, by, players=players), "hit_rate")
        draw_split(chart, findings.accuracy, chart.regulars(table, players), "hit_rate", "share")
    return chart.ax


@documented
def scores(
    rounds: Source,
    ax: Axes | None = None,
    *,
    by: By = "bid",
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The mean points of a round, with its count and interval.

    Several scoring rules are a second split. Where there are two already, it shows the usual rule.

    Example:
        >>> ax = bs.plots.scores(bs.sample(), by="bid")
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight, "played")
    with titled_by(chart, "scores", by, players):
        table = best_first(stats.scores(rounds, by, players=players), "points")
        if table.index.nlevels > max(2, len(splits(by))):
            table = of_the_usual_rule(table)
            chart.note("plots.usual_rule")
        draw_split(chart, findings.scores, chart.regulars(table, players), "points", "decimal")
    return chart.ax


@documented
def adjusted_accuracy(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's hit rate, allowing for how hard their bids were.

    Example:
        >>> ax = bs.plots.adjusted_accuracy(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight, "played")
    with chart.titled("measures.adjusted_accuracy_title"):
        table = chart.regulars(stats.adjusted_accuracy(rounds, players=players), players)
        draw_split(chart, findings.adjusted_accuracy, table, "adjusted", "share")
    return chart.ax


@documented
def bid_bias(
    rounds: Source,
    ax: Axes | None = None,
    *,
    by: By = "player",
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """By how many tricks the bids are too low or too high, on average.

    Where the tricks of some misses are not known, it shows the share of each kind of miss instead.

    Example:
        >>> ax = bs.plots.bid_bias(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, colors, highlight, "played")
    with titled_by(chart, "bid_bias", by, players):
        table = chart.regulars(stats.bid_bias(rounds, by, players=players), players)
        if (table["bias"].isna() & table["unknown"].notna()).any():
            chart.require(table.index.nlevels == 1, "plots.cannot_tell")
            chart.finds(findings.bid_bias(table, chart.words))
            if shape_of(table) == "rows":
                _draw_misses(chart, table)
            else:
                _draw_misses_in_time(chart, table)
        else:
            chart.note("measures.bid_bias_note")
            draw_split(chart, findings.bid_bias, best_first(table, "bias"), "bias", "change")
    return chart.ax


def _draw_misses_in_time(chart: Chart, table: pd.DataFrame) -> None:
    chart.note("measures.bid_bias_note_shares")
    tracks = {
        heading(kind, chart.words): pd.Series(table[kind].to_numpy(), time_in(table, 0))
        for kind in _MISSES
    }
    draw_lines(chart, tracks, say=chart.words.percent, whole=False, percent=True)


def _draw_misses(chart: Chart, table: pd.DataFrame) -> None:
    """A bar for each row: the bids that were too low, missed by nobody knows what, and too high."""
    chart.note("measures.bid_bias_note_unknown")
    table = best_first(table.assign(missed=table[list(_MISSES)].sum(axis=1)), "missed")
    table, words = fitting_rows(chart, table, "rounds"), chart.words
    counts = [words("common.rounds", count=count) for count in table["rounds"]]
    ys, opacities = name_rows(chart, table, list(map(words.percent, table["missed"])), counts)
    ends = table[list(_MISSES)].cumsum(axis=1)
    for kind, color in _MISSES.items():
        colors = [(color, opacity) for opacity in opacities]
        left, label = ends[kind] - table[kind], heading(kind, words)
        chart.ax.barh(ys, table[kind], 0.6, left, color=colors, lw=0, label=label)
    scale_across(chart, 0, table["missed"].max() or 1, percent=True)


@documented
def bids_and_tricks(
    rounds: Source,
    ax: Axes | None = None,
    *,
    players: Players = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """A heat map of how often each bid ended in each number of tricks, or in an unknown one.

    Example:
        >>> ax = bs.plots.bids_and_tricks(bs.sample())
    """
    rounds = rounds_of(rounds)
    chart = Chart(ax, language, title, rounds, counts="played")
    with chart.titled("measures.bids_and_tricks_title"):
        table = stats.bids_and_tricks(rounds, players=players).reset_index()
        chart.require(len(table))
        chart.require(table["share"].notna().any(), "plots.cannot_tell")
        chart.finds(findings.accuracy(stats.accuracy(rounds, "bid", players=players), chart.words))
        chart.name_axis("columns.tricks")
        chart.note("measures.bids_and_tricks_note")
        chart.only(players)
        both = table[["bid", "tricks"]]
        low, high, top = min(0, both.min().min()), both.max().max(), table["bid"].max()
        if unknown := table["tricks"].hasnans:
            chart.note("measures.bids_and_tricks_note_unknown")
        chart.span(chart.ax.xaxis, low - 0.5, high + unknown + 0.5)
        chart.span(chart.ax.yaxis, low - 0.5, top + 0.5)
        chart.numbers_on(chart.ax.yaxis, apart=1.4)
        chart.name_upright_axis(heading("bid", chart.words))
        chart.numbers_on(chart.ax.xaxis, apart=1.7)
        if unknown:
            known = [int(tick) for tick in chart.ax.get_xticks() if tick <= high]
            chart.ax.set_xticks([*known, high + 1], [*map(chart.words.number, known), "?"])
        cells = table.fillna({"tricks": high + 1}).set_index(["tricks", "bid"])
        heat = cells["share"].where(table["tricks"].notna().to_numpy(), -cells["share"])
        draw_cells(chart, heat, [chart.words.number(count) for count in cells["rounds"]])
        for bid in table["bid"].unique():
            outline_cell(chart, bid, bid)
    return chart.ax


@documented
def dealing_cost(
    rounds: Source,
    ax: Axes | None = None,
    *,
    measure: str = "hit",
    players: Players = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """What bidding first, dealing and the hook do to the hit rate or to the points.

    Example:
        >>> ax = bs.plots.dealing_cost(bs.sample(), measure="points")
    """
    rounds = rounds_of(rounds)
    measure = one_of(measure, EFFECT_STYLES, "measure")
    chart = Chart(ax, language, title, rounds, counts="played" if measure == "hit" else "rated")
    with chart.titled(f"measures.dealing_cost_title_{measure}"):
        table, words = stats.dealing_cost(rounds, measure=measure, players=players), chart.words
        style = EFFECT_STYLES[measure]
        chart.only(players)
        chart.finds(findings.dealing_cost(table, words, measure))
        if style == "change" and usual_rule_note(rounds, words):
            chart.note("plots.usual_rule")
        draw_estimates(chart, table, "effect", "rounds", style)
    return chart.ax
