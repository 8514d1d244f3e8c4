"""A line for each player, with the name at its end."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.text import Annotation
from matplotlib.transforms import Affine2D, ScaledTranslation

from boerenstats.plots import lettering, ticks
from boerenstats.plots.chart import Chart
from boerenstats.plots.style import SYMBOLS, Look
from boerenstats.plots.theme import setting
from boerenstats.scoring.facts import Floats

_GAP = 2.0  # font sizes from the end of the lines to the names
_ROUNDS_APART = 2.6  # font sizes between ticks
_NAMES_SHARE = 0.4  # of the width, at most
_MOST_MARKERS = 4  # on one line
_LINE, _BOLD_LINE, _MARKER = 1.1, 1.9, 0.8  # against the theme's
_SIDE_BY_SIDE = 2  # line widths between the lines of players who are level throughout
_MARGIN = 0.025  # of the range of x, on each side; twice that for y
_FAINT = 0.35  # an opacity
_LEADER = {"arrowstyle": "-", "linewidth": 0.7, "relpos": (0, 0.5), "patchA": None, "shrinkB": 3}
MOST_LINES, MOST_BANDS = 10, 3  # in one chart, without and with their intervals


def draw_lines(
    chart: Chart,
    tracks: Mapping[str, pd.Series],
    *,
    say: Callable[[float], str],
    limits: tuple[float, float] | None = None,
    whole: bool = True,
    percent: bool = False,
    labels: Mapping[str, str] | None = None,
    faint: Mapping[str, int] | None = None,
    bold: Collection[str] = (),
) -> None:
    """Draw each player's values against their index, between the `limits` of y if given.

    The index holds whole numbers, dates or periods. `say` words the last value of each line. The
    y axis has `whole` numbers, or any, or `percent`. `labels` replace the names, and stand in the
    order of the tracks wherever those end. So many first values of a line are `faint`. The
    lines that the title is about are `bold`.
    """
    ax, indexes = chart.ax, [track.index for track in tracks.values()]
    tracks = {name: track.set_axis(along(track.index)) for name, track in tracks.items()}
    every = pd.concat(tracks.values())
    low, high = limits or (min(0, every.min()), max(0, every.max()))
    chart.span(ax.yaxis, *_padded(low, high if high > low else low + 1, 2 * _MARGIN))
    chart.numbers_on(ax.yaxis, whole=whole, percent=percent)
    chart.grid(ax.yaxis)
    first, last, step = every.index.min(), every.index.max(), _finest_step(indexes[0])
    if first == last:
        first, last = first - (step or 1), last + (step or 1)
    chart.span(ax.xaxis, *_padded(first, last, _MARGIN))
    if step:
        chart.dates_across(step)
    else:
        chart.numbers_on(ax.xaxis, apart=_ROUNDS_APART)
    ax.spines["bottom"].set_visible(False)  # the grid has a firm line at zero

    looks, twins = chart.looks(tracks, bold), Counter[bytes]()
    opacity = dict(zip(tracks, chart.opacities(tracks), strict=True))
    width = _LINE * setting("lines.linewidth")
    for name, track in tracks.items():
        course = track.to_numpy(float).tobytes()
        aside = -_SIDE_BY_SIDE * width / 72 * twins[course]
        twins[course] += 1
        start = faint[name] if faint else 0
        if start:
            early, color = track.iloc[: start + 1], looks[name].color
            thin = {"linewidth": width / 2, "alpha": _FAINT * opacity[name], "markersize": width}
            ax.plot(early.index, early, "o-", color=color, scalex=False, scaley=False, **thin)
        firm = track.iloc[start:]
        apart = math.ceil(len(track) / _MOST_MARKERS)
        ax.plot(
            firm.index.to_numpy(),
            firm.to_numpy(float),
            label=name,
            linewidth=width * (_BOLD_LINE / _LINE if name in bold else 1),
            solid_capstyle="round",
            markersize=_MARKER * setting("lines.markersize"),
            markeredgewidth=0.5,
            markevery=slice((len(firm) - 1) % apart, None, apart),
            transform=ax.transData + ScaledTranslation(0, aside, ax.figure.dpi_scale_trans),
            alpha=opacity[name],
            zorder=2 + opacity[name] + (name in bold) / 10,
            scalex=False,
            scaley=False,
            **looks[name]._asdict(),
        )
    _Names(chart, tracks, say, labels).write(chart, looks, opacity, bold)


def draw_courses(
    chart: Chart,
    courses: Mapping[str, pd.DataFrame],
    value: str,
    say: Callable[[float], str],
    *,
    percent: bool = False,
) -> None:
    """`draw_lines` of the column `value`. A few lines, or highlighted ones, get their intervals."""
    opacity, looks = dict(zip(courses, chart.opacities(courses), strict=True)), chart.looks(courses)
    banded = [name for name in courses if opacity[name] == 1]
    if len(banded) > MOST_BANDS:
        banded = []
    if banded:
        chart.note("plots.bands")
    for name in banded:
        band = along(courses[name].index), courses[name]["low"], courses[name]["high"]
        chart.ax.fill_between(*band, color=looks[name].color, alpha=0.15, linewidth=0)
    tracks = {name: course[value] for name, course in courses.items()}
    ends = (courses[name][end] for name in banded for end in ("low", "high"))
    shown = pd.concat([*tracks.values(), *ends])
    limits = (0, 1) if percent else (min(0, shown.min()), max(0, shown.max()))
    draw_lines(chart, tracks, say=say, limits=limits, whole=False, percent=percent)


def along(index: pd.Index) -> Floats:
    """Where numbers, dates or periods lie on the x axis."""
    days = index.start_time if isinstance(index, pd.PeriodIndex) else index
    is_time = isinstance(days, pd.DatetimeIndex)
    return np.asarray(dates.date2num(days) if is_time else days, dtype=float)


def _finest_step(index: pd.Index) -> float | None:
    """The days from one possible value of an index of time to the next; None for numbers."""
    if isinstance(index, pd.PeriodIndex):
        steps = {"Y": ticks.YEAR, "Q": ticks.MONTH, "M": ticks.MONTH}
        return steps.get(index.freqstr[0], ticks.DAY)
    return ticks.DAY if isinstance(index, pd.DatetimeIndex) else None


def _padded(low: float, high: float, share: float) -> tuple[float, float]:
    return low - share * (high - low), high + share * (high - low)


class _Names:
    """The name and last value of each line, clear of each other at whatever size they are drawn.

    When the limits change, they move to where the line leaves the view, with its last value there.
    """

    def __init__(
        self,
        chart: Chart,
        tracks: Mapping[str, pd.Series],
        say: Callable[[float], str],
        labels: Mapping[str, str] | None,
    ) -> None:
        self._ax, self._tracks, self._say = chart.ax, tracks, say
        self._ends = {name: (track.index[-1], track.iloc[-1]) for name, track in tracks.items()}
        self._labels: dict[str, tuple[Annotation, Annotation]] = {}
        self._in_order = labels is not None
        shown = labels or {name: lettering.drawable(name) for name in tracks}
        texts = [f"{shown[name]} {say(end)}" for name, (_, end) in self._ends.items()]
        room = _NAMES_SHARE * chart.width, chart.room[1] - chart.size
        texts, self._size = lettering.fitted(texts, *room, chart.size)
        self._texts = dict(zip(tracks, texts, strict=True))

    def write(
        self,
        chart: Chart,
        looks: Mapping[str, Look],
        opacity: Mapping[str, float],
        bold: Collection[str],
    ) -> None:
        ax, size = self._ax, self._size
        for name, text in self._texts.items():
            color, marker, _ = looks[name]
            place = partial(self._place, name)
            leader = _LEADER | {"color": color, "alpha": opacity[name] / 2, "shrinkA": size}
            label = ax.annotate(
                text,
                self._ends[name],
                xytext=(0, 0),
                textcoords=place,
                va="center",
                annotation_clip=False,
                arrowprops=leader,
                alpha=(1 + opacity[name]) / 2,
                **lettering.plain(text, size=size, bold=name in bold),
            )
            symbol = ax.annotate(
                SYMBOLS[marker],
                (-0.6 * size, 0),
                xycoords=place,
                ha="center",
                va="center",
                annotation_clip=False,
                alpha=opacity[name],
                **lettering.plain(size=0.8 * size, color=color),
            )
            self._labels[name] = label, symbol
        widths = (lettering.width(text, size, bold=n in bold) for n, text in self._texts.items())
        chart.keep_right(_GAP * size + max(widths))
        for change in ("xlim_changed", "ylim_changed"):
            ax.callbacks.connect(change, self._follow)
        self._follow()

    def _follow(self, _: object = None) -> None:
        (left, right), (low, high) = sorted(self._ax.get_xlim()), sorted(self._ax.get_ylim())
        self._ends, values = {}, {}
        for name, track in self._tracks.items():
            seen = track[(left <= track.index) & (track.index <= right)]
            x = min(right, track.index[-1])
            y = track.iloc[-1] if x == track.index[-1] else np.interp(x, track.index, track)
            if len(seen) and low <= y <= high:
                self._ends[name], values[name] = (x, y), seen.iloc[-1]
        for name, (label, symbol) in self._labels.items():
            label.set_visible(name in self._ends)
            symbol.set_visible(name in self._ends)
            if name in self._ends:
                label.xy = x, _ = self._ends[name]
                text, last_value = self._texts[name], self._say(self._tracks[name].iloc[-1])
                start, found, _ = text.rpartition(last_value)
                label.set_text(start + self._say(values[name]) if found else text)
                assert label.arrow_patch
                # From a line that ends early, a leader would look like more of it.
                label.arrow_patch.set_visible(x == max(end for end, _ in self._ends.values()))

    def _place(self, name: str, _renderer: object) -> Affine2D:
        """Points from where a name starts, to pixels."""
        ax, pixels = self._ax, self._ax.figure.dpi / 72
        if name not in self._ends:
            return Affine2D()
        rising = list(self._ends)
        if not self._in_order:
            rising.sort(key=lambda other: -self._ends[other][1])
        if not ax.yaxis_inverted():
            rising.reverse()
        ends = ax.transData.transform([self._ends[other] for other in rising])
        heights = np.array([lettering.height(self._texts[n], self._size) + 1 for n in rising])
        middles = spread(ends[:, 1], heights * pixels, ax.bbox.y0, ax.bbox.y1)
        x = ends[:, 0].max() + _GAP * self._size * pixels
        return Affine2D().scale(pixels).translate(x, middles[rising.index(name)])


def spread(wanted: Floats, heights: Floats, low: float, high: float) -> Floats:
    """The middles nearest to `wanted` at which boxes of these heights rise without overlap.

    They stay between `low` and `high`, also if they must then overlap after all.
    """
    from scipy.optimize import isotonic_regression

    heights = heights * min(1, (high - low) / heights.sum())
    stacked = np.cumsum(heights) - heights / 2
    bottoms = isotonic_regression(wanted - stacked).x
    return np.asarray(stacked + np.clip(bottoms, low, high - heights.sum()))
