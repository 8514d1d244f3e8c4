"""Importing beside pandas, and how it, exporting and backing up grow with the club."""

import sqlite3
import statistics
import time
import warnings
from collections.abc import Callable
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from unittest import mock

import pandas as pd

import boerenstats as bs
from benchmarks.measure import LINEAR, report, side_by_side, sized
from boerenstats.club.backups.keeper import renew_all
from boerenstats.files import Database
from tests.playing import NAMES, play_out

USUAL = sized(500, 2)
SIZES = sized((100, 1_000), (4, 5))


def beside_pandas(folder: Path) -> None:
    """Games of four players and five rounds: into a new club, once more, and from a workbook."""
    games = (bs.Game(NAMES[:4], bs.Rules(max_cards=5)) for _ in range(USUAL))
    rounds = pd.concat(play_out(game, seed).rounds for seed, game in enumerate(games))
    clubs, locked, writing = [], [], Database.writing

    def to_sql() -> None:
        with closing(sqlite3.connect(Path(mkdtemp(dir=folder), "bare.db"))) as db:
            rounds.to_sql("rounds", db)

    def add() -> None:
        clubs.append(bs.Club(Path(mkdtemp(dir=folder), "club.db")))
        clubs[-1].add(rounds)

    @contextmanager
    def timed(file: Database):
        start = time.thread_time()
        with writing(file) as db:
            yield db
        if file.path == clubs[-1].path:
            locked.append(time.thread_time() - start)

    with mock.patch.object(Database, "writing", timed):
        jobs = to_sql, add, renew_all, lambda: clubs[-1].add(rounds)
        bare, first, backup, again = side_by_side(*jobs)
    detail = f"{first:.2f} s against {bare:.3f} s, {USUAL} games"
    report("club.add / to_sql", first / bare, at_most=4, detail=detail)
    report("the same again / the first time", again / first, at_most=1 / 3, detail=f"{again:.2f} s")
    report("seconds in the write lock, the first time", statistics.median(locked[::2]))
    report("seconds in the write lock, again", statistics.median(locked[1::2]))
    report("seconds for the backup, which follows in a thread", backup)

    bs.write(rounds, path := folder / "games.xlsx", language="en")
    read_excel = partial(pd.read_excel, path, "All rounds", engine="calamine")
    ours, bare = side_by_side(partial(bs.read, path), read_excel)
    detail = f"{ours:.2f} s against {bare:.2f} s"
    report("our workbook / read_excel of its frame", ours / bare, at_most=1.5, detail=detail)


def jobs_for(size: int, folder: Path) -> dict[str, Callable[[], object]]:
    """Jobs on so many games of four players and five rounds, with as many players and merges."""

    def new_path() -> Path:
        return Path(mkdtemp(dir=folder), "club.db")

    tables = ([f"Player {(game + seat) % size}" for seat in range(4)] for game in range(size))
    games = (play_out(bs.Game(t, bs.Rules(max_cards=5)), n) for n, t in enumerate(tables))
    rounds, club, export = (
        pd.concat(g.rounds for g in games),
        bs.Club(new_path()),
        folder / f"{size}.json",
    )
    club.add(rounds)
    for number in range(size):
        club.merge(f"Alias {number}", into=f"Player {number % 7}")
    club.export(export)
    return {
        "adding games": lambda: bs.Club(new_path()).add(rounds),
        "adding them again": partial(club.add, rounds),
        "exporting JSON": partial(club.export, export),
        "reading that JSON": partial(bs.read, export),
        "adding that JSON": lambda: bs.Club(new_path()).add(export),
        "Club.from_export": lambda: bs.Club.from_export(export, new_path()),
        "Club.from_backup": lambda: bs.Club.from_backup(club.path, new_path()),
    }


def main() -> None:
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        beside_pandas(Path(folder))
        few, many = (jobs_for(size, Path(folder)) for size in SIZES)
        for name in few:
            small, large = side_by_side(few[name], many[name], repeats=3)
            detail = f"{small:.2f} s, then {large:.2f} s"
            report(
                f"{name}: time at ten times the size", large / small, at_most=LINEAR, detail=detail
            )
