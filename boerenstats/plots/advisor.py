"""The chart of the bid advisor."""

import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots import lettering
from boerenstats.plots.chart import Chart
from boerenstats.plots.style import BLUE, ORANGE
from boerenstats.scoring.frame import FrameError

_COLUMNS = ["chance", "expected_points"]


def advice(bids: pd.DataFrame, ax: Axes | None = None, *, language: str | None = None) -> Axes:
    """The points to expect from each bid in a frame from `advise`, and the chance of making it.

    >>> bs.plots.advice(bs.advise(["AH", "KH"], turned="5H", players=4)).get_title()
    'The best bid is 2'
    """
    if not isinstance(bids, pd.DataFrame) or bids.empty or set(_COLUMNS) - set(bids):
        raise FrameError("boerenbridge.not_advice")
    chart = Chart(ax, language)
    ax, words, best = chart.ax, chart.words, bids["expected_points"].idxmax()
    with chart.titled(words("boerenbridge.best_bid", bid=best)):
        if len(bids) > 14:
            bids = bids.nlargest(14, "expected_points").sort_index()
        chances, points = (bids[column].tolist() for column in _COLUMNS)
        chart.note(words("boerenbridge.chart_note"))
        size = chart.rows([words("boerenbridge.bid_of", bid=bid) for bid in bids.index])
        colours = [ORANGE if bid == best else BLUE for bid in bids.index]
        ax.barh(range(len(bids)), points, height=min(0.7, 0.15 * len(bids)), color=colours)
        remarks = [
            f"{words.number(expected, 1, signed=True)} ({words.percent(chance)})"
            for chance, expected in zip(chances, points, strict=True)
        ]
        for row, remark in enumerate(remarks):
            chart.write(1, row, remark, size=size, ha="right", transform=ax.get_yaxis_transform())
        low, high = min(0, *points), max(1, *points)
        free = max(lettering.width(remark, size) for remark in remarks) + 10
        levels = chart.ticks(ax.xaxis, low, high, without=free)
        chart.rule(levels, -0.5, len(bids) - 0.5, upright=True)
        chart.widen(low, high, free)
    return ax
