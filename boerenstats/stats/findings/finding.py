"""What a finding is, and the rows of a table as the lines of its ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from boerenstats.stats.grouping import is_by_player
from boerenstats.stats.wording import Style, figure, group_name
from boerenstats.text import Words

_FEW, _MANY = 5, 100  # rounds


class Line(NamedTuple):
    """One line of a ranking, in words."""

    name: str
    detail: str = ""  # such as the count behind the figure
    figure: str = ""
    player: str | None = None  # whose disc it has
    place: int | None = None
    bar: tuple[float, float] | None = None  # its two ends, on a track from 0 to 1
    game: str | None = None  # the id of the game that it is of


@dataclass(frozen=True)
class Finding:
    """An answer that says no more than the games allow. If they cannot tell, it says that."""

    headline: str
    caveat: str = ""  # how sure that is
    lines: Sequence[Line] = ()
    legend: str = ""  # what the figures of the lines are
    par: float | None = None  # where on the bars' track an average result lies
    stress: str = ""  # the words of the headline that carry it
    turn: int | None = None  # of a game: the round from which its winner stayed in front
    is_claim: bool = False  # whether it says that something is more than luck


def ranking(
    table: pd.DataFrame, value: str, style: Style, details: Iterable[str], words: Words
) -> list[Line]:
    """A line for each row. Players, but for guests, are numbered, and equals share a place."""
    values, keys = table[value].astype(float), [str(name) for name in table.index.names]
    players = table.index if is_by_player(table) else [None] * len(table)
    ranked = is_by_player(table) & ~table.get("provisional", pd.Series(False, table.index))
    places = values.where(ranked).round(9).rank(method="min", ascending=False)
    rows = zip(table.index, details, values, players, places, _bars(values, style), strict=True)
    return [
        Line(
            group_name(keys, key, words),
            detail,
            figure(shown, style, words),
            player,
            None if np.isnan(place) else int(place),
            bar,
        )
        for key, detail, shown, player, place, bar in rows
    ]


def without_rare(table: pd.DataFrame) -> pd.DataFrame:
    """A split without the groups of a few rounds, where others have many: they are all luck."""
    if is_by_player(table) or not table["rounds"].max() >= _MANY:
        return table
    return table[table["rounds"] >= _FEW]


def _bars(values: pd.Series, style: Style) -> list[tuple[float, float]]:
    """Each value as a bar from zero, which for a change lies in the middle."""
    low, high = min(0, values.min()), 1 if style == "share" else max(0, values.max())
    if style in ("change", "share_change"):
        low, high = min(low, -high), max(high, -low)
    zero, *ends = (np.append(0, values.fillna(0)) - low) / (high - low or 1)
    return [(min(zero, end), max(zero, end)) for end in ends]


def counted(counts: pd.Series, key: str, words: Words) -> list[str]:
    """Each count in the catalogue's words for `key`."""
    return [words(key, count=int(count)) for count in counts]
