"""The door of every statistic, chart and picture: a frame, a game, a competition or a club.

A club and its competitions lie in a higher layer, so they are known here by what they can do.
"""

from typing import Protocol, runtime_checkable

import pandas as pd

from boerenstats.competitions.scheme import Scheme
from boerenstats.scoring.frame import FrameError
from boerenstats.scoring.game import Game
from boerenstats.scoring.which_game import WhichGame


class HasRounds(Protocol):
    """A game, a season or a tournament."""

    @property
    def rounds(self) -> pd.DataFrame: ...


@runtime_checkable
class ClubLike(Protocol):
    """A club."""

    def games(self) -> pd.DataFrame: ...
    def game(self, which: WhichGame, /) -> Game: ...
    def rounds(self) -> pd.DataFrame: ...


@runtime_checkable
class CompetitionLike(Protocol):
    """What a season or a tournament has besides its rounds."""

    def __game__(self, game_id: str) -> Game: ...
    @property
    def scheme(self) -> Scheme: ...


Source = pd.DataFrame | HasRounds | ClubLike


def rounds_of(source: Source) -> pd.DataFrame:
    """The rounds frame of a source. That of a club carries its colours and its competitions."""
    if isinstance(source, pd.DataFrame):
        return source
    rounds = source.rounds() if isinstance(source, ClubLike) else getattr(source, "rounds", None)
    if not isinstance(rounds, pd.DataFrame):
        raise FrameError("stats.no_source", kind=type(source).__name__)
    return rounds


def scheme_of(source: Source, scheme: Scheme | None) -> Scheme | None:
    """The `scheme` that is given, or else that of a season or a tournament."""
    if scheme is None and isinstance(source, CompetitionLike):
        return source.scheme
    return scheme


def game_in(source: Source, game_id: str) -> Game | None:
    """The `Game` behind some of a source's rounds, which knows the rounds to come."""
    if isinstance(source, ClubLike):
        return source.game(game_id)
    if isinstance(source, CompetitionLike):
        return source.__game__(game_id)
    return source if isinstance(source, Game) else None
