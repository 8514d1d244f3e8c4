"""What the pages about one competition have in common."""

from functools import partial
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.competitions.competition import Competition, table_of
from boerenstats.competitions.scheme import scheme_in_words
from boerenstats.stats.competition_words import Standing, leaders_in_words, lines_of
from boerenstats.stats.competitions import Table
from boerenstats.text import render
from boerenstats.widgets.competition.grid import grid_of
from boerenstats.widgets.screen import Host, Page, action

Kind = TypeVar("Kind", bound=Competition[Any])
_CHART_INCHES = (5.0, 4.2)


class CompetitionPage(Page, Generic[Kind]):
    """A page with the standings, which are worked out again only when a result has changed."""

    table: Table
    lines: list[Standing]

    def __init__(self, host: Host, club: Club, competition: Kind) -> None:
        super().__init__(host)
        self.club, self.competition = club, competition
        self.stamp: object = None

    def context(self) -> dict[str, Any]:
        words = self.host.words
        if (stamp := self._stamp_now()) != self.stamp:
            self.table = table_of(self.competition)
            self.lines, self.stamp = lines_of(self.table, words), stamp
        finished = self.competition.finished
        return {
            "name": self.competition.name,
            "finished": finished,
            "initials": self.host.fields.get("initials", False),
            "headline": leaders_in_words(self.lines, words, finished=finished),
            "scheme": scheme_in_words(self.table.scheme, words),
        }

    def follow(self) -> bool:
        return self._stamp_now() != self.stamp

    def _stamp_now(self) -> object:
        return self.competition.id, queries.results_stamp(self.club)

    def standings(self) -> Markup:
        """The table, with each evening's result."""

        def draw() -> str:
            grid = grid_of(self.table, self.host.words)
            template = "widgets/competition/standings.html"
            return render(template, self.host.words, lines=self.lines, grid=grid)

        return self.host.cached("table", self.stamp, draw)

    def race(self) -> Markup:
        """The chart of the standings over time."""
        return self.host.later("race", self.stamp, partial(self._race, self.table))

    def _race(self, table: Table) -> str:
        import boerenstats.plots as plots
        from boerenstats.plots.picture import svg

        language = self.host.words.language
        draw = partial(plots.race, table.games.rounds, table.scheme, language=language)
        return svg(lambda ax: draw(ax=ax), size=_CHART_INCHES)

    @action
    def review(self) -> None:
        from boerenstats.share.review import review_bytes

        initials = self.host.fields.get("initials", False)
        picture = review_bytes(self.competition.rounds, None, self.host.words, initials=initials)
        self.host.download("boerenbridge-review.png", picture)
