"""What the pad's pages about one game have in common."""

from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from boerenstats.club import Club
from boerenstats.scoring import Game
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import ledger_of
from boerenstats.text import render
from boerenstats.widgets.pad.draft import Draft
from boerenstats.widgets.screen import Address, Fields, Host, Page, Place, action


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

    def address(self) -> Address:
        return super().address() | {"game": self.game.id}

    def place(self) -> Place:
        return super().place() | {"game": self.game.id}


class EditPage(GamePage):
    """A form that changes a game. It saves only what was changed in it, and then goes `back`."""

    def __init__(self, host: Host, back: GamePage) -> None:
        super().__init__(host, back.game, back.club)
        self._back = back
        self.draft = Draft()

    def stored(self) -> Fields:
        """The game's own values, by the names of the inputs that change them."""
        raise NotImplementedError

    def keep_edits(self, edited: Fields) -> None:
        for name, value in edited.items():
            self.draft.put(name, was=self.host.typed_over[name], now=value)

    def changes(self) -> Fields:
        """What was changed here. What was changed elsewhere too raises `StaleError`."""
        self.game.refresh()
        return self.draft.changes(self.stored())

    def place(self) -> Place:
        return super().place() | {"draft": asdict(self.draft)}

    def return_to(self, place: Place) -> None:
        super().return_to(place)
        self.draft = Draft(**place["draft"])

    @action
    def back(self) -> None:
        self.host.open(self._back)
