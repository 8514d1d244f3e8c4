"""The bands in the picture of an evening of several games."""

from collections.abc import Sequence

from boerenstats.plots import lettering
from boerenstats.plots.style import colors_of, looks
from boerenstats.share import poster
from boerenstats.share.poster import MARGIN, QUIET, ROOM, WIDTH, Band, Pen
from boerenstats.share.several_games import Result, SeveralGames

_NAME_AT, _COLUMN = 58.0, 52.0  # points from the left, and the least width of a column of figures
_TITLE_ROOM, _GAP = 104.0, 8.0  # of a result
_HEADINGS = {
    "games": "columns.games",
    "wins": "columns.wins",
    "points": "share.points",
    "final": "share.final",
}


def of_several(evening: SeveralGames) -> list[Band]:
    """All that comes under the heading."""
    return [
        *([_standings(evening)] if evening.standings else []),
        *small_print(evening.notes),
        poster.remarks(evening.highlights()),
        _results(evening.results),
        *small_print(evening.results_note),
    ]


def small_print(sentences: Sequence[str]) -> list[Band]:
    """A band with these sentences, if there are any."""
    if not sentences:
        return []
    text, tall = poster.fit("\n".join(sentences), ROOM, 9.5)
    return [Band(tall + 16, lambda pen: pen.write(MARGIN, tall / 2 + 8, text, 9.5, QUIET))]


def _standings(evening: SeveralGames) -> Band:
    """A line for each player: place, name, games, wins, points, and the total of a final."""
    lines = evening.standings
    styles = looks((line.player for line in lines), colors_of(evening.rounds))
    columns = [name for name in _HEADINGS if any(getattr(line, name) for line in lines)]
    ends, left = {}, WIDTH - MARGIN
    for column in reversed(columns):
        widest = max(lettering.width(getattr(line, column), 12, bold=True) for line in lines)
        ends[column], left = left, left - max(_COLUMN, widest + _GAP)
    room = ends["games"] - _NAME_AT - 20  # its heading may stand above a name, its figures not
    names = [poster.fit(line.player, room, 12, bold=line.place == 1) for line in lines]
    top, padding = 26.0, 8.0

    def draw(pen: Pen) -> None:
        for column, end in ends.items():
            pen.write(end, 17, evening.words(_HEADINGS[column]), 8.5, QUIET, ha="right")
        y = top
        for line, (name, tall) in zip(lines, names, strict=True):
            middle, weight = y + (tall + padding) / 2, "bold" if line.place == 1 else "normal"
            pen.fill(MARGIN, y, ROOM, 0.6, poster.LINE)
            pen.write(MARGIN + 15, middle, str(line.place or "–"), 11, QUIET, ha="right")
            pen.mark(_NAME_AT - 12, middle, styles[line.player])
            pen.write(_NAME_AT, middle, name, 12, weight=weight)
            for column, end in ends.items():
                if column in ("games", "wins"):
                    pen.write(end, middle, getattr(line, column), 10, QUIET, ha="right")
                else:
                    pen.write(end, middle, getattr(line, column), 12, ha="right", weight=weight)
            y += tall + padding

    return Band(top + sum(tall + padding for _, tall in names), draw)


def _joined(others: Sequence[str]) -> str:
    """With commas, and such that no line ends between a name and its total."""
    return ", ".join("\N{NO-BREAK SPACE}".join(other.rsplit(" ", 1)) for other in others)


def _results(results: Sequence[Result]) -> Band:
    """For each game its title, and beside that who won, above the others."""
    left, padding = MARGIN + _TITLE_ROOM + _GAP, 10.0
    room = WIDTH - MARGIN - left
    parts = [
        (
            poster.fit(result.title, _TITLE_ROOM, 9.5),
            poster.fit(result.winners, room, 11, bold=True),
            poster.fit(_joined(result.others), room, 10) if result.others else ("", 0.0),
        )
        for result in results
    ]
    heights = [max(title[1], won[1] + others[1]) + padding for title, won, others in parts]

    def draw(pen: Pen) -> None:
        y = 0.0
        for (title, won, others), height in zip(parts, heights, strict=True):
            top = y + padding / 2
            pen.fill(MARGIN, y, ROOM, 0.6, poster.LINE)
            pen.write(MARGIN, top + title[1] / 2 + 1, title[0], 9.5, QUIET)
            pen.write(left, top + won[1] / 2, won[0], 11, weight="bold")
            pen.write(left, top + won[1] + others[1] / 2, others[0], 10)
            y += height

    return Band(sum(heights) + 6, draw)
