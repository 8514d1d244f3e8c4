"""A small line chart that a template draws, a hundred times as fast as matplotlib would.

Its lines stretch with the page while its text keeps its size, so it suits any screen. Across is in
percent, and down in pixels.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from boerenstats.competitions.scheme import points_in_words
from boerenstats.plots.lines import MOST_LINES
from boerenstats.plots.style import looks
from boerenstats.scoring.facts import Floats
from boerenstats.stats.competitions import Table
from boerenstats.text import Words

_HEIGHT, _LABEL = 220, 18  # pixels of the chart at least, and of a name
_WIDTH = 94  # percent; the rest leads from each line to its name
_MOST_STEPS, _MOST_DATES = 16, 3  # of a race


class Track(NamedTuple):
    """One player's line, and their name at the end of it."""

    name: str
    figure: str
    color: str
    dashes: str
    bold: bool
    points: str
    end: int
    label: int  # how far down the name is


class LineChart(NamedTuple):
    """All that `chart` in `parts.html` needs."""

    height: int
    tracks: list[Track]
    levels: list[tuple[int, str]]  # down the side
    steps: list[tuple[float, str]]  # along the foot
    width: int = _WIDTH


def line_chart(
    lines: Mapping[str, Floats],
    steps: Mapping[int, str],
    colors: Mapping[str, str],
    say: Callable[[float], str],
    *,
    bold: Collection[str] = (),
    ticks: Sequence[float] = (),
) -> LineChart:
    """Lines of equally many values, of which the first may be NaN. `steps` names some of those."""
    values = np.array(list(lines.values()), float)
    low, high = np.nanmin([*values.flat, *ticks]), np.nanmax([*values.flat, *ticks])
    high = max(high, low + 1)
    ticks = ticks or MaxNLocator(5, steps=[1, 2, 5, 10], integer=True).tick_values(low, high)
    height = max(_HEIGHT, _LABEL * len(lines))
    across = np.linspace(0, _WIDTH, values.shape[1]).round(1)
    down = (height * (high - values) / (high - low)).round()
    own = {name: colors[name] for name in lines}
    styles, tracks = looks(lines, own, own, solid=bold), []
    for name, ys, label in zip(lines, down, _apart(down[:, -1], height), strict=True):
        points = " ".join(f"{x:g},{y:g}" for x, y in zip(across, ys, strict=True) if y >= 0)
        style = styles[name].linestyle
        dashes = "" if style == "-" else " ".join(f"{2.5 * part:g}" for part in style[1])
        figure = say(lines[name][-1])
        tracks.append(
            Track(name, figure, own[name], dashes, name in bold, points, int(ys[-1]), int(label))
        )
    levels = [
        (round(height * (high - t) / (high - low)), say(t)) for t in ticks if low <= t <= high
    ]
    return LineChart(height, tracks, levels, [(across[at], text) for at, text in steps.items()])


def _apart(wanted: Floats, height: int) -> Floats:
    """Places for the names, in the order of their lines and near them, that do not overlap."""
    order, room = np.argsort(wanted, kind="stable"), _LABEL * np.arange(len(wanted))
    packed = wanted[order] - room
    pushed_down, pushed_up = (
        np.maximum.accumulate(packed),
        np.minimum.accumulate(packed[::-1])[::-1],
    )
    places = np.clip((pushed_down + pushed_up) / 2, 0, height - room[-1]) + room
    return np.asarray(places[np.argsort(order)])


def _spread(count: int, most: int) -> list[int]:
    """At `most` so many positions among `count`, evenly from the first to the last."""
    return sorted({round(at) for at in np.linspace(0, count - 1, most)})


def race_chart(table: Table, colors: Mapping[str, str], words: Words) -> LineChart | None:
    """The points of the first ten as the evenings went by, if there were several."""
    evenings = table.evenings[~table.evenings["final"]]
    first = table.standings.dropna(subset="place").index[:MOST_LINES]
    if len(evenings) < 2 or first.empty:
        return None
    shown = _spread(len(evenings), _MOST_STEPS)
    points = pd.DataFrame([table.after(at + 1)["points"] for at in shown]).reindex(columns=first)
    lines = {str(name): own.to_numpy(float) for name, own in points.items() if own.notna().any()}
    start, steps = int(not table.scheme.mean), {}
    if start:  # a sum starts at zero
        lines = {name: np.append(0 * line[0], line) for name, line in lines.items()}
    pattern = "MMM y" if evenings["date"].dt.year.nunique() > 1 else "d MMM"
    for step in _spread(len(shown), _MOST_DATES):
        day, session = evenings.iloc[shown[step]][["date", "session"]]
        if pd.notna(session):
            steps[start + step] = words("share.session_number", number=session)
        else:
            steps[start + step] = str(shown[step] + 1) if pd.isna(day) else words.date(day, pattern)
    return line_chart(
        lines,
        steps,
        colors,
        lambda value: points_in_words(value, words=words, decimals=1),
        bold=table.leaders,
    )
