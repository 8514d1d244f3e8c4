"""What was typed stays with the game or the player that it was typed for."""

import datetime as dt
import random

import pytest

import boerenstats as bs
from tests.screens import User
from tests.widgets.test_importer import paste
from tests.widgets.test_two_pages import same_after_a_reload


@pytest.fixture
def club():
    return bs.Club()


def type_totals(*rows):
    """Anna's and Bram's totals, each row with its date."""
    user = User(bs.Importer())
    user.tap("Type in final totals")
    user.fill(**{"name-0": "Anna", "name-1": "Bram"})
    for row, (day, anna, bram) in enumerate(rows):
        user.fill(**{f"day-{row}": day, f"total-{row}-0": anna, f"total-{row}-1": bram})
    user.tap("Check the games")
    return user


def input_of(user, text, css):
    """The name of an input of the game that shows this text."""
    (game,) = [game for game in user.page.select(".bs-game") if text in game.get_text()]
    return game.select_one(css)["name"]


def dates_by_annas_total(club):
    anna = club.rounds().query("player == 'Anna'").groupby("game").last()
    return dict(zip(anna["total"], anna["date"].dt.strftime("%F").fillna(""), strict=True))


def test_a_date_that_is_filled_in_later_goes_to_its_own_game(club):
    user = type_totals(("25-12-2019", 100, 80), ("", 60, 90))
    user.tap("Back")
    user.fill(**{"day-1": "26-12-2020"})
    user.tap("Check the games")
    user.tap("Add 2 games to the club")
    assert dates_by_annas_total(club) == {100: "2019-12-25", 60: "2020-12-26"}


@pytest.mark.parametrize("seed", range(4))
def test_each_game_gets_the_date_that_was_last_typed_for_it_on_either_page(club, seed):
    rng, wanted, left_out = random.Random(seed), {110: "", 120: "2019-12-25", 130: ""}, None
    user = type_totals(*[(day, total, 7) for total, day in wanted.items()])
    for step in range(6):
        row, day = rng.randrange(3), rng.choice(["", f"{rng.randrange(2010, 2022)}-03-14"])
        total = list(wanted)[row]
        wanted[total] = day
        if rng.random() < 0.5:
            user.fill(**{input_of(user, f"Anna {total}", "[type=date]"): day})
            user.tap("Back")
        else:
            user.tap("Back")
            user.fill(**{f"day-{row}": day})
        user.tap("Check the games")
        if step == 2:
            user = same_after_a_reload(user, bs.Importer)
            user.fill(**{input_of(user, f"Anna {total}", "[type=checkbox]"): False})
            left_out = total
    user.tap("Add 2 games to the club")
    del wanted[left_out]
    assert dates_by_annas_total(club) == wanted


def test_a_game_stays_left_out_when_another_day_order_moves_it(club):
    user = User(bs.Importer())
    paste(user, "date,Anna,Bram\n1-2-2020,100,80\n2-1-2020,60,90\n,70,75")
    user.fill(**{input_of(user, "Anna 100", "[type=checkbox]"): False})
    user.fill(**{input_of(user, "Anna 70", "[type=date]"): "2021-05-05"})
    user.fill(dayfirst="month")
    user.tap("Add 2 games to the club")
    assert dates_by_annas_total(club) == {60: "2020-02-01", 70: "2021-05-05"}


@pytest.mark.parametrize("is_right", [True, False])
def test_a_date_that_is_still_to_come_is_asked_about(club, is_right):
    year = dt.date.today().year + 30
    user = type_totals((f"25-12-{year}", 100, 80))
    user.tap("Add 1 game to the club")
    assert "is still to come" in user.notices[0]
    assert club.games().empty
    if is_right:
        user.fill(**{user.find(css=".bs-warning input")["name"]: True})
    else:
        user.fill(**{user.find(css="[type=date]")["name"]: "2019-12-25"})
    user.tap("Add 1 game to the club")
    assert dates_by_annas_total(club) == {100: f"{year if is_right else 2019}-12-25"}
