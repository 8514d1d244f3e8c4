"""The pages that are open: where their forms live, and who hears of whose tap."""

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from boerenstats.web.visit import Visit, Wish
from boerenstats.web.worker import DistantVisit, Worker
from boerenstats.widgets.screen.screen import Json, Listener
from boerenstats.widgets.screen.serving import Links, Serving

MOST_PAGES = 200  # and as many again that only watch, so that those never keep a scorer out
_CLAIM_SECONDS = 60  # for a page that was asked for to open its websocket
_OVERVIEW_SECONDS = 0.2  # from a tap until the lists and scoreboards follow, for all taps at once


class OpenPage:
    """The server's side of one page in a browser. All of it runs on the event loop."""

    visit: Visit | DistantVisit

    def __init__(self, wish: Wish, site: "Site") -> None:
        self.id, self.wish = secrets.token_hex(16), wish
        self.game: object = None  # the one that it shows
        self.is_drawn: asyncio.Future[bool] = site.loop.create_future()
        self._site = site
        self._waiting: list[tuple[Json, bytes]] = []
        self._socket: tuple[Listener, Callable[[], None]] | None = None
        self._unclaimed = site.loop.call_later(_CLAIM_SECONDS, self.close)

    @property
    def is_claimed(self) -> bool:
        """Whether it has its websocket."""
        return self._socket is not None

    def so_far(self) -> list[Json]:
        """Take the messages that have come, for the first response."""
        waiting, self._waiting = self._waiting, []
        return [message for message, _ in waiting]

    def claim(self, write: Listener, hang_up: Callable[[], None]) -> None:
        """Give a websocket the messages that waited, and all that follow."""
        self._unclaimed.cancel()
        self._socket, waiting, self._waiting = (write, hang_up), self._waiting, []
        for message, contents in waiting:
            write(message, contents)

    def follow(self) -> None:
        """Have its forms take in what has changed."""
        self.visit.receive({"follow": True}, b"")

    def hear(self, message: Json, contents: bytes) -> None:
        """Take a message from its forms. Any thread may call this."""
        with suppress(RuntimeError):  # the server has stopped
            self._site.loop.call_soon_threadsafe(self._route, message, contents)

    def close(self) -> None:
        """End the page. A browser that still shows it loads it anew."""
        if self._site.pages.pop(self.id, None):
            self._unclaimed.cancel()
            self.visit.close()
            if self._socket:
                self._socket[1]()
            if not self.is_drawn.done():
                self.is_drawn.set_result(False)

    def _route(self, message: Json, contents: bytes) -> None:
        if "failed" in message:
            self.close()
        elif "tapped" in message:
            self._site.spread(message["tapped"], but=self)
        elif self._socket:
            self._socket[0](message, contents)
        else:
            self._waiting.append((message, contents))
        if "outline" in message:
            self.game = message["outline"]["game"]
            if not self.is_drawn.done():
                self.is_drawn.set_result(True)


class Site:
    """All that one server keeps. `others` are its links by the computer's other addresses.

    The forms of a tab that has one of the `workers` live there, and the one for "score" does
    the heavy jobs of all forms that live here, as the pad always does.
    """

    def __init__(
        self, links: Links, workers: Mapping[str, Worker], others: Sequence[str] = ()
    ) -> None:
        self.links, self.others = links, others
        self.pages: dict[str, OpenPage] = {}
        self.loop = asyncio.get_running_loop()
        self._workers = dict(workers)
        study = self._workers.pop("score", None)
        self._serving = Serving(links, study.do) if study else Serving(links)
        self._overview: asyncio.TimerHandle | None = None

    def open(self, wish: Wish) -> OpenPage | None:
        """A new page, if there is room for it."""
        alike = [page for page in self.pages.values() if bool(page.wish.tab) == bool(wish.tab)]
        if len(alike) >= MOST_PAGES:
            return None
        page = OpenPage(wish, self)
        if worker := self._workers.get(wish.tab or ""):
            page.visit = worker.visit(wish, page.hear, self.links)
        else:
            page.visit = Visit(wish, page.hear, self._serving)
        self.pages[page.id] = page
        return page

    def spread(self, games: list[object], but: OpenPage) -> None:
        """After a tap, the other pages of its game follow at once."""
        for page in self.pages.values():
            if page is not but and page.is_claimed and page.game and page.game in games:
                page.follow()
        if self._overview is None:
            self._overview = self.loop.call_later(_OVERVIEW_SECONDS, self._update_overviews)

    def close(self) -> None:
        """End every page."""
        for page in list(self.pages.values()):
            page.close()

    def _update_overviews(self) -> None:
        self._overview = None
        for page in self.pages.values():
            if page.is_claimed and not page.game and page.wish.tab not in self._workers:
                page.follow()
