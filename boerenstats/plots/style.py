"""What a player looks like in a chart."""

import hashlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.colors import to_hex

from boerenstats.scoring.names import name_key


class Look(NamedTuple):
    """A colour, with a marker and a dash for those who cannot tell colours apart."""

    color: str
    marker: str
    linestyle: Any


_DASHED, _DOTTED, _DASH_DOT = (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5))

# Okabe and Ito's colours, then more of middling lightness: all show on white and on black.
# Colours that are close for some eyes differ in their dash.
LOOKS = (
    Look("#1f7fc4", "o", "-"),
    Look("#e69f00", "s", "-"),
    Look("#009e73", "^", "-"),
    Look("#d55e00", "D", _DASHED),
    Look("#cc79a7", "v", _DASHED),
    Look("#56b4e9", "P", _DASH_DOT),
    Look("#8866dd", "X", _DASHED),
    Look("#999933", "<", _DASH_DOT),
    Look("#cc3366", ">", "-"),
    Look("#8c8c8c", "p", _DOTTED),
    Look("#9c6b4a", "h", _DOTTED),
    Look("#33c4b3", "d", _DASHED),
)
BLUE, ORANGE = LOOKS[0].color, LOOKS[1].color  # for charts that are not about players


def ink() -> str:
    """The colour of text and axes. `picture.svg` turns it into the colour of the page's text."""
    return to_hex(mpl.rcParams["text.color"])


def looks(players: Iterable[str], regulars: Iterable[str] = ()) -> dict[str, Look]:
    """A different look for each player, until there are none left and they repeat.

    A name ranks the looks by a hash, so it has the same one in every chart, unless someone has
    a stronger claim to it. The `regulars` choose first, whether they are in this chart or not.
    """
    names = list(dict.fromkeys(players))
    theirs = _share_out(list(regulars)[: len(LOOKS)], {})
    chosen = _share_out(names, {name: theirs[name] for name in names if name in theirs})
    return {name: LOOKS[chosen[name]] for name in names}


def _share_out(names: list[str], chosen: dict[str, int]) -> dict[str, int]:
    slots = range(len(LOOKS))
    claims = sorted(
        (hashlib.sha256(f"{slot} {name_key(name)}".encode()).digest(), name, slot)
        for name in names
        for slot in slots
    )
    taken = set(chosen.values())
    while len(chosen) < len(names):
        for _, name, slot in claims:
            if name not in chosen and slot not in taken:
                chosen[name] = slot
                taken.add(slot)
        taken.clear()
    return chosen
