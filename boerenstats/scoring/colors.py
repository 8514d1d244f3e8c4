"""The players' colours, and how a club's rounds carry them to a chart."""

import json
import re
from collections.abc import Mapping

import pandas as pd

from boerenstats.scoring.names import clean_name
from boerenstats.text import naming, wrong_kind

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
Colors = Mapping[str, object] | None
_ATTRIBUTE = "boerenstats_colors"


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
    if not isinstance(colors, Mapping | pd.Series | None):
        raise wrong_kind(colors, "colors", "by_name")
    with naming("colors"):
        given = {} if colors is None else dict(colors.items())
        return {clean_name(name): clean_color(color, str(name)) for name, color in given.items()}


def colors_in(rounds: pd.DataFrame) -> dict[str, str]:
    """The colours that these rounds carry."""
    return dict(json.loads(rounds.attrs.get(_ATTRIBUTE, "{}")))


def with_colors(rounds: pd.DataFrame, colors: Mapping[str, str]) -> pd.DataFrame:
    """The rounds, carrying these colours. Pandas hands them on to any selection of the rows."""
    carrier = rounds.copy(deep=False)
    carrier.attrs.pop(_ATTRIBUTE, None)
    if colors:
        carrier.attrs[_ATTRIBUTE] = json.dumps(colors)  # a dict would be copied at every step
    return carrier
