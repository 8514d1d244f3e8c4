"""The page of a tournament, and its scoreboard."""

from functools import cache
from typing import Any, ClassVar

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.competitions.problems import problems_of
from boerenstats.club.competitions.tournament import Tournament, floor_of, keep_seating
from boerenstats.text import render
from boerenstats.widgets.competition.page import CompetitionPage
from boerenstats.widgets.screen import Host, action, move
from boerenstats.widgets.screen.serving import qr_code


class TournamentPage(CompetitionPage[Tournament]):
    """This session's tables, each with the way to its game, and the standings."""

    template = "widgets/competition/tournament.html"
    kept: ClassVar[tuple[str, ...]] = ("tool",)

    def __init__(self, host: Host, club: Club, competition: Tournament) -> None:
        super().__init__(host, club, competition)
        self._tapped_at: object = None
        self._ranks: dict[str, int] = {}
        self._ranked_at: object = None
        self.floor = floor_of(competition)
        self.tool: str | None = None  # the one that is unfolded: codes or print
        self.code = cache(self._code)

    def _link(self, **where: object) -> str:
        """The address of a table or the scoreboard; empty where no server gives out pages."""
        links = self.host.serving.links
        return links.to(tab="compete", competition=self.competition.id, **where) if links else ""

    def _code(self, table: int) -> Markup:
        """A QR code for a table, in whichever session; empty if no phone can reach the server."""
        links = self.host.serving.links
        return qr_code(self._link(table=table)) if links and links.reach_phones else Markup()

    def context(self) -> dict[str, Any]:
        self._tapped_at = queries.stamp(self.club)
        self.floor = floor = floor_of(self.competition)
        context = super().context()
        if self._ranked_at != self.stamp:
            self._ranks, self._ranked_at = self.table.ranks, self.stamp
        return context | {
            "problems": problems_of(floor, self._ranks),
            "floor": floor,
            "now": floor.session or len(floor.plan.sessions),
            "board_link": self._link(page="board"),
        }

    def moment(self) -> str:
        """Who sits where: a tap on a table must not open another group's game."""
        seated = [[table.players for table in tables] for tables in self.floor.sittings.values()]
        attending = [session.players for session in self.floor.plan.sessions]
        return str(hash(repr([seated, attending])))

    def follow(self) -> bool:
        return queries.stamp(self.club) != self._tapped_at or super().follow()

    @action
    def unfold(self, tool: str | None) -> None:
        self.tool = tool

    @move
    def seat(self, player: str, session: int) -> None:
        self.competition.join(player, session)

    @move
    def unseat(self, player: str, session: int) -> None:
        self.competition.leave(player, session)

    @action
    def bring_back(self, game: str) -> None:
        self.club.restore(game)

    @action
    def print_seating(self) -> None:
        self.floor = keep_seating(self.competition)
        page = render(
            "widgets/competition/seating.html", self.host.words, floor=self.floor, page=self
        )
        self._hand_over("boerenbridge-seating.html", page.encode())

    @action
    def print_sheets(self) -> None:
        from boerenstats.sheets.formats.blank import Blank, blank_pages

        self.floor = keep_seating(self.competition)
        words, plan, blanks = self.host.words, self.floor.plan, []
        for session, tables in self.floor.sittings.items():
            for at in (table for table in tables if not table.ended):
                where = words("compete_form.session_table", session=session, table=at.table)
                blanks.append(Blank(at.players, f"{plan.name} · {where}", self.code(at.table)))
        self._hand_over("boerenbridge-sheets.html", blank_pages(blanks, plan.rules, words))

    def _hand_over(self, name: str, page: bytes) -> None:
        self.host.download(name, page)
        self.host.tell(self.host.words("importer.print_it"))


class BoardPage(TournamentPage):
    """Who sits where, each table's round and the standings, as large as one screen can hold."""

    template = "widgets/competition/board.html"
