import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from tests.stats.clubs import season, sheet, simulate, true_ratings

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
    first, last = np.mean([table["form"].iloc[[0, -1]] for table in tables], axis=0)
    truth = true_ratings(RATES)["P4"]
    assert (first, last) == pytest.approx((truth, truth), abs=0.35)
    every = pd.concat(tables)
    assert ((every["low"] < truth) & (truth < every["high"])).mean() > 0.9


def test_with_the_games_reversed_form_runs_backwards():
    rounds = improving(0)
    backwards = rounds.assign(date=rounds["date"].max() - (rounds["date"] - rounds["date"].min()))
    forth, back = (bs.stats.form(r, players=["P0"])["form"].tolist() for r in (rounds, backwards))
    assert forth == pytest.approx(back[::-1])
    assert forth[-1] > forth[0] + 2


def test_form_is_the_mean_of_the_nearest_games_and_ends_with_the_last():
    leads = [1, 1, -1, -1, -1]
    games = [sheet(str(n), Anna=[lead], Bram=[-lead]) for n, lead in enumerate(leads)]
    table = bs.stats.form(season(*games, sheet("5", Bram=[1], Cas=[-1])), window=3)
    anna = table[table["player"] == "Anna"]
    assert anna["played"].tolist() == [1, 2, 3, 4, 5]
    assert np.diff(anna["form"]) == pytest.approx([0, -4 / 3, -4 / 3, 0])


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
