"""The import form's first page: bringing sheets in, merging names, and taking the club out."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.sheets import FORMATS, SUFFIXES, File, SheetError, format_of
from boerenstats.widgets.importer.paper import PaperPage
from boerenstats.widgets.importer.review import ReviewPage
from boerenstats.widgets.importer.sources import Sources
from boerenstats.widgets.importer.totals import TotalsPage
from boerenstats.widgets.importer.uploads import Upload, clear_abandoned
from boerenstats.widgets.screen import Fields, Host, Page, Place, action


class StartPage(Page):
    """The ways in and out. It keeps what was pasted or typed until that is in the club."""

    template = "widgets/importer/start.html"
    kept = ("pasted", "names", "_choices", "_upload_choices")

    def __init__(self, host: Host, club: Club) -> None:
        super().__init__(host)
        self.club, self.pasted = club, ""
        self._choices: Fields = {}  # about the pasted sheet
        self._upload: Upload | None = None
        self._upload_choices: Fields = {}
        self.names: Fields = {}  # the two that are picked to be merged
        self._merged = "", ""  # the latest two that were, for the second half of a double tap
        self._paper: PaperPage | None = None
        self._totals: TotalsPage | None = None
        self._drawn_at = queries.stamp(club)
        clear_abandoned()

    def context(self) -> dict[str, Any]:
        self._drawn_at = queries.stamp(self.club)
        return {
            "near": self.club.near_names(),
            "merges": self.club.merges(),
            "players": sorted(self.club.players(), key=str.casefold),
            "has_games": self._drawn_at.games > 0,
            "accepted": ",".join([*SUFFIXES, ".db", ".zip"]),
            "formats": FORMATS,
        }

    def keep_edits(self, edited: Fields) -> None:
        if (pasted := str(edited.get("pasted", self.pasted))) != self.pasted:
            self.pasted, self._choices = pasted, {}
        self.names |= {field: edited[field] for field in ("merged", "kept") if field in edited}

    def follow(self) -> bool:
        return queries.stamp(self.club) != self._drawn_at

    def place(self) -> Place:
        return super().place() | {
            "paper": self._paper and self._paper.place(),
            "totals": self._totals and self._totals.place(),
            "upload": self._upload and self._upload.place(),
        }

    def return_to(self, place: Place) -> None:
        """Take back all that was uploaded, pasted and typed, and show the page that was `open`."""
        super().return_to(place)
        self.host.open(self)
        if place["paper"]:
            self._paper = PaperPage(self.host, self.club, start=self)
            self._paper.return_to(place["paper"] | {"open": place["open"]})
        if place["totals"]:
            self._totals = TotalsPage(self.host, self.club, start=self)
            self._totals.reopen(place["totals"], place["open"])
        if place["open"] == "pasted":
            self._review_pasted()
        if place["open"] == "uploaded":
            try:
                self._review_upload(Upload.at(place["upload"]))
            except SheetError as gone:
                self.host.tell(gone, "warning")

    def resume(self) -> None:
        """Come back from a review. An upload is of no more use then."""
        if self._upload:
            self._upload.discard()
        self._upload, self._upload_choices = None, {}
        self.host.open(self)

    @action
    def take(self, files: list[tuple[str, bytes]]) -> None:
        self.resume()
        self._review_upload(Upload.of(files))

    @action
    def paste(self) -> None:
        if not self.pasted.strip():
            raise SheetError("importer.nothing_pasted")
        self._review_pasted()

    @action
    def type_in(self) -> None:
        self._paper = self._paper or PaperPage(self.host, self.club, start=self)
        self.host.open(self._paper)

    @action
    def type_totals(self) -> None:
        self._totals = self._totals or TotalsPage(self.host, self.club, start=self)
        self.host.open(self._totals)

    @action
    def keep_apart(self, name: str, other: str) -> None:
        self.club.keep_apart(name, other)
        self.host.tell(self.host.words("importer.kept_apart", name=name, other=other))

    @action
    def merge(self, name: str = "", into: str = "") -> None:
        name, into = name or self.names.get("merged", ""), into or self.names.get("kept", "")
        merged = self.club.merges().items()
        if not (name or into) and self._merged in merged:
            name, into = self._merged
        if not (name and into):
            raise SheetError("importer.pick_two_names")
        if (name, into) not in merged:
            self.club.merge(name, into)
        self.names, self._merged = {}, (name, into)
        self.host.tell(self.host.words("importer.merged", name=name, other=into))

    @action
    def unmerge(self, name: str) -> None:
        if name in self.club.merges():
            self.club.unmerge(name)
        self.host.tell(self.host.words("importer.unmerged", name=name))

    @action
    def export(self, suffix: str) -> None:
        name = f"boerenstats-{dt.date.today()}{suffix}"
        self.host.download(name, queries.exported(self.club, format_of(name), self.host.words))

    def _review_upload(self, upload: Upload) -> None:
        self._upload = upload
        self._review(upload.files(), self._upload_choices, done=self.resume)

    def _review_pasted(self) -> None:
        sheet = File.holding(self.host.words("sheets.pasted_text"), self.pasted)
        self._review([sheet], self._choices, done=self._pasted_added)

    def _review(self, files: list[File], choices: Fields, done: Callable[[], None]) -> None:
        sources = Sources(files, choices)
        ReviewPage(self.host, self.club, sources, back=self.resume, done=done).show()

    def _pasted_added(self) -> None:
        self.pasted, self._choices = "", {}
        self.resume()
