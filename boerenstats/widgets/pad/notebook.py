"""What a pad gives the notebook around it: its rounds to observe, and standings to save."""

from typing import Any

import pandas as pd
import traitlets
from IPython.display import display

from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.game import Game, ledger_of
from boerenstats.text import render
from boerenstats.widgets.screen import PagedScreen


class NotebookScreen(PagedScreen):
    """A form about a game, whose `rounds` a notebook can follow. A subclass gives `_game`."""

    rounds = traitlets.Instance(pd.DataFrame, read_only=True)
    value = traitlets.Instance(pd.DataFrame, read_only=True)

    def __init__(self, *, language: str | None = None) -> None:
        super().__init__(language=language)
        self._published: Facts | None = None
        self._outputs: list[Any] = []  # where a notebook holds the standings
        self._set_rounds(frame_of([]))

    def _game(self) -> Game | None:
        """The game that is open, if one is."""
        raise NotImplementedError

    def _show(self) -> None:
        """Show the page first, so that no tap waits for the notebook."""
        with self._tap_lock:
            super()._show()
            told = len(self._host.notices)
            with self._reporting():  # an observer's fault would otherwise be invisible
                self._publish()
            if len(self._host.notices) > told:
                super()._show()

    def _publish(self) -> None:
        game = self._game()
        if (
            settled := ledger_of(game).facts.settled if game else None
        ) != self._published:  # about once a round
            self._published = settled
            for output in self._outputs:
                output.update(self._for_saving(), raw=True)
            if not (rounds := game.rounds if game else frame_of([])).equals(self.rounds):
                self._set_rounds(rounds)

    def _set_rounds(self, rounds: pd.DataFrame) -> None:
        with self.hold_trait_notifications():
            self.set_trait("rounds", rounds)
            self.set_trait("value", rounds)

    def _ipython_display_(self) -> None:
        """The form, and under it the standings, which show only where the form does not run."""
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)
        self._outputs += filter(None, [display(self._for_saving(), raw=True, display_id=True)])

    def _for_saving(self) -> dict[str, str]:
        facts = self._published
        html = render("widgets/pad/saved.html", self._words, facts=facts) if facts else ""
        totals = (f"{player} {facts.totals[player]}" for player in facts.ranking) if facts else ()
        return {"text/html": str(html), "text/plain": ", ".join(totals)}
