"""The option `by`, and `scores`."""

import pandas as pd
import pytest
from scipy import stats as scipy_stats

import boerenstats as bs
from tests.real import real
from tests.stats.clubs import played, season, sheet, simulate, weekly_club

CLUB = simulate([0.3, 0.5, 0.6, 0.8, 0.5], 12, table=5)


def test_the_real_clubs_points_by_bid():
    table = bs.stats.scores(weekly_club(real("games/weekly-club.csv")))
    assert table["points"].head(4).round(2).tolist() == [16.43, 12.15, 10.28, 7.23]


def test_scores_have_students_interval_and_leave_out_what_the_cards_did_not_earn():
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[2, 2, 2, 2]))
    game.record([1, 1], [1, 1])
    game.adjust("Anna", -50)
    game.record([1, 1], misdeal="Anna")
    game.record([1, 1], [2, 0])
    game.record([2, 1], [2, 0])
    anna = bs.stats.scores(game.rounds, "player").loc["Anna"]
    expected = scipy_stats.ttest_1samp([12, -2, 14], 0).confidence_interval()
    assert anna[["rounds", "points", "low", "high"]].tolist() == pytest.approx([3, 8, *expected])


def situation(rounds, row):
    """The three situations of one row, worked out alone."""
    game = rounds[rounds["game"] == row.game]
    table = game[game["round"] == row.round]
    before, own = table["total"] - table["points"], row.total - row.points
    lead = (before < own).sum() - (before > own).sum()
    surplus = table["bid"].sum() - row.cards
    return {
        "standing": "ahead" if lead > 0 else "behind" if lead < 0 else "level",
        "phase": "early" if row.round <= 3 else "late" if row.round >= 8 else "middle",
        "table_bid": "overbid" if surplus > 0 else "underbid" if surplus < 0 else "even",
    }


@pytest.mark.parametrize("by", ["standing", "phase", "table_bid"])
def test_a_situation_is_what_a_count_by_hand_gives(by):
    rounds = CLUB.head(200)
    kinds = [situation(rounds, row)[by] for row in rounds.itertuples()]
    expected = rounds.groupby(kinds)["hit"].mean().to_dict()
    shuffled = rounds.sample(frac=1, random_state=0)
    assert bs.stats.accuracy(shuffled, by)["hit_rate"].to_dict() == pytest.approx(expected)
    with pytest.raises(bs.BoerenstatsError, match="players="):
        bs.stats.accuracy(rounds[rounds["player"] == "P0"], by)


def test_a_newcomer_stands_by_their_starting_score_and_an_unfinished_game_has_no_phase():
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3]))
    game.record([1, 1], [1, 0])
    game.join("Cas", start=50)
    game.record([1, 1, 1], [1, 1, 0])
    assert list(bs.stats.scores(game.rounds, "standing", players=["Cas"]).index) == ["ahead"]
    both = season(game.rounds, sheet(Anna=[1, 2, 3], Bram=[1, 2, 3]))
    assert bs.stats.scores(both, "phase")["points"].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    "by",
    [
        CLUB["cards"] > 5,
        (CLUB["cards"] > 5)[::-1],
        CLUB["player"] == "P0",
        pd.cut(CLUB["cards"], [0, 3, 10]).rename(None),
        ["player", CLUB["bid"].clip(upper=2)],
        ["cards", CLUB["cards"] > 5],
    ],
)
def test_a_series_splits_as_in_groupby(by):
    rounds = CLUB[CLUB["round"] > 1]
    expected = rounds.groupby(by)["points"].mean().to_dict()
    assert bs.stats.scores(rounds, by)["points"].to_dict() == pytest.approx(expected)


def test_a_series_of_other_rows_is_refused():
    with pytest.raises(bs.BoerenstatsError, match="one value for each label"):
        bs.stats.accuracy(CLUB, CLUB["cards"].head(9))


@pytest.mark.parametrize("name", ["accuracy", "adjusted_accuracy", "bid_bias", "scores"])
def test_a_guest_is_provisional_as_on_the_leaderboard(name):
    rounds = season(CLUB, played(["P0", "Guest"], ([1, 1], [0, 1])))
    options = {"by": "player"} if name == "scores" else {}
    table = getattr(bs.stats, name)(rounds, **options)
    assert table["provisional"].to_dict() == bs.stats.leaderboard(rounds)["provisional"].to_dict()
    assert getattr(bs.stats, name)(rounds, players=["Guest"], **options)["provisional"].all()
    assert bs.stats.adjusted_accuracy(rounds).index[-1] == "Guest"


def test_bids_alone_are_enough_and_equal_values_get_no_interval():
    bids = played(["Anna", "Bram"], ([1, 1], [1, 0]), ([2, 2], [2, 0]))[["player", "bid", "tricks"]]
    assert bs.stats.accuracy(bids)["hit_rate"].tolist() == [1, 0]
    assert bs.stats.bid_bias(bids)["low"].isna().tolist() == [True, False]
