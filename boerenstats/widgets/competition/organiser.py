"""The page on which a tournament's seating is changed."""

from collections.abc import Callable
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
        self._answers: dict[tuple[str, int], str] = {}  # to the latest change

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
        self._do("joined", self.competition.join, ["newcomer"], session)

    @move
    def leave(self, session: int) -> None:
        self._do("left", self.competition.leave, ["leaver"], session)

    @move
    def swap(self, session: int) -> None:
        self._do("swapped", self.competition.swap, ["one", "other"], session)

    def _do(self, done: str, change: Callable[..., None], fields: list[str], session: int) -> None:
        """Make a change and empty its fields, so that a second tap only repeats the answer."""
        self.change()
        names = [self.form[field].strip() for field in fields]
        if all(names):
            change(*names, session)
            self.form |= dict.fromkeys(fields, "")
            said = self.host.words(
                f"compete_form.{done}", player=names[0], other=names[-1], session=session
            )
            self._answers = {(done, session): said}
        elif any(names) or (done, session) not in self._answers:
            raise RuleError("compete_form.choose_player")
        self.host.tell(self._answers[done, session])
