"""The page that shows a sheet as it would be read, to say yes to or to change."""

import datetime as dt
import re
from collections.abc import Callable
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.club.importing.outcomes import offers_in
from boerenstats.club.inquiry import Inquiry, Plain
from boerenstats.scoring.points import Scoring
from boerenstats.sheets import NUMBERS, OF_A_ROUND, Finding, SheetError, marking
from boerenstats.sheets.marking import ROWS_SHOWN, USUAL, Table, name_and_roles
from boerenstats.text import BoerenstatsError
from boerenstats.widgets.screen import Fields, Page, Place, action, move

_GAMES_SHOWN = 3
_IN_ONE_CELL = ("bid tricks", "bid points", "bid total", "bid tricks points", "bid tricks total")
_ALL = (*NUMBERS, *_IN_ONE_CELL, *OF_A_ROUND, "player", "name", "number")
# What is offered first for a line that runs as the players' do, and for one that crosses those.
_ALONG = ("bid", "tricks", "points", "total", "final", "ignore", "round", "cards", "date")
_ACROSS = (USUAL, "ignore", "game", "final")


class QuestionPage(Page):
    """A line is a column or a row. A tap leaves it out or takes it in, and offers what else it is.

    The totals follow each change, and Yes makes it the answer.

    All that was tapped is in `state`, which the `review` keeps through a reload. That has the
    `file` to show, the `others` that share its question, and perhaps a `cell` to go to.
    `done` is called with whether the question was answered.
    """

    template = "widgets/importer/question.html"

    def __init__(
        self,
        review: Page,
        club: Club,
        inquiry: Inquiry,
        state: Fields,
        findings: list[Finding],
        done: Callable[[bool], None],
    ) -> None:
        super().__init__(review.host)
        self._review, self.inquiry, self.state, self._done = review, inquiry, state, done
        self._club = club
        self.file: str = state["file"]
        self.question = next((q for q in inquiry.open if self.file in q.files), None)
        # What was answered before can be changed as easily.
        self.doubts = self.question.doubts if self.question else inquiry.doubts_about(self.file)
        self._start = inquiry.layout_of(self.file)
        self._lay(state.get("layout", self._start))
        if not self.tables and not self.question:
            raise SheetError("asking.no_cells", file=self.file)
        own = [*self.doubts, *(found for found in findings if found.file == self.file)]
        self._doubted = [cell for found in own for cell in found.cells or [found.cell] if cell]
        self.first = str(state.get("cell") or next(iter(self._doubted), "")).partition(":")[0]
        state |= {"line": "", "alike": True, "was": {}} | self._around(self.first) | state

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
        doubts = {str(doubt.message): doubt for doubt in self.doubts + outcome["doubts"]}.values()
        settings = {doubt.setting[0]: doubt for doubt in doubts if doubt.setting}
        date = settings.get("dayfirst")
        context = self.state | outcome
        if self.state["line"]:
            context |= self._choices()
        return context | {
            "doubts": [doubt.message for doubt in doubts if not doubt.setting],
            "doubted": set(self._doubted),
            "date": date and date.message.fields["text"],
            "days": date and _days_of(date),
            "spellings": "encoding" in settings and self.inquiry.spellings(self.file),
            "colors": queries.colors_of(
                self._club, (p for one in outcome["games"] for p in one.seats)
            ),
            "step": ROWS_SHOWN,
        }

    @action
    def switch(self, line: str) -> None:
        self.state |= {"line": line, "typed": ""}
        if self.table.reads(line):
            self.state["was"][self._picked] = self.table.said.get(line, USUAL)
            self._change(None)
        elif not self._take_back() and (likely := self.table.likely(line)):
            self._change(likely)

    @action
    def choose_table(self) -> None:
        self.state |= {"table": int(self.host.fields["table"]), "top": 0, "line": ""}

    @action
    def leaf(self, first: int) -> None:
        self.state |= {"top": max(0, min(int(first), len(self.table.rows) - 1)), "line": ""}

    @move
    def say(self, role: str) -> None:
        """Make the line a `role`, several with spaces between, only a "name", or "ignore"."""
        name, roles = self.host.fields.get("whose", "").strip(), role.split()
        if role == "name" and not name:
            raise SheetError("asking.name_first")
        if role == "ignore":
            self._change(None)
            return
        self._take_back()  # so that the other players follow, as they would have
        if role == "name":
            self._change([name])
        elif roles[0] in NUMBERS and name:
            self._change([name, *roles])
        else:
            self._change(roles if len(roles) > 1 else role)

    @move
    def rename(self) -> None:
        line, name = self.state["line"], self.host.fields["whose"].strip()
        self.state["typed"] = name
        if name:
            self._take_back()
        if name and line in self.table.players:
            alike = self.state["alike"]
            self._lay(marking.renamed(self.layout, self.table, line, name, alike=alike))

    @move
    def turn(self) -> None:
        self._lay(marking.turned(self.layout, self.table))
        self.state |= {"line": "", "was": {}}

    @action
    def order_days(self, dayfirst: bool) -> None:
        self._lay(self.layout | {"dayfirst": dayfirst})

    @action
    def spell(self, encoding: str) -> None:
        """A layout holds the names, so it is proposed anew."""
        settings = {key: said for key, said in self.layout.items() if key == "dayfirst"}
        self._lay(self.inquiry.proposal(self.file, settings | {"encoding": encoding}))
        self.state["was"] = {}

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
        corner = self.table.grid.address(0, 0)
        self._lay(marking.joined(self.layout, self.tables, self.table))
        self.state |= self._around(corner) | {"line": "", "was": {}}

    @action
    def start_again(self) -> None:
        self._lay(self.inquiry.proposal(self.file))
        self.state |= self._around(self.first) | {"line": "", "was": {}}

    @move
    def agree(self) -> None:
        if not self.of_the_rule or self.layout != self._start:
            self.inquiry.answer(self.file, marking.as_shown(self.layout, self.tables))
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

    @property
    def _picked(self) -> str:
        return f"{self.state['table']} {self.state['line']}"

    def _take_back(self) -> bool:
        """Make the line what it was, if a tap has left it out."""
        was = self.state["was"].pop(self._picked, None)
        if was and not self.table.reads(self.state["line"]):
            self._change(was)
            return True
        return False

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
        was = name_and_roles(self.state["was"].get(self._picked))[0]
        if own := table.players.get(line) or self.state.get("typed") or was:
            return str(own)
        if not table.players or table.crosses(line):
            return ""
        return table.name_in(line) or [*table.players.values()][-1]

    def _choices(self) -> dict[str, Any]:
        """What the picked line is, and can be."""
        line, table = self.state["line"], self.table
        name, roles = name_and_roles(table.said.get(line))
        is_now = " ".join(filter(None, roles)) or ("name" if name else "ignore")
        crosses = table.crosses(line)
        usual = _ACROSS if crosses else _ALONG
        possible = (*NUMBERS, *_IN_ONE_CELL) if crosses else _ALL
        return {
            "whose": self._whose(),
            "crosses": crosses,
            "is_now": USUAL if crosses and line not in table.said else is_now,
            "usual": usual,
            "rarer": [role for role in possible if role not in usual],
        }


def _days_of(doubt: Finding) -> dict[bool, dt.date]:
    """The two ways to read a date, by whether the day comes first."""
    about = doubt.message.fields
    first = int(re.findall(r"\d+", about["text"])[0])
    return {day.day == first: day for day in (about["read"], about["other"])}
