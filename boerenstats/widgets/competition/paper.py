"""The page on which a table that kept paper types in its totals, or its whole sheet."""

from collections.abc import Callable
from typing import Any

from boerenstats.scoring import Game, RuleError, recording
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.validation import TRUMPS
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.screen import Fields, Host, action, typed_number


class PaperPage(GamePage):
    """Either is saved as a whole or not at all, as one step that can be undone."""

    template = "widgets/competition/paper.html"
    kept = ("form",)

    def __init__(self, host: Host, game: Game, done: Callable[[], None]) -> None:
        super().__init__(host, game, None)
        self._done = done
        totals = self.facts.totals if self.facts.totals_only else {}
        self.form: Fields = {f"total-{player}": str(total) for player, total in totals.items()}

    @property
    def roles(self) -> tuple[str, ...]:
        """The numbers that each player has in a round."""
        return ("bid", "tricks", "extra") if self.facts.has_extras else ("bid", "tricks")

    def context(self) -> dict[str, Any]:
        rules, current = self.facts.rules, self.facts.current
        return super().context() | {
            "form": self.form,
            "hands": list(enumerate(self.facts.upcoming, current.number if current else 1)),
            "trumps": TRUMPS if rules.scoring.double and not rules.trumps else (),
        }

    def moment(self) -> str:
        return self.game.id

    @action
    def save_totals(self) -> None:
        self.form |= self.host.fields
        totals = {p: typed_number(self.form.get(f"total-{p}", "")) for p in self.facts.seats}
        missing = [player for player in self.facts.present if totals[player] is None]
        if missing and not self.form.get("some_left"):
            raise RuleError("compete_form.total_missing", count=len(missing), players=missing)
        self.game.record_totals(totals)
        self._done()

    @action
    def save_sheet(self) -> None:
        self.form |= self.host.fields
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
