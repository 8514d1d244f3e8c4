"""A filtered frame gives the right answer or a refusal, and never a warning."""

import warnings
from functools import partial
from itertools import cycle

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
    partial(bs.stats.accuracy, by="phase"),
    lambda rounds: bs.write(rounds, "games.json"),
    lambda rounds: bs.write(rounds, "games.xlsx"),
    lambda rounds: bs.Club().add(rounds),
]
OF_A_ROUND = [
    partial(bs.stats.accuracy, by="standing"),
    partial(bs.stats.accuracy, by="table_bid"),
    bs.stats.dealing_cost,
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


@pytest.mark.parametrize("question", OF_A_SEASON + OF_A_ROUND + OF_A_GAME)
def test_what_needs_the_table_refuses_rounds_that_lack_players(question):
    with pytest.raises(bs.BoerenstatsError, match=r"needs the whole table.* players="):
        question(without_a_player(ONE if question in OF_A_GAME else SEASON.tail(150)))


@pytest.mark.parametrize(("question", "cut"), list(zip(OF_A_SEASON + OF_A_GAME, cycle(FILTERS))))
def test_what_needs_whole_games_refuses_totals_that_do_not_add_up(question, cut):
    with pytest.raises(bs.BoerenstatsError, match=r"running sum.* players="):
        question(FILTERS[cut](ONE if question in OF_A_GAME else SEASON.tail(150)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("by", ["standing", "table_bid"])
def test_a_split_within_the_round_takes_any_whole_rounds(by):
    late = SEASON["round"] > 3
    expected = bs.stats.accuracy(SEASON, by=[late, by]).loc[True]
    pd.testing.assert_frame_equal(bs.stats.accuracy(SEASON[late], by=by), expected)


@pytest.mark.filterwarnings("error")
def test_rescoring_some_players_gives_their_rows_of_the_whole():
    expected = without_a_player(bs.stats.rescore(SEASON, "five")).reset_index(drop=True)
    pd.testing.assert_frame_equal(bs.stats.rescore(without_a_player(SEASON), "five"), expected)


@pytest.mark.parametrize("kept", ["bid > 0", "round > 3"])
def test_rescoring_refuses_where_a_total_would_lack_rounds(kept):
    with pytest.raises(bs.BoerenstatsError, match="players="):
        bs.stats.rescore(SEASON.query(kept), "five")


@pytest.mark.parametrize("question", OF_A_SEASON + OF_A_ROUND)
def test_whole_games_never_warn_in_any_order_or_up_to_any_round(question):
    with warnings.catch_warnings(action="error"):
        question(SEASON.tail(100).sample(frac=1, random_state=0).query("round <= 6"))


@pytest.mark.parametrize("file", ["wizard-club.csv", "workbooks"])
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
    bs.write(zeros, "zeros.csv")
    assert len(pd.read_csv("zeros.csv")) == len(zeros)
