"""What the pad's pages about one game have in common."""

from typing import Any

from markupsafe import Markup

from boerenstats.club import Club
from boerenstats.scoring import Game
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import ledger_of
from boerenstats.text import render
from boerenstats.widgets.screen import Host, Page, Place


class GamePage(Page):
    """A page about one game, which follows what other devices do to it.

    `club` is given if the pad shows that club's other games too.
    """

    def __init__(self, host: Host, game: Game, club: Club | None) -> None:
        super().__init__(host)
        self.game, self.club = game, club
        self._drawn_at = game.revision

    @property
    def facts(self) -> Facts:
        """The game as it stands."""
        return ledger_of(self.game).facts

    def context(self) -> dict[str, Any]:
        return {"facts": self.facts}

    def draw(self) -> Markup:
        self._drawn_at = self.game.revision
        if ledger_of(self.game).deleted:
            return render("widgets/pad/deleted.html", self.host.words, page=self)
        return super().draw()

    def moment(self) -> str:
        return f"{self.game.id} {self.game.revision}"

    def follow(self) -> bool:
        self.game.refresh()
        return self.game.revision != self._drawn_at

    def place(self) -> Place:
        return super().place() | {"game": self.game.id}
