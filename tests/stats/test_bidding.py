import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy_stats

import boerenstats as bs
from tests.real import real
from tests.stats.clubs import played, season, sheet, simulate, weekly_club


def test_the_real_clubs_hits_by_bid_are_the_counted_ones():
    rounds = weekly_club(real("games/weekly-club.csv"))
    table = bs.stats.accuracy(rounds.assign(bid=rounds["bid"].clip(upper=3)), by="bid")
    assert table["hits"].tolist() == [983, 750, 270, 307]
    assert table["rounds"].tolist() == [1165, 1045, 442, 539]


def test_intervals_are_those_of_scipys_wilson():
    table = bs.stats.accuracy(simulate([0, 0.3, 0.6, 1], 3))
    for line in table.itertuples():
        expected = scipy_stats.binomtest(line.hits, line.rounds).proportion_ci(method="wilson")
        assert (line.low, line.high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("by", ["cards", "dealer", ["player", "position"], ["bid", "dealer"]])
def test_any_breakdown_agrees_with_a_plain_groupby(by):
    rounds = simulate([0.4, 0.5, 0.6, 0.7], 5)
    rounds.loc[::7, ["position", "bid"]] = None
    expected = rounds.groupby(by)["hit"].mean()
    assert bs.stats.accuracy(rounds, by)["hit_rate"].to_dict() == pytest.approx(expected.to_dict())


def test_months_years_and_table_sizes_are_derived():
    rounds = season(
        played(["Anna", "Bram"], ([1, 1], [1, 0]), date="2024-12-31"),
        played(["Anna", "Bram", "Cas"], ([1, 0, 0], [1, 0, 0]), date="2025-01-01"),
        played(["Anna", "Bram"], ([0, 1], [1, 0])),
    )
    by_month = bs.stats.accuracy(rounds, "month")["hit_rate"].rename(str)
    assert by_month.to_dict() == {"2024-12": 0.5, "2025-01": 1}
    assert bs.stats.accuracy(rounds, "year")["rounds"].to_dict() == {2024: 2, 2025: 3}
    of_anna = bs.stats.accuracy(rounds, "table_size", players=["anna"])
    assert of_anna["hit_rate"].to_dict() == {2: 0.5, 3: 1}


def test_a_joiner_counts_their_own_rounds_and_a_misdeal_counts_for_nobody():
    game = bs.Game(["Anna", "Bram"], bs.Rules(max_cards=5))
    game.record([0, 0], [0, 1])
    game.join("Cas")
    game.record([0, 1, 1], misdeal="Bram")
    game.record([1, 1, 1], [1, 1, 1])
    game.abandon()
    table = bs.stats.accuracy(game.rounds)
    assert table["rounds"].to_dict() == {"Anna": 2, "Bram": 2, "Cas": 1}
    assert table["hits"].to_dict() == {"Anna": 2, "Bram": 1, "Cas": 1}


@pytest.mark.parametrize("spellings", [("Anna", "anna"), ("anna", "Anna", "Anna")])
def test_spellings_of_one_name_are_one_player_under_the_commonest_or_else_the_first(spellings):
    rounds = season(*(played([name, "Bram"], ([1, 1], [1, 0])) for name in spellings))
    games = {"Anna": len(spellings), "Bram": len(spellings)}
    assert bs.stats.accuracy(rounds)["rounds"].to_dict() == games
    assert bs.stats.leaderboard(rounds)["games"].to_dict() == games


def test_hits_follow_from_bids_and_tricks_in_a_plain_csv():
    text = played(["Anna", "Bram"], ([1, 1], [1, 0])).drop(columns="hit").to_csv()
    assert bs.stats.accuracy(pd.read_csv(io.StringIO(text)))["hit_rate"].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "trump"}, "needs the column 'trump'"),
        ({"by": "month"}, "needs the column 'date'"),
        ({"by": "colour"}, "no column 'colour'"),
        ({"by": []}, "at least one column"),
        ({"players": ["Ana"]}, "Ana is in none of these games"),
    ],
)
def test_what_is_lacking_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        bs.stats.accuracy(played(["Anna", "Bram"], ([1, 1], [1, 0])), **options)


def test_always_bidding_zero_does_not_look_like_skill():
    rng, rounds = np.random.default_rng(0), simulate([0.5] * 4, 200)
    bid = np.where(rounds["player"] == "P0", 0, rng.integers(0, 3, len(rounds)))
    chance = np.array([0.85, 0.5, 0.3])[bid] + 0.1 * (rounds["player"] == "P1")
    rounds = rounds.assign(bid=bid, tricks=None, hit=rng.random(len(rounds)) < chance)
    table = bs.stats.adjusted_accuracy(rounds)
    assert table["hit_rate"].idxmax() == "P0"
    assert table.index[0] == "P1"
    assert table.loc["P0", "high"] < table.loc["P1", "low"]


def test_bias_is_bid_minus_tricks_with_students_interval():
    rounds = played(["Anna", "Bram"], ([3, 2], [1, 2]), ([2, 0], [1, 2]), ([1, 1], [2, 1]))
    anna = bs.stats.bid_bias(rounds).loc["Anna"]
    assert anna[["rounds", "over", "under", "bias"]].tolist() == pytest.approx(
        [3, 2 / 3, 1 / 3, 2 / 3]
    )
    expected = scipy_stats.ttest_1samp([2, 1, -1], 0).confidence_interval()
    assert (anna["low"], anna["high"]) == pytest.approx(tuple(expected))


def test_bids_against_tricks_are_a_crosstab():
    rounds = simulate([0.5] * 4, 5)
    table = bs.stats.bids_and_tricks(rounds)["rounds"].unstack(fill_value=0)
    assert (
        table.to_numpy().tolist()
        == pd.crosstab(rounds["bid"], rounds["tricks"]).to_numpy().tolist()
    )


def test_the_cost_of_the_hook_is_found_where_it_was_put():
    rng, rounds = np.random.default_rng(0), simulate([0.5] * 4, 600, hands=[3] * 8)
    hook = rounds["round"] > 4
    chance = 0.6 - 0.2 * (hook & rounds["dealer"]) - 0.1 * hook  # hooked rounds are harder for all
    rounds = rounds.assign(hook=hook, hit=rng.random(len(rounds)) < chance)
    table = bs.stats.dealing_cost(rounds)
    truth = {"dealer": -0.1, "dealer_free": 0, "dealer_hooked": -0.2, "hook": -0.2}
    for seat, effect in truth.items():
        assert table.loc[seat, "low"] < effect < table.loc[seat, "high"]
    assert table.loc["hook", "high"] < -0.1
    assert table.loc["dealer", "rounds"] == 600 * 8
    pd.testing.assert_frame_equal(bs.stats.dealing_cost(rounds.drop(columns="dealer")), table)


def test_a_missed_zero_is_too_low_and_a_missed_bid_of_every_trick_too_high():
    rounds = played(["Anna", "Bram", "Cas"], ([0, 3, 1], [1, 0, 2])).assign(tricks=None)
    table = bs.stats.bid_bias(rounds)
    assert table[["under", "over", "unknown"]].to_numpy().tolist() == np.eye(3).tolist()
    assert table["bias"].isna().all()


def test_points_under_different_rules_are_kept_apart():
    rounds = season(
        played(["Anna", "Bram"], ([1, 1], [1, 0])),
        played(["Anna", "Bram"], ([1, 1], [1, 0])).assign(scoring="standard"),
        played(["Anna", "Cas"], ([1, 1], [1, 0]), scoring="wizard"),
        sheet(Anna=[7], Daan=[1]),
    )
    points = bs.stats.scores(rounds, "player")["points"]
    standard, wizard = (str(bs.Scoring.parse(name)) for name in ("standard", "wizard"))
    assert points["Anna"].to_dict() == {standard: 12, wizard: 30, "unknown": 7}
    assert bs.stats.scores(rounds, "player", players=["Cas"])["points"].to_dict() == {"Cas": -10}


def test_the_cost_of_dealing_in_points_is_that_under_the_most_played_rule():
    usual = simulate([0.5] * 4, 6)
    other = bs.stats.rescore(simulate([0.5] * 4, 1, seed=1).assign(game="other"), "wizard")
    mixed, alone = (
        bs.stats.dealing_cost(rounds, measure="points") for rounds in (season(usual, other), usual)
    )
    pd.testing.assert_frame_equal(mixed, alone)
