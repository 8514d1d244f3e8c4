"""The settings that a chart follows: matplotlib's `rcParams`, or our own in forms and pictures."""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import matplotlib as mpl
from matplotlib.colors import to_hex
from matplotlib.font_manager import font_scalings

from boerenstats.scoring.colors import PALETTE

_FOR_A_PHONE = {"axes.titlesize": 13, "xtick.labelsize": 9.5, "axes.labelsize": 10.5}
_HOUSE: ChainMap[Any, Any] = ChainMap(_FOR_A_PHONE, mpl.rcParamsDefault)
_in_house: ContextVar[bool] = ContextVar("in_house", default=False)
_least_font: ContextVar[float] = ContextVar("least_font", default=0.0)


@contextmanager
def house_style(least_font: float = 0.0) -> Iterator[None]:
    """Draw within this as if the user had no theme, for a page or picture that has its own.

    Forms draw in threads, so matplotlib's own `rc_context` would undo a user's settings.
    Letters get at least `least_font` points, where they fit.
    """
    token, font = _in_house.set(True), _least_font.set(least_font)
    try:
        yield
    finally:
        _in_house.reset(token)
        _least_font.reset(font)


def setting(name: str) -> Any:
    """The value of one of the `rcParams`."""
    settings: Any = _HOUSE if _in_house.get() else mpl.rcParams
    return settings[name]


def font_size(name: str = "font.size") -> float:
    """One of the settings that is a font size, in points."""
    size = setting(name)
    return float(font_scalings[size] * setting("font.size") if isinstance(size, str) else size)


def legible(size: float) -> float:
    """A font size, or more if the page that shows the chart asks for that."""
    return max(size, _least_font.get())


def ink() -> str:
    """The colour of text and axes. `picture.svg` turns it into the colour of the page's text."""
    return to_hex(setting("text.color"))


def cycle() -> list[str]:
    """The user's colour cycle. Matplotlib's default one gives way to our colour-blind-safe one."""
    own = setting("axes.prop_cycle")
    colors = [] if own == mpl.rcParamsDefault["axes.prop_cycle"] else own.by_key().get("color")
    return [to_hex(color) for color in colors or PALETTE]
