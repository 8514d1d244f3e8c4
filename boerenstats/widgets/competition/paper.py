"""The page on which a table that kept paper types in its totals, or its whole sheet."""

from collections.abc import Callable
from typing import Any

from boerenstats.scoring import RuleError, recording
from boerenstats.scoring.colors import table_colors
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.validation import TRUMPS
from boerenstats.widgets.competition.table import AtTable
from boerenstats.widgets.pad.page import EditPage, GamePage
from boerenstats.widgets.paper import total_fields, typed_totals
from boerenstats.widgets.screen import Fields, Host, action, typed_number


class PaperPage(EditPage):
    """Either is saved as a whole or not at all, as one step that can be undone."""

    template = "widgets/competition/paper.html"
    kept = ("form",)

    def __init__(self, host: Host, at: AtTable, done: Callable[[], None]) -> None:
        super().__init__(host, GamePage(host, at.game, None))
        self._at, self._done = at, done
        self.form: Fields = {}

    @property
    def roles(self) -> tuple[str, ...]:
        """The numbers that each player has in a round."""
        return ("bid", "tricks", "extra") if self.facts.has_extras else ("bid", "tricks")

    @property
    def hands(self) -> dict[int, int]:
        """The cards of each round that is still to be typed."""
        current = self.facts.current
        return dict(enumerate(self.facts.upcoming, current.number if current else 1))

    def cell(self, number: int, player: str, role: str) -> str:
        """The name of an input."""
        return f"{role}-{number}-{player}"

    def stored(self) -> Fields:
        return total_fields(self.facts)

    def context(self) -> dict[str, Any]:
        rules = self.facts.rules
        return super().context() | {
            "totals": self.draft.over(self.stored()),
            "where": self._at.in_words(self.host.words),
            "colors": table_colors(self.facts.seats, ledger_of(self.game).colors),
            "is_reseated": self._at.is_gone(),
            "trumps": TRUMPS if rules.scoring.double and not rules.trumps else (),
        }

    def moment(self) -> str:
        return self.game.id

    def keep_edits(self, edited: Fields) -> None:
        totals = self.stored()
        self.form |= {name: value for name, value in edited.items() if name not in totals}
        super().keep_edits({name: value for name, value in edited.items() if name in totals})

    @action
    def save_totals(self) -> None:
        changes = self.changes()
        totals = typed_totals(self.facts, changes)
        missing = [player for player in self.facts.present if totals[player] is None]
        if missing and not self.form.get("some_left"):
            raise RuleError("compete_form.total_missing", count=len(missing), players=missing)
        self.game.record_totals(totals)
        self._done()

    @action
    def save_sheet(self) -> None:
        facts, typed = self.facts, list(filter(self._is_typed, self.hands))
        if not typed:
            raise RuleError("importer.nothing_typed")
        for number in range(min(self.hands), max(typed) + 1):
            facts = recording.record(
                facts,
                self._cells(number, "bid"),
                self._cells(number, "tricks"),
                trump=self.form.get(f"trump-{number}") or None,
                misdeal=None,
                force=bool(self.form.get("as_written")),
                extras=self._cells(number, "extra") if facts.has_extras else None,
            )
        ledger_of(self.game).write(facts)
        self._done()

    def _cells(self, number: int, role: str) -> dict[str, Any]:
        typed = {p: self.form.get(self.cell(number, p, role), "") for p in self.facts.present}
        return {player: typed_number(text) for player, text in typed.items()}

    def _is_typed(self, number: int) -> bool:
        return any(v is not None for role in self.roles for v in self._cells(number, role).values())
