"""The page that corrects an earlier round, checked as a whole on saving."""

from typing import Any

from boerenstats.scoring.checks import problems_in
from boerenstats.scoring.facts import round_scores
from boerenstats.scoring.recording import find_round
from boerenstats.scoring.validation import TRUMPS
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.screen import Host, Place, action, move, typed_number


class CorrectionPage(GamePage):
    """One round's bids, tricks, cards, trump and dealer, and any scores that a sheet gave it."""

    template = "widgets/pad/correction.html"
    kept = ("form", "_opened")

    def __init__(self, host: Host, number: int, back: GamePage) -> None:
        super().__init__(host, back.game, back.club)
        self._back = back
        played = self.played = find_round(self.facts, number)
        known: dict[str, object] = {"cards": played.cards, "trump": played.trump}
        known["dealer"] = played.dealer
        known |= {"misdeal": played.misdeal} if played.misdeal else {}
        scores = round_scores(played, self.facts.scoring)
        written = any(entry.written_score is not None for entry in played.entries)
        for seat, entry in enumerate(played.entries):
            known |= {f"bids{seat}": entry.bid, f"tricks{seat}": entry.tricks}
            if self.facts.has_extras:
                known[f"extras{seat}"] = entry.extra
            if written:
                known[f"points{seat}"] = scores[seat]
        self._opened = {name: "" if value is None else str(value) for name, value in known.items()}
        self.form = dict(self._opened)

    def context(self) -> dict[str, Any]:
        problems = list(problems_in(self.played, self.facts.rules.void_tricks))
        return super().context() | {"form": self.form, "trumps": TRUMPS, "problems": problems}

    def moment(self) -> str:
        return f"{self.game.id} {self.played.number}"

    def place(self) -> Place:
        return super().place() | {"round": self.played.number}

    @action
    def change(self) -> None:
        self.form |= self.host.fields

    @move
    def save(self) -> None:
        """Pass on only what was changed here, so that a correction made elsewhere stands."""
        self.change()
        changed = {name: text for name, text in self.form.items() if text != self._opened[name]}
        changes: dict[str, Any] = {
            what: {
                player: typed_number(changed[f"{what}{seat}"])
                for seat, player in enumerate(self.played.players)
                if f"{what}{seat}" in changed
            }
            for what in ("bids", "tricks", "points", *["extras"] * self.facts.has_extras)
        }
        changes |= {
            name: typed_number(changed[name]) for name in changed.keys() & {"cards", "trump"}
        }
        if changed:
            changes |= {name: changed.get(name) for name in ("misdeal", "dealer")}
            self.game.amend(self.played.number, **changes)
        self.back()

    @action
    def back(self) -> None:
        self.host.open(self._back)
