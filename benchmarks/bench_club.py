"""Reading a big club, and how the forms and the report grow with it."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import boerenstats as bs
from benchmarks.clubs import big_club
from benchmarks.measure import LINEAR, peak_megabytes, report, side_by_side, sized

USUAL, SIZES = sized((500, (2_000, 20_000)), (2, (1, 2)))


def bare_read(club: bs.Club) -> pd.DataFrame:
    with closing(sqlite3.connect(club.path)) as db:
        return pd.read_sql("SELECT game, round, player, bid, tricks FROM entries", db)


def open_form(form: type, club: bs.Club) -> None:
    screen = form(bs.Club(club.path))
    screen._form._background.join()
    screen.close()


def write_report(club: bs.Club) -> None:
    bs.share.report(club.rounds(), club.path.with_suffix(".html"))


JOBS = {
    "club.rounds()": bs.Club.rounds,
    "pad, with its chances": partial(open_form, bs.ScorePad),
    "explorer, with its chart": partial(open_form, bs.Explorer),
    "report": write_report,
}


def main() -> None:
    with TemporaryDirectory() as folder:
        usual = big_club(Path(folder, "usual.db"), USUAL)
        recap = partial(bs.share.recap, usual, Path(folder, "recap.png"))
        ours, bare = side_by_side(partial(write_report, usual), recap)
        report(f"report / recap, {USUAL} games", ours / bare, at_most=5, detail=f"{ours:.2f} s")
        clubs = [big_club(Path(folder, f"{size}.db"), size) for size in SIZES]
        for size, club in zip(SIZES, clubs, strict=True):
            ours, bare = side_by_side(club.rounds, partial(bare_read, club))
            detail = f"{ours:.3f} s against {bare:.3f} s"
            report(
                f"club.rounds() / read_sql, {size} games", ours / bare, at_most=2.2, detail=detail
            )
            club.new_game(["Anna", "Bram", "Cas"]).record([1, 0, 0], [1, 0, 0])
        for name, job in JOBS.items():
            jobs = [partial(job, club) for club in clubs]
            small, large = side_by_side(*jobs, repeats=3)
            detail = f"{small:.2f} s, then {large:.2f} s"
            report(
                f"{name}: time at ten times the games", large / small, at_most=LINEAR, detail=detail
            )
            small, large = map(peak_megabytes, jobs)
            detail = f"{small:.0f} MB, then {large:.0f} MB"
            report(
                f"{name}: memory at ten times the games",
                large / small,
                at_most=LINEAR,
                detail=detail,
            )
