"""Backups that save you: which are kept, who is told of them, and going back to one."""

import json
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.cli.main import main
from boerenstats.club.backups.keeper import renew_all
from boerenstats.files import Database
from tests.club.test_unusable_files import SPOILS, run_sql
from tests.playing import play_out
from tests.screens import User
from tests.strain import VERSION_1, VERSION_2, dump

pytestmark = pytest.mark.filterwarnings("ignore:The club file as it was", "ignore:The club's file")
LOSSES = {"emptied": lambda path: path.write_bytes(b""), "deleted": Path.unlink}
HALVED = {"halved": lambda path: os.truncate(path, path.stat().st_size // 2)}


def evening(club, seed=0):
    return play_out(club.new_game(["Anna", "Bram", "Cas"], bs.Rules(max_cards=3)), seed)


@pytest.fixture
def club():
    club = bs.Club()
    evening(club)
    renew_all()
    return club


def dated(home):
    renew_all()
    return sorted((home / "backups").glob("club-2*.db"))


def let_a_day_pass(home, day):
    """Make the newest backup one of that day in 2020, and remove today's others."""
    *others, newest = (path for path in dated(home) if not path.name.startswith("club-2020"))
    for path in others:
        path.unlink()
    return newest.rename(newest.with_name(f"club-2020-01-{day:02}-200000{newest.name[-12:]}"))


@pytest.mark.parametrize("renewed", [False, True])
@pytest.mark.parametrize("loss", LOSSES | HALVED)
def test_every_completed_round_and_a_rename_outlive_the_club_file(club, loss, renewed):
    game = play_out(club.new_game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3] * 4)), rounds=11)
    club.rename("Bram", "Abraham")
    rounds, colors = club.rounds(), club.colors()
    if renewed:
        renew_all()
    (LOSSES | HALVED)[loss](club.path)
    back = bs.Club.from_backup() if loss in HALVED else bs.Club()
    pd.testing.assert_frame_equal(back.rounds(), rounds)
    assert back.colors() == colors
    back.game(game.id).undo()
    assert back.game(game.id).rounds["round"].max() == 10


@pytest.mark.parametrize("loss", LOSSES)
def test_an_open_pad_gets_its_lost_file_back_and_says_so(club, loss):
    game = club.new_game(["Anna", "Bram"])
    user = User(bs.ScorePad())
    user.tap(1, css=".bs-keys button")
    LOSSES[loss](club.path)
    user.wait()
    assert user.notices == ["The club was brought up to date from its backups: 2 games."]
    user.tap(1, css=".bs-keys button")
    assert club.game(game.id).turn.phase == "tricks"


def test_the_copy_is_renewed_without_being_asked(home):
    evening(bs.Club())
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and not thread.daemon:
            thread.join()
    (copy,) = home.glob("backups/club-latest-*.db")
    assert bs.Club(shutil.copy(copy, "copy.db")).games()["finished"].tolist() == [True]


def test_a_few_backups_are_kept_and_other_files_are_left_alone(club, home):
    first = let_a_day_pass(home, 9)
    own = first.name[-12:]
    made = [f"club-2020-01-0{day}-{hour}0000{own}" for day in range(1, 9) for hour in (10, 20)]
    others = ["club-2019-01-01-200000.db", "club-mine.db"]  # of an earlier release, and the user's
    for name in made + others:
        shutil.copy(first, first.with_name(name))
    evening(club, 1)
    assert [path.name[10:18] for path in dated(home)[1:-1]] == [
        *("01-06-20", "01-07-20", "01-08-10", "01-08-20", "01-09-20"),
    ]
    assert all(first.with_name(name).exists() for name in others)


def test_scoring_goes_on_when_no_backup_can_be_made_and_it_is_made_later(home):
    club = bs.Club()
    (home / "backups").write_text("in the way")
    with pytest.warns(bs.BoerenstatsWarning, match="no backup could be made"):
        game = evening(club)
        renew_all()
    assert club.game(game.id).finished
    (home / "backups").unlink()
    renew_all()
    club.path.unlink()
    assert bs.Club().game(game.id).finished


def test_an_undone_round_stays_undone(club, recwarn):
    club.game(club.games()["game"][0]).undo()
    assert bs.Club().rounds()["round"].max() == 2
    assert list(recwarn) == []


def test_a_damaged_copy_is_made_anew(club, home):
    (copy,) = home.glob("backups/club-latest-*.db")
    HALVED["halved"](copy)
    rounds = bs.Club().rounds()
    renew_all()
    club.path.unlink()
    pd.testing.assert_frame_equal(bs.Club().rounds(), rounds)


def test_a_page_stops_reporting_damage_once_another_has_restored(club):
    user = User(bs.ScorePad())
    HALVED["halved"](club.path)
    user.wait()
    assert "is damaged" in user.notices[0]
    bs.Club.from_backup()
    user.wait()
    assert user.notices == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET scoring = replace(scoring, '10+2t', '10+2u')",
        "UPDATE games SET status = 'finishee'",
        "UPDATE rounds SET trump = 'heartr'",
        "UPDATE entries SET bid = 3",
        "UPDATE seats SET player = 9 WHERE seat = 1",
        "ALTER TABLE undo RENAME changes TO changer",
    ],
)
def test_damage_in_the_club_never_reaches_its_copy(club, damage):
    rounds = club.rounds()
    run_sql(club.path, damage)
    bs.Club().new_season("2026")
    restored = bs.Club.from_backup()
    pd.testing.assert_frame_equal(restored.rounds(), rounds)
    assert restored.competitions()["name"].tolist() == ["2026"]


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


def test_restore_lists_the_backups_and_going_back_to_one_stays(club, home, capsys):
    first = let_a_day_pass(home, 1)
    evening(club, 1).edit(date="2030-01-13")
    second = let_a_day_pass(home, 2)
    evening(club, 2)
    run_sql(let_a_day_pass(home, 3), "UPDATE games SET rules = '{'")
    assert main(["restore"]) == 0
    latest, *listed = capsys.readouterr().out.splitlines()[1:]
    assert latest.endswith("3 games, the last on 13 January 2030, kept up to date")
    assert listed[0].endswith(".db  cannot be read")
    assert listed[1] == f"  {second.name}  2 games, the last on 13 January 2030"
    assert main(["restore", first.name]) == 0
    assert len(bs.Club().games()) == 1
    renew_all()
    club.path.unlink()
    assert len(bs.Club().games()) == 1
    (aside,) = home.glob("club-set-aside-*.db")
    assert len(club.add(aside)) == 2


def test_going_back_from_a_damaged_club_keeps_what_only_its_copy_had(club, home):
    first = let_a_day_pass(home, 1)
    evening(club, 1)
    HALVED["halved"](club.path)
    assert len(bs.Club.from_backup(first).games()) == 1
    assert len(bs.Club.from_backup(*home.glob("backups/*before-restore.db")).games()) == 2


def test_an_export_takes_the_place_of_a_deleted_club_file(club):
    club.export("club.json")
    evening(club, 1)
    club.path.unlink()
    assert len(bs.Club.from_export("club.json").games()) == len(bs.Club().games()) == 1


def test_a_club_file_in_wal_mode_is_backed_up_imported_and_restored(club):
    with closing(sqlite3.connect(club.path)) as viewer:
        viewer.execute("PRAGMA journal_mode = WAL")
        viewer.execute("SELECT * FROM games").fetchall()
        evening(club, 1)
        assert len(bs.Club("other.db").add(club.path)) == 2
        assert len(bs.Club.from_backup(club.path, "restored.db").games()) == 2
    assert Path("restored.db").read_bytes()[18:20] == b"\x01\x01"  # the rollback journal
    user = User(bs.Importer(bs.Club("third.db")))
    user.upload({"club.db": club.path.read_bytes()})
    user.tap("Add 2 games to the club")


@pytest.mark.parametrize("contents", [b"", b"round,player\n" * 99, None])
def test_what_is_no_sound_backup_changes_nothing(club, home, contents):
    if contents is not None:
        Path("backup.db").write_bytes(contents)
    before = club.path.read_bytes()
    with pytest.raises(bs.StorageError, match=r"backup\.db"):
        bs.Club.from_backup("backup.db")
    assert ([*home.glob("*.db")], club.path.read_bytes()) == ([club.path], before)


def test_the_sound_games_of_a_damaged_file_can_be_imported(club):
    tonight = evening(club, 1)
    rounds = tonight.rounds
    run_sql(club.path, "UPDATE games SET scoring = '10+2u / 0' WHERE game = 1")
    with pytest.warns(bs.SheetWarning, match="1 game is damaged, and was left out"):
        assert bs.Club("new.db").add(club.path) == [tonight.id]
    assert bs.Club("new.db").rounds()["total"].tolist() == rounds["total"].tolist()


@pytest.mark.filterwarnings("ignore:Two computers")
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


@pytest.mark.parametrize("old", [VERSION_1, VERSION_2])
def test_an_older_format_is_kept_converted_and_copied_whole(home, old):
    home.mkdir()
    shutil.copy(old, home / "club.db")
    bs.Club(), bs.Club().export("converted.json")
    (kept,) = (home / "backups").glob("*before-conversion.db")
    assert dump(kept) == dump(old)
    pd.testing.assert_frame_equal(bs.Club().rounds(), bs.read(old.with_suffix(".json")))
    renew_all()
    (home / "club.db").unlink()
    bs.Club().export("from the copy.json")
    exports = (json.loads(Path(f"{n}.json").read_bytes()) for n in ("converted", "from the copy"))
    assert next(exports) == next(exports)


def test_version_1_keeps_every_undo_step(home):
    home.mkdir()
    shutil.copy(VERSION_1, home / "club.db")
    club = bs.Club()
    (kept,) = (home / "backups").glob("*before-conversion.db")
    with closing(sqlite3.connect(club.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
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
        renew_all()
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


def test_a_sound_file_that_is_set_aside_can_be_imported(club):
    with pytest.warns(bs.BoerenstatsWarning, match="To get games back from it, import it"):
        bs.Club.from_backup()
    assert bs.Club("other/club.db").add(next(club.path.parent.glob("club-set-aside-*.db")))


def choose_the_backup(user):
    user.tap(css=".bs-game:not([disabled])")


@pytest.mark.parametrize("spoil", list(SPOILS.values())[::3])
def test_a_pad_on_a_damaged_club_opens_on_the_backups_and_restores_one(club, spoil):
    spoil(club.path)
    user = User(bs.ScorePad())
    assert "left untouched" in user.notices[0]
    choose_the_backup(user)
    user.tap("Bring everything back")
    assert user.notices[0] == "The club is restored."
    assert user.notices[1].startswith("The damaged club file has been set aside as")
    assert "import" not in user.notices[1].rpartition(".db")[2]
    assert user.texts(".bs-winner h2")[0].endswith("wins")


def test_damage_in_mid_game_comes_with_a_button(club):
    club.new_game(["Anna", "Bram"])
    user = User(bs.ScorePad())
    run_sql(club.path, "UPDATE games SET scoring = '10+2u / 0'")
    user.tap(0, css=".bs-keys button")
    user.tap("See the backups")
    choose_the_backup(user)
    user.tap("Bring everything back")
    assert len(club.games()) == 2


def test_the_pad_goes_back_to_a_dated_backup(club, home):
    let_a_day_pass(home, 1)
    evening(club, 1)
    user = User(bs.ScorePad())
    user.tap("Games"), user.tap("Backups")
    user.tap(css=".bs-game:last-child")
    user.tap("Go back to this backup")
    assert len(club.games()) == 1
