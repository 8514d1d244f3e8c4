"""The import form: slips, dealers, like names and typed totals."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boerenstats as bs
from tests.widgets.test_importer import SHEET, paste

EXPLAIN = "Say what each column or row is"


def test_a_file_without_cells_says_so(user):
    user.upload({"a.pdf": b"%PDF-1.4"})
    user.tap(EXPLAIN)
    assert user.notices == ["a.pdf has no columns and rows to explain."]


def test_another_programs_database_is_refused_by_its_own_name(user):
    with closing(sqlite3.connect("other.sqlite")) as db:
        db.execute("CREATE TABLE scores (total)")
    user.upload({"scores.sqlite": Path("other.sqlite").read_bytes()})
    assert ": scores.sqlite is a database of another kind" in user.texts(".bs-error")[0]


def test_a_slip_far_down_is_shown_on_the_sheet(user):
    paste(
        user,
        "Round,Cards,Anna,Bram\n"
        + "".join(f"{n},1,1/1,1/0\n" for n in range(1, 50))
        + "50,1,1/1,1/?!",
    )
    user.tap("Show it on the sheet")
    assert user.texts(".bs-cells .bs-doubt") == ["1/?!"]


def test_a_slip_in_our_own_csv_is_shown_on_the_sheet_too(user):
    bs.write(bs.read(SHEET, "five").assign(tricks=[1, 0, 7, 1]), "own.csv")
    user.upload({"own.csv": Path("own.csv").read_bytes()})
    user.tap("Show it on the sheet")
    assert "7" in user.texts(".bs-cells .bs-doubt")


def test_the_games_with_slips_come_first(user):
    sheets = {
        day: SHEET.replace("0/1", "0/5") if day in (15, 29) else SHEET for day in range(13, 30)
    }
    paste(user, "\n".join(f"2020-01-{day}\n{sheet}" for day, sheet in sheets.items()))
    assert user.texts(".bs-game .bs-spread b")[:3] == ["Game 3", "Game 17", "Game 1"]


def test_the_dealer_is_chosen_by_name_or_for_several_tables_by_seat(user, club):
    paste(user, SHEET)
    assert user.texts("[name=dealer] option") == ["not known", "Anna", "Daniël"]
    user.tap("Back")
    user.upload({"a.csv": SHEET.encode(), "b.csv": b"Cards,Cas,Daan\n1,0/0,0/1"})
    user.fill(dealer="seat -1")
    user.tap("Add 2 games to the club")
    assert club.rounds().query("dealer")["player"].tolist() == ["Daniël", "Anna", "Daan"]


def test_like_names_are_answered_no_in_the_review_or_on_the_first_page(user, club):
    for name in ("Hanna", "Marieke", "Mariske"):
        club.new_game([name, "Cas"])
    paste(user, SHEET)
    user.fill(**{"merge-0": True})
    user.fill(**{"apart-0": True})
    user.tap("Add 1 game to the club")
    user.tap("No, Mariske and Marieke are two people")
    assert (club.merges(), club.near_names()) == ({}, [])


def test_a_slip_is_marked_in_the_paper_grid_until_it_is_mended(user, club):
    user.tap("Type in or print a sheet")
    user.fill(names="Anna, Bram", max_cards=2)
    user.tap("Type the sheet in")
    user.fill(**{f"cell-{n // 4}-{n % 4}": cell for n, cell in enumerate("11100171")})
    user.tap("Check the sheet")
    user.tap("Correct what was typed")
    user = user.reloaded(bs.Importer(club))
    assert [e["name"] for e in user.page.select(".bs-slip input")] == ["cell-1-2", "cell-1-3"]
    assert "Round 2: Bram" in user.text
    user.fill(**{"cell-1-2": 1})
    user.tap("Check the sheet")
    user.tap("Back")
    assert not user.page.select(".bs-slip")


def type_totals(user, names, *rows):
    user.tap("Type in final totals")
    user.fill(**{f"name-{column}": name for column, name in enumerate(names)})
    for row, (day, *cells) in enumerate(rows):
        user.fill(**{f"day-{row}": day} | {f"total-{row}-{c}": n for c, n in enumerate(cells)})
    user.tap("Check the games")


def test_final_totals_are_typed_for_many_evenings(user, club):
    rows = ("14-1-2023", 96, "−4", 0), ("14-1-2023", 50, "", 60), ("", "", "", ""), ("", 1, 2, "")
    type_totals(user, ["Anna", "Total", "Final"], *rows)
    user.reloaded(bs.Importer(club)).tap("Add 3 games to the club")
    games = club.rounds().fillna({"date": "2000-01-01"}).groupby("game", sort=False)
    assert [(str(g["date"].iloc[0])[:10], *g["player"], *g["total"]) for _, g in games] == [
        ("2000-01-01", "Anna", "Total", 1, 2),
        ("2023-01-14", "Anna", "Total", "Final", 96, -4, 0),
        ("2023-01-14", "Anna", "Final", 50, 60),
    ]
    assert club.games()["rounds"].tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (("", "1o", 5), "Row 2: The total of Anna must be a whole number."),
        (("", 10, ""), "Row 2: At least two players need a total."),
        (("31-2-2020", 1, 2), "Row 2: '31-2-2020' is no date."),
        (("", 1, 2, 3), "Type a name above each column"),
    ],
)
def test_a_mistyped_total_is_refused_with_its_row(user, row, said):
    type_totals(user, ["Anna", "Bram"], ("", 1, 2), row)
    assert user.notices[0].startswith(said)
