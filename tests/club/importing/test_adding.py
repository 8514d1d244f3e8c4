"""Imported games in a club: each once, under the right names, and out again without loss."""

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.club.file import ClubFile
from boerenstats.scoring.game import ledger_of
from tests.real import real

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

FULL = "Cards,Anna,Daniël\n1,1/1,1/0\n2,0/1,1/1\n3,3/3,0/0"
TOTALS = "Ronde,daniël,ANNA\n1,-2,12\n2,10,10\n3,20,26"
OTHER = FULL.replace("3/3,0/0", "2/2,0/1")


@pytest.fixture
def club():
    return bs.Club()


def test_added_games_come_back_as_they_were_read(club):
    rounds = bs.read([real("games/layouts"), real("games/wizard-club.csv")], layout="proposed")
    assert club.add(rounds) == rounds["game"].unique().tolist()
    pd.testing.assert_frame_equal(club.rounds(), rounds)
    assert club.add(rounds) == []


def test_a_game_is_recognised_in_another_layout_unless_known_dates_differ(club):
    assert (
        len(club.add(pd.concat([bs.read(FULL), bs.read(FULL)]), date="2020-01-13", label="kerst"))
        == 1
    )
    assert club.add(bs.read(TOTALS)) == club.add(bs.read(f"13-1-2020\n{TOTALS}")) == []
    assert len(club.add(bs.read(FULL), date="2020-01-14")) == 1
    assert club.add(bs.read(FULL), date="2020-01-14") == []
    assert club.games()["label"].tolist()[0] == "kerst"


def test_a_date_for_several_games_goes_to_those_that_have_none(club):
    club.add(bs.read([f"2020-01-13\n{FULL}", OTHER]), date="2021-01-01")
    assert club.games()["date"].dt.year.tolist() == [2020, 2021]


def test_a_game_scored_here_is_recognised_on_a_sheet(club):
    game = club.new_game(["Anna", "Daniël"], bs.Rules(max_cards=3))
    for bids, tricks in ([1, 1], [1, 0]), ([0, 1], [1, 1]), ([3, 0], [3, 0]):
        game.record(bids, tricks)
    assert club.add(bs.read(TOTALS)) == club.add(game.rounds) == []


def test_an_imported_game_opens_with_its_slips_and_is_recognised_after_correction(club):
    sheet = FULL.replace("0/0", "0/1")
    (game_id,) = club.add(bs.read(sheet))
    game = club.game(game_id)
    assert game.problems == ["Round 3: the tricks add up to 4, but 3 cards were dealt."]
    game.amend(3, tricks={"Daniël": 0})
    club.rename("Anna", "Annabel")
    assert (game.problems, game.totals.tolist()) == ([], [26, 20])
    assert club.add(bs.read(sheet)) == club.add(bs.read(f"2020-01-13\n{sheet}")) == []


def test_other_games_under_the_same_home_made_id_are_kept(club):
    for sheet in (FULL, OTHER):
        assert len(club.add(bs.read(sheet).assign(game="1"))) == 1


def test_adding_is_all_or_nothing(club):
    good, bad = bs.read(FULL), bs.read(OTHER).replace({"Daniël": "anna"})
    with pytest.raises(bs.BoerenstatsError, match="anna"):
        club.add(pd.concat([good, bad]))
    assert club.games().empty


def test_near_names_are_suggested_and_merged_only_on_request(club):
    club.add(bs.read([FULL, OTHER]))
    later = bs.read(
        [OTHER.replace("Daniël", name).replace("1,1/1", "1,0/1") for name in ("Daniel", "Danël")]
    )
    assert club.near_names(later) == [("Daniel", "Daniël"), ("Danël", "Daniël")]
    club.add(later)
    assert len(club.players()) == 4
    club.merge("Daniel", into="Daniël")
    assert club.add(bs.read(FULL.replace("Daniël", "Daniel"))) == []
    assert club.near_names() == [("Danël", "Daniël")]


def test_two_who_sat_together_are_not_suggested(club):
    club.add(bs.read(FULL.replace("Anna", "Daniel")))
    assert club.near_names() == []


def test_json_restores_the_whole_club(club):
    rules = bs.Rules(
        "10+3t / 0 / double spades", "down", 3, hook=2, forehead=True, misdeal_penalty=7
    )
    game = club.new_game(["Anna", "Daniel"], rules, label="=kerst")
    game.record([1, 1], misdeal="Anna")
    game.adjust("Daniel", -4, note="verzaakt")
    game.join("Cas", start=5)
    game.enter(1)
    ids = [game.id, *club.add(bs.read([TOTALS, OTHER], "standard"))]
    club.delete(ids[2])
    club.merge("Daniel", into="daniël")
    club.merge("Ana", into="Anna")
    club.export("club.json")

    copy = bs.Club.from_export("club.json", to="copy.db")
    pd.testing.assert_frame_equal(copy.rounds(), club.rounds())
    pd.testing.assert_frame_equal(bs.read("club.json"), club.rounds())
    assert copy.games(deleted=True).equals(club.games(deleted=True))
    assert copy.merges() == club.merges()
    for either in (club, copy):
        either.unmerge("Daniel")
        either.restore(ids[2])
    for game_id in ids:
        assert ledger_of(copy.game(game_id)).facts == ledger_of(club.game(game_id)).facts
    assert copy.game(game.id).players == ["Anna", "Daniel", "Cas"]


def test_an_export_is_not_restored_over_games(club):
    club.add(bs.read(FULL))
    for file in ("club.json", "club.csv"):
        club.export(file)
    with pytest.raises(bs.BoerenstatsError, match="already holds games"):
        bs.Club.from_export("club.json", to=club.path)
    with pytest.raises(bs.SheetError, match="no JSON export"):
        bs.Club.from_export("club.csv", to="copy.db")
    assert len(club.games()) == 1


@pytest.mark.filterwarnings("ignore::boerenstats.BoerenstatsWarning")
@pytest.mark.parametrize("change", ["added", "merged", "deleted"])
def test_a_change_just_before_the_import_locks_the_file_counts(club, monkeypatch, change):
    rounds, writing = bs.read(FULL), ClubFile.writing
    if change != "added":
        (game,) = club.add(bs.read(FULL.replace("Anna", "Ann") if change == "merged" else FULL))
    changes = {
        "added": lambda: club.add(rounds),
        "merged": lambda: club.merge("Anna", into="Ann"),
        "deleted": lambda: club.delete(game),
    }

    def after_the_change(file):
        monkeypatch.setattr(ClubFile, "writing", writing)
        changes[change]()
        return writing(file)

    monkeypatch.setattr(ClubFile, "writing", after_the_change)
    assert club.add(rounds, replace=True) == []
    assert len(club.games()) == 1
