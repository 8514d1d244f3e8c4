import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

import boerenstats as bs
from boerenstats.play.store import Store


def test_a_game_comes_back_as_it_was_saved(home):
    store = Store()
    game = store.add(store.start("duel", rules={"name": "Zoë"}, cards=[["AS"], ["KS"]]), "AS")
    assert Store(home / "play.db").latest("duel") == game
    assert (game.rules, game.cards, game.moves) == ({"name": "Zoë"}, [["AS"], ["KS"]], ("AS",))
    assert store.latest("pusoy") is None


def test_a_move_on_a_game_that_went_on_or_was_deleted_is_refused():
    store = Store()
    seen = store.start("duel", rules={}, cards=[])
    moved = store.add(seen, "AS")
    with pytest.raises(bs.StaleError):
        store.add(seen, "KS")
    store.delete(moved.id)
    with pytest.raises(bs.StaleError):
        store.add(moved, "KS")


def test_any_game_can_go_on_and_one_of_each_kind_is_open():
    store = Store()
    first, *_ = (store.start(kind, rules={}, cards=[]) for kind in ("duel", "pusoy", "duel"))
    assert store.add(first, "AS").moves == ("AS",)
    store.reopen(first)
    assert [game.open for game in store.games()] == [False, True, True]
    assert store.latest("duel").id == first.id


def test_of_pages_that_race_each_acknowledged_move_is_kept_in_its_place():
    Store().start("duel", rules={}, cards=[])

    def page(name):
        store, kept = Store(), {}
        for _ in range(15):
            with suppress(bs.StaleError):
                kept[len(store.add(store.latest("duel"), name).moves)] = name
        return kept

    with ThreadPoolExecutor(3) as pool:
        acknowledged = sorted(move for kept in pool.map(page, "abc") for move in kept.items())
    assert acknowledged == list(enumerate(Store().latest("duel").moves, 1))


def test_a_club_or_a_newer_file_is_left_alone(home):
    bs.Club()
    with pytest.raises(bs.StorageError, match="another kind"):
        Store(home / "club.db")
    with closing(sqlite3.connect(Store().path)) as file:
        file.execute("PRAGMA user_version = 99")
    with pytest.raises(bs.StorageError, match="newer"):
        Store()
