"""One game for the family chat: a picture, and a few lines of text."""

from functools import partial
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from boerenstats import plots
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored, colors_of, looks
from boerenstats.plots.theme import font_size, house_style
from boerenstats.scoring.colors import Colors
from boerenstats.share import poster
from boerenstats.share.evening import Evening
from boerenstats.share.poster import MARGIN, QUIET, ROOM, WIDTH, Band, Pen
from boerenstats.share.saving import Place, format_of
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
) -> Path:
    """Save one picture of a game, as .png, .svg or .pdf, and give its path.

    Of several games it shows the latest, or `game`: an id, a date or a position. Records are held
    against the games before it, or against `history`. `initials` replaces the names, for posting
    in public.
    """
    format = format_of(path, picture.MEDIA_TYPES)
    rounds = colored(rounds, colors)
    evening = Evening(rounds, history, initials=initials, words=Words(language), game=game)
    return save(path, recap_bytes(evening, format))


def summary(
    rounds: pd.DataFrame,
    *,
    game: WhichGame = None,
    history: pd.DataFrame | None = None,
    initials: bool = False,
    language: str | None = None,
) -> str:
    """A few lines of plain text about a game, to paste. The options are those of `recap`.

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
    return summary_of(Evening(rounds, history, initials=initials, words=Words(language), game=game))


def summary_of(evening: Evening) -> str:
    """The text of `summary`."""
    places = [
        f"{f'{place}.' if place else '–'} {player} {evening.words.number(total)}"
        for place, player, total, _, _ in evening.standings
    ]
    result = f"{evening.headline}, {evening.subline}."
    return "\n".join([evening.occasion, result, *places, *evening.highlights()])


def recap_name(evening: Evening, format: str = "png") -> str:
    """A file name with the date, and without names or labels, which may not suit a file."""
    return f"boerenbridge-{evening.facts.date or 'recap'}.{format}"


def recap_bytes(evening: Evening, format: str = "png") -> bytes:
    """The contents of the file that `recap` saves."""
    return poster.poster_bytes(partial(recap_figure, evening), format)


@house_style()
def recap_figure(evening: Evening) -> Figure:
    """The recap as a figure."""
    progression = partial(plots.progression, evening.rounds, language=evening.words.language)
    labels = (poster.fit(player, _LABEL_WIDTH, font_size())[1] for player in evening.facts.seats)
    return poster.poster(
        [
            poster.heading(evening.occasion, evening.headline, evening.subline),
            _standings(evening),
            poster.remarks(evening.highlights()),
            poster.chart(progression, max(_LOWEST_CHART, poster.AROUND_CHART + sum(labels))),
        ]
    )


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
