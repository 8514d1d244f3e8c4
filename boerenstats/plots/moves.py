"""Charts of the duel and of Pusoy Dos. Each takes the `moves` frame of one game."""

import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import draw_lines
from boerenstats.plots.theme import ink
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.frame import FrameError
from boerenstats.stats.docstrings import documented


@documented
def duel(
    moves: pd.DataFrame,
    ax: Axes | None = None,
    *,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The cards that each player of a duel has won, after every trick.

    Args:
        moves: The `moves` of a duel.

    Example:
        >>> game = bs.play.duel.Game("Anna", hands=["AS 2H 5D", "KS 3H 6D"], winner_leads=False)
        >>> _ = game.play("KS")
        >>> ax = bs.plots.duel(game.moves)
    """
    _check(moves, ["trick", "player", "won", "cards_won"])
    with Chart(ax, language, title, moves, colors, highlight).titled("duel.chart") as chart:
        finished = moves[moves["won"].notna()]
        chart.require(len(finished), "duel.no_tricks")
        won = finished.set_index("trick").groupby("player", sort=False)["cards_won"]
        draw_lines(chart, {str(player): cards for player, cards in won}, say=chart.words.number)
        chart.note("duel.trick")
    return chart.ax


@documented
def pusoy(
    moves: pd.DataFrame,
    ax: Axes | None = None,
    *,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The cards that each player of Pusoy Dos has left, and when the order was reversed.

    Args:
        moves: The `moves` of a game of Pusoy Dos.

    Example:
        >>> game = bs.play.pusoy.Game(["Anna", "Bram"], hands=["3C AS", "4C 5D"])
        >>> _ = game.play("3C")
        >>> ax = bs.plots.pusoy(game.moves)
    """
    _check(moves, ["move", "player", "cards", "cards_left", "reversed"])
    with Chart(ax, language, title, moves, colors, highlight).titled("pusoy.chart") as chart:
        chart.require(len(moves), "pusoy.no_moves")
        last = moves["move"].max()
        turns = moves.set_index("move").groupby("player", sort=False)
        tracks = {str(player): _cards_left(rows, last) for player, rows in turns}
        draw_lines(chart, tracks, say=chart.words.number)
        chart.note("pusoy.move")
        reversed_after = moves.loc[moves["reversed"] & (moves["move"] < last), "move"]
        for _, spell in reversed_after.groupby(reversed_after.diff().ne(1).cumsum()):
            chart.ax.axvspan(spell.min(), spell.max() + 1, color=ink(), alpha=0.1, linewidth=0)
        if len(reversed_after):
            chart.note("pusoy.shaded")
    return chart.ax


def _cards_left(turns: pd.DataFrame, last: int) -> pd.Series:
    """One player's cards from the deal on, until they are out or the moves end."""
    left = turns["cards_left"]
    dealt = left.iloc[0] + len(turns["cards"].fillna("").iloc[0].split())
    end = last if left.iloc[-1] else left.index[-1]
    return left.reindex(range(end + 1)).ffill().fillna(dealt)


def _check(moves: object, columns: list[str]) -> None:
    if not isinstance(moves, pd.DataFrame) or not set(columns) <= set(moves.columns):
        raise FrameError("cardroom.not_moves", columns=columns)
