"""The score pad: which of its pages opens first, and the ways between them."""

import time

from boerenstats.club import Club, queries
from boerenstats.scoring import Game, RuleError
from boerenstats.widgets.pad.games import GamesPage
from boerenstats.widgets.pad.insights import Insights
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.pad.scoring import ScoringPage
from boerenstats.widgets.pad.setup import SetupPage
from boerenstats.widgets.screen import PagedScreen, move, stylesheet

_REOPEN_SECONDS = 3600  # for so long, the pad still opens on a game that has ended


class ScorePad(PagedScreen):
    """The form that scores games: those of a club, by default the user's own, or one game.

    It opens where it was left. Show it as the last line of a notebook cell.
    """

    _css = stylesheet("sheet.css", "widgets/rules_form/rules.css", "widgets/pad/pad.css")

    def __init__(self, source: Club | Game | None = None, *, language: str | None = None) -> None:
        if not isinstance(source, Club | Game | None):
            raise RuleError("pad.not_a_source", kind=type(source).__name__)
        super().__init__(language=language)
        if isinstance(source, Game):
            self._club, self._insights = None, Insights(self._host, queries.club_of(source))
            self._score(source)
        else:
            self._club = source or Club()
            self._insights = Insights(self._host, self._club)
            self._resume(self._club)
        self._show()

    @property
    def game(self) -> Game | None:
        """The game that is open, if one is."""
        page = self._host.page
        return page.game if isinstance(page, GamePage) else None

    def _resume(self, club: Club) -> None:
        first_page = GamesPage if queries.stamp(club).games else SetupPage
        self._host.open(first_page(self._host, club, self._score))
        if last := queries.last_touched(club):
            game_id, touched_at = last
            with self._reporting():  # one game that cannot be read must not bar the others
                game = club.game(game_id)
                if game.turn or time.time() - touched_at < _REOPEN_SECONDS:
                    self._score(game)

    def _score(self, game: Game) -> None:
        self._host.open(ScoringPage(self._host, game, self._club, self._insights))

    # What several pages offer. A pad for one game shows none of it.

    @move
    def _games(self) -> None:
        assert self._club
        self._host.open(GamesPage(self._host, self._club, self._score))

    @move
    def _delete(self, game: str) -> None:
        assert self._club
        self._club.delete(game)
        self._games()
        self._host.tell(self._words("pad.deleted"))

    @move
    def _rematch(self, game: str) -> None:
        assert self._club
        last = self._club.game(game)
        # This page stays if the rules no longer fit the table, so that they can be changed.
        self._host.open(SetupPage(self._host, self._club, self._score, like=last))
        self._score(queries.rematch(self._club, last))
