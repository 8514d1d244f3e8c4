"""A sheet is read as its user says, whichever way it runs."""

import pytest

import boerenstats as bs
from boerenstats.sheets import Options, files_of, grids_in
from tests.sheets.inventing import as_csv, as_xlsx

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

# Each of these is one game: the round, player, bid and total of its entries.
GAME = [[1, "Ada", 1, 12], [1, "Bid", 1, -2], [2, "Ada", 0, 10], [2, "Bid", 1, 10]]
SHEETS = {
    "a column for each number": (
        "?,x,y,z,w\n1,1,12,1,-2\n2,0,10,1,10",
        {"A": "round", "B": ("Ada", "bid"), "C": ("Ada", "total")}
        | {"D": ("Bid", "bid"), "E": ("Bid", "total")},
    ),
    "several numbers in a cell": (
        "1/1,1/0,77\n0/1,1/1,78",
        {"A": ("Ada", "bid", "tricks"), "B": ("Bid", "bid", "tricks"), "C": None},
    ),
    "a row for each player": (
        "Ada,1/1\nBid,1/0\nAda,0/1\nBid,1/1",
        {"A": "player", "B": ("bid", "tricks")},
    ),
    "sorted by player": (
        "Ada,1,12\nAda,0,-2\nBid,1,-2\nBid,1,12",
        {"A": "player", "B": "bid", "C": "points"},
    ),
    "rows that repeat": (
        "5,6\n1,1\n7,7\n12,-2\n0,1\n8,8\n10,10",
        {"A": ("Ada",), "B": ("Bid",), 1: None, 2: "bid", 3: None, 4: "total"},
    ),
}


def turned(text, layout):
    rows = zip(*(line.split(",") for line in text.splitlines()), strict=True)
    swapped = {chr(64 + k) if isinstance(k, int) else ord(k) - 64: v for k, v in layout.items()}
    return as_csv(rows), swapped


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize("on_its_side", [False, True])
def test_a_sheet_is_read_as_stated(name, on_its_side):
    sheet, layout = turned(*SHEETS[name]) if on_its_side else SHEETS[name]
    rounds = bs.read(sheet, layout=layout)
    assert rounds[["round", "player", "bid", "total"]].to_numpy().tolist() == GAME
    assert bs.check(sheet, layout=layout).empty


def test_final_totals_are_read_as_stated():
    layout = {"A": "date", "B": ("Ada", "final"), "C": ("Bo", "final")}
    rounds = bs.read("2024-03-01,12,-2\n2024-03-01,10,12", layout=layout)
    assert rounds["game"].nunique() == 2
    assert rounds[["round", "total"]].to_numpy().tolist() == [[0, 12], [0, -2], [0, 10], [0, 12]]


def test_a_layout_can_be_for_one_tab():
    book = as_xlsx(Odd=[[3, 4], [5, 6]], Plain=[["cards", "Cas", "Dirk"], [1, "1/1", "1/0"]])
    rounds = bs.read(book, layout={"Odd!A": ("Ada", "points"), "Odd!B": ("Bo", "points")})
    totals = rounds.groupby("player")["total"].last().to_dict()
    assert totals == {"Ada": 8, "Bo": 10, "Cas": 12, "Dirk": -2}


def test_a_refused_file_still_gives_its_cells():
    (grid,) = grids_in(files_of("a,b\nc,1")[0], Options())
    assert grid.rows == [["a", "b"], ["c", "1"]]


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ("A", "layout="),
        ({"A1": "round"}, "layout="),
        ({"A": "Ada"}, "layout="),
        ({"A": ("Ada", "cards")}, "layout="),
        ({"A": "points"}, "whose the numbers are"),
        ({"A": ("Ada", "points"), 1: ("Bo", "points")}, "whose the numbers are"),
        ({"A": ("Ada", "points"), "B": ("ada", "points")}, "said of column A too"),
        ({"A": ("Ada", "points"), "B": "points"}, "column B are nobody's"),
        ({"A": ("Ada", "points"), "B": ("Bo", "final")}, "column A has others"),
        ({"A": ("Ada", "bid"), "B": ("Bo", "bid")}, "too little"),
    ],
)
def test_a_layout_that_cannot_be_is_refused(layout, said):
    with pytest.raises(bs.SheetError, match=said):
        bs.read("1,2\n3,4", layout=layout)
