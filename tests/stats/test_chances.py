import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import boerenstats as bs
from benchmarks.bench_models import backtest
from boerenstats.stats.chances import Forecaster
from tests.real import real
from tests.stats.clubs import added_up, season, sheet, sheets, simulate, weekly_club

HISTORY = simulate([0.4, 0.5, 0.6, 0.7], 10, hands=range(1, 7))


@pytest.mark.parametrize(("seed", "known", "in_history"), [(1, 1, True), (2, 4, False)])
def test_later_rounds_leave_earlier_rows_as_they_were(seed, known, in_history):
    game, other = (
        simulate([0.5] * 4, 1, hands=range(1, 7), seed=n).assign(game="x")
        for n in (seed, -seed % 7)
    )
    other["player"] = other["player"].replace("P0", "A joiner")
    changed = added_up(season(game[game["round"] <= known], other[other["round"] > known]))
    before, after = (
        bs.stats.win_chances(rows, season(HISTORY, rows) if in_history else HISTORY, finishes=500)
        for rows in (game, changed)
    )
    pd.testing.assert_frame_equal(
        after.loc[:known, before.columns], before.loc[:known], check_exact=True
    )
    assert (after.loc[:known, "A joiner"] == 0).all()
    assert after.sum(axis=1).tolist() == pytest.approx([1] * 6)


def test_a_game_under_way_has_the_rows_that_it_will_keep():
    game = simulate([0.5] * 4, 1, hands=range(1, 7), seed=3).assign(game="x")
    so_far = game[game["round"] <= 4].assign(finished=False)
    live = bs.stats.win_chances(so_far, HISTORY, upcoming=[5, 6])
    pd.testing.assert_frame_equal(live, bs.stats.win_chances(game, HISTORY).loc[:4])


def test_the_last_row_is_the_result_and_a_leaver_has_no_chance():
    chances = bs.stats.win_chances(sheet(Anna=[9, 1, 0], Bram=[0, 9, 1], Cas=[30, None, None]))
    assert chances.loc[3].tolist() == [0.5, 0.5, 0]
    assert chances.loc[2, "Cas"] == 0 < chances.loc[1, "Cas"]


def test_a_lead_that_the_rule_cannot_undo_is_certain():
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[3, 1]))
    game.record([3, 1], [3, 0])  # 18 ahead, and one card swings 14 at most
    assert bs.stats.win_chances(game.rounds, upcoming=[1]).loc[1, "Anna"] == 1
    assert bs.stats.win_chances(game.rounds, upcoming=[20]).loc[1, "Anna"] < 0.95


def test_a_first_game_allows_for_a_miss_with_one_card():
    game = bs.Game(["Anna", "Bram", "Cas"], bs.Rules("10 / 0", [2, 1]))
    game.record([1, 1, 1], [1, 1, 0])
    game.adjust("Bram", -1)
    # Bram wins if he makes his bid and Anna misses hers. Real tables make 76 to 80% of these.
    assert bs.stats.win_chances(game).loc[1, "Bram"] == pytest.approx(0.78 * 0.22, abs=0.04)


def test_chances_match_an_exact_count_where_rounds_are_coin_tosses():
    rng = np.random.default_rng(0)
    history = sheets(rng.choice([0, 10], (80, 2, 20)))
    game = sheet(A=[10, 0, 0], B=[0, 0, 0])
    # B overtakes by gaining twice (1 in 16), and draws level by gaining once (4 in 16).
    assert bs.stats.win_chances(game, history).loc[1, "B"] == pytest.approx(3 / 16, abs=0.025)


def test_the_stronger_of_two_level_players_is_the_favourite():
    history = simulate([0.35, 0.5, 0.5, 0.75], 40)
    chances = bs.stats.win_chances(sheet(P0=[10], P3=[10]), history, upcoming=[5] * 8)
    assert chances.loc[1, "P3"] > 0.8


def test_a_first_game_has_chances_before_its_first_round():
    game = bs.Game(["Anna", "Bram", "Cas"], bs.Rules(max_cards=5))
    totals = {"Anna": 0, "Bram": 0, "Cas": 20}
    chances = Forecaster().chances(game.rounds, totals, game.upcoming, scoring=bs.Scoring())
    assert chances["Anna"] == pytest.approx(chances["Bram"], abs=0.02)
    assert 0.5 < chances["Cas"] < 0.9


def test_a_game_knows_its_rounds_to_come_and_its_frame_is_refused_without_them():
    game = bs.Game(["Anna", "Bram"], bs.Rules(max_cards=8))
    assert bs.stats.win_chances(game).empty
    game.record([1, 1], [1, 0])
    chances = bs.stats.win_chances(game)
    assert 0.5 < chances.loc[1, "Anna"] < 0.85
    told = bs.stats.win_chances(game.rounds, upcoming=game.upcoming)
    pd.testing.assert_frame_equal(chances, told)
    assert bs.stats.turning_round(game).index.tolist() == ["Anna"]
    assert [line.get_ydata()[0] for line in bs.plots.win_chances(game).lines] == [*chances.loc[1]]
    with pytest.raises(ValueError, match="upcoming="):
        bs.stats.win_chances(game.rounds)
    game.abandon()
    with pytest.raises(ValueError, match="not finished"):
        bs.stats.win_chances(game)


def test_a_game_knows_that_its_last_round_cannot_double():
    rules = bs.Rules("10+2t / -2d / double hearts", [3, 1], trumps=["clubs"])
    game = bs.Game(["Anna", "Bram"], rules)
    game.record([3, 1], [3, 0])  # 18 ahead, and one card swings 14, or 28 with hearts
    assert bs.stats.win_chances(game).loc[1, "Anna"] == 1
    assert bs.stats.win_chances(game.rounds, upcoming=[1]).loc[1, "Anna"] < 1


def test_players_who_take_points_from_each_other_swing_further():
    rng = np.random.default_rng(0)
    first = rng.integers(2, size=(80, 1, 20))
    history = sheets(10 * np.concatenate([first, 1 - first], axis=1))
    # B overtakes by winning two of three rounds, where independent tosses would give 11 in 32.
    chances = bs.stats.win_chances(sheet(A=[5, 0, 0, 0], B=[0, 0, 0, 0]), history)
    assert chances.loc[1, "B"] == pytest.approx(1 / 2, abs=0.06)


def test_a_club_that_has_raised_its_stakes_is_foretold_by_those():
    rng = np.random.default_rng(0)
    stakes = np.repeat([10, 30], [60, 40])[:, None, None]
    history = sheets(stakes * rng.integers(2, size=(100, 2, 20)))
    # From 25 behind, B wins by gaining once or twice at the new stakes: 5 times in 16. At the old
    # ones B cannot win.
    chances = bs.stats.win_chances(sheet(A=[25, 0, 0], B=[0, 0, 0]), history)
    assert chances.loc[1, "B"] == pytest.approx(5 / 16, abs=0.06)


@pytest.mark.parametrize("days", [(0.5, 0.5), (0.3, 0.7)], ids=["steady", "good and bad days"])
def test_a_lead_is_worth_more_where_players_have_good_and_bad_days(days):
    rng = np.random.default_rng(0)
    tosses = rng.random((150, 2, 20)) < rng.choice(days, (150, 2, 1))
    history = sheets(10 * tosses)
    tonight = sheet(A=[10, 10, 10, 0], B=[10, 0, 0, 0])
    chances = bs.stats.win_chances(tonight, history, upcoming=[5] * 16)

    def still_won(so_far):  # by Bayes' rule: the chance of each number of the 16 tosses to come
        ways = binom.pmf(so_far, 4, days) @ binom.pmf(np.arange(17), 16, np.c_[list(days)])
        return ways / ways.sum()

    lead = 2 + np.subtract.outer(np.arange(17), np.arange(17))
    exact = still_won(3) @ ((1 + np.sign(lead)) / 2) @ still_won(1)
    assert chances.loc[4, "A"] == pytest.approx(exact, abs=0.05)


def test_the_game_turns_where_the_winner_became_favourite_for_good():
    chances = pd.DataFrame(
        {"Anna": [0.6, 0.3, 0.7, 1], "Bram": [0.4, 0.7, 0.3, 0]}, index=[1, 2, 3, 4]
    )
    turn = bs.stats.turning_round(chances)
    assert turn.to_dict("index") == {"Anna": {"round": 3, "before": 0.3, "after": 0.7}}


def losses(rounds):
    pairs, chances = backtest(rounds, finishes=2000)
    errors = chances[["ours", "baseline"]].sub(chances["happened"], axis=0) ** 2
    brier = errors.groupby([chances["game"], chances["round"]]).sum().mean()
    return -np.log(pairs[["ours", "baseline"]]).mean(), brier


@pytest.mark.slow
def test_the_real_club_is_foretold_as_well_as_by_the_baselines():
    log_loss, brier = losses(weekly_club(real("games/weekly-club.csv")))
    assert log_loss["baseline"] == pytest.approx(0.677, abs=0.001)  # as others have measured them
    assert brier["baseline"] == pytest.approx(0.682, abs=0.005)
    assert 0.66 < log_loss["ours"] < log_loss["baseline"] + 0.003
    assert 0.65 < brier["ours"] < brier["baseline"] + 0.010


@pytest.mark.slow
def test_where_the_hand_sets_the_stakes_pooled_draws_are_beaten():
    _, brier = losses(simulate([0.55] * 4, 50, hands=[12, 9, 6, 3, 1], stakes=True))
    assert brier["ours"] < brier["baseline"] - 0.02


@pytest.mark.slow
def test_favourites_win_as_often_as_they_are_given_where_the_stakes_rise():
    rng, said, won = np.random.default_rng(0), [], []
    club = simulate(rng.normal(0.6, 0.06, 8), 360, table=6, hands=[5] * 5, seed=1)
    number = pd.factorize(club["game"])[0]
    stakes = np.minimum(1 + number / 20, 4)  # the last 300 games are each the next of the first 60
    club = added_up(club.assign(points=(club["points"] * stakes).round(), scoring=None))
    forecaster = Forecaster(club[number < 60])
    for _, game in club[number >= 60].groupby("game"):
        so_far, ends = game[game["round"] <= 3], game[game["round"] == 5].set_index("player")
        totals = so_far.groupby("player")["total"].last().to_dict()
        chances = forecaster.chances(so_far, totals, [5, 5], scoring=None, finishes=500)
        first = ends["total"] == ends["total"].max()
        said.append(max(chances.values()))
        won.append(first[max(chances, key=chances.get)] / first.sum())
    assert np.mean(won) == pytest.approx(np.mean(said), abs=0.06)


def test_players_may_have_the_names_of_columns():
    chances = bs.stats.win_chances(sheet(player=[10, 10], round=[-2, -2]))
    assert bs.stats.turning_round(chances).index.tolist() == ["player"]
