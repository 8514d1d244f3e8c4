"""Charts of one game."""

from collections.abc import Iterable
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import draw_lines
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.which_game import WhichGame
from boerenstats.stats.chances import FINISHES, chances_after_each_round
from boerenstats.stats.columns import Players, chosen, players_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.selecting import PickedGame, round_by_round
from boerenstats.stats.sources import Source
from boerenstats.stats.wording import chance_in_words


@documented
def progression(
    rounds: Source,
    ax: Axes | None = None,
    *,
    game: WhichGame | None = None,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's total after every round of one game, from zero.

    Example:
        >>> ax = bs.plots.progression(bs.sample(), game=-1, highlight="Anna")
    """
    picked = PickedGame(rounds, game)
    rows, everyone = picked.rows, players_of(picked.rounds).cat.categories
    asked = rows[rows["player"].isin(everyone[chosen(everyone, players)])]
    chart = Chart(ax, language, title, picked.rounds, colors, highlight)
    with chart.titled("plots.progression"):
        chart.require(len(round_by_round(rows)))
        chart.require(len(asked), "plots.not_in_game")
        _say_which(chart, picked)
        by_player = asked.groupby("player", sort=False)
        tracks = {str(name): _totals(theirs) for name, theirs in by_player}
        draw_lines(chart, tracks, say=chart.words.number)
    return chart.ax


def _totals(rows: pd.DataFrame) -> pd.Series:
    """One player's total by round, and before their first. A newcomer may have a starting score."""
    first = rows.iloc[0]
    start = first["total"] - first["points"] + (first["adjustment"] if first["round"] > 1 else 0)
    return pd.Series([start, *rows["total"]], [first["round"] - 1, *rows["round"]])


@documented
def win_chances(
    rounds: Source,
    ax: Axes | None = None,
    *,
    history: Source | None = None,
    upcoming: Iterable[int] | None = None,
    game: WhichGame | None = None,
    seed: int = 0,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's chance to win after every round of one game, and where it turned.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> ax = bs.plots.win_chances(game)
    """
    picked = PickedGame(rounds, game)
    rows, hands = picked.rows, picked.to_come(upcoming)
    chart = Chart(ax, language, title, picked.rounds, colors, highlight)
    with chart.titled("plots.win_chances"):
        chart.require(len(round_by_round(rows)))
        chart.require(hands is not None, "plots.unfinished")
        chances = chances_after_each_round(picked, history, hands, FINISHES, seed)
        _say_which(chart, picked)
        turn = stats.turning_round(chances)["round"].max()
        if not hands and turn > chances.index[0]:
            chart.rule(chart.ax.xaxis, turn, alpha=0.5, linewidth=1, linestyle=":")
            chart.note("plots.turned", round=turn)
        joined = rows.groupby("player")["round"].min()
        tracks = {player: chances[player].loc[joined[player] :] for player in chances.columns}
        say = partial(chance_in_words, words=chart.words, settled=not hands)
        draw_lines(chart, tracks, say=say, limits=(0, 1), whole=False, percent=True)
    return chart.ax


def _say_which(chart: Chart, picked: PickedGame) -> None:
    day = picked.rows["date"].iloc[0]
    if len(picked.rows) == len(picked.rounds):
        chart.note("plots.round")
    elif pd.isna(day):
        chart.note("plots.round_of_undated")
    else:
        chart.note("plots.round_of", date=day)
