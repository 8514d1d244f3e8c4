"""The three kinds of value in the `game` column.

A game that was scored here has a random id. One from a sheet has an id that starts with the
fingerprint of its points, which so outlives corrections. Any other, such as "1" or "Christmas Eve",
is home-made, and may name more than one game.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Container, Iterable
from itertools import count

import pandas as pd

_FINGERPRINT = 14  # hexadecimal digits


def random_id() -> str:
    """The id of a new game."""
    return secrets.token_hex(8)


def fingerprint(lines: Iterable[tuple[int, str, int | None]]) -> str:
    """What every layout of a game shares, from the round, name key and points of each entry."""
    ordered = sorted(lines)
    places = {number: place for place, number in enumerate(dict.fromkeys(n for n, _, _ in ordered))}
    digest = _digest([(places[number], key, points) for number, key, points in ordered])
    return digest[:_FINGERPRINT]


def sheet_id(mark: str, date: object, copy: int = 1) -> str:
    """The id of a sheet's game with this fingerprint and date."""
    return mark + _digest([str(date), copy])[:6]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def fingerprint_in(game: str) -> str | None:
    """The fingerprint in the id of a sheet's game; None for any other id."""
    return game[:_FINGERPRINT] if re.fullmatch(r"[0-9a-f]{20}", game) else None


def is_home_made(game: str) -> bool:
    """Whether an id is someone's own."""
    return not re.fullmatch(r"[0-9a-f]{16}|[0-9a-f]{20}", game)


def free_id(game: str, taken: Container[str]) -> str:
    """This id if it is free; else a home-made one with a number after it, or a random one."""
    if game not in taken:
        return game
    if not is_home_made(game):
        return random_id()
    return next(other for n in count(2) if (other := f"{as_given(game)} ({n})") not in taken)


def as_given(game: str) -> str:
    """An id without the number that `free_id` gave it."""
    return re.sub(r" \(\d+\)$", "", game)


def told_apart(game: pd.Series, number: pd.Series, date: pd.Series) -> pd.Series:
    """The `game` column, with an id for each date where one round was played on several.

    That is "Christmas Eve" in two years. A game that went on past midnight stays one.
    """
    rows = pd.DataFrame({"game": game, "round": number, "day": date.dt.normalize()})
    days = rows.dropna().drop_duplicates()
    shared = game.isin(days["game"][days.duplicated(["game", "round"])])
    if not shared.any():
        return game
    ids, taken = game.copy(), set(game[~shared])
    for _, one in rows[shared].groupby(["game", "day"], dropna=False):
        ids[one.index] = own = free_id(one["game"].iloc[0], taken)
        taken.add(own)
    return ids
