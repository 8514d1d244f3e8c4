"""The list of a table's saved games, newest first."""

from contextlib import suppress

from markupsafe import Markup

from boerenstats.files import StorageError
from boerenstats.play.saved import Summary, summary_of
from boerenstats.play.store import SavedGame, Store
from boerenstats.text import Words, render
from boerenstats.widgets.screen import action

_AT_A_TIME = 8  # games


class Listing:
    """How many games are shown, and which one is `doomed`: deleted if the user confirms."""

    def __init__(self, kind: str) -> None:
        self._kind, self._shown = kind, _AT_A_TIME
        self._stamp: object = None
        self._summaries: dict[str, Summary | None] = {}  # replaying takes a while
        self.doomed: int | None = None

    def draw(self, store: Store, words: Words, levels: str) -> Markup:
        """The list. The catalogue names the bots' levels by keys that start with `levels`."""
        self._stamp, games = store.stamp(), store.games(self._kind, self._shown + 1)
        return render(
            "widgets/cardroom/listing.html",
            words,
            games=[(saved, self._summary(saved)) for saved in games[: self._shown]],
            more=len(games) > self._shown,
            doomed=self.doomed,
            levels=levels,
        )

    def is_behind(self, store: Store) -> bool:
        """Whether the file has changed since the list was drawn."""
        return store.stamp() != self._stamp

    def _summary(self, saved: SavedGame) -> Summary | None:
        key = f"{saved.id} {saved.started} {len(saved.moves)}"
        if key not in self._summaries:
            self._summaries[key] = None
            with suppress(StorageError):  # the list says that it cannot be replayed
                self._summaries[key] = summary_of(saved)
        return self._summaries[key]

    @action
    def more_games(self) -> None:
        """Show twice as many."""
        self._shown *= 2

    @action
    def ask_to_delete(self, game: int | None = None) -> None:
        """Ask whether a game is to go; without one, stop asking."""
        self.doomed = game
