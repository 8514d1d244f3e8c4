"""The games that were played in the card room, as frames and objects."""

import os
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import pandas as pd

from boerenstats.files import StorageError
from boerenstats.play.boerenbridge.practice import KIND, Practice
from boerenstats.play.saved import Summary, replayed, summary_of
from boerenstats.play.store import SavedGame, Store
from boerenstats.scoring import RuleError
from boerenstats.scoring.frame import TEXT, frame_of
from boerenstats.scoring.validation import whole
from boerenstats.text import BoerenstatsWarning, warn

PlayFile = str | os.PathLike[str] | None
T = TypeVar("T")

_TYPES = {
    "game": "int64",
    "kind": TEXT,
    "started": "datetime64[s]",
    "moves": "int64",
    "player": TEXT,
    "table_size": "Int64",
    "level": TEXT,
    "finished": "boolean",
    "place": "Int64",
    "points": "Int64",
}


def games(path: PlayFile = None) -> pd.DataFrame:
    """A row for each game in a play file, by id and oldest first.

    `player` is the person. Their `place` and `points` are missing until the game is `finished`.
    The points of a duel are the cards won, and those of Pusoy Dos the penalty, below zero.

    Args:
        path: A play file; by default your own.

    >>> list(bs.play.games())
    ['kind', 'started', 'moves', 'player', 'table_size', 'level', 'finished', 'place', 'points']
    """
    unknown = [None] * len(Summary._fields)
    rows = [
        (saved.id, saved.kind, saved.started, len(saved.moves), *(summary or unknown))
        for saved, summary in _each(path, None, summary_of)
    ]
    return pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES).set_index("game")


def game(game_id: int | str, path: PlayFile = None, *, moves: int | None = None) -> Any:
    """A copy of one of the `games`: a `Match`, a `duel.Game` or a `pusoy.Game`.

    Args:
        game_id: From the index of `games`.
        path: A play file; by default your own.
        moves: To have it as it stood after so many moves.

    >>> [bs.play.game(game_id) for game_id in bs.play.games().index]
    []
    """
    saved = _find(game_id, path)[1]
    found = replayed(saved, None if moves is None else whole(moves, "moves", 0, len(saved.moves)))
    return found.match if isinstance(found, Practice) else found


def rounds(path: PlayFile = None) -> pd.DataFrame:
    """The rounds frame of all Boerenbridge `games`, with their ids as text in `game`.

    Args:
        path: A play file; by default your own.

    >>> len(bs.play.rounds())
    0
    """
    frames = [practice.rounds for _, practice in _each(path, KIND, replayed) if practice]
    return pd.concat([frame_of([]), *frames], ignore_index=True)


def delete(game_id: int | str, path: PlayFile = None) -> None:
    """Take one of the `games` out of the play file, for good.

    Args:
        game_id: From the index of `games`.
        path: A play file; by default your own.

    >>> for game_id in bs.play.games().query("finished").index:
    ...     bs.play.delete(game_id)
    """
    store, saved = _find(game_id, path)
    store.delete(saved.id)


def _find(game_id: int | str, path: PlayFile) -> tuple[Store, SavedGame]:
    is_written = isinstance(game_id, str) and game_id.isdecimal()
    number, store = whole(int(game_id) if is_written else game_id, "game_id"), Store.existing(path)
    if store is None or (saved := store.game(number)) is None:
        raise RuleError("store.unknown_game", game=number)
    return store, saved


def _each(
    path: PlayFile, kind: str | None, read: Callable[[SavedGame], T]
) -> Iterator[tuple[SavedGame, T | None]]:
    """Each game with what `read` makes of it; None and a warning if it cannot be replayed."""
    store = Store.existing(path)
    for saved in reversed(store.games(kind) if store else []):
        try:
            yield saved, read(saved)
        except StorageError as error:
            warn(BoerenstatsWarning(error.key, **error.fields))
            yield saved, None
