"""The forms of one open page, in whichever process they live."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from markupsafe import Markup

from boerenstats.club import Club
from boerenstats.widgets.screen import Address, Screen
from boerenstats.widgets.screen.screen import Json, Listener
from boerenstats.widgets.screen.serving import SERVING, Serving

_log = logging.getLogger("boerenstats")
_loading = threading.Lock()


def load_form(package: str) -> ModuleType:
    """A form's code. Two threads that import one package by different modules can both fail."""
    with _loading:
        return import_module(f"boerenstats.widgets.{package}")


def _form(package: str, name: str, *arguments: object, **options: object) -> Any:
    return getattr(load_form(package), name)(*arguments, **options)


# What makes the form of each tab. Its code is loaded when that is first wanted.
TABS: dict[str, Callable[..., Screen]] = {
    "score": partial(_form, "pad", "PadForm"),
    "compete": partial(_form, "competition", "CompetitionsForm"),
    "analyse": partial(_form, "explorer", "ExplorerForm"),
    "share": partial(_form, "sharer", "SharerForm"),
    "import": partial(_form, "importer", "ImporterForm"),
    "play": partial(_form, "cardroom", "RoomMenu", shared=True),
}


@dataclass(frozen=True)
class Wish:
    """What a browser asks for: a screen of a `tab`, or else to watch a game."""

    language: str
    tab: str | None
    address: Address
    watched: str | None = None

    def form(self) -> Screen:
        """A new form for it; one that says why, if it cannot be had."""
        try:
            if self.tab:
                return TABS[self.tab](language=self.language)
            watch: Screen = _form("pad", "WatchForm", Club(), self.watched, language=self.language)
        except Exception as error:
            return _Failed(error, self.language)
        return watch


class _Failed(Screen):
    def __init__(self, error: Exception, language: str) -> None:
        super().__init__(language=language)
        self._error = self._explain(error)
        self._show()

    def _draw(self) -> Markup:
        return Markup('<p class="bs-notice bs-error">{}</p>').format(self._error)


class Visit:
    """Gives a page's messages to its forms, in order and in a thread of its own.

    `send` gets what the forms say, each message with the id of its `form`. After each job it gets
    the `outline` if that has changed: which forms show, and the address that they have together.
    """

    def __init__(self, wish: Wish, send: Listener, serving: Serving) -> None:
        self._send = send
        self._forms: list[Screen] = []
        self._outline: Json = {}
        self._is_to_follow = False
        self._thread = ThreadPoolExecutor(1, "page", SERVING.set, (serving,))
        self._do(self._open, wish)

    def receive(self, message: Json, contents: bytes) -> None:
        """Take a message from the browser, or the server's word to `follow`."""
        if "follow" not in message:
            self._do(self._take, message, contents)
        elif not self._is_to_follow:
            self._is_to_follow = True
            self._do(self._follow)

    def close(self) -> None:
        """End, once the taps that have arrived are saved."""
        self._do(self._show_only, [])
        self._thread.shutdown(wait=False)

    def _do(self, job: Callable[..., None], *arguments: object) -> None:
        def guarded() -> None:
            try:
                job(*arguments)
            except BaseException:  # a form reports its own faults, so this one is past that
                _log.exception("A page failed")
                self._send({"failed": True}, b"")

        self._thread.submit(guarded)

    def _open(self, wish: Wish) -> None:
        top = wish.form()
        if wish.address:
            _go_to(top, wish.address)
        self._tell_outline(top)

    def _take(self, message: Json, contents: bytes) -> None:
        if "visit" in message:
            _go_to(self._forms[0], message["visit"])
        for form in self._forms:
            if form.id == message.get("form"):
                form.receive(message, contents)
        before = self._outline.get("game")
        self._tell_outline(self._forms[0], is_step="do" in message)
        if "do" in message:
            self._send({"tapped": [before, self._outline["game"]]}, b"")

    def _follow(self) -> None:
        self._is_to_follow = False
        for form in self._forms:
            form.follow()
        self._tell_outline(self._forms[0])

    def _tell_outline(self, top: Screen, *, is_step: bool = False) -> None:
        forms = top.stack
        self._show_only(forms)
        outline = {
            "forms": [form.id for form in forms],
            "address": {k: v for form in forms for k, v in form.shown["address"].items()},
            "game": forms[-1].shown["place"].get("game"),
        }
        if outline != self._outline:
            self._outline = outline
            self._send({"outline": outline, "step": is_step}, b"")

    def _show_only(self, forms: list[Screen]) -> None:
        before, self._forms = self._forms, forms
        for form in before:
            if form not in forms:
                form.disconnect()
        for form in forms:
            if form not in before:
                self._send({"form": form.id, "css": form.css}, b"")
                form.connect(partial(self._pass_on, form.id))

    def _pass_on(self, form: str, message: Json, contents: bytes) -> None:
        self._send({"form": form, **message}, contents)


def _go_to(form: Screen | None, address: Address) -> None:
    while form:
        form.receive({"visit": address})
        form = form.below
