"""The page of `boerenstats serve`: the forms of the notebooks, behind a row of tabs."""

import os
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

import ipywidgets
from markupsafe import Markup

from boerenstats.scoring import Game
from boerenstats.text import render
from boerenstats.widgets.screen import Screen, action, stylesheet

# The package and class of the form behind each tab.
_FORMS = {
    "score": ("pad", "ScorePad"),
    "compete": ("competition", "Competitions"),
    "analyse": ("explorer", "Explorer"),
    "share": ("sharer", "Sharer"),
    "import": ("importer", "Importer"),
    "play": ("cardroom", "SharedRoom"),
}


def _form(tab: str) -> Any:
    package, name = _FORMS[tab]
    return getattr(import_module(f"{__package__}.{package}"), name)


class _Tabs(Screen):
    _css = stylesheet("widgets/tabs.css")

    def __init__(self, tab: str, link: dict[str, str]) -> None:
        super().__init__()
        self.add_class("bs-tab-row")
        self._tab = tab
        self._forms: dict[str, ipywidgets.Widget] = {}
        self.box = ipywidgets.VBox([self])
        with self._reporting():
            self._turn_to(tab)
            if tab == "compete" and "competition" in link:
                import_module(f"{__package__}.competition.form").open_link(self._forms[tab], link)
        self._show()

    @action
    def _turn_to(self, tab: str) -> None:
        if tab not in self._forms:  # each is made when it is first wanted, and then keeps its place
            self._forms[tab] = _form(tab)()
        self._tab, self.box.children = tab, (self, self._forms[tab])

    def _draw(self) -> Markup:
        return render("widgets/tabs.html", self._words, tabs=_FORMS, chosen=self._tab)


def preheat() -> None:
    """Load all that the pad needs, by drawing one for a game that is in no club."""
    # The pad would import these in a thread, and a page's imports could deadlock with that.
    for part in ("stats", "plots", "share"):
        import_module(f"boerenstats.{part}")
    game = Game(["A", "B"])
    game.record(bids=[1, 0], tricks=[1, 0])
    _form("score")(game).close()


def app() -> ipywidgets.Widget:
    """The whole page, open on the tab that its address names, and at the table if it has one."""
    link = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
    return _Tabs(link["tab"] if link.get("tab") in _FORMS else "score", link).box
