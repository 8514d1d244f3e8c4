"""Charts of the card games: the advisor, the coach, the duel and Pusoy Dos."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lines import MOST_LINES, draw_courses, draw_lines
from boerenstats.plots.ranges import scale_across
from boerenstats.plots.style import BLUE, GREY, ORANGE
from boerenstats.plots.theme import ink
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.frame import FrameError
from boerenstats.stats.docstrings import documented
from boerenstats.stats.findings import Finding
from boerenstats.stats.intervals import mean_interval

_MOST_BIDS = 14  # of a larger hand, the most promising are shown
_FEWEST_FOR_A_BAND = 6  # rounds in a game; with fewer it would swamp the chart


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
        >>> bids = {"chance": [0.2, 0.6, 0.4], "expected_points": [-0.2, 6.3, 4.1]}
        >>> ax = bs.plots.advice(pd.DataFrame(bids))
        >>> ax.get_title()
        'The best bid is 1'
    """
    _check(bids, "boerenbridge.not_advice", "chance", "expected_points")
    best = bids["expected_points"].idxmax()
    with Chart(ax, language, title).titled("boerenbridge.chart_note") as chart:
        ax, words = chart.ax, chart.words
        chart.finds(Finding(words("boerenbridge.best_bid", bid=best)))
        if len(bids) > _MOST_BIDS:
            bids = bids.nlargest(_MOST_BIDS, "expected_points").sort_index()
        chances, points = bids["chance"].tolist(), bids["expected_points"].tolist()
        colours = [ORANGE if bid == best else BLUE for bid in bids.index]
        remarks = [
            f"{words.number(expected, 1, signed=True)} ({words.percent(chance)})"
            for chance, expected in zip(chances, points, strict=True)
        ]
        ys = chart.rows([words("boerenbridge.bid_of", bid=bid) for bid in bids.index], remarks)
        ax.barh(ys, points, height=min(0.7, 0.15 * len(bids)), color=colours)
        scale_across(chart, min(0, *points), max(1, *points))
    return ax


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
        cause = int(np.argmax(np.abs(shown)))
        key = "findings.part_gave" if shown[cause] >= 0 else "findings.part_cost"
        part = words(f"findings.part_{('luck', 'bidding', 'play')[cause]}")
        chart.finds(Finding(words(key, part=part, count=abs(shown[cause]))))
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
        >>> move = {"player": "Anna", "round": 1, "trick": 0, "points": 12, "luck": 0}
        >>> lost = {"game": [1, 2, 3, 4], "lost": [4.1, 2.6, 2.9, 1.2]}
        >>> ax = bs.plots.points_lost(pd.DataFrame(move | lost))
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
        chart.name_axis("columns.game")
        means = rounds.groupby("player")["lost"].mean()
        said = {"player": means.idxmin(), "points": chart.words.number(means.min(), 1)}
        chart.finds(Finding(chart.words("findings.points_lost", **said)))
        players = games.groupby("player", sort=False)
        shown = chart.busiest(players.size().to_frame("games"), "games", MOST_LINES).index
        courses = {str(player): players.get_group(player) for player in shown}
        courses = {name: own.set_axis(range(1, len(own) + 1)) for name, own in courses.items()}
        draw_courses(chart, courses, "mean", lambda value: chart.words.number(value, 1))
    return chart.ax


def _by_round(review: pd.DataFrame) -> pd.DataFrame:
    """For each completed round its `points` and `luck`, and what `bidding` and `play` lost."""
    columns = ["game", "player", "round", "trick", "lost", "points", "luck"]
    _check(review, "coach.not_a_review", *columns)
    moves = review[columns].astype({"points": float}).reset_index(drop=True)
    is_bid = moves["trick"] == 0
    moves["bidding"], moves["play"] = moves["lost"].where(is_bid, 0), moves["lost"].mask(is_bid, 0)
    rounds = moves.groupby(["game", "player", "round"], sort=False)
    sums = rounds[["points", "luck", "bidding", "play"]].sum(min_count=1)
    return sums.dropna().reset_index()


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
        >>> game = bs.play.duel.Game("Anna", seed=1)
        >>> while game.turn:
        ...     game.play(game.legal_moves()[0])
        >>> ax = bs.plots.duel(game.moves)
    """
    _check(moves, "cardroom.not_moves", "trick", "player", "won", "cards_won")
    with Chart(ax, language, title, moves, colors, highlight).titled("duel.chart") as chart:
        finished = moves[moves["won"].notna()]
        chart.require(len(finished), "duel.no_tricks")
        won = finished.set_index("trick").groupby("player", sort=False)["cards_won"]
        chart.name_axis("duel.trick")
        chart.finds(_ahead("cards_won", won.last(), chart))
        draw_lines(chart, {str(player): cards for player, cards in won}, say=chart.words.number)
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
        >>> names = ["Anna", "Bram", "Cas"]
        >>> game = bs.play.pusoy.Game(names, bots=names, seed=1)
        >>> ax = bs.plots.pusoy(game.moves)
    """
    _check(moves, "cardroom.not_moves", "move", "player", "cards", "cards_left", "reversed")
    with Chart(ax, language, title, moves, colors, highlight).titled("pusoy.chart") as chart:
        chart.require(len(moves), "pusoy.no_moves")
        last = moves["move"].max()
        turns = moves.set_index("move").groupby("player", sort=False)
        tracks = {str(player): _cards_left(rows, last) for player, rows in turns}
        chart.name_axis("pusoy.move")
        left = turns["cards_left"].last()
        out = moves.loc[moves["cards_left"] == 0, "player"]
        first = Finding(chart.words("findings.out_first", player=out.iloc[0])) if len(out) else None
        chart.finds(first or _ahead("cards_left", -left, chart))
        draw_lines(chart, tracks, say=chart.words.number)
        reversed_after = moves.loc[moves["reversed"] & (moves["move"] < last), "move"]
        for _, spell in reversed_after.groupby(reversed_after.diff().ne(1).cumsum()):
            chart.ax.axvspan(spell.min(), spell.max() + 1, color=ink(), alpha=0.1, linewidth=0)
        if len(reversed_after):
            chart.note("pusoy.shaded")
    return chart.ax


def _ahead(what: str, counts: pd.Series, chart: Chart) -> Finding:
    """Who has the highest of these counts of cards."""
    first, most = list(counts.index[counts == counts.max()]), abs(int(counts.max()))
    key = "findings.level" if len(first) > 1 else f"findings.{what}"
    return Finding(chart.words(key, players=first, count=most))


def _cards_left(turns: pd.DataFrame, last: int) -> pd.Series:
    """One player's cards from the deal on, until they are out or the moves end."""
    left = turns["cards_left"]
    dealt = left.iloc[0] + len(turns["cards"].fillna("").iloc[0].split())
    end = last if left.iloc[-1] else left.index[-1]
    return left.reindex(range(end + 1)).ffill().fillna(dealt)


def _check(table: object, refusal: str, *columns: str) -> None:
    """Refuse what is not the table that a chart is of, such as a rounds frame."""
    if not isinstance(table, pd.DataFrame) or not set(columns) <= set(table.columns):
        raise FrameError(refusal, columns=list(columns))
