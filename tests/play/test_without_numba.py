"""Without numba, as in every quick test, what is compiled says why not, and the rest works."""

import pytest

import boerenstats as bs
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from boerenstats.widgets.cardroom.duel.table import DuelTable
from boerenstats.widgets.cardroom.pusoy.table import PusoyTable
from tests.screens import User
from tests.widgets.cardroom.test_advisor_form import picked
from tests.widgets.cardroom.test_boerenbridge_table import OWN_MOVES, play_until, sit_down
from tests.widgets.cardroom.test_duel_table import seated

WHY = "need numba, which is not installed"


def one_round():
    return bs.play.Match.shuffled(["Anna", "Bram"], bs.Rules(schedule=[3]), seed=1)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: bs.play.bot("regular")(one_round().view("Anna")),
        lambda: bs.play.bot("expert")(one_round().view("Anna")),
        lambda: bs.advise("AH 2S", turned="5H", players=4),
        lambda: bs.play.review(one_round().after(1), "Anna"),
        lambda: bs.play.simulate(["Anna", "Bram"]),
        lambda: bs.play.duel.solve("AS QS", "KS 2S"),
    ],
    ids=["regular", "expert", "advise", "review", "simulate", "solve"],
)
def test_what_is_compiled_says_why_not(ask):
    with pytest.raises(bs.BoerenstatsError, match=WHY):
        ask()


def test_beginners_play_a_season_that_can_be_analysed():
    season = bs.play.simulate(dict.fromkeys(["Anna", "Bram"], "beginner"), bs.Rules(max_cards=3))
    assert bs.stats.leaderboard(season)["games"].tolist() == [10, 10]


@pytest.mark.parametrize(
    ("table", "levels"), [(BoerenbridgeTable, ["beginner"]), (DuelTable, ["random", "greedy"])]
)
def test_a_table_offers_the_levels_that_work_and_says_why(table, levels):
    user = User(table())
    assert [option["value"] for option in user.page.select("[name=level] option")] == levels
    assert WHY in user.text
    user.tap(css="button.bs-primary")
    assert not user.notices and WHY not in user.text


def test_pusoy_dos_needs_none():
    assert WHY not in User(PusoyTable()).text


def test_a_game_is_played_out_and_hint_and_coach_say_why_not():
    user = sit_down()
    play_until(user, OWN_MOVES)
    user.tap("Hint")
    assert WHY in user.text
    play_until(user, ".bs-podium")
    user.tap("Review")
    assert WHY in user.text and not user.page.select("progress")


def test_a_duel_is_played_out_and_its_review_says_why_not():
    user = seated(moves=("2S", "3S", "AS", "KS", "3D", "4H"))
    user.tap("Review")
    assert user.page.select(".bs-chart svg") and WHY in user.text


def test_the_advisor_says_why_not_before_any_card_is_picked():
    assert WHY in picked().text
    assert WHY in picked("5 of hearts", "ace of spades").text
