"""The import form."""

import pytest

import boerenstats as bs
from tests.browser import fits, tap
from tests.playing import NAMES, play_out
from tests.screens import User

SHEET = "Cards,Anna,Daniël\n1,1/1,1/0\n2,0/1,1/1\n"


def paste(user, text):
    user.fill(pasted=text)
    user.tap("Read what was pasted")


def test_a_pasted_sheet_is_shown_with_its_doubtful_cells_and_then_added(user, club):
    paste(user, SHEET.replace("0/1", "0/5").replace("Anna", "<b>Anna</b>"))
    assert user.texts("td.bs-doubt") == ["2 0/5"]
    assert "B3 Round 2: <b>Anna</b> has 5 tricks" in user.text
    assert club.games().empty
    user.fill(**{"date-0": "2020-12-25"})
    user.fill(scoring="five")
    user.fill(label="kerst")
    user.tap("Add 1 game to the club")
    assert club.rounds(since="2020", label="kerst")["total"].tolist() == [6, -1, 1, 5]


def test_a_late_second_tap_adds_nothing_and_a_known_game_is_marked(user, club):
    paste(user, SHEET)
    again = user.message("Add 1 game to the club")
    user.send(again)
    user.send(again)
    paste(user, SHEET)
    assert "Already in the club" in user.text
    assert user.find("Nothing new to add").has_attr("disabled")
    assert len(club.games()) == 1


def test_uploads_settle_dates_and_names_and_a_merge_can_be_undone(user, club):
    later = SHEET.replace("ë", "e").replace("0/1", "1/1")
    user.upload({"a.csv": SHEET.encode(), "02-01-2020.csv": later.encode(), "bad.csv": b"milk"})
    assert "bad.csv: No game was found" in user.text
    user.fill(**{"merge-0": True})
    user.tap("Add 2 games to the club")
    assert str(club.games()["date"][1].date()) == "2020-01-02"
    assert club.merges() == {"Daniel": "Daniël"}
    user.tap("Undo the merge of Daniel")
    assert sorted(club.players()) == ["Anna", "Daniel", "Daniël"]
    assert club.near_names() == []  # they are two people, until the user says otherwise
    club.new_game(["Hanna", "Cas"])
    user = User(bs.Importer(club))
    user.tap("Merge Hanna into Anna")
    assert club.merges() == {"Hanna": "Anna"}


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "mac_roman", "cp850"])
def test_the_encoding_of_an_upload_can_be_chosen(user, club, encoding):
    user.upload({"a.csv": SHEET.replace("Anna", "Åsa").encode(encoding)})
    if "Which spelling is right?" in user.text:
        user.tap("Not now")
    user.fill(encoding="utf-32" if encoding == "cp850" else "cp850")
    assert "Åsa 10" not in user.text
    user.fill(encoding=encoding)
    user.tap("Add 1 game to the club")
    assert club.players() == ["Åsa", "Daniël"]


def test_a_late_tap_on_add_does_not_add_the_next_sheet(user, club):
    paste(user, SHEET)
    late = user.message("Add 1 game to the club")
    user.tap("Back")
    paste(user, SHEET.replace("Anna", "Bram"))
    user.send(late)
    assert club.games().empty


def test_a_game_can_be_left_out_on_any_page(user, club):
    paste(user, "\n".join(f"2020-01-{day}\n{SHEET}" for day in range(10, 22)))
    user.tap("Next")
    user.fill(**{"keep-11": False})
    user.tap("Previous")
    user.tap("Add 11 games to the club")
    assert club.games()["date"].dt.day.tolist() == list(range(10, 21))


def test_another_clubs_file_adds_continues_and_replaces_on_a_tick(user, club):
    other = bs.Club("other/club.db")
    same, going_on, mended = (play_out(other.new_game(NAMES[:3]), n, rounds=2) for n in range(3))
    club.add(other)
    play_out(going_on, rounds=1)
    mended.adjust("Cas", -4)
    other.new_game(NAMES[:2])
    user.upload({"club.db": other.path.read_bytes()})
    assert user.texts(".bs-game .bs-spread b") == [
        *("Take this copy", "Bring up to date", "Game 4", "Already in the club"),
    ]
    assert "In this copy, in round 2 Cas scored" in user.text
    assert user.find("Add 1 game, and update 1")
    user.fill(**{"replace-2": True})
    club.game(mended.id).edit(label="kerst")
    club.game(mended.id).adjust("Anna", 1)
    user.tap("Add 1 game, and update 2")
    assert "nothing was replaced" in user.notices[0]
    mended.edit(label="kerst")
    user.tap("Add 1 game, and update 2")
    assert user.notices[0].startswith("Added 1 game. The club already had 1 of these games. 1 game")
    assert club.rounds().equals(other.rounds())
    assert club.game(same.id).revision == 0


def test_a_game_that_the_club_refuses_is_named_and_can_be_mended(user, club):
    paste(user, SHEET)
    user.fill(**{"date-0": "0219-01-13"})
    assert "before March 1900" in user.text
    user.fill(**{"date-0": "2019-01-13"})
    user.tap("Add 1 game to the club")
    assert club.games()["date"].dt.year.tolist() == [2019]


def test_pasted_text_is_never_a_path(user, club):
    bs.write(bs.read(SHEET, "five"), "secret.csv")
    paste(user, "secret.csv")
    assert "No game was found" in user.text


@pytest.mark.parametrize(
    ("second", "cells"), [("tricks", "1 1 1 0 0 1 1 1"), ("total", "1 12 1 -2 0 10 1 10")]
)
def test_a_paper_sheet_is_typed_as_it_stands(user, club, second, cells):
    user.tap("Type in or print a sheet")
    user.fill(names="Anna, Total", max_cards=3, second=second)
    user.tap("Type the sheet in")
    user.fill(**{f"cell-{n // 4}-{n % 4}": cell for n, cell in enumerate(cells.split())})
    user.tap("Check the sheet")
    user.tap("Back")
    user.tap("Check the sheet")
    user.tap("Add 1 game to the club")
    assert club.rounds()[["tricks", "total"]].to_numpy().tolist() == [
        [1, 12],
        [0, -2],
        [1, 10],
        [1, 10],
    ]
    assert club.games()["finished"].all()


def test_a_double_tap_on_merge_or_its_undo_shows_no_error(user, club):
    club.new_game(["Anna", "Bram"]), club.new_game(["Oma", "Cas"])
    user.wait()
    user.fill(merged="Oma", kept="Anna")
    merge = user.message("Merge")
    user.send(merge), user.send(merge), user.tap("Merge")
    assert user.notices == ["Oma now counts as Anna."]
    undo = user.message("Undo the merge of Oma")
    user.send(undo), user.send(undo)
    assert user.notices == ["Oma is a player of their own again."] and not club.merges()


def test_the_exports_and_the_blank_sheet_can_be_downloaded(user, club):
    club.add(bs.read(SHEET, "five"))
    user.wait()
    for kind in ("Excel", "CSV", "JSON"):
        user.tap(kind)
    assert [bs.read(file).equals(club.rounds()) for file in user.downloads.values()] == [True] * 3
    user.tap("Type in or print a sheet")
    user.fill(names="Anna, Bram")
    user.tap("Print a blank sheet")
    assert b">Bram<" in user.downloads["boerenbridge.html"]


@pytest.mark.browser
@pytest.mark.slow
def test_a_paper_sheet_is_typed_by_keyboard_on_a_phone(show, club):
    page = show("bs.Importer()")
    as_jupyterlab = "event => event.key === 'Enter' && event.preventDefault()"
    page.evaluate(f"addEventListener('keydown', {as_jupyterlab}, true)")
    page.locator("textarea").press_sequentially("Anna 96\nBram 4")
    assert page.locator("textarea").input_value() == "Anna 96\nBram 4"
    tap(page, "Type in or print a sheet")
    page.keyboard.type("Anna, Bram, Cas, Daan\n")
    page.wait_for_selector("[data-grid]")
    page.keyboard.type("1\n1\n1\n0\n0\n0\n0\n0\n" + "0\n1\n1\n1\n0\n0\n0\n0\n")
    page.set_viewport_size({"width": 320, "height": 600})
    assert page.locator(".bs-scroll").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
    assert fits(page)
    tap(page, "Check the sheet")
    tap(page, "Add 1 game to the club")
    assert club.rounds()["total"].tolist()[4:] == [10, 10, 20, 20]


def test_a_paper_sheet_follows_a_fixed_trump_and_refuses_at_once_what_it_cannot(user, club):
    user.tap("Type in or print a sheet")
    user.fill(names="Anna, Bram", max_cards=1, scoring="formula", formula="10+x / -x")
    user.tap("Type the sheet in")
    assert "on the score pad" in user.notices[0]
    user.fill(formula="10+2t / -2d / double spades", trumps="spades")
    user.tap("Type the sheet in")
    user.fill(**{f"cell-0-{n}": cell for n, cell in enumerate("1110")})
    user.tap("Check the sheet")
    user.tap("Add 1 game to the club")
    assert club.rounds()["total"].tolist() == [24, -4]
