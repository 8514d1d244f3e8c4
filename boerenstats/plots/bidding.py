"""Charts of who bids well."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart
from boerenstats.plots.ranges import draw_ranges
from boerenstats.stats.wording import group_name, heading


def bid_accuracy(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    by: str | Sequence[str] = "player",
    language: str | None = None,
) -> Axes:
    """The share of bids that were made, with its count and interval. `by` is as in `accuracy`.

    >>> bs.plots.bid_accuracy(bs.sample(), by="cards").get_title()
    'Bids made, by cards'
    """
    chart = Chart(ax, language)
    words, names = chart.words, [by] if isinstance(by, str) else list(dict.fromkeys(by))
    by_player = names == ["player"]
    breakdown = [heading(name, words).lower() for name in names]
    title = words("plots.accuracy") if by_player else words("plots.accuracy_by", by=breakdown)
    with chart.titled(title):
        table = stats.accuracy(rounds, by)
        chart.require(len(table))
        chart.note(words("plots.rate_and_interval"))
        if by_player:
            table = table.sort_values("hit_rate", ascending=False, kind="stable")
        table = chart.regulars(table, "rounds")
        draw_ranges(
            chart,
            table,
            "hit_rate",
            labels=None if by_player else [group_name(names, key, words) for key in table.index],
            remarks=[
                words("plots.rate", rate=words.percent(hits / count), hits=hits, count=count)
                for hits, count in zip(table["hits"], table["rounds"], strict=True)
            ],
            limits=(0, 1),
            tick=words.percent,
        )
    return chart.ax
