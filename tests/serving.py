"""The server of `boerenstats serve` in a thread, on loopback, and a page without a browser."""

import asyncio
import json
import re
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from websocket import DEFAULT_SOCKET_OPTION, create_connection

from boerenstats.web.handlers import application
from boerenstats.web.site import Site
from boerenstats.widgets.screen.serving import Links

PATIENCE = 60  # seconds
TOKEN = "0123456789abcdef" * 2
del DEFAULT_SOCKET_OPTION[1:]  # all but the first are for keeping alive, which Wine lacks


@contextmanager
def served(*, name="127.0.0.1", workers=None, language=None, others=()):
    """Gives the `site`, its `origin` on loopback and its `address`. Its own links hold `name`."""
    started = Future()

    async def serve():
        (listening,) = bind_sockets(0, "127.0.0.1")
        port, stop = listening.getsockname()[1], asyncio.Event()
        site = Site(Links(f"http://{name}:{port}", TOKEN), workers or {}, others)
        server = HTTPServer(application(site, language))
        server.add_socket(listening)
        started.set_result((site, f"http://127.0.0.1:{port}", stop))
        await stop.wait()
        server.stop()
        site.close()
        await server.close_all_connections()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    site, origin, stop = started.result(PATIENCE)
    try:
        yield SimpleNamespace(site=site, origin=origin, address=f"{origin}/?token={TOKEN}")
    finally:
        site.loop.call_soon_threadsafe(stop.set)
        thread.join()


def fetch(address, method="GET", **headers):
    """The answer, with its `text`. In a header's name, an underscore stands for a dash."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, f"{parts.path}?{parts.query}", headers=headers)
    answer = connection.getresponse()
    answer.text = answer.read().decode()
    connection.close()
    return answer


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def start_of(address, **headers):
    """What a page's script starts from."""
    return json.loads(re.search(r'id="start">(.*?)</script>', fetch(address, **headers).text)[1])


class Device:
    """An open page, which sends what page.js would. It never pings by itself."""

    def __init__(self, address, **headers):
        self.start, self.files, self.taps = start_of(address, **headers), {}, 0
        self.slots = {}
        for message in self.start["messages"]:
            self._take(message)
        query = f"{self.start['access']}&page={self.start['page']}"
        self.socket = create_connection(f"ws://{urlsplit(address).netloc}/socket?{query}", PATIENCE)

    @property
    def text(self):
        html = self.page["body"] + self.page["notices"]
        return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())

    def send(self, **message):
        self.socket.send(json.dumps({"form": self.page["id"], **message}))

    def begin_tap(self, do, arguments=None, **more):
        self.taps += 1
        tap = {"do": do, "with": arguments or {}, "moment": self.page["moment"]}
        self.send(id=self.taps, **tap | more)

    def tap(self, do, arguments=None, **more):
        self.begin_tap(do, arguments, **more)
        self.until(lambda: self.page["answered"] == self.taps)

    def key(self):
        """Tap the first number that the pad allows."""
        allowed = re.search(r'data-key="(\d+)"(?! disabled)', self.page["body"])
        self.tap("enter", {"value": int(allowed[1])})

    def upload(self, name, contents):
        for offset in range(0, len(contents), 1_000_000):
            head = {"form": self.page["id"], "file": name, "index": 0, "offset": offset}
            part = contents[offset : offset + 1_000_000]
            self.socket.send_binary(f"{json.dumps(head)}\n".encode() + part)
        self.tap("take", upload=len(contents))

    def ping(self):
        """Wait until the server has read all that was sent."""
        self.has_pong = False
        self.send(ping=0)
        self.until(lambda: self.has_pong)

    def until(self, condition):
        """Read messages until this holds. `EOFError` if the server hangs up first."""
        while not condition():
            data = self.socket.recv()
            if not data:
                raise EOFError
            line, _, contents = data.partition(b"\n") if isinstance(data, bytes) else (data, 0, 0)
            self._take(json.loads(line), contents)

    def _take(self, message, contents=None):
        if "page" in message:
            self.page = message["page"]
        elif "slot" in message:
            self.slots[message["slot"]["name"]] = message["slot"]["html"]
        elif "download" in message:
            self.files[message["download"]] = contents
        elif "pong" in message:
            self.has_pong = True
