"""The one ipywidget behind every form: a page of HTML, and the taps that come back from it.

A plain button cannot say which state its click was meant for, so a burst of late taps would land
on the wrong players. Here every tap carries the `_moment` of the page that it was made on.

A template wires an element to a method with the macro `tap` of `screen/parts.html`:

    <button {{ tap("enter", value=3) }}>     on a click, calls `_enter(value=3)`
    <select {{ tap("choose") }} name=…>      on a change; so do inputs
    <form {{ tap("add") }}>                  on submit, also by the Enter key
    <input {{ tap("take") }} type="file">    calls `_take(files=[(name, contents), …])`
    <i {{ tap("go") }} data-after="600">     by itself, once in each moment, after 600 ms

Every tap brings the values of all named inputs, as `_fields`. The page is drawn again afterwards,
and inputs then show what the template gives them. `data-key="3"` lets a key press a button,
`data-focus` takes the focus on appearing, `data-clears` empties an input on submit, `data-copy="…"`
copies its text, and the arrow keys and Enter move between the inputs of a `<table data-grid>`.
"""

import logging
import mimetypes
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import anywidget
import traitlets
from markupsafe import Markup

from boerenstats.text import BoerenstatsError, BoerenstatsWarning, Words, render
from boerenstats.widgets.screen.background import Background

LARGEST_UPLOAD = 100_000_000  # bytes
Method = TypeVar("Method", bound=Callable[..., None])

_SLOT = Markup('<div data-slot="{}" data-version="{}"></div>')
_log = logging.getLogger("boerenstats")


def action(method: Method) -> Method:
    """Let a page call this method, by its name without the leading underscore."""
    vars(method)["timely"] = False
    return method


def move(method: Method) -> Method:
    """An `action` that is dropped if the screen's moment has changed since the tap."""
    vars(method)["timely"] = True
    return method


def stylesheet(*templates: str) -> str:
    """The shared look followed by these CSS templates, for a screen's `_css`."""
    names = ("look.css", "widgets/screen/screen.css", *templates)
    return "\n".join(render(name, Words("en")) for name in names)


class Screen(anywidget.AnyWidget):
    """A form. A subclass implements `_draw`, and ends its `__init__` with `_show`."""

    _esm = Path(__file__).with_name("screen.js").read_text("utf-8")
    _css = stylesheet()
    _page = traitlets.Dict().tag(sync=True)
    _slow = traitlets.Dict().tag(sync=True)

    def __init__(self, *, language: str | None = None) -> None:
        words = Words(language)
        super().__init__()
        self._words = words
        self._fields: dict[str, Any] = {}
        self._notices: list[tuple[str, object]] = []
        self._uploads: list[tuple[str, bytearray]] = []
        self._answered: str | None = None
        self._turn_taking = threading.RLock()
        self._filling = threading.Lock()
        self._background = Background(self._fill_slot, self._error_html)
        self.on_msg(self._receive)

    # What a subclass provides

    def _draw(self) -> Markup:
        """The page as it should look now."""
        raise NotImplementedError

    def _moment(self) -> str:
        """Text that changes whenever a `move` would come to mean something else."""
        return ""

    def _follow(self) -> bool:
        """Take in changes made elsewhere, and say if there were any. Asked every second."""
        return False

    def _actors(self) -> tuple[object, ...]:
        """The objects whose actions the page may call."""
        return (self,)

    # What a subclass uses

    def _tell(self, message: object, kind: str = "info") -> None:
        """Show text, a message or an error until the next tap, as "info", "warning" or "error"."""
        if all(str(message) != str(told) for _, told in self._notices):
            self._notices.append((kind, message))

    def _download(self, name: str, contents: bytes) -> None:
        """Hand the browser a file."""
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.send({"download": name, "type": kind}, [contents])

    def _report_progress(self, share: float) -> None:
        """Fill a bar while an action is at work, which also shows that the page is connected."""
        self.send({"progress": share})

    def _later(self, slot: str, key: object, job: Callable[[], str]) -> Markup:
        """A place in the page for HTML that `job` makes in a thread, again for each new `key`."""
        return _SLOT.format(slot, self._background.want(slot, key, job))

    def _cached(self, slot: str, key: object, job: Callable[[], str]) -> Markup:
        """As `_later`, but made at once: for a large part that most taps leave as it is."""
        return _SLOT.format(slot, self._background.want(slot, key, job, at_once=True))

    def _show(self) -> None:
        """Draw the page and send it, then start on its slow parts."""
        with self._turn_taking:
            body = self._page.get("body", "")
            with self._reporting():
                body = self._draw()
            head = render("widgets/screen/notices.html", self._words, notices=self._notices)
            self._page = {
                "serial": self._page.get("serial", 0) + 1,
                "moment": self._moment(),
                "answered": self._answered,
                "language": self._words.language,
                "largestUpload": LARGEST_UPLOAD,
                "head": str(head),
                "body": str(body),
            }
            self._background.start()

    # Messages from the page

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with self._turn_taking:
            if "ping" in message:
                self._answer_ping(message)
            elif "file" in message:
                self._take_chunk(message, buffers[0])
            else:
                self._notices, self._answered = [], message.get("id")
                with self._reporting():
                    self._act(message)
                self._uploads = []
                self._show()

    def _answer_ping(self, message: dict[str, Any]) -> None:
        told, changed = len(self._notices), False
        with self._reporting():
            changed = self._follow()
        if changed or len(self._notices) != told:
            self._show()
        elif message["ping"] < self._page["serial"] or message.get(
            "waiting"
        ):  # it missed something
            self.send_state(["_page", "_slow"])
        self.send({"pong": True})

    def _take_chunk(self, message: dict[str, Any], chunk: memoryview) -> None:
        if message["offset"] == 0:
            self._uploads[message["index"] :] = [(str(message["file"]), bytearray())]
        if self._uploads and sum(len(part) for _, part in self._uploads) <= LARGEST_UPLOAD:
            self._uploads[-1][1].extend(chunk)

    def _act(self, message: dict[str, Any]) -> None:
        name, arguments = str(message["do"]), dict(message.get("with", {}))
        found = (getattr(actor, p + name, None) for actor in self._actors() for p in ("_", ""))
        method = next((method for method in found if hasattr(method, "timely")), None)
        if method is None or (method.timely and message.get("moment") != self._moment()):
            if not message.get("automatic"):
                self._tell(self._words("screen.late_tap"), "warning")
            return
        if "upload" in message:
            arguments["files"] = self._uploaded(message["upload"])
        self._fields = dict(message.get("fields", {}))
        method(**arguments)

    def _uploaded(self, size: int) -> list[tuple[str, bytes]]:
        if size > LARGEST_UPLOAD:
            raise BoerenstatsError("screen.upload_too_large", most=LARGEST_UPLOAD // 1_000_000)
        if size != sum(len(contents) for _, contents in self._uploads):
            raise BoerenstatsError("screen.upload_broken")
        return [(name, bytes(contents)) for name, contents in self._uploads]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show every error and warning in the form, since a callback's are otherwise invisible."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", BoerenstatsWarning)
            try:
                yield
            except Exception as error:
                self._tell(self._explain(error), "error")
        for warning in caught:
            if isinstance(warning.message, BoerenstatsWarning):
                self._tell(warning.message, "warning")

    def _explain(self, error: Exception) -> str:
        if isinstance(error, BoerenstatsError):
            return str(self._words.say(error))
        _log.error("A form failed", exc_info=error)
        return self._words("screen.unexpected", cause=f"{type(error).__name__}: {error}")

    def _error_html(self, error: Exception) -> str:
        return Markup('<p class="bs-quiet">{}</p>').format(self._explain(error))

    def _fill_slot(self, slot: str, version: int, html: str) -> None:
        with self._filling:
            self._slow = self._slow | {slot: {"version": version, "html": str(html)}}

    def __repr__(self) -> str:
        # This is all that a saved notebook shows of a widget.
        return self._words("screen.not_running") if hasattr(self, "_words") else "Screen"
