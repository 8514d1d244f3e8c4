"""A club that two machines write says so, once."""

import shutil
import warnings

import pytest

import boerenstats as bs
from tests.screens import User

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def go_to(monkeypatch):
    return lambda machine: monkeypatch.setattr("platform.node", lambda: machine)


def play(club=None):
    game = (club or bs.Club()).new_game(["Anna", "Bram"])
    game.record([1, 1], [1, 0])
    return game


def test_the_second_machine_to_write_is_told_once_and_loses_nothing(go_to):
    go_to("KITCHEN")
    play()
    go_to("zoë/laptop")
    assert len(bs.Club().rounds()) == 2  # reading is no risk
    with pytest.warns(bs.BoerenstatsWarning, match="kitchen and zoë/laptop") as told:
        play()
    for machine in ("KITCHEN", "zoë/laptop", "attic"):
        go_to(machine)
        play()
    assert (len(told), len(bs.Club().games())) == (1, 5)


def test_two_machines_that_both_wrote_before_the_folder_was_synced_are_told(go_to, home):
    go_to("attic")
    play(bs.Club("elsewhere/club.db"))
    go_to("kitchen")
    game = play()
    shutil.copytree("elsewhere/backups", home / "backups", dirs_exist_ok=True)
    with pytest.warns(bs.BoerenstatsWarning, match="attic and kitchen"):
        game.undo()


def test_one_laptop_on_two_networks_and_a_mailed_club_file_are_not_two_machines(go_to):
    for machine in ("Annas-MacBook.local", "annas-macbook.fritz.box"):
        go_to(machine)
        play()
    go_to("kitchen")
    assert play(bs.Club(shutil.copy(bs.Club().path, "mailed.db"))).totals["Anna"] == 12


def test_the_pad_shows_it_at_the_first_tap(go_to):
    go_to("kitchen")
    play()
    go_to("attic")
    user = User(bs.ScorePad(language="nl"))
    with warnings.catch_warnings(action="default"):
        user.tap("0", css=".bs-keys button")
    assert "attic en kitchen" in user.notices[0]
    assert user.screen.game.turn.player == "Anna"
