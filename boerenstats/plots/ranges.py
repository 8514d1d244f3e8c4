"""A row for each player or group: a figure, its interval, and the count behind it."""

from collections.abc import Callable, Sequence

import pandas as pd

from boerenstats.plots import lettering
from boerenstats.plots.chart import Chart
from boerenstats.plots.style import LOOKS, looks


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
    styles = looks(table.index).values() if labels is None else [LOOKS[0]] * len(table)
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
