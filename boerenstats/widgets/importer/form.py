"""The import form."""

from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.widgets.importer.start import StartPage
from boerenstats.widgets.screen import PagedScreen, Place, stylesheet


class Importer(PagedScreen):
    """A form to upload, paste or type old score sheets, look them over and add them to a club.

    It also merges names, and has the club's exports and a blank sheet to print. Show it as the last
    line of a notebook cell.

    Args:
        club: A `Club`, or the path of a club file; by default your own.
        language: "en" or "nl"; by default the one that was chosen.

    >>> form = bs.Importer(bs.Club("family/club.db"), language="nl")
    """

    _css = stylesheet(
        "sheet.css",
        "cells.css",
        "widgets/rules_form/rules.css",
        "widgets/paper/paper.css",
        "widgets/importer/importer.css",
    )

    def __init__(self, club: ClubOrPath | None = None, *, language: str | None = None) -> None:
        club = given_club(club, "club")
        super().__init__(language=language)
        self._start = StartPage(self._host, club)
        self._host.open(self._start)
        self._show()

    def _place(self) -> Place:
        return self._start.place() | {"open": self._host.page.place()["page"]}

    def _return_to(self, place: Place) -> None:
        self._start.return_to(place)
