"""The forms as a notebook has them. None loads another's code, which keeps the pad quick."""

from typing import Any

import ipywidgets
import pandas as pd
import traitlets

from boerenstats.club.opening import ClubOrPath
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.game import Game, ledger_of
from boerenstats.text import Words, render
from boerenstats.widgets.pad import PadForm
from boerenstats.widgets.screen import Screen
from boerenstats.widgets.screen.still import Stills, still_of
from boerenstats.widgets.screen.widget import FormWidget


class ScorePad(FormWidget):
    """A form to score games: those of a club, or one game.

    It opens where it was left. Show it as the last line of a notebook cell.

    `rounds` is the rounds frame of the open game, as a trait to `observe`. `value` is the same,
    for `ipywidgets.interactive_output`.

    Args:
        source: A `Club`, the path of a club file, or one `Game`; by default your own club.
        language: "en" or "nl"; by default the one that was chosen.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.ScorePad(game).rounds["total"].tolist()
    [12, -2]
    """

    rounds = traitlets.Instance(pd.DataFrame, read_only=True)
    value = traitlets.Instance(pd.DataFrame, read_only=True)

    def __init__(
        self, source: ClubOrPath | Game | None = None, *, language: str | None = None
    ) -> None:
        pad = PadForm(source, language=language)
        super().__init__(pad)
        self._pad, self._words = pad, Words(language, for_players=True)
        self._published: Facts | None = None
        self._set_rounds(frame_of([]))
        self._publish()
        self.observe(self._publish, "_page")  # after the page has gone, so no tap waits for this

    @property
    def game(self) -> Game | None:
        """The game that is open, if one is."""
        return self._pad.game

    def _publish(self, _: object = None) -> None:
        game = self.game
        settled = ledger_of(game).facts.settled if game else None
        if settled == self._published:  # it changes about once a round
            return
        self._published = settled
        self._stills.renew()
        if not (rounds := game.rounds if game else frame_of([])).equals(self.rounds):
            self._set_rounds(rounds)

    def _set_rounds(self, rounds: pd.DataFrame) -> None:
        with self.hold_trait_notifications():
            self.set_trait("rounds", rounds)
            self.set_trait("value", rounds)

    def _ipython_display_(self) -> None:
        """The form, and under it the standings, which show only where the form does not run."""
        self._stills.show(self)

    def _still(self) -> dict[str, str]:
        facts = self._published
        html = render("widgets/pad/saved.html", self._words, facts=facts) if facts else ""
        totals = (f"{player} {facts.totals[player]}" for player in facts.ranking) if facts else ()
        return {"text/html": str(html), "text/plain": ", ".join(totals)}


class Competitions(FormWidget):
    """A form to set up a club's seasons and tournaments, score their tables and see the standings.

    Show it as the last line of a notebook cell.

    Args:
        club: A `Club`, or the path of a club file; by default your own.
        language: "en" or "nl"; by default the one that was chosen.

    >>> club = bs.Club()
    >>> season = club.new_season("Winter")
    >>> form = bs.Competitions(club)
    """

    def __init__(self, club: ClubOrPath | None = None, *, language: str | None = None) -> None:
        from boerenstats.widgets.competition import CompetitionsForm

        super().__init__(CompetitionsForm(club, language=language))


class Explorer(FormWidget):
    """A form that answers a club's questions in a sentence, with the chart, table and Python.

    While a club has no games, the form offers the simulated season. The card room's
    games are a tap away, and never mix with the club's.

    Args:
        source: A `Club`, the path of a club file, or a rounds frame; by default your own club.
        language: "en" or "nl"; by default the one that was chosen.

    >>> form = bs.Explorer(bs.stats.select(bs.sample(), table_size=4))
    """

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        from boerenstats.widgets.explorer import ExplorerForm

        super().__init__(ExplorerForm(source, language=language))


class Sharer(FormWidget):
    """A form to download the recap of a game or evening, a player's card, a review or a report.

    While a club has no games, the form shows the simulated season and says so.

    Args:
        source: A `Club`, the path of a club file, or a rounds frame; by default your own club.
        language: "en" or "nl"; by default the one that was chosen.

    >>> _ = bs.Club().new_game(["Anna", "Bram"]).record_totals([96, 74])
    >>> form = bs.Sharer(language="nl")
    """

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        from boerenstats.widgets.sharer import SharerForm

        super().__init__(SharerForm(source, language=language))


class Importer(FormWidget):
    """A form to upload, paste or type old score sheets, look them over and add them to a club.

    It also merges names, and has the club's exports and a blank sheet to print. Show it as the last
    line of a notebook cell.

    Args:
        club: A `Club`, or the path of a club file; by default your own.
        language: "en" or "nl"; by default the one that was chosen.

    >>> form = bs.Importer(bs.Club("family/club.db"), language="nl")
    """

    def __init__(self, club: ClubOrPath | None = None, *, language: str | None = None) -> None:
        from boerenstats.widgets.importer import ImporterForm

        super().__init__(ImporterForm(club, language=language))


class CardRoom(ipywidgets.VBox):  # type: ignore[misc]
    """A form to play cards against the computer, or to ask it what to bid.

    Every move is kept in `play.db` in the home folder, and each table lists its games to resume,
    replay or delete.

    Args:
        game: "boerenbridge", "advisor", "duel" or "pusoy". By default the room offers all four, and
            opens the one that was used last.
        language: "en" or "nl"; by default the one that was chosen.

    >>> room = bs.CardRoom("duel")
    >>> print(room.game)
    None
    """

    def __init__(self, game: str | None = None, *, language: str | None = None) -> None:
        from boerenstats.widgets.cardroom import RoomMenu, table_for

        self._widgets: dict[Screen, FormWidget] = {}
        self._words = Words(language)
        form = RoomMenu(language=language) if game is None else table_for(game, language=language)
        super().__init__(layout={"width": "100%", "overflow": "visible"})
        self._form, self._stills = form, Stills(lambda: still_of(form.stack))
        self._arrange()
        self.children[0].observe(self._arrange, "_page")

    def _arrange(self, _: object = None) -> None:
        forms = self._form.stack
        for form in set(forms) - set(self._widgets):
            self._widgets[form] = FormWidget(form)
            self._widgets[form].observe(self._stills.renew_soon, ["_page", "_slots"])
        self.children = [self._widgets[form] for form in forms]

    def _ipython_display_(self) -> None:
        self._stills.show(self)

    @property
    def game(self) -> Any:
        """A copy of the game at the open table, for its frames; None if there is none yet."""
        from boerenstats.widgets.cardroom.table import Table

        form = self._form.stack[-1]
        return form.replayed() if isinstance(form, Table) else None

    def close(self) -> None:
        """Take the room, and every table in it, off the page."""
        for widget in getattr(self, "_widgets", {}).values():
            widget.close()
        super().close()

    def __repr__(self) -> str:
        return self._words("screen.not_running")
