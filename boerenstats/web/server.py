"""Running the server until it is stopped."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from tornado.httpserver import HTTPServer

from boerenstats.scoring import Game
from boerenstats.web.handlers import application
from boerenstats.web.site import Site
from boerenstats.web.visit import load_form
from boerenstats.web.worker import Worker
from boerenstats.widgets.pad import PadForm
from boerenstats.widgets.screen.serving import Links

_WAKE_SECONDS = 0.5  # on Windows, a loop that sleeps does not notice Ctrl+C
_SWITCH_SECONDS = 0.001  # that a thread waits for its turn; a tap has many, and Python's is 0.005
_LARGEST_REQUEST = 65_536  # bytes; files come over the websocket
# Tornado keeps an idle connection for an hour, and on Windows its loop stops beyond 512 sockets.
_IDLE_SECONDS = 10


def run_server(
    links: Links,
    *,
    host: str,
    port: int,
    ready: Callable[[], None],
    others: Sequence[str] = (),
    language: str | None = None,
) -> None:
    """Serve until Ctrl+C or SIGTERM. `ready` is called once it listens."""
    study = Worker("explorer", "sharer", "importer")
    cards = Worker()  # compiling the bots must not hold up the pad's charts
    workers = dict.fromkeys(("score", "analyse", "share", "import"), study) | {"play": cards}

    async def serve() -> None:
        site = Site(links, workers, others)
        server = HTTPServer(
            application(site, language),
            max_body_size=_LARGEST_REQUEST,
            idle_connection_timeout=_IDLE_SECONDS,
        )
        server.listen(port, host)
        study.wake()
        _load_the_pad()
        load_form("competition")  # with the statistics, which two pages could not load at once
        ready()
        try:
            while True:
                await asyncio.sleep(_WAKE_SECONDS)
        finally:
            server.stop()
            site.close()

    logging.getLogger("tornado").setLevel(logging.ERROR)  # its warnings quote requests
    sys.setswitchinterval(_SWITCH_SECONDS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    finally:
        study.stop()
        cards.stop()


def _load_the_pad() -> None:
    """Compile its templates, by drawing one for a game that is in no club."""
    game = Game(["A", "B"])
    game.record(bids=[1, 0], tricks=[1, 0])
    PadForm(game)
