"""Random games in random layouts read back, and damaged files raise nothing but SheetError."""

import random

import pandas as pd
import pytest

import boerenstats as bs
from tests.sheets.inventing import as_csv, as_xlsx, invent, saved

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")


def reads_back(seed):
    games, rule, roles, rows = invent(seed)
    file, encoding = saved(rows, seed)
    rounds = bs.read(file, encoding=encoding, layout="proposed")
    assert rounds["game"].nunique() == len(games)
    for game, (_, got) in zip(games, rounds.groupby("game", sort=False), strict=True):
        lines = {(line["round"], line["player"]): line for line in got.to_dict("records")}
        assert lines.keys() == game.lines.keys()
        assert set(got["date"].dt.date) == {game.date}
        assert set(got["finished"]) == {not game.unplayed}
        for (number, player), played in game.lines.items():
            for name, value in (played | {"cards": game.hands[number - 1]}).items():
                read = lines[number, player][name]
                assert (name not in roles and pd.isna(read)) or read == value, (
                    number,
                    player,
                    name,
                )
        if {"bid", "tricks"} <= set(roles):
            assert set(got["scoring"]) == {rule}
        elif "bid" not in roles:
            assert got[["bid", "tricks", "hit", "scoring"]].isna().all(axis=None)
    findings = bs.check(file, encoding=encoding, layout="proposed")["message"]
    assert findings.str.contains("not used").all()


@pytest.mark.parametrize("seed", range(8))
def test_a_random_game_in_a_random_layout_reads_back(seed):
    reads_back(seed)


@pytest.mark.slow
def test_many_more_random_games_read_back_or_are_asked_about():
    asked = 0
    for seed in range(8, 80):
        try:
            reads_back(seed)
        except (AssertionError, bs.SheetError):
            file, encoding = saved(invent(seed)[3], seed)
            with pytest.raises(bs.SheetError):
                bs.read(file, encoding=encoding)
            asked += 1
    assert asked <= 2


JUNK = [
    "",
    "x",
    "-1",
    "999999999999",
    "3/2",
    "Anna",
    "Total",
    "bid",
    "1e99",
    "2020-01-01",
    "²",
    "0",
    '"',
    "player",
    "round",
]


def damaged(seed):
    rng = random.Random(seed)
    rows = invent(seed)[3]
    if seed % 5 == 0:
        game = bs.Game(["Anna", "Bram"])
        game.record(bids=[1, 1], tricks=[1, 0])
        game.record(bids=[1, 1], misdeal="Anna")
        path = f"own.{rng.choice(['csv', 'json'])}"
        bs.write(game.rounds, path)
        with open(path, "rb") as file:  # noqa: PTH123
            data = bytearray(file.read())
    else:
        for _ in range(rng.choice([1, 3, 30])):
            if row := rng.choice(rows):
                row[rng.randrange(len(row))] = rng.choice(JUNK)
            if rng.random() < 0.2:
                rows.insert(rng.randrange(len(rows)), list(rng.choice(rows)))
        rows = rows[: rng.choice([2, 4, 6, 1000, 1000])]
        data = bytearray(as_xlsx(Tab=rows) if seed % 20 == 1 else as_csv(rows, rng.choice(",;\t ")))
    for _ in range(rng.choice([0, 0, 1, 5]) or seed % 5 == 0):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 3)] = rng.choice(
            [b"", b",", b"\n", b"9", b"-", rng.randbytes(1)]
        )
    return bytes(data)


def survives(seed):
    try:
        rounds = bs.read(damaged(seed))
    except bs.SheetError as error:
        assert str(error).startswith("pasted text")
    else:
        sums = rounds.groupby(["game", "player"])["points"].cumsum()
        assert sums.tolist() == rounds["total"].tolist()


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 120), marks=pytest.mark.slow)])
def test_a_damaged_file_is_read_or_refused_with_a_sheet_error(seeds):
    for seed in seeds:
        survives(seed)
