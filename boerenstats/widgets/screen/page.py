"""The interface between a page and the form that shows it: `Page` one way, `Host` the other."""

import mimetypes
from collections.abc import Callable
from copy import deepcopy
from operator import attrgetter
from pathlib import PurePosixPath
from typing import Any, ClassVar, Literal, TypeVar

from markupsafe import Markup

from boerenstats.text import Words, render
from boerenstats.widgets.screen.background import Background
from boerenstats.widgets.screen.fields import Fields
from boerenstats.widgets.screen.serving import SERVING

Method = TypeVar("Method", bound=Callable[..., None])
Place = dict[str, Any]
Address = dict[str, str]
Tone = Literal["info", "warning", "error"]

_SLOT = Markup('<div data-slot="{}" data-version="{}"></div>')
_TYPES = mimetypes.MimeTypes()  # Python's own, where the module's are those of Windows' registry


def action(method: Method) -> Method:
    """Let a template call this method, by its name without a leading underscore."""
    vars(method)["needs_moment"] = False
    return method


def move(method: Method) -> Method:
    """An `action` that is dropped if the screen's moment has changed since the tap."""
    vars(method)["needs_moment"] = True
    return method


class Host:
    """All that a page may ask of the screen that shows it."""

    page: "Page"

    def __init__(self, words: Words, send: Callable[..., None], background: Background) -> None:
        self.words = words
        self.serving = SERVING.get()
        self.fields: Fields = {}  # the page's inputs, as they were at the latest tap
        self.edited: Fields = {}  # those of them that the user had changed
        self.typed_over: Fields = {}  # what each of those showed before that
        self.notices: list[tuple[Tone, object]] = []
        self._send, self._background = send, background

    def receive(self, fields: Fields, typed_over: Fields) -> None:
        """Take the inputs that came with a tap."""
        self.fields, self.typed_over = dict(fields), dict(typed_over)
        self.edited = {name: value for name, value in fields.items() if name in typed_over}

    def open(self, page: "Page") -> None:
        """Show this page from now on."""
        self.page = page

    def tell(self, message: object, tone: Tone = "info") -> None:
        """Show text, a message or an error with the page, until the next tap."""
        if all(str(message) != str(told) for _, told in self.notices):
            self.notices.append((tone, message))

    def download(self, name: str, contents: bytes) -> None:
        """Hand the browser a file."""
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self._send({"download": name, "type": kind}, contents)

    def progress(self, share: float) -> None:
        """Fill a bar while an action is at work, which also shows that the page is connected."""
        self._send({"progress": share})

    def later(self, slot: str, key: object, job: Callable[[], str]) -> Markup:
        """A place in the page for HTML that `job` makes in a thread, again for each new `key`."""
        return _SLOT.format(slot, self._background.want(slot, key, job))

    def cached(self, slot: str, key: object, job: Callable[[], str]) -> Markup:
        """As `later`, but made at once: for a large part that most taps leave as it is."""
        return _SLOT.format(slot, self._background.want(slot, key, job, at_once=True))


class Page:
    """One page of a form: a template, what that shows, and the actions that it calls."""

    template: ClassVar[str]
    # The attributes, all fit for JSON, that outlive a reload. "rules.fields" is one of a part.
    kept: ClassVar[tuple[str, ...]] = ()

    def __init__(self, host: Host) -> None:
        self.host = host

    def context(self) -> dict[str, Any]:
        """What the template needs besides `page`."""
        return {}

    def draw(self) -> Markup:
        """The page as it should look now."""
        return render(self.template, self.host.words, page=self, **self.context())

    def moment(self) -> str:
        """Text that changes whenever a `move` on this page would come to mean something else."""
        return ""

    def keep_edits(self, edited: Fields) -> None:
        """Take in what the user has changed. It comes ahead of every tap, also of a late one."""

    def follow(self) -> bool:
        """Take in changes made elsewhere, and say if there were any. Asked every second."""
        return False

    def address(self) -> Address:
        """Which screen this is, for a link and for the browser's Back button."""
        return {"page": PurePosixPath(self.template).stem}

    def visit(self, address: Address) -> None:
        """Go on to the screen of this address, if it lies beyond this page."""

    def place(self) -> Place:
        """Which page this is, and what it keeps."""
        kept = {name: deepcopy(attrgetter(name)(self)) for name in self.kept}
        return {"page": self.template} | kept

    def return_to(self, place: Place) -> None:
        """Take back what `place` gave before a reload."""
        for name in self.kept:
            part, _, attribute = name.rpartition(".")
            setattr(getattr(self, part) if part else self, attribute, place[name])
