import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.scoring.names import name_key
from boerenstats.stats.anonymous import initials
from boerenstats.stats.selecting import one_game, undated_left_out
from tests.stats.clubs import season, sheet

GAMES = season(
    sheet("undated", A=[1], B=[2]).assign(label="Family"),
    sheet("eve", date="2024-12-31", A=[1], B=[2], C=[3]),
    sheet("june", date="2025-06-30", A=[1, 1], B=[2, 2], C=[3, None]).assign(label="Family"),
)


@pytest.mark.parametrize(
    ("filters", "games", "undated"),
    [
        ({}, ["undated", "eve", "june"], 0),
        ({"since": "2025"}, ["june"], 1),
        ({"until": "2025-06"}, ["eve", "june"], 1),
        ({"since": "2024-12-31", "until": "2024-12-31"}, ["eve"], 1),
        ({"label": "family "}, ["undated", "june"], 0),
        ({"table_size": 3, "since": "2020"}, ["eve"], 0),
    ],
)
def test_filters_keep_whole_games_and_count_the_undated(filters, games, undated):
    assert bs.stats.select(GAMES, **filters).equals(GAMES[GAMES["game"].isin(games)])
    assert undated_left_out(GAMES, **filters) == undated


@given(st.lists(st.text("aAbß1 -'🎉", min_size=1).filter(name_key), unique_by=name_key))
def test_different_names_get_different_initials_in_any_order(names):
    short = initials(names)
    assert len({name_key(letters) for letters in short.values()}) == len(names)
    assert initials(names[::-1]) == short


def test_initials_change_nothing_but_the_names():
    rounds = sheet(**{"Jan-Willem": [1], "'t Hart": [2], "Zoë": [3]}).assign(game="57")
    assert bs.stats.with_initials(rounds).equals(rounds.assign(player=["JW", "TH", "Z"]))


def test_initials_leave_no_name_anywhere_in_a_frame():
    club = bs.Club()
    for game in ("Anna 40", "Bram 50"):
        club.add(sheet(game, date="2025-01-01", Anna=[len(club.games())], Bram=[5]), label=game)
    club.new_season("Anna's cup")
    rounds = club.rounds().assign(host="Bram", stake=2).set_index("player", drop=False)
    rounds.attrs["source"] = "Anna.xlsx"
    public = bs.stats.with_initials(rounds)
    shown = f"{public.to_csv()} {public.attrs}".lower()
    assert "anna" not in shown and "bram" not in shown
    assert public[["game", "label", "stake"]].nunique().tolist() == [2, 2, 1]
    assert bs.stats.with_initials(rounds, labels=True)["label"].iloc[0] == "Anna 40"


DAYS = {"b": "2025-01-15", "1": "2025-01-01", "a": "2025-01-08", "c": "2025-01-15"}
FOUR_GAMES = season(*(sheet(game, date=day, Anna=[1], Bram=[0]) for game, day in DAYS.items()))


@pytest.mark.parametrize(
    ("game", "found"),
    [
        (None, "c"),
        ("a", "a"),
        (0, "1"),
        (1, "1"),
        (2, "b"),
        (-1, "c"),
        (-4, "1"),
        ("2025-01-08", "a"),
        (pd.Timestamp("2025-01-08 20:00"), "a"),
    ],
)
def test_a_game_is_chosen_by_id_date_or_position(game, found):
    assert one_game(FOUR_GAMES, game)["game"].unique().tolist() == [found]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (4, "no game 4"),
        (-5, "no game -5"),
        ("2025-01-09", "no game"),
        ("2025-01-15", "2 games on 15 January 2025.*from -2 to -1"),
    ],
)
def test_a_game_that_is_not_there_or_not_alone_on_its_day_is_refused(game, message):
    with pytest.raises(bs.BoerenstatsError, match=message):
        one_game(FOUR_GAMES, game)
