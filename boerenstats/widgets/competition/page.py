"""What the pages about one competition have in common."""

from functools import partial
from typing import Any, Generic, TypeVar

import pandas as pd
from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.competitions.competition import Competition, plan_of, table_of
from boerenstats.competitions.scheme import Scheme, scheme_in_words
from boerenstats.stats.competition_words import Standing, leaders_in_words, lines_of
from boerenstats.stats.competitions import Table
from boerenstats.text import Words, render
from boerenstats.widgets.competition.grid import grid_of
from boerenstats.widgets.screen import Host, Page, action

Kind = TypeVar("Kind", bound=Competition[Any])
_CHART_INCHES = (4.4, 4.4)


class CompetitionPage(Page, Generic[Kind]):
    """A page with the standings, which are worked out again only when a result has changed."""

    table: Table
    lines: list[Standing]
    colors: dict[str, str]

    def __init__(self, host: Host, club: Club, competition: Kind) -> None:
        super().__init__(host)
        self.club, self.competition = club, competition
        self.stamp: object = None

    def context(self) -> dict[str, Any]:
        words = self.host.words
        if (stamp := self._stamp_now()) != self.stamp:
            self.table = table_of(self.competition)
            self.lines, self.stamp = lines_of(self.table, words), stamp
            self.colors = queries.colors_of(self.club, self._everyone())
        finished = self.competition.finished
        return {
            "name": self.competition.name,
            "finished": finished,
            "colors": self.colors,
            "ranked": self._ranked(),
            "initials": self.host.fields.get("initials", False),
            "headline": leaders_in_words(self.lines, words, finished=finished),
            "scheme": scheme_in_words(self.table.scheme, words),
        }

    def follow(self) -> bool:
        return self._stamp_now() != self.stamp

    def _everyone(self) -> list[str]:
        return [*plan_of(self.competition).players, *(line.player for line in self.lines)]

    def _ranked(self) -> list[tuple[int, str, str]]:
        """For the podium. Beside the totals of a final, the others' points would mislead."""
        has_final = any(line.final for line in self.lines)
        placed = (line for line in self.lines if line.place)
        return [
            (one.place or 0, one.player, one.final if has_final else one.points) for one in placed
        ]

    def _stamp_now(self) -> object:
        return self.competition.id, queries.results_stamp(self.club)

    def standings(self) -> Markup:
        """The table, with each evening's result."""

        def draw() -> str:
            grid = grid_of(self.table, self.host.words)
            template = "widgets/competition/standings.html"
            return render(
                template, self.host.words, lines=self.lines, grid=grid, colors=self.colors
            )

        return self.host.cached("table", self.stamp, draw)

    def race(self) -> Markup:
        """The chart of the standings over time."""
        job = partial(_race, self.table.games.rounds, self.table.scheme, self.host.words.language)
        return self.host.later("race", self.stamp, partial(self.host.serving.apart, job))

    @action
    def review(self) -> None:
        initials = self.host.fields.get("initials", False)
        job = partial(_review, self.competition.rounds, self.host.words, initials)
        self.host.download("boerenbridge-review.png", self.host.serving.apart(job))


def _race(rounds: pd.DataFrame, scheme: Scheme, language: str) -> str:
    import boerenstats.plots as plots
    from boerenstats.plots.picture import svg

    return svg(lambda ax: plots.race(rounds, scheme, language=language, ax=ax), size=_CHART_INCHES)


def _review(rounds: pd.DataFrame, words: Words, initials: bool) -> bytes:
    from boerenstats.share.review import review_bytes

    return review_bytes(rounds, None, words, initials=initials)
