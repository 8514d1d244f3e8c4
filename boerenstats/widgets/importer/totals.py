"""The page for typing in the final totals of many evenings."""

import datetime as dt
from typing import Any, NamedTuple

from boerenstats.club import Club
from boerenstats.club.importing.outcomes import Offer
from boerenstats.scoring import Game, RuleError
from boerenstats.scoring.dates import date_cell
from boerenstats.scoring.names import clean_names, name_key
from boerenstats.sheets import SheetError
from boerenstats.sheets.cells.grid import letters_of
from boerenstats.widgets.importer.typed import TypedPage
from boerenstats.widgets.screen import Fields, Host, Page, action, typed_number

_ROWS_AT_A_TIME = 10
_FEWEST_COLUMNS, _REGULARS = 4, 6


class _Row(NamedTuple):
    days: tuple[dt.date | None, ...]  # the ways to read its date
    totals: dict[str, int]


class TotalsPage(TypedPage):
    """A row for each game, and a column for each player."""

    template = "widgets/importer/totals.html"
    kept = ("form", "rows", "columns", "_choices")

    def __init__(self, host: Host, club: Club, start: Page) -> None:
        super().__init__(host, club, start)
        regulars = club.players(retired=False)[:_REGULARS]
        self.form = {f"name-{column}": name for column, name in enumerate(regulars)}
        self.rows, self.columns = _ROWS_AT_A_TIME, max(len(regulars), _FEWEST_COLUMNS)
        self.knows_names = bool(regulars)
        self.refused: int | None = None  # the row that could not be taken
        self._games: dict[int, _Row] = {}  # as they were last checked, by row

    def context(self) -> dict[str, Any]:
        return {"form": self.form}

    def keep_edits(self, edited: Fields) -> None:
        super().keep_edits(edited)
        for row in range(self.rows):
            if f"day-{row}" in edited:
                self._choices.pop(f"date-{row}", None)

    def day(self, row: int) -> str:
        """A game's date as it was last typed, here or in looking the games over."""
        return str(self._choices.get(f"date-{row}", self._typed("day", row)))

    @action
    def add_rows(self) -> None:
        self.rows += _ROWS_AT_A_TIME

    @action
    def add_column(self) -> None:
        self.columns += 1

    @action
    def back(self) -> None:
        self.host.open(self.start)

    @action
    def check(self) -> None:
        self.refused, rows = None, range(self.rows)
        used = [c for c in range(self.columns) if any(self._typed("total", r, c) for r in rows)]
        if not used:
            raise SheetError("importer.nothing_typed")
        if not all(self._typed("name", column) for column in used):
            raise SheetError("importer.name_above")
        names = clean_names(self._typed("name", column) for column in used)
        games = [[self.day(r), *(self._typed("total", r, c) for c in used)] for r in rows]
        self._games = {
            row: self._checked(row, day, dict(zip(names, totals, strict=True)))
            for row, (day, *totals) in enumerate(games)
            if day or any(totals)
        }
        games.sort(key=lambda game: bool(game[0]))  # an empty date would be the one above it
        layout = {letters_of(at): [name, "final"] for at, name in enumerate(names, 1)}
        sheet = [["date", *names], *filter(any, games)]
        self._review(sheet, {"A": "date", "1": None} | layout, game_rows=self._rows_of)

    def _rows_of(self, offers: list[Offer]) -> list[int]:
        """The row of each game. The reader gives them by date, and equal ones as they stand."""
        left, rows = dict(self._games), []
        for facts in (offer.facts for offer in offers):
            totals = {name_key(player): total for player, total in facts.totals.items()}
            alike = [row for row, game in left.items() if game.totals == totals]
            same_day = [row for row in alike if facts.date in left[row].days]
            rows.append([*same_day, *alike, *left][0])
            del left[rows[-1]]
        return rows

    def _typed(self, *field: object) -> str:
        return str(self.form.get("-".join(map(str, field)), "")).strip()

    def _checked(self, row: int, day: str, totals: dict[str, str]) -> _Row:
        """A sheet's odd cell is only reported. One that was just typed is better mended."""
        dated, numbers = date_cell(day), {p: typed_number(total) for p, total in totals.items()}
        try:
            if day and not dated:
                raise SheetError("importer.not_a_date", text=day)
            Game(totals).record_totals(numbers)
        except (RuleError, SheetError) as refusal:
            self.refused = row
            raise SheetError("importer.in_row", row=row + 1, cause=refusal) from None
        played = {name_key(player): n for player, n in numbers.items() if n is not None}
        return _Row(dated.days if dated else (None,), played)

    def _added(self) -> None:
        names = {field: name for field, name in self.form.items() if field.startswith("name-")}
        super()._added()
        self.form, self.rows, self.knows_names = names, _ROWS_AT_A_TIME, True
