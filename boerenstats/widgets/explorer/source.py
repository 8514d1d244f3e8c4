"""The games that an explorer shows: a club's or the card room's, kept up to date, or a frame's."""

import os
import time
from functools import lru_cache
from pathlib import Path

import pandas as pd

from boerenstats.club import Club, queries
from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.files import StorageError, home_folder
from boerenstats.play import history
from boerenstats.play.store import Store
from boerenstats.plots.style import colored
from boerenstats.scoring import sample
from boerenstats.scoring.frame import conform
from boerenstats.scoring.names import name_key, usual_spellings
from boerenstats.stats.columns import keenest_first
from boerenstats.stats.games import Games
from boerenstats.stats.guests import guests_in
from boerenstats.widgets.reading import rounds_of

# After a slow read the club is left alone for a while, so that a big one leaves time for taps.
_SLOW_READ = 0.1  # seconds
_PAUSE = 10  # times as long as the read took


@lru_cache(maxsize=1)
def _has_practice(file: Path, changed: int) -> bool:
    """Whether Boerenbridge was played in the card room. It looks again when the file `changed`."""
    try:
        return bool(Store(file).games("boerenbridge", most=1))
    except StorageError:
        return True  # the tap on it then says what is wrong


class Source:
    """The `rounds`, and the `players`, `labels` and table `sizes` that occur in them."""

    def __init__(self, source: ClubOrPath | pd.DataFrame | None) -> None:
        self._stamp: object = None
        self._next_read = 0.0
        self.version = 0
        self.is_sample = self.is_practice = False
        if isinstance(source, Club | str | os.PathLike | None):
            self.club: Club | None = given_club(source, "source")
            self.refresh()
        else:
            self.club = None
            self._take(conform(source))

    @property
    def offers_practice(self) -> bool:
        """Whether the card room's games can be shown in place of the club's."""
        file = home_folder() / "play.db"
        if self.club is None or not file.exists():
            return self.is_practice
        return self.is_practice or _has_practice(file, file.stat().st_mtime_ns)

    def switch(self, *, practice: bool) -> None:
        """Show the card room's games, or the club's. They are never shown together."""
        before, self.is_practice, self._next_read = self.is_practice, practice, 0.0
        try:
            self.refresh()
        except BaseException:
            self.is_practice = before
            raise

    def refresh(self) -> bool:
        """Read the games again if they have changed, and say whether they had."""
        started = time.monotonic()
        if self.club is None or started < self._next_read:
            return False
        store = Store.existing() if self.is_practice else None
        stamp = (
            self.offers_practice,
            self.is_practice,
            store and store.stamp(),
            queries.stamp(self.club),
            queries.results_stamp(self.club),  # the rounds carry the competitions
        )
        if stamp == self._stamp:
            return False
        rounds = history.rounds() if self.is_practice else rounds_of(self.club)
        self._stamp, self.is_sample = stamp, rounds.empty and not self.is_practice
        self._take(sample() if self.is_sample else rounds)
        if (took := time.monotonic() - started) > _SLOW_READ:
            self._next_read = started + _PAUSE * took
        return True

    def _take(self, rounds: pd.DataFrame) -> None:
        self.sizes = sorted(Games(rounds).table_sizes.unique().tolist())
        self.players = list(keenest_first(rounds).index)
        self._guests = guests_in(rounds)
        self.labels = sorted(set(usual_spellings(rounds["label"].dropna()).values()), key=name_key)
        self.rounds, self.version = colored(rounds), self.version + 1

    @property
    def regulars(self) -> list[str]:
        """The `players` who are neither guests nor retired."""
        gone = {*self._guests, *(self.club.players(retired=True) if self.club else ())}
        return [player for player in self.players if player not in gone]

    @property
    def name(self) -> str | None:
        """What the club is called, if these are its games."""
        return self.club.name if self.club and not (self.is_sample or self.is_practice) else None

    @property
    def code(self) -> str | None:
        """Python that gives the rounds; None for a frame, whose name only its owner knows."""
        if self.club is None:
            return None
        if self.is_practice:
            return "bs.play.rounds()"
        if self.is_sample:
            return "bs.sample()"
        usual = self.club.path == home_folder() / "club.db"
        return "bs.Club().rounds()" if usual else f"bs.{self.club!r}.rounds()"
