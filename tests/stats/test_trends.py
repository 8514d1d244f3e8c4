import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from tests.real import real
from tests.stats.clubs import added_up, season, sheet, simulate, true_ratings, weekly_club

RATES = [0.35, 0.5, 0.5, 0.6, 0.75]


def improving(seed):
    """P0 makes 35% of their bids in 2020 and 65% in 2021. The others stay at 50%."""
    years = [
        simulate([rate, 0.5, 0.5, 0.5], 40, seed=2 * seed + n)
        for n, rate in enumerate([0.35, 0.65])
    ]
    return season(
        years[0],
        years[1].assign(
            game="later " + years[1]["game"], date=years[1]["date"] + pd.DateOffset(years=1)
        ),
    )


def test_form_is_flat_and_true_for_a_steady_player():
    tables = [bs.stats.form(simulate(RATES, 60, seed=seed), players=["P4"]) for seed in range(25)]
    first, last = np.mean([table["form"].iloc[[14, -1]] for table in tables], axis=0)
    truth = true_ratings(RATES)["P4"]
    assert (first, last) == pytest.approx((truth, truth), abs=0.35)
    every = pd.concat(tables).dropna(subset="low")
    assert ((every["low"] < truth) & (truth < every["high"])).mean() > 0.9


@pytest.mark.parametrize("known", [1, 4, 25])
def test_later_games_leave_earlier_form_as_it_was(known):
    rounds = simulate(RATES, 40)
    later = rounds["date"] > rounds["date"].unique()[known - 1]
    rounds = added_up(rounds.assign(points=rounds["points"] * np.where(later, 3, 1)))
    then, now = bs.stats.form(rounds[~later]), bs.stats.form(rounds)
    pd.testing.assert_frame_equal(then, now[now["played"] <= known])


@pytest.mark.slow
def test_a_rise_shows_after_it_began_and_not_before():
    lines = [bs.stats.form(improving(seed), players=["P0"])["form"] for seed in range(30)]
    before = true_ratings([0.35, 0.5, 0.5, 0.5])["P0"]
    after = true_ratings([0.35, 0.65])["P1"]  # over both years, all four average 50%
    assert np.mean(lines, axis=0)[[20, 39, 79]] == pytest.approx([before, before, after], abs=0.5)


def test_form_is_the_mean_of_the_latest_games():
    # A duel won by 2 points puts the winner 1 above the average of the two.
    leads = [1, 1, -1, -1, -1]
    games = [sheet(str(n), Anna=[lead], **{f"P{n}": [-lead]}) for n, lead in enumerate(leads)]
    table = bs.stats.form(season(*games, sheet("5", Bram=[1], Cas=[-1])), window=3)
    anna = table[table["player"] == "Anna"]
    assert anna["played"].tolist() == [1, 2, 3, 4, 5]
    assert anna["games"].tolist() == [1, 2, 3, 3, 3]
    assert anna["form"].tolist() == pytest.approx([1, 1, 1 / 3, -1 / 3, -1])


def has_changed(rounds):
    table = bs.stats.form_change(rounds)
    return ((table["low"] > 0) | (table["high"] < 0)).any()


@pytest.mark.slow
def test_a_club_of_steady_players_is_seldom_told_of_a_change():
    rates = np.linspace(0.4, 0.7, 8)
    assert np.mean([has_changed(simulate(rates, 40, seed=seed)) for seed in range(100)]) <= 0.08


@pytest.mark.slow
def test_the_real_club_with_its_games_shuffled_is_seldom_told_of_a_change():
    rounds, rng = weekly_club(real("games/weekly-club.csv")), np.random.default_rng(0)
    days, game = pd.date_range("2020", periods=70).to_numpy(), pd.factorize(rounds["game"])[0]
    shuffled = (rounds.assign(date=rng.permutation(days)[game]) for _ in range(100))
    assert np.mean([has_changed(club) for club in shuffled]) <= 0.08


def test_the_change_between_two_periods_is_found_and_its_interval_holds():
    truth = true_ratings([0.65, 0.35]).diff().abs().iloc[-1]
    lines = [bs.stats.form_change(improving(seed), split="2021").loc["P0"] for seed in range(20)]
    table = pd.DataFrame(lines)
    assert table["change"].mean() == pytest.approx(truth, abs=0.3)
    assert ((table["low"] < truth) & (truth < table["high"])).sum() >= 17
    assert table[["games_before", "games_after"]].eq(40).all(axis=None)
    pd.testing.assert_series_equal(bs.stats.form_change(improving(0)).loc["P0"], lines[0])


def test_a_period_needs_dates_and_games():
    assert bs.stats.form_change(improving(0), split="2030").empty
    with pytest.raises(ValueError, match="needs the column 'date'"):
        bs.stats.form_change(improving(0).assign(date=None), split="2021")
