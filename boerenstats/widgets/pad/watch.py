"""Watching a table: the pad's page that gives the link, and the form that the link opens."""

from typing import Any

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.scoring.colors import felt_of, table_colors
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.text import render
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.screen import Host, Place, Screen, action, stylesheet
from boerenstats.widgets.screen.serving import Links, qr_code


class InvitationPage(GamePage):
    """The link and the QR code with which others can watch this game."""

    template = "widgets/pad/invitation.html"

    def __init__(self, host: Host, links: Links, back: GamePage) -> None:
        super().__init__(host, back.game, back.club)
        self._back, self.link = back, links.to_watch(self.game.id)
        self._code = qr_code(self.link) if links.reach_phones else None

    def context(self) -> dict[str, Any]:
        return {"code": self._code}

    @action
    def back(self) -> None:
        self.host.open(self._back)


class WatchForm(Screen):
    """The live standings and sheet of a game, and then of each rematch. It has no actions."""

    _css = stylesheet("sheet.css", "widgets/pad/watch.css")

    def __init__(self, club: Club, game: str, *, language: str | None = None) -> None:
        super().__init__(language=language)
        self._club, self._game = club, club.game(game)
        self._searched_at: object = None
        self._felt = felt_of(club.color)
        self._follow()
        self._show()

    def _follow(self) -> bool:
        before = self._game.id, self._game.revision
        self._game.refresh()
        if self._game.turn is None or ledger_of(self._game).deleted:
            self._move_on()
        return before != (self._game.id, self._game.revision)

    def _move_on(self) -> None:
        if (stamp := queries.stamp(self._club)) != self._searched_at:
            self._game = queries.latest_rematch(self._club, self._game)
            self._searched_at = stamp

    def _place(self) -> Place:
        return {"game": self._game.id}

    def _draw(self) -> Markup:
        ledger = ledger_of(self._game)
        if ledger.deleted:
            return Markup('<p class="bs-notice">{}</p>').format(self._words("pad.watched_is_gone"))
        facts = ledger.facts.settled

        def sheet() -> str:
            rows = sheet_rows(facts)
            return render("widgets/pad/watch_sheet.html", self._words, facts=facts, rows=rows)

        return render(
            "widgets/pad/watch.html",
            self._words,
            facts=ledger.facts,
            turn=self._game.turn,
            colors=table_colors(facts.seats, ledger.colors),
            felt=self._felt,
            sheet=self._host.cached("sheet", facts, sheet),
        )
