"""The table of a tournament at which a page is scoring."""

from boerenstats.club import Club, queries
from boerenstats.club.competitions.tournament import Tournament, floor_of
from boerenstats.scoring.game import ledger_of


class AtTable:
    """One table's `game` in a session, by default the present one."""

    def __init__(self, club: Club, tournament: Tournament, session: int | None, table: int) -> None:
        self._club, self._tournament = club, tournament
        self.game = tournament.game(table, session)
        self._checked_at = queries.results_stamp(club)
        floor = floor_of(tournament)
        self.session, self.table = floor.sitting_of(self.game.id) or (session, table)
        self.name = floor.plan.name
        self.is_final = floor.plan.sessions[(self.session or 1) - 1].by == "final"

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
        return floor_of(self._tournament).sitting_of(self.game.id) is None
