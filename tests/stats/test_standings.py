import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from tests.stats.clubs import played, season, sheet, simulate


def test_a_tie_for_first_gives_places_1_1_3_and_two_wins():
    rounds = sheet(Anna=[10], Bram=[10], Cas=[4])
    assert bs.stats.results(rounds)["place"].tolist() == [1, 1, 3]
    table = bs.stats.leaderboard(rounds)
    assert table["wins"].to_dict() == {"Anna": 1, "Bram": 1, "Cas": 0}
    assert table["beaten"].tolist() == [0.75, 0.75, 0]
    assert table["par_wins"].tolist() == pytest.approx([2 / 3] * 3)


def test_whoever_left_gets_no_place_even_when_ahead():
    table = bs.stats.leaderboard(sheet(Anna=[50, None], Bram=[1, 2], Cas=[None, 1]))
    assert table["games"].to_dict() == {"Bram": 1, "Cas": 1, "Anna": 0}
    assert table["wins"].to_dict() == {"Bram": 1, "Cas": 0, "Anna": 0}


def test_an_unfinished_game_counts_for_accuracy_only():
    whole = played(["Anna", "Bram"], ([1, 1], [1, 0]))
    broken = played(["Anna", "Bram"], ([0, 0], [1, 0])).assign(finished=False)
    anna = bs.stats.leaderboard(season(whole, broken)).loc["Anna"]
    assert anna[["games", "wins", "points_per_round", "bids", "hit_rate"]].tolist() == [
        1,
        1,
        12,
        2,
        0.5,
    ]


def test_a_hit_rate_that_is_not_known_is_not_zero():
    assert bs.stats.leaderboard(sheet(Anna=[1], Bram=[2]))["hit_rate"].isna().all()


def test_a_starting_score_is_no_points_a_round():
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    game.join("Cas", start=100)
    game.record([1, 0, 0], [1, 0, 0])
    assert bs.stats.leaderboard(game.rounds).loc["Cas", "points_per_round"] == 10


def test_the_middle_of_any_table_under_any_rule_is_worth_the_same():
    small = sheet("a", Anna=[2], X=[1], Y=[3])
    large = sheet("b", Bram=[200, 0], V=[0, 0], W=[100, 0], X=[300, 0], Y=[400, 0])
    assert bs.stats.leaderboard(season(small, large)).loc[["Anna", "Bram"], "beaten"].tolist() == [
        0.5,
        0.5,
    ]


def test_form_is_the_last_five_games_by_date():
    games = [
        sheet(f"g{d}", date=f"2025-01-0{d}", Anna=[d], Bram=[3]) for d in (9, 8, 7, 6, 1, 2, 3)
    ]
    assert bs.stats.leaderboard(season(*games)).loc["Anna", "form"] == 4.5 / 5


def test_one_lucky_evening_does_not_top_the_leaderboard():
    rounds = season(simulate([0.5] * 4, 10), sheet(Guest=[99], P0=[0], P1=[0]))
    table = bs.stats.leaderboard(rounds)
    assert table.index[table["provisional"]].tolist() == [table.index[-1]] == ["Guest"]


def test_of_equal_shares_the_one_with_more_wins_comes_first():
    others = {f"P{n}": [2 * n] for n in range(5)}
    # Of five opponents Anna beats 1 and 5, and Bram 2 and 4. In floats 0.4 + 0.8 is the larger.
    totals = [("Anna", 1), ("Anna", 9), ("Bram", 3), ("Bram", 7)]
    games = (sheet(f"{name}{total}", **{name: [total]}, **others) for name, total in totals)
    table = bs.stats.leaderboard(season(*games), players=["Anna", "Bram"])
    assert table.index.tolist() == ["Anna", "Bram"]


def test_a_game_that_is_there_twice_is_refused():
    game = sheet(Anna=[1], Bram=[2])
    with pytest.raises(ValueError, match="two rows in round 1 of game 'g'"):
        bs.stats.leaderboard(season(game, game))


tables = st.dictionaries(st.sampled_from("ABCDE"), st.integers(-2, 2), min_size=2)


@settings(max_examples=15)
@given(st.lists(tables, min_size=1, max_size=6))
def test_places_and_meetings_are_those_counted_one_by_one(games):
    sheets = (sheet(f"g{n}", **{p: [t] for p, t in game.items()}) for n, game in enumerate(games))
    rounds = season(*sheets).sample(frac=1, random_state=0)
    for player, line in bs.stats.leaderboard(rounds).iterrows():
        places = [1 + sum(t > g[player] for t in g.values()) for g in games if player in g]
        assert (line["games"], line["wins"]) == (len(places), places.count(1))
        assert line["mean_place"] == pytest.approx(sum(places) / len(places))
    for (a, b), line in bs.stats.head_to_head(rounds).iterrows():
        leads = pd.Series([g[a] - g[b] for g in games if a in g and b in g])
        counted = [(leads > 0).sum(), (leads == 0).sum(), (leads < 0).sum()]
        assert line[["wins", "ties", "losses"]].tolist() == counted


def test_a_nemesis_takes_more_than_one_defeat_to_displace():
    feud = [sheet(f"g{n}", Anna=[n], Bram=[8]) for n in range(10)]
    table = bs.stats.head_to_head(season(*feud, sheet(Anna=[0], Cas=[1])))
    assert table.index[table["nemesis"]].tolist() == [("Anna", "Bram")]


@pytest.mark.parametrize("ranking", [bs.stats.leaderboard, bs.stats.ratings])
def test_a_guest_stays_provisional_when_asked_for_alone(ranking):
    regulars = [sheet(f"g{n}", Anna=[10], Bram=[-2]) for n in range(6)]
    rounds = season(*regulars, sheet(Anna=[-2], Guest=[12]))
    assert ranking(rounds, players=["Guest"])["provisional"].tolist() == [True]


@pytest.mark.parametrize(
    ("wins", "losses", "found"), [(0, 1, 0), (0, 2, 0), (0, 3, 1), (1, 5, 1), (12, 14, 0)]
)
def test_a_nemesis_takes_a_clear_record(wins, losses, found):
    leads = [1] * wins + [-1] * losses
    rounds = season(*(sheet(f"g{n}", Anna=[lead], Bram=[0]) for n, lead in enumerate(leads)))
    assert bs.stats.head_to_head(rounds)["nemesis"].sum() == found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rates", "table", "games"), [([0.55] * 10, 8, 20), (np.linspace(0.45, 0.65, 8), 4, 30)]
)
def test_the_leaderboards_interval_holds_the_truth_95_times_in_100(rates, table, games):
    truth = bs.stats.leaderboard(simulate(rates, 5000, table=table, seed=999))["beaten"]
    boards = pd.concat(
        bs.stats.leaderboard(simulate(rates, games, table=table, seed=seed)) for seed in range(100)
    )
    held = truth[boards.index].between(boards["low"], boards["high"])
    assert 0.93 <= held.mean() <= 0.97


def test_points_a_round_are_those_of_the_most_played_rule():
    usual = [played(["Anna", "Bram"], ([1, 1], [1, 0])) for _ in range(2)]
    other = played(["Anna", "Cas"], ([1, 1], [1, 0]), scoring="wizard")
    points = bs.stats.leaderboard(season(*usual, other))["points_per_round"]
    assert points.dropna().to_dict() == {"Anna": 12, "Bram": -2}
