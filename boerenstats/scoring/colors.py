"""The players' colours, and how a club's rounds carry them to a chart."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle

import pandas as pd

from boerenstats.scoring.carried import carried, carrying
from boerenstats.scoring.names import clean_name
from boerenstats.text import wrong_kind

# Okabe and Ito's colours, then more of middling lightness: all show on white and on black.
PALETTE = (
    "#1f7fc4",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
    "#8866dd",
    "#cc3366",
    "#999933",
    "#9c6b4a",
    "#33c4b3",
    "#8c8c8c",
)
FELT = "#123f31"  # behind white headings, for a club without a colour of its own
_LIGHTEST_FELT = 0.085  # relative luminance: white has a contrast of 7 on it
Colors = Mapping[str, object] | None


def clean_color(color: object, what: str = "color") -> str:
    """Any colour that matplotlib knows, as #rrggbb."""
    if isinstance(color, str) and re.fullmatch("#[0-9a-f]{6}", color):
        return color
    from matplotlib.colors import to_hex  # it takes a while to load

    try:
        return to_hex(color)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise wrong_kind(color, what, "a_color") from None


def clean_colors(colors: Colors) -> dict[str, str]:
    """A `colors` option: each name with its colour."""
    given = {} if colors is None else colors
    return {clean_name(name): clean_color(color, name) for name, color in given.items()}


def felt_of(color: str | None) -> str:
    """A club's #rrggbb as a ground for white and gold text: darkened where it is too light.

    >>> felt_of("#000080"), felt_of("#ffff00")
    ('#000080', '#565600')
    """
    rgb = bytes.fromhex((color or FELT)[1:])
    light = sum(w * (part / 255) ** 2.2 for w, part in zip((0.21, 0.72, 0.07), rgb, strict=True))
    dimmed = (_LIGHTEST_FELT / max(light, _LIGHTEST_FELT)) ** (1 / 2.2)
    return "#" + bytes(round(part * dimmed) for part in rgb).hex()


def table_colors(players: Sequence[str], own: Mapping[str, str]) -> dict[str, str]:
    """A colour for each of these players: their `own`, or else one that nobody here has."""
    free = cycle([color for color in PALETTE if color not in map(own.get, players)] or PALETTE)
    return {player: own.get(player) or next(free) for player in players}


def colors_in(rounds: pd.DataFrame) -> dict[str, str]:
    """The colours that these rounds carry."""
    return dict(carried(rounds, "colors"))


def with_colors(rounds: pd.DataFrame, colors: Mapping[str, str]) -> pd.DataFrame:
    """The rounds, carrying these colours."""
    return carrying(rounds, "colors", colors)
