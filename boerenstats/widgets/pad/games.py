"""The page that lists a club's games, and the page of its players."""

from typing import TYPE_CHECKING, Any

from boerenstats.club import Club, queries
from boerenstats.scoring.game import ledger_of
from boerenstats.widgets.pad.page import Page
from boerenstats.widgets.screen import action, move

if TYPE_CHECKING:
    from boerenstats.widgets.pad.pad import ScorePad

_AT_A_TIME = 8


class GamesPage(Page):
    """Games to resume, to look back on, and to restore."""

    name = "games"

    def __init__(self, pad: "ScorePad", club: Club) -> None:
        super().__init__(pad)
        self.club = club
        self.skipped: dict[queries.Shelf, int] = {"playing": 0, "ended": 0, "deleted": 0}
        self._drawn: object = None

    def context(self) -> dict[str, Any]:
        self._drawn = queries.stamp(self.club)
        ids = {
            which: queries.newest_first(self.club, which, _AT_A_TIME + 1, skip)
            for which, skip in self.skipped.items()
        }
        return {
            "latest": queries.latest_scored(self.club),
            "more": {which: len(found) > _AT_A_TIME for which, found in ids.items()},
            "lists": {
                which: [ledger_of(self.club.game(game)).facts for game in found[:_AT_A_TIME]]
                for which, found in ids.items()
            },
        }

    def follow(self) -> bool:
        return queries.stamp(self.club) != self._drawn

    @action
    def leaf(self, which: queries.Shelf, by: int) -> None:
        self.skipped[which] = max(self.skipped[which] + by * _AT_A_TIME, 0)

    @move
    def restore(self, game: str) -> None:
        self.club.restore(game)
        self.pad._score(self.club.game(game))

    @move
    def players(self) -> None:
        self.pad._open = PlayersPage(self.pad, self.club)


class PlayersPage(Page):
    """Renaming players, and merging two spellings of one."""

    name = "players"

    def __init__(self, pad: "ScorePad", club: Club) -> None:
        super().__init__(pad)
        self.club = club
        self.typed: dict[str, str] = {}

    def context(self) -> dict[str, Any]:
        return {
            "names": sorted(self.club.players(), key=str.casefold),
            "merges": self.club.merges(),
        }

    @action
    def rename(self) -> None:
        typed = self.typed = self.pad._fields
        self.club.rename(typed["player"], typed["name"])
        self._done("pad.renamed", player=typed["player"], name=typed["name"].strip())

    @action
    def merge(self) -> None:
        typed = self.typed = self.pad._fields
        self.club.merge(typed["merged"], into=typed["kept"])
        self._done("pad.merged", player=typed["merged"], name=typed["kept"])

    @action
    def unmerge(self, name: str) -> None:
        self.club.unmerge(name)

    def _done(self, key: str, **fields: str) -> None:
        self.typed = {}
        self.pad._tell(self.pad._words(key, **fields))
