"""One page of the site, and the ways from it to the others."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from markupsafe import Markup

from boerenstats.share.site.contents import Contents
from boerenstats.share.site.mentions import mentions_of
from boerenstats.stats.findings.finding import Line


class Page(NamedTuple):
    """A page that is yet to be drawn."""

    path: str
    template: str
    made_from: object  # whatever it shows follows from the `repr` of this
    fill: Callable[[], dict[str, Any]]  # works out what the template needs
    players: Collection[str] | None = None  # whom it may name; by default anyone


class Links:
    """Addresses as seen from one page. They are relative, so the site works in any folder."""

    def __init__(self, site: Contents, page: Page) -> None:
        self._site, self.here, self.root = site, page.path, "../" * page.path.count("/")
        self._names = mentions_of(page.players or site.players, site.words)

    def player(self, name: str) -> str:
        """A player's page."""
        return self.root + self._site.players[name]

    def game(self, game: str) -> str:
        """The page of the game with this id."""
        return self.root + self._site.games[game].path

    def line(self, line: Line) -> str | None:
        """Where a line of a ranking leads: to its game, or else to its player."""
        if line.game:
            return self.game(line.game)
        return self.player(line.player) if line.player else None

    def names(self, text: str) -> Markup:
        """A text in which each player's name is a link."""
        link = Markup('<a href="{}">{}</a>')
        parts = enumerate(self._names.split(text))
        return Markup().join(link.format(self.player(p), p) if at % 2 else p for at, p in parts)
