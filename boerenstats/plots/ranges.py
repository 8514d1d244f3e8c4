"""A row for each player or group: a figure, its interval, and the count behind it."""

from collections.abc import Sequence

import pandas as pd

from boerenstats.plots.chart import Chart
from boerenstats.plots.theme import setting
from boerenstats.stats.columns import Ints
from boerenstats.stats.grouping import is_by_player
from boerenstats.stats.wording import Style, figure, group_name

_BAR, _MARK = 0.85, 1.25  # against the theme's markers
_MARGIN = 0.04  # of the range, on each side, so that a mark at its end is whole


def draw_estimates(chart: Chart, table: pd.DataFrame, value: str, count: str, style: Style) -> None:
    """`draw_ranges` for as many rows as fit, each with its `value` and `count` in figures."""
    table, words = fitting_rows(chart, table, count), chart.words
    counts = table[count].map(words.number)
    if "hits" in table:
        counts = table["hits"].map(words.number) + "/" + counts
    remarks = table[value].map(lambda shown: figure(shown, style, words)) + " (" + counts + ")"
    draw_ranges(chart, table, value, remarks.tolist(), style)


def fitting_rows(chart: Chart, table: pd.DataFrame, count: str) -> pd.DataFrame:
    """`Chart.fitting`, and a note if any of those players is provisional."""
    table = chart.fitting(table, count)
    if "provisional" in table and table["provisional"].any():
        chart.note("plots.provisional")
    return table


def name_rows(
    chart: Chart, table: pd.DataFrame, remarks: Sequence[str]
) -> tuple[Ints, list[float]]:
    """Name the rows of a table, starring the provisional ones. Gives each row's y and opacity."""
    if "provisional" in table:
        unsure = zip(remarks, table["provisional"], strict=True)
        remarks = [f"{remark}*" if star else remark for remark, star in unsure]
    keys = list(map(str, table.index.names))
    ys = chart.rows([group_name(keys, row, chart.words) for row in table.index], remarks)
    return ys, chart.opacities(table.index) if is_by_player(table) else [1.0] * len(table)


def draw_ranges(
    chart: Chart, table: pd.DataFrame, value: str, remarks: Sequence[str], style: Style
) -> None:
    """For each row of a statistic, a mark at `value`, a bar from `low` to `high`, and a remark."""
    ax, (ys, opacities) = chart.ax, name_rows(chart, table, remarks)
    owners = list(table.index) if is_by_player(table) else [chart.whose] * len(table)
    looks, ranges = chart.looks(owners), table[[value, "low", "high"]]
    size = min(setting("lines.markersize"), 0.7 * chart.room[1] / len(table))
    rows = zip(ys, opacities, owners, ranges.to_numpy(), strict=True)
    for row, alpha, owner, (middle, start, end) in rows:
        color, marker, _ = looks[owner]
        ax.hlines(row, start, end, color=color, linewidth=_BAR * size, alpha=0.4 * alpha)
        if pd.notna(middle):
            ax.plot(middle, row, color=color, marker=marker, markersize=_MARK * size, alpha=alpha)
    low, high = min(0, *ranges.min()), max(0, *ranges.max())
    if style == "share":
        low, high = 0, 1
    elif low == high:
        low, high = -1, 1
    scale_across(chart, low, high, percent=style in ("share", "share_change"))


def scale_across(chart: Chart, low: float, high: float, *, percent: bool = False) -> None:
    """Give a chart of rows its x axis."""
    chart.span(chart.ax.xaxis, low - _MARGIN * (high - low), high + _MARGIN * (high - low))
    chart.numbers_on(chart.ax.xaxis, whole=False, percent=percent)
    chart.grid(chart.ax.xaxis)
