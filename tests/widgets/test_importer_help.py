"""The import form, where a sheet does not speak for itself."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from tests.browser import REACTION, double_tap, fits, tap
from tests.screens import User
from tests.sheets.inventing import as_xlsx
from tests.widgets.test_importer import SHEET, paste

NAMELESS = "1,1,12,1,-2\n2,0,10,1,10\n"  # the round, and a bid and a total for each player
EXPLAIN = "Say what each column or row is"


@pytest.fixture
def club():
    return bs.Club()


@pytest.fixture
def user(club):
    return User(bs.Importer(club))


def totals(club):
    return club.rounds().groupby("player")["total"].last().to_dict()


def say(user, *meanings):
    """Name the lines in turn. "Anna:bid" types the name first."""
    for meaning in meanings:
        name, _, role = meaning.rpartition(":")
        if name:
            user.fill(whose=name)
        user.tap(role)


def test_a_refused_sheet_is_shown_and_its_columns_are_named_across_a_reload(user, club):
    paste(user, NAMELESS)
    assert user.texts(".bs-cells tbody td")[:5] == ["1", "1", "12", "1", "-2"]
    user.tap("Column A")
    say(user, "round", "<b>A:bid")
    user.tap("Read it this way")
    assert "too little" in user.notices[0]
    user = user.reloaded(bs.Importer(club))
    say(user, "<b>A:running total", "Bo:bid", "Bo:running total")
    assert user.texts(".bs-cells thead button")[:2] == ["A round", "B <b>A · bid"]
    user.tap("Read it this way")
    user.reloaded(bs.Importer(club)).tap("Add 1 game to the club")
    assert club.rounds()["total"].tolist() == [12, -2, 10, 10]


@pytest.mark.parametrize(
    "header", ["?,Ada bid,Ada total,Bo bid,Bo total", "Kerst\n?,Ada,,Bo,\n,bid,total,bid,total"]
)
def test_the_name_above_a_column_is_offered(user, club, header):
    paste(user, f"{header}\n{NAMELESS}")
    user.tap(EXPLAIN)
    say(user, "round", "bid", "running total", "bid", "running total")
    user.tap("Read it this way")
    user.tap("Add 1 game to the club")
    assert totals(club) == {"Ada": 10, "Bo": 10}


def test_a_round_of_several_rows_is_named_by_its_rows(user, club):
    paste(user, "Ada,Bo\n1,1\n7,7\n12,-2\n0,1\n8,8\n10,10")
    user.tap(EXPLAIN)
    say(user, "only the name", "only the name")
    user.tap("Row 2")
    say(user, "bid", "ignore", "running total")
    user.tap("Read it this way")
    user.tap("Add 1 game to the club")
    assert club.rounds()[["bid", "total"]].to_numpy().tolist() == [
        [1, 12],
        [1, -2],
        [0, 10],
        [1, 10],
    ]


def test_what_is_said_holds_for_one_tab_of_one_file(user, club):
    plain = [["cards", "Cas", "Dirk"], [1, "1/1", "1/0"]]
    book = as_xlsx(Plain=plain, Odd=[[3, 4], [5, 7]])
    user.upload({"a.csv": SHEET.encode(), "b.xlsx": book})
    user.fill(file="b.xlsx")
    user.tap(EXPLAIN)
    user.fill(tab=1)
    say(user, "Ada:points", "Bo:points")
    user.tap("Read it this way")
    user.tap("Add 3 games to the club")
    assert totals(club) == {"Anna": 10, "Daniël": 10, "Cas": 12, "Dirk": -2, "Ada": 8, "Bo": 11}


def test_a_late_tap_does_not_name_the_next_column_and_back_changes_nothing(user):
    paste(user, SHEET)
    before = user.text
    user.tap(EXPLAIN)
    late = user.message("cards")
    user.send(late)
    user.send(late)
    assert user.texts(".bs-cells thead button") == ["A cards", "B", "C"]
    user.tap("Back")
    assert user.text == before


def test_a_file_without_cells_says_so(user):
    user.upload({"a.pdf": b"%PDF-1.4"})
    user.tap(EXPLAIN)
    assert user.notices == ["a.pdf has no columns and rows to explain."]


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


def test_a_question_about_one_file_is_answered_for_that_file(user, club):
    user.upload({"a.csv": SHEET.encode(), "b.csv": b"Round,Ada,Bo\n1,12,-2\n2,10,12"})
    user.tap("The running totals after each round")
    user.tap("Add 2 games to the club")
    assert totals(club) == {"Anna": 10, "Daniël": 10, "Ada": 10, "Bo": 12}


def test_the_form_asks_whether_numbers_are_final_totals(user, club):
    paste(user, "Ada,Bo,Cas\n96,74,58\n62,110,48\n88,81,30")
    user.tap("The final totals of several games")
    user.tap("Add 3 games to the club")
    assert club.games()["rounds"].tolist() == [0, 0, 0]


def test_the_games_with_slips_come_first(user):
    sheets = {
        day: SHEET.replace("0/1", "0/5") if day in (15, 29) else SHEET for day in range(13, 30)
    }
    paste(user, "\n".join(f"2020-01-{day}\n{sheet}" for day, sheet in sheets.items()))
    assert user.texts(".bs-game .bs-row b")[:3] == ["Game 3", "Game 17", "Game 1"]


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


@pytest.mark.browser
def test_columns_are_named_on_a_phone_with_a_double_tap_and_a_reload(show, club):
    page = show("bs.Importer()")
    page.locator("textarea").fill(NAMELESS)
    tap(page, "Read the pasted table")
    tap(page, "Column A")
    double_tap(page, page.get_by_role("button", name="round", exact=True))
    page.reload()
    expect(page.locator(".bs-cells thead button")).to_have_text([re.compile("A.*round"), *"BCDE"])
    page.wait_for_timeout(REACTION * 1000)
    for name in ("Ada", "Bo"):
        for role in ("bid", "running total"):
            page.locator("[name=whose]").fill(name)
            tap(page, role)
    assert fits(page)
    tap(page, "Read it this way")
    tap(page, "Add 1 game to the club")
    assert club.rounds()["total"].tolist() == [12, -2, 10, 10]


@pytest.mark.parametrize("line", ["Column A", "Row 3"])
def test_a_word_in_the_margin_is_not_offered_as_a_name(user, line):
    paste(user, ",,Noor,Teun\nLow,Tax,0,0\nHigh,Odds,21,-10")
    user.tap(line)
    assert user.page.select_one("[name=whose]")["value"] == ""
    assert "final total" in user.texts("section > .bs-roles button")
