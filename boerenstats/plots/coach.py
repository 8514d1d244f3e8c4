"""Charts of what the coach found. Each takes the frame of `bs.play.review`, or several joined."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import MOST_LINES, draw_courses
from boerenstats.plots.ranges import scale_across
from boerenstats.plots.style import BLUE, GREY, ORANGE
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.frame import FrameError
from boerenstats.stats.docstrings import documented
from boerenstats.stats.intervals import mean_interval

_COLUMNS = ["game", "player", "round", "trick", "lost", "points", "luck"]
_FEWEST_FOR_A_BAND = 6  # rounds in a game; with fewer it would swamp the chart


@documented
def points_split(
    review: pd.DataFrame,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """From an expert's score with average cards to one player's: by luck, bidding and play.

    Args:
        review: The table that `bs.play.review` gives, or several of one player joined.

    Example:
        >>> import pandas as pd
        >>> move = {"game": "one", "player": "Anna", "round": 1, "trick": 0}
        >>> review = pd.DataFrame([move | {"lost": 3.0, "points": 12, "luck": 5.0}])
        >>> ax = bs.plots.points_split(review)
    """
    rounds = _by_round(review)
    if len(players := rounds["player"].unique().tolist()) > 1:
        raise FrameError("coach.one_player", players=players)
    with Chart(ax, language, title).titled("coach.split_title") as chart:
        chart.require(len(rounds))
        ax, words, sums = chart.ax, chart.words, rounds.sum(numeric_only=True)
        steps = [sums["luck"], -sums["bidding"], -sums["play"]]
        par = sums["points"] - sum(steps)
        starts = [0, *np.cumsum([par, *steps[:-1]]), 0]
        sizes = [par, *steps, sums["points"]]
        # Rounding each on its own could give figures that do not add up.
        shown = [round(step) for step in steps]
        remarks = [words.number(step, signed=True) for step in shown]
        remarks = [words.number(sizes[-1] - sum(shown)), *remarks, words.number(sizes[-1])]
        chart.note("coach.split_note", count=len(rounds))
        names = [words(f"coach.{part}") for part in ("par", "luck", "bidding", "play", "scored")]
        ys = chart.rows(names, remarks)
        colors = [GREY, *(BLUE if step > 0 else ORANGE for step in steps), GREY]
        ax.barh(ys, sizes, left=starts, height=0.6, color=colors)
        ends = np.add(starts, sizes)
        ax.vlines(ends[:-1], ys[:-1] - 0.3, ys[1:] + 0.3, color=GREY, linewidth=0.8)
        scale_across(chart, min(0, *ends), max(1, *ends))
    return chart.ax


@documented
def points_lost(
    reviews: pd.DataFrame,
    ax: Axes | None = None,
    *,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The points that each player lost a round, game by game in the order of the frame.

    Args:
        reviews: Tables that `bs.play.review` gives, joined.

    Example:
        >>> import pandas as pd
        >>> move = {"game": "one", "player": "Anna", "round": 1, "trick": 0}
        >>> review = pd.DataFrame([move | {"lost": 3.0, "points": 12, "luck": 5.0}])
        >>> ax = bs.plots.points_lost(review)
    """
    rounds = _by_round(reviews)
    chart = Chart(ax, language, title, reviews, colors, highlight)
    with chart.titled("coach.lost_title"):
        chart.require(len(rounds))
        rounds["lost"] = rounds["bidding"] + rounds["play"]
        games = rounds.groupby(["player", "game"], sort=False)["lost"].agg(["mean", "sem", "size"])
        low, high = mean_interval(games["mean"], games["sem"], games["size"] - 1)
        games = games.assign(low=low, high=high)
        games.loc[games["size"] < _FEWEST_FOR_A_BAND, ["low", "high"]] = np.nan
        chart.note("coach.lost_note")
        players = games.groupby("player", sort=False)
        shown = chart.busiest(players.size().to_frame("games"), "games", MOST_LINES).index
        courses = {str(player): players.get_group(player) for player in shown}
        courses = {name: own.set_axis(range(1, len(own) + 1)) for name, own in courses.items()}
        draw_courses(chart, courses, "mean", lambda value: chart.words.number(value, 1))
    return chart.ax


def _by_round(review: object) -> pd.DataFrame:
    """For each completed round its `points` and `luck`, and what `bidding` and `play` lost."""
    if not isinstance(review, pd.DataFrame) or not set(_COLUMNS) <= set(review.columns):
        raise FrameError("coach.not_a_review", columns=_COLUMNS)
    moves = review[_COLUMNS].astype({"points": float}).reset_index(drop=True)
    is_bid = moves["trick"] == 0
    moves["bidding"], moves["play"] = moves["lost"].where(is_bid, 0), moves["lost"].mask(is_bid, 0)
    rounds = moves.groupby(["game", "player", "round"], sort=False)
    sums = rounds[["points", "luck", "bidding", "play"]].sum(min_count=1)
    return sums.dropna().reset_index()
