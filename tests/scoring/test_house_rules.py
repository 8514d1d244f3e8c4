"""Trumps, decks, void tricks and the dealer first; and changes to a game that is under way."""

from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import boerenstats as bs
from tests.browser import key
from tests.playing import NAMES, play_out, table_of
from tests.real import real
from tests.screens import User
from tests.widgets.test_pad import at_table, keys, menu, seat

WIZARD = {"deck": 60, "whole_deck": True, "void_tricks": 1}
OWN = bs.Rules("wizard", hook=True, trumps=["clubs", "none"], dealer_first=True, **WIZARD)


@pytest.fixture
def club():
    return bs.Club()


def order(game):
    """Who is asked to bid, one after the other, with the bids taken back again."""
    asked = []
    while game.turn.phase == "bid":
        asked.append(game.turn.player)
        game.enter(game.legal_entries()[0])
    for _ in asked:
        game.undo()
    return asked


def test_every_game_of_a_real_wizard_club_is_entered_tap_by_tap():
    sheet = pd.read_csv(real("games/wizard-club.csv"))
    for _, rows in sheet.groupby("game"):
        hands = rows.groupby("round")["cards"].first().tolist()
        game = bs.Game(rows["player"].unique(), bs.Rules("wizard", hands, **WIZARD))
        for _, played in rows.set_index("player").groupby("round"):
            for _ in range(2 * len(played)):
                player, phase = game.turn
                assert played.at[player, phase] in game.legal_entries()
                game.enter(played.at[player, phase])
        assert game.totals.to_dict() == rows.groupby("player")["total"].last().to_dict()
        assert (game.finished, game.problems) == (True, [])
    assert sheet["game"].nunique() == 18


@pytest.mark.browser
@pytest.mark.slow
def test_one_of_them_is_tapped_in_a_browser(club, show):
    sheet = pd.read_csv(real("games/wizard-club.csv")).query("game == 1")
    hands = sheet.groupby("round")["cards"].first()
    game = club.new_game(sheet["player"].unique(), bs.Rules("wizard", hands, **WIZARD))
    page, entries = show("bs.ScorePad()"), sheet.set_index(["round", "player"])
    while game.turn:
        player, phase = game.turn
        key(page, entries.at[(len(game.rounds) // len(game.players) + 1, player), phase])
        game.refresh()
    assert game.totals.to_dict() == sheet.groupby("player")["total"].last().to_dict()
    assert game.problems == []


def test_the_deck_sets_the_largest_hand():
    assert [bs.Rules(**r).hands(5)[-1] for r in ({"deck": 60}, WIZARD, {"deck": 32})] == [11, 12, 6]
    with pytest.raises(bs.RuleError, match="need 35 cards, but the deck holds 32"):
        bs.Rules(deck=32, max_cards=7).hands(5)


def test_only_so_many_tricks_go_to_nobody():
    game = table_of(2, schedule=[3], void_tricks=1)
    for value in (1, 1, 1):
        game.enter(value)
    assert game.legal_entries() == [1, 2]
    with pytest.raises(bs.RuleError, match="add up to 1, but 3"):
        game.enter(0)


def test_trumps_go_round_and_double_what_the_rule_says():
    rules = {"scoring": "10+2t / -2d / double spades", "schedule": [1] * 5}
    game = table_of(2, **rules, trumps=["Spades", "hearts"], no_trump_middle=True)
    for _ in range(5):
        game.record([1, 0], [1, 0])
    anna = game.rounds.query("player == 'Anna'")
    assert anna["trump"].tolist() == ["spades", "hearts", "none", "hearts", "spades"]
    assert anna["points"].tolist() == [24, 12, 12, 12, 24]
    with pytest.raises(bs.RuleError, match="with no trump by the house rules, so it cannot have"):
        game.amend(3, trump="spades")


def test_the_dealer_can_bid_first_and_the_hook_is_then_the_last_bidders():
    game = table_of(3, dealer_first=True, hook=True)
    assert order(game) == ["Cas", "Anna", "Bram"]
    with pytest.raises(bs.RuleError, match="forbids Bram, who bids last"):
        game.record([0, 1, 0], [1, 0, 0])
    assert order(play_out(game, rounds=1)) == ["Anna", "Bram", "Cas"]


def test_the_rules_are_kept_exported_and_printed(club):
    game = club.new_game(NAMES[:3], OWN)
    club.export("club.json")
    assert bs.Club.from_export("club.json", "copy.db").game(game.id).rules == OWN
    assert eval(repr(OWN), vars(bs)) == OWN
    bs.blank_sheet(NAMES[:3], "a.html", OWN)
    page = BeautifulSoup(Path("a.html").read_text("utf-8"), "html.parser")
    assert [td.text for td in page.select("tbody td.small")][:3] == ["clubs", "no trump", "clubs"]
    assert "The last to bid may not make the bids add up." in page.p.text


@pytest.mark.parametrize("option", [{"trumps": "spades"}, {"deck": 32}, {"dealer_first": True}])
def test_the_computer_says_that_it_cannot_play_by_them(option):
    with pytest.raises(bs.RuleError, match=f"cannot deal or play by {next(iter(option))}"):
        bs.play.simulate({"Anna": "beginner", "Bram": "beginner"}, bs.Rules(**option), games=1)


def test_they_are_set_in_the_form_and_offered_again(club):
    user = User(bs.ScorePad(club))
    seat(user, *NAMES[:3])
    user.fill(scoring="wizard", hook="always", trumps="rotating", dealer_first=True, **WIZARD)
    for turn, trump in ((1, "none"), (3, ""), (2, "")):
        user.fill(**{f"rotation-{turn}": trump})
    user.tap("Start")
    assert user.screen.game.rules == OWN
    assert user.texts(".bs-trumps button:not([disabled])") == []
    for label in ("Games", "New game", "Anna", "Bram", "Start"):
        user.tap(label)
    assert user.screen.game.rules == OWN


def test_other_seats_or_another_dealer_hold_from_this_round_on():
    game = play_out(table_of(4), rounds=1)
    before = game.rounds.set_index("player").sort_index()
    game.enter(2)  # Bram's, for Anna deals
    game.reseat(["Anna", "Cas", "Bram", "Daan"])
    assert order(game) == ["Cas", "Daan", "Anna"]
    game.undo(), game.undo()
    game.reseat(["Anna", "Cas", "Bram", "Daan"], dealer="bram")
    game.join("Els", after="Anna")
    assert order(game) == ["Daan", "Anna", "Els", "Cas", "Bram"]
    assert order(play_out(game, rounds=1))[-1] == "Daan"
    assert game.rounds.query("round == 1").set_index("player").sort_index().equals(before)
    with pytest.raises(bs.RuleError, match="those at the table, each once"):
        game.reseat(["Anna", "Bram"])


def test_one_who_leaves_during_the_bidding_is_not_asked_to_bid():
    game = table_of(4, schedule=[2, 2], hook=True)
    game.enter(1)
    game.leave("Bram")
    assert order(game) == ["Cas", "Daan"]
    game.enter(1)
    game.leave("Daan")  # the dealer: the bids now add up, so the last bidder must choose again
    assert (game.turn, game.legal_entries()) == (("Anna", "bid"), [0, 2])
    game.enter(2)
    game.record(tricks=[2, 0])
    assert game.totals.to_dict() == {"Anna": 14, "Bram": 0, "Cas": -2, "Daan": 0}


def test_a_penalty_a_starting_score_and_a_misdeal_are_corrected_on_the_pad(club):
    game = club.new_game(NAMES[:2], bs.Rules(max_cards=3))
    game.record([1, 0], misdeal="Anna")
    game.adjust("Bram", -4, note="revoke")
    game.join("Cas", start=5)
    user = User(bs.ScorePad(club))
    user.tap("Correct round 1")
    user.fill(misdeal="Bram")
    user.tap("Save")
    assert user.screen.game.totals.tolist() == [12, -8, 5]
    menu(user, "Penalty or bonus")
    user.tap("Remove Round 1: Bram (revoke)")
    menu(user, "Penalty or bonus")
    user.fill(**{user.page.select(".bs-given input")[-1]["name"]: 7})
    user.tap("Correct")
    assert user.screen.game.totals.tolist() == [12, -4, 7]


def test_seats_and_the_scoring_rule_are_changed_on_the_pad(club):
    user = at_table(club, schedule=[1, 1])
    keys(user, 1, 1, 0, 1, 0, 0)
    menu(user, "Change seats or dealer")
    for label in ("Move Cas up", "Cas deals this round", "Save"):
        user.tap(label)
    assert order(user.screen.game) == ["Bram", "Anna", "Cas"]
    menu(user, "Change the scoring rule")
    user.fill(scoring="wizard")
    user.tap("Save")
    assert club.rounds().set_index("player")["total"].to_dict() == {
        "Anna": 30,
        "Bram": -10,
        "Cas": 20,
    }
    user.tap("Undo")
    assert club.rounds()["total"].max() == 12


def test_a_sheet_without_tricks_cannot_get_another_rule(club):
    game = club.game(*club.add(bs.read("Round,Anna,Bram\n1,12,-2\n2,10,12\n3,24,8\n4,20,22\n")))
    with pytest.raises(bs.RuleError, match="Round 1 does not say enough"):
        game.edit(scoring="five")


def test_correcting_keeps_a_penalty_a_penalty_and_saves_every_row(club):
    user = at_table(club, schedule=[1, 1])
    game = user.screen.game
    game.adjust("Anna", -5), game.adjust("Bram", 7), game.adjust("Cas", -1)
    user.wait()
    menu(user, "Penalty or bonus")
    fields = [field["name"] for field in user.page.select(".bs-given input")]
    user.fill(**dict(zip(fields, ["3", "4", "+2"], strict=True)))
    user.tap("Correct")
    assert game.totals.tolist() == [-3, 4, 2]


def test_who_has_bid_can_leave_during_the_bidding_but_not_the_tricks(club):
    user = at_table(club, schedule=[2, 2])
    keys(user, 1)
    menu(user, "Someone leaves or sits out")
    user.tap("Anna")
    game = user.screen.game
    assert order(game) == ["Bram", "Cas"]
    game.undo()
    for value in (0, 0, 1):
        game.enter(value)
    with pytest.raises(bs.RuleError, match="tricks have been entered"):
        game.leave("Bram", now=True)


def test_seats_and_dealer_are_corrected_after_the_game(club):
    user = at_table(club, schedule=[1])
    keys(user, 1, 1, 0, 1, 0, 0)
    menu(user, "Change seats or dealer")
    user.tap("Move Cas up"), user.tap("Save")
    user.tap("Correct round 1")
    user.fill(dealer="Anna")
    user.tap("Save")
    seats = club.rounds()[["player", "position", "dealer"]].to_numpy().tolist()
    assert seats == [["Anna", 3, True], ["Cas", 1, False], ["Bram", 2, False]]


def test_a_trick_may_go_to_nobody_once_the_table_finds_that_it_does(club):
    user = at_table(club, schedule=[1])
    keys(user, 1, 1, 0, 0, 0)
    menu(user, "Change the scoring rule")
    user.fill(void=1)
    user.tap("Save")
    keys(user, 0)
    assert (user.screen.game.finished, user.screen.game.problems) == (True, [])


@pytest.mark.parametrize(("trumps", "hopeless"), [("hearts", True), (["hearts", "spades"], False)])
def test_the_pads_chances_know_which_rounds_will_count_double(club, trumps, hopeless):
    rules = bs.Rules("10+2t / -2d / double spades", [5, 1], trumps=trumps)
    club.new_game(NAMES[:2], rules).record(
        [5, 1], [5, 0]
    )  # 22 behind; one round can close 14 or 28
    assert (User(bs.ScorePad(club)).texts(".bs-chances b")[1] == "0%") == hopeless


def test_the_largest_hand_can_be_played_once_for_each_player():
    rules = bs.Rules(schedule="up-down", max_cards=2, largest_times="players")
    assert bs.Club().new_game(list("ABCD"), rules).upcoming == [1, 2, 2, 2, 2, 1]
    assert bs.Club().game(-1).rules == rules
    tournament = bs.Club().new_tournament("Kerst", list("ABCDE"), rules, table_size=3)
    assert [tournament.game(table).upcoming for table in (1, 2)] == [[1, 2, 2, 2, 1]] * 2


def test_a_correction_keeps_a_forbidden_bid_when_told_to_and_the_round_goes_on():
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 1], hook=True))
    game.record([1, 1], [1, 0])
    with pytest.raises(bs.RuleError, match="Bram"):
        game.amend(1, bids={"Bram": 0})
    with pytest.raises(bs.RuleError, match="add up to 2"):
        game.amend(1, bids={"Bram": 0}, tricks=[1, 1], force=True)
    game.amend(1, bids={"Bram": 0}, force=True)
    game.amend(2, bids=[0, 1], force=True)
    assert game.legal_entries() == [0, 1]
    game.enter(1)
    game.record(tricks=[0, 1])
    assert (game.totals.tolist(), len(game.problems)) == ([22, 22], 2)
