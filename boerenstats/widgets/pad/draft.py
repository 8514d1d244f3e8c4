"""What the user has changed of a game in a form, while other pages may change it too."""

from dataclasses import dataclass, field
from typing import Any

from boerenstats.scoring import StaleError
from boerenstats.widgets.screen import Fields


@dataclass
class Draft:
    """Changes by field, each with the value that it was made to. Other fields follow the game.

    >>> draft = Draft()
    >>> draft.put("bid of Anna", was="1", now="2")
    >>> draft.over({"bid of Anna": "1", "bid of Bram": "3"})
    {'bid of Anna': '2', 'bid of Bram': '3'}
    """

    edits: dict[str, list[Any]] = field(default_factory=dict)
    given_up: dict[str, list[Any]] = field(default_factory=dict)  # a late tap brings them again
    refusals: int = 0  # a page names its stage by this, so that a double tap cannot pass over one

    def put(self, name: str, *, was: object, now: object) -> None:
        """Note a change. One that goes back to the first value is none."""
        was = self.edits.pop(name, [was])[0]
        if now != was and [was, now] != self.given_up.get(name):
            self.edits[name] = [was, now]

    def over(self, stored: Fields) -> Fields:
        """What the form shows."""
        return stored | {name: now for name, (_, now) in self.edits.items()}

    def changes(self, stored: Fields) -> Fields:
        """What is to be saved. If some of it was also changed elsewhere, that part is given up."""
        lost = [name for name, values in self.edits.items() if stored.get(name) not in values]
        if lost:
            self.given_up = {name: self.edits.pop(name) for name in lost}
            self.refusals += 1
            raise StaleError("pad.changed_meanwhile")
        return {name: now for name, (_, now) in self.edits.items() if now != stored.get(name)}
