import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from tests.stats.clubs import added_up, season, sheet, simulate, true_ratings

RATES = [0.35, 0.45, 0.55, 0.65, 0.75]


def test_ratings_find_the_true_points_a_round():
    table = bs.stats.ratings(simulate(RATES, 400))
    truth = true_ratings(RATES).to_dict()  # 1.5 apart; luck leaves a standard error of 0.13
    assert table["rating"].to_dict() == pytest.approx(truth, abs=0.5)
    assert table.index[0] == "P4"
    assert table["best"].iloc[0] > 0.99


@pytest.mark.slow
def test_about_95_of_100_intervals_hold_the_truth():
    rng, held = np.random.default_rng(0), []
    for seed in range(60):
        rates = rng.normal(0.55, 0.08, 6)
        table = bs.stats.ratings(simulate(rates, 25, seed=seed))
        held += true_ratings(rates)[table.index].between(table["low"], table["high"]).tolist()
    assert 0.91 < np.mean(held) < 0.99


@pytest.mark.slow
def test_among_equals_nobody_is_called_best():
    surest = [bs.stats.ratings(simulate([0.5] * 5, 20, seed=n))["best"].max() for n in range(40)]
    assert np.mean(np.array(surest) > 0.9) <= 0.1


def test_one_freak_evening_does_not_top_the_ratings():
    freak = sheet(Guest=[200] * 10, P0=[0] * 10, P1=[10] * 10, P2=[-2] * 10)
    table = bs.stats.ratings(season(simulate([0.45, 0.5, 0.5, 0.65], 30), freak))
    assert table.index[0] == table["rating"].idxmax() == "P3"
    width = table["high"] - table["low"]
    assert width.idxmax() == "Guest"


def test_beating_strong_opponents_counts_for_more():
    strong, weak = simulate([0.75, 0.75, 0.35, 0.35], 60), []
    for name, rival in (("Anna", "P0"), ("Bram", "P2")):
        weak += [sheet(f"{name}{n}", **{name: [10, -2] * 5, rival: [-2, 10] * 5}) for n in range(9)]
    table = bs.stats.ratings(season(strong, *weak))
    assert table.loc["Anna", "rating"] > table.loc["Bram", "rating"] + 1


def test_a_rule_with_larger_numbers_weighs_no_more():
    rounds = simulate(RATES, 20)
    inflated = rounds.assign(points=rounds["points"] * np.where(rounds["game"] == "game-3", 10, 1))
    inflated = added_up(inflated)
    assert bs.stats.beats(inflated, "P0", "P3") == pytest.approx(bs.stats.beats(rounds, "P0", "P3"))


def test_unfinished_games_and_starting_scores_move_no_rating():
    rounds = simulate(RATES, 8)
    bonus = 50 * (rounds["player"] == "P0")
    padded = added_up(rounds.assign(adjustment=bonus, points=rounds["points"] + bonus))
    more = season(padded, sheet(finished=False, P0=[90], P1=[0], New=[5]))
    pd.testing.assert_frame_equal(bs.stats.ratings(more), bs.stats.ratings(rounds))


def test_beats_foretells_how_often_one_ends_above_another():
    later = bs.stats.head_to_head(simulate(RATES, 3000, seed=1))["share"]
    earlier = simulate(RATES, 300)
    for pair in (("P4", "P0"), ("P2", "P3")):
        assert bs.stats.beats(earlier, *pair) == pytest.approx(later[pair], abs=0.05)


def test_beats_is_symmetric_and_takes_a_stranger_for_average():
    rounds = simulate(RATES, 30)
    assert bs.stats.beats(rounds, "P4", "P1") + bs.stats.beats(
        rounds, "p1 ", "P4"
    ) == pytest.approx(1)
    assert bs.stats.beats(rounds, "P0", "New") < 0.5 < bs.stats.beats(rounds, "P4", "New")
    assert bs.stats.beats(rounds.iloc[:0], "P0", "P4") == 0.5


def test_the_history_holds_the_ratings_as_they_stood():
    rounds = simulate(RATES, 12)
    history = bs.stats.rating_history(rounds).set_index(["played", "player"])
    then = bs.stats.ratings(rounds[rounds["date"] <= history.loc[5, "date"].iloc[0]])
    assert history.loc[5, "rating"].to_dict() == pytest.approx(then["rating"].to_dict())
    assert bs.stats.rating_history(rounds, steps=3)["played"].unique().tolist() == [1, 6, 12]


def test_the_share_of_skill_is_that_of_the_variance_of_totals():
    rates = np.linspace(0.35, 0.75, 12)
    rounds = simulate(rates, 300)
    totals = bs.stats.results(rounds)
    truth = totals.groupby("player")["total"].mean().var() / totals["total"].var()
    assert bs.stats.skill_share(rounds).loc["game", "share"] == pytest.approx(truth, abs=0.1)
    assert bs.stats.skill_share(simulate([0.5] * 12, 300)).loc["game", "high"] < 0.06


@pytest.mark.slow
@pytest.mark.parametrize(("players", "games"), [(4, 1), (4, 8), (8, 40)])
def test_coin_flips_are_not_called_skill(players, games):
    tables = [bs.stats.skill_share(simulate([0.5] * players, games, seed=n)) for n in range(60)]
    rows = pd.concat(tables)
    honest = rows["share"].isna() | ((rows["low"] == 0) & (rows["share"] < 0.2))
    assert honest.mean() >= 0.95


@pytest.mark.slow
def test_the_interval_of_the_share_of_skill_holds_the_truth():
    # The hit rate moves a round by 14.75 points. Luck is a toss for those, and a little more.
    rng, held = np.random.default_rng(0), []
    luck = simulate([0.55] * 4, 500).groupby(["game", "player"])["points"].sum().var()
    skill = (10 * 14.75 * 0.08) ** 2
    for seed in range(80):
        table = bs.stats.skill_share(simulate(rng.normal(0.55, 0.08, 10), 50, seed=seed))
        held.append(table.loc["game", "low"] < skill / (skill + luck) < table.loc["game", "high"])
    assert np.mean(held) >= 0.88


def test_the_best_is_sought_among_the_regulars_or_those_named():
    rounds = season(simulate([0.5, 0.5, 0.5, 0.55], 30), sheet(Guest=[12] * 5, P0=[-2] * 5))
    best = bs.stats.ratings(rounds)["best"]
    assert best["Guest"] == 0 and best.sum() == pytest.approx(1)
    named = bs.stats.ratings(rounds, players=["Guest", "P0"])["best"]
    assert named.sum() == pytest.approx(1) and 0.2 < named["Guest"] < 0.8


@pytest.mark.slow
def test_a_newcomer_with_six_games_is_best_as_often_as_is_said():
    rng, said, true = np.random.default_rng(0), [], []
    for seed in range(400):
        rates = rng.normal(0.55, 0.05, 8)
        before = simulate(rates[:7], 64, table=6, seed=seed)
        since = simulate(rates, 6, table=8, seed=1000 + seed)
        table = bs.stats.ratings(season(before, since.assign(game="new " + since["game"])))
        said.append(table["best"]["P7"])
        true.append(rates.argmax() == 7)
    assert np.mean(true) == pytest.approx(np.mean(said), abs=0.04)


@pytest.mark.slow
def test_the_chance_of_being_the_better_of_two_comes_true():
    rng, said, true = np.random.default_rng(0), [], []
    for seed in range(120):
        rates = rng.normal(0.55, 0.08, 6)
        best = bs.stats.ratings(simulate(rates, 12, seed=seed), players=["P0", "P1"])["best"]
        said.append(best.max())
        true.append(best.idxmax() == f"P{rates[:2].argmax()}")
    assert np.mean(true) == pytest.approx(np.mean(said), abs=0.08)
