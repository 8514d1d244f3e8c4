"""Where a game's facts are kept between calls, with the way back for undo."""

from typing import Protocol

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Facts


class Ledger(Protocol):
    """A keeper of facts. `facts` changes only after the change is safe."""

    facts: Facts
    revision: int
    can_undo: bool
    deleted: bool
    colors: dict[str, str]  # that its keeper has for the players

    def write(self, facts: Facts) -> None:
        """Keep new facts, as one step that can be undone."""

    def undo(self) -> None:
        """Go back one step."""

    def refresh(self) -> None:
        """Take in what others have written."""


class MemoryLedger:
    """The ledger of a game that is not saved anywhere."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.revision = 0
        self.can_undo = self.deleted = False
        self.colors: dict[str, str] = {}
        self._earlier: list[Facts] = []

    def write(self, facts: Facts) -> None:
        self._earlier.append(self.facts)
        self._become(facts)

    def undo(self) -> None:
        if not self._earlier:
            raise RuleError("scoring.nothing_to_undo")
        self._become(self._earlier.pop())

    def refresh(self) -> None:
        """Nobody else writes here."""

    def _become(self, facts: Facts) -> None:
        self.facts, self.revision, self.can_undo = facts, self.revision + 1, bool(self._earlier)
