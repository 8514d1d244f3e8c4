"""Charts of one game."""

import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots.chart import Chart
from boerenstats.plots.lines import draw_lines
from boerenstats.stats.selecting import one_game


def progression(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    game: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's total after every round. Of several games it shows `game`, or the latest.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.plots.progression(game.rounds).get_title()
    'Totals after each round'
    """
    rows = one_game(rounds, game)
    chart = Chart(ax, language)
    with chart.titled(chart.words("plots.progression")):
        chart.require(len(rows))
        totals = rows.set_index("round").groupby("player", sort=False)["total"]
        draw_lines(chart, {str(player): t for player, t in totals}, say=chart.words.number)
        _say_which(chart, rows, alone=len(rows) == len(rounds))
    return chart.ax


def _say_which(chart: Chart, rows: pd.DataFrame, *, alone: bool) -> None:
    day = rows["date"].iloc[0]
    if alone:
        chart.note(chart.words("plots.round"))
    elif pd.isna(day):
        chart.note(chart.words("plots.round_of_undated"))
    else:
        chart.note(chart.words("plots.round_of", date=day))
