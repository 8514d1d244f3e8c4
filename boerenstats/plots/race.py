"""The race for a title: everyone's points after each evening."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats.competitions.scheme import Scheme, points_in_words, scheme_in_words
from boerenstats.plots.chart import Chart, Highlight
from boerenstats.plots.lettering import drawable
from boerenstats.plots.lines import MOST_LINES, draw_lines
from boerenstats.scoring.colors import Colors
from boerenstats.stats import findings
from boerenstats.stats.columns import Players
from boerenstats.stats.competition_words import final_in_words
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of, scheme_of

_MOST_STEPS = 53  # so that a weekly club's year has all its evenings
say_points = partial(points_in_words, decimals=2)


@documented
def race(
    rounds: Source,
    scheme: Scheme | None = None,
    *,
    ax: Axes | None = None,
    players: Players = None,
    colors: Colors = None,
    highlight: Highlight = None,
    title: str | None = None,
    language: str | None = None,
) -> Axes:
    """The points of `stats.competition` after each evening or session, for its first ten.

    Each name has its place in the standings. A line is faint while its player has too few
    games for a place. Once anyone has a place, those without are drawn only if they are named.

    Example:
        >>> ax = bs.plots.race(bs.sample(), bs.Scheme(best=10))
    """
    table = Table(rounds_of(rounds), scheme_of(rounds, scheme))
    chart = Chart(ax, language, title, table.games.rounds, colors, highlight, "finished")
    with chart.titled("review.race"):
        draw_race(chart, table, players)
        chart.note("common.as_is", text=scheme_in_words(table.scheme, chart.words))
    return chart.ax


def draw_race(chart: Chart, table: Table, players: Players = None) -> None:
    """The lines of `race`, with the notes on how to read them."""
    standings = table.standings
    asked = standings[standings.index.isin(table.games.among(players))]
    chart.require_games(len(standings))
    chart.require(len(asked), "review.not_in_standings")
    chart.finds(findings.race(table, chart.words))
    points, placed = _steps(chart, table)
    shown = _shown(chart, asked, all_named=players is not None)
    height = shown["points"].round(DECIMALS).where(shown["place"].notna())
    shown = shown.loc[height.sort_values(ascending=False, kind="stable").index]  # after a final too
    tracks = {name: points[name].dropna() for name in shown.index}
    faint = {name: int((~placed[name][points[name].notna()]).sum()) for name in tracks}
    if table.scheme.minimum <= 1:  # a line that starts at zero is then no false lead
        faint = {}
    elif any(faint.values()):
        chart.note("review.faint")
    for sentence in final_in_words(table, chart.words):
        chart.note("common.as_is", text=sentence)
    labels = {}
    for name, place in shown["place"].items():
        rank = "–" if pd.isna(place) else f"{place}."
        labels[str(name)] = f"{rank}\u00a0{drawable(str(name))}"
    values = points[shown.index]
    limits = (values.min().min(), values.max().max()) if table.scheme.mean else None
    say = partial(say_points, words=chart.words)
    draw_lines(
        chart,
        tracks,
        say=say,
        limits=limits,
        whole=False,
        labels=labels,
        faint=faint,
        bold=table.leaders,
    )


def _shown(chart: Chart, standings: pd.DataFrame, *, all_named: bool) -> pd.DataFrame:
    """The highlighted players and the first of the others. A note says if that is not everyone."""
    opacity = np.array(chart.opacities(standings.index))
    lit, placed = opacity > opacity.min(), standings["place"].notna().to_numpy()
    claim = pd.Series(lit)[lit | placed | all_named | ~placed.any()]
    shown = standings.iloc[claim.sort_values(ascending=False, kind="stable").index[:MOST_LINES]]
    if len(shown) < len(standings):
        chart.note("review.some_shown", shown=len(shown), count=len(standings))
    return standings[standings.index.isin(shown.index)]


def _steps(chart: Chart, table: Table) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each player's points, and whether they have a place, by date, session or evening."""
    last = int(table.results["evening"].to_numpy().max(initial=0)) + 1  # a final adds no points
    steps = np.unique(np.linspace(1, last, _MOST_STEPS).round().astype(int))
    standings = [*map(table.after, steps[:-1]), table.standings]
    evenings = table.evenings.iloc[steps - 1]
    along = pd.Index(steps)
    if evenings["session"].notna().all():
        chart.name_axis("plots.session")
        along = pd.Index(evenings["session"], dtype=int)
    elif evenings["date"].notna().all() and last > 1:
        along = pd.DatetimeIndex(evenings["date"]).normalize()
    else:
        chart.name_axis("plots.evening")
    points = pd.DataFrame([each["points"] for each in standings], along)
    placed = pd.DataFrame([each["place"].notna() for each in standings], along).eq(True)
    if not (table.scheme.mean or isinstance(along, pd.DatetimeIndex)):
        start = along[0] - 1
        points.loc[start], placed.loc[start] = 0 * points.iloc[0].abs(), placed.iloc[0]
    return points.sort_index(), placed.sort_index()
