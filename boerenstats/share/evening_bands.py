"""The bands in the picture of an evening of several games."""

from collections.abc import Sequence

import pandas as pd

from boerenstats.share import poster
from boerenstats.share.poster import MARGIN, QUIET, ROOM, WIDTH, Band, Pen
from boerenstats.share.several_games import Result, SeveralGames
from boerenstats.share.standings_band import standings_band

_TITLE_ROOM, _GAP = 104.0, 8.0  # of a result
_HEADINGS = {
    "games": "standings.games",
    "wins": "standings.wins",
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
    lines = pd.DataFrame(evening.standings).set_index("player")
    places = pd.Series([str(line.place or "–") for line in evening.standings], lines.index)
    used = {
        name: evening.words(key) for name, key in _HEADINGS.items() if (lines[name] != "").any()
    }
    return standings_band(lines[list(used)].rename(columns=used), places, evening.rounds)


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
