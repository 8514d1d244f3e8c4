"""What was typed stays with the game or the player that it was typed for."""

import datetime as dt
import random

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from tests.browser import double_tap, fits, open_page, tap
from tests.playing import NAMES, play_out
from tests.screens import User, squeeze
from tests.widgets.test_importer import paste
from tests.widgets.test_pad import at_table, keys, menu, seat
from tests.widgets.test_two_pages import same_after_a_reload

pytestmark = pytest.mark.usefixtures("slow_parts")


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
    (game,) = [game for game in user.page.select(".bs-game") if text in squeeze(game)]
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


@pytest.mark.parametrize("seed", [0])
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
    paste(user, "date,Anna,Bram\n1/2/2020,100,80\n2/1/2020,60,90\n,70,75")
    user.tap("Yes")
    user.fill(**{input_of(user, "Anna 100", "[type=checkbox]"): False})
    user.fill(**{input_of(user, "Anna 70", "[type=date]"): "2021-05-05"})
    for label in ("Say what each column or row is", "2 January 2020", "Read it this way"):
        user.tap(label)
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


def to_grid(user, names):
    user.fill(names=names)
    user.tap("Type the sheet in")


def paper(names, **rules):
    user = User(bs.Importer())
    user.tap("Type in or print a sheet")
    user.fill(**rules)
    to_grid(user, names)
    return user


def type_round(user, number, **entries):
    for player, numbers in entries.items():
        for role, value in zip(("bid", "tricks"), numbers, strict=True):
            cell = user.find(f"Round {number}, {player}, {role.title()}", css="input")
            user.fill(**{cell["name"]: value})


def typed_by(user, number):
    """What each player's cells of a round show."""
    cells = user.page.select("tbody tr")[number - 1].select("input")
    shown = [
        "/".join(cell["value"] for cell in cells[at : at + 2]) for at in range(0, len(cells), 2)
    ]
    return dict(zip(user.texts("thead .bs-clip"), shown, strict=True))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Anna, Daan, Brm, Cas", {"Anna": "1/1", "Daan": "/", "Brm": "1/0", "Cas": "0/0"}),
        ("cas, Anna, Brm", {"cas": "0/0", "Anna": "1/1", "Brm": "1/0"}),
        ("Brm, Cas", {"Brm": "1/0", "Cas": "0/0"}),
        ("Anna, Daan, Bram, Cas", {"Anna": "1/1", "Daan": "/", "Bram": "1/0", "Cas": "0/0"}),
        ("Anna, Opa, Cas", {"Anna": "1/1", "Opa": "1/0", "Cas": "0/0"}),
    ],
)
def test_the_numbers_on_paper_stay_with_their_player(names, expected):
    user = paper("Anna, Brm, Cas", max_cards=2)
    type_round(user, 1, Anna=(1, 1), Brm=(1, 0), Cas=(0, 0))
    user.tap("Back")
    user = same_after_a_reload(user, bs.Importer)
    to_grid(user, names)
    assert typed_by(user, 1) == expected
    user.tap("Back")
    to_grid(user, "Anna, Brm, Cas")
    assert typed_by(user, 1)["Anna"] == "1/1"


def test_a_typed_round_stays_when_a_larger_table_has_fewer_rounds():
    user = paper("Anna, Bram", deck=7)
    type_round(user, 3, Anna=(2, 2), Bram=(0, 1))
    user.tap("Back")
    to_grid(user, "Anna, Cas, Bram")
    assert typed_by(user, 3) == {"Anna": "2/2", "Cas": "/", "Bram": "0/1"}
    assert user.texts(".bs-hand [selected]") == ["1", "2", "3"]


def test_a_paper_sheet_keeps_its_house_rules(club):
    user = paper("Anna, Bram", scoring="wizard", max_cards=1, hook="always")
    type_round(user, 1, Anna=(0, 0), Bram=(0, 0))
    user.tap("Check the sheet")
    assert user.texts(".bs-warning") == []
    user.tap("Add 1 game to the club")
    game = club.game(club.games()["game"].item())
    assert game.rules == bs.Rules("wizard", [1], hook=True, **WIZARD)
    assert (game.totals.tolist(), game.problems) == ([20, 20], [])


WIZARD = {"deck": 60, "whole_deck": True, "void_tricks": 1}


@pytest.mark.parametrize(
    ("last", "chosen", "expected"),
    [
        (bs.Rules(), ["wizard"], bs.Rules("wizard", **WIZARD)),
        (bs.Rules("wizard", **WIZARD), ["standard"], bs.Rules()),
        (bs.Rules("wizard", **WIZARD), ["custom"], bs.Rules("wizard", **WIZARD)),
        (bs.Rules("wizard", deck=70, hook=True), ["formula", "five"], bs.Rules("five", hook=True)),
        (bs.Rules(deck=32), ["triple"], bs.Rules("triple", deck=32)),
        (bs.Rules(deck=32), ["wizard", "standard"], bs.Rules(deck=32)),
    ],
)
def test_wizards_options_come_and_go_with_it(club, last, chosen, expected):
    club.new_game(NAMES[:2], last)
    user = User(bs.ScorePad())
    user.tap("Games"), user.tap("New game")
    for scoring in chosen:
        user.fill(scoring=scoring)
        user = same_after_a_reload(user, bs.ScorePad)
    assert ("A deck has" in user.texts(".bs-folded")[0]) == (expected.deck != 52)
    seat(user, "Cas", "Daan")
    user.tap("Start")
    assert user.screen.game.rules == expected


def test_the_card_table_takes_only_wizards_scoring():
    user = User(BoerenbridgeTable())
    user.fill(scoring="wizard")
    user.tap("Deal")
    assert user.screen.replayed().match.rules.deck == 52


def with_penalties(club):
    game = club.new_game(NAMES[:2], bs.Rules(schedule=[1, 1, 1]))
    game.adjust("Anna", -5), game.adjust("Bram", -7)
    return game


@pytest.mark.parametrize("follows", [True, False])
@pytest.mark.parametrize(
    ("elsewhere", "totals"),
    [
        (lambda game: game.enter(1), [-5, -2]),
        (lambda game: game.record([1, 1], [1, 0]), [7, -4]),
        (lambda game: game.readjust(0, -1), [-1, -2]),
        (lambda game: game.readjust(0, 0), [0, -2]),
    ],
)
def test_a_typed_penalty_outlives_what_another_page_does(club, elsewhere, totals, follows):
    game, user = with_penalties(club), User(bs.ScorePad(club))
    menu(user, "Penalty or bonus")
    user.fill(**{user.find("Bram", css="input")["name"]: 2})
    elsewhere(game)
    if follows:
        user.wait()
    user.tap("Correct")
    assert (user.notices, user.screen.game.totals.tolist()) == ([], totals)


def test_a_late_tap_loses_nothing_that_was_typed(club):
    user = at_table(club, max_cards=3)
    menu(user, "Someone joins")
    user.fill(name="Zoë")
    late = user.message("Deal in")
    club.game(user.screen.game.id).edit(label="kerst")
    user.wait(), user.send(late)
    assert "earlier screen" in user.notices[0]
    assert user._fields()["name"] == "Zoë"


def test_two_corrections_of_one_bid_are_a_conflict_and_the_rest_stays_typed(club):
    user = at_table(club, 2, schedule=[3, 1])
    keys(user, 1, 1, 2, 1)
    game = club.game(user.screen.game.id)
    user.tap("Correct round 1")
    user.fill(**{"bids Anna": 2, "bids Bram": 0})
    game.amend(1, bids={"Anna": 3})
    user.wait()
    save = user.message("Save")
    user.send(save), user.send(save)
    assert "changed in the meantime" in user.notices[0]
    assert user.screen.game.rounds["bid"].tolist() == [3, 1]
    assert [user._fields()[f"bids {name}"] for name in NAMES[:2]] == ["3", "0"]


def test_a_correction_stays_with_its_player_when_the_seats_change(club):
    user = at_table(club, 2, schedule=[3, 1])
    keys(user, 1, 1, 2, 1)
    user.tap("Correct round 1")
    user.fill(**{"bids Anna": 2})
    club.game(user.screen.game.id).reseat(["Bram", "Anna"])
    user.wait(), user.tap("Save")
    assert user.screen.game.totals.to_dict() == {"Anna": 14, "Bram": 12}


def test_the_pad_asks_about_a_date_that_is_still_to_come(club):
    user, ahead = at_table(club), dt.date.today() + dt.timedelta(days=3000)
    menu(user, "Date, label and note")
    user.fill(date=ahead)
    user.tap("Save")
    assert "is still to come" in user.notices[0]
    assert user.screen.game.date == dt.date.today()
    user.tap("Save")
    assert user.screen.game.date == ahead


def test_a_second_tap_on_merge_merges_nobody_else(club):
    for names in (NAMES[:2], NAMES[2:4], ["Aagje", "Zoë"]):
        play_out(club.new_game(names, bs.Rules(max_cards=1)))
    user = User(bs.Importer())
    user.fill(merged="Cas", kept="Zoë")
    user.tap("Merge", css="details button"), user.tap("Merge", css="details button")
    assert club.merges() == {"Cas": "Zoë"}


@pytest.mark.browser
@pytest.mark.slow
def test_in_a_browser_typing_outlives_another_page_a_reload_and_a_double_tap(club, show, browser):
    game = with_penalties(club)
    game.record([1, 1], [1, 0])
    page = show("bs.ScorePad()")
    other = open_page(browser, page.url)
    for each in (page, other):
        tap(each, "More"), tap(each, "Penalty or bonus")
    brams = page.get_by_label("Round 1: Bram", exact=True)
    brams.fill("2")
    tap(other, "Remove Round 1: Anna")
    expect(page.locator(".bs-given")).to_have_count(1)
    expect(brams).to_be_focused()
    page.reload()
    expect(brams).to_have_value("2")
    tap(page, "Correct")
    game.refresh()
    assert game.totals.tolist() == [12, -4]

    tap(page, "Sheet"), tap(page, "Correct round 1")
    page.get_by_label("Bid of Anna").select_option("0")
    page.get_by_label("Trump").select_option("hearts")
    game.amend(1, bids={"Bram": 0}, trump="clubs")
    expect(page.get_by_label("Bid of Bram")).to_have_value("0")
    double_tap(page, page.get_by_role("button", name="Save"))
    expect(page.locator(".bs-notice")).to_contain_text("changed in the meantime")
    expect(page.get_by_label("Trump")).to_have_value("clubs")
    assert fits(page)
    tap(page, "Save")
    game.refresh()
    assert game.rounds[["bid", "trump"]].to_numpy().tolist() == [[0, "clubs"], [0, "clubs"]]
