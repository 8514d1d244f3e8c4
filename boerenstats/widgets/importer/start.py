"""The import form's first page: bringing sheets in, merging names, and taking the club out."""

import datetime as dt
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.sheets import FORMATS, SUFFIXES, File, SheetError, format_of
from boerenstats.widgets.importer.paper import PaperPage
from boerenstats.widgets.importer.review import ReviewPage
from boerenstats.widgets.screen import Host, Page, action


class StartPage(Page):
    """The ways in and out. It keeps what was pasted or typed until that is in the club."""

    template = "widgets/importer/start.html"

    def __init__(self, host: Host, club: Club) -> None:
        super().__init__(host)
        self.club, self.pasted = club, ""
        self._paper: PaperPage | None = None
        self._drawn_at = queries.stamp(club)

    def context(self) -> dict[str, Any]:
        self._drawn_at = queries.stamp(self.club)
        return {
            "near": self.club.near_names(),
            "merges": self.club.merges(),
            "players": sorted(self.club.players(), key=str.casefold),
            "has_games": self._drawn_at.games > 0,
            "accepted": ",".join([*SUFFIXES, ".db"]),
            "formats": FORMATS,
        }

    def follow(self) -> bool:
        return queries.stamp(self.club) != self._drawn_at

    @action
    def take(self, files: list[tuple[str, bytes]]) -> None:
        self._review([File.holding(name, data) for name, data in files])

    @action
    def paste(self) -> None:
        self.pasted = str(self.host.fields.get("pasted", ""))
        if not self.pasted.strip():
            raise SheetError("importer.nothing_pasted")
        self._review([File.holding(self.host.words("sheets.pasted_text"), self.pasted)])

    @action
    def type_in(self) -> None:
        self._paper = self._paper or PaperPage(self.host, self.club, start=self)
        self.host.open(self._paper)

    @action
    def merge(self, name: str = "", into: str = "") -> None:
        name, into = name or self.host.fields["merged"], into or self.host.fields["kept"]
        self.club.merge(name, into)
        self.host.tell(self.host.words("importer.merged", name=name, other=into))

    @action
    def unmerge(self, name: str) -> None:
        self.club.unmerge(name)
        self.host.tell(self.host.words("importer.unmerged", name=name))

    @action
    def export(self, suffix: str) -> None:
        name = f"boerenstats-{dt.date.today()}{suffix}"
        self.host.download(name, queries.exported(self.club, format_of(name), self.host.words))

    def _review(self, files: list[File]) -> None:
        self.host.open(ReviewPage(self.host, self.club, files, back=self, done=self._added))

    def _added(self) -> None:
        self.pasted = ""
        self.host.open(self)
