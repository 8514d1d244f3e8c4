"""What the pages of the pad have in common."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from boerenstats.scoring import Game
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import ledger_of

if TYPE_CHECKING:
    from boerenstats.widgets.pad.pad import ScorePad


class Page:
    """One page: the template `pad/<name>.html`, what it shows, and the actions that it calls."""

    name: ClassVar[str]

    def __init__(self, pad: "ScorePad") -> None:
        self.pad = pad

    def context(self) -> dict[str, Any]:
        """What the template needs besides `page`."""
        return {}

    def moment(self) -> str:
        """As `Screen._moment`."""
        return ""

    def follow(self) -> bool:
        """As `Screen._follow`."""
        return False


class GamePage(Page):
    """A page about one game, which follows what other devices do to it."""

    def __init__(self, pad: "ScorePad", game: Game) -> None:
        super().__init__(pad)
        self.game = game
        self._drawn = game.revision

    @property
    def facts(self) -> Facts:
        """The game as it stands."""
        return ledger_of(self.game).facts

    def context(self) -> dict[str, Any]:
        self._drawn = self.game.revision
        return {"facts": self.facts}

    def moment(self) -> str:
        return f"{self.game.id} {self.game.revision}"

    def follow(self) -> bool:
        self.game.refresh()
        return self.game.revision != self._drawn


def typed_number(text: object) -> Any:
    """A field's whole number; None if it is blank; else the text, for the game to refuse."""
    cleaned = str(text).strip().replace("−", "-")
    try:
        return int(cleaned)
    except ValueError:
        return cleaned or None


def typed_numbers(text: object) -> list[Any]:
    """A field's list of numbers, parted by commas or spaces."""
    return [typed_number(part) for part in str(text).replace(",", " ").replace(";", " ").split()]


Fields = Mapping[str, Any]
