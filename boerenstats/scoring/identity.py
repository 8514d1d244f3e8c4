"""When two sheets hold the same game: the same players and points, unless known dates differ."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
import pandas as pd

from boerenstats.scoring.names import name_key

MARK = 14  # the length of a fingerprint


def fingerprint(lines: Iterable[tuple[int, str, int]]) -> str:
    """What every layout of a game shares, from the round, name key and points of each entry."""
    ordered = sorted(lines)
    places = {number: place for place, number in enumerate(dict.fromkeys(n for n, _, _ in ordered))}
    return _digest([(places[number], key, points) for number, key, points in ordered])[:MARK]


def imported_id(mark: str, date: object, copy: int = 1) -> str:
    """The id of an imported game. It starts with the fingerprint, which so outlives corrections."""
    return mark + _digest([str(date), copy])[:6]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def fingerprints(
    rounds: pd.DataFrame, person: Callable[[str], str] = name_key
) -> Iterator[tuple[str, str, str | None]]:
    """The id, fingerprint and ISO date of each game. `person` gives the key of a name."""
    games, ids = pd.factorize(rounds["game"])
    order = np.argsort(games, kind="stable")
    keys = np.array(list(map(cache(person), rounds["player"].tolist())), dtype=object)
    numbers, points = rounds["round"].to_numpy(), rounds["points"].to_numpy()
    dates = rounds["date"].to_numpy("datetime64[D]")
    parts = np.split(order, np.flatnonzero(np.diff(games[order])) + 1)
    for game, rows in zip(ids, parts, strict=False):
        lines = zip(numbers[rows].tolist(), keys[rows], points[rows].tolist(), strict=True)
        yield game, fingerprint(lines), None if np.isnat(dates[rows[0]]) else str(dates[rows[0]])


class Register:
    """The games seen so far."""

    def __init__(self) -> None:
        self._games: dict[str, list[tuple[str, str | None]]] = {}

    def add(self, game: str, mark: str, date: str | None) -> None:
        """Remember a game by its fingerprint and date."""
        self._games.setdefault(mark, []).append((game, date))

    def find(self, mark: str, date: str | None) -> str | None:
        """The id of the game that this one repeats."""
        alike = sorted(self._games.get(mark, ()), key=lambda game: game[1] != date)
        return next((game for game, day in alike if day == date or None in (day, date)), None)
