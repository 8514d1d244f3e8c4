"""Whatever the club accepts, it can export and read back."""

import datetime as dt
import sqlite3
import warnings
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.club.backups.keeper import renew_all
from tests.playing import play_out, table_of

FILES = ("a.csv", "a.xlsx", "a.json")
ROUNDS = play_out(table_of(2, max_cards=2)).rounds


def reads_back(club, folder=Path()):
    for file in FILES:
        club.export(folder / file)
        with warnings.catch_warnings(action="ignore", category=bs.SheetWarning):
            pd.testing.assert_frame_equal(bs.read(folder / file), club.rounds())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": ""}, "column 'game' cannot hold ''"),
        ({"bid": 10**12}, "'bid' of Anna would be 1000000000000"),
        ({"date": dt.date(219, 1, 1)}, "0219-01-01 is before March 1900"),
        ({"label": "x" * 40_000}, "longer than the limit of 32000"),
    ],
)
def test_what_no_export_could_hold_is_refused_at_the_door(change, cause):
    club = bs.Club()
    with pytest.raises(bs.BoerenstatsError, match=cause):
        club.add(ROUNDS.assign(**change))
    assert club.games().empty


def test_a_table_of_500_players_is_neither_read_nor_added():
    crowd = ROUNDS.iloc[[0] * 500].assign(player=[f"P{n}" for n in range(500)], table_size=500)
    crowd.to_csv("crowd.csv", index=False)
    for take in (lambda: bs.read("crowd.csv"), lambda: bs.Club().add(crowd)):
        with pytest.raises(bs.BoerenstatsError, match="500 players, and the limit is 40"):
            take()


def test_the_pad_has_the_same_door():
    club = bs.Club()
    with pytest.raises(bs.RuleError, match="Check its year"):
        club.new_game(["Anna", "Bram"], date="0219-01-01")
    game = play_out(club.new_game(["Anna", "Bram"]), rounds=1)
    game.adjust("Anna", 900_000_000)
    for change in (lambda: game.edit(date="0219-01-01"), lambda: game.adjust("Anna", 900_000_000)):
        with pytest.raises(bs.RuleError):
            change()
    reads_back(club)


def test_a_wrong_year_that_an_earlier_release_stored_is_exported_and_can_be_mended():
    club = bs.Club()
    game = play_out(club.new_game(["Anna", "Bram"]), rounds=1)
    with closing(sqlite3.connect(club.path)) as db, db:
        db.execute("UPDATE games SET date = '0219-01-01'")
    game.refresh()
    play_out(game, rounds=1)
    reads_back(club)
    game.edit(date="2019-01-01")
    assert club.games()["date"].dt.year.tolist() == [2019]


@pytest.mark.parametrize(
    "bring",
    [
        lambda club, name: club.new_game(["Anna", name]),
        lambda club, name: club.new_game(["Anna", "Bram"]).join(name),
        lambda club, name: (club.add(ROUNDS), club.rename("Anna", name)),
        lambda club, name: club.new_tournament("Kerst", ["Anna", "Bram", "Cas", name]),
        lambda club, name: club.new_tournament("Kerst", list("ABCDEFG")).join(name),
    ],
)
def test_a_new_name_has_at_most_100_characters(bring):
    bring(bs.Club("one.db"), "x" * 100)
    with pytest.raises(bs.RuleError, match="limit of 100 characters"):
        bring(bs.Club("other.db"), "x" * 101)


def test_a_long_name_that_an_earlier_release_stored_plays_on_and_is_exported():
    club, name = bs.Club(), "x" * 2000
    club.add(ROUNDS)
    with closing(sqlite3.connect(club.path)) as db, db:
        db.execute("UPDATE players SET name = ?, key = ? WHERE name = 'Anna'", (name, name))
    play_out(club.new_game([name, "Bram"]), rounds=1).join("Cas")
    reads_back(club)
    assert name in bs.Club.from_export("a.json", to="from json.db").rounds()["player"].tolist()
    assert len(bs.Club("from csv.db").add(bs.read("a.csv"))) == 2


numbers = st.sampled_from([-(10**12), -(10**9), -1, 0, 1, 7, 209, 10**9, 10**9 + 1])
texts = st.text(max_size=4) | st.sampled_from(
    ["NA", "Total", "game", "=1", "'", "1.0", "007", "_x000D_"]
)
changes = st.one_of(
    st.tuples(st.sampled_from(["game", "label", "player"]), texts),
    st.tuples(st.sampled_from(["round", "cards", "position", "bid", "tricks", "extra"]), numbers),
    st.tuples(st.sampled_from(["points", "adjustment"]), numbers),
    st.tuples(st.just("date"), st.dates()),
)


def accepted_means_read_back(changes):
    rounds = ROUNDS.astype(object)
    for column, value in changes:
        whole_game = column in ("game", "label", "date")
        rows = (
            rounds["player"] == rounds["player"][0] if column == "player" else rounds["round"] == 1
        )
        rounds.loc[rows | whole_game, column] = value
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        club = bs.Club(Path(folder, "club.db"))
        try:
            club.add(rounds)
        except bs.BoerenstatsError:
            assert club.games().empty
        else:
            reads_back(club, Path(folder))
        finally:
            renew_all()  # or a backup arrives while the folder is being removed


@pytest.mark.parametrize(
    "changes",
    [[("game", "007"), ("player", "=1"), ("label", "_x000D_")], [("bid", -1), ("round", 209)]],
)
def test_an_odd_frame_is_refused_or_reads_back(changes):
    accepted_means_read_back(changes)


@pytest.mark.slow
@settings(max_examples=80)
@given(st.lists(changes, min_size=1, max_size=3))
def test_any_odd_frame_is_refused_or_reads_back(changes):
    accepted_means_read_back(changes)
