"""The three things that are served, each only for a token: a page, its script and its socket."""

import asyncio
import hashlib
import hmac
import json
import logging
import re
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup
from tornado.web import Application, Finish, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from boerenstats.text import LANGUAGES, Words, render
from boerenstats.web.site import OpenPage, Site
from boerenstats.web.visit import TABS, Wish
from boerenstats.widgets.screen.screen import Json, script
from boerenstats.widgets.screen.serving import qr_code

LARGEST_MESSAGE = 4_000_000  # bytes; an upload comes in smaller parts
TAPS_A_SECOND = 30  # of one page, after a burst of as many; further ones wait their turn
_SCRIPT = script(Path(__file__).with_name("page.js")).encode()
_SCRIPT_VERSION = hashlib.sha256(_SCRIPT).hexdigest()[:12]
# Charts and cards have styles of their own. A style cannot fetch anything under this policy.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_SLOT = re.compile(r'<div data-slot="([^"]+)" data-version="(\d+)">')
_log = logging.getLogger("boerenstats")
_qr_code = cache(qr_code)


def application(site: Site, language: str | None = None) -> Application:
    """The routes. With a `language`, only a device's own switch chooses another."""
    return Application(
        [("/", _Page), ("/watch", _Page), ("/page.js", _Script), ("/socket", _Socket)],
        default_handler_class=_Guarded,
        site=site,
        language=language,
        compress_response=True,
        log_function=lambda handler: None,  # every address holds a token
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_ping_interval=30,  # which ends the page of a phone that has gone
    )


class _Guarded(RequestHandler):
    """Lets in the server's token, and a game's watch token as far as watching that game."""

    watched: str | None = None

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.request.query))

    def set_default_headers(self) -> None:
        host = re.sub(r"[^\w.:\[\]-]", "", self.request.host, flags=re.ASCII)
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", _POLICY.format(host=host))
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        links, token, game = self.site.links, self.query.get("token", ""), self.query.get("game")
        if game and _same(token, links.watch_token(game)) and self.request.path != "/":
            self.watched = game
        elif not _same(token, links.token) or self.request.path == "/watch":
            self.refuse(403, "web.address_changed" if token else "web.no_token")
            raise Finish

    def refuse(self, status: int, key: str) -> None:
        """Say why in every language, the device's first."""
        words = Words(self.language())
        texts = {one: Words(one)(key) for one in (words.language, *LANGUAGES)}
        self.set_status(status)
        self.finish(render("web/refusal.html", words, texts=texts))

    def language(self) -> str:
        """That of the device's switch, the command's flag, the browser, or this computer."""
        spoken = re.findall(r"(?:^|,)\s*([a-z]+)", self.request.headers.get("Accept-Language", ""))
        wanted = self.get_cookie("boerenstats-language"), self.settings["language"], *spoken
        return next((one for one in wanted if one in LANGUAGES), Words().language)

    def get(self) -> Any:
        raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        if status_code >= 500:
            self.refuse(503, "web.try_again")
        else:
            self.refuse(status_code, "web.no_such_page")

    def log_exception(self, kind: Any, error: BaseException | None, _: Any) -> None:
        """Tornado's own would write the address."""
        if not isinstance(error, HTTPError):
            _log.error("A request failed", exc_info=error)


class _Page(_Guarded):
    async def get(self) -> None:
        address = self.query
        access = {"token": address.pop("token")}
        if self.watched:
            access["game"] = self.watched
            wish = Wish(self.language(), None, {}, self.watched)
        else:
            tab = address.pop("tab", "")
            wish = Wish(self.language(), tab if tab in TABS else "score", address)
        page = self.site.open(wish)
        if page is None:
            self.refuse(503, "web.too_many_pages")
        elif not await page.is_drawn:
            self.refuse(503, "web.try_again")
        else:
            self.finish(self._html(page, urlencode(access)))

    def _html(self, page: OpenPage, access: str) -> Markup:
        messages, links, tab = page.so_far(), self.site.links, page.wish.tab
        return render(
            "web/page.html",
            Words(page.wish.language),
            tab=tab,
            tabs=TABS if tab else (),
            access=access,
            version=_SCRIPT_VERSION,
            styles=[Markup(message["css"]) for message in messages if "css" in message],
            bodies=_bodies(messages),
            start={
                "page": page.id,
                "tab": tab,
                "access": access,
                "messages": [message for message in messages if "css" not in message],
            },
            languages={one: Words(one)("web.own_language") for one in LANGUAGES},
            link=links.to() if tab and links.reach_phones else None,
            others=self.site.others,
            qr_code=_qr_code,
            on_the_laptop=self.request.remote_ip == "127.0.0.1",
        )

    def compute_etag(self) -> None:
        return None


class _Script(_Guarded):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        self.finish(_SCRIPT)

    def head(self) -> None:
        """A page that has lost its socket asks this until the server is back."""


class _Socket(WebSocketHandler, _Guarded):
    """A message is JSON. In a binary one, a line of JSON is followed by a file's contents."""

    _page: OpenPage | None = None
    _free_at = 0.0

    def check_origin(self, origin: str) -> bool:
        return origin.lower() == f"http://{self.request.host}".lower()

    def open(self, *_: str, **__: str) -> None:
        page = self.site.pages.get(self.query.get("page", ""))
        if page is None or page.is_claimed or page.wish.watched != self.watched:
            self.close()
            return
        self._page = page
        self.set_nodelay(True)
        page.claim(self._write, self.close)

    async def on_message(self, data: str | bytes) -> None:
        line, _, contents = data.partition(b"\n") if isinstance(data, bytes) else (data, "", b"")
        message = None
        with suppress(ValueError, RecursionError):
            message = json.loads(line)
        if not (self._page and isinstance(message, dict)):
            self.close(1003)
            return
        if "file" not in message or self.watched:
            await self._wait_for_turn()
        if self._page.id not in self.site.pages:
            return
        if "ping" in message:
            self._write({"form": message.get("form"), "pong": True}, b"")
            self._page.follow()
        elif not self.watched:
            self._page.visit.receive(message, contents)

    def on_close(self) -> None:
        if self._page:
            self._page.close()

    async def _wait_for_turn(self) -> None:
        """Tornado reads no further message in the meantime, so none is lost or piles up."""
        now = time.monotonic()
        self._free_at = max(self._free_at, now - 1) + 1 / TAPS_A_SECOND
        if self._free_at > now:
            await asyncio.sleep(self._free_at - now)

    def _write(self, message: Json, contents: bytes) -> None:
        text, is_file = json.dumps(message), "download" in message
        with suppress(WebSocketClosedError):
            sent = self.write_message(f"{text}\n".encode() + contents if is_file else text, is_file)
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())


def _same(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())


def _bodies(messages: list[Json]) -> list[Markup]:
    """Each form's page with the parts that are ready, to show before any script has run."""
    pages = {message["form"]: message["page"] for message in messages if "page" in message}
    slots = {
        (message["form"], slot["name"], str(slot["version"])): slot["html"]
        for message in messages
        if (slot := message.get("slot"))
    }

    def filled(form: str) -> str:
        body: str = pages[form]["body"]
        return _SLOT.sub(lambda slot: slot[0] + slots.get((form, slot[1], slot[2]), ""), body)

    return [Markup(filled(form)) for form in pages]
