import datetime as dt
import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

import boerenstats as bs
from boerenstats.cli import main
from boerenstats.stats.selecting import one_game
from tests.playing import HOSTILE, play_out

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def club():
    return bs.Club()


def short_game(club, players=("Anna", "Bram"), **details):
    return play_out(club.new_game(players, bs.Rules(max_cards=2), **details))


def test_the_club_lives_in_the_home_folder_as_one_file(club, home):
    club.new_game(["Anna", "Bram"]).enter(1)
    assert list(home.glob("*.*")) == [home / "club.db"] == [club.path]


def test_a_game_reopens_at_the_same_tap_and_undoes_from_there(club):
    game = club.new_game(["Anna", "Bram", "Cas"])
    game.enter(1)
    game.enter(0)
    again = bs.Club().game(game.id)
    assert (again.turn, again.date) == (("Cas", "bid"), dt.date.today())
    again.undo()
    again.undo()
    with pytest.raises(bs.RuleError, match="nothing to undo"):
        again.undo()


def test_the_stale_one_of_two_is_told_and_refreshes(club):
    first = club.new_game(["Anna", "Bram"])
    second = bs.Club().game(first.id)
    first.enter(1)
    for late in (lambda: second.enter(0), first.undo):
        with pytest.raises(bs.StaleError):
            late()
        if second.turn == ("Bram", "bid"):
            second.enter(0)
    assert first.turn == second.turn == ("Anna", "tricks")
    first.record(tricks=[1, 0])
    assert club.rounds()["bid"].tolist() == [1, 0]


def test_games_are_in_playing_order_undated_first(club):
    days = ["2025-03-01", "2024-12-31", None, "2025-03-01"]
    games = [short_game(club) for _ in days]
    for game, day in zip(games, days, strict=True):
        game.edit(date=day)
    order = [games[n] for n in (2, 1, 0, 3)]
    assert club.games()["game"].tolist() == [game.id for game in order]
    expected = pd.concat([game.rounds for game in order], ignore_index=True)
    pd.testing.assert_frame_equal(club.rounds(), expected)


@pytest.mark.parametrize(
    ("filters", "chosen"),
    [
        ({"since": "2025-02-28"}, [1, 2]),
        ({"until": dt.date(2025, 2, 28)}, [0, 1]),
        ({"since": 2025, "until": "2025-02"}, [1]),
        ({"since": pd.Timestamp("2026-01-01")}, []),
        ({"label": "family"}, [0, 2]),
        ({"label": "' OR 1=1 --"}, []),
    ],
)
def test_filters(club, filters, chosen):
    details = [("2024-12-31", "Family"), ("2025-02-28", None), ("2025-03-01", "family")]
    ids = [short_game(club, date=date, label=label).id for date, label in details]
    assert club.rounds(**filters)["game"].unique().tolist() == [ids[n] for n in chosen]


def test_a_deleted_game_is_gone_until_it_is_restored(club):
    game = short_game(club)
    club.delete(game.id)
    assert (len(club.rounds()), len(club.games()), club.players()) == (0, 0, [])
    with pytest.raises(ValueError, match="has been deleted"):
        game.undo()
    club.restore(game.id)
    pd.testing.assert_frame_equal(club.rounds(), game.rounds)
    with pytest.raises(ValueError, match="no game 'nonsense'"):
        club.delete("nonsense")


def test_two_spellings_of_a_name_are_one_player(club):
    short_game(club, ["Anna", "Zoë"])
    game = club.new_game(["anna ", "Bram"], bs.Rules(max_cards=2))
    game.join("ZOE\u0308")
    assert game.players == ["Anna", "Bram", "Zoë"]


def test_names_stay_text(club):
    names = [*HOSTILE, "x'); DROP TABLE games; --"]
    short_game(club, names)
    assert club.rounds()["player"].unique().tolist() == names


def test_a_rename_reaches_every_game_and_its_undo_steps(club):
    game = short_game(club)
    club.rename("bram", "Abraham")
    with pytest.raises(ValueError, match="already knows the name anna"):
        club.rename("Abraham", "anna")
    game.refresh()
    game.undo()
    assert game.players == club.rounds()["player"].tolist() == ["Anna", "Abraham"]


def test_a_merge_can_be_undone_and_never_joins_two_who_sat_together(club):
    short_game(club, ["Anna", "Daniel"])
    short_game(club, ["Bram", "Daniël"])
    club.merge("Daniel", into="Daniël")
    assert short_game(club, ["Cas", "daniel"]).players == ["Cas", "Daniël"]
    with pytest.raises(ValueError, match="two people"):
        club.merge("Anna", into="Daniël")
    with pytest.raises(ValueError, match="cannot take two seats"):
        club.new_game(["Daniel", "Daniël"])
    club.unmerge("Daniel")
    assert club.rounds().groupby("player")["game"].nunique()[["Daniel", "Daniël"]].tolist() == [
        2,
        1,
    ]


def test_the_file_reads_as_plain_sqlite_with_rules_by_value(club):
    club.new_game(["Anna", "Bram"], bs.Rules("five")).record([1, 0], [1, 0])
    with closing(sqlite3.connect(club.path)) as db:
        sheet = db.execute("SELECT round, name, bid, tricks FROM score_sheet").fetchall()
        assert sheet == [(1, "Anna", 1, 1), (1, "Bram", 0, 0)]
        assert db.execute("SELECT scoring FROM games").fetchone() == ("made 5+t / missed -d",)
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_file_of_format_version_1_opens_whole():
    club = bs.Club(shutil.copy(FIXTURES / "club-version-1.db", "club.db"))
    assert club.games()[["label", "status"]].values.tolist() == [
        ["simulated import", "finished"],
        ["simulated", "finished"],
        ["simulated", "playing"],
    ]
    imported, finished, playing = map(club.game, club.games()["game"])
    assert imported.totals.to_dict() == {"Anna": 31, "Daniël": -7}
    assert finished.totals.to_dict() == {"Anna": 28, "Zoë": 2, "Cas": 22}
    assert finished.rules == bs.Rules(
        "10+2t / -2d / double spades", [1, 2, 3], hook=3, forehead=True
    )
    assert "revoke" in finished._repr_html_()
    assert (club.merges(), len(club.games(deleted=True))) == ({"Daniel": "Daniël"}, 1)
    assert playing.turn == ("Daniël", "bid")
    playing.undo()
    assert playing.turn == ("Anna", "bid")


@pytest.mark.parametrize(
    "change", [lambda game: game.enter(1), bs.Game.finish, lambda game: game.join("Cas")]
)
def test_one_who_missed_a_reopening_is_told_so_and_not_that_the_game_is_over(club, change):
    game = club.new_game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    game.record([1, 1], [1, 0])
    behind = club.game(game.id)
    game.undo()
    with pytest.raises(bs.StaleError):
        change(behind)
    assert behind.turn == ("Anna", "bid")


def test_an_entry_for_another_revision_refreshes_the_game(club):
    game = club.new_game(["Anna", "Bram"])
    behind = club.game(game.id)
    game.enter(1)
    with pytest.raises(bs.StaleError):
        behind.enter(0, revision=game.revision)
    assert behind.turn == ("Bram", "bid")


def test_an_added_misdeal_that_was_played_after_all_loses_its_penalty(club):
    game = bs.Game(["Anna", "Bram"])
    game.record([1, 0], misdeal="Anna")
    kept = club.game(club.add(game.rounds)[0])
    kept.amend(1, tricks=[1, 0])
    assert kept.totals.tolist() == [12, 10]


def test_an_export_of_format_version_1_restores_whole():
    original = bs.Club(shutil.copy(FIXTURES / "club-version-1.db", "club.db"))
    restored = bs.Club.from_export(FIXTURES / "club-version-1.json", to="restored.db")
    pd.testing.assert_frame_equal(restored.rounds(), original.rounds())
    for deleted in (False, True):
        pd.testing.assert_frame_equal(
            restored.games(deleted=deleted), original.games(deleted=deleted)
        )
    assert restored.merges() == {"Daniel": "Daniël"}


@pytest.mark.parametrize("suffix", ["db", "json"])
def test_a_file_and_an_export_of_format_version_2_open_whole(suffix):
    stored = shutil.copy(FIXTURES / f"club-version-2.{suffix}", f"club.{suffix}")
    club = bs.Club(stored) if suffix == "db" else bs.Club.from_export(stored, to="club.db")
    staked, totals_only, _, playing = map(club.game, club.games()["game"])
    assert staked.rules == bs.Rules(
        "10+b^2+x / -x", [2, 1], trumps="spades", deck=60, void_tricks=1, dealer_first=True
    )
    assert staked.totals.to_dict() == {"Anna": 19 - 2, "Hanna": 11 - 4, "Zoë": -3 + 11}
    assert totals_only.totals.to_dict() == {"Anna": 40, "Zoë": 55}
    assert playing.turn == ("Zoë", "bid")
    assert (club.merges(), club.near_names()) == ({"Zoe": "Zoë"}, [])
    assert club.colors()["Anna"] == "#008080"

    points = club.competition("2026").standings["points"]
    assert list(points.items()) == [("Zoë", 2 + 3), ("Anna", 3 + 2), ("Hanna", 1)]
    kerst = club.competition("Kerst")
    assert kerst.seating["player"].tolist() == ["Hanna", "Cas", "Anna", "Zoë"]
    assert (kerst.game(2).id, kerst.standings["points"].tolist()) == (playing.id, [30, 12])
    assert club.competitions(deleted=True)["name"].tolist() == ["Gone"]


@pytest.mark.parametrize("suffix", ["db", "json"])
def test_a_file_and_an_export_of_format_version_3_open_whole(suffix):
    stored = shutil.copy(FIXTURES / f"club-version-3.{suffix}", f"club.{suffix}")
    club = bs.Club(stored) if suffix == "db" else bs.Club.from_export(stored, to="club.db")
    assert (club.name, club.color) == ("Simulated club", "#123f31")
    assert Image.open(io.BytesIO(club.logo)).convert("RGB").getpixel((0, 0)) == (255, 204, 0)
    assert (club.players(retired=True), club.merges()) == (["Cas"], {"Zoe": "Zoë"})
    assert club.colors()["Anna"] == "#008080"

    imported, _, noted, _, playing = map(club.game, club.games()["game"])
    assert (imported.id, imported.totals.to_dict()) == ("1", {"Anna": 90, "Zoë": 70})
    assert noted.rules == bs.Rules(max_cards=2, largest_times="players", tie_break="made")
    assert noted.totals.to_dict() == {"Anna": 12, "Abraham": 10, "Cas": -2}
    assert noted.note == "Oma's birthday"
    assert playing.turn == ("Anna", "bid")

    season = club.competition("2026")
    points = {"Abraham": 2 + 3, "Anna": 3 + 1.5, "Zoë": 1.5, "Cas": 1}
    assert (season.standings["points"].to_dict(), season.games_left) == (points, 5)

    # It remembers the answer for sheets of this shape, and that Abraham was called Bram.
    Path("sheet.csv").write_text("Nr,Anna,Bram\n3,61,48\n4,20,77")
    assert main(["import", "sheet.csv", "--home", "."]) == 0
    assert club.game("3").totals.to_dict() == {"Anna": 61, "Abraham": 48}


def test_a_game_goes_by_its_id_date_or_position_as_in_the_statistics():
    club, days = bs.Club(), ["2025-03-01", "2025-01-01", "2025-03-01", "2025-04-01"]
    games = [club.new_game(["Anna", "Bram"], date=day) for day in days]
    for game in games:
        game.record([1, 1], [1, 0])
    club.delete(games[3].id)
    meant = {-1: 2, 0: 1, -2: 0, "2025-01-01": 1, dt.date(2025, 1, 1): 1, games[0].id: 0}
    for asked, at in meant.items():
        assert club.game(asked).id == one_game(club.rounds(), asked)["game"][0] == games[at].id
    assert club.game(games[3].id).id == games[3].id
    with pytest.raises(bs.ClubError, match=r"2 games on 1 March 2025.*from -2 to -1"):
        club.game("2025-03-01")
    for missing in (3, "2025-04-01", "nonsense"):
        with pytest.raises(bs.ClubError, match="no game"):
            club.game(missing)


@pytest.mark.parametrize(
    ("labels", "games"),
    [(["A", "b"], "12"), ({"c"}, "3"), (pd.Series(["a", None]), "14"), ([], ""), ("", "1234")],
)
def test_several_labels_stand_for_any_of_them(labels, games):
    club = bs.Club()
    for day, label in enumerate(["a", "b", "c", None], 1):
        club.new_game(["Anna", "Bram"], date=f"2025-01-0{day}", label=label).record_totals([1, 2])
    for found in (bs.stats.select(club.rounds(), label=labels), club.rounds(label=labels)):
        assert "".join(map(str, found["date"].dt.day.unique())) == games
