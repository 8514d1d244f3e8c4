"""The page for all that is not a bid or a trick: arrivals, penalties, the schedule, stopping."""

from typing import Any

from boerenstats.scoring import StaleError
from boerenstats.scoring.dealing import end
from boerenstats.scoring.names import find_name
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.pad.setup import REGULARS_SHOWN
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import (
    Fields,
    Host,
    Place,
    action,
    move,
    typed_number,
    typed_numbers,
)

_DURING = ("join", "leave", "reseat", "adjust", "misdeal", "reschedule", "scoring", "edit", "stop")
_AFTERWARDS = ("adjust", "reseat", "dealers", "extend", "scoring", "edit", "count")


class MenuPage(GamePage):
    """A menu, of which one section is open at a time."""

    template = "widgets/pad/menu.html"
    kept = ("section", "form", "_opened")

    def __init__(self, host: Host, back: GamePage) -> None:
        super().__init__(host, back.game, back.club)
        self._back = back
        self.section: str | None = None
        self.form: Fields = {}
        self.rules = RulesForm(self.facts.rules)
        self._opened: Fields = {}  # the game's own values, as the form started with them

    @property
    def sections(self) -> tuple[str, ...]:
        """What can be done with the game as it stands."""
        if self.facts.totals_only:
            return "totals", "edit", "count"
        usual = _DURING if self.facts.current else _AFTERWARDS
        return usual if self.facts.rounds else (*(s for s in usual if s != "dealers"), "totals")

    @property
    def total_fields(self) -> dict[str, str]:
        """The name of the input for each player's final total."""
        return {player: f"total {player}" for player in self.facts.seats}

    def context(self) -> dict[str, Any]:
        known = self.club.players() if self.club and self.section == "join" else []
        regulars = [name for name in known if not find_name(name, self.facts.seats)]
        return super().context() | {
            "form": self.form,
            "regulars": regulars[:REGULARS_SHOWN],
            "if_finished": self.facts.rounds and end(self.facts, "finished"),
        }

    def place(self) -> Place:
        return super().place() | {"rules": dict(self.rules.fields)}

    def return_to(self, place: Place) -> None:
        super().return_to(place)
        self.rules.fields |= place["rules"]

    def moment(self) -> str:
        """What `_stored` has is checked by its own value, whatever else has happened."""
        by_value = self.section in ("edit", "reschedule", "extend", "reseat", "scoring")
        return f"{self.game.id} {self.section}" if by_value else super().moment()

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
            "now": bool(facts.current and not facts.current.complete("bid")),
        }
        self.rules = RulesForm(facts.rules)
        self._opened = self._stored()
        self.form |= self._opened

    @action
    def change(self, **chosen: str) -> None:
        self.form |= self.host.fields | chosen
        if self.section == "scoring":
            self.rules.take(self.host.fields)

    @action
    def shift(self, player: str) -> None:
        seats = self.form["seats"] = list(self.form["seats"])
        seat = seats.index(player)
        seats[seat - 1], seats[seat] = player, seats[seat - 1]

    @move
    def reseat(self) -> None:
        edited = self._edited("seats", "dealer")
        self.game.reseat(edited.get("seats"), dealer=edited.get("dealer"))
        self.back()

    @move
    def rotate_deal(self, player: str) -> None:
        self.game.rotate_deal(player)
        self.host.tell(self.host.words("dealing.noted", player=player))
        self.back()

    @move
    def rescore(self) -> None:
        self.change()
        self.form["rule"] = str(self.rules.scoring())
        edited = self._edited("rule", "void")
        void = typed_number(edited["void"] or 0) if "void" in edited else None
        self.game.edit(scoring=edited.get("rule"), void_tricks=void)
        self.back()

    def adjustment_field(self, number: int) -> str:
        """The name of an adjustment's input. It says which, so that no typing passes to another."""
        given = self.facts.adjustments[number]
        return f"adjustment-{number} {given.player} {given.round} {given.points}"

    @move
    def readjust(self, remove: int | None = None) -> None:
        """Save every row that was changed. Without a sign, a penalty stays a penalty."""
        self.change()
        for number, given in reversed(list(enumerate(self.facts.adjustments))):
            text = self.form.get(self.adjustment_field(number), str(given.points)).strip()
            points = 0 if number == remove else typed_number(text)
            if text.isdecimal() and given.points < 0 and given.kind != "start":
                points = -points
            self.game.readjust(number, points)
        self.back()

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
        self.game.leave(player, now=self.host.fields.get("now", False))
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
        if self._edited("hands"):
            self.game.reschedule(typed_numbers(self.form["hands"]))
        self.back()

    @move
    def edit(self) -> None:
        self.game.edit(**self._edited("date", "label"))
        self.back()

    @move
    def totals(self) -> None:
        typed = self._edited(*self.total_fields.values())
        typed = self._stored() | typed
        totals = {p: typed_number(typed[name] or "") for p, name in self.total_fields.items()}
        self.game.record_totals(totals)
        self.back()

    @move
    def stop(self, counts: bool) -> None:
        (self.game.finish if counts else self.game.abandon)()
        self.back()

    @action
    def back(self) -> None:
        self.host.open(self._back)

    def _stored(self) -> Fields:
        facts = self.facts
        hands = ", ".join(map(str, facts.upcoming))
        totals = facts.totals if facts.totals_only else {}
        return {name: str(totals.get(p, "")) for p, name in self.total_fields.items()} | {
            "hands": hands,
            "date": str(facts.date or ""),
            "label": facts.label or "",
            "seats": list(facts.present),
            "dealer": facts.current and facts.current.dealer,
            "rule": str(facts.scoring or ""),
            "void": str(facts.rules.void_tricks),
        }

    def _edited(self, *names: str) -> Fields:
        """Which of these fields were changed here. One that also was elsewhere is refused."""
        self.change()
        self.game.refresh()
        stored = self._stored()
        self._opened = stored | self._opened  # someone who has joined since has a field too
        edited = [n for n in names if self.form.get(n, stored[n]) != self._opened[n]]
        both = {n: stored[n] for n in edited if stored[n] not in (self._opened[n], self.form[n])}
        if both:
            self._opened |= both
            self.form |= both
            self.rules = RulesForm(self.facts.rules) if "rule" in both else self.rules
            raise StaleError("pad.changed_meanwhile")
        return {name: self.form[name] or None for name in edited}

    def _seating_changed(self) -> None:
        current = self.facts.current
        if current and current.players != self.facts.present:
            self.host.tell(self.host.words("pad.from_next_round"))
        self.back()
