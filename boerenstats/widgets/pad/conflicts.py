"""The page on which the user picks one of two versions that two computers made."""

from typing import Any

from boerenstats.club import Club, queries
from boerenstats.widgets.screen import Host, Page, move


class ConflictsPage(Page):
    """Each conflict, with a button for each of its versions."""

    template = "widgets/pad/conflicts.html"

    def __init__(self, host: Host, club: Club) -> None:
        super().__init__(host)
        self._club, self._drawn_at = club, queries.conflicts_stamp(club)

    def context(self) -> dict[str, Any]:
        self._drawn_at = queries.conflicts_stamp(self._club)
        return {"conflicts": queries.conflicts(self._club)}

    def moment(self) -> str:
        return str(self._drawn_at)  # a double tap must not settle the next one

    def follow(self) -> bool:
        return queries.conflicts_stamp(self._club) != self._drawn_at

    @move
    def pick(self, version: str) -> None:
        self._club.pick(version)
