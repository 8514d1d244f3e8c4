"""What a player looks like in a chart."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, cycle
from typing import Any, NamedTuple

import pandas as pd

from boerenstats.plots import theme
from boerenstats.scoring.colors import PALETTE, Colors, clean_colors, colors_in, with_colors
from boerenstats.scoring.names import name_key
from boerenstats.stats.columns import players_of

BLUE, ORANGE, GREY = PALETTE[0], PALETTE[1], PALETTE[-1]  # for above, below and unknown
SYMBOLS = dict(zip("os^DvPX<>phd", "●■▲◆▼✚✖◀▶⬟⬢♦", strict=True))  # each marker as a character
_MARKERS = tuple(SYMBOLS)
_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)))


class Look(NamedTuple):
    """A colour, with a marker and perhaps a dash for those who cannot tell colours apart."""

    color: str
    marker: str
    linestyle: Any


def colors_of(rounds: pd.DataFrame, colors: Colors = None) -> dict[str, str]:
    """Each player's colour: from `colors`, or else their club's, or else in order of appearance."""
    names = players_of(rounds).cat.categories
    given = {name_key(n): c for n, c in (colors_in(rounds) | clean_colors(colors)).items()}
    taken = {given.get(name_key(name)) for name in names}
    spare = chain((color for color in PALETTE if color not in taken), cycle(PALETTE))
    return {name: given.get(name_key(name)) or next(spare) for name in names}


def colored(rounds: pd.DataFrame, colors: Colors = None) -> pd.DataFrame:
    """The rounds, carrying `colors_of` them, so that every part of them is drawn alike."""
    return with_colors(rounds, colors_of(rounds, colors))


def looks(
    names: Iterable[str], usual: Mapping[str, str], chosen: Mapping[str, str] | None = None
) -> dict[str, Look]:
    """The look of each name in one chart. A `chosen` colour goes before the `usual` one.

    A usual colour of our palette stands for that place in the user's colour cycle. Each name has
    a marker of its own while they last, and whoever repeats a colour gets a dash.
    """
    rank = {name: at for at, name in enumerate(usual)}
    names, colors = list(dict.fromkeys(names)), theme.cycle()
    wanted = {name_key(name): color for name, color in (chosen or {}).items()}
    seniors_first = sorted(names, key=lambda name: rank.get(name, len(rank)))
    slots = {name: PALETTE.index(usual[name]) for name in names if usual.get(name) in PALETTE}
    free = [slot for slot in range(len(PALETTE)) if slot not in slots.values()]
    spare, found = cycle(free or range(len(PALETTE))), {}
    seen: Counter[object] = Counter()
    for name in seniors_first:
        slot = slots[name] if name in slots else next(spare)
        own = None if name in slots else usual.get(name)
        color = wanted.get(name_key(name)) or own or colors[slot % len(colors)]
        marker = _MARKERS[next(spare) if seen[slot] else slot]
        found[name] = Look(color, marker, _DASHES[seen[color] % len(_DASHES)])
        seen.update([slot, color])
    return {name: found[name] for name in names}
