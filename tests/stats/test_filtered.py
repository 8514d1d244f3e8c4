"""A filtered frame gives a right answer, a refusal or a warning, and a whole one never warns."""

import warnings
from functools import partial

import pandas as pd
import pytest

import boerenstats as bs
from tests.real import real

SEASON = bs.sample()
ONE = SEASON[SEASON["game"] == SEASON["game"].iloc[-1]]
OF_A_SEASON = [
    *(getattr(bs.stats, name) for name in ("results", "leaderboard", "head_to_head", "records")),
    *(getattr(bs.stats, name) for name in ("ratings", "rating_history", "skill_share")),
    *(getattr(bs.stats, name) for name in ("form", "form_change", "habits")),
    partial(bs.stats.beats, player="Anna", opponent="Bram"),
    partial(bs.stats.other_winners, scoring="five"),
    bs.plots.leaderboard,
    bs.share.summary,
    bs.stats.competition,
    partial(bs.stats.accuracy, by="standing"),
]
WITHOUT_PLACES = [
    partial(bs.stats.rescore, scoring="five"),
    lambda rounds: bs.write(rounds, "games.json"),
    lambda rounds: bs.Club().add(rounds),
]
OF_A_GAME = [
    bs.stats.new_records,
    bs.stats.turning_round,
    partial(bs.stats.win_chances, finishes=10),
    partial(bs.stats.winning_bids, cards=2),
]
FILTERS = {
    "early rounds": lambda rounds: rounds[rounds["round"] > 3],
    "a round between": lambda rounds: rounds[rounds["round"] != 3],
    "changed points": lambda rounds: rounds.assign(points=rounds["points"] * 2),
}


def without_a_player(rounds):
    return rounds[rounds["player"] != ONE["player"].iloc[0]]


@pytest.mark.parametrize("question", OF_A_SEASON + OF_A_GAME)
def test_no_place_is_given_where_rounds_lack_players(question):
    with pytest.raises(bs.BoerenstatsError, match=r"need the whole table.* players="):
        question(without_a_player(ONE if question in OF_A_GAME else SEASON.tail(150)))


@pytest.mark.parametrize("question", WITHOUT_PLACES)
def test_what_gives_no_place_warns_where_rounds_lack_players(question):
    with pytest.warns(bs.BoerenstatsWarning, match="Players are missing") as caught:
        question(without_a_player(SEASON.tail(150)))
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize("cut", FILTERS)
@pytest.mark.parametrize("question", OF_A_SEASON + WITHOUT_PLACES + OF_A_GAME)
def test_whatever_needs_whole_games_warns_at_the_users_line(question, cut):
    rounds = ONE if question in OF_A_GAME else SEASON.tail(150)
    with pytest.warns(bs.BoerenstatsWarning, match="players=") as caught:
        question(FILTERS[cut](rounds))
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize("question", OF_A_SEASON + WITHOUT_PLACES)
def test_whole_games_never_warn_in_any_order_or_up_to_any_round(question):
    with warnings.catch_warnings(action="error"):
        question(SEASON.tail(150).sample(frac=1, random_state=0).query("round <= 6"))


@pytest.mark.parametrize("file", ["weekly-club.csv", "wizard-club.csv", "workbooks"])
def test_real_clubs_with_their_slips_never_warn(file):
    with warnings.catch_warnings(action="ignore"):
        rounds = bs.read(real(f"games/{file}"))
    with warnings.catch_warnings(action="error"):
        assert bs.stats.leaderboard(rounds)["wins"].sum() > 0


@pytest.mark.filterwarnings("error")
def test_a_question_about_single_bids_takes_any_rows():
    zeros = SEASON[SEASON["bid"] == 0]
    table = bs.stats.accuracy(zeros, by="table_size")
    assert table["rounds"].to_dict() == {5: len(zeros)}
    pd.testing.assert_frame_equal(bs.stats.select(zeros, table_size=5), zeros)
    assert len(bs.stats.dealing_cost(SEASON[SEASON["cards"] > 5])) == 2


def test_what_dealing_costs_needs_the_whole_table():
    with pytest.warns(bs.BoerenstatsWarning, match="Players are missing from 30 games"):
        bs.stats.dealing_cost(SEASON[SEASON["bid"] == 0])
