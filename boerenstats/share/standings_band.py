"""A competition's standings in a picture."""

from functools import partial

import pandas as pd

from boerenstats.plots import lettering
from boerenstats.plots.style import colors_of, looks
from boerenstats.share import poster
from boerenstats.share.poster import MARGIN, QUIET, ROOM, WIDTH, Band, Pen

_NAME_AT, _COLUMN, _GAP = 58.0, 42.0, 12.0  # points: from the left, and the least for a column
_TOP, _PADDING = 26.0, 8.0


def standings_band(figures: pd.DataFrame, places: pd.Series, rounds: pd.DataFrame) -> Band:
    """A line for each player of `figures`, in their colour in `rounds`. All of it is text.

    The last column is the one that decides, and stands out.
    """
    styles = looks(figures.index, colors_of(rounds))
    widest = figures.map(partial(lettering.width, size=12, bold=True)).max()
    widths = (widest + _GAP).clip(lower=_COLUMN)
    room = WIDTH - MARGIN - _NAME_AT - widths.sum()
    ends = list(_NAME_AT + room + widths.cumsum())
    names = [poster.fit(name, room, 12, bold=places[name] == "1") for name in figures.index]

    def draw(pen: Pen) -> None:
        for end, heading in zip(ends, figures, strict=True):
            pen.write(end, 17, str(heading), 8.5, QUIET, ha="right")
        y = _TOP
        for (player, *cells), (name, tall) in zip(figures.itertuples(), names, strict=True):
            middle, weight = (
                y + (tall + _PADDING) / 2,
                "bold" if places[player] == "1" else "normal",
            )
            pen.fill(MARGIN, y, ROOM, 0.6, poster.LINE)
            pen.write(MARGIN + 15, middle, places[player], 11, QUIET, ha="right")
            pen.mark(_NAME_AT - 12, middle, styles[player])
            pen.write(_NAME_AT, middle, name, 12, weight=weight)
            for end, cell in zip(ends[:-1], cells, strict=False):
                pen.write(end, middle, cell, 10, QUIET, ha="right")
            pen.write(ends[-1], middle, cells[-1], 12, ha="right", weight=weight)
            y += tall + _PADDING

    return Band(_TOP + sum(tall + _PADDING for _, tall in names), draw)
