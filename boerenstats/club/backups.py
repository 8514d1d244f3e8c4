"""Dated copies of the club file, in the folder `backups` beside it."""

import datetime as dt
import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path

from boerenstats.club.holdings import Held, forgone, held_in, lacking
from boerenstats.club.soundness import check_sound
from boerenstats.files import Database, StorageError, clear_drafts, replacing
from boerenstats.text import BoerenstatsWarning, warn

PAUSE = 600  # seconds between copies, so that opening the club stays quick
# After a result it is only so long that a script that plays many games spends little on copies.
_SHORTEST_PAUSE, _PAUSE_PER_BYTE = 2, 10 / 1_000_000
LATEST_KEPT = 3
DAYS_KEPT = 5  # and the last copy of each of this many days on which there was one
STAMP = "%Y-%m-%d-%H%M%S"
_BEFORE_CONVERSION = "-before-conversion"


def folder_of(file: Database) -> Path:
    """Where the backups of a club file are."""
    return file.path.parent / "backups"


def copies(file: Database) -> dict[Path, dt.datetime]:
    """The backups of a club file with the time of each, oldest first."""
    name = re.compile(rf"{re.escape(file.path.stem)}-([\d-]{{17}})({_BEFORE_CONVERSION})?")
    found = {}
    for path in sorted(folder_of(file).glob("*.db")):
        if parts := name.fullmatch(path.stem):
            with suppress(ValueError):
                found[path] = dt.datetime.strptime(parts[1], STAMP)
    return found


def keep(file: Database, *, at_once: bool = False, new_result: bool = False) -> None:
    """Make a copy if the club has changed since the last: after a pause, or `at_once`.

    Scoring must go on without one, so a failure is only a warning.
    """
    for folder in (file.path.parent, folder_of(file)):
        clear_drafts(folder)
    try:
        last = max((path.stat().st_mtime for path in _regular(file)), default=0.0)
        club = file.path.stat()
        short = min(_SHORTEST_PAUSE + club.st_size * _PAUSE_PER_BYTE, PAUSE)
        rested = abs(time.time() - last) > (short if new_result else PAUSE)
        if last <= club.st_mtime and (at_once or rested):
            _copy(file)
            _thin_out(file)
    except (OSError, StorageError) as error:
        warn(BoerenstatsWarning("club.no_backup", cause=error))


def keep_before_conversion(file: Database, contents: bytes) -> None:
    """Keep a file of an older format as it is, for good."""
    try:
        _save(file, contents, file.path.stat().st_mtime, _BEFORE_CONVERSION)
    except OSError as error:
        raise StorageError("club.not_converted", path=file.path, cause=error) from error


def _regular(file: Database) -> list[Path]:
    return [path for path in copies(file) if not path.stem.endswith(_BEFORE_CONVERSION)]


def _copy(file: Database) -> None:
    with file.reading() as db:
        if not db.execute("SELECT 1 FROM rounds WHERE completed").fetchone():
            return
        contents = db.serialize()
    with file.in_memory(contents) as copy:
        check_sound(file, copy)  # a damaged copy must never push out a sound one
    taken = max(copies(file).values(), default=dt.datetime.min)
    _save(
        file, contents, time.time() + (dt.datetime.now().replace(microsecond=0) == taken)
    )  # a name of its own


def _save(file: Database, contents: bytes, moment: float, mark: str = "") -> None:
    name = f"{file.path.stem}-{dt.datetime.fromtimestamp(moment):{STAMP}}{mark}.db"
    folder_of(file).mkdir(exist_ok=True)
    if not (folder_of(file) / name).exists():
        with replacing(folder_of(file) / name) as draft:
            draft.write_bytes(contents)


def _thin_out(file: Database) -> None:
    """Remove older copies, but never the last that has a game which the club lacks."""
    oldest_first = _regular(file)
    last_of_day = {path.name.rpartition("-")[0]: path for path in oldest_first}
    wanted = {*oldest_first[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}
    with file.reading() as db:
        holders = [held_in(db)]
    for path in reversed(oldest_first):
        games = games_in(file, path)
        if path not in wanted and games is not None and not reduce(lacking, holders, games):
            path.unlink(missing_ok=True)
        else:
            holders.append(games or [])


def games_in(file: Database, backup: Path) -> list[Held] | None:
    """The games in a backup; None if it cannot be opened."""
    with suppress(StorageError), replace(file, path=backup).connection("ro") as db:
        return held_in(db)
    return None


def lost_games(file: Database) -> tuple[Path, list[Held]] | None:
    """The backup that has the most games which the club lacks and has not forgone, with those."""
    if not (newest_first := list(reversed(copies(file)))):
        return None
    with file.reading() as db:
        club, known = held_in(db), forgone(db)
    lost = {}
    for path in newest_first:
        games = lacking(games_in(file, path) or (), club)
        lost[path] = [game for game in games if (game.id, game.contents) not in known]
    return max((pair for pair in lost.items() if pair[1]), key=lambda p: len(p[1]), default=None)
