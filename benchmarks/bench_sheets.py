"""Reading and checking a million rows of tidy CSV, against pandas only parsing them."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import boerenstats as bs
from benchmarks.measure import peak_megabytes, report, side_by_side

PLAYERS, ROUNDS = 4, 25
TRUMPS = np.array(["clubs", "diamonds", "hearts", "spades", "none"])


def season(rows: int) -> pd.DataFrame:
    """So many rows of random games, with every column filled."""
    rng = np.random.default_rng(0)
    game, number, seat = np.unravel_index(np.arange(rows), (rows, ROUNDS, PLAYERS))
    cards = 13 - abs(number - 12)
    tricks = rng.multinomial(cards[::PLAYERS], [1 / PLAYERS] * PLAYERS).ravel()
    bid = np.clip(tricks + rng.choice([0, 0, 0, 1, -1], rows), 0, cards)
    ids = np.array([rng.bytes(8).hex() for _ in range(game[-1] + 1)])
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error", bs.SheetWarning)  # the file is clean
        large, small = Path(folder, "large.csv"), Path(folder, "small.csv")
        bs.write(season(1_000_000), large)
        bs.write(season(100_000), small)
        ours, theirs, tenth = side_by_side(
            lambda: bs.read(large), lambda: pd.read_csv(large), lambda: bs.read(small), repeats=3
        )
        memory = [peak_megabytes(lambda path=path: bs.read(path)) for path in (large, small)]
    report(
        "read and check 1,000,000 rows / pandas.read_csv",
        ours / theirs,
        at_most=4,
        detail=f"{ours:.2f} s against {theirs:.2f} s",
    )
    report(
        "time for ten times the rows", ours / tenth, at_most=12, detail=f"{tenth:.2f} s for 100,000"
    )
    report(
        "memory for ten times the rows",
        memory[0] / memory[1],
        at_most=12,
        detail=f"{memory[0]:.0f} MB against {memory[1]:.0f} MB",
    )


if __name__ == "__main__":
    main()
