"""Reading and checking 2,000 and 20,000 games of tidy CSV, against pandas only parsing them.

Also a sheet with many games side by side.
"""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import boerenstats as bs
from benchmarks.measure import LINEAR, peak_megabytes, report, side_by_side, sized

PLAYERS, ROUNDS = 5, 10
TRUMPS = np.array(["clubs", "diamonds", "hearts", "spades", "none"])


def season(games: int) -> pd.DataFrame:
    """So many random games, with every column filled."""
    rng, rows = np.random.default_rng(0), games * ROUNDS * PLAYERS
    game, number, seat = np.unravel_index(np.arange(rows), (games, ROUNDS, PLAYERS))
    cards = number + 1
    tricks = rng.multinomial(cards[::PLAYERS], [1 / PLAYERS] * PLAYERS).ravel()
    bid = np.clip(tricks + rng.choice([0, 0, 0, 1, -1], rows), 0, cards)
    ids = np.array([rng.bytes(8).hex() for _ in range(games)])
    position = (seat - number) % PLAYERS + 1
    frame = pd.DataFrame(
        {
            "game": ids[game],
            "date": np.datetime64("1995-01-01") + game.astype("timedelta64[D]"),
            "label": "simulated",
            "round": number + 1,
            "cards": cards,
            "trump": TRUMPS[(game + number) % 5],
            "player": np.array([f"Player {n}" for n in range(30)])[(game + 7 * seat) % 30],
            "position": position,
            "dealer": position == PLAYERS,
            "bid": bid,
            "tricks": tricks,
            "hit": bid == tricks,
            "adjustment": 0,
            "points": bs.Scoring().points(bid, tricks),
            "scoring": str(bs.Scoring()),
            "hook": False,
            "finished": True,
        }
    )
    return frame.assign(total=frame.groupby(["game", "player"])["points"].cumsum())


def beside_each_other(games: int) -> str:
    """A sheet of so many games of six rounds, side by side."""
    rows = [["Round", "Anna", "Bram", "Cas", ""] * games]
    for n in range(1, 7):
        rows.append([str(n), f"{n}/{n}", "0/0", "1/0", ""] * games)
    return "\n".join(map(",".join, rows))


def main() -> None:
    few, many = map(beside_each_other, sized((100, 1_000), (2, 3)))
    short, long = side_by_side(
        lambda: bs.read(few, "five"), lambda: bs.read(many, "five"), repeats=3
    )
    report(
        "time for ten times the games side by side",
        long / short,
        at_most=LINEAR,
        detail=f"{long:.2f} s for 1,000",
    )
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error", bs.SheetWarning)  # the file is clean
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        bs.write(season(sized(2_000, 2)), small)
        bs.write(season(sized(20_000, 3)), large)
        ours, theirs, tenfold = side_by_side(
            lambda: bs.read(small), lambda: pd.read_csv(small), lambda: bs.read(large), repeats=3
        )
        less, more = (peak_megabytes(lambda path=path: bs.read(path)) for path in (small, large))
    report(
        "read and check 2,000 games / pandas.read_csv",
        ours / theirs,
        at_most=4,
        detail=f"{ours:.2f} s against {theirs:.2f} s",
    )
    report(
        "time for ten times the games",
        tenfold / ours,
        at_most=LINEAR,
        detail=f"{tenfold:.2f} s for 20,000",
    )
    report(
        "memory for ten times the games",
        more / less,
        at_most=LINEAR,
        detail=f"{more:.0f} MB against {less:.0f} MB",
    )
