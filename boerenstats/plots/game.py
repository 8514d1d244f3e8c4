"""Charts of one game."""

from collections.abc import Iterable
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart
from boerenstats.plots.lines import draw_lines
from boerenstats.plots.style import ink
from boerenstats.scoring.rules import clean_hands
from boerenstats.stats.selecting import one_game, played_before
from boerenstats.stats.wording import chance_in_words

__all__ = ["progression", "win_chances"]


def progression(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    game: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's total after every round. Of several games it shows `game`, or the latest."""
    rows = one_game(rounds, game)
    with Chart(ax, language, rounds).titled("plots.progression") as chart:
        chart.require(len(rows))
        totals = rows.set_index("round").groupby("player", sort=False)["total"]
        draw_lines(chart, {str(player): t for player, t in totals}, say=chart.words.number)
        _say_which(chart, rows, alone=len(rows) == len(rounds))
    return chart.ax


def win_chances(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    history: pd.DataFrame | None = None,
    upcoming: Iterable[int] | None = None,
    game: str | None = None,
    seed: int = 0,
    language: str | None = None,
) -> Axes:
    """Each player's chance to win after every round, and where the game turned.

    Of several games it shows `game`, or the latest, with those before it as the `history`.
    """
    rows = one_game(rounds, game)
    with Chart(ax, language, rounds).titled("plots.win_chances") as chart:
        chart.require(len(rows))
        hands = None if upcoming is None else clean_hands(upcoming)
        chart.require(hands is not None or rows["finished"].all(), "plots.unfinished")
        history = played_before(rounds, rows) if history is None else history
        chances = stats.win_chances(rows, history, upcoming=hands, seed=seed)
        joined = rows.groupby("player")["round"].min()
        tracks = {player: chances[player].loc[joined[player] :] for player in chances.columns}
        say = partial(chance_in_words, words=chart.words, settled=not hands)
        draw_lines(chart, tracks, say=say, limits=(0, 1), tick=chart.words.percent, whole=False)
        _say_which(chart, rows, alone=len(rows) == len(rounds))
        turn = stats.turning_round(chances)["round"].max()
        if not hands and turn > chances.index[0]:
            chart.ax.vlines(turn, 0, 1, color=ink(), alpha=0.5, linewidth=1, linestyle=":")
            chart.note("plots.turned", round=turn)
    return chart.ax


def _say_which(chart: Chart, rows: pd.DataFrame, *, alone: bool) -> None:
    day = rows["date"].iloc[0]
    if alone:
        chart.note("plots.round")
    elif pd.isna(day):
        chart.note("plots.round_of_undated")
    else:
        chart.note("plots.round_of", date=day)
