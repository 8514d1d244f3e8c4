"""The page on which a table that kept paper types in its totals, or its whole sheet."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from boerenstats.scoring import RuleError, recording
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.validation import TRUMPS
from boerenstats.widgets.competition.table import AtTable
from boerenstats.widgets.pad.draft import Draft
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.screen import Fields, Host, Place, action, typed_number


class PaperPage(GamePage):
    """Either is saved as a whole or not at all, as one step that can be undone."""

    template = "widgets/competition/paper.html"
    kept = ("form",)

    def __init__(self, host: Host, at: AtTable, done: Callable[[], None]) -> None:
        super().__init__(host, at.game, None)
        self._at, self._done = at, done
        self.form: Fields = {}
        self.totals = Draft()

    @property
    def roles(self) -> tuple[str, ...]:
        """The numbers that each player has in a round."""
        return ("bid", "tricks", "extra") if self.facts.has_extras else ("bid", "tricks")

    def context(self) -> dict[str, Any]:
        rules, current = self.facts.rules, self.facts.current
        return super().context() | {
            "form": self.form | self.totals.over(self._stored()),
            "is_reseated": self._at.is_gone(),
            "hands": list(enumerate(self.facts.upcoming, current.number if current else 1)),
            "trumps": TRUMPS if rules.scoring.double and not rules.trumps else (),
        }

    def moment(self) -> str:
        return self.game.id

    def keep_edits(self, edited: Fields) -> None:
        for name, value in edited.items():
            if name.startswith("total-"):
                self.totals.put(name, was=self.host.typed_over[name], now=value)
            else:
                self.form[name] = value

    def place(self) -> Place:
        return super().place() | {"totals": asdict(self.totals)}

    def return_to(self, place: Place) -> None:
        super().return_to(place)
        self.totals = Draft(**place["totals"])

    def _stored(self) -> Fields:
        totals = self.facts.totals if self.facts.totals_only else {}
        return {f"total-{player}": str(totals.get(player, "")) for player in self.facts.seats}

    @action
    def save_totals(self) -> None:
        self.game.refresh()
        typed = self._stored() | self.totals.changes(self._stored())
        totals = {player: typed_number(typed[f"total-{player}"]) for player in self.facts.seats}
        missing = [player for player in self.facts.present if totals[player] is None]
        if missing and not self.form.get("some_left"):
            raise RuleError("compete_form.total_missing", count=len(missing), players=missing)
        self.game.record_totals(totals)
        self._done()

    @action
    def save_sheet(self) -> None:
        facts, first = self.facts, self.facts.current
        typed = [n for n, _ in self.context()["hands"] if self._is_typed(n)]
        if first is None or not typed:
            raise RuleError("importer.nothing_typed")
        for number in range(first.number, max(typed) + 1):
            facts = self._with_round(facts, number)
        ledger_of(self.game).write(facts)
        self._done()

    def _cells(self, number: int, role: str) -> dict[str, Any]:
        typed = ((p, self.form.get(f"{role}-{number}-{p}", "")) for p in self.facts.present)
        return {player: typed_number(text) for player, text in typed}

    def _is_typed(self, number: int) -> bool:
        return any(v is not None for role in self.roles for v in self._cells(number, role).values())

    def _with_round(self, facts: Facts, number: int) -> Facts:
        return recording.record(
            facts,
            self._cells(number, "bid"),
            self._cells(number, "tricks"),
            trump=self.form.get(f"trump-{number}") or None,
            misdeal=None,
            force=bool(self.form.get("as_written")),
            extras=self._cells(number, "extra") if facts.has_extras else None,
        )
