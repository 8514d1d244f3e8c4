"""The page that lists a club's games."""

from collections.abc import Callable
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.scoring import Game
from boerenstats.scoring.game import ledger_of
from boerenstats.widgets.pad.club import ClubPage, logo_of
from boerenstats.widgets.pad.setup import SetupPage
from boerenstats.widgets.screen import Host, Page, action, move

_AT_A_TIME = 8


class GamesPage(Page):
    """Games to resume, to look back on, and to restore. `score` opens one on the keypad."""

    template = "widgets/pad/games.html"
    kept = ("skipped",)

    def __init__(self, host: Host, club: Club, score: Callable[[Game], None]) -> None:
        super().__init__(host)
        self.club, self._score = club, score
        self.skipped: dict[queries.Shelf, int] = {"playing": 0, "ended": 0, "deleted": 0}
        self._drawn_at: object = None

    def context(self) -> dict[str, Any]:
        self._drawn_at = self._stamp()
        latest = queries.latest_scored(self.club)
        ids = {
            which: queries.newest_first(self.club, which, _AT_A_TIME + 1, skip)
            for which, skip in self.skipped.items()
        }
        return {
            "conflicts": len(queries.conflicts_stamp(self.club)),
            "latest": latest,
            "colors": self.club.colors(),
            "logo": logo_of(self.club),
            "rematch_players": latest and queries.players_for_rematch(latest),
            "more": {which: len(found) > _AT_A_TIME for which, found in ids.items()},
            "lists": {
                which: [ledger_of(self.club.game(game)).facts for game in found[:_AT_A_TIME]]
                for which, found in ids.items()
            },
        }

    def follow(self) -> bool:
        return self._stamp() != self._drawn_at

    def _stamp(self) -> object:
        return queries.stamp(self.club), queries.conflicts_stamp(self.club)

    @action
    def leaf(self, which: queries.Shelf, by: int) -> None:
        self.skipped[which] = max(self.skipped[which] + by * _AT_A_TIME, 0)

    @move
    def open_game(self, game: str) -> None:
        self._score(self.club.game(game))

    @move
    def new_game(self) -> None:
        self.host.open(SetupPage(self.host, self.club, self._score))

    @move
    def open_club(self) -> None:
        self.host.open(ClubPage(self.host, self.club))
