"""The competitions form: its pages, and the ways between them."""

from typing import Any

from markupsafe import Markup

from boerenstats.club.competitions.competition import Season
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.widgets.competition.listing import ListPage
from boerenstats.widgets.competition.organiser import OrganiserPage
from boerenstats.widgets.competition.paper import PaperPage
from boerenstats.widgets.competition.season import SeasonPage
from boerenstats.widgets.competition.season_setup import SeasonSetupPage
from boerenstats.widgets.competition.table import AtTable, TablePage
from boerenstats.widgets.competition.tournament import BoardPage, TournamentPage
from boerenstats.widgets.competition.tournament_setup import TournamentSetupPage
from boerenstats.widgets.felt import felt_for, on_felt
from boerenstats.widgets.pad.insights import Insights
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.screen import Address, PagedScreen, Place, move, stylesheet, typed_number

_SETUPS: dict[str, Any] = {"season_setup": SeasonSetupPage, "tournament_setup": TournamentSetupPage}
_VIEWS: dict[str, Any] = {"board": BoardPage, "organiser": OrganiserPage}


class CompetitionsForm(PagedScreen):
    """The form behind `bs.Competitions`."""

    _css = stylesheet(
        "sheet.css",
        "competition.css",
        "widgets/rules_form/rules.css",
        "widgets/paper/paper.css",
        "widgets/pad/pad.css",
        "widgets/competition/competition.css",
    )

    def __init__(self, club: ClubOrPath | None = None, *, language: str | None = None) -> None:
        self._club = given_club(club, "club")
        super().__init__(language=language)
        self._competition: Season | Tournament | None = None
        self._at: AtTable | None = None  # the table whose game was opened last
        self._was_sent_away = False
        self._insights = Insights(self._host, self._club, looks_back=False)
        self._go("list")
        self._show()

    def _draw(self) -> Markup:
        if self._was_sent_away:
            self._host.tell(self._words("compete_form.table_gone"), "warning")
        self._was_sent_away = False
        return on_felt(self._felt, super()._draw())

    def _follow(self) -> bool:
        changed = super()._follow()
        if not (isinstance(self._host.page, GamePage) and self._at and self._at.has_news()):
            return changed
        at, on_paper = self._at, isinstance(self._host.page, PaperPage)
        if at.is_deleted and at.has_other_rules():
            self._go("main")  # in case there is no such table any more
            self._table(at.session, at.table, on_paper)
        elif at.is_gone() and (at.is_deleted or not on_paper):  # paper says who did play
            self._go("main")
            self._was_sent_away = True  # what is told while following lasts only a second
        return True

    def _place(self) -> Place:
        at = self._at and [self._at.session, self._at.table]
        where = {"competition": self._competition and self._competition.id, "at": at}
        return super()._place() | where

    def _return_to(self, place: Place) -> None:
        name = place["page"].rpartition("/")[2].removesuffix(".html")
        self._competition = place["competition"] and self._club.competition(place["competition"])
        if "game" in place:
            session, table = place["at"]
            self._table(session, table, paper=place["page"] == PaperPage.template)
            if self._at and self._at.game.id != place["game"]:
                self._go("main")
                return
        else:
            self._go(name)
        self._host.page.return_to(place)

    def _address(self) -> Address:
        address = super()._address()
        if self._competition:
            address["competition"] = self._competition.id
        if self._at and "game" in self._host.page.place():
            address |= {"session": str(self._at.session), "table": str(self._at.table)}
        return address

    def _visit(self, address: Address) -> None:
        """A table's QR code has no session, and so opens that table in the present one."""
        named, page = address.get("competition"), address.get("page", "main")
        self._competition = self._club.competition(named) if named else None
        if isinstance(self._competition, Tournament) and "table" in address:
            self._go("main")  # in case there is no such table
            session, table = (typed_number(address.get(name, "")) for name in ("session", "table"))
            self._table(session, table, paper=page == "paper")
            self._host.page.visit(address)
        else:
            self._go("board" if "board" in address else page)

    @move
    def _go(self, to: str) -> None:
        """Open the list, a page that sets up a competition, or one about that which is open."""
        self._felt = felt_for(self._club)
        host, club, competition = self._host, self._club, self._competition
        if to in _SETUPS:
            host.open(_SETUPS[to](host, club, competition, self._enter))
        elif to == "list" or competition is None:
            self._competition = None
            host.open(ListPage(host, club))
        else:
            main = SeasonPage if isinstance(competition, Season) else TournamentPage
            host.open(_VIEWS.get(to, main)(host, club, competition))

    @move
    def _enter(self, competition: str) -> None:
        self._competition = self._club.competition(competition)
        self._go("main")

    @move
    def _table(self, session: int | None, table: int, paper: bool = False) -> None:
        assert isinstance(self._competition, Tournament)
        at = self._at = AtTable(self._club, self._competition, session, table)
        if paper:
            self._host.open(PaperPage(self._host, at, done=lambda: self._go("main")))
        else:
            self._host.open(TablePage(self._host, at, self._insights))

    @move
    def _delete(self) -> None:
        assert self._competition
        self._competition.delete()
        self._go("list")
        self._host.tell(self._words("compete_form.deleted"))

    @move
    def _restore(self, competition: str) -> None:
        self._club.competition(competition).restore()
        self._enter(competition)
