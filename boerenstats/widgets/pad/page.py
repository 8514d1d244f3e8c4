"""What the pad's pages about one game have in common."""

from typing import Any

from boerenstats.scoring import Game
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import ledger_of
from boerenstats.widgets.screen import Host, Page


class GamePage(Page):
    """A page about one game, which follows what other devices do to it."""

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.game = game
        self._drawn_at = game.revision

    @property
    def facts(self) -> Facts:
        """The game as it stands."""
        return ledger_of(self.game).facts

    def context(self) -> dict[str, Any]:
        self._drawn_at = self.game.revision
        return {"facts": self.facts}

    def moment(self) -> str:
        return f"{self.game.id} {self.game.revision}"

    def follow(self) -> bool:
        self.game.refresh()
        return self.game.revision != self._drawn_at
