import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.play.store import Store

VERSION_1 = Path(__file__).with_name("play-1.db")
WHOLE = "1 0 AH 2C next 0 1 3C 4C 5C 2D"


def save_practice(moves, name="Anna"):
    """Anna takes the one trick that she bid, and then two on a bid of one: 12 - 2. Bo makes 20."""
    rules = {"players": [name, "Bo"], "level": "beginner", "seed": 1, "rules": {"schedule": [1, 2]}}
    cards = [
        {"hands": [["AH"], ["2C"]], "turned": "5H"},
        {"hands": [["3C", "2D"], ["4C", "5C"]], "turned": "5H"},
    ]
    store = Store()
    return store.add(store.start("boerenbridge", rules=rules, cards=cards), *moves.split())


def test_a_file_of_version_1_is_listed_and_opened_and_stays_as_it_is():
    copy = Path(shutil.copy(VERSION_1, "old.db"))
    games = bs.play.games(copy)
    assert games[["kind", "player", "table_size", "moves", "finished"]].values.tolist() == [
        ["duel", "Zoë", 2, 3, False],
        ["pusoy", "Zoë", 2, 2, False],
        ["boerenbridge", "Zoë", 3, 3, False],
    ]
    assert games["started"].iloc[0] == pd.Timestamp("2026-12-25 09:13:52")
    assert list(bs.play.game(1, copy).moves["card"]) == ["2S", "3S", "3D"]
    assert list(bs.play.game(1, copy, moves=1).moves["card"]) == ["2S"]
    assert bs.play.game(3, copy).deal.bids == (0, 0, 0)
    assert bs.play.rounds(copy).empty
    assert copy.read_bytes() == VERSION_1.read_bytes()


def test_the_rounds_of_all_games_are_one_frame_that_leads_back_to_each_game():
    for moves in (WHOLE, WHOLE, "1 0 AH 2C", "1"):
        save_practice(moves)
    rounds, games = bs.play.rounds(), bs.play.games()
    anna = rounds[rounds["player"] == "Anna"]
    assert anna["game"].tolist() == ["1", "1", "2", "2", "3"]
    assert anna["total"].tolist() == [12, 10, 12, 10, 12]
    assert anna["finished"].tolist() == [True] * 4 + [False]
    assert rounds.dtypes.equals(bs.sample().dtypes) and rounds["date"].notna().all()
    assert games[["place", "points"]].fillna(0).values.tolist() == [[2, 10]] * 2 + [[0, 0]] * 2
    assert bs.play.game(anna["game"].iloc[-1]).round == 2
    assert bs.stats.leaderboard(rounds).loc["Bo", "wins"] == 2
    assert bs.Club().rounds().empty


@pytest.mark.slow
def test_the_rooms_game_has_its_rounds():
    save_practice(WHOLE)
    assert bs.CardRoom("boerenbridge").game.rounds["total"].tolist() == [12, 10, 10, 20]


def test_asking_makes_no_file(home):
    assert bs.play.games().empty and list(bs.play.rounds()) == list(bs.sample())
    with pytest.raises(bs.RuleError, match="game_id 1"):
        bs.play.game(1)
    with pytest.raises(bs.StorageError, match="none at"):
        bs.play.games("typo.db")
    assert not home.exists() and not Path("typo.db").exists()


def test_a_deleted_game_goes_alone_and_its_id_is_not_used_again():
    save_practice(WHOLE)
    bs.play.delete(save_practice(WHOLE).id)
    save_practice("1")
    assert bs.play.games()["moves"].to_dict() == {1: 11, 3: 1}


@pytest.mark.parametrize("damage", ["cards = '{'", "rules = '[]'", "cards = 1"])
def test_a_damaged_game_is_reported_and_hides_no_other(damage):
    save_practice(WHOLE), save_practice(WHOLE)
    with closing(sqlite3.connect(Store().path)) as file, file:
        file.execute(f"UPDATE games SET {damage} WHERE id = 1")
    with pytest.warns(bs.BoerenstatsWarning, match="Game 1 cannot be replayed"):
        assert bs.play.games()["player"].isna().tolist() == [True, False]
        assert set(bs.play.rounds()["game"]) == {"2"}
    bs.play.delete(1)
    assert bs.play.games().index.tolist() == [2]
