"""A row for each player or group: a figure, its interval, and the count behind it."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from boerenstats.plots.chart import Chart, decimals_of
from boerenstats.plots.style import LOOKS
from boerenstats.stats.wording import Style, figure, group_name
from boerenstats.text import Words


def draw_estimates(chart: Chart, table: pd.DataFrame, value: str, count: str, style: Style) -> None:
    """`draw_ranges` for as many rows as fit, each with its `value` and `count` in figures."""
    words = chart.words
    table = chart.fitting(table, count)
    unsure = table.get("provisional", pd.Series(False, table.index))
    if unsure.any():
        chart.note("plots.provisional")
    remarks = [
        f"{figure(shown, style, words)} ({words.number(behind)}){'*' if starred else ''}"
        for shown, behind, starred in zip(table[value], table[count], unsure, strict=True)
    ]
    draw_ranges(chart, table, value, remarks, style)


def draw_ranges(
    chart: Chart, table: pd.DataFrame, value: str, remarks: Sequence[str], style: Style
) -> None:
    """For each row of a statistic, a mark at `value`, a bar from `low` to `high`, and a remark."""
    ax, keys = chart.ax, [str(name) for name in table.index.names]
    size = chart.rows([group_name(keys, row, chart.words) for row in table.index])
    looks = chart.looks(table.index).values() if keys == ["player"] else [LOOKS[0]] * len(table)
    ranges = table[[value, "low", "high"]]
    for row, (look, (middle, start, end)) in enumerate(zip(looks, ranges.to_numpy(), strict=True)):
        ax.hlines(row, start, end, color=look.color, linewidth=5, alpha=0.4)
        ax.plot(middle, row, color=look.color, marker=look.marker, markersize=7.5, clip_on=False)
    low, high = (0, 1) if style == "share" else (min(0, *ranges.min()), max(0, *ranges.max()))
    tick = partial(_percent, chart.words) if style.startswith("share") else None
    chart.finish_rows(remarks, size, (low, high) if low < high else (-1, 1), say=tick, whole=False)


def _percent(words: Words, share: float) -> str:
    return words.percent(share, decimals_of(100 * share))
