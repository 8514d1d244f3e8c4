"""The frame that every chart shares: its Axes, title, subtitle, footnote and ticks."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, Self, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.text import Text

from boerenstats.plots import lettering, shared, ticks
from boerenstats.plots.cell import Cell, Margins
from boerenstats.plots.lettering import LINE, plain
from boerenstats.plots.style import Look, colors_of, looks
from boerenstats.plots.theme import font_size, ink, legible, setting
from boerenstats.scoring.colors import Colors, clean_colors, colors_in
from boerenstats.scoring.frame import TEXT, FrameError
from boerenstats.scoring.names import find_name
from boerenstats.scoring.totals_only import totals_only
from boerenstats.stats.columns import Ints, MissingColumnError, Players, chosen, typed
from boerenstats.stats.findings import Finding
from boerenstats.stats.guests import without_guests
from boerenstats.text import BoerenstatsError, BoerenstatsWarning, Words, warn, wrong_kind

Highlight = str | Collection[str] | None
Counted = Literal["played", "finished", "rated"]  # games: with rounds, with a result, or with both

# Lengths are in font sizes, unless they are said to be in points.
_ROW = 2.2  # the height of a row where the figure may grow
_MOST_ROWS = 40  # that are shown of a long table, however high the Axes
_TIGHTEST_ROW = 7.5  # points
_LOWEST_FIGURE, _AROUND_ROWS = 22, 14
_NAMES_SHARE = 0.36  # of the width, at most, for the names of rows
_SUBTITLE, _NOTE = 0.95, 0.8  # against the theme's axis labels
_WORDS_SHARE = 0.96  # of the room that words get: hinted letters are wider than measured
_TITLE_SHARE, _SUBTITLE_SHARE, _NOTES_SHARE = (
    0.2,
    0.14,
    0.22,
)  # of the height; beyond it they shrink
_X_TICKS_APART, _Y_TICKS_APART, _DATES_APART = 3.4, 2.6, 4.5
_TICK_PAD, _TITLE_PAD, _SUBTITLE_PAD, _NOTE_PAD, _REMARK_PAD = 4, 6, 9, 4, 8  # points
_FEWEST_LETTERS = (16, 10)  # that a cell holds across and down
_THUMBNAIL = 100  # points; a lower chart has room for its title alone
_MOST_NAMED = 3  # more players who were asked for are only counted
_FADED, _QUIET = 0.25, 0.7  # the opacity of whoever is not highlighted, and of lesser words


class NothingToShowError(FrameError):
    """Ends a chart early; the chart says why in place of its data."""


class NoGamesError(NothingToShowError):
    """No game that counts has been finished."""


class Chart:
    """An Axes in the user's theme, the options that all charts share, and the catalogue.

    Without an Axes it opens a pyplot figure, which a notebook shows. It changes no setting of
    matplotlib. The Axes holds the data alone: names and figures stand beside it.
    """

    def __init__(
        self,
        ax: Axes | None,
        language: str | None,
        title: str | None,
        rounds: pd.DataFrame | None = None,
        colors: Colors = None,
        highlight: Highlight = None,
        counts: Counted | None = None,
    ) -> None:
        self._usual = {} if rounds is None else colors_of(rounds)
        given, self.words = clean_colors(colors), Words(language)
        if given and self._usual and not any(find_name(name, self._usual) for name in given):
            warn(BoerenstatsWarning("plots.colors_of_nobody", players=list(given)))
        self._chosen = given if rounds is None else colors_in(rounds) | given
        everyone = pd.Index(list(self._usual), dtype=TEXT)
        self._lit = set() if highlight is None else set(everyone[chosen(everyone, highlight)])
        if not isinstance(ax, Axes | None):
            raise wrong_kind(ax, "ax", "an_axes")
        self._own, self._rounds = ax is None, rounds
        self.ax = _new_axes() if ax is None else ax
        self._figure, self._cell = cast(Figure, self.ax.get_figure(root=True)), Cell(self.ax)
        self.whose = ""  # the one player whom it is about, and whose look it has
        self._title, self._notes = None if title is None else str(title), list[str]()
        self._subtitle = self._across = ""
        self._counts = counts
        self._left, self._right, self._tick_lines = 0.0, 0.0, 1
        self.size, self.small = self._font("ytick.labelsize"), self._font("xtick.labelsize")
        lettering.EmojiLayer.cover(self._figure)
        self.ax.grid(False)
        self.ax.set_axisbelow(True)
        self.ax.spines[["top", "right", "left"]].set_visible(False)
        self.ax.spines["bottom"].set(color=ink(), alpha=0.4)
        self.ax.tick_params(which="both", length=0, pad=_TICK_PAD)

    @contextmanager
    def titled(self, key: str, **fields: object) -> Iterator[Self]:
        """Draw within this; `key` says what is drawn. That is the subtitle, once there is a title.

        If the data or a column is lacking, the chart says so in place of the data.
        """
        self._subtitle, given = self.words(key, **fields), self._title
        try:
            if self._counts and self._rounds is not None:
                self.covers(_counted(self._rounds, self._counts))
            yield self
        except (MissingColumnError, NothingToShowError) as lack:
            self._title, self._notes, self._across = given, [], ""
            self.ax.set_axis_off()
            (message,), size = lettering.paragraph([self._why(lack)], *self.room, self.size)
            self.write(0.5, 0.5, message, size=size, transform=self.ax.transAxes)
        self._write_around()

    def _write_around(self) -> None:
        ax, ((title, size), subtitle, notes) = self.ax, self._above_and_below()
        pad = _TITLE_PAD + _room_for(subtitle, _SUBTITLE_PAD)
        title = lettering.balanced(title, size)
        ax.set_title(title, loc="center", pad=pad, **plain(title, size=size, bold=True))
        ax.set_label(". ".join(filter(None, (self._title, self._subtitle))))
        ax.set_xlabel(self._across, labelpad=_NOTE_PAD, **self._quiet(self._across, self.small))
        places = (subtitle, ax, 1, _SUBTITLE_PAD), (notes, ax.xaxis.label, 0, -_NOTE_PAD)
        for (text, size), *place in places:
            if text:
                self._cell.caption(text, *place, **self._quiet(text, size))  # type: ignore[arg-type]
        self._cell.look_after(self._margins)

    def _quiet(self, text: str, size: float) -> dict[str, Any]:
        return plain(text, size=size) | {"alpha": _QUIET}

    def finds(self, finding: Finding) -> None:
        """Make this the title, unless the user gave one. Do so before drawing: it takes room."""
        self._title = finding.headline if self._title is None else self._title

    def explain(self, key: str, **fields: object) -> None:
        """Say what is drawn in other words than `titled` was given."""
        self._subtitle = self.words(key, **fields)

    def covers(self, rows: pd.DataFrame) -> None:
        """Start the footnote with the games, dates and label of these rows, as far as they tell."""
        days, labels = typed(rows, "date").dropna(), typed(rows, "label").fillna("").unique()
        games = rows["game"].nunique() if "game" in rows else 0
        parts = [self.words("common.games", count=games)] if games > 1 else []
        if len(days):
            first, last = (self.words.date(day, "d MMM y") for day in (days.min(), days.max()))
            parts.append(
                first if first == last else self.words("stats.interval", low=first, high=last)
            )
        if len(labels) == 1 and labels[0]:
            parts.append(labels[0])
        self._notes[:0] = [", ".join(parts)] if parts else []

    def regulars(self, table: pd.DataFrame, players: Players) -> pd.DataFrame:
        """A statistic without the guests who are neither named nor highlighted. A note says so."""
        assert self._rounds is not None
        table, guests = without_guests(table, self._rounds, players, self._lit)
        if guests:
            self.note("plots.guests", count=guests)
        return table

    def _why(self, lack: BoerenstatsError) -> str:
        """Why there is nothing to show. With final totals, that is not for want of games."""
        totals = totals_only(pd.DataFrame() if self._rounds is None else self._rounds)
        if totals.any() and (totals.all() or isinstance(lack, NoGamesError)):
            return self.words("totals.needs_rounds")
        return str(self.words.say(lack))

    def looks(self, players: Iterable[str], solid: Collection[str] = ()) -> dict[str, Look]:
        """The look of each player in this chart."""
        return looks(players, self._usual, self._chosen, solid)

    def opacities(self, players: Collection[str]) -> list[float]:
        """For each player in this chart 1, or less if another one in it is highlighted."""
        lit = self._lit.intersection(players) or players
        return [1.0 if player in lit else _FADED for player in players]

    def note(self, key: str, **fields: object) -> None:
        """Add a sentence of the catalogue to the footnote."""
        self._notes.append(self.words(key, **fields))

    def only(self, players: Players) -> None:
        """Name the players who were asked for, in a chart whose rows do not."""
        if players is None:
            return
        names = [players] if isinstance(players, str) else list(players)
        count = self.words("common.players", count=len(names))
        self.note("plots.only", players=count if len(names) > _MOST_NAMED else names)
        if len(names) == 1:
            self.whose = find_name(names[0], self._usual) or ""

    def require(self, enough: object, key: str = "plots.no_rounds") -> None:
        """Unless there is `enough` to show, end the chart with the catalogue's text for `key`."""
        if not enough:
            raise NothingToShowError(key)

    def require_games(self, enough: object) -> None:
        """The same, for a chart of finished games."""
        if not enough:
            raise NoGamesError("plots.no_games")

    def write(self, x: float, y: float, text: str, *, size: float, **options: Any) -> Text:
        """Put text in the chart, centred."""
        text = lettering.drawable(text)
        centred: dict[str, Any] = {"ha": "center", "va": "center"}
        return self.ax.text(x, y, text, **(plain(text, size=size) | centred | options))

    # Room

    @property
    def width(self) -> float:
        """The points that the chart has across, its labels included."""
        return self._cell.size[0]

    @property
    def room(self) -> tuple[float, float]:
        """About how wide and high the Axes will be, in points."""
        return self._cell.plot_size(self._margins)

    def _font(self, name: str) -> float:
        """One of the theme's font sizes, or less in a cell that it would fill."""
        return max(min(legible(font_size(name)), *np.divide(self._cell.size, _FEWEST_LETTERS)), 1.0)

    def keep_right(self, points: float) -> None:
        """Keep so many points free for labels right of the Axes."""
        self._right = points

    def _above_and_below(self) -> list[tuple[str, float]]:
        """The title, the subtitle and the footnote as they fit, each with its font size."""
        wide, tall = _WORDS_SHARE * self.width, self._cell.size[1]

        def fit(text: str, share: float, size: float, bold: bool = False) -> tuple[str, float]:
            (shown,), size = lettering.paragraph([text], wide, share * tall, size, bold=bold)
            return shown, size

        title, subtitle = (
            (self._subtitle, "") if self._title is None else (self._title, self._subtitle)
        )
        notes, label = (
            " ".join(f"{n.removesuffix('.')}." for n in self._notes),
            self._font("axes.labelsize"),
        )
        if tall < _THUMBNAIL:
            subtitle = notes = ""
        return [
            fit(title, _TITLE_SHARE, self._font("axes.titlesize"), bold=True),
            fit(subtitle, _SUBTITLE_SHARE, legible(_SUBTITLE * label)),
            fit(notes, _NOTES_SHARE, legible(_NOTE * label)),
        ]

    @property
    def _margins(self) -> Margins:
        title, subtitle, notes = self._above_and_below()
        above = _TITLE_PAD + _room_for(title, 0) + _room_for(subtitle, _SUBTITLE_PAD)
        below = _TICK_PAD + self._tick_lines * LINE * self.small + _NOTE_PAD
        below += _room_for((self._across, self.small), 0) + _room_for(notes, _NOTE_PAD)
        right = max(self._right, 1.5 * self.small)  # half of the last tick's label
        return Margins(self._left, below, right, above)

    # Axes of numbers and dates

    def span(self, axis: Axis, low: float, high: float) -> None:
        """Set the limits of an axis, keeping in view the charts that share it."""
        if shared.others_on(axis):
            before = axis.get_view_interval()
            low, high = min(low, *before), max(high, *before)
        (self.ax.set_xlim if axis is self.ax.xaxis else self.ax.set_ylim)(low, high)

    def numbers_on(
        self, axis: Axis, *, whole: bool = True, percent: bool = False, apart: float | None = None
    ) -> None:
        """Put round numbers on an axis whose limits are set, so many font sizes `apart`."""
        is_upright = axis is self.ax.yaxis
        apart = apart or (_Y_TICKS_APART if is_upright else _X_TICKS_APART)
        say = partial(ticks.percent if percent else ticks.number, self.words)
        axis.set_major_locator(ticks.RoundNumbers(apart * self.small, whole=whole))
        axis.set_major_formatter(say)
        self._letter(axis)
        if is_upright:
            widths = (lettering.width(say(value), self.small) for value in axis.get_majorticklocs())
            self._left = max(widths, default=0) + _TICK_PAD + self.small / 2

    def dates_across(self, finest: float) -> None:
        """Put dates on the x axis, at least `finest` days apart."""
        self.ax.xaxis.set_major_locator(ticks.RoundDates(_DATES_APART * self.small, finest))
        self.ax.xaxis.set_major_formatter(ticks.DatesInWords(self.words))
        self._letter(self.ax.xaxis)
        self._tick_lines = 2
        self.ax.xaxis.set_tick_params(pad=_TICK_PAD + 2)  # clear of the lowest label of y

    def name_axis(self, key: str) -> None:
        """Say what the x axis is."""
        self._across = self.words(key)

    def name_upright_axis(self, name: str) -> None:
        """Say what the y axis is."""
        self.ax.set_ylabel(name, labelpad=_NOTE_PAD, **self._quiet(name, self.small))
        self._left += _NOTE_PAD + LINE * self.small

    def _letter(self, axis: Axis) -> None:
        for tick in axis.majorTicks:  # those that are made later copy the first
            tick.label1.set(**self._quiet("", self.small))

    def grid(self, axis: Axis) -> None:
        """Lines at the ticks of an axis, the theme's or else faint ones, and a firmer one at 0."""
        faint: dict[str, Any] = {"color": ink(), "alpha": 0.12, "linewidth": 0.7}
        axis.grid(True, **({} if setting("axes.grid") else faint))
        self.rule(axis, 0, alpha=0.45, linewidth=0.7)

    def rule(self, axis: Axis, value: float, **style: Any) -> None:
        """A line across the Axes at one value of an axis. It is none of `ax.lines`, the data."""
        if axis is self.ax.xaxis:
            ends, transform = [(value, 0.0), (value, 1.0)], self.ax.get_xaxis_transform()
        else:
            ends, transform = [(0.0, value), (1.0, value)], self.ax.get_yaxis_transform()
        line = LineCollection([ends], color=ink(), transform=transform, zorder=0.6, **style)
        self.ax.add_collection(line, autolim=False)

    # Rows

    def fitting(
        self, table: pd.DataFrame, count: str, *, most: int = _MOST_ROWS, lines: int = 1
    ) -> pd.DataFrame:
        """The rows of so many `lines` that fit, in their order; else those of highest `count`.

        That column is "games" or "rounds", and without rows the chart says that there are none.
        """
        if count == "games":
            self.require_games(len(table))
        self.require(len(table))
        if self._own:
            rows = min(len(table), most) * max(_ROW, lines * LINE + 0.5)
            self._figure.set_figheight(max(_LOWEST_FIGURE, _AROUND_ROWS + rows) * self.size / 72)
        tall = self.room[1]
        if min(len(table), most) * lines * _TIGHTEST_ROW > tall:
            tall -= LINE * self.small  # for the note that says so
        return self.busiest(table, count, min(most, max(2, int(tall / lines / _TIGHTEST_ROW))))

    def busiest(self, table: pd.DataFrame, count: str, fits: int) -> pd.DataFrame:
        """The highlighted rows and those of highest `count` that fit. A note says if not all do."""
        if len(table) <= fits:
            return table
        self.note("plots.regulars", shown=fits, count=len(table))
        claim = table[count].astype(float).mask(table.index.to_flat_index().isin(self._lit), np.inf)
        return table[claim.rank(method="first", ascending=False) <= fits]

    def rows(
        self, labels: Sequence[str], figures: Sequence[str] = (), counts: Sequence[str] = ()
    ) -> Ints:
        """Name rows from the top down, write a figure and count beside each, and give their y."""
        names, at = shared.places_for(self.ax.yaxis, labels)
        room, pitch = _NAMES_SHARE * self.width, self.room[1] / len(names)
        fits = [lettering.fitted([name], room, pitch, self.size) for name in names]
        shared.put_names(self.ax.yaxis, names, [(shown, size) for (shown,), size in fits])
        self.ax.set_ylim(len(names) - 0.5, -0.5)
        self._left = _TICK_PAD
        if self.ax.get_yticklabels():  # of those that share an axis, only the first has them
            self._left += max(lettering.width(name, size) for (name,), size in fits) / _WORDS_SHARE
        if figures:
            self._write_beside(at, figures, counts, room, pitch)
        return at

    def _write_beside(
        self, ys: Ints, figures: Sequence[str], counts: Sequence[str], room: float, pitch: float
    ) -> None:
        """A column of bold figures right of the Axes, and one of quiet counts right of that."""
        first = max(lettering.width(text, 1, bold=True) for text in figures)
        lesser = min(1, legible(_NOTE * self.size) / self.size)
        second = max((lesser * lettering.width(text, 1) + 0.6 for text in counts), default=0)
        size = min(self.size, pitch / LINE, room / (first + second))
        self.keep_right(_REMARK_PAD + size * (first + second))
        beside: dict[str, Any] = {"ha": "right", "va": "center", "annotation_clip": True}
        beside |= {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
        columns = [(figures, _REMARK_PAD + size * first, plain(size=size, bold=True))]
        columns.append((counts, self._right, self._quiet("", lesser * size)))
        for texts, right, style in columns:
            for row, text in zip(ys, texts, strict=False):
                # Just inside the Axes, so that it goes when its row is out of view.
                self.ax.annotate(text, (1 - 1e-6, row), (right, 0), **beside, **style)


def _room_for(words: tuple[str, float], pad: float) -> float:
    """The points that a text of some size takes with its `pad`; none if it is empty."""
    return pad + lettering.height(*words) if words[0] else 0


def _counted(rounds: pd.DataFrame, counts: Counted) -> pd.DataFrame:
    """What the footnote needs of the games that count."""
    kept = np.ones(len(rounds), bool) if counts == "finished" else ~totals_only(rounds).to_numpy()
    if counts != "played":
        kept &= typed(rounds, "finished").to_numpy(bool)
    return rounds.filter(["game", "date", "label"])[kept]


def _new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.figure(layout="constrained").add_subplot()
