"""What a form can count on under `boerenstats serve`, and does without in a notebook."""

import hmac
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import segno
from markupsafe import Markup


@dataclass(frozen=True)
class Links:
    """The addresses that a server gives out. `origin` is such as "http://192.168.1.9:8866"."""

    origin: str
    token: str

    @property
    def reach_phones(self) -> bool:
        """Whether they work on another device."""
        return not self.origin.startswith("http://127.0.0.1:")

    def to(self, **address: object) -> str:
        """A link to a screen, with which one can do everything."""
        return f"{self.origin}/?{urlencode({'token': self.token, **address})}"

    def to_watch(self, game: str) -> str:
        """A link with which one can only look at this game and its rematches."""
        return f"{self.origin}/watch?{urlencode({'game': game, 'token': self.watch_token(game)})}"

    def watch_token(self, game: str) -> str:
        """It follows from the server's token, but neither that nor another game's from it."""
        return hmac.new(self.token.encode(), f"watch {game}".encode(), "sha256").hexdigest()[:32]


@dataclass(frozen=True)
class Serving:
    """The server's `links`, and `apart`, which gives the result of a job that can be pickled.

    A server does such a job in another process, for threads would take turns with the taps.
    """

    links: Links | None = None
    apart: Callable[[Callable[[], Any]], Any] = lambda job: job()


SERVING = ContextVar("serving", default=Serving())  # noqa: B039 (it is frozen)


def qr_code(link: str) -> Markup:
    """A link as SVG that fills its box, black on white in any theme."""
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
