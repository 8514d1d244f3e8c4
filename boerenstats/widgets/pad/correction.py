"""The page that corrects an earlier round, checked as a whole on saving."""

from contextlib import suppress
from typing import Any

from boerenstats.scoring import RuleError
from boerenstats.scoring.checks import ForbiddenBidError, problems_in
from boerenstats.scoring.facts import round_scores
from boerenstats.scoring.recording import find_round
from boerenstats.scoring.validation import TRUMPS
from boerenstats.widgets.pad.page import EditPage, GamePage
from boerenstats.widgets.screen import Address, Fields, Host, Place, action, move, typed_number


class CorrectionPage(EditPage):
    """One round's bids, tricks, cards, trump and dealer, and any scores that a sheet gave it."""

    template = "widgets/pad/correction.html"

    def __init__(self, host: Host, number: int, back: GamePage) -> None:
        super().__init__(host, back)
        self.played = find_round(self.facts, number)
        self.forbidden: ForbiddenBidError | None = None  # what the user is being asked to keep

    def stored(self) -> Fields:
        with suppress(RuleError):  # a round that was undone elsewhere is refused on saving
            self.played = find_round(self.facts, self.played.number)
        played = self.played
        known: Fields = {"cards": played.cards, "trump": played.trump, "dealer": played.dealer}
        known |= {"misdeal": played.misdeal} if played.misdeal else {}
        for entry in played.entries:
            known |= {f"bids {entry.player}": entry.bid, f"tricks {entry.player}": entry.tricks}
            if self.facts.has_extras:
                known[f"extras {entry.player}"] = entry.extra
        if any(entry.written_score is not None for entry in played.entries):
            scores = zip(played.players, round_scores(played, self.facts.scoring), strict=True)
            known |= {f"points {player}": score for player, score in scores}
        return {name: "" if value is None else str(value) for name, value in known.items()}

    def context(self) -> dict[str, Any]:
        form = self.draft.over(self.stored())
        problems = list(problems_in(self.played, self.facts.rules.void_tricks))
        return super().context() | {"form": form, "trumps": TRUMPS, "problems": problems}

    def moment(self) -> str:
        return f"{self.game.id} {self.played.number} {self.draft.refusals}"

    def address(self) -> Address:
        return super().address() | {"round": str(self.played.number)}

    def place(self) -> Place:
        return super().place() | {"round": self.played.number}

    def keep_edits(self, edited: Fields) -> None:
        super().keep_edits(edited)
        if edited:
            self.forbidden = None

    @action
    def change(self) -> None:
        """Offer the numbers that another size of hand allows."""

    @move
    def save(self, force: bool = False) -> None:
        amended: dict[str, Any] = {}
        for name, text in self.changes().items():
            what, _, player = name.partition(" ")
            if player:
                blank_is = "0" if what == "extras" else ""
                amended.setdefault(what, {})[player] = typed_number(text.strip() or blank_is)
            else:
                amended[what] = typed_number(text) if what == "cards" else text or None
        try:
            if amended:
                self.game.amend(self.played.number, force=force and bool(self.forbidden), **amended)
        except ForbiddenBidError as refusal:
            self.forbidden = refusal
            self.draft.refusals += 1
        else:
            self.back()
