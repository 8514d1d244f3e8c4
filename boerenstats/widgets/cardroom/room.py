"""One place for all games against the computer."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import ipywidgets
from markupsafe import Markup

from boerenstats.play.store import Store
from boerenstats.scoring.validation import one_of
from boerenstats.text import Words, render
from boerenstats.widgets.cardroom.table import Table
from boerenstats.widgets.screen import Place, Screen, action, stylesheet

# The module and class of each form. It is loaded when someone first sits down at it.
_FORMS = {
    "boerenbridge": ("boerenbridge.table", "BoerenbridgeTable"),
    "advisor": ("boerenbridge.advisor", "Advisor"),
    "duel": ("duel.table", "DuelTable"),
    "pusoy": ("pusoy.table", "PusoyTable"),
}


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

    _shared = False

    def __init__(self, game: str | None = None, *, language: str | None = None) -> None:
        language = Words(language).language
        game = None if game is None else one_of(game, _FORMS, "game")
        super().__init__(layout={"width": "100%", "overflow": "visible"})
        self._language = language
        self._forms: dict[str, Screen] = {}
        self._menu: tuple[Screen, ...] = ()
        if game:
            self._open(game)
        else:
            menu = _Menu(self._open, language)
            self._menu = (menu,)
            menu.enter()

    def _open(self, game: str) -> None:
        if game not in self._forms:
            module, name = _FORMS[game]
            form = getattr(import_module(f"{__package__}.{module}"), name)
            options = {"shared": self._shared} if issubclass(form, Table) else {}
            self._forms[game] = form(language=self._language, **options)
        self.children = (*self._menu, self._forms[game])

    @property
    def game(self) -> Any:
        """A copy of the game at the open table, for its frames; None if there is none yet."""
        form = self.children[-1]
        return form.replayed() if isinstance(form, Table) else None

    def close(self) -> None:
        """Take the room, and every table in it, off the page."""
        for form in (*getattr(self, "_menu", ()), *getattr(self, "_forms", {}).values()):
            form.close()
        super().close()

    def __repr__(self) -> str:
        return Words(getattr(self, "_language", None))("screen.not_running")


class SharedRoom(CardRoom):
    """The room of `boerenstats serve`, where the game that is open may be somebody else's."""

    _shared = True


class _Menu(Screen):
    """The row of games above the table."""

    _css = stylesheet("widgets/cardroom/menu.css")

    def __init__(self, open_game: Callable[[str], None], language: str) -> None:
        super().__init__(language=language)
        self._open_game = open_game
        self._game = next(iter(_FORMS))

    def enter(self) -> None:
        """Open the game that was used last."""
        with self._reporting():
            last = Store().room()
            self._game = last if last in _FORMS else self._game
        self._open_game(self._game)
        self._show()

    def _draw(self) -> Markup:
        return render("widgets/cardroom/menu.html", self._words, games=_FORMS, chosen=self._game)

    def _place(self) -> Place:
        return {"game": self._game}

    def _return_to(self, place: Place) -> None:
        self._game = one_of(place["game"], _FORMS, "game")
        self._open_game(self._game)

    @action
    def _choose(self, game: str) -> None:
        self._game = one_of(game, _FORMS, "game")
        self._open_game(self._game)
        Store().sit_at(self._game)
