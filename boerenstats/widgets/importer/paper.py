"""A paper sheet: typing an old one into a grid, and printing a blank one."""

import csv
import io
import re
from typing import TYPE_CHECKING, Any

from boerenstats.club import queries
from boerenstats.scoring import Rules
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.points import PRESETS
from boerenstats.scoring.rules import SCHEDULES, check_table_size
from boerenstats.sheets import File, SheetError, blank_page
from boerenstats.widgets.importer.review import Review
from boerenstats.widgets.pad import rules_form
from boerenstats.widgets.screen import action

if TYPE_CHECKING:
    from boerenstats.widgets.importer.form import Importer

SECOND_NUMBERS = ("tricks", "total")  # what stands beside each bid


class Paper:
    """First who played by which rules, then the grid."""

    def __init__(self, form: "Importer") -> None:
        self.form, self.name = form, "paper"
        rules = queries.usual_rules(form._club)
        self.fields = rules_form.fields_of(rules) | {"names": "", "second": "tricks"}
        self.scorings = [*PRESETS, *([] if rules.scoring.name else [rules_form.CUSTOM])]
        self.players: tuple[str, ...] = ()
        self.hands: tuple[int, ...] = ()
        self.rows = 0

    def context(self) -> dict[str, Any]:
        """What the template needs besides `page`."""
        schedules = (*SCHEDULES, rules_form.LISTED)
        return {"form": self.fields, "schedules": schedules, "seconds": SECOND_NUMBERS}

    def remember(self) -> None:
        """Take in the fields of the page."""
        self.fields |= self.form._fields

    def clear(self) -> None:
        """Empty the grid, and keep the players and rules for the next sheet."""
        self.fields = {
            k: v for k, v in self.fields.items() if not k.startswith(("cell-", "cards-"))
        }
        self.name = "paper"

    def _table(self) -> tuple[tuple[str, ...], Rules]:
        self.remember()
        players = clean_names(
            name for name in re.split("[,;]", self.fields["names"]) if name.strip()
        )
        check_table_size(len(players))
        return players, rules_form.rules_of(self.fields)

    @action
    def change(self) -> None:
        self.remember()

    @action
    def print_blank(self) -> None:
        page = blank_page(*self._table(), self.form._words)
        self.form._download("boerenbridge.html", page)
        self.form._tell(self.form._words("importer.print_it"))

    @action
    def to_grid(self) -> None:
        self.players, rules = self._table()
        if (hands := rules.hands(len(self.players))) != self.hands:
            self.hands, self.rows = hands, len(hands)
            self.fields = {k: v for k, v in self.fields.items() if not k.startswith("cards-")}
        self.fields = {f"cards-{row}": cards for row, cards in enumerate(hands)} | self.fields
        self.name = "grid"

    @action
    def to_players(self) -> None:
        self.remember()
        self.name = "paper"

    @action
    def add_row(self) -> None:
        self.remember()
        self.rows += 1

    @action
    def check(self) -> None:
        """The grid goes through the reader as any other sheet does."""
        self.remember()
        second = self.fields["second"]
        rows = [
            [self.fields.get(f"cell-{row}-{column}", "") for column in range(2 * len(self.players))]
            for row in range(self.rows)
        ]
        if not any(map(any, rows)):
            raise SheetError("importer.nothing_typed")
        ended = not self.fields.get("unfinished")
        while ended and not any(rows[-1]):
            rows.pop()
        text = io.StringIO()
        table = csv.writer(text, delimiter="\t")
        table.writerow(["round", "cards", "player", "bid", second])
        for row, cells in enumerate(rows):
            for seat, player in enumerate(self.players):
                table.writerow(
                    [
                        row + 1,
                        self.fields.get(f"cards-{row}", ""),
                        player,
                        *cells[2 * seat : 2 * seat + 2],
                    ]
                )
        sheet = File.holding(self.form._words("importer.paper_sheet"), text.getvalue())
        rule = str(rules_form.scoring_of(self.fields))
        self.form._turn_to(
            self,
            Review(self.form, [sheet], own_rule=rule, headings=f"round,cards,player,bid,{second}"),
        )
