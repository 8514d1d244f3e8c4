"""What a saved or exported notebook shows of a form, which cannot run there."""

import re
import threading
from collections.abc import Callable, Iterable
from typing import Any

from IPython.display import display
from markupsafe import Markup

from boerenstats.text import Words, render
from boerenstats.widgets.screen.screen import Screen

_SLOT = re.compile(r'<div data-slot="([^"]+)" data-version="(\d+)">')
_PATIENCE = 3.0  # seconds that a cell waits for a form's charts
_PAUSE = 1.0  # seconds without a tap, after which the still is renewed


def still_of(forms: Iterable[Screen]) -> dict[str, str]:
    """The forms' pages with their slow parts, as a notebook's output."""
    pages = [(Markup(form.css), Markup(_filled(form)), form.shown["language"]) for form in forms]
    html = render("widgets/screen/still.html", Words(pages[0][2]), pages=pages)
    return {"text/html": str(html), "text/plain": ""}


def _filled(form: Screen) -> str:
    def with_contents(slot: re.Match[str]) -> str:
        made = form.slots.get(slot[1], {})
        return slot[0] + (str(made["html"]) if made.get("version") == int(slot[2]) else "")

    return _SLOT.sub(with_contents, form.shown["body"])


class Stills:
    """An output under each view of a widget, which holds what `make` gives."""

    def __init__(self, make: Callable[[], dict[str, str]]) -> None:
        self._make, self._outputs = make, list[Any]()
        self._timer: threading.Timer | None = None

    def show(self, widget: Any, wait_for: Iterable[Screen] = ()) -> None:
        """Display the widget, and then its still, once these forms have made their slow parts."""
        bundle = widget._repr_mimebundle_() or {}
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        display(data, metadata=metadata, raw=True)
        for form in wait_for:
            form.wait(_PATIENCE)
        self._outputs += filter(None, [display(self._make(), raw=True, display_id=True)])

    def renew(self) -> None:
        """Bring every still up to date."""
        for output in self._outputs:
            output.update(self._make(), raw=True)

    def renew_soon(self, _: object = None) -> None:
        """The same after a pause, so that no tap waits for it."""
        if self._timer:
            self._timer.cancel()
        if self._outputs:
            self._timer = threading.Timer(_PAUSE, self.renew)
            self._timer.daemon = True
            self._timer.start()
