"""The club's site: against the report, after one more game, and at ten times the games."""

import warnings
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import boerenstats as bs
from benchmarks.clubs import big_club, first_games
from benchmarks.measure import report, seconds, sized
from tests.playing import play_out
from tests.real import FOLDER

WEEKLY = FOLDER / "games" / "weekly-club.csv"
REPEATS, FEW, MANY = sized((5, 500, 5_000), (0, 1, 2))


def weekly_club(path: Path) -> bs.Club:
    """A real club if it is at hand, else the simulated one; with a season for each year."""
    club = bs.Club(path)
    with warnings.catch_warnings(action="ignore"):
        rounds = bs.read(WEEKLY) if WEEKLY.exists() else bs.sample()
        club.add(first_games(rounds, sized(None, 2)))
    for year in map(str, club.rounds()["date"].dt.year.unique()):
        club.new_season(year, since=year, until=year)
    return club


def main() -> None:
    with TemporaryDirectory() as name:
        folder, times = Path(name), []
        club = weekly_club(folder / "weekly.db")
        last = club.game(-1)
        for run in range(REPEATS + 1):  # the first only warms up
            build = partial(bs.share.site, club, folder / str(run))
            page = seconds(partial(bs.share.report, club, folder / "report.html"))
            whole = seconds(build)
            game = play_out(club.new_game(last.players, date=last.date))
            times.append((page, whole, seconds(build)))
            club.delete(game.id)
        page, whole, again = map(median, zip(*times[-REPEATS:], strict=True))
        detail = f"{whole:.2f} s and {page:.2f} s"
        report("the site against the report", whole / page, at_most=5, detail=detail)
        detail = f"{again:.2f} s"
        report("one more game against the whole site", again / whole, at_most=0.25, detail=detail)
        report("one more game against five reports", again / (5 * page), at_most=0.25)
        weight = sum((folder / "0" / n).stat().st_size for n in ("index.html", "style.css"))
        report("the home page with its styles, kB", weight / 1000, at_most=150)

        each = {}
        for games in (FEW, MANY):
            build = partial(
                bs.share.site, big_club(folder / f"{games}.db", games), folder / f"{games}"
            )
            each[games] = 1000 * seconds(build) / games
        detail = f"{each[MANY]:.1f} ms and {each[FEW]:.1f} ms"
        report(
            "a game of 5,000 against one of 500", each[MANY] / each[FEW], at_most=1, detail=detail
        )
