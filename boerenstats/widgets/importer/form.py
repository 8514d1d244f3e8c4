"""The import form."""

from boerenstats.club import Club
from boerenstats.widgets.importer.start import StartPage
from boerenstats.widgets.screen import PagedScreen, stylesheet


class Importer(PagedScreen):
    """A form to upload, paste or type old score sheets, look them over and add them to a club.

    It also merges names, and has the club's exports and a blank sheet to print. Show it as the
    last line of a notebook cell.
    """

    _css = stylesheet("sheet.css", "widgets/rules_form/rules.css", "widgets/importer/importer.css")

    def __init__(self, club: Club | None = None, *, language: str | None = None) -> None:
        super().__init__(language=language)
        self._host.open(StartPage(self._host, club or Club()))
        self._show()
