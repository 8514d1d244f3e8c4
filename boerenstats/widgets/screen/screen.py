"""A form: a plain object that takes messages, such as taps, and gives pages of HTML."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from markupsafe import Markup

from boerenstats.text import BoerenstatsError, Words, collected_warnings, progress_to, render
from boerenstats.widgets.screen.background import Background
from boerenstats.widgets.screen.page import Address, Host, Place, Tone

Json = dict[str, Any]
Listener = Callable[[Json, bytes], None]  # takes a message, and the contents of its file if any

LARGEST_UPLOAD = 100_000_000  # bytes
MOST_FILES = 5_000  # in one upload
_log = logging.getLogger("boerenstats")


def stylesheet(*templates: str) -> str:
    """The shared look followed by these CSS templates, for a screen's `_css`."""
    names = ("look.css", "widgets/screen/screen.css", *templates)
    return "\n".join(render(name, Words("en")) for name in names)


def script(last: Path) -> str:
    """The browser's half of every form, followed by the script that carries its messages."""
    own = (Path(__file__).with_name(f"{name}.js") for name in ("morph", "guard", "place", "screen"))
    return "\n".join(path.read_text("utf-8") for path in (*own, last))


class Screen:
    """A form of one page. A subclass implements `_draw`, and ends its `__init__` with `_show`.

    Whatever carries its pages, a notebook's widget or a websocket, uses only the public names.
    """

    _css = stylesheet()
    below: "Screen | None" = None  # another form, which is shown under this one

    def __init__(self, *, language: str | None = None) -> None:
        self.id = secrets.token_hex(8)
        self.shown: Json = {}  # the latest page
        self.slots: dict[str, Json] = {}  # the latest of each slow part
        self._words = Words(language, for_players=True)
        self._listeners: list[Listener] = []
        self._uploads: list[tuple[str, bytearray]] = []
        self._answered: str | None = None
        self._last_tap: object = None
        self._troubles: list[tuple[Tone, object]] = []
        self._tap_lock = threading.RLock()
        self._slot_lock = threading.Lock()
        self._background = Background(self._fill_slot, self._error_html)
        self._host = Host(self._words, self._send, self._background)

    # What carries its pages

    @property
    def css(self) -> str:
        """The styles that its pages need."""
        return self._css

    @property
    def stack(self) -> list["Screen"]:
        """This form, and those below it."""
        return [self, *(self.below.stack if self.below else ())]

    def connect(self, listener: Listener) -> None:
        """Give `listener` all that is shown now, and every message from here on."""
        with self._tap_lock:
            with self._slot_lock:
                self._listeners = [*self._listeners, listener]
                for slot in self.slots.values():
                    listener({"slot": slot}, b"")
            listener({"page": self.shown}, b"")
            self._background.start()

    def wait(self, seconds: float) -> None:
        """Give the slow parts at most so long to be made."""
        self._background.join(seconds)

    def disconnect(self) -> None:
        """Send nothing more."""
        self._listeners = []

    def receive(self, message: Json, contents: bytes = b"") -> None:
        """Take a message from the browser. All but a part of a file are answered with a page."""
        with self._tap_lock:
            if "file" in message:
                self._take_chunk(message, contents)
                return
            self._answered = message.get("id", self._answered)
            with self._reporting():
                self._take_message(message)
            self._uploads = []
            self._show()

    def follow(self) -> None:
        """Take in what was changed elsewhere, and send a page if that shows."""
        with self._tap_lock:
            before, changed = self._host.notices, False
            # What went wrong in following is told for as long as it does, and no longer.
            self._host.notices = [notice for notice in before if notice not in self._troubles]
            told = len(self._host.notices)
            with self._reporting():
                changed = self._follow()
            self._troubles = [one for one in self._host.notices[told:] if one[0] == "error"]
            if changed or self._host.notices != before:
                self._show()

    # What a subclass provides

    def _draw(self) -> Markup:
        """The page as it should look now."""
        raise NotImplementedError

    def _moment(self) -> str:
        """As `Page.moment`."""
        return ""

    def _follow(self) -> bool:
        """As `Page.follow`."""
        return False

    def _keep_edits(self, moment: str) -> None:
        """As `Page.keep_edits`, for a tap that was made at this moment."""

    def _actors(self) -> tuple[object, ...]:
        """The objects whose actions the page may call."""
        return (self,)

    def _place(self) -> Place:
        """Where the user is and what they have typed, as JSON, for a reload to come back to."""
        return {}

    def _return_to(self, place: Place) -> None:
        """Go to a `_place` that a form of the same `_name` gave."""

    def _address(self) -> Address:
        """Which screen this is, in a few words that a link can hold. Nothing typed is in it."""
        return {}

    def _visit(self, address: Address) -> None:
        """Open the screen of an `_address`."""

    def _name(self) -> str:
        return type(self).__name__

    # What a subclass uses, besides `_host`

    def _show(self) -> None:
        """Draw the page and send it, then start on its slow parts."""
        with self._tap_lock:
            body = self.shown.get("body", "")
            with self._reporting():
                body = self._draw()
            told = len(self._host.notices)
            with self._reporting():  # a notebook's own code may be listening
                self._send_page(body)
            if len(self._host.notices) > told:
                self._send_page(body)
            if self._listeners:
                self._background.start()

    # The insides

    def _send(self, message: Json, contents: bytes = b"") -> None:
        for listener in self._listeners:
            listener(message, contents)

    def _send_page(self, body: str) -> None:
        notices = render("widgets/screen/notices.html", self._words, notices=self._host.notices)
        self.shown = {
            "serial": self.shown.get("serial", 0) + 1,
            "moment": self._moment(),
            "answered": self._answered,
            "language": self._words.language,
            "largestUpload": LARGEST_UPLOAD,
            "form": self._name(),
            "id": self.id,
            "address": self._address(),
            "place": self._place(),
            "notices": str(notices),
            "body": str(body),
        }
        self._send({"page": self.shown})

    def _take_message(self, message: Json) -> None:
        if "place" in message:
            self._come_back(message["place"])
        elif "visit" in message:
            self._host.notices = []
            self._visit(message["visit"])
        elif "dismiss" in message:
            self._host.notices = []
        else:
            self._host.receive(message.get("fields", {}), message.get("edited", {}))
            self._keep_edits(str(message.get("moment")))
            if "do" in message:
                self._act(message)

    def _come_back(self, place: Place) -> None:
        """Return to a page's place, unless that is gone or is of another release."""
        fresh = self._place()
        try:
            self._return_to(place)
            self._draw()
        except Exception:
            self._return_to(fresh)

    def _take_chunk(self, message: Json, chunk: bytes) -> None:
        if message["offset"] == 0:
            self._uploads[message["index"] :] = [(str(message["file"]), bytearray())]
            del self._uploads[MOST_FILES + 1 :]
        if self._uploads and sum(len(part) for _, part in self._uploads) <= LARGEST_UPLOAD:
            self._uploads[-1][1].extend(chunk)

    def _act(self, message: Json) -> None:
        name, arguments = str(message["do"]), dict(message.get("with", {}))
        found = (getattr(actor, p + name, None) for actor in self._actors() for p in ("_", ""))
        method = next((method for method in found if hasattr(method, "needs_moment")), None)
        if method is None or (method.needs_moment and message.get("moment") != self._moment()):
            self._drop(message, page_is_gone=method is None)
            return
        if not message.get("automatic"):
            self._host.notices, self._last_tap = [], _meaning(message)
        if "upload" in message:
            arguments["files"] = self._uploaded(message["upload"])
        method(**arguments)

    def _drop(self, message: Json, *, page_is_gone: bool) -> None:
        """Say that a tap was late. The second half of a double tap leaves the first its answer."""
        doubled = (page_is_gone or self._host.notices) and _meaning(message) == self._last_tap
        if not (doubled or message.get("automatic")):
            self._host.notices = [("warning", self._words("screen.late_tap"))]

    def _uploaded(self, size: int) -> list[tuple[str, bytes]]:
        if size > LARGEST_UPLOAD:
            raise BoerenstatsError("screen.upload_too_large", most=LARGEST_UPLOAD // 1_000_000)
        if len(self._uploads) > MOST_FILES:
            raise BoerenstatsError("screen.too_many_files", most=MOST_FILES)
        if size != sum(len(contents) for _, contents in self._uploads):
            raise BoerenstatsError("screen.upload_broken")
        return [(name, bytes(contents)) for name, contents in self._uploads]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show every error and warning in the form, since a callback's are otherwise invisible."""
        with collected_warnings() as caught, progress_to(self._host.progress):
            try:
                yield
            except Exception as error:
                self._host.tell(self._explain(error), "error")
        for warning in caught:
            self._hear(warning)

    def _hear(self, warning: Warning) -> None:
        self._host.tell(warning, "warning")

    def _explain(self, error: Exception) -> str:
        if isinstance(error, BoerenstatsError):
            return str(self._words.say(error))
        _log.error("A form failed", exc_info=error)
        return self._words("screen.unexpected", cause=f"{type(error).__name__}: {error}")

    def _error_html(self, error: Exception) -> str:
        return Markup('<p class="bs-quiet">{}</p>').format(self._explain(error))

    def _fill_slot(self, slot: str, version: int, html: str) -> None:
        with self._slot_lock:
            self.slots[slot] = {"name": slot, "version": version, "html": str(html)}
            self._send({"slot": self.slots[slot]})


def _meaning(tap: Json) -> object:
    return tap["do"], tap.get("with"), tap.get("moment")


class PagedScreen(Screen):
    """A form of several pages. It shows the `Page` that was last given to `Host.open`."""

    def _draw(self) -> Markup:
        return self._host.page.draw()

    def _moment(self) -> str:
        return f"{self._host.page.template} {self._host.page.moment()}"

    def _follow(self) -> bool:
        return self._host.page.follow()

    def _keep_edits(self, moment: str) -> None:
        if moment.startswith(f"{self._host.page.template} "):
            self._host.page.keep_edits(self._host.edited)

    def _place(self) -> Place:
        return self._host.page.place()

    def _address(self) -> Address:
        return self._host.page.address()

    def _actors(self) -> tuple[object, ...]:
        return self._host.page, self
