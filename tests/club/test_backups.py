"""Backups that save you: which are kept, who is told of them, and going back to one."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.cli.main import main
from boerenstats.club import backups
from boerenstats.files import Database
from tests.club.test_faults import SPOILS, run_sql
from tests.playing import play_out, table_of
from tests.screens import User
from tests.strain import VERSION_1

pytestmark = pytest.mark.filterwarnings("ignore:The club file as it was")
LOSSES = {"emptied": lambda path: path.write_bytes(b""), "deleted": Path.unlink}


def evening(club, seed=0):
    return play_out(club.new_game(["Anna", "Bram", "Cas"], bs.Rules(max_cards=3)), seed)


@pytest.fixture
def club():
    club = bs.Club()
    evening(club)
    return club


def names(home):
    return sorted(path.name for path in (home / "backups").glob("*.db"))


def let_a_day_pass(home, day):
    """Make the newest backup one of that day in 2020."""
    newest = home / "backups" / names(home)[-1]
    os.utime(newest, (0, time.time() - 86400))
    return newest.rename(newest.with_name(f"club-2020-01-{day:02}-200000.db"))


def test_a_few_backups_are_kept_and_other_files_are_left_alone(club, home):
    (first,) = (home / "backups").glob("*.db")
    made = [f"club-2020-01-0{day}-{hour}0000.db" for day in range(1, 9) for hour in (10, 20)]
    for name in [*made, "club-mine.db"]:
        os.utime(shutil.copy(first, first.with_name(name)), (0, time.time() - 86400))
    first.unlink()
    bs.Club()
    assert [name[5:18] for name in names(home)[:-2]] == [
        *("2020-01-05-20", "2020-01-06-20", "2020-01-07-20", "2020-01-08-10", "2020-01-08-20"),
    ]
    assert names(home)[-1] == "club-mine.db"


def test_a_correction_a_minute_after_the_game_is_in_a_backup(home):
    game = bs.Club().new_game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    game.record([1, 1], [1, 0])
    (first,) = (home / "backups").glob("*.db")
    os.utime(first, (0, time.time() - 60))
    game.amend(1, tricks=[0, 1])
    (home / "club.db").unlink()
    assert bs.Club.from_backup().game(game.id).totals.to_dict() == {"Anna": -2, "Bram": 12}


def test_stopping_the_server_backs_up_the_last_changes(club, home, monkeypatch):
    def a_last_change(*_, **__):
        club.new_season("2026")
        raise KeyboardInterrupt

    monkeypatch.setattr("boerenstats.cli.server.run_server", a_last_change)
    assert main(["serve", "--no-browser", "--port", "0"]) == 130
    club.path.unlink()
    assert bs.Club.from_backup().competitions()["name"].tolist() == ["2026"]


def test_scoring_goes_on_when_no_backup_can_be_made(home):
    club = bs.Club()
    (home / "backups").write_text("in the way")
    with pytest.warns(bs.BoerenstatsWarning, match="no backup could be made"):
        game = evening(club)
    assert club.game(game.id).finished


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_club_is_told_and_its_last_copy_outlives_any_new_backups(club, home, loss):
    good = let_a_day_pass(home, 1)
    LOSSES[loss](club.path)
    with pytest.warns(bs.BoerenstatsWarning, match=f"lacks 1 game .*{good.name}"):
        new = bs.Club()
    for day in range(2, 12):
        evening(new, day)
        let_a_day_pass(home, day)
    assert [name[13:15] for name in names(home)] == ["01", "07", "08", "09", "10", "11"]


@pytest.mark.filterwarnings("ignore:The club lacks")
@pytest.mark.parametrize("loss", ["an earlier stage", "another game under its id"])
def test_a_game_is_not_safe_because_the_club_has_its_id(home, loss):
    club = bs.Club()
    if loss == "an earlier stage":
        game = play_out(club.new_game(["Anna", "Bram"], bs.Rules(max_cards=4)), rounds=1)
        shutil.copy(club.path, "stale.db")
        play_out(game)
    else:
        kerst = [play_out(table_of(3, max_cards=4), n).rounds.assign(game="Kerst") for n in (1, 2)]
        club.add(kerst[0])
        bs.Club("other/club.db").add(kerst[1])
        shutil.copy("other/club.db", "stale.db")
    whole, good = club.rounds(), let_a_day_pass(home, 1)
    shutil.copy("stale.db", club.path)
    for day in range(2, 10):
        evening(club, day)
        let_a_day_pass(home, day)
    with pytest.warns(bs.BoerenstatsWarning, match=f"lacks 1 game .*{good.name}"):
        bs.Club()
    user = User(bs.ScorePad())
    user.tap("See the backups")
    user.tap(css=".bs-game:last-child")
    user.tap("Add the missing game")
    assert whole["total"].tolist() in [
        g["total"].tolist() for _, g in club.rounds().groupby("game")
    ]


def test_an_undone_round_is_no_lost_game(club, recwarn):
    club.game(club.games()["game"][0]).undo()
    bs.Club()
    assert list(recwarn) == []


def test_a_large_import_is_backed_up_at_once(club):
    club.add(bs.sample())
    assert len(bs.Club.from_backup().games()) == 31


def test_a_page_stops_reporting_damage_once_another_has_restored(club):
    user = User(bs.ScorePad())
    club.path.write_bytes(b"")
    user.wait()
    assert "was emptied" in user.notices[0]
    bs.Club.from_backup()
    user.wait()
    assert user.notices == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET scoring = replace(scoring, '10+2t', '10+2u')",
        "UPDATE games SET status = 'finishee'",
        "UPDATE rounds SET trump = 'heartr'",
        "UPDATE seats SET player = 9 WHERE seat = 1",
        "ALTER TABLE undo RENAME changes TO changer",
    ],
)
def test_a_file_with_a_game_that_cannot_be_read_never_becomes_a_backup(club, home, damage):
    good = let_a_day_pass(home, 1)
    run_sql(club.path, damage)
    with pytest.warns(bs.BoerenstatsWarning, match="no backup could be made.* is damaged"):
        bs.Club()
    assert names(home) == [good.name]


def test_a_schema_that_is_no_text_is_called_damage(club):
    club.path.write_bytes(club.path.read_bytes().replace(b"TABLE seats", b"TA\xc2LE seats"))
    with pytest.raises(bs.StorageError, match="is damaged"):
        bs.Club()


@pytest.mark.parametrize("spoil", [*SPOILS.values(), *LOSSES.values()])
def test_restore_gives_the_club_back_and_sets_the_present_file_aside(club, home, spoil, capsys):
    rounds = club.rounds()
    spoil(club.path)
    spoilt = [club.path.read_bytes()] if club.path.exists() else []
    assert main(["restore", "--latest"]) == 0
    assert "It has 1 game." in capsys.readouterr().out
    pd.testing.assert_frame_equal(bs.Club().rounds(), rounds)
    assert [path.read_bytes() for path in home.glob("club-set-aside-*.db")] == spoilt


@pytest.mark.filterwarnings("error:The club lacks")
def test_restore_lists_the_backups_skips_a_bad_one_and_takes_one_by_name(club, home, capsys):
    first = let_a_day_pass(home, 1)
    evening(club, 1).edit(date="2030-01-13")
    second = let_a_day_pass(home, 2)
    bs.Club()
    run_sql(let_a_day_pass(home, 3), "UPDATE games SET rules = '{'")
    assert main(["restore", first.name]) == 0
    assert len(bs.Club().games()) == 1
    capsys.readouterr()
    assert main(["restore"]) == 0
    listed = capsys.readouterr().out.splitlines()
    assert listed[-3] == "  club-2020-01-03-200000.db  cannot be read"
    assert listed[-2].startswith(f"  {second.name}  2 games, the last on ")
    assert listed[-2].endswith("1 that the club lacks")
    (home / "backups" / names(home)[-1]).unlink()
    assert len(bs.Club.from_backup().games()) == 2
    assert len(list(home.glob("club-set-aside-*.db"))) == 2


@pytest.mark.parametrize("contents", [b"", b"round,player\n" * 99, None])
def test_what_is_no_sound_backup_changes_nothing(club, home, contents):
    if contents is not None:
        Path("backup.db").write_bytes(contents)
    before = club.path.read_bytes()
    with pytest.raises(bs.StorageError, match=r"backup\.db"):
        bs.Club.from_backup("backup.db")
    assert ([*home.glob("*.db")], club.path.read_bytes()) == ([club.path], before)


def test_games_since_the_backup_are_got_back_from_the_damaged_file(club, home):
    tonight = evening(club, 1)
    run_sql(club.path, "UPDATE games SET scoring = '10+2u / 0' WHERE game = 1")
    rounds = tonight.rounds
    bs.Club.from_backup()
    with pytest.warns(bs.SheetWarning, match="1 game is damaged, and was left out"):
        assert club.add(*home.glob("club-set-aside-*.db")) == [tonight.id]
    assert club.rounds().tail(len(rounds))["total"].tolist() == rounds["total"].tolist()


def test_an_open_game_notices_another_file_at_the_same_revision(club):
    game = club.new_game(["Anna", "Bram"])
    shutil.copy(club.path, "twin.db")
    game.enter(1)
    bs.Club("twin.db").game(game.id).enter(0)
    seen = game.revision
    shutil.copy("twin.db", club.path)
    with pytest.raises(bs.StaleError):
        game.enter(1)
    assert game.revision > seen
    game.enter(1, revision=game.revision)
    game.record(tricks=[0, 1])
    assert game.totals.tolist() == club.game(game.id).totals.tolist() == [10, 12]


def test_version_1_is_backed_up_once_before_it_is_converted_and_keeps_every_undo_step(home):
    home.mkdir()
    shutil.copy(VERSION_1, home / "club.db")
    club, _ = bs.Club(), bs.Club()
    (kept,) = (home / "backups").glob("*before-conversion.db")
    assert kept.read_bytes() == VERSION_1.read_bytes()
    with closing(sqlite3.connect(club.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        steps = db.execute(
            "SELECT id FROM undo JOIN games USING (game) WHERE NOT deleted"
        ).fetchall()
    for (game_id,) in steps:
        club.game(game_id).undo()
    assert len(steps) > 5
    assert club.rounds()["label"].unique().tolist() == ["simulated import"]
    assert len(bs.Club.from_backup(kept).rounds()) == len(bs.read(VERSION_1.with_suffix(".json")))


def test_version_1_that_cannot_be_backed_up_is_read_but_not_changed(home):
    home.mkdir()
    shutil.copy(VERSION_1, home / "club.db")
    (home / "backups").write_text("in the way")
    with pytest.warns(bs.BoerenstatsWarning, match="no backup could be made"):
        club = bs.Club()
    assert len(club.games()) == 3
    with pytest.raises(bs.StorageError, match="until it has been backed up"):
        club.new_game(["Anna", "Bram"])
    assert club.path.read_bytes() == VERSION_1.read_bytes()


def test_the_drafts_of_a_killed_writer_are_cleared_and_a_live_one_stays(club, home):
    dead = [home / ".draft-0123abcd.csv", home / "backups" / ".draft-0123abcd.db"]
    others = [home / ".draft-4567abcd.csv", home / ".draft-mine.txt"]
    for path in dead + others:
        path.touch()
    for path in [*dead, others[1]]:
        os.utime(path, (0, time.time() - 3600))
    bs.Club()
    assert [path.exists() for path in dead + others] == [False, False, True, True]


def test_a_mac_is_asked_for_a_full_flush(tmp_path):
    with Database(tmp_path / "a.db", 7, ()).connection("rwc") as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


def choose_the_backup(user):
    user.tap(css=".bs-game:not([disabled])")


@pytest.mark.parametrize("spoil", SPOILS.values())
def test_a_pad_on_a_damaged_club_opens_on_the_backups_and_restores_one(club, spoil):
    spoil(club.path)
    user = User(bs.ScorePad())
    assert "left untouched" in user.notices[0]
    choose_the_backup(user)
    user.tap("Go back to this backup")
    assert user.notices[0] == "The club is restored."
    assert "has been set aside as" in user.notices[1]
    assert user.texts(".bs-winner h2")[0].endswith("wins")


def test_damage_in_mid_game_comes_with_a_button(club):
    club.new_game(["Anna", "Bram"])
    user = User(bs.ScorePad())
    run_sql(club.path, "UPDATE games SET scoring = '10+2u / 0'")
    user.tap(0, css=".bs-keys button")
    user.tap("See the backups")
    choose_the_backup(user)
    user.tap("Go back to this backup")
    assert len(club.games()) == 1


@pytest.mark.filterwarnings("ignore:The club lacks")
@pytest.mark.parametrize(("answer", "games"), [("add", 2), ("forgo", 1)])
def test_the_pad_offers_lost_games_until_it_is_answered(club, home, answer, games, monkeypatch):
    monkeypatch.setattr(backups, "PAUSE", 0)
    let_a_day_pass(home, 1)
    club.path.unlink()
    evening(bs.Club(), seed=1)
    user = User(bs.ScorePad())
    assert "The club lacks 1 game" in user.notices[0]
    user.tap("See the backups")
    if answer == "add":
        user.tap(css=".bs-game:last-child")
    user.tap("Add the missing game" if answer == "add" else "I do not need the missing games")
    assert len(club.games()) == games
    assert User(bs.ScorePad()).notices == []
