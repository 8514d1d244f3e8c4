"""Less usual sheets. They may need a yes, and the proposal is right."""

import pytest

import boerenstats as bs
from tests.sheets.test_ways_of_writing import (
    BIDS,
    CARDS,
    NAMES,
    POINTS,
    TRICKS,
    across,
    by_player,
    long,
)

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

LONG = long("round,cards,player,bid,tricks", "{r},{c},{n},{b},{t}")
ROWS = long("", "{n},{b},{t}").split()
SHEETS = {
    "long, by player, no rounds": "\n".join(["who,bid,got", *sorted(ROWS, key=lambda r: r[0])]),
    "long, game is the round": long("spel,speler,bod,slagen", "{r},{n},{b},{t}"),
    "long, a date as a title": LONG.replace("\n", "\n13 mei 2020\n", 1),
    "a column of row sums": "\n".join(
        ["Cards,Anna,,Bram,,Cas,,Samen,"]
        + [
            f"{cards},"
            + "".join(f"{BIDS[n][at]},{TRICKS[n][at]}," for n in NAMES)
            + f"{sum(BIDS[n][at] for n in NAMES)},{cards}"
            for at, cards in enumerate(CARDS)
        ]
    ),
    "rounds of zeros at the end": across("Ronde,Anna,Bram,Cas", "{r},<{p}>") + "\n7,0,0,0\n8,0,0,0",
    "ones and zeros, no heading": across("Cards,Anna,,,Bram,,,Cas,,", "{c},<{b},{one},{p}>"),
    "two halves by their hand sizes": across("Cards,Anna,Bram,Cas", "{c},<{s}>").replace(
        "\n3,34", "\nCards,Anna,Bram,Cas\n3,34"
    ),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_one_game_is_read_from(sheet):
    rounds = bs.read(SHEETS[sheet], layout="proposed")
    assert rounds["game"].nunique() == 1
    assert by_player(rounds, "points") == POINTS


def test_small_numbers_under_an_unknown_heading_are_bids_only_if_the_rest_agrees():
    seats = long("round,player,chair,points", "{r},{n},{seat},{p}")
    assert bs.read(seats)["bid"].isna().all()
    bids = long("round,cards,player,Bud,tricks", "{r},{c},{n},{b},{t}")
    assert by_player(bs.read(bids), "bid") == BIDS


def test_other_numbers_beside_bids_tricks_and_points_change_nothing():
    sheet = long(
        "round,player,chair,bid,tricks,points,rating", "{r},{n},{seat},{b},{t},{p},9{r}{b}"
    )
    assert by_player(bs.read(sheet), "points") == POINTS


def test_a_short_game_that_may_be_points_or_running_totals_is_asked_about():
    sheet = "Round,Anna,Bram,Cas\n1,0,10,1\n2,1,11,2"
    with pytest.raises(bs.UnsureSheetError, match="two ways"):
        bs.read(sheet)
    with pytest.raises(bs.UnsureSheetError):  # as running totals they fit, but not that row
        bs.read(sheet + "\nTotal,1,21,3")


def test_a_name_with_a_space_is_read_from_columns_parted_by_spaces():
    sheet = across("Cards  Oma Riet  Bram  Cas", "{c}  <{b}/{t}>", between="  ")
    assert by_player(bs.read(sheet), "points")["Oma Riet"] == POINTS["Anna"]


@pytest.mark.parametrize(
    ("sheet", "cell", "message"),
    [
        (LONG + "\n6,2,Cas,0,1", "C20", "stands twice"),
        (LONG.replace("3,3,Bram", "3,4,Bram"), "B9", "not the number of cards"),
        (long("date,round,player,points", "ooit,{r},{n},{p}"), "A2", "is no date"),
        (across("Round,Anna,Bram,Cas", "{r},<{p}>").replace("3,14,-2,10", "3,,,"), "A4", "empty"),
        (across("Round,Anna,Bram,Cas", "{r},<{p}>").replace("3,14", "3,14/5"), "B4", "number more"),
    ],
)
def test_what_is_odd_is_reported_with_its_cell(sheet, cell, message):
    ((where, said),) = bs.check(sheet)[["cell", "message"]].to_numpy()
    assert where == cell
    assert message in said


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (LONG + "\n6,2,Cas,1,1", "Cas has two rows, in D19 and D20"),
        (LONG.replace("3,3,Bram", "3,3,"), "name is missing in C9"),
        ("Anna Bram\n10 12\n-2 10 5\n12 -2\n10 10", "line 3"),
    ],
)
def test_what_cannot_be_settled_is_refused_with_its_place(sheet, cause):
    with pytest.raises(bs.SheetError, match=cause):
        bs.read(sheet)


@pytest.mark.parametrize(
    "sheet", ["round,cards,player,bid,tricks\n", "round,cards,bid,tricks\n1,12,3,2\n"]
)
def test_a_sheet_without_rounds_or_without_names_is_refused(sheet):
    with pytest.raises(bs.SheetError, match="two or more names"):
        bs.read(sheet.encode())
