"""A row for each player or group: a figure, its interval, and the count behind it."""

from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd

from boerenstats.plots import lettering
from boerenstats.plots.chart import Chart, decimals_of
from boerenstats.plots.style import LOOKS
from boerenstats.stats.wording import Style, figure, group_name
from boerenstats.text import Words


def draw_ranges(
    chart: Chart,
    table: pd.DataFrame,
    value: str,
    *,
    remarks: Sequence[str],
    labels: Sequence[str] | None = None,
    limits: tuple[float, float] | None = None,
    tick: Callable[[float], str] | None = None,
) -> None:
    """Draw `value` from `low` to `high`, remarks beside it. Without `labels`, rows are players."""
    ax = chart.ax
    size = chart.rows(list(table.index) if labels is None else labels)
    styles = chart.looks(table.index).values() if labels is None else [LOOKS[0]] * len(table)
    if limits is None:
        reach = table[[value, "low", "high"]].to_numpy(float)
        limits = min(0, pd.Series(reach.ravel()).min()), max(0, pd.Series(reach.ravel()).max())
    low, high = limits if limits[0] < limits[1] else (-1, 1)
    for row, (look, remark) in enumerate(zip(styles, remarks, strict=True)):
        middle, start, end = table[[value, "low", "high"]].iloc[row]
        ax.hlines(row, start, end, color=look.color, linewidth=5, alpha=0.4)
        ax.plot(middle, row, color=look.color, marker=look.marker, markersize=7.5, clip_on=False)
        chart.write(1, row, remark, size=size, ha="right", transform=ax.get_yaxis_transform())
    free = max(lettering.width(remark, size) for remark in remarks) + 10
    levels = chart.ticks(ax.xaxis, low, high, say=tick, whole=False, without=free)
    chart.rule(levels, -0.5, len(table) - 0.5, upright=True)
    chart.widen(low, high, free)


def draw_estimates(
    chart: Chart, table: pd.DataFrame, value: str, count: str, style: Style, *, note: str
) -> None:
    """Draw a statistic as it stands: a row for each entry of its index, with `count` beside it."""
    words = chart.words
    chart.note(note)
    table = chart.fitting(table, count)
    unsure = table.get("provisional", pd.Series(False, table.index))
    if unsure.any():
        chart.note(words("plots.provisional"))
    remarks = [
        words("plots.counted", figure=figure(shown, style, words), count=words.number(behind))
        + "*" * bool(starred)
        for shown, behind, starred in zip(table[value], table[count], unsure, strict=True)
    ]
    draw_ranges(
        chart,
        table,
        value,
        remarks=remarks,
        labels=row_names(table, words),
        limits=(0, 1) if style == "share" else None,
        tick=partial(_percent, words) if style.startswith("share") else None,
    )


def row_names(table: pd.DataFrame, words: Words) -> list[str] | None:
    """The `labels` for a statistic's rows: None if they are players."""
    columns = [str(name) for name in table.index.names]
    return None if columns == ["player"] else [group_name(columns, k, words) for k in table.index]


def _percent(words: Words, share: float) -> str:
    return words.percent(share, decimals_of(100 * share))
