"""Where a sheet tells more of made bids than of misses, each figure stays true or is not given."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.stats.selecting import one_game
from tests.real import real
from tests.stats.clubs import simulate

CLUB = simulate([0.3, 0.5, 0.6, 0.8], 30)
MISSED = ~CLUB["hit"].to_numpy(bool)
SOME = MISSED & (np.random.default_rng(0).random(len(CLUB)) < 0.7)
HIDDEN = {
    "the tricks of all misses": CLUB.assign(tricks=CLUB["tricks"].mask(MISSED)),
    "the tricks of most misses": CLUB.assign(tricks=CLUB["tricks"].mask(SOME)),
    "the bid and tricks of most misses": CLUB.assign(
        bid=CLUB["bid"].mask(SOME), tricks=CLUB["tricks"].mask(SOME)
    ),
}
s = bs.stats
OWN_TESTS = {"awards", "bid_bias", "bids_and_tricks", "win_chances"}
NO_FIGURES = {"select", "with_initials", "record_sentences", "habit_sentences"}
SPECIAL = {
    "rating_history": partial(s.rating_history, steps=2),
    "rescore": partial(s.rescore, scoring="triple"),
    "other_winners": partial(s.other_winners, scoring="triple"),
    "beats": lambda rounds: pd.DataFrame([s.beats(rounds, "P0", "P1")]),
    "turning_round": lambda rounds: s.turning_round(one_game(rounds)),
    "winning_bids": lambda rounds: s.winning_bids(one_game(rounds), 3),
    "new_records": lambda rounds: s.new_records(one_game(rounds), rounds),
    **{
        f"{statistic.__name__} by {by}": partial(statistic, by=by)
        for statistic in (s.accuracy, s.scores)
        for by in ("bid", "tricks", "table_bid", "standing", ("player", "tricks"))
    },
}
QUESTIONS = {name: getattr(s, name) for name in set(s.__all__) - OWN_TESTS - NO_FIGURES} | SPECIAL


@pytest.mark.parametrize("name", sorted(QUESTIONS))
def test_a_statistic_stays_true_or_says_that_it_cannot_tell(name):
    hidden = "the bid and tricks of most misses"
    with warnings.catch_warnings(record=True, action="always") as said:
        table = QUESTIONS[name](HIDDEN[hidden])
    if not said:
        pd.testing.assert_frame_equal(table, QUESTIONS[name](CLUB))
    elif "left out" not in str(said[0].message):
        assert "unevenly" in str(said[0].message)
        assert table.select_dtypes("float").isna().all(axis=None)


@pytest.mark.parametrize("hidden", list(HIDDEN)[1:])
def test_an_award_stays_true_or_is_not_given(hidden):
    given, whole = s.awards(HIDDEN[hidden]), s.awards(CLUB)
    assert 0 < len(given) < len(whole)
    assert set(given.itertuples(name=None)) <= set(whole.itertuples(name=None))


@pytest.mark.parametrize("hidden", HIDDEN)
def test_every_miss_is_too_high_too_low_or_unknown_and_has_no_mean(hidden):
    table, whole = s.bid_bias(HIDDEN[hidden]), s.bid_bias(CLUB)
    misses = 1 - CLUB.groupby("player")["hit"].mean()
    assert table[["over", "under", "unknown"]].sum(axis=1).tolist() == pytest.approx(list(misses))
    assert (table[["over", "under"]] <= whole[["over", "under"]]).all(axis=None)
    assert table[["bias", "low", "high"]].isna().all(axis=None)
    assert whole["unknown"].eq(0).all()


def test_every_bid_keeps_its_share_of_made_ones():
    table = s.bids_and_tricks(HIDDEN["the tricks of most misses"]).reset_index()
    made = table[(table["bid"] == table["tricks"]).fillna(False)].set_index("bid")["share"]
    truth = CLUB.groupby("bid")["hit"].mean()
    assert made.to_dict() == pytest.approx(truth[truth > 0].to_dict())
    assert table.loc[table["tricks"].isna(), "rounds"].sum() == SOME.sum()
    with pytest.warns(bs.BoerenstatsWarning, match="'bid' for made and missed bids unevenly"):
        assert s.bids_and_tricks(HIDDEN["the bid and tricks of most misses"])["share"].isna().all()


@pytest.mark.parametrize("hidden", HIDDEN)
def test_chances_learnt_under_another_rule_still_expect_misses(hidden):
    game = bs.Game(["Anna", "Bram"], bs.Rules("triple", [1, 5, 5]))
    game.record([1, 1], [1, 0])
    chances = partial(s.win_chances, game.rounds, upcoming=game.upcoming)
    assert chances(HIDDEN[hidden]).loc[1, "Bram"] == pytest.approx(
        chances(CLUB).loc[1, "Bram"], abs=0.02
    )


@pytest.mark.filterwarnings("error")
def test_games_without_any_bids_and_gaps_by_chance_bias_nothing():
    old = simulate([0.1] * 4, 30, seed=1).drop(columns=["bid", "tricks"])
    mixed = pd.concat([old.assign(game="old " + old["game"]), CLUB])
    pd.testing.assert_frame_equal(s.accuracy(mixed, "bid"), s.accuracy(CLUB, "bid"))
    assert (
        s.accuracy(CLUB.assign(bid=CLUB["bid"].mask(CLUB.index % 7 == 0)), "bid")
        .notna()
        .all(axis=None)
    )


@pytest.mark.slow
def test_the_real_club_without_tricks():
    with warnings.catch_warnings(action="ignore"):
        rounds = bs.read(real("games/weekly-club.csv"))
    assert s.bids_and_tricks(rounds).loc[(2, 2), "share"] == pytest.approx(270 / 442)
    assert s.bid_bias(rounds).loc["Anna", ["over", "under", "unknown"]].sum() == pytest.approx(
        0.36, abs=0.005
    )


def test_a_series_made_from_the_tricks_is_as_uneven_as_they_are():
    rounds = HIDDEN["the tricks of most misses"]
    with pytest.warns(bs.BoerenstatsWarning, match="unevenly"):
        assert s.scores(rounds, by=rounds["tricks"] >= rounds["bid"])["points"].isna().all()
    before = rounds.groupby(["game", "player"])["hit"].shift()
    assert s.accuracy(rounds, by=before)["hit_rate"].notna().all()
