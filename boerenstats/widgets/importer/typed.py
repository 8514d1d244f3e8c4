"""What the pages for typing share: their cells go through the reader, as any other sheet."""

import csv
import io
from collections.abc import Iterable
from functools import partial
from typing import Any

from boerenstats.club import Club
from boerenstats.sheets import File
from boerenstats.widgets.importer.review import ReviewPage
from boerenstats.widgets.importer.sources import Sources
from boerenstats.widgets.screen import Fields, Host, Page, Place


class TypedPage(Page):
    """A table of inputs. It keeps what was typed until that is in the club."""

    def __init__(self, host: Host, club: Club, start: Page) -> None:
        super().__init__(host)
        self.club, self.start = club, start
        self.form: Fields = {}
        self.slips: list[tuple[int, str | None, str]] = []  # round, player and text, last found
        self._choices: Fields = {}  # such as its date and label, from looking it over

    def reopen(self, place: Place, shown: str) -> None:
        """Take back what was typed before a reload, and show it or its review if that was shown."""
        self.return_to(place)
        if shown == self.template:
            self.host.open(self)
        elif shown == f"review of {self.template}":
            self.check()

    def keep_edits(self, edited: Fields) -> None:
        self.form |= edited

    def check(self) -> None:
        """Open the review of what was typed."""
        raise NotImplementedError

    def _review(
        self, rows: Iterable[Iterable[object]], layout: dict[str, Any], **known: Any
    ) -> None:
        """Review these rows, which have this `layout`. `known` is the rest of their `Sources`."""
        csv.writer(text := io.StringIO(), delimiter="\t").writerows(rows)
        sheet = File.holding(self.host.words("importer.paper_sheet"), text.getvalue())
        sources = Sources([sheet], self._choices, layout=layout, **known)
        back = partial(self.host.open, self)
        review = ReviewPage(
            self.host, self.club, sources, back=back, done=self._added, typed=self.template
        )
        found = review.delivery.reading.findings
        self.slips = [(f.round, f.player, self.host.words.say(f.message)) for f in found if f.round]
        review.show()

    def _added(self) -> None:
        self.form, self.slips, self._choices = {}, [], {}
        self.host.open(self.start)
