"""Sources, encodings, dates, options and limits."""

import io
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.files import shipped_folder
from boerenstats.scoring.frame import COLUMNS
from boerenstats.sheets import ENCODINGS, limits
from boerenstats.sheets.formats.text import encoding_of
from tests.real import real
from tests.sheets.inventing import as_csv, as_xlsx, ordinary

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

SHEET = "Cards,Zoë,Daniël\n1,1/1=12,1/0=-2\n2,0/1=-2,1/1=12\n3,3/3=16,0/0=10\n"
ROWS = [line.split(",") for line in SHEET.splitlines()]
TOTALS = {"Zoë": 26, "Daniël": 20}
LATER = SHEET.replace("3/3=16,0/0=10", "2/2=14,0/1=-2")


def totals(rounds):
    return rounds.groupby("player", sort=False)["total"].last().to_dict()


def warned(*arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        bs.read(*arguments, **options)
    return [str(warning.message) for warning in caught]


def test_every_real_sheet_gives_its_known_totals():
    for file, expected in pd.read_csv(real("games/expected.csv")).groupby("file"):
        rounds = bs.read(real(f"games/{file}"))
        assert rounds.dtypes.astype(str).to_dict() == COLUMNS
        assert totals(rounds) == dict(zip(expected["player"], expected["total"], strict=True))
        for row in expected.itertuples():
            theirs = rounds[rounds["player"] == row.player]
            assert len(theirs) == row.rounds
            assert (
                theirs["hit"].isna().all() if pd.isna(row.hits) else theirs["hit"].sum() == row.hits
            )


def test_the_real_slips_are_reported_with_their_cells():
    findings = bs.check([real("games/workbooks"), real("games/seven-players.csv")])
    (unused,) = findings["message"][findings["round"].isna()]
    assert "D2:D92 (Player Position)" in unused
    assert findings[["cell", "round"]].dropna().to_numpy().tolist() == [["Y5:Y11", 12], ["H58", 5]]
    assert findings["file"][0].endswith("2017.12.26 1 score sheet.xlsx")


@pytest.mark.slow
def test_the_real_club_gives_its_games_its_slips_and_one_notice():
    file = real("games/weekly-club.csv")
    rounds, findings = bs.read(file), bs.check(file)
    assert (rounds["game"].nunique(), len(rounds), rounds["hit"].sum()) == (70, 3191, 2310)
    number = {game: n for n, game in enumerate(rounds["game"].unique(), 1)}
    slips = findings.dropna(subset="cell")
    assert {(6, 5), (17, 5), (9, 1)} <= set(
        zip(slips["game"].map(number), slips["round"], strict=True)
    )
    assert len(findings) - len(slips) == 1
    assert rounds[(rounds["game"].map(number) == 6) & (rounds["round"] == 5)]["tricks"].isna().all()


def test_six_real_layouts_of_one_game_are_one_game():
    rounds = bs.read(real("games/layouts"))
    assert (rounds["game"].nunique(), len(rounds)) == (1, 48)
    assert rounds[["date", "tricks"]].notna().all(axis=None)


DIALECTS = [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\n")]


def encoded(encoding, separator=";", end="\r\n"):
    return SHEET.replace(",", separator).replace("\n", end).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(("separator", "end"), DIALECTS)
def test_unicode_with_any_common_separator_and_line_end_is_read(encoding, separator, end):
    assert totals(bs.read(encoded(encoding, separator, end))) == TOTALS


@pytest.mark.parametrize(
    ("encoding", "end"), [("cp1252", "\r\n"), ("mac_roman", "\r"), ("utf-16-be", "\r\n")]
)
def test_an_older_encoding_is_read_as_its_own_system_saves_it(encoding, end):
    assert totals(bs.read(encoded(encoding, end=end), layout="proposed")) == TOTALS


@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if name != "cp1251"])
@pytest.mark.parametrize(("separator", "end"), DIALECTS)
def test_every_encoding_is_read_when_it_is_named(encoding, separator, end):
    assert totals(bs.read(encoded(encoding, separator, end), encoding=encoding)) == TOTALS


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_an_older_encoding_is_asked_about_with_the_names(encoding):
    data = SHEET.replace("Zoë", "Jürgen").replace("Daniël", "René").encode(encoding)
    with pytest.raises(
        bs.UnsureSheetError, match="Are these names right: Jürgen and René"
    ) as asked:
        bs.read(data)
    assert totals(bs.read(data, layout=asked.value.layout)) == {"Jürgen": 26, "René": 20}


def test_windows_1252_with_a_few_accents_is_seldom_asked_about():
    names = ["Zoë", "Daniël", "Chloé", "Jürgen", "René", "Björn", "Søren", "Iñaki", "Anaïs", "João"]
    guesses = []
    for seed in range(200):
        sheet = ordinary(seed)
        text = (
            as_csv(sheet.rows, ";").decode().replace(next(iter(sheet.games[0])), names[seed % 10])
        )
        guesses.append(encoding_of(text.encode("cp1252", "replace")))
    assert guesses.count("cp1252") >= 0.9 * len(guesses)


@pytest.mark.parametrize("name", ["d’Artagnan", "McÉwen", "Þórður", "ÄÄÄÄ", "Żółć", "Oma❤"])
def test_a_name_in_unicode_is_never_doubted(name):
    assert warned(SHEET.replace("Zoë", name).encode()) == []


def test_a_caron_in_windows_1252_is_kept():
    data = SHEET.replace("Zoë", "Miloš").replace("Daniël", "Anna").encode("cp1252")
    assert totals(bs.read(data)) == {"Miloš": 26, "Anna": 20}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_into_a_file_is_read(encoding):
    remarks = ("and then " * 100 + ",\n") * 500
    assert totals(bs.read((remarks + SHEET).encode(encoding))) == TOTALS


@pytest.mark.parametrize("title", ["OTTO", "BM", "MZ"])
def test_a_sheet_may_start_like_a_font_a_picture_or_a_program(title):
    assert totals(bs.read(f"{title} 2025\n{SHEET}".encode())) == TOTALS


def test_requests_accepts_our_chardet():
    code = [sys.executable, "-W", "error", "-c", "import requests"]
    assert subprocess.run(code, capture_output=True, text=True).stderr == ""


def test_another_alphabet_is_asked_about_with_the_names():
    data = SHEET.replace("Zoë", "Наташа").encode("cp1251", "replace")
    with pytest.raises(bs.UnsureSheetError, match="Are these names right"):
        bs.read(data)
    assert bs.read(data, encoding="cp1251")["player"][0] == "Наташа"


def as_ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = (
        rows
        if isinstance(rows, str)
        else "".join(
            f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
        )
    )
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="A">{body}</table:table>'
        table = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}>{table}</office:document-content>",
        )
    return file.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        lambda: io.StringIO(SHEET),
        lambda: io.BytesIO(as_xlsx(Scores=ROWS)),
        lambda: as_ods(ROWS),
        lambda: pd.read_csv(io.StringIO(SHEET)),
        lambda: pd.read_csv(io.StringIO(SHEET), index_col=0),
        lambda: pd.read_csv(io.StringIO(SHEET), header=None),
        lambda: pd.read_csv(io.StringIO(",Zoë,,Daniël,\n1,1,1,1,0\n2,0,1,1,1\n3,3,3,0,0")),
        lambda: SHEET.replace("-", "−"),
    ],
)
def test_every_kind_of_source_is_read(source):
    assert totals(bs.read(source())) == TOTALS


def test_a_workbook_may_hold_a_game_on_each_tab_beside_tabs_that_hold_none():
    second = [line.split(",") for line in LATER.replace("0/1=-2\n", "0/2=-4\n").splitlines()]
    table = [["Player", "Wins", "Points"], ["Zoë", 2, 50], ["Daniël", 0, 26]]
    file = as_xlsx(**{"Stand": table, "14 mei 2020": second, "13 mei 2020": ROWS, "Leeg": []})
    assert bs.read(file)["date"].dt.day.tolist() == [13] * 6 + [14] * 6
    assert bs.check(file)["cell"].fillna("").tolist() == ["14 mei 2020!B4:C4", "Stand!B2"]


def test_bids_and_tricks_may_have_a_tab_each():
    bids = [["Cards", "Zoë", "Daniël"], [1, 1, 1], [2, 0, 1], [3, 3, 0]]
    tricks = [["Cards", "Zoë", "Daniël"], [1, 1, 0], [2, 1, 1], [3, 3, 0]]
    assert totals(bs.read(as_xlsx(Bids=bids, Tricks=tricks))) == TOTALS


def test_over_several_files_a_name_gets_its_commonest_spelling():
    third = SHEET.replace("3/3=16,0/0=10", "1/1=12,2/2=14")
    assert set(bs.read([SHEET.replace("Zoë", "ZOË"), LATER, third])["player"]) == {"Zoë", "Daniël"}


def test_one_bad_file_in_a_folder_is_reported_and_the_others_are_read():
    Path("old/2020").mkdir(parents=True)
    for name, text in {
        "a.csv": SHEET,
        "2020/b.CSV": LATER,
        "bad.xlsx": "PK\x03\x04",
        "~$a.xlsx": "",
        "a.jpg": "",
    }.items():
        Path("old", name).write_text(text, encoding="utf-8")
    assert bs.read("old")["game"].nunique() == 2
    (warning,) = warned("old")
    assert "bad.xlsx: It is damaged" in warning


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("nowhere.csv", "no such file"),
        (".", "holds no sheets"),
        (7, "not a int"),
        (b"", "empty"),
        (b"\x89PNG" + bytes(range(256)), "neither text|encoding"),
        ("x" * 5000, "cannot be opened|no such"),
    ],
)
def test_what_cannot_be_opened_is_refused_with_its_cause(source, cause):
    with pytest.raises(bs.SheetError, match=cause):
        bs.read(source)


@pytest.mark.parametrize(
    "spelling",
    [
        "2017-11-21",
        "21-11-2017",
        "11/21/2017",
        "21.11.17",
        "2017.11.21 2",
        "20171121",
        "21 nov. 2017",
        "dinsdag 21 november 2017",
        "November 21st, 2017",
        "21-Nov-17",
    ],
)
def test_a_date_is_found_in_a_title_or_a_file_name(spelling):
    file = Path(f"scores_{spelling.replace('/', '_')}.csv")
    file.write_text(SHEET, encoding="utf-8")
    for source in (f'"Kaartavond {spelling}"\n{SHEET}', file):
        assert set(bs.read(source)["date"]) == {pd.Timestamp("2017-11-21")}
        assert warned(source) == []


@pytest.mark.parametrize("title", ["12", "May", "3/2", "Round 3 (5 cards)", "31-02-2024"])
def test_a_title_without_a_whole_date_gives_none(title):
    assert bs.read(f"{title}\n{SHEET}")["date"].isna().all()


def test_the_day_of_an_export_is_not_the_day_of_the_game():
    assert bs.read(f"Exported on,2024-05-18\n{SHEET}")["date"].isna().all()


@pytest.mark.parametrize(
    "sheet", [f"1-2-2024\n{SHEET}", f"1/2/2024\n{SHEET.replace('Cards', 'Kaarten')}"]
)
def test_a_date_with_dashes_or_on_a_dutch_sheet_is_day_first(sheet):
    assert warned(sheet) == []
    assert bs.read(sheet)["date"][0] == pd.Timestamp("2024-02-01")
    assert bs.read(sheet, dayfirst=False)["date"][0] == pd.Timestamp("2024-01-02")


def test_a_date_that_nothing_settles_is_a_question():
    sheet = f"1/2/2024\n{SHEET}"
    with pytest.raises(bs.UnsureSheetError, match=r"1 February 2024.*2 January 2024"):
        bs.read(sheet)
    assert bs.read(sheet, layout="proposed")["date"][0] == pd.Timestamp("2024-02-01")
    assert bs.read(sheet, dayfirst=False)["date"][0] == pd.Timestamp("2024-01-02")


def test_other_dates_in_the_file_settle_the_order():
    sheet = f"01/02/2024\n{SHEET}\n01/13/2024\n{LATER}"
    assert warned(sheet) == []
    assert set(bs.read(sheet)["date"].dt.month) == {1}


def test_an_ambiguous_sheet_says_what_to_pass_and_that_works():
    sheet = "Round,Anna,Bram\n1,3,7\n2,9,8"
    with pytest.raises(bs.UnsureSheetError, match="layout='proposed'") as asked:
        bs.read(sheet)
    assert bs.read(sheet, layout=asked.value.layout).equals(bs.read(sheet, layout="proposed"))
    assert totals(bs.read(sheet, columns=["total"])) == {"Anna": 9, "Bram": 8}
    assert totals(bs.read(sheet, columns=["points"])) == {"Anna": 12, "Bram": 15}


@pytest.mark.parametrize(
    "columns",
    [
        {"q": "round", "w": "player", "e": "tricks", "r": "bid"},
        ["round", "player", None, "tricks", "bid"],
    ],
)
def test_columns_says_what_each_column_holds(columns):
    rounds = bs.read("q,w,x,e,r\n1,Anna,55,1,0\n1,Bram,66,0,0", columns=columns)
    assert totals(rounds) == {"Anna": -2, "Bram": 10}
    assert rounds["tricks"].tolist() == [1, 0]


@pytest.mark.parametrize("columns", [["bid", "bod"], ["bid", "bid"], {"a": "b"}, [], ["bid"]])
def test_columns_that_make_no_sense_are_refused(columns):
    with pytest.raises(bs.SheetError, match="columns="):
        bs.read(SHEET, columns=columns)


@pytest.mark.parametrize("name", ["blank-sheet", "leeg-scoreblad"])
def test_the_blank_sheets_are_read_once_they_are_filled_in(name):
    book = openpyxl.load_workbook(shipped_folder("data") / f"{name}.xlsx")
    for cell, value in {
        "B2": "2020-05-13",
        "B4": "Zoë",
        "D4": "Daniël",
        "A6": 1,
        "B6": 1,
        "C6": 1,
        "D6": 1,
        "E6": 0,
    }.items():
        book.active[cell] = value
    book.save("filled.xlsx")
    header = (shipped_folder("data") / f"{name}.csv").read_text("utf-8-sig")
    rows = "1,2020-05-13,1,1,Zoë,1,1\n1,2020-05-13,1,1,Daniël,1,0".replace(
        ",", ";" if ";" in header else ","
    )
    filled, typed = (
        bs.read(sheet).drop(columns="game") for sheet in ("filled.xlsx", header + rows)
    )
    pd.testing.assert_frame_equal(filled, typed)
    assert totals(bs.read("filled.xlsx")) == {"Zoë": 12, "Daniël": -2}


def far_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file)
    return file.getvalue()


def repeated_cell():
    cell = '<table:table-cell table:number-columns-repeated="9000" office:value-type="string"/>'
    return as_ods(f'<table:table-row table:number-rows-repeated="900000">{cell}</table:table-row>')


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (far_cell, "million cells"),
        (repeated_cell, "million cells"),
        (lambda: "a,b\n" + "," * 6_000_000, "million cells"),
        (lambda: "a," * 10_000 + "\n" + "1,\n" * 10_000, "million cells"),
        (lambda: b"[" * 100_000, "levels deep"),
        (lambda: b"[" * 21 + b"]" * 21, "levels deep"),
        (lambda: b"[" * 20 + b"]" * 20, "no export"),
    ],
)
def test_what_is_past_the_limits_is_refused(source, cause):
    with pytest.raises(bs.SheetError, match=cause):
        bs.read(source())


@pytest.mark.parametrize(
    ("limit", "cause"), [("EXPORT_BYTES", "It is larger"), ("FILE_BYTES", "Unpacked")]
)
def test_a_file_that_is_too_large_is_refused(monkeypatch, limit, cause):
    Path("a.xlsx").write_bytes(as_xlsx(Scores=ROWS))
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(bs.SheetError, match=cause):
        bs.read("a.xlsx")


def test_findings_are_in_the_chosen_language(monkeypatch):
    monkeypatch.setenv("BOERENSTATS_LANGUAGE", "nl")
    (message,) = bs.check("cards,Anna,Bram\n1,1/1,1/0\n2,0/1,1/2")["message"]
    assert message.startswith("Ronde 2")
