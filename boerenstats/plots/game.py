"""Charts of one game."""

from collections.abc import Iterable
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import draw_lines
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.which_game import WhichGame
from boerenstats.stats import findings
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
        >>> ax = bs.plots.progression(bs.sample(), game=-1)
    """
    picked = PickedGame(rounds, game)
    rows, everyone = picked.rows, players_of(picked.rounds).cat.categories
    asked = rows[rows["player"].isin(everyone[chosen(everyone, players)])]
    chart = Chart(ax, language, title, picked.rounds, colors, highlight)
    with chart.titled("plots.progression"):
        chart.require(len(round_by_round(rows)))
        chart.require(len(asked), "plots.not_in_game")
        winners = _tell(chart, rows, findings.progression(rows, chart.words), "plots.in_front")
        by_player = asked.groupby("player", sort=False)
        tracks = {str(name): _totals(theirs) for name, theirs in by_player}
        draw_lines(chart, tracks, say=chart.words.number, bold=winners)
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
        >>> ax = bs.plots.win_chances(bs.sample())
    """
    picked = PickedGame(rounds, game)
    rows, hands = picked.rows, picked.to_come(upcoming)
    chart = Chart(ax, language, title, picked.rounds, colors, highlight)
    with chart.titled("plots.win_chances"):
        chart.require(len(round_by_round(rows)))
        chart.require(hands is not None, "plots.unfinished")
        chances = chances_after_each_round(picked, history, hands, FINISHES, seed)
        found = findings.win_chances(chances, chart.words, settled=not hands)
        first = _tell(chart, rows, found, "plots.favourite")
        joined = rows.groupby("player")["round"].min()
        tracks = {player: chances[player].loc[joined[player] :] for player in chances.columns}
        say = partial(chance_in_words, words=chart.words, settled=not hands)
        draw_lines(chart, tracks, say=say, limits=(0, 1), whole=False, percent=True, bold=first)
    return chart.ax


def _tell(chart: Chart, rows: pd.DataFrame, found: findings.Finding, turned: str) -> list[str]:
    """Title a game's chart, and mark the round in which it `turned`. Gives who comes first."""
    first = [line.name for line in found.lines if line.place == 1]
    chart.finds(found)
    chart.covers(rows)
    chart.name_axis("columns.round")
    if found.turn:
        chart.rule(chart.ax.xaxis, found.turn, alpha=0.5, linewidth=1, linestyle=":")
        chart.note(turned, players=first, count=len(first), round=found.turn)
    return first
