"""Charts of one game."""

from collections.abc import Iterable
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import draw_lines
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.game import Game
from boerenstats.stats.chances import still_to_come
from boerenstats.stats.columns import Players, chosen, players_of
from boerenstats.stats.selecting import WhichGame, one_game, played_before, round_by_round
from boerenstats.stats.wording import chance_in_words

__all__ = ["progression", "win_chances"]


def progression(
    rounds: pd.DataFrame,
    ax: Axes | None = None,
    *,
    game: WhichGame = None,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's total after every round, from zero.

    Of several games it shows the latest, or `game`: an id, a date or a position from 0 or -1.
    """
    rows, everyone = one_game(rounds, game), players_of(rounds).cat.categories
    asked = rows[rows["player"].isin(everyone[chosen(everyone, players)])]
    chart = Chart(ax, language, title, rounds, colors, highlight)
    with chart.titled("plots.progression"):
        chart.require(len(round_by_round(rows)))
        chart.require(len(asked), "plots.not_in_game")
        _say_which(chart, rows, alone=len(rows) == len(rounds))
        tracks = {
            str(name): _totals(theirs) for name, theirs in asked.groupby("player", sort=False)
        }
        draw_lines(chart, tracks, say=chart.words.number)
    return chart.ax


def _totals(rows: pd.DataFrame) -> pd.Series:
    """One player's total by round, and before their first. A newcomer may have a starting score."""
    first = rows.iloc[0]
    start = first["total"] - first["points"] + (first["adjustment"] if first["round"] > 1 else 0)
    return pd.Series([start, *rows["total"]], [first["round"] - 1, *rows["round"]])


def win_chances(
    rounds: Game | pd.DataFrame,
    ax: Axes | None = None,
    *,
    history: pd.DataFrame | None = None,
    upcoming: Iterable[int] | None = None,
    game: WhichGame = None,
    seed: int = 0,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """Each player's chance to win after every round, and where the game turned.

    It takes a `Game` or rounds, as `stats.win_chances` does. `game` is as in `progression`, and the
    games before it are the `history`.
    """
    frame = rounds.rounds if isinstance(rounds, Game) else rounds
    rows = one_game(frame, game)
    chart = Chart(ax, language, title, frame, colors, highlight)
    with chart.titled("plots.win_chances"):
        chart.require(len(round_by_round(rows)))
        hands = still_to_come(rounds, rows, upcoming)
        chart.require(hands is not None, "plots.unfinished")
        history = played_before(frame, rows) if history is None else history
        asked = rounds if isinstance(rounds, Game) else rows
        chances = stats.win_chances(asked, history, upcoming=hands, seed=seed)
        _say_which(chart, rows, alone=len(rows) == len(frame))
        turn = stats.turning_round(chances)["round"].max()
        if not hands and turn > chances.index[0]:
            chart.rule(chart.ax.xaxis, turn, alpha=0.5, linewidth=1, linestyle=":")
            chart.note("plots.turned", round=turn)
        joined = rows.groupby("player")["round"].min()
        tracks = {player: chances[player].loc[joined[player] :] for player in chances.columns}
        say = partial(chance_in_words, words=chart.words, settled=not hands)
        draw_lines(chart, tracks, say=say, limits=(0, 1), whole=False, percent=True)
    return chart.ax


def _say_which(chart: Chart, rows: pd.DataFrame, *, alone: bool) -> None:
    day = rows["date"].iloc[0]
    if alone:
        chart.note("plots.round")
    elif pd.isna(day):
        chart.note("plots.round_of_undated")
    else:
        chart.note("plots.round_of", date=day)
