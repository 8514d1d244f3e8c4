"""A season, a tournament or a year in one picture: the champion, the race and the awards."""

from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boerenstats import stats
from boerenstats.competitions.scheme import Scheme, scheme_in_words
from boerenstats.competitions.sessions import TOURNAMENT_COLUMNS
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.chart import Chart
from boerenstats.plots.lines import MOST_LINES
from boerenstats.plots.race import draw_race, say_points
from boerenstats.plots.style import colored
from boerenstats.plots.theme import font_size, house_style
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.frame import conform
from boerenstats.scoring.validation import is_text, on_or_off
from boerenstats.share import poster
from boerenstats.share.evening import for_the_public, occasion
from boerenstats.share.evening_bands import small_print
from boerenstats.share.poster import GREEN, INK, MARGIN, QUIET, ROOM, WIDTH, Band, Pen
from boerenstats.share.saving import Place, ShareError, format_of
from boerenstats.share.standings_band import standings_band
from boerenstats.share.subject import Subject, subject_of
from boerenstats.stats.anonymous import text_with_initials
from boerenstats.stats.awards import AWARDS
from boerenstats.stats.columns import players_of
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.recordbook import some_names
from boerenstats.stats.wording import UNKNOWN, figure
from boerenstats.text import Words, wrong_kind

_MOST_NAMES = 4  # that are spelt out of those who share a title or an award
_SMALL_SHARE = 0.1  # under which a percentage gets a decimal
_LOWEST_CHART, _LABEL_WIDTH = 270.0, 90.0  # the chart grows to fit names wrapped at that width
_TILE_GAP, _TILE_PAD = 6.0, 8.0


def review(
    rounds: pd.DataFrame,
    path: Place,
    *,
    scheme: Scheme | None = None,
    title: str | None = None,
    over: bool | None = None,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
) -> Path:
    """Save one picture of a season, tournament or year as .png, .svg or .pdf, and give its path.

    Games that are one of the club's competitions go by its scheme and name, and have a champion
    once it has ended. Without a competition they are `over` once a final has been played or the
    last game's year has passed. `initials` replaces the names, also in the `title`.
    """
    format = format_of(path, picture.MEDIA_TYPES)
    rounds, words = colored(rounds, colors), Words(language)
    contents = review_bytes(
        rounds, scheme, words, title=title, initials=initials, over=over, format=format
    )
    return save(path, contents)


def review_bytes(
    rounds: pd.DataFrame,
    scheme: Scheme | None,
    words: Words,
    *,
    title: str | None = None,
    initials: bool = False,
    over: bool | None = None,
    format: str = "png",
) -> bytes:
    """The contents of the file that `review` saves."""
    if not is_text(title):
        raise wrong_kind(title, "title", "text")
    subject = subject_of(with_sessions(colored(rounds)), scheme, over)
    if on_or_off(initials, "initials"):
        title = title and text_with_initials(str(title), players_of(subject.rounds).cat.categories)
        subject = subject._replace(rounds=with_sessions(subject.rounds, initials=True))
    elif subject.own:
        title = title or subject.own.name
    return poster.poster_bytes(partial(review_figure, Review.of(subject, words), title), format)


def with_sessions(rounds: pd.DataFrame, *, initials: bool = False) -> pd.DataFrame:
    """`conform`, or `for_the_public` with `initials`, but keeping a tournament's own columns."""
    frame = for_the_public(rounds) if initials else conform(rounds)
    return frame.assign(**{n: rounds[n].array for n in TOURNAMENT_COLUMNS if n in rounds})


class Prize(NamedTuple):
    """An award in words."""

    name: str
    players: str
    result: str
    rule: str


class Review:
    """What there is to tell about a competition, for the picture and the report alike."""

    def __init__(
        self,
        rounds: pd.DataFrame,
        scheme: Scheme | None,
        words: Words,
        *,
        over: bool,
        is_own: bool = False,
    ) -> None:
        self.rounds, self.words, self._over, self.is_own = rounds, words, over, is_own
        self.table = Table(rounds, scheme)
        if self.table.evenings.empty:
            raise ShareError("review.no_games")
        given = stats.awards(rounds, language=words.language).groupby("award", sort=False)
        self.prizes = {name: self._prize(str(name), winners) for name, winners in given}

    @classmethod
    def of(cls, subject: Subject, words: Words) -> Self:
        """The review of a subject."""
        rounds, scheme, over, own = subject
        return cls(rounds, scheme, words, over=over, is_own=own is not None)

    @property
    def occasion(self) -> list[str]:
        """When it was played, under which label, and in how many games."""
        games = self.words("common.games", count=self.table.evenings["games"].sum())
        return [*occasion(self.rounds[self.rounds["finished"]], self.words), games]

    @property
    def headline(self) -> str:
        """Who is first, as in "Anna is champion"."""
        if leaders := self.table.leaders:
            key = "review.champion" if self._over else "review.leads"
            return self.words(key, players=self._names(leaders), count=len(leaders))
        return self.words("review.no_champion" if self._over else "review.no_leader")

    @property
    def came_first(self) -> str:
        """The `headline` of an earlier year, which had no champion unless the club crowned one."""
        if (self.is_own and self._over) or not (leaders := self.table.leaders):
            return self.headline
        return self.words("review.came_first", players=self._names(leaders), count=len(leaders))

    @property
    def subline(self) -> str:
        """What follows the headline, as in "with 91 points", and what broke a tie."""
        words, standings, leaders = self.words, self.table.standings, len(self.table.leaders)
        if not leaders:
            return words("review.too_few_games")
        first, others = standings.iloc[0], standings.iloc[leaders:].dropna(subset="place")
        if pd.notna(first["final"]):
            result = words("review.with_final", total=words.number(first["final"]))
            level = list(others.index[others["final"].eq(first["final"]).fillna(False)])
            if not level:
                return result
            return words("review.on_standings", result=result, players=self._names(level))
        key = "review.with_mean" if self.table.scheme.mean else "review.with_points"
        result = words(key, points=say_points(first["points"], words), count=first["points"])
        if others.empty or round(first["points"] - others["points"].iloc[0], DECIMALS):
            return result
        key = "review.on_wins" if first["wins"] > others["wins"].iloc[0] else "review.on_totals"
        return words(key, result=result, player=others.index[0])

    @property
    def scheme(self) -> str:
        """The scheme in words."""
        return scheme_in_words(self.table.scheme, self.words)

    @property
    def remarks(self) -> str:
        """What else shaped the standings."""
        said = []
        if finalists := self.table.standings["final"].count():
            said.append(self.words("review.final_decided", count=finalists))
        if self.table.final_was_tied:
            said.append(self.words("review.final_tied"))
        if unfinished := (~self.table.games.about["finished"]).sum():
            said.append(self.words("review.unfinished", count=unfinished))
        return " ".join(said)

    @property
    def places(self) -> pd.Series:
        """Each player's place as text, best first."""
        return self._numbers(self.table.standings["place"])

    @property
    def figures(self) -> pd.DataFrame:
        """The rest of the standings as text, under its headings. What decides comes last."""
        words, standings = self.words, self.table.standings
        columns = {
            words("columns.games"): self._numbers(standings["games"]),
            words("review.wins"): self._numbers(standings["wins"]),
            words("review.points"): standings["points"].map(partial(say_points, words=words)),
        }
        if standings["final"].count():
            columns[words("review.final")] = self._numbers(standings["final"])
        return pd.DataFrame(columns)

    @property
    def race_height(self) -> float:
        """The points that the race needs for its names; none if it is of one evening."""
        names = self.table.standings.index[:MOST_LINES]
        labels = sum(poster.fit(name, _LABEL_WIDTH, font_size())[1] for name in names)
        return max(_LOWEST_CHART, poster.AROUND_CHART + labels) * (len(self.table.evenings) > 1)

    def draw_race(self, ax: Axes) -> None:
        """The race, without the scheme, which is told beside it."""
        with Chart(ax, self.words.language, None, self.rounds).titled("review.race") as chart:
            draw_race(chart, self.table)

    def _prize(self, name: str, winners: pd.DataFrame) -> Prize:
        words, value, style = self.words, winners["value"].iloc[0], AWARDS[name].style
        said = figure(value, style, words) if style else words.number(value)
        if style == "share" and value < _SMALL_SHARE:
            said = words.percent(value, 1)
        low, high = (words.number(count) for count in winners["count"].agg(["min", "max"]))
        of = low if low == high else words("stats.interval", low=low, high=high)
        result = words(f"awards.{name}_result", value=said, of=of, count=winners["count"].max())
        players = self._names(list(winners["player"]))
        return Prize(words(f"awards.{name}"), players, result, winners["rule"].iloc[0])

    def _numbers(self, values: pd.Series) -> pd.Series:
        return values.map(lambda value: UNKNOWN if pd.isna(value) else self.words.number(value))

    def _names(self, names: list[str]) -> str:
        return some_names(names, self.words, _MOST_NAMES)


@house_style()
def review_figure(told: Review, title: str | None = None) -> Figure:
    """The review as a figure."""
    name = told.words("share.game") if title in (None, "") else str(title)
    above = f"{name}\n{' · '.join(told.occasion)}"
    below = told.subline if told.is_own else f"{told.subline}\n{told.scheme}"
    bands = [poster.heading(above, told.headline, below), *_standings(told)]
    if height := told.race_height:
        bands.append(poster.chart(told.draw_race, height))
    if prizes := list(told.prizes.values()):
        bands.append(_awards(prizes, told.words))
    return poster.poster(bands)


def _standings(told: Review) -> list[Band]:
    """A line for each of the first players, and under them how the points came about."""
    placed = told.table.standings["place"].count()
    figures = told.figures.head(min(placed or MOST_LINES, MOST_LINES))
    more = len(told.places) - len(figures)
    notes = [told.words("review.more_players", count=more)] * (more > 0)
    said = " ".join([*notes, *[told.scheme] * told.is_own, told.remarks]).strip()
    return [standings_band(figures, told.places, told.rounds), *small_print([said] * bool(said))]


def _awards(prizes: list[Prize], words: Words) -> Band:
    """A tile for each award, two abreast."""
    wide, top = (ROOM - _TILE_GAP) / 2, 28.0
    styles = ((9, GREEN, True), (12, INK, True), (8.5, QUIET, False))
    tiles = [
        [
            poster.fit(text, wide - 2 * _TILE_PAD, size, bold=bold)
            for text, (size, _, bold) in zip(prize, styles, strict=False)
        ]
        for prize in prizes
    ]
    pairs = [tiles[at : at + 2] for at in range(0, len(tiles), 2)]
    heights = [_TILE_PAD + max(sum(t + 2 for _, t in tile) for tile in pair) + 4 for pair in pairs]

    def draw(pen: Pen) -> None:
        pen.write(WIDTH / 2, 14, words("review.awards"), 11.5, ha="center", weight="bold")
        row = top
        for pair, height in zip(pairs, heights, strict=True):
            for side, tile in enumerate(pair):
                x, y = MARGIN + side * (wide + _TILE_GAP), row + _TILE_PAD
                pen.fill(x, row, wide, height, poster.WASH)
                for (text, tall), (size, color, bold) in zip(tile, styles, strict=True):
                    weight = "bold" if bold else "normal"
                    pen.write(x + _TILE_PAD, y + tall / 2, text, size, color, weight=weight)
                    y += tall + 2
            row += height + _TILE_GAP

    return Band(top + sum(heights) + len(pairs) * _TILE_GAP + MARGIN - _TILE_GAP, draw)
