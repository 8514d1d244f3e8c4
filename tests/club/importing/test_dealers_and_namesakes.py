"""Saying who dealt a sheet's rounds, and that two like names are two people."""

import pytest

import boerenstats as bs
from boerenstats.cli import main
from tests.real import real
from tests.screens import User

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")
# Bram sits out round 2.
SHEET = "Round,Anna,Bram,Cas\n1,1/1,0/0,1/0\n2,1/1,,0/1\n3,1/1,1/1,0/1\n4,2/2,1/1,0/1\n"


def dealers(rounds):
    return rounds.loc[rounds["dealer"].fillna(False), "player"].tolist()


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("anna", "Anna Cas Anna Bram"),
        (1, "Anna Cas Anna Bram"),
        (2, "Bram Cas Anna Bram"),
        (-1, "Cas Anna Bram Cas"),
    ],
)
def test_the_deal_goes_round_past_whoever_sits_out(first, expected):
    club = bs.Club()
    club.add(bs.read(SHEET), dealer=first)
    assert dealers(club.rounds()) == expected.split()


def test_afterwards_it_is_one_step_and_the_plain_sheet_is_still_known():
    club = bs.Club()
    game = club.game(*club.add(bs.read(SHEET)))
    before = club.rounds()
    game.rotate_deal("Anna")
    assert club.rounds()["position"].tolist() == [3, 1, 2, 1, 2, 3, 1, 2, 2, 3, 1]
    assert (club.add(bs.read(SHEET)), len(dealers(club.rounds()))) == ([], 4)
    game.undo()
    assert club.rounds().equals(before)


def test_games_that_the_club_has_get_their_dealers_on_request():
    club = bs.Club()
    club.add(bs.read(SHEET))
    with pytest.warns(bs.BoerenstatsWarning, match="replace=True"):
        club.add(bs.read(SHEET), dealer=1)
    with pytest.warns(bs.BoerenstatsWarning):
        club.add(bs.read(SHEET), dealer=1, replace=True)
    assert dealers(club.rounds()) == ["Anna", "Cas", "Anna", "Bram"]


def test_a_round_that_the_sheet_lacks_was_dealt_too():
    club = bs.Club()
    club.add(bs.read(SHEET.replace("2,1/1,,0/1", "2,,,")), dealer=1)
    assert dealers(club.rounds()) == ["Anna", "Cas", "Anna"]


def test_an_import_leaves_known_dealers_and_final_totals_alone():
    played, totals, club = bs.Game(["Anna", "Bram"]), bs.Game(["Cas", "Daan"]), bs.Club()
    played.record([1, 1], [1, 0])
    totals.record_totals([10, 20])
    for game in (played, totals):
        club.add(game.rounds, dealer="Anna")
    assert dealers(club.rounds()) == ["Bram"]


@pytest.mark.parametrize("dealer", ["Daan", 0, 4, -4, 1.5, True, ""])
def test_a_dealer_who_is_not_at_the_table_is_refused_and_nothing_is_added(dealer):
    club = bs.Club()
    with pytest.raises(bs.RuleError, match=r"dealer|Daan|empty"):
        club.add(bs.read(SHEET), dealer=dealer)
    assert club.games().empty


def test_the_command_gives_dealing_its_cost_in_real_games():
    assert main(["import", str(real("games/workbooks")), "--dealer", "-1"]) == 0
    rounds = bs.Club().rounds()
    cost = bs.stats.dealing_cost(rounds)
    assert cost.loc["dealer", "rounds"] == rounds.groupby(["game", "round"]).ngroups


def test_the_pads_menu_says_who_dealt():
    club = bs.Club()
    user = User(bs.ScorePad(club.game(*club.add(bs.read(SHEET)))))
    for label in ("More", "Who dealt", "Cas"):
        user.tap(label)
    assert dealers(club.rounds()) == ["Cas", "Anna", "Bram", "Cas"]


def test_names_stay_apart_through_a_rename_an_export_and_another_club():
    club = bs.Club()
    for name in ("Anna", "Hanna"):
        club.new_game([name, "Cas"])
    assert club.near_names() == [("Hanna", "Anna")]
    club.keep_apart("anna", "Hanna")
    club.rename("Hanna", "Janna")
    club.export("club.json")
    other = bs.Club("other/club.db")
    other.add(club)
    restored = bs.Club.from_export("club.json", "restored/club.db")
    assert [each.near_names() for each in (club, other, restored)] == [[]] * 3
    club.merge("Janna", into="Anna")
    with pytest.raises(bs.BoerenstatsError, match="Janna"):
        club.keep_apart("Janna", "Anna")
