"""The page for typing in the final totals of many evenings."""

from typing import Any

from boerenstats.club import Club
from boerenstats.scoring import Game, RuleError
from boerenstats.scoring.dates import date_cell
from boerenstats.scoring.names import clean_names
from boerenstats.sheets import SheetError
from boerenstats.sheets.cells.grid import address
from boerenstats.widgets.importer.typed import TypedPage
from boerenstats.widgets.screen import Host, Page, action, typed_number

_ROWS_AT_A_TIME = 10
_FEWEST_COLUMNS, _REGULARS = 4, 6


class TotalsPage(TypedPage):
    """A row for each game, and a column for each player."""

    template = "widgets/importer/totals.html"
    kept = ("form", "rows", "columns", "_choices")

    def __init__(self, host: Host, club: Club, start: Page) -> None:
        super().__init__(host, club, start)
        regulars = club.players()[:_REGULARS]
        self.form = {f"name-{column}": name for column, name in enumerate(regulars)}
        self.rows, self.columns = _ROWS_AT_A_TIME, max(len(regulars), _FEWEST_COLUMNS)
        self.knows_names = bool(regulars)
        self.refused: int | None = None  # the row that could not be taken

    def context(self) -> dict[str, Any]:
        return {"form": self.form}

    @action
    def add_rows(self) -> None:
        self.form |= self.host.fields
        self.rows += _ROWS_AT_A_TIME

    @action
    def add_column(self) -> None:
        self.form |= self.host.fields
        self.columns += 1

    @action
    def back(self) -> None:
        self.form |= self.host.fields
        self.host.open(self.start)

    def review(self) -> None:
        self.refused, rows = None, range(self.rows)
        used = [c for c in range(self.columns) if any(self._typed("total", r, c) for r in rows)]
        if not used:
            raise SheetError("importer.nothing_typed")
        if not all(self._typed("name", column) for column in used):
            raise SheetError("importer.name_above")
        names = clean_names(self._typed("name", column) for column in used)
        games = [[self._typed("day", r), *(self._typed("total", r, c) for c in used)] for r in rows]
        for row, (day, *totals) in enumerate(games):
            if day or any(totals):
                self._check(row, day, dict(zip(names, totals, strict=True)))
        layout = {address(0, at)[:-1]: [name, "final"] for at, name in enumerate(names, 1)}
        self._review(
            [["date", *names], *filter(any, games)], layout={"A": "date", 1: None} | layout
        )

    def _typed(self, *field: object) -> str:
        return str(self.form.get("-".join(map(str, field)), "")).strip()

    def _check(self, row: int, day: str, totals: dict[str, str]) -> None:
        """A sheet's odd cell is only reported. One that was just typed is better mended."""
        try:
            if day and not date_cell(day):
                raise SheetError("importer.not_a_date", text=day)
            Game(totals).record_totals([typed_number(total) for total in totals.values()])
        except (RuleError, SheetError) as refusal:
            self.refused = row
            raise SheetError("importer.in_row", row=row + 1, cause=refusal) from None

    def _added(self) -> None:
        names = {field: name for field, name in self.form.items() if field.startswith("name-")}
        super()._added()
        self.form, self.rows, self.knows_names = names, _ROWS_AT_A_TIME, True
