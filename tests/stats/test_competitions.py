import itertools
import random
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.competitions.scheme import oddities, scheme_in_words, unfairness
from boerenstats.stats.competition_words import lines_of
from boerenstats.stats.competitions import Table
from boerenstats.text import Words
from tests.real import real
from tests.stats.clubs import ragged, season, sheet, weekly_club
from tests.stats.seasons import calibration, forecasts, frame_of, standings_by_hand

GAMES = st.dictionaries(st.sampled_from("ABCDE"), st.integers(-1, 2), min_size=2)
EVENINGS = st.lists(st.lists(GAMES, min_size=1, max_size=2), min_size=1, max_size=5)
POINTS = [[10, 7, 5, 3, 2, 1], [2, 1], [1.5, 0.5, -1], "total", "wins", "beaten", "share"]
SCHEMES = st.builds(
    bs.Scheme,
    st.sampled_from(POINTS),
    st.none() | st.integers(1, 3),
    st.integers(0, 3),
    st.sampled_from([None, 0, 0.5, -1]),
    st.booleans(),
)


@pytest.mark.parametrize(
    ("scheme", "first_three"),
    [
        (bs.Scheme(), {"Hanna": 223.5, "Daan": 192.5, "Cas": 138}),
        (bs.Scheme(best=10), {"Daan": 91, "Cas": 89, "Hanna": 83.5}),
        (bs.Scheme(minimum=10, mean=True), {"Hanna": 5.321, "Els": 4.881, "Daan": 4.375}),
        (
            bs.Scheme("total", best=6, minimum=6, mean=True),
            {"Cas": 145.833, "Hanna": 143.333, "Gijs": 138.833},
        ),
    ],
)
def test_the_weekly_clubs_2025_has_its_known_standings(scheme, first_three):
    year = bs.stats.select(weekly_club(real("games/weekly-club.csv")), since="2025", until="2025")
    top = bs.stats.competition(year, scheme).head(3)
    assert list(top["points"].round(3).items()) == list(first_three.items())
    assert top["place"].tolist() == [1, 2, 3]


@settings(max_examples=30)
@given(EVENINGS, SCHEMES)
def test_the_standings_are_those_of_a_count_by_hand(evenings, scheme):
    table, expected = bs.stats.competition(frame_of(evenings), scheme), {}
    for player, (place, points, games, wins) in standings_by_hand(evenings, scheme).items():
        expected[player] = {
            "place": place,
            "points": pytest.approx(points),
            "games": games,
            "wins": wins,
        }
    assert table.to_dict("index") == expected
    assert table["place"].fillna(99).is_monotonic_increasing


def test_dropped_results_and_moves_are_those_of_a_worked_example():
    evenings = [[{"A": 3, "B": 2, "C": 1}], [{"B": 3, "C": 2, "A": 1}], [{"C": 2, "B": 1}]]
    table = Table(frame_of(evenings), bs.Scheme([5, 3, 1], best=2))
    dropped = table.results[~table.results["counted"]]
    assert dropped[["evening", "player"]].values.tolist() == [[0, "C"], [2, "B"]]
    lines = [(x.player, x.points, x.move, x.gain) for x in lines_of(table, Words("en"))]
    # B and C are level on points and wins; B's totals are 6 and C's 5.
    assert lines == [("B", "8", 0, ""), ("C", "8", 1, "+4"), ("A", "6", -1, "")]


def test_means_that_differ_are_shown_to_differ():
    evenings = [[{"A": 5321, "B": 5319, "C": 1}], *[[{"A": 0, "B": 0, "C": 0}]] * 999]
    lines = lines_of(Table(frame_of(evenings), bs.Scheme("total", mean=True)), Words("nl"))
    assert [line.points for line in lines] == ["5,321", "5,319", "0,001"]


def test_whoever_left_has_no_result_but_is_not_dropped_from_the_list():
    table = bs.stats.competition(sheet(A=[1, 1], B=[0, 0], C=[9, None]), bs.Scheme([2, 1]))
    assert table.loc["C"].tolist() == [pd.NA, 0, 0, 0]
    assert table["points"].to_dict() == {"A": 2, "B": 1, "C": 0}


def test_each_undated_game_is_an_evening_and_an_unfinished_one_is_none():
    stopped = sheet("3", finished=False, A=[1], D=[0])
    rounds = season(sheet("1", A=[1], B=[0]), sheet("2", A=[1], C=[0]), stopped)
    table = bs.stats.competition(rounds, bs.Scheme([5, 3], absent=1))
    assert table["points"].to_dict() == {"A": 10, "B": 4, "C": 4}


def test_a_final_decides_the_first_places_and_gives_no_points():
    rounds = frame_of([[{"A": 9, "B": 5, "C": 1}], [{"A": 1, "B": 2}]])
    rounds = rounds.assign(session=[1, 1, 1, 2, 2], final=[False] * 3 + [True] * 2)
    table = bs.stats.competition(rounds, bs.Scheme([3, 2, 1], absent=0.5))
    assert table["points"].to_dict() == {"B": 2, "A": 3, "C": 1}
    assert table["place"].to_dict() == {"B": 1, "A": 2, "C": 3}
    assert bs.stats.title_chances(rounds, None, 3)["chance"].to_dict() == {"B": 1, "A": 0, "C": 0}


@pytest.mark.parametrize(
    "name", ["no games", "all tied", "unfinished", "mixed rules", "forty players"]
)
def test_an_awkward_frame_has_standings_and_chances(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", bs.BoerenstatsWarning)
        for scheme in (bs.Scheme(absent=1, best=2), bs.Scheme("total", mean=True)):
            table = bs.stats.competition(ragged()[name], scheme)
            chances = bs.stats.title_chances(ragged()[name], scheme, 2)
            assert sorted(chances.index) == sorted(table.index)
            assert chances["chance"].sum() == pytest.approx(min(len(table), 1))


# The scheme


@pytest.mark.parametrize(
    ("points", "cause"),
    [([], "first place"), ([0, 0], "first place"), ([1, 2, 3], "Place 2 would get more")],
)
def test_points_that_cannot_work_are_refused_with_the_cause(points, cause):
    with pytest.raises(bs.RuleError, match=cause):
        bs.Scheme(points)


def test_a_scheme_is_a_value_that_explains_itself():
    scheme = bs.Scheme(np.array([3, 1.5]), best=4, minimum=2, absent=0.5, mean=True)
    assert eval(repr(scheme), {"Scheme": bs.Scheme}) == scheme
    assert len({scheme, bs.Scheme([3, 1.5], 4, 2, 0.5, True)}) == 1
    assert scheme_in_words(scheme, Words("nl")) == (
        "Elk spel geeft 3 en 1,5 punten naar plaats. Een gemiste avond geeft 0,5. Het gemiddelde"
        " van de beste 4 resultaten beslist. Voor een plaats zijn 2 spellen nodig."
    )
    assert "staying at home" in oddities(bs.Scheme("wins", absent=1))[0]


def test_only_the_share_is_fair_between_tables_of_four_and_five():
    # By place an average player gets 25/4 against 27/5, and beats 1.5 opponents against 2.
    assert "at a table of 4 than at one of 5" in unfairness(bs.Scheme(), [5, 4])
    assert "at a table of 5 than at one of 4" in unfairness(bs.Scheme("beaten"), [5, 4])
    assert unfairness(bs.Scheme("total"), [5, 4])
    assert unfairness(bs.Scheme("share"), [5, 4]) is None
    assert unfairness(bs.Scheme(), [5, 5]) is None


# The title


def outcomes(players):
    """Games that are as good or as bad for each of these as a game can be, and all between.

    Whoever is there comes first or last at a full table of strangers, by a huge margin or not.
    """
    strangers = {f"stranger {n}": n for n in range(12)}
    for totals in itertools.product([None, -900, 900], repeat=len(players)):
        there = {p: t + n for n, (p, t) in enumerate(zip(players, totals, strict=True)) if t}
        yield dict(list((there | strangers).items())[:12])
    for first, last in itertools.permutations(players, 2):
        yield {first: 900, last: -900}
        yield {first: 900, "stranger 0": 0, last: -900}


def can_be_caught(evenings, scheme, leader, left):
    for future in itertools.combinations_with_replacement(list(outcomes("ABN")), left):
        seasons = [[*evenings, *([game] for game in future)]]
        for at, tonight in enumerate(future if scheme.absent is not None else ()):
            later = future[:at] + future[at + 1 :]
            seasons.append([*evenings[:-1], [*evenings[-1], tonight], *([game] for game in later)])
        for final in (standings_by_hand(played, scheme) for played in seasons):
            if [player for player, line in final.items() if line[0] == 1] != [leader]:
                return True
    return False


@pytest.mark.slow
@settings(max_examples=150)
@given(EVENINGS, SCHEMES)
def test_so_are_those_of_many_more_seasons(evenings, scheme):
    test_the_standings_are_those_of_a_count_by_hand.hypothesis.inner_test(evenings, scheme)


MORE_SCHEMES = [pytest.param(p, marks=pytest.mark.slow) for p in ([3, 2, 1], "wins", "share")]


@pytest.mark.parametrize("points", [[2, 1, -1], *MORE_SCHEMES], ids=str)
def test_cannot_be_caught_is_said_exactly_when_no_future_catches(points):
    rng, said = random.Random(1), []
    for _ in range(25):
        games = [{"A": rng.randint(1, 6), "B": 2} for _ in range(rng.randint(1, 7))]
        evenings, left = [[game] for game in games], rng.choice([0, 1, 1, 2])
        options = rng.choice([None, 3]), rng.choice([0, 3]), rng.choice([None, 0.5])
        scheme = bs.Scheme(points, *options, mean=rng.random() < 0.3)
        chances = bs.stats.title_chances(frame_of(evenings), scheme, left)
        for player, certain in chances["certain"].items():
            assert certain != can_be_caught(evenings, scheme, player, left), (games, scheme, left)
        assert chances["possible"][chances["chance"] > 0].all()
        said.append(chances["certain"].any())
    assert 5 <= sum(said) <= 20


def test_a_leader_who_comes_late_loses_the_points_for_being_absent():
    # A has 10 + 10 + 3 and B 3 + 3 + 5. If A is last in another game tonight, B passes: 21 to 20.
    evenings = [[{"A": 1, "C": 0}], [{"A": 1, "C": 0}], [{"B": 1, "C": 1}]]
    scheme = bs.Scheme([10], absent=3)
    assert can_be_caught(evenings, scheme, "A", 1)
    assert not bs.stats.title_chances(frame_of(evenings), scheme, 1)["certain"].any()


def test_totals_have_no_bound_so_no_lead_in_them_is_certain():
    chances = bs.stats.title_chances(frame_of([[{"A": 900, "B": 0}]] * 9), bs.Scheme("total"), 1)
    assert not chances["certain"].any()


def test_someone_who_seldom_comes_has_less_chance_from_the_same_points():
    rare = [[{"A": 1, "C": 0}]] * 2
    usual = [[{"B": 1, "C": 0}]] * 2 + [[{"B": 0, "D": 0, f"guest {n}": 1}] for n in range(12)]
    chance = bs.stats.title_chances(frame_of(rare + usual), bs.Scheme("wins"), 12)["chance"]
    assert chance["B"] > 2 * chance["A"]


@pytest.mark.slow
@pytest.mark.parametrize("scheme", [bs.Scheme(), bs.Scheme("total", 6, 6, mean=True)], ids=repr)
def test_title_chances_come_true_as_often_as_they_say(scheme):
    forecast = forecasts(scheme, 200)
    bands = calibration(forecast)
    error = np.sqrt(bands["said"] * (1 - bands["said"]) / bands["count"])
    assert (abs(bands["came_true"] - bands["said"]) < 3 * error + 0.01).all(), bands
    assert (forecast["won"][forecast["certain"]] == 1).all()
