"""The one ipywidget that shows any form in a notebook."""

from importlib import import_module
from pathlib import Path

import anywidget
import traitlets

from boerenstats.text import Words
from boerenstats.widgets.screen.screen import Json, Screen, script
from boerenstats.widgets.screen.still import Stills, still_of


class FormWidget(anywidget.AnyWidget):
    """The page and its slow parts are traits, so that a view that is opened later has them too."""

    _esm = script(Path(__file__).with_suffix(".js"))
    _css = traitlets.Unicode().tag(sync=True)
    _page = traitlets.Dict().tag(sync=True)
    _slots = traitlets.Dict().tag(sync=True)

    def __init__(self, form: Screen) -> None:
        # A page holds one stylesheet for each such id.
        super().__init__(_css=form.css, _anywidget_id=f"boerenstats.{type(form).__name__}")
        self._form, self._stills = form, Stills(self._still)
        self.on_msg(self._from_browser)
        # The form's thread and the next cell both want the statistics, charts and pictures, and
        # two threads that load one package at once can both fail.
        import_module("boerenstats.share")
        form.connect(self._from_form)

    def _ipython_display_(self) -> None:
        """The form, and under it a still that shows only where the form does not run."""
        self._stills.show(self, wait_for=[self._form])
        self.observe(self._stills.renew_soon, ["_page", "_slots"])

    def _still(self) -> dict[str, str]:
        return still_of([self._form])

    def _from_form(self, message: Json, contents: bytes) -> None:
        if "page" in message:
            self._page = message["page"]
        elif "slot" in message:
            self._slots = self._slots | {message["slot"]["name"]: message["slot"]}
        else:
            self.send(message, [contents])

    def _from_browser(self, _: object, message: Json, buffers: list[memoryview]) -> None:
        if "ping" not in message:
            self._form.receive(message, b"".join(buffers))
            return
        if message["ping"] < self._page["serial"] or message.get("waiting"):
            self.send_state(["_page", "_slots"])  # the browser has missed something
        self._form.follow()
        self.send({"pong": True})

    def __repr__(self) -> str:
        # A saved notebook shows this in the widget's place.
        return Words(self._page.get("language"))("screen.not_running")
