"""Reading a club's rounds once, for all the forms of a process."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import pandas as pd

from boerenstats.club import Club, queries

T = TypeVar("T")


class Latest(Generic[T]):
    """A costly value, kept for as long as it is asked for by the same key."""

    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None
        self._lock = threading.Lock()

    def get(self, key: object, make: Callable[[], T]) -> T:
        """The value for `key`. Threads that ask at once wait for one making."""
        with self._lock:
            if self._kept is None or self._kept[0] != key:
                self._kept = key, make()
            return self._kept[1]


_rounds: Latest[pd.DataFrame] = Latest()


def rounds_stamp(club: Club, without: str | None = None) -> object:
    """A value that changes with the club's rounds, except for play in the game `without`."""
    looks = club.colors(), club.name, club.color, club.logo
    return club.path, queries.stamp(club, without), queries.results_stamp(club), looks


def rounds_of(club: Club) -> pd.DataFrame:
    """As `club.rounds()`. The values are shared, and are not to be changed."""
    return _rounds.get(rounds_stamp(club), club.rounds).copy(deep=False)
