"""What a player looks like in a chart."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, cycle
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.colors import rgb_to_hsv, to_rgb

from boerenstats.plots import theme
from boerenstats.scoring.colors import PALETTE, Colors, clean_colors, colors_in, with_colors
from boerenstats.scoring.names import name_key
from boerenstats.stats.columns import players_of

BLUE, ORANGE, GREY = PALETTE[0], PALETTE[1], PALETTE[-1]  # for above, below and unknown
SYMBOLS = dict(zip("os^DvPX<>phd", "●■▲◆▼✚✖◀▶⬟⬢♦", strict=True))  # each marker as a character
_MARKERS = tuple(SYMBOLS)
_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)))
_NEAR_HUE, _GREYISH = 0.04, 0.2  # a share of the colour wheel, and a saturation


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
    names: Iterable[str],
    usual: Mapping[str, str],
    chosen: Mapping[str, str] | None = None,
    solid: Collection[str] = (),
) -> dict[str, Look]:
    """The look of each name in one chart. A `chosen` colour goes before the `usual` one.

    A usual colour of our palette stands for that place in the user's colour cycle. Each name has
    a marker of its own while they last, and of two with a like colour one gets a dash: the
    newer, unless that one is to be `solid`.
    """
    rank = {name: at for at, name in enumerate(usual)}
    names, colors = list(dict.fromkeys(names)), theme.cycle()
    wanted = {name_key(name): color for name, color in (chosen or {}).items()}
    seniors_first = sorted(names, key=lambda name: rank.get(name, len(rank)))
    slots = {name: PALETTE.index(usual[name]) for name in names if usual.get(name) in PALETTE}
    free = [slot for slot in range(len(PALETTE)) if slot not in slots.values()]
    spare, found = cycle(free or range(len(PALETTE))), dict[str, Look]()
    for name in seniors_first:
        slot = slots[name] if name in slots else next(spare)
        own = None if name in slots else usual.get(name)
        color = wanted.get(name_key(name)) or own or colors[slot % len(colors)]
        markers = (_MARKERS[slot], *(_MARKERS[at] for at in free), *_MARKERS)
        marker = _least_used(markers, [look.marker for look in found.values()])
        found[name] = Look(color, marker, None)
    for name in sorted(found, key=lambda name: name not in solid):
        rivals = [
            look.linestyle for look in found.values() if _alike(look.color, found[name].color)
        ]
        found[name] = found[name]._replace(linestyle=_least_used(_DASHES, rivals))
    return {name: found[name] for name in names}


def _least_used(choices: Sequence[Any], used: list[Any]) -> Any:
    return min(choices, key=used.count)


@cache
def _alike(color: str, other: str) -> bool:
    """Whether thin lines in these two colours are easily taken for each other."""
    (hue, vivid, _), (other_hue, other_vivid, _) = rgb_to_hsv([to_rgb(color), to_rgb(other)])
    if min(vivid, other_vivid) < _GREYISH:
        return bool(max(vivid, other_vivid) < _GREYISH)
    return bool(abs((hue - other_hue + 0.5) % 1 - 0.5) < _NEAR_HUE)
