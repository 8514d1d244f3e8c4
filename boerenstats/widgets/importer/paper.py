"""A paper sheet: who played by which rules, and then the grid to type it into."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.scoring.names import clean_names, name_key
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
    kept = ("form", "rules.fields")

    def __init__(self, host: Host, club: Club, start: Page) -> None:
        super().__init__(host)
        self.club, self.start = club, start
        self.rules = RulesForm(queries.usual_rules(club))
        self.form: Fields = {"names": "", "second": "tricks"}
        self._grid = GridPage(self)  # one for all visits, so that going back loses no typing

    def context(self) -> dict[str, Any]:
        return {"form": self.form, "seconds": _SECOND_NUMBERS}

    def place(self) -> Place:
        return super().place() | {"grid": self._grid.place()}

    def return_to(self, place: Place) -> None:
        super().return_to(place)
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
        if {"extra", "players"}.intersection(needs_of(rules.scoring)):
            raise SheetError("importer.only_on_the_pad")
        # Wizard's scores tell a round with one void trick from a full one. Others' need not.
        if self.form["second"] == "total" and rules.void_tricks > (rules.scoring.name == "wizard"):
            raise SheetError("importer.void_needs_tricks")
        self._grid.lay_out(players, rules.hands(len(players)))
        self.host.open(self._grid)

    @action
    def back(self) -> None:
        self.host.open(self.start)


class GridPage(TypedPage):
    """A row for each round, and two cells for each player."""

    template = "widgets/importer/grid.html"
    kept = ("form", "players", "hands", "rows", "slips", "_choices", "_owners")

    def __init__(self, paper: PaperPage) -> None:
        super().__init__(paper.host, paper.club, paper.start)
        self.paper = paper
        self.players: list[str] = []
        self.hands: list[int] = []
        self.rows = 0
        self._owners: list[str] = []  # everyone who has had columns, as the cells number them

    @property
    def roles(self) -> tuple[str, str]:
        """The numbers that each player has in a round."""
        return "bid", self.paper.form["second"]

    def context(self) -> dict[str, Any]:
        return {
            "marked": {(number, player) for number, player, _ in self.slips},
            "colors": queries.colors_of(self.club, self.players),
        }

    def lay_out(self, players: tuple[str, ...], hands: tuple[int, ...]) -> None:
        """Fit the grid to this table. Numbers stay with their player, and typed rounds stay."""
        keys = list(map(name_key, players))
        for old, new in _respelt(list(map(name_key, self.players)), keys):
            if new not in self._owners:
                self._owners[self._owners.index(old)] = new
        self._owners += [key for key in keys if key not in self._owners]
        self.players = list(players)
        typed = max((row + 1 for row in range(self.rows) if any(self._cells(row))), default=0)
        self.hands, self.rows = [*hands, *self.hands[len(hands) : typed]], max(len(hands), typed)

    def cell(self, number: int, player: str, role: str) -> str:
        """The name of an input. It is its player's, wherever that player comes to sit."""
        owner = self._owners.index(name_key(player))
        return f"cell-{number - 1}-{2 * owner + self.roles.index(role)}"

    def cards(self, row: int) -> str:
        """A round's hand size: as it was set in the grid, or else by the rules."""
        return str(self.form.get(f"cards-{row}", self.hands[row] if row < len(self.hands) else ""))

    @action
    def back(self) -> None:
        self.host.open(self.paper)

    @action
    def add_row(self) -> None:
        self.rows += 1

    @action
    def check(self) -> None:
        headings = ["round", "cards", "trump", "player", *self.roles]
        self._choices["own_rule"] = str(self.paper.rules.scoring())
        layout = dict(zip("ABCDEF", headings, strict=True)) | {"1": None}
        self._review([headings, *self._entries()], layout, rules=self.paper.rules.rules())

    def _cells(self, row: int) -> list[str]:
        names = (self.cell(row + 1, player, role) for player in self.players for role in self.roles)
        return [self.form.get(name, "") for name in names]

    def _entries(self) -> Iterator[list[object]]:
        """A line for each player in each round. Empty rounds at the end count only if to come."""
        rows = list(map(self._cells, range(self.rows)))
        if not any(map(any, rows)):
            raise SheetError("importer.nothing_typed")
        while not self.form.get("unfinished") and not any(rows[-1]):
            rows.pop()
        rules = self.paper.rules.rules()
        for row, cells in enumerate(rows):
            cards, trump = self.cards(row), fixed_trump(rules, row + 1, self.rows)
            for seat, player in enumerate(self.players):
                yield [row + 1, cards, trump, player, *cells[2 * seat : 2 * seat + 2]]


def _respelt(before: list[str], after: list[str]) -> Iterator[tuple[str, str]]:
    """Each name that was corrected: to one that is much like it, or in the very same seat."""
    gone = [name for name in before if name not in after]
    new = [name for name in after if name not in before]
    for old in gone:
        seat = before.index(old)
        in_its_seat = after[seat : seat + 1] if len(after) == len(before) else []
        for name in [*get_close_matches(old, new), *in_its_seat]:
            if name in new:
                new.remove(name)
                yield old, name
                break
