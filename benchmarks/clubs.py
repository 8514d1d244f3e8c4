"""Big simulated clubs to measure with."""

import datetime as dt
import random
from dataclasses import replace
from pathlib import Path

import pandas as pd

import boerenstats as bs
from boerenstats.club.club import file_of
from boerenstats.club.storage import tables
from boerenstats.copies.document import KeptGame
from boerenstats.scoring.game import ledger_of
from tests.playing import NAMES, play_out


def big_club(path: Path, games: int) -> bs.Club:
    """A club of so many games of five players and ten rounds: 50 rows each."""
    rng, club = random.Random(0), bs.Club(path)
    seeds = range(min(games, 200))
    kinds = [ledger_of(play_out(bs.Game(rng.sample(NAMES, 5)), seed)).facts for seed in seeds]
    with file_of(club).writing() as db:
        for number in range(games):
            day = dt.date(1970, 1, 1) + dt.timedelta(number)
            tables.insert(db, KeptGame(replace(rng.choice(kinds), id=f"{number:016x}", date=day)))
    return club


def first_games(rounds: pd.DataFrame, count: int | None) -> pd.DataFrame:
    """The rows of so many games, or of all."""
    return rounds[rounds["game"].isin(rounds["game"].unique()[:count])]
