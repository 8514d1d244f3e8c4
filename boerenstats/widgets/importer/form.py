"""The import form, and its first page: bringing sheets in and taking the club out."""

import datetime as dt
from typing import Any

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.sheets import FORMATS, SUFFIXES, File, SheetError, format_of
from boerenstats.text import render
from boerenstats.widgets.importer.paper import Paper
from boerenstats.widgets.importer.review import Review
from boerenstats.widgets.screen import Screen, action, stylesheet


class Importer(Screen):
    """A form to upload, paste or type old score sheets, look them over and add them to a club.

    It also merges names, and has the club's exports and a blank sheet to print.

    >>> form = bs.Importer(bs.Club(), language="nl")
    """

    _css = stylesheet("sheet.css", "widgets/importer/importer.css")

    def __init__(self, club: Club | None = None, *, language: str | None = None) -> None:
        super().__init__(language=language)
        self._club = club or Club()
        self._open: list[Paper | Review] = []  # the pages over the first, the latest last
        self._paper: Paper | None = None  # kept, so that going back loses no typing
        self._pasted = ""
        self._turns = 0
        self._seen = self._stamp()
        self._show()

    def _draw(self) -> Markup:
        if self._open:
            page = self._open[-1]
            return render(
                f"widgets/importer/{page.name}.html", self._words, page=page, **page.context()
            )
        self._seen = self._stamp()
        context: dict[str, Any] = {
            "near": self._club.near_names(),
            "merges": self._club.merges(),
            "players": sorted(self._club.players(), key=str.casefold),
            "has_games": self._seen[0] > 0,
        }
        accepted = ",".join(SUFFIXES)
        return render(
            "widgets/importer/start.html",
            self._words,
            **context,
            pasted=self._pasted,
            accepted=accepted,
            formats=FORMATS,
        )

    def _moment(self) -> str:
        return str(self._turns)

    def _follow(self) -> bool:
        return not self._open and self._stamp() != self._seen

    def _actors(self) -> tuple[object, ...]:
        return (*self._open[-1:], self)

    def _stamp(self) -> tuple[int, int]:
        return queries.stamp(self._club)

    def _turn_to(self, *pages: Paper | Review) -> None:
        self._open, self._turns = list(pages), self._turns + 1

    def _finish(self) -> None:
        """Start afresh, now that what was pasted or typed is in the club."""
        if self._paper in self._open and self._paper:
            self._paper.clear()
        self._pasted = ""
        self._turn_to()

    @action
    def _back(self) -> None:
        if self._open:
            self._open[-1].remember()
        self._turn_to(*self._open[:-1])

    @action
    def _take(self, files: list[tuple[str, bytes]]) -> None:
        self._turn_to(Review(self, [File.holding(name, data) for name, data in files]))

    @action
    def _paste(self) -> None:
        self._pasted = str(self._fields.get("pasted", ""))
        if not self._pasted.strip():
            raise SheetError("importer.nothing_pasted")
        self._turn_to(Review(self, [File.holding(self._words("sheets.pasted_text"), self._pasted)]))

    @action
    def _type_in(self) -> None:
        self._paper = self._paper or Paper(self)
        self._turn_to(self._paper)

    @action
    def _merge(self, name: str = "", into: str = "") -> None:
        name, into = name or self._fields["merged"], into or self._fields["kept"]
        self._club.merge(name, into)
        self._tell(self._words("importer.merged", name=name, other=into))

    @action
    def _unmerge(self, name: str) -> None:
        self._club.unmerge(name)
        self._tell(self._words("importer.unmerged", name=name))

    @action
    def _export(self, suffix: str) -> None:
        name = f"boerenstats-{dt.date.today()}{suffix}"
        self._download(name, queries.exported(self._club, format_of(name), self._words))
