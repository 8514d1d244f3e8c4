"""The page that lists a club's competitions."""

from typing import Any

from boerenstats.club import Club, queries
from boerenstats.widgets.screen import Host, Page


class ListPage(Page):
    """Competitions to open or to restore, the newest first, and the ways to start one."""

    template = "widgets/competition/list.html"

    def __init__(self, host: Host, club: Club) -> None:
        super().__init__(host)
        self._club = club
        self._drawn_at: object = None

    def context(self) -> dict[str, Any]:
        self._drawn_at = queries.results_stamp(self._club)
        kept, deleted = (self._club.competitions(deleted=gone) for gone in (False, True))
        return {
            "kept": kept.to_dict("records")[::-1],
            "deleted": deleted.to_dict("records")[::-1],
            "club": self._club.name,
        }

    def follow(self) -> bool:
        return queries.results_stamp(self._club) != self._drawn_at
