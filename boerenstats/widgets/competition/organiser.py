"""The page on which a tournament's seating is changed."""

from typing import Any

from boerenstats.club import Club
from boerenstats.club.tournament import Tournament
from boerenstats.scoring import RuleError
from boerenstats.scoring.rules import FEWEST_PLAYERS
from boerenstats.widgets.competition.tournament import TournamentPage
from boerenstats.widgets.screen import Fields, Host, action, move


class OrganiserPage(TournamentPage):
    """How each session to come is seated, who arrives or goes home, and swaps by hand."""

    template = "widgets/competition/organiser.html"
    kept = ("form",)

    def __init__(self, host: Host, club: Club, competition: Tournament) -> None:
        super().__init__(host, club, competition)
        self.form: Fields = {}

    def context(self) -> dict[str, Any]:
        context, plan = super().context(), self.floor.plan
        to_play = range(context["now"], len(plan.sessions) + 1)
        seated = (p for number in to_play for t in self.floor.sittings[number] for p in t.players)
        return context | {
            "form": self.form,
            "to_play": to_play,
            "entrants": sorted({*plan.players, *seated}, key=str.casefold),
            "known": self.club.players(),
            "finalists": range(FEWEST_PLAYERS, plan.table_size + 1),
        }

    @action
    def change(self) -> None:
        self.form |= self.host.fields

    @move
    def reseat(self, session: int, by: str) -> None:
        self.change()
        finalists = (
            int(self.form["finalists"]) if by == "final" and "finalists" in self.form else None
        )
        self.competition.reseat(by, session, finalists=finalists)

    @move
    def join(self, session: int) -> None:
        self.change()
        self.competition.join(self.form["newcomer"], session)
        self._done("joined", "newcomer", session=session)

    @move
    def leave(self, session: int) -> None:
        self.change()
        self.competition.leave(self._chosen("leaver"), session)
        self._done("left", "leaver", session=session)

    @move
    def swap(self, session: int) -> None:
        self.change()
        self.competition.swap(self._chosen("one"), self._chosen("other"), session)
        self._done("swapped", "one", other=self.form.pop("other"), session=session)

    def _chosen(self, field: str) -> str:
        if not self.form[field]:
            raise RuleError("compete_form.choose_player")
        return str(self.form[field])

    def _done(self, what: str, field: str, **fields: object) -> None:
        player = self.form.pop(field).strip()
        self.host.tell(self.host.words(f"compete_form.{what}", player=player, **fields))
