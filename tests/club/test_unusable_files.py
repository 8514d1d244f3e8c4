"""A file that cannot be used gets a clear message and is left untouched."""

import os
import random
import sqlite3
from contextlib import closing

import pytest

import boerenstats as bs
from boerenstats.club.backups.keeper import renew_all
from tests.playing import play_out
from tests.screens import User


@pytest.fixture
def club():
    club = bs.Club()
    play_out(club.new_game(["Anna", "Bram", "Cas"]))
    renew_all()
    return club


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def overwrite(path, start, junk):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(junk)


SPOILS = {
    "not a boerenstats file": lambda path: path.write_text("round,player\n" * 99),
    "start is damaged": lambda path: overwrite(path, 0, b"junk"),
    "is damaged": lambda path: overwrite(path, 8192, random.Random(0).randbytes(9000)),
    "is damaged .*malformed": lambda path: os.truncate(path, 20_000),
    "another kind or program": lambda path: run_sql(path, "PRAGMA application_id = 0"),
    r"newer boerenstats \(format 99\)": lambda path: run_sql(path, "PRAGMA user_version = 99"),
}


@pytest.mark.parametrize(("message", "spoil"), SPOILS.items())
def test_a_file_that_is_not_a_sound_club_is_refused(club, message, spoil):
    spoil(club.path)
    before = club.path.read_bytes()
    with pytest.raises(bs.StorageError, match=message):
        bs.Club()
    assert club.path.read_bytes() == before


def test_values_that_make_no_game_are_called_damage(club):
    run_sql(club.path, "UPDATE games SET rules = '{'")
    with pytest.raises(bs.StorageError, match="is damaged"):
        club.game(club.games()["game"][0])


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("query_only = 1", "is read-only"), ("max_page_count = 1", "disk is full")],
)
@pytest.mark.slow
def test_when_saving_fails_the_screen_stays_with_the_file(club, monkeypatch, pragma, message):
    game = club.new_game(["Anna", "Bram"])
    user = User(bs.ScorePad(game))
    connect = sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        if "/club.db?" in arguments[0]:  # and not its copy
            connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    while not user.notices:
        before, shown = club.path.read_bytes(), (game.revision, user.texts(".bs-entry"))
        user.tap(css=".bs-keys button:not([disabled])")
    assert message in user.notices[0]
    assert (game.revision, user.texts(".bs-entry")) == shown
    assert club.path.read_bytes() == before
    monkeypatch.setattr(sqlite3, "connect", connect)
    user.tap(css=".bs-keys button:not([disabled])")
    assert club.game(game.id).revision == shown[0] + 1


def test_a_folder_that_has_gone_is_not_silently_made_again(club):
    game = club.new_game(["Anna", "Bram"])
    renew_all()
    club.path.parent.rename("unplugged")
    with pytest.raises(bs.StorageError, match="cannot be opened"):
        game.enter(0)
    assert not club.path.exists()


@pytest.mark.parametrize(
    "damage",
    ["UPDATE games SET date = 'x'", "DELETE FROM players", "UPDATE games SET label = x'ff'"],
)
@pytest.mark.parametrize("read", [bs.Club.rounds, bs.Club.games])
def test_the_lists_call_senseless_values_damage(club, damage, read):
    run_sql(club.path, damage)
    with pytest.raises(bs.StorageError, match="is damaged"):
        read(club)


@pytest.mark.parametrize("damage", ["entries SET bid = 'x'", "games SET scoring = 'x'"])
def test_a_damaged_game_is_neither_opened_nor_exported(club, damage, tmp_path):
    (game_id,) = club.games()["game"]
    run_sql(club.path, f"UPDATE {damage}")
    for read in (club.rounds, lambda: club.game(game_id), lambda: club.export(tmp_path / "a.json")):
        with pytest.raises(bs.StorageError, match="is damaged"):
            read()
