from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.competitions.seating import mixed, seating, table_sizes, with_fair_deal
from boerenstats.text import Words


def names(count):
    return [f"Player {number}" for number in range(count)]


def sessions_of(plan):
    by_table = plan.sort_values("seat").groupby(["session", "table"])["player"].agg(tuple)
    return [tuple(tables) for _, tables in by_table.groupby("session")]


def meetings(sessions):
    tables = (table for session in sessions for table in session)
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def repeats(sessions, power=1):
    return sum((count - 1) ** power for count in meetings(sessions).values())


def at_smaller(sessions):
    return Counter(p for s in sessions for t in s if len(t) < max(map(len, s)) for p in t)


def first_deals(sessions):
    return Counter(table[-1] for session in sessions for table in session)


def spread(counts, players):
    return max(counts[player] for player in players) - min(counts[player] for player in players)


def every_session(players, sizes):
    if not sizes:
        return {()}
    return {
        tuple(sorted([table, *rest]))
        for table in combinations(players, sizes[0])
        for rest in every_session([p for p in players if p not in table], sizes[1:])
    }


def test_a_plan_has_a_numbered_row_for_each_seat():
    plan = seating(names(7), sessions=2, table_size=4)
    assert list(plan) == ["session", "table", "seat", "player"]
    assert plan["session"].tolist() == [1] * 7 + [2] * 7
    assert plan["table"].tolist() == [1, 1, 1, 1, 2, 2, 2] * 2
    assert plan["seat"].tolist() == [1, 2, 3, 4, 1, 2, 3] * 2


def test_the_last_seat_deals_first_in_a_game():
    table = sessions_of(seating(names(4), sessions=1))[0][0]
    game = bs.Game(table)
    game.record([1, 0, 0, 0], [1, 0, 0, 0])
    assert game.rounds.query("dealer")["player"].tolist() == [table[-1]]


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(2, 12, [2]), (6, 5, [3, 3]), (14, 5, [5, 5, 4]), (16, 5, [4] * 4), (7, 3, [3, 2, 2])],
)
def test_there_are_as_few_tables_as_will_do(count, size, sizes):
    assert table_sizes(count, size) == sizes


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 15), marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("count", "size", "sessions", "least"),
    [(16, 4, 5, 0), (24, 4, 5, 0), (25, 5, 4, 0), (100, 5, 5, 0), (49, 7, 7, 0), (14, 5, 3, 15)],
)
def test_the_known_best_plans_are_reached(count, size, sessions, least, seeds):
    for seed in seeds:
        plan = sessions_of(seating(names(count), sessions, size, seed))
        assert repeats(plan) == least
        assert max(meetings(plan).values()) <= 2
        assert spread(first_deals(plan), names(count)) <= 1


@pytest.mark.parametrize(
    ("count", "sizes", "sessions"),
    [(4, [2, 2], 4), (5, [3, 2], 4), (6, [3, 3], 4), (7, [4, 3], 3), (7, [3, 2, 2], 3)],
)
def test_a_tiny_plan_is_as_good_as_the_best_of_all(count, sizes, sessions):
    def faults(plan):
        return repeats(plan, power=2), spread(at_smaller(plan), players)

    players = names(count)
    first, *_ = options = sorted(every_session(players, sizes))
    plans = ((first, *rest) for rest in combinations_with_replacement(options, sessions - 1))
    assert faults(sessions_of(seating(players, sessions, sizes[0]))) == min(map(faults, plans))


def test_after_people_came_and_went_the_plan_is_as_good_as_the_best_of_all():
    played = [(tuple("ABCX"), tuple("DEY")), (tuple("ADXY"), tuple("BCE"))]
    attending = ["ABCDEF", "ABCEFGH"]
    options = product(every_session(attending[0], [3, 3]), every_session(attending[1], [4, 3]))
    plan = mixed([list(present) for present in attending], 4, played, seed=0)
    assert repeats(played + plan, 2) == min(repeats([*played, *rest], 2) for rest in options)


@pytest.mark.parametrize(("count", "size", "sessions"), [(18, 4, 4), (99, 5, 10), (7, 3, 7)])
def test_the_smaller_tables_go_round_where_that_costs_nothing(count, size, sessions):
    plan = sessions_of(seating(names(count), sessions, size))
    assert spread(at_smaller(plan), names(count)) <= 1


def test_sessions_already_played_count_under_any_spelling():
    played = [(("x", "y", "c"), ("a", "b"))]
    for seed in range(5):
        [(larger, smaller)] = mixed([list("ABCDE")], 3, played, seed)
        assert not {"A", "B"} <= set(larger)
        assert len({"A", "B"} & set(smaller)) == 1  # both would meet again, at either table
        assert not {larger[-1], smaller[-1]} & {"B", "C"}


def test_a_fair_deal_keeps_the_tables_and_who_sits_beside_whom():
    played = [(tuple("DEA"), tuple("BFC"))]
    assert with_fair_deal((tuple("ABC"), tuple("DEF")), played) == (tuple("CAB"), tuple("DEF"))


def test_the_same_seed_gives_the_same_plan_in_whatever_order_the_names_come():
    plan = seating(names(18), 4, 4, seed=7)
    assert plan.equals(seating(names(18)[::-1], 4, 4, seed=7))
    assert not plan.equals(seating(names(18), 4, 4, seed=8))


@settings(max_examples=20, deadline=None)
@given(
    st.lists(st.sets(st.sampled_from("ABCDEFGH"), min_size=2).map(sorted), min_size=1, max_size=4),
    st.integers(3, 6),
    st.integers(0, 3),
    st.integers(0, 10**6),
)
def test_everyone_has_one_seat_and_no_other_dealers_are_fairer(attending, size, done, seed):
    def unevenness(dealers):
        return sum(count**2 for count in (first_deals(played) + Counter(dealers)).values())

    played = mixed(attending[:done], size, [], seed)
    plan = mixed(attending[done:], size, played, seed)
    for present, session in zip(attending, played + plan, strict=True):
        sizes = [len(table) for table in session]
        assert sorted(player for table in session for player in table) == present
        assert sizes == sorted(sizes, reverse=True)
        assert size >= sizes[0] >= sizes[-1] >= sizes[0] - 1
        assert (len(sizes) - 1) * size < len(present)
    tables = [table for session in plan for table in session]
    assert unevenness(first_deals(plan)) == min(map(unevenness, product(*tables)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            {"players": names(7), "table_size": 2},
            "With 7 players at tables of 2, someone sits alone",
        ),
        ({"players": ["Anna"]}, "at least 2 players, not 1"),
        ({"players": []}, "at least 2 players, not 0"),
        ({"players": names(101)}, "at most 100 players, not 101"),
        ({"players": ["Anna", "Bram", "anna"]}, "anna is already"),
        ({"players": "Anna"}, "list"),
        ({"sessions": 21}, "sessions must be from 1 to 20"),
        ({"table_size": 13}, "table_size must be from 2 to 12"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(bs.RuleError, match=cause) as refusal:
        seating(**{"players": names(8)} | arguments)
    assert Words("nl").say(refusal.value) != str(refusal.value)
