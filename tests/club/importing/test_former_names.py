"""A rename holds when the sheets and exports that have the old name are imported again."""

import json
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.club.backups.keeper import renew_all

pytestmark = pytest.mark.filterwarnings("error::boerenstats.BoerenstatsWarning")
ROWS = ["87,112,45", "130,64,98", "55,71,140", "102,93,61"]


@pytest.fixture(params=["dated", "numbered"])
def sheet(request):
    """The first games of a sheet of final totals, which grows."""

    def first(games):
        lines = [f"{n},2025-03-{12 + n},{row}" for n, row in enumerate(ROWS[:games], 1)]
        lines = ["game,date,Anna,Bram,Cas", *lines]
        if request.param == "dated":
            lines = [line.partition(",")[2] for line in lines]
        return bs.read("\n".join(lines), columns=["final"])

    return first


@pytest.fixture
def club(sheet):
    club = bs.Club()
    club.add(sheet(2))
    club.rename("Cas", "Casper")
    return club


def games_of(club):
    return club.rounds().groupby("player")["game"].nunique().drop(["Anna", "Bram"]).to_dict()


def test_a_growing_sheet_keeps_to_a_rename(club, sheet):
    assert club.near_names(sheet(3)) == []
    assert len(club.add(sheet(3))) == 1
    club.rename("Casper", "Kasper")
    assert len(club.add(sheet(4))) == 1
    assert games_of(club) == {"Kasper": 4} and club.merges() == {}


def test_a_former_name_outlives_an_export_and_the_loss_of_the_file(club, sheet):
    club.export("club.json")
    path = bs.Club.from_export("club.json", "other/club.db").path
    renew_all()
    path.unlink()
    with pytest.warns(bs.BoerenstatsWarning, match="from its backups"):
        restored = bs.Club(path)
    restored.add(sheet(3))
    assert games_of(restored) == {"Casper": 3}


def test_a_new_player_under_the_freed_name_has_it_for_new_games(club, sheet):
    club.new_game(["Anna", "Cas"]).record([1, 1], [1, 0])
    assert len(club.add(sheet(3))) == 1
    assert games_of(club) == {"Casper": 2, "Cas": 2}
    club.rename("Cas", "Cassandra")
    assert len(club.add(sheet(4))) == 1
    assert games_of(club) == {"Casper": 2, "Cassandra": 3}


def test_a_rename_can_be_taken_back(club, sheet):
    club.rename("Casper", "Cas")
    club.add(sheet(3))
    club.add(bs.read("cards,Anna,Casper\n1,1/1=12,1/0=-2"))
    assert games_of(club) == {"Cas": 4} and club.merges() == {}


def test_both_names_at_one_table_are_two_people(club):
    club.add(bs.read("cards,Cas,Casper\n1,1/1=12,1/0=-2"))
    assert games_of(club) == {"Casper": 3, "Cas": 1}


def test_a_former_name_follows_a_merge(club, sheet):
    club.new_game(["Anna", "Kas"]).record([1, 1], [1, 0])
    club.merge("Casper", into="Kas")
    club.add(sheet(3))
    assert games_of(club) == {"Kas": 4}
    club.unmerge("Casper")
    assert games_of(club) == {"Kas": 1, "Casper": 3}


def test_an_export_from_before_a_rename_changes_nothing(sheet):
    club = bs.Club()
    club.add(sheet(2))
    club.merge("Kas", into="Cas"), club.keep_apart("Cas", "Anna")
    club.new_tournament("Kerst", ["Anna", "Bram", "Cas"]).game(1).record([1, 1, 0], [1, 0, 0])
    club.export("before.json")
    club.rename("Cas", "Casper")
    club.export("after.json")
    assert club.add("before.json") == []
    club.export("again.json")
    assert Path("again.json").read_text() == Path("after.json").read_text()


def test_an_export_with_a_spoilt_past_is_refused(club):
    club.export("club.json")
    plain = json.loads(Path("club.json").read_text())
    plain["players"]["Casper"]["former"] = ["Cas"]
    Path("club.json").write_text(json.dumps(plain))
    with pytest.raises(bs.BoerenstatsError, match="players"):
        bs.Club.from_export("club.json", "other/club.db")
