"""The page on which a tournament's seating is changed."""

from collections.abc import Callable
from typing import Any

from boerenstats.club import Club
from boerenstats.club.competitions.tournament import Tournament, floor_of
from boerenstats.scoring import RuleError
from boerenstats.scoring.rules import FEWEST_PLAYERS
from boerenstats.widgets.competition.tournament import TournamentPage
from boerenstats.widgets.screen import Fields, Host, move


class OrganiserPage(TournamentPage):
    """How each session to come is seated, who arrives, goes or is replaced, and swaps by hand."""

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
            "known": self.club.players(retired=False),
            "finalists": range(FEWEST_PLAYERS, plan.table_size + 1),
        }

    def keep_edits(self, edited: Fields) -> None:
        self.form |= edited

    @move
    def reseat(self, session: int, by: str) -> None:
        finalists = self.host.edited.get("finalists")
        self.competition.reseat(by, session, finalists=finalists and int(finalists))

    @move
    def join(self, session: int) -> None:
        self._do("joined", self.competition.join, ["newcomer"], session)

    @move
    def leave(self, session: int) -> None:
        self._do("left", self.competition.leave, ["leaver"], session)

    @move
    def replace(self, session: int) -> None:
        self._do("replaced", self.competition.replace, ["replaced", "substitute"], session)

    @move
    def swap(self, session: int) -> None:
        self._do("swapped", self.competition.swap, ["one", "other"], session)

    def _do(self, done: str, change: Callable[..., None], fields: list[str], session: int) -> None:
        """Make a change and empty its fields, so that a second tap only repeats the answer."""
        names = [self.form.get(field, "").strip() for field in fields]
        if all(names):
            before = self._chairs()
            change(*names, session)
            self.form |= dict.fromkeys(fields, "")
            words, chairs = self.host.words, self._chairs()
            said = [
                words(f"compete_form.{done}", player=names[0], other=names[-1], session=session)
            ]
            said += [
                words("compete_form.moved", player=player, session=number, table=table)
                for (number, player), table in chairs.items()
                if before.get((number, player), table) != table and player not in names
            ]
            said += [
                words("compete_form.no_longer_finalist", player=player)
                for number, player in before.keys() - chairs.keys()
                if player not in names and (number, names[0]) in chairs
            ]
            self._answers = {(done, session): " ".join(said)}
        elif any(names) or (done, session) not in self._answers:
            raise RuleError("compete_form.choose_player")
        self.host.tell(self._answers[done, session])

    def _chairs(self) -> dict[tuple[int, str], int]:
        """The table of each player in each session."""
        tables = (t for seated in floor_of(self.competition).sittings.values() for t in seated)
        return {(t.session, player): t.table for t in tables for player in t.players}
