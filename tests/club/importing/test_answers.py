"""The club's memory of what was answered about sheets."""

import json
import time
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.club import queries
from boerenstats.club.backups.keeper import renew_all
from boerenstats.club.club import file_of
from boerenstats.club.storage.answers import answers_in
from tests.club.backups.test_syncing import Computer, settle

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.BoerenstatsWarning")
ANSWERS = {"heading 1": {"A": "round", "B": ["Zoë", "total"], "3": None}, "shape 2": True}
NO_POINTS = "Cards,Anna,Bram\n1,1/1,1/0\n2,0/1,1/1\n"


def note(club, answers):
    queries.add(club, [], None, answered=answers)
    return club


def known(club):
    with file_of(club).reading() as db:
        return answers_in(db)


def test_answers_outlive_a_lost_file():
    club = note(bs.Club(), ANSWERS)
    renew_all()
    club.path.unlink()
    assert known(bs.Club()) == ANSWERS


def test_of_two_computers_answers_the_latest_holds_without_a_conflict(monkeypatch):
    kitchen, attic = Computer(1, monkeypatch), Computer(2, monkeypatch)
    note(kitchen.club, ANSWERS)
    time.sleep(0.005)
    note(attic.club, {"shape 2": False, "shape 3": True})
    for club in settle(kitchen, attic):
        assert known(club) == ANSWERS | {"shape 2": False, "shape 3": True}
        assert club.conflicts().empty


def test_an_export_keeps_the_answers_and_importing_it_undoes_none():
    club = note(bs.Club(), ANSWERS)
    club.export("club.json")
    assert known(bs.Club.from_export("club.json", "new/club.db")) == ANSWERS
    other = note(bs.Club("other/club.db"), {"shape 2": False})
    other.add("club.json")
    assert known(other) == ANSWERS | {"shape 2": False}


def test_an_export_with_an_answer_that_is_none_is_refused():
    bs.Club().export("club.json")
    plain = json.loads(Path("club.json").read_text("utf-8")) | {"answers": {"shape 1": 3}}
    with pytest.raises(bs.SheetError, match="answers"):
        bs.read(json.dumps(plain).encode())


def test_a_club_with_another_rule_refuses_a_sheet_without_points_until_it_is_told():
    club = bs.Club()
    club.new_game(["Anna", "Bram"], bs.Rules("five"))
    with pytest.raises(bs.BoerenstatsError, match="scoring='five'"):
        club.add(bs.read(NO_POINTS))
    assert club.rounds().empty
    club.add(bs.read(NO_POINTS, scoring="standard"))
    assert club.rounds()["total"].tolist() == [12, -2, 10, 10]
    assert club.add(bs.read(NO_POINTS)) == []  # it has that game, so there is nothing to ask


def test_only_games_that_still_have_the_assumed_rule_are_refused():
    club = bs.Club()
    club.add(bs.read(NO_POINTS.replace("Anna,Bram", "Cas,Dirk"), "five"))
    both = bs.read([NO_POINTS, "Cards,Els,Finn\n1,1/1=12,1/0=-2\n2,0/0=10,2/2=14"])
    assert club.add(both[both["player"].isin(["Els", "Finn"])])
    assert club.add(bs.stats.rescore(bs.read(NO_POINTS), "five"))
