"""The page for all that is not a bid or a trick: arrivals, penalties, the schedule, stopping."""

from typing import Any

from boerenstats.club import Club
from boerenstats.scoring import Game
from boerenstats.scoring.dealing import end
from boerenstats.scoring.names import find_name
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.pad.setup import REGULARS_SHOWN
from boerenstats.widgets.screen import Fields, Host, Page, action, move, typed_number, typed_numbers


class MenuPage(GamePage):
    """A menu, of which one section is open at a time."""

    template = "widgets/pad/menu.html"

    def __init__(self, host: Host, game: Game, club: Club | None, back: Page) -> None:
        super().__init__(host, game)
        self.club, self._back = club, back
        self.section: str | None = None
        self.form: Fields = {}

    def context(self) -> dict[str, Any]:
        known = self.club.players() if self.club and self.section == "join" else []
        regulars = [name for name in known if not find_name(name, self.facts.seats)]
        return super().context() | {
            "form": self.form,
            "regulars": regulars[:REGULARS_SHOWN],
            "if_finished": self.facts.rounds and end(self.facts, "finished"),
        }

    @action
    def unfold(self, section: str | None) -> None:
        facts = self.facts
        self.section = section
        self.form = {
            "name": "",
            "start": "zero",
            "score": "",
            "after": facts.present[-1],
            "player": "",
            "kind": "penalty",
            "points": "",
            "note": "",
            "hands": ", ".join(map(str, facts.upcoming)),
            "date": facts.date or "",
            "label": facts.label or "",
        }

    @action
    def change(self, **chosen: str) -> None:
        self.form |= self.host.fields | chosen

    @move
    def join(self) -> None:
        self.change()
        form = self.form
        score = typed_number(form["score"]) or 0
        starts: dict[str, Any] = {"zero": 0, "lowest": "lowest", "number": score}
        if find_name(form["name"], self.facts.seats):
            self.game.join(form["name"])
        else:
            self.game.join(form["name"], starts[form["start"]], after=form["after"])
        self._seating_changed()

    @move
    def rejoin(self, player: str) -> None:
        self.game.join(player)
        self._seating_changed()

    @move
    def leave(self, player: str) -> None:
        self.game.leave(player)
        self._seating_changed()

    @move
    def adjust(self) -> None:
        self.change()
        points = typed_number(self.form["points"]) or 0
        if isinstance(points, int):
            points = -abs(points) if self.form["kind"] == "penalty" else abs(points)
        self.game.adjust(self.form["player"], points, self.form["note"])
        self.back()

    @move
    def misdeal(self, player: str) -> None:
        self.game.record(misdeal=player)
        self.back()

    @move
    def reschedule(self) -> None:
        self.change()
        self.game.reschedule(typed_numbers(self.form["hands"]))
        self.back()

    @move
    def edit(self) -> None:
        self.change()
        self.game.edit(date=self.form["date"] or None, label=self.form["label"])
        self.back()

    @move
    def stop(self, counts: bool) -> None:
        (self.game.finish if counts else self.game.abandon)()
        self.back()

    @action
    def back(self) -> None:
        self.host.open(self._back)

    def _seating_changed(self) -> None:
        current = self.facts.current
        if current and current.players != self.facts.present:
            self.host.tell(self.host.words("pad.from_next_round"))
        self.back()
