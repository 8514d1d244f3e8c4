"""One place for all games against the computer."""

from functools import cache, partial
from importlib import import_module

from markupsafe import Markup

from boerenstats.play.store import Store
from boerenstats.scoring.validation import one_of
from boerenstats.text import render
from boerenstats.widgets.cardroom.table import Table
from boerenstats.widgets.screen import Address, Place, Screen, action, stylesheet

# The module and class of each form. It is loaded when someone first sits down at it.
_FORMS = {
    "boerenbridge": ("boerenbridge.table", "BoerenbridgeTable"),
    "advisor": ("boerenbridge.advisor", "Advisor"),
    "duel": ("duel.table", "DuelTable"),
    "pusoy": ("pusoy.table", "PusoyTable"),
}


def table_for(game: str, *, language: str | None = None, shared: bool = False) -> Screen:
    """The form of one game. At a `shared` table, the game that is open may be somebody else's."""
    module, name = _FORMS[one_of(game, _FORMS, "game")]
    form = getattr(import_module(f"{__package__}.{module}"), name)
    table: Screen = form(language=language, **{"shared": shared} if issubclass(form, Table) else {})
    return table


class RoomMenu(Screen):
    """The row of games, with the table of the one that was used last `below` it."""

    _css = stylesheet("widgets/cardroom/menu.css")

    def __init__(self, *, language: str | None = None, shared: bool = False) -> None:
        super().__init__(language=language)
        self._table = cache(partial(table_for, language=language, shared=shared))
        last = None
        with self._reporting():
            last = Store().room()
        self._open(last if last in _FORMS else next(iter(_FORMS)))
        self._show()

    def _open(self, game: str) -> None:
        self.below, self._game = self._table(game), game

    def _draw(self) -> Markup:
        return render("widgets/cardroom/menu.html", self._words, games=_FORMS, chosen=self._game)

    def _address(self) -> Address:
        return {"game": self._game}

    def _visit(self, address: Address) -> None:
        self._open(address.get("game", self._game))

    def _place(self) -> Place:
        return self._address()

    def _return_to(self, place: Place) -> None:
        self._visit(place)

    @action
    def _choose(self, game: str) -> None:
        self._open(game)
        Store().sit_at(game)
