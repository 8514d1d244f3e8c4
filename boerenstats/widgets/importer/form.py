"""The import form."""

import re

from markupsafe import Markup

from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.widgets.felt import felt_for, on_felt
from boerenstats.widgets.importer.start import StartPage
from boerenstats.widgets.screen import Address, PagedScreen, Place, stylesheet


class ImporterForm(PagedScreen):
    """The form behind `bs.Importer`."""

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

    def _draw(self) -> Markup:
        return on_felt(felt_for(self._start.club), super()._draw())

    def _address(self) -> Address:
        return {"page": re.sub(r"widgets/importer/|\.html", "", self._place()["open"])}

    def _visit(self, address: Address) -> None:
        """A review is of what this form holds, so in a new form its address opens the start."""
        page, start = address.get("page", "start"), self._start
        if opens := {"paper": start.type_in, "totals": start.type_totals}.get(page):
            opens()
        elif (page == "pasted" and start.pasted) or (
            page == "uploaded" and start.place()["upload"]
        ):
            start.return_to(start.place() | {"open": page})
        else:
            template = re.sub(r"\w+$", r"widgets/importer/\g<0>.html", page)
            start.return_to(start.place() | {"open": template})

    def _place(self) -> Place:
        return self._start.place() | {"open": self._host.page.place()["page"]}

    def _return_to(self, place: Place) -> None:
        self._start.return_to(place)
