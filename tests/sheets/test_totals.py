"""Final totals alone are read as such. They never pass for rounds, nor rounds for them."""

import datetime as dt
import random
from contextlib import suppress

import pandas as pd
import pytest

import boerenstats as bs
from tests.sheets.inventing import RULES, as_csv, play

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

GAMES = [{"Ada": 94, "Bo": 70, "Cas": -6}, {"Ada": 51, "Bo": 88}, {"Ada": 77, "Bo": 45, "Cas": 90}]
WIDE = "Datum,Ada,Bo,Cas\n13-01-2020,94,70,-6\n20-01-2020,51,88,\n27-01-2020,77,45,90"
LONG = "date,player,score\n" + "\n".join(
    f"2020-01-{13 + 7 * n},{name},{total}"
    for n, game in enumerate(GAMES)
    for name, total in game.items()
)
SHEETS = {
    "a row for each evening": WIDE,
    "no heading over the dates": WIDE.removeprefix("Datum"),
    "a column for each evening": as_csv(zip(*(r.split(",") for r in WIDE.split()), strict=True)),
    "a row for each player": LONG,
    "the date once": "Datum,Spieler,Punkte\n13.01.2020,Ada,94\n,Bo,70\n,Cas,-6\n20.01.2020,Ada,51\n"
    ",Bo,88\n27.01.2020,Ada,77\n,Bo,45\n,Cas,90",
    "a game a year": "Jaar,Ada,Bo,Cas\n2001,94,70,-6\n2002,51,88,\n2003,77,45,90",
    "two games in an evening": WIDE.replace("20-01", "13-01"),
    "other seats under a second header": WIDE.replace(
        "27-01-2020,77,45,90", "\nDatum,Cas,Ada,Bo\n27-01-2020,90,77,45"
    ),
}


def games_in(rounds):
    assert (rounds["round"] == 0).all()
    return [
        dict(zip(g["player"], g["total"], strict=True))
        for _, g in rounds.groupby("game", sort=False)
    ]


@pytest.mark.parametrize("sheet", SHEETS)
def test_final_totals_are_read_from(sheet):
    layout = "proposed" if "year" in sheet else None
    assert games_in(bs.read(SHEETS[sheet], layout=layout)) == GAMES
    assert layout or bs.check(SHEETS[sheet]).empty


@pytest.mark.parametrize("caption", ["Totaal", "", "Gewonnen"])
def test_a_row_of_sums_is_no_game(caption):
    sheet = f"{WIDE}\n{caption},222,203,84"
    assert games_in(bs.read(sheet, layout=None if caption else "proposed")) == GAMES
    assert bs.check(sheet)["cell"].tolist() == ["B5" if caption else "A5"]


def test_a_sum_among_the_players_is_no_player():
    sheet = LONG + "\n2020-01-27,Totaal,212"
    assert games_in(bs.read(sheet)) == GAMES
    assert bs.check(sheet)["cell"].tolist() == ["C10"]


def test_a_column_of_other_numbers_is_doubted():
    sheet = "\n".join(map(",".join, zip(WIDE.split(), ["Biertjes", "4", "7", "3"], strict=True)))
    with pytest.raises(bs.UnsureSheetError, match=r"column E|Biertjes"):
        bs.read(sheet)


def test_an_unreadable_total_is_reported_and_is_not_zero():
    sheet = WIDE.replace("94", "#REF!")
    assert games_in(bs.read(sheet))[0] == {"Bo": 70, "Cas": -6}
    assert bs.check(sheet)["cell"].tolist() == ["B2"]


def test_a_name_has_one_spelling_in_all_games():
    assert games_in(bs.read(LONG.replace("20,Ada", "20,ADA"))) == GAMES


def test_they_count_in_a_club_and_are_taken_once():
    club = bs.Club()
    assert (len(club.add(bs.read(WIDE))), len(club.add(bs.read(LONG)))) == (3, 0)
    assert games_in(club.rounds()) == GAMES


def test_where_it_cannot_be_told_one_option_answers():
    sheet = "Ada,Bo,Cas\n94,70,-6\n51,88,\n77,45,90"
    with pytest.raises(bs.UnsureSheetError, match="look like the final totals"):
        bs.read(sheet)
    assert games_in(bs.read(sheet, columns=["final"])) == GAMES
    assert bs.read(sheet, columns=["points"])["total"].tolist()[-3:] == [222, 203, 84]
    assert bs.read(sheet, columns=["total"])["total"].tolist()[-3:] == [77, 45, 90]


def test_points_still_gives_games_of_one_round():
    assert bs.read(WIDE, columns=["points"])["round"].tolist() == [1] * 8


@pytest.mark.parametrize("seed", range(8))
def test_neither_passes_for_the_other(seed):
    rng = random.Random(seed)
    rule, names = rng.choice(list(RULES)), ["Ada", "Bo", "Cas"]
    games = [play(rng, rule, names, None) for _ in range(rng.randint(2, 9))]
    finals = [[g.lines[max(g.lines)[0], name]["total"] for name in names] for g in games]
    role, last = rng.choice(["points", "total"]), max(games[0].lines)[0]
    rounds = [[games[0].lines[n + 1, name][role] for name in names] for n in range(last)]
    for rows, days in ((finals, 7), (rounds, 0)):
        dates = [dt.date(2020, 1, 13) + dt.timedelta(days * n) for n in range(len(rows))]
        for heading, keys in (("Date", dates), ("Game", range(1, 99)), ("", [""] * 99)):
            sheet = [
                [heading, *names],
                *([key, *row] for key, row in zip(keys, rows, strict=False)),
            ]
            with suppress(bs.SheetError):
                assert (bs.read(as_csv(sheet))["round"] == 0).all() == (rows is finals), heading


def days_in(sheet, **options):
    days = bs.read(sheet, **options).drop_duplicates("game")["date"]
    return [None if pd.isna(day) else f"{day:%d-%m}" for day in days]


@pytest.mark.parametrize("heading", ["Nr", "#", "No."])
def test_a_number_that_may_be_of_games_or_of_rounds_is_asked_about(heading):
    sheet = f"{heading},Ada,Bo,Cas\n1,94,70,-6\n2,51,88,\n3,77,45,90"
    with pytest.raises(bs.UnsureSheetError, match="look like the final totals"):
        bs.read(sheet)
    assert games_in(bs.read(sheet, columns=["final"])) == GAMES
    dated = "\n".join(map(",".join, zip([heading, *"123"], WIDE.split(), strict=True)))
    assert games_in(bs.read(dated)) == GAMES


@pytest.mark.parametrize("seed", range(10))
def test_rounds_under_such_a_number_are_proposed_as_rounds(seed):
    rng, names = random.Random(seed), ["Ada", "Bo", "Cas"]
    game, role = play(rng, rng.choice(list(RULES)), names, None), rng.choice(["points", "total"])
    last = max(game.lines)[0]
    rows = [[n, *(game.lines[n, name][role] for name in names)] for n in range(1, last + 1)]
    totals = bs.read(as_csv([["Nr", *names], *rows]), layout="proposed")["total"].tolist()
    assert totals[-3:] == [game.lines[last, name]["total"] for name in names]


@pytest.mark.parametrize(
    ("text", "day"),
    [("14. März 2020", "14-03"), ("14 février 2020", "14-02"), ("1er aout 2020", "01-08")],
)
def test_months_may_be_german_or_french(text, day):
    assert days_in(WIDE.replace("27-01-2020", text)) == ["13-01", "20-01", day]


@pytest.mark.parametrize("text", ["zomer 2020", "31-02-2020", "kerst", "2020"])
def test_a_bad_date_costs_only_that_game_its_date(text):
    sheet = WIDE.replace("20-01-2020", text)
    layout = "proposed" if text.isalpha() else None  # a word may head a row of something else
    assert days_in(sheet, layout=layout) == [None, "13-01", "27-01"]
    assert bs.check(sheet, layout=layout)["cell"].tolist() == ["A3"]


def test_dates_that_are_mostly_bad_leave_the_good_one():
    sheet = WIDE.replace("13-01-2020", "lente 2019").replace("20-01-2020", "zomer 2019")
    assert days_in(sheet, columns=["final"]) == [None, None, "27-01"]


@pytest.mark.parametrize("sheet", [WIDE.replace("20-01-2020", ""), LONG.replace("2020-01-20", "")])
def test_a_date_holds_for_the_further_games_of_its_evening(sheet):
    assert games_in(bs.read(sheet)) == GAMES
    assert days_in(sheet) == ["13-01", "13-01", "27-01"]


@pytest.mark.parametrize("options", [{}, {"columns": ["final"]}])
@pytest.mark.parametrize("places", ["1e,Punten,2e,Punten,3e,Punten", "Naam,Score," * 3])
def test_a_row_may_have_a_name_and_a_total_for_each_place(places, options):
    rows = ["13-01-2020,Ada,94,Bo,70,Cas,-6", "20-01-2020,Bo,88,Ada,51"]
    sheet = "\n".join([f"Datum,{places}", *rows, "27-01-2020,Cas,90,Ada,77,Bo,45"])
    assert games_in(bs.read(sheet, **options)) == GAMES


def beside(*column):
    return "\n".join(f"{row},{cell}" for row, cell in zip(WIDE.split(), column, strict=True))


def test_a_pot_of_stakes_is_no_game_number():
    assert games_in(bs.read(beside("Pot", 15, 20, 15))) == GAMES
    assert bs.check(beside("Pot", 15, 20, 15))["cell"].tolist() == ["E2"]
    assert bs.check(beside("Pot", 1, 2, 3)).empty


@pytest.mark.parametrize(
    "column", [("Hoogste", 94, 88, 90), ("Laagste", -6, 51, 45), ("Samen", 158, 139, 212)]
)
def test_a_column_that_follows_from_the_others_is_doubted(column):
    assert bs.check(beside(*column))["cell"].tolist() == ["E2"]
    assert games_in(bs.read(beside(*column), layout="proposed")) == GAMES


def test_a_player_who_was_mostly_ill_keeps_their_game():
    sheet = beside("Daan", "ziek", "ziek", 60)
    assert games_in(bs.read(sheet))[2] == GAMES[2] | {"Daan": 60}
    message = "Final standings: 'ziek' of Daan is no whole number, and was left out."
    assert bs.check(sheet)["message"].tolist() == [message] * 2


@pytest.mark.parametrize(
    ("sheet", "cells"),
    [
        (LONG.replace("94", "#REF!"), ["C2"]),
        (SHEETS["the date once"].replace("70", "about 70"), ["C3"]),
        (WIDE + "\n03-02-2020,#REF!,#REF!,", ["B5", "C5"]),
    ],
)
def test_a_row_without_one_readable_total_is_reported(sheet, cells):
    assert bs.check(sheet)["cell"].tolist() == cells


def test_totals_before_their_names_are_not_given_to_the_neighbour():
    sheet = "Pts,1e,Pts,2e,Pts,3e\n94,Ada,70,Bo,-6,Cas\n90,Cas,77,Ada,45,Bo"
    with pytest.raises(bs.SheetError):
        bs.read(sheet, columns=["final"])
