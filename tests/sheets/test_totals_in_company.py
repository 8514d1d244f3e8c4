"""Lists of final totals with something else around them: rounds, sums, remarks and titles."""

import openpyxl
import pytest

import boerenstats as bs
from tests.sheets.inventing import as_csv
from tests.sheets.test_totals import GAMES, WIDE, beside, days_in, games_in

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

NAMES = ["Ada", "Bo", "Cas"]
POINTS = {
    "13-01-2020": [[12, -2, 10], [10, 12, -2], [14, 14, 10], [14, 10, 12], [10, -2, 12]],
    "20-01-2020": [[10, 12, -2], [-2, 14, 10], [12, 10, 14], [10, 10, 16], [-4, 12, 10]],
}
ROUNDS = {
    day: [["Ronde", *NAMES], *([n, *row] for n, row in enumerate(rows, 1))]
    for day, rows in POINTS.items()
}


def overview(first=60):
    rows = [["13-01-2020", first, 32, 42], ["20-01-2020", 26, 58, 48], ["27-01-2020", 77, 45, 90]]
    return [["Datum", *NAMES], *rows]


def kept(where, folder, totals):
    """An overview of three games, and the rounds of the first two."""
    tabs = {"overzicht": totals} | ROUNDS
    titled = [row for day, rows in ROUNDS.items() for row in ([], [day], *rows)]
    if where in ("above", "below"):
        return as_csv([*totals, *titled] if where == "above" else [*titled, [], *totals])
    if where == "files":
        for name, rows in tabs.items():
            (folder / f"{name}.csv").write_bytes(as_csv(rows))
        return folder
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(folder / "all.xlsx")
    return folder / "all.xlsx"


def lengths(source):
    return bs.read(source).groupby("game", sort=False)["round"].max().tolist()


@pytest.mark.parametrize("where", ["tabs", "files", "above", "below"])
def test_an_overview_adds_only_the_games_whose_rounds_are_not_there(where, tmp_path):
    source = kept(where, tmp_path, overview())
    assert (lengths(source), days_in(source)) == ([5, 5, 0], ["13-01", "20-01", "27-01"])
    (message,) = bs.check(source)["message"]
    assert "The final totals of 2 games" in message


@pytest.mark.parametrize("where", ["tabs", "files", "above", "below"])
def test_a_slip_in_an_overview_is_a_finding_and_no_further_game(where, tmp_path):
    source = kept(where, tmp_path, overview(62))
    assert lengths(source) == [5, 5, 0]
    slip, _ = bs.check(source)["message"]
    assert "Ada is 62 here" in slip
    assert "give 60" in slip


def test_other_totals_on_the_evening_of_a_game_are_kept_and_doubted(tmp_path):
    totals = overview(62)
    totals[1][2] = 30
    source = kept("tabs", tmp_path, totals)
    assert sorted(lengths(source)) == [0, 0, 5, 5]
    assert bs.check(source)["message"].str.contains("but other numbers").sum() == 1


def test_a_guest_who_heads_the_list_after_an_empty_line_is_in_that_game():
    sheet = "Datum;Speler;Punten\n14-01-2023;Ada;96\n;Bo;74\n;;\n;Piet;120\n;Bo;110\n;Ada;62"
    games = bs.read(sheet, columns=["final"]).groupby("game", sort=False)["player"]
    assert games.agg(list).tolist() == [["Ada", "Bo"], ["Piet", "Bo", "Ada"]]


def test_rounds_without_a_date_take_that_of_the_overview():
    sheets = [as_csv(overview()), as_csv(ROUNDS["20-01-2020"])]
    assert (lengths(sheets), days_in(sheets)) == ([0, 5, 0], ["13-01", "20-01", "27-01"])


@pytest.mark.parametrize("together", [False, True])
def test_nearly_the_same_totals_without_a_shared_date_are_kept_and_doubted(together):
    tables = [ROUNDS["13-01-2020"], [[], *overview(62)]]
    sheets = [as_csv([*tables[0], *tables[1]])] if together else list(map(as_csv, tables))
    assert lengths(sheets) == [5, 0, 0, 0]
    (message,) = bs.check(sheets)["message"]
    assert "Ada has 62 instead of 60" in message


def test_the_same_totals_on_another_day_are_another_game():
    sheets = [as_csv(overview()), as_csv([["14-02-2020"], *ROUNDS["13-01-2020"]])]
    assert lengths(sheets) == [0, 0, 0, 5]
    assert bs.check(sheets).empty


@pytest.mark.parametrize(
    "sheet",
    [
        WIDE + "\nStand 27-01-2020,222,203,84",
        WIDE + "\nStand 27-01-2020,222,200,80",
        WIDE + "\n31-12-2020,222,203,84",
        WIDE + "\nSeizoen 2020,222,203,84",
        WIDE.replace("\n13", "\nOverdracht 2019,820,760,790\n13"),
    ],
)
def test_sums_and_balances_are_no_game_whatever_their_caption(sheet):
    assert games_in(bs.read(sheet, layout="proposed")) == GAMES
    with pytest.raises(bs.UnsureSheetError, match="would be left out"):
        bs.read(sheet)


def test_each_season_may_have_its_sums():
    later = "\n13-01-2021,30,41,52\n20-01-2021,63,34,25\nSeizoen 2021,93,75,77"
    sheet = WIDE + "\nSeizoen 2020,222,203,84" + later
    assert len(games_in(bs.read(sheet, layout="proposed"))) == 5


@pytest.mark.parametrize("text", ["Piet 120", "Piet (120)", "120 Piet", "Piet: -4 en Els"])
def test_a_number_amid_words_is_reported(text):
    assert bs.check(beside("Gast", "", text, ""))["cell"].tolist() == ["E3"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Kaartclub De 7\n" + WIDE,
        WIDE.replace("Bo", "Bo 2"),
        beside("Label", "Week 3", "Week 4", "Week 5"),
        beside("Opmerking", "tot 2 uur", "Texel 2020", "Potje 3"),
    ],
)
def test_a_number_in_a_title_a_name_or_a_label_is_not(sheet):
    assert bs.check(sheet).empty


def test_one_word_over_everyone_is_a_remark():
    assert games_in(bs.read(WIDE.replace("\n27", "\nfebruari" + ",vakantie" * 3 + "\n27"))) == GAMES


def test_new_names_amid_the_games_are_asked_about():
    sheet = WIDE.replace("\n27", "\n,Els,Fien,Cas\n27")
    with pytest.raises(bs.UnsureSheetError, match="row 4 would be read as the names"):
        bs.read(sheet)
    assert games_in(bs.read(sheet, layout="proposed"))[2] == {"Els": 77, "Fien": 45, "Cas": 90}


def test_games_across_are_not_read_as_one_game_of_their_sums():
    sheet = "Naam,Spel 1,Spel 2,Spel 3,Totaal\nAda,94,51,77,222\nBo,70,88,45,203\nCas,-6,,90,84"
    assert games_in(bs.read(sheet, columns=["final"])) == GAMES


@pytest.mark.parametrize("again", ["Naam,Punten\n", ""])
def test_each_block_has_the_date_above_it(again):
    first = "13 januari 2020\nNaam,Punten\nAda,94\nBo,70\nCas,-6"
    sheet = f"{first}\n\n20 januari 2020\n{again}Ada,51\nBo,88"
    assert games_in(bs.read(sheet, columns=["final"])) == GAMES[:2]
    assert days_in(sheet, columns=["final"]) == ["13-01", "20-01"]


@pytest.mark.parametrize(
    "sheet",
    [
        beside("Deler", "Ada", "Bo", "Cas"),
        "Datum,Nr,Naam,Punten\n"
        + "\n".join(
            f"{13 + 7 * n}-01-2020,{seat},{name},{total}"
            for n, game in enumerate(GAMES)
            for seat, (name, total) in enumerate(game.items(), 1)
        ),
        "Datum,Ada,Bo,Cas,,Datum,Cas,Ada,Bo\n13-01-2020,94,70,-6,,27-01-2020,90,77,45\n"
        "20-01-2020,51,88,",
    ],
    ids=["a dealer", "numbered players", "side by side"],
)
def test_final_totals_may_have(sheet):
    assert games_in(bs.read(sheet, columns=["final"])) == GAMES


def test_final_totals_that_may_run_either_way_are_asked_about():
    sheet = "Naam,Texel,Drenthe,Totaal\nAda,94,51,145\nBo,70,88,158"
    with pytest.raises(bs.UnsureSheetError, match="two ways"):
        bs.read(sheet, columns=["final"])
    layout = {2: ("Ada", "final"), 3: ("Bo", "final"), "A": None, "D": None}
    assert games_in(bs.read(sheet, layout=layout)) == [{"Ada": 94, "Bo": 70}, GAMES[1]]
