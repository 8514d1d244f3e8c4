"""The page for all that is not a bid or a trick: arrivals, penalties, the schedule, stopping."""

from itertools import count
from typing import Any

from boerenstats.scoring import RuleError, StaleError
from boerenstats.scoring.colors import table_colors
from boerenstats.scoring.dealing import end
from boerenstats.scoring.facts import Adjustment
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.names import find_name
from boerenstats.scoring.validation import clean_date, is_ahead
from boerenstats.text import collected_warnings
from boerenstats.widgets.pad.draft import Draft
from boerenstats.widgets.pad.page import EditPage, GamePage
from boerenstats.widgets.pad.setup import REGULARS_SHOWN
from boerenstats.widgets.paper import total_fields, typed_totals
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import (
    Address,
    Fields,
    Host,
    action,
    move,
    typed_number,
    typed_numbers,
)

_DURING = {
    "table": ("join", "leave", "reseat"),
    "wrong": ("adjust", "misdeal"),
    "game": ("reschedule", "scoring", "edit"),
    "end": ("stop",),
}
_AFTERWARDS = {
    "table": ("extend", "reseat", "dealers"),
    "wrong": ("adjust",),
    "game": ("scoring", "edit"),
    "end": ("count",),
}
# A tap in these is not late for whatever else has happened in the game: the draft sees to that.
_CHECKED_BY_VALUE = ("adjust", "edit", "extend", "reschedule", "reseat", "scoring")


class MenuPage(EditPage):
    """A menu, of which one section is open at a time."""

    template = "widgets/pad/menu.html"
    kept = ("section", "form", "_asked", "rules.fields")

    def __init__(self, host: Host, back: GamePage) -> None:
        super().__init__(host, back)
        self.unfold(None)

    @property
    def sections(self) -> dict[str, tuple[str, ...]]:
        """What can be done with the game as it stands, by what has happened."""
        if self.facts.totals_only:
            return {"game": ("totals", "edit"), "end": ("count",)}
        usual = _DURING if self.facts.current else _AFTERWARDS
        if self.facts.rounds:
            return usual
        table = tuple(section for section in usual["table"] if section != "dealers")
        return usual | {"table": table, "game": (*usual["game"], "totals")}

    @property
    def adjustment_fields(self) -> dict[str, Adjustment]:
        """Each adjustment by the name of its input, which stays when others come and go."""
        fields: dict[str, Adjustment] = {}
        now = self.facts.current
        for given in self.facts.adjustments:
            coming = now and now.number + (given.player not in now.players)
            owner = f"given {given.player} {given.round or coming} {given.kind} {given.note}"
            fields[next(name for n in count() if (name := f"{owner} {n}") not in fields)] = given
        return fields

    def stored(self) -> Fields:
        facts = self.facts
        return {
            **total_fields(facts),
            **{name: str(_unsigned(given)) for name, given in self.adjustment_fields.items()},
            "hands": ", ".join(map(str, facts.upcoming)),
            "date": str(facts.date or ""),
            "label": facts.label or "",
            "remark": facts.note or "",
            "seats": list(facts.present),
            "dealer": facts.current and facts.current.dealer,
            "rule": str(facts.scoring or ""),
            "void": str(facts.rules.void_tricks),
        }

    def context(self) -> dict[str, Any]:
        known = self.club.players(retired=False) if self.club and self.section == "join" else []
        colors = self.club.colors() if self.club and known else ledger_of(self.game).colors
        regulars = [name for name in known if not find_name(name, self.facts.seats)]
        return super().context() | {
            "form": self.form | self.draft.over(self.stored()),
            "colors": table_colors([*self.facts.seats, *regulars], colors),
            "regulars": regulars[:REGULARS_SHOWN],
            "if_finished": self.facts.rounds and end(self.facts, "finished"),
        }

    def address(self) -> Address:
        return super().address() | ({"section": self.section} if self.section else {})

    def moment(self) -> str:
        by_value = self.section in _CHECKED_BY_VALUE
        return (
            f"{self.game.id} {self.section} {self.draft.refusals}" if by_value else super().moment()
        )

    def keep_edits(self, edited: Fields) -> None:
        self.form |= {name: edited[name] for name in self.form.keys() & edited}
        if self.section == "scoring":
            self.rules.take(edited)
        own = self.form.keys() | (self.rules.fields.keys() if self.section == "scoring" else ())
        super().keep_edits({name: value for name, value in edited.items() if name not in own})

    @action
    def unfold(self, section: str | None) -> None:
        facts = self.facts
        self.section, self.draft = section, Draft()
        self.form: Fields = {  # what is no value of the game yet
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
        self._asked = ""  # the date to come that the user was asked about
        self._show_rule()

    @action
    def change(self, **chosen: str) -> None:
        self.form |= chosen

    @action
    def deals(self, player: str) -> None:
        self.draft.put("dealer", was=self.stored()["dealer"], now=player)

    @action
    def shift(self, player: str) -> None:
        seats = list(self.draft.over(stored := self.stored())["seats"])
        if player in seats:
            seat = seats.index(player)
            seats[seat - 1], seats[seat] = player, seats[seat - 1]
            self.draft.put("seats", was=stored["seats"], now=seats)

    @move
    def reseat(self) -> None:
        changes = self.changes()
        self.game.reseat(changes.get("seats"), dealer=changes.get("dealer"))
        self.back()

    @move
    def rotate_deal(self, player: str) -> None:
        self.game.rotate_deal(player)
        self.host.tell(self.host.words("dealing.noted", player=player))
        self.back()

    @move
    def rescore(self) -> None:
        self.draft.put("rule", was=self.form["rule"], now=str(self.rules.scoring()))
        try:
            changes = self.changes()
        except StaleError:
            if "rule" not in self.draft.edits:
                self._show_rule()
            raise
        void = typed_number(changes["void"] or 0) if "void" in changes else None
        self.game.edit(scoring=changes.get("rule"), void_tricks=void)
        self.back()

    @move
    def readjust(self, remove: str | None = None, was: str = "") -> None:
        """Save every row that was changed. Without a sign, a penalty stays a penalty."""
        if remove:
            self.draft.put(remove, was=was, now="+0")
        changes = self.changes()
        for number, (name, given) in reversed(list(enumerate(self.adjustment_fields.items()))):
            if name in changes:
                points = typed_number(changes[name])
                if changes[name].strip().isdecimal() and _unsigned(given) != given.points:
                    points = -points
                self.game.readjust(number, points)
                del self.draft.edits[name]
        self.back()

    @move
    def join(self) -> None:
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
        points = typed_number(self.form["points"]) or 0
        if isinstance(points, int):
            points = -abs(points) if self.form["kind"] == "penalty" else abs(points)
        self.game.refresh()
        self.game.adjust(self.form["player"], points, self.form["note"])
        self.back()

    @move
    def misdeal(self, player: str) -> None:
        self.game.record(misdeal=player)
        self.back()

    @move
    def reschedule(self) -> None:
        if changes := self.changes():
            self.game.reschedule(typed_numbers(changes["hands"]))
        self.back()

    @move
    def edit(self) -> None:
        changes = {name: text or None for name, text in self.changes().items()}
        if "remark" in changes:
            changes["note"] = changes.pop("remark")
        if is_ahead(day := clean_date(changes.get("date"))) and self._asked != str(day):
            self._asked = str(day)
            self.draft.refusals += 1
            raise RuleError("pad.date_ahead", date=day)
        with collected_warnings():  # the date has been asked about
            self.game.edit(**changes)
        self.back()

    @move
    def totals(self) -> None:
        changes = self.changes()
        self.game.record_totals(typed_totals(self.facts, changes))
        self.back()

    @move
    def stop(self, counts: bool) -> None:
        (self.game.finish if counts else self.game.abandon)()
        self.back()

    def _show_rule(self) -> None:
        self.rules = RulesForm(self.facts.rules)
        self.form["rule"] = self.stored()["rule"]

    def _seating_changed(self) -> None:
        current = self.facts.current
        if current and current.players != self.facts.present:
            self.host.tell(self.host.words("pad.from_next_round"))
        self.back()


def _unsigned(given: Adjustment) -> int:
    """An adjustment's points as they stand beside the word "penalty" or "bonus"."""
    return given.points if given.kind == "start" else abs(given.points)
