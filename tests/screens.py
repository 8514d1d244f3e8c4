"""Using a form without a browser: read its page, fill its fields, tap its buttons."""

import json
import logging
import re
from functools import lru_cache

from bs4 import BeautifulSoup

from boerenstats.widgets.screen import Screen

_SLOT = re.compile(r'<div data-slot="([^"]+)"[^>]*>')
_NAMED = re.compile(r'\[name="([^"]+)"\]')


@lru_cache(maxsize=32)
def _parsed(html):
    page = BeautifulSoup(html, "html.parser")
    page.find(class_="bs-disconnected").decompose()
    page.inputs = [e for e in page.descendants if e.name in ("input", "select", "textarea")]
    page.inputs = [e for e in page.inputs if e.has_attr("name")]
    return page


def _select(page, css):
    """As `page.select`, which is slow, with a short cut for what each tap and key asks for."""
    if css == "button":
        return page.find_all(css)
    if named := _NAMED.fullmatch(css):
        return [field for field in page.inputs if field["name"] == named[1]]
    return page.select(css)


def squeeze(element):
    return " ".join(element.get_text(" ").split())


class _Raise(logging.Handler):
    """A form shows an unexpected error and goes on. A test should fail on it."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(record.exc_info[1])


_UNEXPECTED = _Raise()
logging.getLogger("boerenstats").addHandler(_UNEXPECTED)


class User:
    """Someone in front of a `Screen`, or of its widget, who sends it what screen.js would."""

    def __init__(self, screen):
        self.screen = screen if isinstance(screen, Screen) else screen._form
        self.downloads = {}
        self._typed, self._was = {}, {}
        self.screen.connect(self._receive)

    @property
    def page(self):
        """The page as a BeautifulSoup, once its slow parts are there. It is not to be changed."""
        self._settle()
        html = self.screen.shown["body"] + self.screen.shown["notices"]
        return _parsed(_SLOT.sub(lambda slot: slot[0] + self.screen.slots[slot[1]]["html"], html))

    def _settle(self):
        self.screen._background.join()
        if _UNEXPECTED.errors:
            error, _UNEXPECTED.errors = _UNEXPECTED.errors[0], []
            raise error

    @property
    def text(self):
        return squeeze(self.page)

    @property
    def notices(self):
        return [squeeze(notice) for notice in self.page.find_all(class_="bs-notice")]

    def texts(self, selector):
        return [squeeze(element) for element in self.page.select(selector)]

    def find(self, label=None, *, css="button"):
        """The first element with this text, aria-label or title."""
        found = _select(self.page, css)
        named = [
            e
            for e in found
            if label is None or str(label) in (squeeze(e), e.get("aria-label"), e.get("title"))
        ]
        assert named, f"no {css} {label!r} among {[squeeze(e) for e in found]}"
        return named[0]

    def tap(self, label=None, *, css="button"):
        self.send(self.message(label, css=css))

    def message(self, label=None, *, css="button", **extra):
        """What a tap would send. Keep it, and `send` it later, to make a late tap."""
        element = self.find(label, css=css)
        assert not element.has_attr("disabled"), f"{label!r} is disabled"
        return self.message_of(element) | extra

    def message_of(self, element):
        wired = (
            element if element.has_attr("data-do") else element.find_parent(attrs={"data-do": True})
        )
        fields = self._fields()
        return {
            "do": wired["data-do"],
            "with": json.loads(wired.get("data-with", "{}")),
            "moment": self.screen.shown["moment"],
            "fields": fields | {name: v for name, v in self._typed.items() if name in fields},
            "edited": dict(self._was),
        }

    def send(self, message):
        self._typed, self._was = {}, {}
        self.screen.receive(message)
        self._settle()

    def fill(self, **values):
        """Type into named fields. One that is wired to an action calls it."""
        for name, value in values.items():
            field = self.find(css=f'[name="{name}"]')
            self._was.setdefault(name, self._fields(name).get(name))
            self._typed[name] = value if isinstance(value, bool) else str(value)
            if field.has_attr("data-do"):
                self.tap(css=f'[name="{name}"]')

    def upload(self, files, *, css="input[type=file]"):
        """Choose files, given as a dict of names and bytes."""
        for index, (name, contents) in enumerate(files.items()):
            chunk = {"file": name, "index": index, "offset": 0}
            self.screen.receive(chunk, contents)
        self.send(self.message(css=css, upload=sum(map(len, files.values()))))

    def reloaded(self, screen):
        """The same user after a reload, which has made this new form."""
        user = User(screen)
        user.send({"place": json.loads(json.dumps(self.screen.shown["place"]))})
        return user

    @property
    def address(self):
        return self.screen.shown["address"]

    def wait(self):
        """Let a second pass: the page follows others, and what happens by itself happens."""
        self.screen.follow()
        if self.page.find(attrs={"data-after": True}):
            self.send(self.message(css="[data-after]", automatic=True))

    def _fields(self, only=None):
        fields = {}
        for field in self.page.inputs:
            if field.get("type") == "file" or only not in (None, field["name"]):
                continue
            if field.name == "select":
                chosen = field.find(selected=True) or field.find("option")
                fields[field["name"]] = chosen["value"] if chosen else ""
            elif field.name == "textarea":
                fields[field["name"]] = field.get_text()
            elif field.get("type") == "checkbox":
                fields[field["name"]] = field.has_attr("checked")
            elif field.get("type") != "radio" or field.has_attr("checked"):
                fields[field["name"]] = field.get("value", "")
        return fields

    def _receive(self, message, contents):
        if "download" in message:
            self.downloads[message["download"]] = contents
