"""How importing, exporting and backing up grow with the games, players and merges."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pandas as pd

import boerenstats as bs
from benchmarks.measure import LINEAR, report, side_by_side, sized
from tests.playing import play_out

SIZES = sized((100, 1_000), (4, 5))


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
        few, many = (jobs_for(size, Path(folder)) for size in SIZES)
        for name in few:
            small, large = side_by_side(few[name], many[name], repeats=3)
            detail = f"{small:.2f} s, then {large:.2f} s"
            report(
                f"{name}: time at ten times the size", large / small, at_most=LINEAR, detail=detail
            )
