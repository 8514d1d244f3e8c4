"""What is written reads back, stays text, and is pleasant to open."""

import csv
import json
from functools import cache
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import boerenstats as bs
from tests.real import real
from tests.screens import User

NAMES = ["=1+1", "-Bob", "'t Hart", "'=x", "NA", "007", 'a,"b";c', "Total", "<b>Zoë</b>", "@home"]
FILES = ["a.csv", "a.xlsx", "a.json"]


def eventful():
    game = bs.Game(NAMES[:-1], bs.Rules("five", [2, 1, 2, 1]), date="2024-02-01", label="+1\nKerst")
    game.record([1, 0] + [0] * 7, [1, 1] + [0] * 7, trump="none")
    game.join(NAMES[-1], start=7)
    game.record([0] * 10, misdeal="NA")
    game.leave("-Bob")
    game.record([2] + [0] * 8, [2] + [0] * 8, trump="hearts")
    game.adjust("007", -4, note="revoke")
    return game


@pytest.mark.parametrize("file", FILES)
@pytest.mark.filterwarnings("error")
def test_a_written_frame_reads_back_equal(file):
    undated = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    undated.record([1, 1], [1, 0])
    rounds = pd.concat([undated.rounds, eventful().rounds], ignore_index=True)
    bs.write(rounds, file)
    pd.testing.assert_frame_equal(bs.read(file), rounds)
    pd.testing.assert_frame_equal(bs.read(rounds), rounds)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.filterwarnings("error")
def test_a_csv_file_has_the_separator_that_was_asked_for_and_reads_back_equal(separator):
    club = bs.Club()
    club.add(eventful().rounds)
    bs.write(club.rounds(), "written.csv", separator=separator)
    club.export("exported.csv", separator=separator)
    for file in ("written.csv", "exported.csv"):
        with Path(file).open(encoding="utf-8-sig", newline="") as text:
            header, *rows = csv.reader(text, delimiter=separator)
        assert header == list(club.rounds().columns)
        assert 'a,"b";c' in [row[header.index("player")] for row in rows]
        pd.testing.assert_frame_equal(bs.read(file), club.rounds())


def test_the_language_changes_the_separator_of_a_download_but_not_of_a_call():
    bs.Club().export("a.csv", language="nl")
    assert Path("a.csv").read_text("utf-8-sig").startswith("game,date,")
    for language, start in (("en", "game,date,"), ("nl", "game;date;")):
        bs.Club().add(eventful().rounds)
        user = User(bs.Importer(language=language))
        user.tap("CSV")
        assert [file.decode("utf-8-sig")[:10] for file in user.downloads.values()] == [start]


@pytest.mark.parametrize("file", FILES)
def test_a_frame_without_games_reads_back(file):
    rounds = bs.Game(["Anna", "Bram"]).rounds
    bs.write(rounds, file)
    pd.testing.assert_frame_equal(bs.read(file), rounds)


@cache
def real_games():
    tables = [path for path in real("games").rglob("*.*") if path.suffix in (".csv", ".xlsx")]
    sheets = [path for path in tables if path.name != "expected.csv" and "unsure" not in path.parts]
    return bs.read(sorted(sheets), layout="proposed")


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES)
@pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")
def test_real_games_with_gaps_and_slips_read_back_equal(file):
    bs.write(real_games(), file)
    pd.testing.assert_frame_equal(bs.read(file), real_games())


def test_a_tidy_file_that_a_spreadsheet_has_saved_again_reads_the_same():
    rounds = eventful().rounds.assign(game="1")  # a random id sways the guess of the encoding
    bs.write(rounds, "a.csv")
    table = pd.read_csv("a.csv", dtype=str, keep_default_na=False).iloc[::-1, ::-1]
    table = table.replace({"True": "WAAR", "False": "ONWAAR", "2024-02-01": "1-2-2024"})
    table.to_csv("b.csv", sep=";", index=False, encoding="cp1252")
    back = bs.read("b.csv", dayfirst=True).set_index(["round", "player"])
    pd.testing.assert_frame_equal(back, rounds.set_index(["round", "player"]), check_like=True)


def test_a_slip_in_a_tidy_file_is_reported_with_its_cell():
    rounds = eventful().rounds
    rounds.loc[0, "tricks"], rounds.loc[20, "total"] = 5, 99
    bs.write(rounds, "a.csv")
    assert bs.check("a.csv")["cell"].tolist() == ["K2", "O22"]


def tidy_lines():
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 1]), date="2024-02-01")
    for tricks in ([1, 0], [1, 1], [0, 1]):
        game.record([1, 0], tricks)
    bs.write(game.rounds, "a.csv")
    return game.rounds, Path("a.csv").read_text("utf-8-sig").splitlines(keepends=True)


@pytest.mark.parametrize("kind", [str, str.encode])
def test_a_tidy_table_may_have_empty_rows_a_repeated_header_and_another_spelling(kind):
    rounds, (header, first, *rest) = tidy_lines()
    text = "".join([header, first.replace("Anna", "ANNA"), "," * 17 + "\n", header, *rest])
    pd.testing.assert_frame_equal(bs.read(kind(text)), rounds)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda lines: [*lines, lines[1]], "Round 1: Anna has two rows, in G2 and G8"),
        (lambda lines: [*lines[:2], lines[2].replace("Bram", "")], "G3 needs a value"),
    ],
)
def test_a_tidy_table_with_a_row_twice_or_without_a_name_is_refused(change, cause):
    with pytest.raises(bs.SheetError, match=cause):
        bs.read("".join(change(tidy_lines()[1])).encode())


def test_a_value_that_does_not_belong_in_a_tidy_column_is_reported_with_its_cell():
    rounds = tidy_lines()[0].astype({"position": object})
    rounds.at[2, "position"] = ["first"]
    assert bs.check(rounds)["cell"].tolist() == ["H4"]


def test_a_tidy_game_that_went_on_past_midnight_stays_together():
    late = tidy_lines()[0]
    late.loc[4:, "date"] += pd.Timedelta(days=1)
    both = pd.concat([late, late[:2].assign(game="other")], ignore_index=True)
    pd.testing.assert_frame_equal(bs.read(both), both)


def test_names_stay_text_in_a_spreadsheet():
    for file in FILES[:2]:
        bs.write(eventful().rounds, file)
    cells = [cell for tab in openpyxl.load_workbook("a.xlsx") for row in tab for cell in row]
    assert {cell.data_type for cell in cells if cell.value in NAMES} == {"s"}
    assert {cell.value for cell in cells} >= set(NAMES)
    table = pd.read_csv("a.csv", keep_default_na=False)
    assert not pd.concat([table["player"], table["label"]]).str.match("[=+@-]").any()


def test_a_workbook_has_a_list_a_score_sheet_for_each_game_and_the_tidy_table():
    games = [bs.Game(["Anna", "Bram"], date=f"2024-01-0{n}") for n in (1, 2)]
    for game in games:
        game.record([1, 1], [1, 0])
    bs.write(pd.concat(game.rounds for game in games), "a.xlsx", language="nl")
    book = openpyxl.load_workbook("a.xlsx")
    assert book.sheetnames == [
        "Spellen",
        "Spel 1 (2024-01-01)",
        "Spel 2 (2024-01-02)",
        "Alle rondes",
    ]
    assert [cell.value for cell in book.worksheets[1][6]] == [1, 1, 1, 1, 12, 12, 1, 0, -2, -2]
    del book["Alle rondes"]
    book.save("b.xlsx")
    assert bs.read("b.xlsx")["points"].tolist() == [12, -2, 12, -2]


@pytest.mark.parametrize("language", ["en", "nl"])
def test_numbers_in_a_workbook_s_list_of_games_are_not_reported_as_unused(language):
    games = [bs.Game(["1", "Bram"], label="2024") for _ in range(3)]
    for total, game in enumerate(games):
        game.record_totals([10, total])
    bs.write(pd.concat(game.rounds for game in games), "a.xlsx", language=language)
    assert bs.check("a.xlsx").empty


def test_a_failed_write_leaves_the_old_file():
    Path("a.csv").write_text("old", encoding="utf-8")
    with pytest.raises(bs.BoerenstatsError):
        bs.write(pd.DataFrame({"player": ["Anna"]}), "a.csv")
    with pytest.raises(bs.SheetError, match=r"\.xlsx"):
        bs.write(eventful().rounds, "a.docx")
    assert [(p.name, p.read_text("utf-8")) for p in Path().iterdir()] == [("a.csv", "old")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda plain: plain.update(version=4), "Upgrade"),
        (lambda plain: plain.pop("format"), "no export"),
        (
            lambda plain: plain["games"][0]["rounds"][0]["entries"][0].update(bid="1"),
            r"games\[0\]\.rounds\[0\]\.entries\[0\]\.bid: .*int",
        ),
        (lambda plain: plain["games"][0]["rounds"][0].update(cards=10**30), r"games\[0\]"),
        (lambda plain: plain["games"].append(plain["games"][0]), r"games\[1\]: id"),
        (lambda plain: plain["games"][0].pop("rounds"), r"games\[0\]: rounds"),
        (lambda plain: plain.update(colors=["red"]), "in colors"),
        (lambda plain: plain["games"][0]["seats"].pop(), r"games\[0\]"),
        (lambda plain: plain["merges"].update({"NA": "007"}), r"games\[0\]"),
        (lambda plain: plain["merges"].update({"a": "b", "b": "a"}), "merges"),
    ],
)
def test_json_that_was_edited_wrongly_is_refused_with_the_place(change, cause):
    bs.write(eventful().rounds, "a.json")
    plain = json.loads(Path("a.json").read_text("utf-8"))
    change(plain)
    with pytest.raises(bs.SheetError, match=cause):
        bs.read(json.dumps(plain).encode())


def test_the_blank_sheet_has_the_players_hands_dealers_and_rules():
    rules = bs.Rules("five", "up-down", max_cards=2)
    bs.blank_sheet(["Anna", "<b>Bob</b>", "Cas"], "a.html", rules, language="nl")
    page = BeautifulSoup(Path("a.html").read_text("utf-8"), "html.parser")
    assert [th.text for th in page.select("th[colspan]")] == ["Anna", "<b>Bob</b>", "Cas", "Totaal"]
    rows = page.select("tbody tr")[:-1]
    assert [row.th.text for row in rows] == ["1", "2", "1"]
    assert [[td.text for td in row.select(".deals")].index("●") for row in rows] == [2, 0, 1]
    assert "5 + 1 per slag" in page.p.text


def test_a_very_long_workbook_has_the_tidy_table_alone_and_reads_back(monkeypatch):
    monkeypatch.setattr("boerenstats.sheets.formats.excel._ROWS_WITH_SHEETS", 1)
    game = bs.Game(["Anna", "Bram"])
    game.record([1, 1], [1, 0])
    bs.write(game.rounds, "a.xlsx")
    assert openpyxl.load_workbook("a.xlsx").sheetnames == ["All rounds"]
    assert bs.read("a.xlsx").equals(game.rounds)
