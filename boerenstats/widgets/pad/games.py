"""The page that lists a club's games, and the page of its players."""

from collections.abc import Callable
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.scoring import Game
from boerenstats.scoring.game import ledger_of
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
    def players(self) -> None:
        self.host.open(PlayersPage(self.host, self.club))


class PlayersPage(Page):
    """Renaming players, merging two spellings of one, and choosing their colours."""

    template = "widgets/pad/players.html"
    kept = ("typed",)

    def __init__(self, host: Host, club: Club) -> None:
        super().__init__(host)
        self.club = club
        self.typed: dict[str, str] = {}

    def context(self) -> dict[str, Any]:
        return {
            "names": sorted(self.club.players(), key=str.casefold),
            "merges": self.club.merges(),
            "colors": self.club.colors(),
        }

    @action
    def rename(self) -> None:
        typed = self.typed = self.host.fields
        self.club.rename(typed["player"], typed["name"])
        self._done("pad.renamed", player=typed["player"], name=typed["name"].strip())

    @action
    def merge(self) -> None:
        typed = self.typed = self.host.fields
        self.club.merge(typed["merged"], into=typed["kept"])
        self._done("pad.merged", player=typed["merged"], name=typed["kept"])

    @action
    def unmerge(self, name: str) -> None:
        self.club.unmerge(name)

    @action
    def recolor(self, name: str) -> None:
        self.typed = self.host.fields
        self.club.recolor(name, self.typed[f"color {name}"])

    def _done(self, key: str, **fields: str) -> None:
        self.typed = {}
        self.host.tell(self.host.words(key, **fields))
