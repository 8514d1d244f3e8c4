"""The page on which a game is scored, and on which it ends."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from boerenstats.scoring import Game, recording
from boerenstats.scoring.checks import game_problems
from boerenstats.scoring.facts import Phase
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.ledger import MemoryLedger
from boerenstats.scoring.rules import rules_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import TRUMPS
from boerenstats.text import render
from boerenstats.widgets.pad.correction import CorrectionPage
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.pad.table import TablePage
from boerenstats.widgets.screen import action, move

if TYPE_CHECKING:
    from boerenstats.widgets.pad.pad import ScorePad


class ScoringPage(GamePage):
    """The keypad, with the standings, the sheet and the charts beside it."""

    name = "scoring"

    def __init__(self, pad: "ScorePad", game: Game) -> None:
        super().__init__(pad, game)
        self._chosen: dict[int, recording.Turn] = {}  # an entry out of order, at one revision

    @property
    def turn(self) -> recording.Turn | None:
        """The entry that the keypad makes."""
        return self._chosen.get(self.game.revision) or self.game.turn

    def context(self) -> dict[str, Any]:
        turn, ledger = self.turn, ledger_of(self.game)
        return super().context() | {
            "turn": turn,
            "legal": self.game.legal_entries(turn.player, phase=turn.phase) if turn else [],
            "can_undo": ledger.can_undo,
            "unsaved": isinstance(ledger, MemoryLedger),
            "trumps": TRUMPS,
            "insights": self.pad._insights.parts(self.facts),
            "settled": self._settled,
        }

    def moment(self) -> str:
        return f"{super().moment()} {self.turn}"

    @move
    def enter(self, value: int) -> None:
        assert self.turn
        self.game.enter(value, player=self.turn.player, phase=self.turn.phase)

    @action
    def choose(self, player: str, phase: Phase | None = None) -> None:
        if self.facts.current:
            self._chosen = {self.game.revision: recording.turn(self.facts.current, player, phase)}

    @move
    def trump(self, trump: str | None) -> None:
        assert self.facts.current
        self.game.amend(self.facts.current.number, trump=trump)

    @move
    def undo(self) -> None:
        self.game.undo()

    @action
    def correct(self, number: int) -> None:
        self.pad._open = CorrectionPage(self.pad, self.game, number)

    @action
    def more(self) -> None:
        self.pad._open = TablePage(self.pad, self.game)

    def _settled(self, part: str) -> Markup:
        """The standings or the sheet, which change once a round and not at every tap."""
        facts = self.facts.settled

        def draw() -> str:
            context = {
                "facts": facts,
                "problems": game_problems(facts),
                "rows": sheet_rows(facts),
                "rules": rules_in_words(facts.rules) if facts.scoring else [],
            }
            return render(f"widgets/pad/{part}.html", self.pad._words, **context)

        return self.pad._cached(part, facts, draw)
