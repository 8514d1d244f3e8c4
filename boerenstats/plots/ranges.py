"""A row for each player or group: a figure, its interval, and the count behind it."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from boerenstats.plots import ticks
from boerenstats.plots.chart import Chart
from boerenstats.plots.theme import setting
from boerenstats.stats.columns import Ints
from boerenstats.stats.grouping import is_by_player
from boerenstats.stats.wording import Style, figure, group_name

_BAR, _MARK = 0.75, 1.4  # against the theme's markers
_MARGIN = 0.04  # of the range, on each side, so that a mark at its end is whole


def draw_estimates(
    chart: Chart,
    table: pd.DataFrame,
    value: str,
    count: str,
    style: Style,
    par: float | None = None,
) -> None:
    """`draw_ranges` for the rows that fit, with each `value` and `count`, and a line at `par`."""
    words = chart.words
    chart.note("plots.bars" if par is None else "plots.bars_and_par")
    table = fitting_rows(chart, table, count)
    counts = [words(f"common.{count}", count=number) for number in table[count]]
    if "hits" in table:
        counts = list(table["hits"].map(words.number) + "/" + table[count].map(words.number))
    figures = [figure(shown, style, words) for shown in table[value]]
    draw_ranges(chart, table, value, style, figures, counts, par)


def fitting_rows(chart: Chart, table: pd.DataFrame, count: str) -> pd.DataFrame:
    """`Chart.fitting`, and a note if any of those players is provisional."""
    table = chart.fitting(table, count)
    if "provisional" in table and table["provisional"].any():
        chart.note("plots.provisional")
    return table


def name_rows(
    chart: Chart, table: pd.DataFrame, figures: Sequence[str], counts: Sequence[str]
) -> tuple[Ints, list[float]]:
    """Name the rows of a table, starring the provisional ones. Gives each row's y and opacity."""
    if "provisional" in table:
        unsure = zip(figures, table["provisional"], strict=True)
        figures = [f"{shown}*" if star else shown for shown, star in unsure]
    keys = list(map(str, table.index.names))
    ys = chart.rows([group_name(keys, row, chart.words) for row in table.index], figures, counts)
    return ys, chart.opacities(table.index) if is_by_player(table) else [1.0] * len(table)


def draw_ranges(
    chart: Chart,
    table: pd.DataFrame,
    value: str,
    style: Style,
    figures: Sequence[str],
    counts: Sequence[str] = (),
    par: float | None = None,
) -> None:
    """For each row a dot at `value`, a bar from `low` to `high`, and its figures."""
    ax, (ys, opacities) = chart.ax, name_rows(chart, table, figures, counts)
    owners = list(table.index) if is_by_player(table) else [chart.whose] * len(table)
    looks, ranges = chart.looks(owners), table[[value, "low", "high"]]
    size = min(setting("lines.markersize"), 0.7 * chart.room[1] / len(table))
    rows = zip(ys, opacities, owners, ranges.to_numpy(), strict=True)
    for row, alpha, owner, (middle, start, end) in rows:
        color = looks[owner].color
        ax.hlines(
            row, start, end, colors=color, lw=_BAR * size, alpha=0.4 * alpha, capstyle="round"
        )
        if pd.notna(middle):
            ax.plot(middle, row, color=color, marker="o", markersize=_MARK * size, alpha=alpha)
    # Dots, unlike bars, need no zero. A change does, since it is told from there.
    ends = pd.Series([*ranges.min(), *ranges.max(), 0 if "change" in style else par]).dropna()
    low, high = (ends.min(), ends.max()) if ends.nunique() > 1 else (ends.min() - 1, ends.max() + 1)
    scale_across(chart, low, high, percent=style == "share")
    if style == "share_change":
        ax.xaxis.set_major_formatter(partial(ticks.points, chart.words))
        chart.name_axis("plots.percentage_points")
    if par is not None:
        chart.rule(ax.xaxis, par, alpha=0.6, linewidth=0.9, linestyle=":")


def scale_across(chart: Chart, low: float, high: float, *, percent: bool = False) -> None:
    """Give a chart of rows its x axis."""
    chart.span(chart.ax.xaxis, low - _MARGIN * (high - low), high + _MARGIN * (high - low))
    chart.numbers_on(chart.ax.xaxis, whole=False, percent=percent)
    chart.grid(chart.ax.xaxis)
