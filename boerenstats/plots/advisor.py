"""The chart of the bid advisor."""

import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots.chart import Chart
from boerenstats.plots.ranges import scale_across
from boerenstats.plots.style import BLUE, ORANGE
from boerenstats.scoring.frame import FrameError
from boerenstats.stats.docstrings import documented

_COLUMNS = ["chance", "expected_points"]
_MOST_BIDS = 14  # of a larger hand, the most promising are shown


@documented
def advice(
    bids: pd.DataFrame,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The points to expect from each bid, and the chance of making it.

    Args:
        bids: The table that `advise` gives.

    Example:
        >>> import pandas as pd
        >>> bids = pd.DataFrame({"chance": [0.3, 0.6], "expected_points": [1.6, 6.4]})
        >>> bs.plots.advice(bids).get_title()
        'The best bid is 1'
    """
    if not isinstance(bids, pd.DataFrame) or bids.empty or set(_COLUMNS) - set(bids):
        raise FrameError("boerenbridge.not_advice")
    best = bids["expected_points"].idxmax()
    with Chart(ax, language, title).titled("boerenbridge.best_bid", bid=best) as chart:
        ax, words = chart.ax, chart.words
        if len(bids) > _MOST_BIDS:
            bids = bids.nlargest(_MOST_BIDS, "expected_points").sort_index()
        chances, points = (bids[column].tolist() for column in _COLUMNS)
        chart.note("boerenbridge.chart_note")
        colours = [ORANGE if bid == best else BLUE for bid in bids.index]
        remarks = [
            f"{words.number(expected, 1, signed=True)} ({words.percent(chance)})"
            for chance, expected in zip(chances, points, strict=True)
        ]
        ys = chart.rows([words("boerenbridge.bid_of", bid=bid) for bid in bids.index], remarks)
        ax.barh(ys, points, height=min(0.7, 0.15 * len(bids)), color=colours)
        scale_across(chart, min(0, *points), max(1, *points))
    return ax
