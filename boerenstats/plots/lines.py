"""A line for each player, with the name at its end."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Affine2D, ScaledTranslation

from boerenstats.plots import lettering
from boerenstats.plots.chart import Chart
from boerenstats.scoring.facts import Floats

_GAP = 20.0  # points from the end of the lines to the names
_NAMES_SHARE = 0.4  # of the width, at most
_MOST_MARKERS = 14  # on one line
_SIDE_BY_SIDE = 2.5  # points between the lines of players who are level throughout
_SYMBOLS = dict(zip("os^DvPX<>phd", "●■▲◆▼✚✖◀▶⬟⬢♦", strict=True))  # each marker as a character


def draw_lines(
    chart: Chart,
    tracks: Mapping[str, pd.Series],
    *,
    say: Callable[[float], str],
    limits: tuple[float, float] | None = None,
    tick: Callable[[float], str] | None = None,
    whole: bool = True,
) -> None:
    """Draw each player's values against their index, between the `limits` of y if given.

    `say` words the last value of each line, and `tick` those on the y axis, which may be `whole`.
    """
    ax = chart.ax
    first = min(track.index[0] for track in tracks.values())
    last = max(track.index[-1] for track in tracks.values())
    low, high = limits or (
        min(0, *(track.min() for track in tracks.values())),
        max(0, *(track.max() for track in tracks.values())),
    )
    high = high if high > low else low + 1
    margin = 0.05 * (high - low)
    ax.set_ylim(low - margin, high + margin)
    levels = chart.ticks(ax.yaxis, low - margin, high + margin, say=tick, whole=whole)
    chart.grid(levels, first - (first == last), last, upright=False)

    twins: Counter[bytes] = Counter()
    for (player, track), look in zip(tracks.items(), chart.looks(tracks).values(), strict=True):
        course = track.to_numpy(float).tobytes()
        nudge = ScaledTranslation(0, -_SIDE_BY_SIDE / 72 * twins[course], ax.figure.dpi_scale_trans)
        twins[course] += 1
        every = math.ceil(len(track) / _MOST_MARKERS)
        ax.plot(
            track.index.to_numpy(),
            track.to_numpy(float),
            label=player,
            linewidth=1.8,
            markersize=4.5,
            markevery=slice((len(track) - 1) % every, None, every),
            transform=ax.transData + nudge,
            scalex=False,
            scaley=False,
            **look._asdict(),
        )
    room = _name_the_ends(chart, tracks, say, last)
    chart.ticks(ax.xaxis, first, last, without=room)
    chart.widen(first - (first == last), last, room)


def _name_the_ends(
    chart: Chart, tracks: Mapping[str, pd.Series], say: Callable[[float], str], last: float
) -> float:
    """Write each name and last value right of x = `last`. Gives the points that they take."""
    ax, (wide, tall), look = chart.ax, chart.room, chart.looks(tracks)
    players = sorted(tracks, key=lambda player: -tracks[player].iloc[-1])[::-1]
    ends = np.array([tracks[player].iloc[-1] for player in players], dtype=float)
    texts = [f"{lettering.drawable(p)} {say(end)}" for p, end in zip(players, ends, strict=True)]
    texts, size = lettering.fitted(texts, _NAMES_SHARE * wide, tall - 12)
    heights = np.array([lettering.height(text, size) + 1 for text in texts])
    column = _Column(ax, last, ends, heights)
    for row, (player, text) in enumerate(zip(players, texts, strict=True)):
        color, marker, _ = look[player]
        stayed = tracks[player].index[-1] == last
        ax.annotate(
            text,
            (tracks[player].index[-1], ends[row]),
            xytext=(0, 0),
            textcoords=partial(column.place, row),
            va="center",
            annotation_clip=False,
            arrowprops={
                "arrowstyle": "-",
                "color": color,
                "linewidth": 0.7,
                "alpha": 0.5,
                "linestyle": "-" if stayed else ":",
                "relpos": (0, 0.5),
                "patchA": None,
                "shrinkA": 7,
                "shrinkB": 3,
            },
            **lettering.plain(text, size=size),
        )
        ax.annotate(
            _SYMBOLS[marker],
            (-6, 0),
            xycoords=partial(column.place, row),
            ha="center",
            va="center",
            annotation_clip=False,
            **lettering.plain(size=min(size, 8), color=color),
        )
    return _GAP + max(lettering.width(text, size) for text in texts) + 2


@dataclass
class _Column:
    """Places names beside their lines, clear of each other, at whatever size they are drawn."""

    ax: Axes
    x: float
    ends: Floats  # rising
    heights: Floats  # in points

    def place(self, row: int, _renderer: object) -> Affine2D:
        """Points from where a name starts, to pixels."""
        pixels = self.ax.figure.dpi / 72
        wanted = self.ax.transData.transform([(self.x, end) for end in self.ends])
        middles = spread(wanted[:, 1], self.heights * pixels, self.ax.bbox.y0, self.ax.bbox.y1)
        return Affine2D().scale(pixels).translate(wanted[row, 0] + _GAP * pixels, middles[row])


def spread(wanted: Floats, heights: Floats, low: float, high: float) -> Floats:
    """The middles nearest to the rising `wanted` at which boxes of these heights do not overlap."""
    from scipy.optimize import isotonic_regression

    stacked = np.cumsum(heights) - heights / 2
    bottoms = isotonic_regression(wanted - stacked).x
    return np.asarray(stacked + np.clip(bottoms, low, max(low, high - heights.sum())))
