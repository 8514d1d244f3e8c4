"""The frame that every chart shares: its Axes, title, ticks and words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from boerenstats.plots import lettering
from boerenstats.plots.lettering import plain
from boerenstats.plots.style import Look, ink, looks
from boerenstats.stats.columns import MissingColumnError, game_count, keenest_first
from boerenstats.text import BoerenstatsError, Words, wrong_kind

SIZE = (6.0, 4.0)  # inches
SMALL, _TITLE = 8.5, 11.5  # font sizes; these and all other lengths are in points
_ROW, _TIGHTEST_ROW = 22.0, 13.0  # the height of a row where the figure may grow, and at least
_FEWEST_ROWS, _MOST_ROWS = 12, 40  # that are shown of a long table, however low or high the Axes
_LOWEST_FIGURE, _AROUND_ROWS = 2.6, 1.5  # inches
_NAMES_SHARE = 0.36  # of the width, at most, for the names of rows
_X_TICKS_APART, _Y_TICKS_APART = 32, 24
_AXES_WIDTH, _AXES_HEIGHT = 0.775, 0.77  # matplotlib's share of a cell, before any layout
_SIDE_MARGINS, _TITLE_AND_NOTES = 16, 85  # what a layout will take off that cell
_END_MARGIN = 6  # before the lowest x, so that a marker there is whole
_REGULAR = 1 / 4  # of the rounds of the keenest player


class NothingToShowError(BoerenstatsError):
    """Ends a chart early; the chart says why in place of its data."""


class Chart:
    """An Axes in the house style, and the catalogue in its language.

    Without an Axes it opens a pyplot figure, which a notebook shows. It sets everything on the
    Axes itself, and no setting of matplotlib. The regulars of `rounds` keep their colours.
    """

    def __init__(
        self, ax: Axes | None, language: str | None, rounds: pd.DataFrame | None = None
    ) -> None:
        self._regulars = [] if rounds is None else _regulars_of(rounds)
        self.words = Words(language)
        if not isinstance(ax, Axes | None):
            raise wrong_kind(ax, "ax", "an_axes")
        self._own = ax is None
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(figsize=SIZE, layout="constrained").add_subplot()
        self.ax = ax
        self._figure = cast(Figure, ax.get_figure(root=True))
        self._notes: list[str] = []
        lettering.EmojiLayer.cover(self._figure)
        ax.grid(False)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.spines["bottom"].set(color=ink(), alpha=0.4)
        ax.tick_params(length=0, pad=4, labelsize=SMALL, colors=ink())

    @contextmanager
    def titled(self, key: str, **fields: object) -> Iterator[Self]:
        """Draw within this; `key` is the title's in the catalogue.

        If the data or a column is lacking, the chart says so in place of the data.
        """
        try:
            yield self
        except (MissingColumnError, NothingToShowError) as lack:
            self._notes.clear()
            self.ax.set_axis_off()
            message = lettering.wrapped(self.words.say(lack), 0.9 * self.room[0])
            self.write(0.5, 0.5, message, size=lettering.SIZE, transform=self.ax.transAxes)
        title = lettering.wrapped(self.words(key, **fields), self.room[0], _TITLE, bold=True)
        self.ax.set_title(title, pad=10, **plain(title, size=_TITLE)).set_fontweight("bold")
        notes = lettering.wrapped("\n".join(self._notes), self.room[0], SMALL)
        self.ax.set_xlabel(notes, **plain(notes, size=SMALL))

    def looks(self, players: Iterable[str]) -> dict[str, Look]:
        """The look of each player in this chart."""
        return looks(players, self._regulars)

    def note(self, key: str, **fields: object) -> None:
        """Add a line of the catalogue under the chart: what the axis is, or what was counted."""
        self._notes.append(self.words(key, **fields))

    def require(self, enough: object, key: str = "plots.no_rounds") -> None:
        """Unless there is `enough` to show, end the chart with the catalogue's text for `key`."""
        if not enough:
            raise NothingToShowError(key)

    @property
    def room(self) -> tuple[float, float]:
        """About how wide and high the Axes will be, in points."""
        scale = 72 / self._figure.dpi
        wide, tall = self.ax.bbox.width * scale, self.ax.bbox.height * scale
        if self._figure.get_layout_engine() is None:
            return wide, tall
        # The layout is settled only when the figure is drawn: it shares out the whole cell.
        wide, tall = wide / _AXES_WIDTH, tall / _AXES_HEIGHT
        return wide - self._names_width - _SIDE_MARGINS, tall - _TITLE_AND_NOTES

    def write(self, x: float, y: float, text: str, *, size: float = SMALL, **options: Any) -> Text:
        """Put text in the chart, centred unless the options say otherwise."""
        text = lettering.drawable(text)
        centred: dict[str, Any] = {"ha": "center", "va": "center"}
        return self.ax.text(x, y, text, **(plain(text, size=size) | centred | options))

    def ticks(
        self,
        axis: Axis,
        low: float,
        high: float,
        *,
        say: Callable[[float], str] | None = None,
        whole: bool = True,
        without: float = 0,
        apart: float | None = None,
    ) -> list[float]:
        """Put round numbers on an axis, as many as fit its length `without` so many points.

        They stand at least `apart` points from each other, and `say` words them. Gives the numbers.
        """
        say = say or (lambda value: self.words.number(value, decimals_of(value)))
        if axis is self.ax.xaxis:
            space = (self.room[0] - without) / (apart or _X_TICKS_APART)
        else:
            space = self.room[1] / (apart or _Y_TICKS_APART)
        steps = [1, 2, 5, 10]
        locator = MaxNLocator(max(2, int(space)), steps=steps, integer=whole, min_n_ticks=1)
        values = [float(v) for v in locator.tick_values(low, high) if low <= round(v, 9) <= high]
        values = [v for v in values if v.is_integer() or not whole] or [round(low)]
        axis.set_ticks(values, [say(value) for value in values], **plain(size=SMALL))
        return values

    def grid(self, values: Sequence[float], start: float, end: float, *, upright: bool) -> None:
        """Faint lines at these values, from `start` to `end`; firmer at zero."""
        draw = self.ax.vlines if upright else self.ax.hlines
        alpha = [0.45 if value == 0 else 0.12 for value in values]
        draw(values, start, end, color=ink(), alpha=np.array(alpha), linewidth=0.7, zorder=0)

    def fitting(self, table: pd.DataFrame, count: str, *, most: int = _MOST_ROWS) -> pd.DataFrame:
        """The rows that fit, in their order. If not all do, those with the highest `count`.

        That column is "games" or "rounds", and without rows the chart says that there are none.
        """
        self.require(len(table), f"plots.no_{count}")
        if self._own:
            inches = _AROUND_ROWS + min(len(table), most) * _ROW / 72
            self._figure.set_figheight(max(_LOWEST_FIGURE, inches))
        fits = max(_FEWEST_ROWS, int(self.room[1] / _TIGHTEST_ROW))
        return self.busiest(table, count, min(most, fits))

    def busiest(self, table: pd.DataFrame, count: str, fits: int) -> pd.DataFrame:
        """The rows with the highest `count` that fit. The chart says if that is not all."""
        if len(table) <= fits:
            return table
        self.note("plots.regulars", shown=fits, count=len(table))
        return table[table[count].rank(method="first", ascending=False) <= fits]

    def rows(self, labels: Sequence[str]) -> float:
        """Name the rows 0, 1, … from the top down. Gives the font size that fits a row."""
        wide, tall = self.room
        pitch = tall / len(labels)
        fits = [lettering.fitted([label], _NAMES_SHARE * wide, pitch) for label in labels]
        self.ax.set_yticks(range(len(labels)), [shown for (shown,), _ in fits])
        for label, (shown, size) in zip(self.ax.get_yticklabels(), fits, strict=True):
            label.set(**plain(*shown, size=size))
        self.ax.set_ylim(len(labels) - 0.5, -0.5)
        if self._figure.get_layout_engine() is None:
            self._make_way(self._names_width + 8)
        return min(SMALL, pitch / lettering.LINE)

    def finish_rows(
        self, remarks: Sequence[str], size: float, span: tuple[float, float], **ticks: Any
    ) -> None:
        """Write a remark right of each of the `rows`, and fit the `span` of x in what is left."""
        for row, remark in enumerate(remarks):
            self.write(
                1, row, remark, size=size, ha="right", transform=self.ax.get_yaxis_transform()
            )
        free = max(lettering.width(remark, size) for remark in remarks) + 10
        levels = self.ticks(self.ax.xaxis, *span, without=free, **ticks)
        self.grid(levels, -0.5, len(remarks) - 0.5, upright=True)
        self.widen(*span, free)

    @property
    def _names_width(self) -> float:
        """The points that the row names take, left of the Axes."""
        labels = self.ax.get_yticklabels()
        widths = (
            lettering.width(label.get_text(), float(label.get_fontsize())) for label in labels
        )
        return max(widths, default=0)

    def _make_way(self, points: float) -> None:
        """Narrow an Axes that no layout looks after, so that its labels stay on the page."""
        box = self.ax.get_position()
        short = points / (72 * self._figure.get_figwidth()) - box.x0
        if short > 0:
            self.ax.set_position((box.x0 + short, box.y0, box.width - short, box.height))

    def widen(self, low: float, high: float, points: float) -> None:
        """Show x from `low` to `high`, and keep `points` free at the right for labels."""
        wide, span = self.room[0], (high - low) or 1.0
        scale = span / max(wide - points - _END_MARGIN, 0.2 * wide)
        self.ax.set_xlim(low - _END_MARGIN * scale, low + span + points * scale)
        self.ax.spines["bottom"].set_bounds(low, high)


def _regulars_of(rounds: pd.DataFrame) -> list[str]:
    """Of several games, those who played a good part of them; the keenest first."""
    if game_count(rounds) < 2:
        return []
    played = keenest_first(rounds)
    return list(played.index[played >= _REGULAR * played.max()])


def decimals_of(value: float) -> int:
    """How many decimals a round number has."""
    return next((places for places in range(4) if abs(round(value, places) - value) < 1e-9), 4)
