"""Finding the rule, filling in what is certain, and reporting each slip once."""

import random

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.scoring.points import PRESETS
from tests.sheets.test_reading import totals, warned
from tests.sheets.test_ways_of_writing import BIDS, POINTS, across, by_player, long

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

HOUSE_RULES = [
    *("10+3t / 0", "10+t / -2d", "6+2t / -2d", "2(t+1) / -d", "5+t / t", "5+5t / -5d"),
    *("10+t / 0 / zero 5+cards", "10+2t / -2d / double spades", "12+4t / -5", "1+t / 0"),
]


def played(rule):
    rng = random.Random(1)
    game = bs.Game(["Anna", "Bram", "Cas", "Daan"], bs.Rules(rule, "up-down"))
    for cards in game.upcoming:
        winners = rng.choices(range(4), k=cards)
        tricks = [winners.count(seat) for seat in range(4)]
        bids = [min(max(t + rng.choice([0, 0, 0, 1, -1, 2]), 0), cards) for t in tricks]
        game.record(bids, tricks, trump=rng.choice(["spades", "hearts", "clubs"]))
    return game.rounds


def findings(sheet, **options):
    return (
        bs.check(sheet, **options)[["cell", "round", "player"]]
        .fillna({"player": ""})
        .to_numpy()
        .tolist()
    )


@pytest.mark.parametrize("rule", [*PRESETS, *HOUSE_RULES])
@pytest.mark.parametrize("written", [["bid", "tricks", "points"], ["bid", "total"]])
@pytest.mark.slow
def test_the_rule_is_found_from_the_points(rule, written):
    truth = played(rule)
    rounds = bs.read(truth[["round", "cards", "trump", "player", *written]])
    assert set(rounds["scoring"]) == {str(bs.Scoring.parse(rule))}
    assert rounds["hit"].equals(truth["hit"])
    assert rounds["tricks"].fillna(truth["tricks"]).equals(truth["tricks"])


def test_a_rule_that_cannot_be_expressed_gets_one_notice_and_keeps_its_points():
    truth = played("standard")
    truth["points"] = (truth["cards"] * 3 + 1).where(truth["hit"], -truth["bid"] - truth["round"])
    sheet = truth[["round", "cards", "player", "bid", "tricks", "points"]]
    assert bs.read(sheet)["points"].tolist() == truth["points"].tolist()
    assert bs.read(sheet)["scoring"].isna().all()
    (notice,) = warned(sheet)
    assert "follow no scoring rule" in notice


def test_a_sheet_without_points_is_scored_by_the_given_or_the_standard_rule_and_says_which():
    sheet = "Cards,Anna,Bram\n1,1/1,1/0"
    (notice,) = warned(sheet)
    assert "the standard rule was used" in notice
    assert warned(sheet, "five") == []
    assert totals(bs.read(sheet, "five")) == {"Anna": 6, "Bram": -1}


def test_a_row_of_final_totals_shows_the_rule():
    sheet = across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}>") + "\nTotal,22,30,7"
    assert bs.Scoring.parse(bs.read(sheet)["scoring"][0]).name == "five"
    assert warned(sheet) == []


def test_a_final_total_that_is_off_is_reported():
    assert findings(across("Cards,Anna,Bram,Cas", "{c},<{p}>") + "\nTotal,44,62,14") == [
        ["C8", 6, "Bram"]
    ]


TOTALS = across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}={s}>")
PAPER = across("Cards,Anna,Bram,Cas", "{c},<{b}={s}>")
BOTH = across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}/{p}={s}>")


@pytest.mark.parametrize("sheet", [TOTALS, PAPER, BOTH])
def test_a_miscopied_total_is_reported_once_and_kept(sheet):
    sheet = sheet.replace("=24", "=27")
    assert findings(sheet) == [["B4", 3, "Anna"]]
    assert by_player(bs.read(sheet), "total")["Anna"] == [12, 10, 27, 36, 34, 44]


@pytest.mark.parametrize("sheet", [TOTALS, PAPER, BOTH])
def test_a_slip_that_is_carried_on_is_reported_once_and_kept(sheet):
    sheet = sheet.replace("=48", "=49").replace("=60", "=61")
    assert findings(sheet) == [["C6", 5, "Bram"]]
    assert totals(bs.read(sheet))["Bram"] == 61


def test_wrong_points_beside_a_right_total_are_one_slip():
    assert findings(BOTH.replace("2/2/14=24", "2/2/41=24")) == [["B4", 3, "Anna"]]


@pytest.mark.parametrize(
    ("wrong", "found"), [("2/1=24", ["B4:D4", 3, ""]), ("2/7=24", ["B4", 3, "Anna"])]
)
def test_miswritten_tricks_are_one_slip(wrong, found):
    sheet = TOTALS.replace("2/2=24", wrong)
    assert findings(sheet) == [found]
    assert by_player(bs.read(sheet), "points") == POINTS


def test_only_certain_tricks_are_filled_in():
    rounds = bs.read(
        "round,cards,player,bid,hit,points\n"
        "1,3,A,1,yes,1\n1,3,B,2,no,7\n1,3,C,3,no,33\n"
        "2,2,A,1,yes,5\n2,2,B,0,no,-9\n2,2,C,0,yes,70"
    )
    assert rounds["tricks"].tolist() == [1, pd.NA, pd.NA, 1, 1, 0]


def test_nothing_is_filled_in_from_a_round_that_contradicts_itself():
    sheet = "round,cards,player,bid,hit,points\n1,2,A,2,yes,14\n1,2,B,1,yes,12"
    assert bs.read(sheet)["tricks"].isna().all()
    assert findings(sheet) == [["E2:E3", 1, ""]]


def test_hits_without_tricks_or_points_need_a_rule_that_scores_every_miss_alike():
    sheet = long("round,player,bid,hit", "{r},{n},{b},{yes}")
    with pytest.raises(bs.SheetError, match="no-penalty"):
        bs.read(sheet)
    assert totals(bs.read(sheet, "no-penalty")) == {"Anna": 48, "Bram": 62, "Cas": 22}


def test_without_hand_sizes_the_schedule_shows_a_slip():
    sheet = across("Round,Anna,Bram,Cas", "{r},<{b}/{t}>").replace("2,0/1,1/1", "2,0/2,1/1")
    assert findings(sheet + "\n7,0/0,1/1,1/0") == [["B3:D3", 2, ""]]
    assert bs.read(sheet)["cards"].isna().all()  # cut short, it could be another schedule


@pytest.mark.parametrize("rest", ["\n1,,,", "\n1,0,1,0", "\n1,-,-,-\nTotal,44,60,14"])
def test_a_game_that_lists_unplayed_rounds_is_not_finished(rest):
    rounds = bs.read(across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}>") + rest)
    assert by_player(rounds, "bid") == BIDS
    assert not rounds["finished"].any()


def test_formulas_that_run_on_below_the_last_round_are_no_rounds():
    sheet = across("Cards,Anna,,,Bram,,,Cas,,", "{c},<{b},{t},{s}>") + "\n1,,,54,,,70,,,24"
    assert by_player(bs.read(sheet), "points") == POINTS


def test_someone_who_came_late_keeps_their_starting_score():
    sheet = "Cards,Anna,Bram,Cas\n1,1/1=12,0/0=10,\n2,1/1=24,1/1=22,\n"
    sheet += "3,1/1=36,0/1=20,1/1=34\n4,2/2=50,1/1=32,0/1=32"
    cas = bs.read(sheet).query("player == 'Cas'")
    assert cas[["round", "adjustment", "total"]].to_numpy().tolist() == [[3, 22, 34], [4, 0, 32]]
    assert findings(sheet) == []


def test_a_row_of_penalties_is_an_adjustment():
    sheet = across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}>").replace("\n4,", "\nStrafpunten,,5,\n4,")
    assert by_player(bs.read(sheet), "adjustment")["Bram"] == [0, 0, -5, 0, 0, 0]


def test_a_round_with_a_name_is_a_round():
    sheet = across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}>") + "\nblind,1/1,0/0,0/0"
    assert totals(bs.read(sheet)) == {"Anna": 56, "Bram": 70, "Cas": 24}


@pytest.mark.parametrize("text", ["two", "2.5", "#REF!", "2024-02-02"])
def test_a_cell_that_is_no_whole_number_is_reported_once(text):
    sheet = across("Cards,Anna,,Bram,,Cas,", "{c},<{b},{t}>").replace("\n3,2,2", f"\n3,2,{text}")
    assert findings(sheet) == [["C4", 3, "Anna"]]


def test_a_name_in_another_case_is_one_player_and_a_misspelt_one_is_reported():
    sheet = long("round,player,bid,tricks", "{r},{n},{b},{t}")
    assert list(totals(bs.read(sheet.replace("1,Anna", "1, ANNA ")))) == ["Anna", "Bram", "Cas"]
    assert findings(sheet.replace("2,Anna", "2,Ana")) == [["C5", 2, "Ana"]]


def test_two_columns_with_one_name_are_refused():
    with pytest.raises(bs.SheetError, match="Two players are called Jan"):
        bs.read(across("Cards,Jan,Bram,Jan", "{c},<{b}/{t}>"))


def test_one_row_with_a_wrong_game_number_is_asked_about():
    sheet = long("game,round,player,points", "1,{r},{n},{p}")
    for row in ("1,1,Anna", "1,3,Bram"):
        with pytest.raises(bs.UnsureSheetError):
            bs.read(sheet.replace(row, "#N/A" + row[1:]))


def test_a_game_of_one_player_is_reported():
    sheet = long("game,round,player,points", "1,{r},{n},{p}") + "\n2,1,Anna,12\n2,2,Anna,10"
    assert "B20" in bs.check(sheet)["cell"].tolist()
    assert by_player(bs.read(sheet, layout="proposed"), "points") == POINTS


@pytest.mark.parametrize(
    "sheet",
    [
        long("player,round,bid,tricks", "{n},{r},{b},{t}") + "\nTotal,63,14,15",
        long("label,round,player,bid,tricks", "home,{r},{n},{b},{t}") + "\nTotal,63,,14,15",
    ],
)
def test_a_row_of_sums_under_a_long_table_is_no_player(sheet):
    assert by_player(bs.read(sheet, layout="proposed"), "points") == POINTS
