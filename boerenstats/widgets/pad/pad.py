"""The widget that shows the pad's pages."""

import time

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.ledger import FileLedger
from boerenstats.scoring import Game, RuleError
from boerenstats.scoring.dealing import next_dealer
from boerenstats.scoring.game import ledger_of
from boerenstats.text import render
from boerenstats.widgets.pad.games import GamesPage
from boerenstats.widgets.pad.insights import Insights
from boerenstats.widgets.pad.page import GamePage, Page
from boerenstats.widgets.pad.scoring import ScoringPage
from boerenstats.widgets.pad.setup import SetupPage
from boerenstats.widgets.screen import Screen, move, stylesheet

_AFTERGLOW = 3600  # seconds for which the pad still opens on a game that has ended


class ScorePad(Screen):
    """The form that scores games: those of a club, by default the user's own, or one game.

    It opens where it was left. Show it as the last line of a notebook cell.

    >>> pad = bs.ScorePad(bs.Game(["Anna", "Bram"]), language="nl")
    >>> pad.game.players
    ['Anna', 'Bram']
    """

    _css = stylesheet("sheet.css", "widgets/pad/pad.css")

    def __init__(self, source: Club | Game | None = None, *, language: str | None = None) -> None:
        if not isinstance(source, Club | Game | None):
            raise RuleError("pad.not_a_source", kind=type(source).__name__)
        super().__init__(language=language)
        self._club = None if isinstance(source, Game) else source or Club()
        self._insights = Insights(
            self, _club_of(source) if isinstance(source, Game) else self._club
        )
        self._open: Page
        if isinstance(source, Game):
            self._score(source)
        else:
            self._resume()
        self._show()

    @property
    def game(self) -> Game | None:
        """The game that is open, if one is."""
        return self._open.game if isinstance(self._open, GamePage) else None

    def _resume(self) -> None:
        assert self._club
        last, games = queries.last_touched(self._club), queries.stamp(self._club).games
        self._open = GamesPage(self, self._club) if games else SetupPage(self, self._club)
        if last:
            with self._reporting():  # one game that cannot be read must not bar the others
                game = self._club.game(last[0])
                if game.turn or time.time() - last[1] < _AFTERGLOW:
                    self._score(game)

    def _score(self, game: Game) -> None:
        self._open = ScoringPage(self, game)

    @move
    def _games(self) -> None:
        assert self._club
        self._open = GamesPage(self, self._club)

    @move
    def _new_game(self) -> None:
        assert self._club
        self._open = SetupPage(self, self._club)

    @move
    def _open_game(self, game: str) -> None:
        assert self._club
        self._score(self._club.game(game))

    @move
    def _rematch(self, game: str) -> None:
        assert self._club
        last = self._club.game(game)
        dealer = next_dealer(ledger_of(last).facts)
        self._open = SetupPage(
            self, self._club, last
        )  # stays, if the rules no longer fit the table
        self._score(self._club.new_game(last.players, last.rules, dealer=dealer, label=last.label))

    def _draw(self) -> Markup:
        page = self._open
        context = {"page": page, "club": self._club, **page.context()}
        return render(f"widgets/pad/{page.name}.html", self._words, **context)

    def _moment(self) -> str:
        return f"{self._open.name} {self._open.moment()}"

    def _follow(self) -> bool:
        return self._open.follow()

    def _actors(self) -> tuple[object, ...]:
        return self._open, self._insights, self


def _club_of(game: Game) -> Club | None:
    ledger = ledger_of(game)
    return Club(ledger.file.path) if isinstance(ledger, FileLedger) else None
