"""The page on which a game is scored, and on which it ends."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.scoring import Game, RuleError, recording
from boerenstats.scoring.checks import game_problems
from boerenstats.scoring.colors import table_colors
from boerenstats.scoring.dealing import trump_by_rule
from boerenstats.scoring.facts import Entry, Phase
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.ledger import MemoryLedger
from boerenstats.scoring.rules import rules_in_words
from boerenstats.scoring.sheet import how_it_was_won, sheet_rows
from boerenstats.scoring.validation import TRUMPS
from boerenstats.text import Message, render
from boerenstats.widgets.pad.correction import CorrectionPage
from boerenstats.widgets.pad.insights import Insights
from boerenstats.widgets.pad.menu import MenuPage
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.pad.watch import InvitationPage
from boerenstats.widgets.screen import (
    Address,
    Fields,
    Host,
    Page,
    Place,
    action,
    move,
    typed_number,
)

_VIEWS = ("sheet", "story")  # screens of their own, on a phone


class ScoringPage(GamePage):
    """The keypad, with the standings, the sheet and the charts beside it."""

    template = "widgets/pad/scoring.html"
    kept = ("unsaved", "view")
    where = ""  # its session and table, on a tournament's own pad

    def __init__(self, host: Host, game: Game, club: Club | None, insights: Insights) -> None:
        super().__init__(host, game, club)
        self._insights = insights
        self.view: str | None = None  # in place of the keys on a phone: trump, sheet or story
        self._extras_saved = 0  # revisions that this page made by saving extra numbers
        self.unsaved: Fields = {}  # extra numbers as they were typed, by field
        self._chosen: tuple[int, recording.Turn] | None = None  # a round, and an entry out of order

    @property
    def turn(self) -> recording.Turn | None:
        """The entry that the keypad makes."""
        return self._chosen[1] if self._chosen and self._choice_holds() else self.game.turn

    def _choice_holds(self) -> bool:
        """Whether the chosen entry can still be made, whatever another page has done since."""
        assert self._chosen
        (number, (player, phase)), current = self._chosen, self.facts.current
        if current is None or current.number != number or player not in current.players:
            return False
        return phase == "bid" or current.complete("bid")

    def context(self) -> dict[str, Any]:
        if self._chosen and not self._choice_holds():
            self.host.tell(Message("pad.choice_dropped", player=self._chosen[1].player), "warning")
            self._chosen = None
        turn, ledger = self.turn, ledger_of(self.game)
        needs_trump = turn and turn.phase == "tricks" and self._lacks_trump()
        legal = self.game.legal_entries(turn.player, phase=turn.phase) if turn else []
        return super().context() | {
            "turn": turn,
            "needs_trump": needs_trump,
            "legal": [] if needs_trump else legal,
            "can_undo": ledger.can_undo,
            "unsaved": isinstance(ledger, MemoryLedger),
            "in_tournament": not turn
            and self.club
            and self.game.id in queries.tournament_games(self.club),
            "colors": table_colors(self.facts.seats, ledger.colors),
            "last": self.facts.points(self.facts.rounds[-1]) if self.facts.rounds else {},
            "ranked": [
                (place, player, self.host.words.number(self.facts.totals[player]))
                for player, place in ({} if turn else self.facts.places).items()
            ],
            "how_it_was_won": None if turn else how_it_was_won(self.facts),
            "trumps": TRUMPS,
            "fixed_trump": (now := self.facts.current)
            and now.trump
            and now.trump == trump_by_rule(self.facts, now.number),
            "insights": self._insights.parts(self.game),
            "cached": self._cached,
        }

    def _lacks_trump(self) -> bool:
        """Whether the round cannot be scored yet, because its trump may double the points."""
        current = self.facts.current
        return bool(current and self.facts.rules.scoring.double and not current.trump)

    def moment(self) -> str:
        """Leaving a box saves its extra number, which must not make the tap that left it late."""
        return f"{self.game.id} {self.game.revision - self._extras_saved} {self.turn}"

    def keep_edits(self, edited: Fields) -> None:
        self.unsaved |= edited

    def address(self) -> Address:
        return super().address() | ({"view": self.view} if self.view in _VIEWS else {})

    def visit(self, address: Address) -> None:
        self.view = address["view"] if address.get("view") in _VIEWS else None
        page, section = address.get("page"), address.get("section")
        if page == "menu":
            menu = MenuPage(self.host, back=self)
            is_offered = any(section in group for group in menu.sections.values())
            menu.unfold(section if is_offered else None)
            self._leave_for(menu)
        elif page == "correction":
            self.correct(typed_number(address.get("round", "")))
        elif page == "invitation":
            self.invite()

    def return_to(self, place: Place) -> None:
        if place["page"] == MenuPage.template:
            self.more()
        elif place["page"] == CorrectionPage.template:
            self.correct(place["round"])
        elif place["page"] == InvitationPage.template:
            self.invite()
        if self.host.page is self:
            super().return_to(place)
        else:
            self.host.page.return_to(place)

    @move
    def enter(self, value: int) -> None:
        assert self.turn
        self._take_extras()
        self.game.enter(value, player=self.turn.player, phase=self.turn.phase)
        self._chosen = None

    @action
    def choose(self, player: str, phase: Phase | None = None) -> None:
        self._take_extras()
        if current := self.facts.current:
            self._chosen = current.number, recording.turn(current, player, phase)

    @action
    def show(self, view: str | None) -> None:
        self.view = view

    @move
    def trump(self, trump: str | None) -> None:
        assert self.facts.current
        self._take_extras()
        self.game.amend(self.facts.current.number, trump=trump)
        self.view = None

    @move
    def undo(self) -> None:
        with suppress(RuleError):  # what is undone first is what was typed last
            self._take_extras()
        self._chosen, self.unsaved, self.view = None, {}, None
        self.game.undo()

    @action
    def correct(self, number: int) -> None:
        self._leave_for(CorrectionPage(self.host, number, back=self))

    @action
    def more(self) -> None:
        self._leave_for(MenuPage(self.host, back=self))

    @action
    def invite(self) -> None:
        if links := self.host.serving.links:
            self._leave_for(InvitationPage(self.host, links, back=self))

    @action
    def totals(self) -> None:
        menu = MenuPage(self.host, back=self)
        menu.unfold("totals")
        self._leave_for(menu)

    @action
    def extra(self, field: str) -> None:
        self.game.refresh()
        self._take_extras(field)

    @action
    def recap(self) -> None:
        self.host.download(*self._insights.recap(self.game))

    def extra_field(self, player: str) -> str:
        """The name of the input for a player's extra number in this round."""
        return f"extra-{self.facts.current and self.facts.current.number}-{player}"

    def _take_extras(self, only: str | None = None) -> None:
        """Save the extra numbers that were typed here, also if their round has ended since."""
        for field in [field for field in self.unsaved if only in (None, field)]:
            _, number, player = field.split("-", 2)
            typed = typed_number(self.unsaved[field])
            saved = self._entry(int(number), player)
            if saved and typed != saved.extra:
                if int(number) != getattr(self.facts.current, "number", None):
                    del self.unsaved[field]  # its box is gone, so a slip in it is told only once
                self.game.amend(int(number), extras={player: typed or 0})
                self._extras_saved += 1
            self.unsaved.pop(field, None)

    def _entry(self, number: int, player: str) -> Entry | None:
        rounds = (r for r in (*self.facts.rounds, self.facts.current) if r and r.number == number)
        return next((e for played in rounds for e in played.entries if e.player == player), None)

    def _leave_for(self, page: Page) -> None:
        self._take_extras()
        self._chosen = None
        self.host.open(page)

    def _cached(self, part: str) -> Markup:
        """The standings or the sheet, which change once a round and not at every tap."""
        facts = self.facts.settled
        colors = table_colors(facts.seats, ledger_of(self.game).colors)

        def draw() -> str:
            context = {
                "facts": facts,
                "colors": colors,
                "problems": game_problems(facts),
                "rows": sheet_rows(facts),
                "rules": rules_in_words(facts.rules) if facts.scoring else [],
            }
            return render(f"widgets/pad/{part}.html", self.host.words, **context)

        return self.host.cached(part, (facts, colors), draw)
