import pandas as pd
import pytest

import boerenstats as bs
from tests.real import real
from tests.stats.clubs import played, season, sheet, simulate, weekly_club


def given(rounds):
    table = bs.stats.awards(rounds)
    return {
        award: {line.player: (round(line.value, 3), line[3]) for line in lines.itertuples()}
        for award, lines in table.groupby("award")
    }


def weeks(count, *rounds, players=("Anna", "Bram")):
    return season(*(played(players, *rounds, date=f"2025-01-{n + 1:02}") for n in range(count)))


def test_a_worked_example():
    # Each game Anna makes 3, 3, 0, 0, 0, for 62. Bram makes 0, 0, 2, and twice takes 2 for 1.
    rounds = weeks(3, *[([3, 0], [3, 0])] * 2, ([0, 2], [0, 2]), *[([0, 1], [0, 2])] * 2)
    found = given(rounds)
    assert found["boldest"] == {"Anna": (1.0, 15)}  # 6 of her half of 12 tricks
    assert found["most_modest"] == {"Bram": (0.4, 15)}
    assert found["biggest_bid"] == {"Anna": (3, 15)}
    assert found["longest_run"] == {"Anna": (15, 15)}
    assert found["flawless"] == {"Anna": (3, 3)}
    assert found["best_game"] == {"Anna": (62, 3)}
    assert found["runner_up"] == {"Bram": (3, 3)}
    assert not {"comeback", "most_faithful", "most_improved"} & set(found)


def test_nothing_is_given_for_two_games_or_when_all_are_level():
    assert given(weeks(2, *[([3, 1], [3, 0])] * 10)) == {}
    assert given(weeks(6, *[([3, 3], [3, 3])] * 10)) == {}


def test_ties_share_an_award_and_points_alone_give_none_for_bids():
    games = [sheet(f"g{n}", date=f"2025-01-0{n}", A=[0, 30], B=[12, 0]) for n in range(1, 6)]
    rounds = season(*games, sheet("x", date="2025-01-01", A=[1], Guest=[0]))
    assert given(rounds) == {
        "best_game": {"A": (30, 6)},
        "comeback": {"A": (12, 6)},
        "runner_up": {"B": (5, 5)},
        "most_faithful": {"A": (5, 5), "B": (5, 5)},
    }
    assert "most_faithful" not in given(rounds.assign(date=pd.Timestamp("2025-12-26")))


def test_a_game_by_its_totals_counts_for_attendance_and_not_as_a_comeback():
    game = bs.Game(["Anna", "Cas"], date="2025-02-01")
    game.record_totals([5, 90])
    found = given(season(weeks(5, ([1, 1], [1, 0])), game.rounds))
    assert found["most_faithful"] == {"Anna": (6, 6)}
    assert (found["best_game"], "comeback" in found) == ({"Cas": (90, 1)}, False)


def test_points_under_another_rule_do_not_compete():
    odd = played(["Anna", "Bram"], ([0, 9], [0, 9]), scoring="wizard")
    assert given(season(weeks(3, ([1, 1], [1, 0])), odd))["best_game"] == {"Anna": (12, 3)}


def test_neither_easy_hands_nor_a_guests_lucky_evening_make_the_sharpest_bidder():
    hard = simulate([0.6, 0.4, 0.4, 0.4], 40, hands=[8, 9, 10])
    easy = simulate([0.8] * 4, 40, hands=[1, 1, 1]).replace({"P": "Q", "game-": "e"}, regex=True)
    guest = weeks(1, *[([2, 1], [2, 0])] * 20, players=("Guest", "P1"))
    assert list(given(season(hard, easy, guest))["sharpest_bidder"]) == ["P0"]


@pytest.mark.slow
def test_an_improvement_must_be_more_than_luck():
    steady = (simulate([0.5] * 8, 40, seed=seed) for seed in range(40))
    assert sum("most_improved" in given(rounds) for rounds in steady) <= 4


def test_a_real_improvement_is_awarded():
    later = simulate([0.8, 0.5, 0.5, 0.5], 15, seed=1)
    later = later.assign(game="later " + later["game"], date=later["date"] + pd.Timedelta(days=200))
    rounds = season(simulate([0.3, 0.5, 0.5, 0.5], 15), later)
    assert list(given(rounds)["most_improved"]) == ["P0"]


def test_a_tournament_of_three_sessions_gets_several():
    assert len(given(simulate([0.5] * 5, 3, table=5).assign(date="2025-12-26"))) >= 6


@pytest.mark.filterwarnings("error")
def test_the_weekly_club_gets_nothing_that_needs_tricks():
    found = given(weekly_club(real("games/weekly-club.csv")))
    assert found["longest_run"]["Hanna"][0] == 31
    assert "most_modest" not in found and len(found) >= 10
