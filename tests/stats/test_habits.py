"""`python -m benchmarks models` runs the same studies on more clubs."""

import numpy as np
import pytest

import boerenstats as bs
from tests.real import real
from tests.stats.clubs import season, simulate, weekly_club, with_habit


def found(rounds):
    return bs.stats.habits(rounds)[["player", "situation"]].to_numpy().tolist()


@pytest.mark.slow
def test_a_club_without_habits_is_told_of_one_at_most_once_in_ten():
    clubs = (simulate(np.linspace(0.35, 0.8, 6), 80, seed=seed) for seed in range(150))
    assert np.mean([bool(found(club)) for club in clubs]) <= 0.1


@pytest.mark.slow
@pytest.mark.parametrize("cards", [6, 8])
def test_twenty_points_with_big_hands_are_found_three_times_in_four(cards):
    clubs = (simulate([0.6] * 4, 80, seed=seed) for seed in range(60))
    habits = (found(with_habit(club, club["cards"] >= cards, -0.2)) for club in clubs)
    assert np.mean([["P0", "big_hands"] in each for each in habits]) >= 0.75


@pytest.mark.parametrize(
    ("situation", "rows", "players"),
    [
        ("big_hands", "cards >= 6", 2),
        ("big_hands", "cards >= 6", 4),
        ("small_hands", "cards <= 4", 4),
        ("dealing", "dealer", 4),
        ("bidding_first", "position == 1", 4),
    ],
)
def test_a_habit_is_put_down_to_its_player_and_its_situation_alone(situation, rows, players):
    club = simulate([0.6] * players, 600, table=players, hands=[*range(1, 11), 4])
    table = bs.stats.habits(with_habit(club, club.eval(rows), -0.3))
    assert table[["player", "situation"]].to_numpy().tolist() == [["P0", situation]]
    assert table["low"][0] < -0.3 < table["high"][0]
    assert (table["hit_rate"][0], table["expected"][0]) == pytest.approx((0.3, 0.6), abs=0.05)


def test_late_in_the_game_counts_only_where_the_hands_cannot_explain_it():
    club = simulate([0.6] * 4, 300, hands=[1, 2, 3, 4, 5, 5, 4, 3, 2, 1])
    assert found(with_habit(club, club["round"] >= 8, -0.3)) == [["P0", "late"]]


def test_what_the_whole_club_does_is_nobodys_habit():
    club = simulate([0.5, 0.6, 0.8, 0.95], 1000)
    for player in club["player"].unique():
        club = with_habit(club, club["cards"] >= 6, -0.25, player=player)
    assert found(club) == []


def test_the_sentences_give_the_size_and_its_interval():
    club = simulate([0.6] * 4, 200)
    table = bs.stats.habits(with_habit(club, club["cards"] >= 6, -0.2))
    table.loc[0, ["hit_rate", "expected", "size", "low", "high"]] = 0.4, 0.6, -0.2, -0.31, -0.09
    assert bs.stats.habit_sentences(table) == [
        "With 6 cards or more, P0 makes 40% of 1,000 bids, where their other bids and the club "
        "suggest 60%: 20 fewer in a hundred (from 9 to 31)."
    ]
    assert bs.stats.habit_sentences(table.iloc[:0], language="nl") == ["Er valt niets op."]


def test_nothing_stands_out_in_the_real_club():
    assert found(weekly_club(real("games/weekly-club.csv"))) == []


def test_getting_better_while_the_hands_grow_is_no_habit():
    then = simulate([0.3, 0.6, 0.6, 0.6], 200, hands=[1, 2, 3, 4, 5])
    now = simulate([0.7, 0.6, 0.6, 0.6], 200, seed=1).assign(date="2030-01-01")
    assert found(season(then, now.assign(game="later " + now["game"]))) == []


def test_too_few_bids_are_said_to_be_too_few():
    table = bs.stats.habits(simulate([0.5] * 4, 3))
    assert bs.stats.habit_sentences(table) == ["There are too few bids to tell."]
