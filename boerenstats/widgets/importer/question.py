"""The page that shows a sheet as it would be read, to say yes to or to change."""

import datetime as dt
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from boerenstats.club.importing.outcomes import offers_in
from boerenstats.club.inquiry import Inquiry, Plain
from boerenstats.scoring.points import Scoring
from boerenstats.sheets import NUMBERS, OF_A_ROUND, Finding, SheetError, marking
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.marking import ROWS_SHOWN, Table, name_and_roles
from boerenstats.text import BoerenstatsError
from boerenstats.widgets.screen import Fields, Page, Place, action, move

_GAMES_SHOWN = 3
_IN_ONE_CELL = ("bid tricks", "bid points", "bid total", "bid tricks points", "bid tricks total")
_ALL = (*NUMBERS, *_IN_ONE_CELL, *OF_A_ROUND, "player", "name", "number")
# What is offered first for a line that runs as the players' do, and for one that crosses those.
_ALONG = ("bid", "tricks", "points", "total", "final", "ignore", "round", "cards", "date")
_ACROSS = ("usual", "ignore", "game", "final")


class QuestionPage(Page):
    """A line is a column or a row. The totals follow each change, and Yes makes it the answer.

    All that was tapped is in `state`, which the `review` keeps through a reload. That has the
    `file` to show, the `others` that share its question, and perhaps a `cell` to go to.
    `done` is called with whether the question was answered.
    """

    template = "widgets/importer/question.html"

    def __init__(
        self,
        review: Page,
        inquiry: Inquiry,
        state: Fields,
        findings: list[Finding],
        done: Callable[[bool], None],
    ) -> None:
        super().__init__(review.host)
        self._review, self.inquiry, self.state, self._done = review, inquiry, state, done
        self.file: str = state["file"]
        self.question = next((q for q in inquiry.open if self.file in q.files), None)
        self.doubts = self.question.doubts if self.question else []
        if not self.question:  # what was answered before can be changed as easily
            self.doubts = inquiry.doubts_about(self.file)
        self._start = inquiry.layout_of(self.file)
        self._lay(state.get("layout", self._start))
        if not self.tables and not self.question:
            raise SheetError("asking.no_cells", file=self.file)
        own = self.doubts + [found for found in findings if found.file == self.file]
        self._doubted = [cell for found in own for cell in found.cells or [found.cell] if cell]
        self.first = str(state.get("cell") or next(iter(self._doubted), "")).partition(":")[0]
        state |= {"line": "", "alike": True} | self._around(self.first) | state

    @property
    def layout(self) -> Plain:
        """The layout as it is on the page."""
        return dict(self.state["layout"])

    @property
    def table(self) -> Table:
        """The table that is shown."""
        return self.tables[min(self.state["table"], len(self.tables) - 1)]

    @property
    def of_the_rule(self) -> bool:
        """Whether the question is by which rule to score."""
        return self.question is not None and self.question.layout is None

    def place(self) -> Place:
        return self._review.place()

    def moment(self) -> str:
        """A late Yes must not answer the next question, nor a late role name another line."""
        return f"{self.file} {self.of_the_rule} {self.state['table']} {self.state['line']}"

    def keep_edits(self, edited: Fields) -> None:
        self.state["alike"] = edited.get("alike", self.state["alike"])

    def context(self) -> dict[str, Any]:
        outcome = self._outcome()
        doubts = {str(doubt.message): doubt for doubt in self.doubts + outcome["doubts"]}
        return (
            self.state
            | outcome
            | (self._choices() if self.state["line"] else {})
            | {
                "doubts": list(doubts.values()),
                "doubted": set(self._doubted),
                "spellings": partial(self.inquiry.spellings, self.file),
                "days_of": _days_of,
                "rules": self.inquiry.rules,
                "step": ROWS_SHOWN,
            }
        )

    @action
    def pick(self, line: str) -> None:
        self.state["line"] = "" if line == self.state["line"] else line
        self.state["typed"] = ""

    @action
    def choose_table(self) -> None:
        self.state |= {"table": int(self.host.fields["table"]), "top": 0, "line": ""}

    @action
    def leaf(self, top: int) -> None:
        self.state |= {"top": max(0, min(int(top), len(self.table.rows) - 1)), "line": ""}

    @move
    def say(self, role: str) -> None:
        """Make the line a `role`, several with spaces between, only a "name", or "ignore"."""
        name, line, roles = (
            self.host.fields.get("whose", "").strip(),
            self.state["line"],
            role.split(),
        )
        if role == "usual":
            others = {key: said for key, said in self.table.said.items() if key != line}
            self._lay(marking.restated(self.layout, self.table, others))
            return
        new: marking.Said = None if role == "ignore" else role
        if role == "name" and not name:
            raise SheetError("asking.name_first")
        if role == "name":
            new = [name]
        elif roles[0] in NUMBERS and (name or len(roles) > 1):
            new = [name, *roles] if name else roles
        self._change(new)

    @move
    def rename(self) -> None:
        """A new name goes to all of a player's lines; that of another player to this one alone."""
        line, name = self.state["line"], self.host.fields["whose"].strip()
        own = {key: name_and_roles(said) for key, said in self.table.said.items()}
        was, self.state["typed"] = own.get(line, ("",))[0], name
        if was and name:
            whole = self.state["alike"] and all(who != name for who, _ in own.values())
            lines = [key for key in own if own[key][0] == was] if whole else [line]
            said = self.table.said | {key: [name, *own[key][1]] for key in lines}
            self._lay(marking.restated(self.layout, self.table, said))

    @action
    def order_days(self, dayfirst: bool) -> None:
        self._lay(self.layout | {"dayfirst": dayfirst})

    @action
    def spell(self, encoding: str) -> None:
        """A layout holds the names, so it is proposed anew."""
        settings = {key: said for key, said in self.layout.items() if key == "dayfirst"}
        self._lay(self.inquiry.proposal(self.file, settings | {"encoding": encoding}))

    @move
    def take_blanks(self, as_misses: bool) -> None:
        self._lay(marking.with_blanks(self.layout, self.table, as_misses=as_misses))

    @action
    def score_by(self) -> None:
        self.state["rule"] = self.host.fields["rule"]

    @move
    def leave_table(self, out: bool) -> None:
        """Leave the table out, or take it back in as it was proposed."""
        table = self.table
        key = table.key or f"{table.grid.address(0, 0)}:{table.corner}"
        proposed = marking.tables_in(self.inquiry.proposal(self.file), [table.grid])
        said = next((other.said for other in proposed if other.corner == table.corner), {})
        self._lay(marking.restated(self.layout, table, {}) | {key: None if out else said})

    @move
    def join_tables(self) -> None:
        """Make one table of the whole tab, with the columns of the one that is shown."""
        grid, said = self.table.grid, self.table.said
        ranges = {table.key for table in self.tables if table.grid is grid}
        kept = {key: value for key, value in self.layout.items() if key not in ranges}
        self._lay(kept | {grid.prefix + line: meaning for line, meaning in said.items()})
        self.state |= self._around(grid.address(0, 0)) | {"line": ""}

    @action
    def start_again(self) -> None:
        self._lay(self.inquiry.proposal(self.file))
        self.state |= {"line": ""} | self._around(self.first)

    @move
    def agree(self) -> None:
        if not self.of_the_rule or self.layout != self._start:
            self.inquiry.answer(self.file, self.layout)
        if self.of_the_rule:
            self.inquiry.choose_rule(self._rule())
        self._done(True)

    @move
    def back(self) -> None:
        self._done(False)

    def _lay(self, layout: Plain) -> None:
        self.tables = marking.tables_in(layout, self.inquiry.grids(self.file, layout))
        self.state["layout"] = layout

    def _change(self, new: marking.Said) -> None:
        line, alike = self.state["line"], bool(self.state["alike"])
        self._lay(marking.changed(self.layout, self.tables, self.table, line, new, alike=alike))

    def _around(self, cell: str) -> dict[str, int]:
        """The table and the page of rows that have this cell."""
        for at, table in enumerate(self.tables):
            if (row := table.place_of(cell)) is not None:
                return {"table": at, "top": row - row % ROWS_SHOWN}
        return {"table": 0, "top": 0}

    def _rule(self) -> Scoring:
        return Scoring.parse(self.state.get("rule") or self.inquiry.rule)

    def _outcome(self) -> dict[str, Any]:
        """The first games that would follow, or else why none does."""
        try:
            reading = self.inquiry.tried(self.file, self.layout or None, self._rule())
            ids = reading.rounds["game"].unique()
            first = reading.rounds[reading.rounds["game"].isin(ids[:_GAMES_SHOWN])]
            games = [offer.facts for offer in offers_in(first)]
        except BoerenstatsError as refusal:
            return {"games": [], "more": 0, "slips": 0, "doubts": [], "refusal": refusal}
        return {
            "games": games,
            "more": len(ids[_GAMES_SHOWN:]),
            "slips": sum(found.kind == "slip" for found in reading.findings),
            "doubts": [doubt for question in reading.questions for doubt in question.doubts],
            "refusal": None,
        }

    def _whose(self) -> str:
        """The name for the line: the one that it has, or that heads it, or the last one given."""
        line, table = self.state["line"], self.table
        names = [name for name, _ in map(name_and_roles, table.said.values()) if name]
        if own := name_and_roles(table.said.get(line))[0] or self.state.get("typed"):
            return str(own)
        if not names or line.isdecimal() != table.turned:
            return ""
        letters, numbers = table.lines()
        cells = [(c, line) for c in letters] if table.turned else [(line, n) for n in numbers]
        return next(filter(is_name, (table.text(*cell) for cell in cells)), names[-1])

    def _choices(self) -> dict[str, Any]:
        """What the picked line is, and can be."""
        line, table = self.state["line"], self.table
        name, roles = name_and_roles(table.said.get(line))
        is_now = " ".join(filter(None, roles)) or ("name" if name else "ignore")
        crosses = table.turned not in (None, line.isdecimal())
        usual = _ACROSS if crosses else _ALONG
        possible = (*NUMBERS, *_IN_ONE_CELL) if crosses else _ALL
        return {
            "whose": self._whose(),
            "crosses": crosses,
            "is_now": is_now if line in table.said else "usual",
            "usual": usual,
            "rarer": [role for role in possible if role not in usual],
        }


def _days_of(doubt: Finding) -> dict[bool, dt.date]:
    """The two ways to read a date, by whether the day comes first."""
    about = doubt.message.fields
    first = int(re.findall(r"\d+", about["text"])[0])
    return {day.day == first: day for day in (about["read"], about["other"])}
