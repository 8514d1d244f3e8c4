"""A game or an evening for the family chat: a picture, and a few lines of text."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from boerenstats import plots
from boerenstats.competitions.scheme import Scheme
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored, colors_of, looks
from boerenstats.plots.theme import font_size, house_style
from boerenstats.scoring.colors import Colors
from boerenstats.share import evening_bands, poster
from boerenstats.share.evening import Evening
from boerenstats.share.poster import MARGIN, QUIET, ROOM, WIDTH, Band, Pen
from boerenstats.share.saving import Place, format_of
from boerenstats.share.several_games import SeveralGames, Telling, telling_of
from boerenstats.stats.selecting import WhichGame
from boerenstats.text import Words

_NAME_AT, _BAR_AT, _COUNT_ENDS = 58.0, 205.0, 308.0  # points from the left, in the standings
_BAR = 62.0  # its length with every bid made
_LOWEST_CHART, _LABEL_WIDTH = 250.0, 110.0  # the chart grows to fit names wrapped at that width


def recap(
    rounds: pd.DataFrame,
    path: Place,
    *,
    game: WhichGame = None,
    history: pd.DataFrame | None = None,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
    scheme: Scheme | None = None,
) -> Path:
    """Save one picture of a game or an evening, as .png, .svg or .pdf, and give its path.

    It shows the latest evening, which is all games of one date. `game` is another date, or the id
    or position of one game. Several games are ranked by `scheme`, or else by a rule that suits who
    played whom, and the picture states it. Records are held against the games before, or against
    `history`. `initials` replaces the names, for posting in public.
    """
    format = format_of(path, picture.MEDIA_TYPES)
    rounds, words = colored(rounds, colors), Words(language)
    told = telling_of(rounds, history, initials=initials, words=words, game=game, scheme=scheme)
    return save(path, recap_bytes(told, format))


def summary(
    rounds: pd.DataFrame,
    *,
    game: WhichGame = None,
    history: pd.DataFrame | None = None,
    initials: bool = False,
    language: str | None = None,
    scheme: Scheme | None = None,
) -> str:
    """A few lines of plain text about a game or an evening. The options are those of `recap`.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> print(bs.share.summary(game.rounds))
    Boerenbridge
    Anna wins, with 12 points after 1 round.
    1. Anna 12
    2. Bram −2
    Anna won by 14 points.
    ...
    """
    words = Words(language)
    told = telling_of(rounds, history, initials=initials, words=words, game=game, scheme=scheme)
    return summary_of(told)


def summary_of(evening: Telling) -> str:
    """The text of `summary`."""
    if isinstance(evening, SeveralGames):
        lines = [*_lines_of_several(evening), *evening.highlights()]
    else:
        number = evening.words.number
        lines = [_line(one.place, one.player, number(one.total)) for one in evening.standings]
        lines += [*evening.highlights(), *evening.notes]
    return "\n".join([evening.occasion, f"{evening.headline}, {evening.subline}.", *lines])


def _lines_of_several(evening: SeveralGames) -> Iterator[str]:
    for one in evening.standings:
        with_final = evening.words("share.in_final", points=one.points, total=one.final)
        yield _line(one.place, one.player, with_final if one.final else one.points)
    yield from evening.notes
    for result in evening.results:
        told = filter(None, [result.winners, ", ".join(result.others)])
        yield f"{result.title}: {'; '.join(told)}."
    yield from evening.results_note


def _line(place: int | None, player: str, points: str) -> str:
    return f"{f'{place}.' if place else '–'} {player} {points}"


def recap_name(evening: Telling, format: str = "png") -> str:
    """A file name with the date, and without names or labels, which may not suit a file."""
    return f"boerenbridge-{evening.date or 'recap'}.{format}"


def recap_bytes(evening: Telling, format: str = "png") -> bytes:
    """The contents of the file that `recap` saves."""
    return poster.poster_bytes(partial(recap_figure, evening), format)


@house_style()
def recap_figure(evening: Telling) -> Figure:
    """The recap as a figure."""
    heading = poster.heading(evening.occasion, evening.headline, evening.subline)
    if isinstance(evening, SeveralGames):
        return poster.poster([heading, *evening_bands.of_several(evening)])
    bands = [heading, _standings(evening), poster.remarks(evening.highlights())]
    if not evening.facts.totals_only:
        bands.append(_progression(evening))
    return poster.poster([*bands, *evening_bands.small_print(evening.notes)])


def _progression(evening: Evening) -> Band:
    progression = partial(plots.progression, evening.rounds, language=evening.words.language)
    labels = (poster.fit(player, _LABEL_WIDTH, font_size())[1] for player in evening.facts.seats)
    return poster.chart(progression, max(_LOWEST_CHART, poster.AROUND_CHART + sum(labels)))


def _standings(evening: Evening) -> Band:
    """A line for each player: place, name, the share of bids made, and the total."""
    words, standings = evening.words, evening.standings
    styles = looks(evening.facts.seats, colors_of(evening.rounds))
    has_bids = any(standing.bids for standing in standings)
    room = (_BAR_AT if has_bids else _COUNT_ENDS) - _NAME_AT - 6
    names = [
        poster.fit(standing.player, room, 12, bold=standing.place == 1) for standing in standings
    ]
    top, padding = 26.0, 10.0

    def draw(pen: Pen) -> None:
        if has_bids:
            pen.write(_BAR_AT, 17, words("columns.hit_rate"), 8.5, QUIET)
        pen.write(WIDTH - MARGIN, 17, words("columns.total"), 8.5, QUIET, ha="right")
        y = top
        for (place, player, total, made, bids), (name, tall) in zip(standings, names, strict=True):
            middle, weight = y + (tall + padding) / 2, "bold" if place == 1 else "normal"
            pen.fill(MARGIN, y, ROOM, 0.6, poster.LINE)
            pen.write(MARGIN + 15, middle, str(place or "–"), 11, QUIET, ha="right")
            pen.mark(_NAME_AT - 12, middle, styles[player])
            pen.write(_NAME_AT, middle, name, 12, weight=weight)
            if bids:
                pen.fill(_BAR_AT, middle - 3.5, _BAR, 7, "#e8ece9")
                pen.fill(_BAR_AT, middle - 3.5, _BAR * made / bids, 7, styles[player].color)
                pen.write(_COUNT_ENDS, middle, f"{made}/{bids}", 10, QUIET, ha="right")
            pen.write(WIDTH - MARGIN, middle, words.number(total), 13, ha="right", weight=weight)
            y += tall + padding

    return Band(top + sum(tall + padding for _, tall in names) + 2, draw)
