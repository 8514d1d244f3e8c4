"""A paper sheet: who played by which rules, and then the grid to type it into."""

import re
from collections.abc import Iterator
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.points import needs_of
from boerenstats.scoring.rules import check_table_size, fixed_trump
from boerenstats.sheets import SheetError, blank_page
from boerenstats.widgets.importer.typed import TypedPage
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import Fields, Host, Page, Place, action

_SECOND_NUMBERS = ("tricks", "total")  # what can stand beside each bid


class PaperPage(Page):
    """The players and the rules, for a blank sheet to print or an old one to type in."""

    template = "widgets/importer/paper.html"
    kept = ("form",)

    def __init__(self, host: Host, club: Club, start: Page) -> None:
        super().__init__(host)
        self.club, self.start = club, start
        self.rules = RulesForm(queries.usual_rules(club))
        self.form: Fields = {"names": "", "second": "tricks"}
        self._grid = GridPage(self)  # one for all visits, so that going back loses no typing

    def context(self) -> dict[str, Any]:
        return {"form": self.form, "seconds": _SECOND_NUMBERS}

    def place(self) -> Place:
        return super().place() | {"rules": dict(self.rules.fields), "grid": self._grid.place()}

    def return_to(self, place: Place) -> None:
        super().return_to(place)
        self.rules.fields |= place["rules"]
        self._grid.reopen(place["grid"], place["open"])
        if place["open"] == self.template:
            self.host.open(self)

    def players(self) -> tuple[str, ...]:
        """The names that were typed."""
        typed = re.split("[,;]", self.form["names"])
        players = clean_names(name for name in typed if name.strip())
        check_table_size(len(players))
        return players

    def keep_edits(self, edited: Fields) -> None:
        self.form |= {name: edited[name] for name in self.form.keys() & edited}
        self.rules.take(edited)

    @action
    def change(self, **chosen: str) -> None:
        self.rules.take(chosen)

    @action
    def print_blank(self) -> None:
        sheet = blank_page(self.players(), self.rules.rules(), self.host.words)
        self.host.download("boerenbridge.html", sheet)
        self.host.tell(self.host.words("importer.print_it"))

    @action
    def to_grid(self) -> None:
        players, rules = self.players(), self.rules.rules()
        if rules.void_tricks or {"extra", "players"}.intersection(needs_of(rules.scoring)):
            raise SheetError("importer.only_on_the_pad")
        self._grid.lay_out(players, rules.hands(len(players)))
        self.host.open(self._grid)

    @action
    def back(self) -> None:
        self.host.open(self.start)


class GridPage(TypedPage):
    """A row for each round, and two cells for each player."""

    template = "widgets/importer/grid.html"
    kept = ("form", "players", "hands", "rows", "slips", "_choices")

    def __init__(self, paper: PaperPage) -> None:
        super().__init__(paper.host, paper.club, paper.start)
        self.paper = paper
        self.players: list[str] = []
        self.hands: list[int] = []
        self.rows = 0

    def context(self) -> dict[str, Any]:
        marked = {(number, player) for number, player, _ in self.slips}
        return {"form": self.form, "roles": ("bid", self.paper.form["second"]), "marked": marked}

    def lay_out(self, players: tuple[str, ...], hands: tuple[int, ...]) -> None:
        """Fit the grid to this table. Other hands than before replace the sizes that were set."""
        if list(hands) != self.hands:
            self.form = {k: v for k, v in self.form.items() if not k.startswith("cards-")}
            self.rows = len(hands)
        self.players, self.hands = list(players), list(hands)
        self.form = {f"cards-{row}": cards for row, cards in enumerate(hands)} | self.form

    @action
    def back(self) -> None:
        self.host.open(self.paper)

    @action
    def add_row(self) -> None:
        self.rows += 1

    def review(self) -> None:
        headings = ["round", "cards", "trump", "player", "bid", self.paper.form["second"]]
        self._choices["own_rule"] = str(self.paper.rules.scoring())
        self._review([headings, *self._entries()], columns=headings)

    def _entries(self) -> Iterator[list[object]]:
        """A line for each player in each round. Empty rounds at the end count only if to come."""
        columns = range(2 * len(self.players))
        rows = [[self.form.get(f"cell-{r}-{c}", "") for c in columns] for r in range(self.rows)]
        if not any(map(any, rows)):
            raise SheetError("importer.nothing_typed")
        while not self.form.get("unfinished") and not any(rows[-1]):
            rows.pop()
        rules = self.paper.rules.rules()
        for row, cells in enumerate(rows):
            cards, trump = self.form.get(f"cards-{row}", ""), fixed_trump(rules, row + 1, self.rows)
            for seat, player in enumerate(self.players):
                yield [row + 1, cards, trump, player, *cells[2 * seat : 2 * seat + 2]]
