"""The page that shows a sheet as a grid, on which the user taps what each column or row is."""

from collections.abc import Callable
from typing import Any

from boerenstats.sheets import NUMBERS, OF_A_ROUND, Finding, Grid, SheetError, load
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import address, column_index
from boerenstats.sheets.cells.values import is_blank, numbers_in
from boerenstats.sheets.cells.vocabulary import MARKS, role_of
from boerenstats.widgets.importer.sources import Sources
from boerenstats.widgets.screen import Page, Place, action, move

ROWS_SHOWN, _COLUMNS_SHOWN = 40, 130  # the largest table has 40 players, with three numbers each
_IN_ONE_CELL = ("bid tricks", "bid points", "bid total", "bid tricks points", "bid tricks total")
_USUAL = ("bid", "tricks", "points", "total", "final", "round", "cards", "date", "player")
_RARER = (
    *_IN_ONE_CELL,
    *(role for role in (*NUMBERS, *OF_A_ROUND) if role not in _USUAL),
    "name",
)


def lines_of(grid: Grid, top: int = 0) -> tuple[list[str], list[str]]:
    """The letters of the columns that are shown, and the numbers of the rows from `top` on."""
    letters = [address(0, at)[:-1] for at in range(min(grid.width, _COLUMNS_SHOWN))]
    return letters, [str(at + 1) for at in range(top, min(top + ROWS_SHOWN, len(grid.rows)))]


def cells_of(findings: list[Finding], file: str) -> set[str]:
    """The addresses that the findings about one file point at."""
    about = (found for found in findings if found.file == file)
    return {cell for found in about for cell in found.cells or [found.cell or ""]}


class LayoutPage(Page):
    """A line is a column or a row. Once one has been named, the next is up.

    All that was tapped is in the review's choices, so that it outlives a reload as they do.
    """

    template = "widgets/importer/layout.html"

    def __init__(
        self, review: Page, sources: Sources, findings: list[Finding], done: Callable[[], None]
    ) -> None:
        super().__init__(review.host)
        self._review, self._sources, self._done = review, sources, done
        self.state: dict[str, Any] = sources.choices["explaining"]
        self.file: str = self.state["file"]
        self.grids, self._marked = sources.grids(self.file), cells_of(findings, self.file)
        if not self.grids:
            del sources.choices["explaining"]
            raise SheetError("importer.no_cells", file=self.file)
        self._as_read = sources.said(self.file).get("layout") or {}
        start = {"layout": dict(self._as_read), "line": "A", "cell": ""} | self._start()
        self.state |= start | self.state

    @property
    def grid(self) -> Grid:
        """The tab that is shown."""
        return self.grids[int(self.state["tab"])]

    def place(self) -> Place:
        return self._review.place()

    def moment(self) -> str:
        return f"{self.file} {self.state['tab']} {self.state['line']}"

    def context(self) -> dict[str, Any]:
        return self.state | {
            "lines": lines_of(self.grid, self.state["top"]),
            "whose": self._whose(),
            "marked": self._marked if self.state["layout"] == self._as_read else set(),
            "usual": _USUAL,
            "rarer": _RARER,
            "roles": (*NUMBERS, *OF_A_ROUND, "player"),
            "step": ROWS_SHOWN,
        }

    @action
    def pick(self, line: str) -> None:
        self.state |= {"line": line, "cell": ""}

    @action
    def choose_tab(self) -> None:
        self.state |= {"tab": int(self.host.fields["tab"]), "top": 0, "line": "A"}

    @action
    def leaf(self, top: int) -> None:
        self.state["top"] = max(0, min(int(top), len(self.grid.rows) - 1))
        self.pick("A")

    @move
    def say(self, role: str) -> None:
        """Name the line: as a `role`, several with spaces between, only a "name", or "ignore"."""
        name, roles = self.host.fields.get("whose", "").strip(), role.split()
        if role == "name" and not name:
            raise SheetError("importer.name_first")
        own = [name] * bool(name) + roles * (role != "name")
        meaning = own if roles[0] in (*NUMBERS, "name") else None if role == "ignore" else role
        self.state["layout"][self.grid.prefix + self.state["line"]] = meaning
        for lines in lines_of(self.grid, self.state["top"]):
            if self.state["line"] in lines[:-1]:
                self.pick(lines[lines.index(self.state["line"]) + 1])

    @move
    def clear(self) -> None:
        self.state["layout"].pop(self.grid.prefix + self.state["line"], None)

    @action
    def clear_all(self) -> None:
        self.state |= {"layout": {}, "line": "A"}

    @action
    def read(self) -> None:
        """A layout that is refused stays on this page, to be mended."""
        layout = self.state["layout"] or None
        options = self._sources.options(self.file, layout=layout)
        if layout:
            load(self._sources.named(self.file), options)
        self._sources.said(self.file)["layout"] = layout
        self._done()
        self.back()

    @action
    def back(self) -> None:
        del self._sources.choices["explaining"]
        self.host.open(self._review)

    def _start(self) -> dict[str, Any]:
        """The tab and the page of rows with the cell that was asked for."""
        tab, _, cell = str(self.state.get("cell") or "").rpartition("!")
        row = int("".join(filter(str.isdecimal, cell.partition(":")[0])) or 1) - 1
        at = next((at for at, grid in enumerate(self.grids) if grid.tab == tab), 0)
        return {"tab": at, "top": row - row % ROWS_SHOWN}

    def _whose(self) -> str:
        """The name to offer for the line: what was said, or else what heads it."""
        line, layout = self.state["line"], self.state["layout"]
        if isinstance(said := layout.get(self.grid.prefix + line), list):
            return "" if said[0] in NUMBERS else str(said[0])
        for key, meaning in layout.items():
            crosses = key[-1].isdecimal() != line.isdecimal()
            named = isinstance(meaning, list) and meaning[0] not in NUMBERS
            if key.startswith(self.grid.prefix) and (meaning == "player" or (named and crosses)):
                return ""  # the names are elsewhere
        if not line.isdecimal():
            return _heading(self.grid, column_index(line))
        across = {_heading(self.grid, at) for at in range(min(self.grid.width, _COLUMNS_SHOWN))}
        return (
            "" if sum(map(is_name, across)) > 1 else _heading(self.grid.transposed(), int(line) - 1)
        )


def _heading(grid: Grid, column: int) -> str:
    """The name above a column's numbers. One over several columns stands in the first of them."""
    names = [""]
    for row in grid.rows[:ROWS_SHOWN]:
        if numbers_in(row[column]) or (row[column].casefold() in MARKS and any(names)):
            return next(filter(None, reversed(names)), "")
        text = next(filter(None, reversed(row[: column + 1])), "")
        if not is_blank(text) and not numbers_in(text):
            names.append(" ".join(word for word in text.split() if not role_of(word)))
    return ""
