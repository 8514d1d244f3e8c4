import shutil
import threading
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.play.store import Store
from boerenstats.widgets.cardroom.duel import table as duel
from tests.screens import User


@pytest.fixture
def saved():
    rules = {"name": "Anna", "level": "greedy", "winner_leads": True, "seed": 1}
    return Store().start("duel", rules=rules, cards=[["AS", "4H"], ["3S", "2S"]])


def page():
    return User(duel.DuelTable())


def test_two_pages_make_the_bots_move_once(saved):
    first, second = page(), page()
    cue = second.message(css="[data-after]", automatic=True)
    first.wait()
    second.send(cue)
    assert Store().latest("duel").moves == ("4H",)
    assert not second.notices and "You have no hearts" in second.text


def test_a_page_that_is_behind_cannot_move_and_catches_up(saved):
    Store().add(saved, "AS")
    first, second = page(), page()
    first.tap("2 of spades")
    second.tap("3 of spades")
    assert "another page" in second.notices[0]
    assert Store().latest("duel").moves == ("AS", "2S")
    assert second.find("3 of spades")


def test_a_move_that_cannot_be_saved_is_not_made(saved, home):
    Store().add(saved, "AS")
    user = page()
    (home / "play.db").rename(home / "away.db")
    user.tap("2 of spades")
    assert "cannot be opened" in user.notices[0]
    (home / "away.db").rename(home / "play.db")
    user.tap("2 of spades")
    assert Store().latest("duel").moves == ("AS", "2S")


def test_taps_are_answered_while_a_bot_thinks(saved, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(duel, "choose", lambda *_: done.wait(30) and "AS")
    table = duel.DuelTable()
    table.receive({"do": "view"})
    assert "bs-hinted" in table.shown["body"] and not table.slots
    done.set()
    User(table).wait()
    assert Store().latest("duel").moves == ("AS",)


def test_a_game_that_cannot_be_replayed_says_so_and_makes_way(saved):
    Store().add(saved, "9D")
    user = User(duel.DuelTable())
    assert "cannot be replayed (You do not hold 9D.)" in user.notices[0]
    user.tap("Lets Play!")
    assert "Trick 1 of 26" in user.text


def test_a_file_that_is_no_database_is_named_and_left_untouched(home):
    home.mkdir()
    (home / "play.db").write_bytes(b"Not a database at all. " * 20)
    user = User(duel.DuelTable())
    user.tap("Lets Play!")
    assert "play.db is not a boerenstats file" in user.notices[0]
    assert (home / "play.db").read_bytes() == b"Not a database at all. " * 20


def test_the_room_comes_back_to_the_table_that_was_open(saved):
    room = bs.CardRoom()
    menu = User(room.children[0])
    assert menu.texts("button") == ["Boerenbridge", "Advisor", "Duel", "Pusoy Dos"]
    for name in menu.texts("button")[::-1]:
        menu.tap(name)
        assert not menu.notices and not User(room.children[1]).notices
    menu.tap("Duel")
    assert "Anna" in User(bs.CardRoom().children[1]).text


def test_the_rooms_game_is_a_copy(saved):
    room = bs.CardRoom("duel")
    room.game.step()
    assert room.game.moves.empty


def test_an_unknown_game_is_refused():
    with pytest.raises(bs.RuleError, match="boerenbridge, advisor, duel, pusoy"):
        bs.CardRoom("poker")


def test_a_file_of_format_1_still_opens(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "play" / "play-1.db", home / "play.db")
    assert list(bs.CardRoom("duel").game.moves.card) == ["2S", "3S", "3D"]
    assert list(bs.CardRoom("pusoy").game.moves.cards) == ["3C joker=3S", ""]
    assert bs.CardRoom("pusoy").game.rules == bs.play.pusoy.pickering
    assert bs.CardRoom("boerenbridge").game.deal.bids == (0, 0, 0)
