"""Excel's ways, files that are no score sheet, and folders."""

import io
import os
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

import boerenstats as bs
from tests.real import real

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")
FIXTURES = Path(__file__).parents[1] / "fixtures"
POINTS = [["Round", "Anna", "Bram"], [1, 12, -2], [2, 10, 12], [3, -4, 10]]
CSV = "Round,Anna,Bram\n1,12,-2\n2,10,12\n3,-4,10\n"


def workbook(*tabs, hidden=(), **cells):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(tabs):
        tab = book.create_sheet(f"T{number}")
        tab.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            tab.append(row)
    for cell, value in cells.items():
        book["T0"][cell] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def open_document(odd_cell):
    """`POINTS`, with this in the place of B3."""
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [[text.format(value) for value in row] for row in POINTS]
    rows[2][1] = odd_cell
    table = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    content = f'<office:document-content><table:table table:name="T">{table}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content + "</office:document-content>",
        }
    )


def totals(source):
    return bs.read(source).groupby("player")["total"].last().to_dict()


def findings(source):
    return bs.check(source)[["cell", "message"]].fillna("").to_numpy().tolist()


ODS_ERROR = """<table:table-cell table:formula="of:=1/0" office:value-type="string" \
office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>"""


@pytest.mark.parametrize("data", [workbook(POINTS, B3="#DIV/0!"), open_document(ODS_ERROR)])
def test_an_error_cell_is_named_as_in_a_csv_file(data):
    assert findings(data) == findings(CSV.replace("2,10,12", "2,#DIV/0!,12"))
    assert "B3" in [found[0] for found in findings(data)]


def test_a_workbook_of_excel_97_shows_its_error_cell_its_date_and_its_hidden_tab():
    (cell, error), (_, hidden) = findings(FIXTURES / "error-and-hidden-tab.xls")
    assert (cell, "#VALUE!" in error, "'voorbeeld' is hidden" in hidden) == ("avond!B4", True, True)
    assert set(bs.read(FIXTURES / "error-and-hidden-tab.xls")["date"].dt.date) == {date(2024, 3, 1)}


@pytest.mark.parametrize(
    "data",
    [workbook(POINTS, B3="=5*2"), open_document('<table:table-cell table:formula="of:=5*2"/>')],
)
def test_a_formula_without_a_value_is_named(data):
    [(cell, message)] = findings(data)
    assert (cell, "has no stored value" in message) == ("B3", True)


@pytest.mark.parametrize(
    ("stored", "total"), [("><f>5*2</f><v>10</v>", 18), (' t="str"><f>""</f><v></v>', 8)]
)
def test_a_formula_with_a_value_is_that_value_also_if_it_is_empty_text(stored, total):
    archive = zipfile.ZipFile(io.BytesIO(workbook(POINTS, B3=77)))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    data = zipped({n: xml.replace(' t="n"><v>77</v>', stored) for n, xml in parts.items()})
    assert (totals(data)["Anna"], findings(data)) == (total, [])


def test_a_refusal_names_the_formulas_or_the_hidden_tab_that_may_be_its_cause():
    with pytest.raises(bs.SheetError, match="4 formulas, from B2 on, have no stored value"):
        bs.read(workbook([POINTS[0], [1, "=1", "=2"], [2, "=3", "=4"]]))
    with pytest.raises(bs.SheetError, match="'T1' is hidden"):
        bs.read(workbook([["Welcome"]], POINTS, hidden=[1]))


def test_a_hidden_tab_is_left_out_with_a_notice_if_it_has_numbers():
    example = [["Round", "A", "B"], [1, 10, 12], [2, 12, -2]]
    data = workbook(POINTS, example, [["hearts"], ["spades"]], hidden=[1, 2])
    assert totals(data) == {"Anna": 18, "Bram": 20}
    [(_, notice)] = findings(data)
    assert "'T1' is hidden" in notice


DATED = [["Cards", "Anna", "Bram"], [1, date(2024, 1, 1), "1/0"], [2, "0/0", date(2024, 2, 1)]]


@pytest.mark.parametrize(
    "source",
    [
        workbook(DATED),
        workbook(list(zip(*DATED, strict=True))),
        "Cards;Anna;Bram\n1;1-jan;1/0\n2;0/0;01-feb",
    ],
)
def test_pairs_that_became_dates_are_refused_with_that_cause(source):
    with pytest.raises(bs.SheetError, match=r"such as 2/1 into dates, as with .* in B2"):
        bs.read(source)


def test_a_layout_is_followed_also_where_the_sheet_would_be_refused_or_is_our_own():
    layout = {"A": ("Ada", "points"), "B": None, "C": None, "D": ("Bo", "points")}
    assert len(bs.read("1,1-jan,1/0,5\n2,0/0,01-feb,6", layout=layout)) == 4
    bs.write(bs.read(CSV), "own.csv")
    rounds = bs.read("own.csv", layout={"D": "round", "G": "player", "O": "points"})
    assert rounds.groupby("player")["total"].last().to_dict() == {"Anna": 52, "Bram": 28}


def test_such_a_tab_does_not_keep_the_others_from_being_read():
    assert totals(workbook(DATED, POINTS)) == {"Anna": 18, "Bram": 20}
    assert "'T0' was left out. The spreadsheet" in findings(workbook(DATED, POINTS))[0][1]


def test_true_dates_above_and_beside_pairs_are_no_such_fault():
    day, rows = date(2024, 3, 1), [["Cards", "Anna", "Bram"], [1, "0/1", "0/0"], [2, "0/2", "0/0"]]
    beside = [["Date", *rows[0]], *([day, *row] for row in rows[1:])]
    for sheet in ([[None, day], *rows], beside):
        assert totals(workbook(sheet)) == {"Anna": -6, "Bram": 20}


def test_a_stray_cell_far_away_is_refused_and_one_nearby_is_not():
    with pytest.raises(bs.SheetError, match="row 1048576 and column 4"):
        bs.read(workbook(POINTS, D1048576="x"))
    with pytest.raises(bs.SheetError, match="stray cell"):
        bs.read(FIXTURES / "stray-cell.xls")
    assert totals(workbook(POINTS, Z1000="x")) == {"Anna": 18, "Bram": 20}


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b'<?xml version="1.0"?><game round="1" a="2"/>', "XML"),
        ("<games>\n<game>1, 2</game>\n</games>\n".encode("utf-16"), "XML"),
        (b"<!DOCTYPE html>\n<p>1,2", "web page"),
        (b"%PDF-1.4\n1 0 obj\n", "PDF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "picture"),
        (zipped({"a.csv": CSV}), "zip archive"),
        (b'{"games": []}', "Escalier and Oh-Hell"),
    ],
)
def test_what_is_no_score_sheet_is_refused_as_what_it_is(data, kind):
    with pytest.raises(bs.SheetError, match=kind):
        bs.read(data)


def test_a_subfolder_that_cannot_be_listed_is_a_finding(monkeypatch):
    Path("old/locked").mkdir(parents=True)
    Path("old/a.csv").write_text(CSV, "utf-8")
    scandir = os.scandir

    def refusing(path):  # permissions would not stop root
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert bs.check("old")[["file", "message"]].to_numpy().tolist() == [
        [str(Path("old/locked")), "It cannot be opened (Permission denied)."]
    ]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_linked_subfolder_is_read_once():
    for folder in ("old", "elsewhere"):
        Path(folder).mkdir()
    Path("elsewhere/a.csv").write_text(CSV, "utf-8")
    Path("old/link").symlink_to(Path("elsewhere").resolve())
    Path("elsewhere/back").symlink_to(Path("old").resolve())
    assert (totals("old"), findings("old")) == ({"Anna": 18, "Bram": 20}, [])


def test_the_workbooks_that_were_misread():
    folder = real("games/misread")
    assert [cell for cell, _ in findings(folder / "error-cell.xlsx")] == ["B4"]
    assert totals(folder / "hidden-tab.xlsx") == {"Anna": 38, "Bram": 6}
    assert len(findings(folder / "hidden-tab.xlsx")) == 1
    assert totals(folder / "windows-1252.csv") == {"Miloš": 34, "Šárka": 18, "Jan": 30}
    for name, cause in (("fractions-became-dates.xlsx", "2/1"), ("scoreboard.sqlite", "database")):
        with pytest.raises(bs.SheetError, match=cause):
            bs.read(folder / name)


def test_a_tab_with_most_numbers_left_out_is_asked_about_whatever_stands_beside_it():
    plain = [["Round", "Cas", "", "Dirk", ""], ["", "bid", "tricks", "bid", "tricks"]]
    plain += [[n, n, n, 1, 0] for n in range(1, 13)]
    points = [[12, -2], [10, 12], [-4, 10], [14, -2], [10, -2]]
    crowded = [["Anna", "Bram"]]
    crowded += [[*row, "", 7 * n + 3, 5 * n * n, n + 40] for n, row in enumerate(points, 1)]
    for tabs in ([crowded], [plain, crowded]):
        with pytest.raises(bs.UnsureSheetError):
            bs.read(workbook(*tabs))
