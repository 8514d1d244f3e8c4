"""The table of a tournament at which a page is scoring, and its pad."""

from typing import Any

from boerenstats.club import Club, queries
from boerenstats.club.competitions.progress import Floor
from boerenstats.club.competitions.tournament import Tournament, floor_of
from boerenstats.scoring.game import ledger_of
from boerenstats.text import Words
from boerenstats.widgets.pad.insights import Insights
from boerenstats.widgets.pad.scoring import ScoringPage
from boerenstats.widgets.screen import Host


class AtTable:
    """One table's `game` in a session, by default the present one."""

    def __init__(self, club: Club, tournament: Tournament, session: int | None, table: int) -> None:
        self._club, self._tournament = club, tournament
        self.game = tournament.game(table, session)
        self._checked_at = queries.results_stamp(club)
        floor = self.floor()
        self.session, self.table = floor.sitting_of(self.game.id) or (session or 1, table)
        self._rules = floor.plan.rules
        self._is_final = floor.plan.sessions[self.session - 1].by == "final"

    def floor(self) -> Floor:
        """The tournament as it stands."""
        return floor_of(self._tournament)

    def in_words(self, words: Words) -> str:
        """Which table this is."""
        key = "compete.final" if self._is_final else "compete_form.session_table"
        return words(key, session=self.session, table=self.table)

    @property
    def is_deleted(self) -> bool:
        """Whether the game was deleted."""
        return ledger_of(self.game).deleted

    def has_news(self) -> bool:
        """Whether a result or the seating has changed, at a time when that bears on this table."""
        ledger = ledger_of(self.game)
        if ledger.deleted or (ledger.facts.rounds and ledger.facts.current):
            return ledger.deleted
        before, self._checked_at = self._checked_at, queries.results_stamp(self._club)
        return before != self._checked_at

    def is_gone(self) -> bool:
        """Whether the game was deleted, or its table was seated anew before it began."""
        return self.floor().sitting_of(self.game.id) is None

    def has_other_rules(self) -> bool:
        """Whether the tournament's rules have changed since the game was opened."""
        return self._tournament.rules != self._rules


class TablePage(ScoringPage):
    """The pad at a table. Its last screen leads on to that table's next game."""

    def __init__(self, host: Host, at: AtTable, insights: Insights) -> None:
        super().__init__(host, at.game, None, insights)
        self._at, self.where = at, at.in_words(host.words)

    def context(self) -> dict[str, Any]:
        if self.facts.current:
            return super().context()
        floor, at = self._at.floor(), self._at
        tables = floor.sittings.get(floor.session or 0, [])
        is_on = floor.session == at.session
        following = (t for t in tables if t.table == at.table and not is_on and not t.ended)
        return super().context() | {
            "floor": floor,
            "awaited": [table.table for table in tables if is_on and not table.ended],
            "following": next(following, None),
        }
