"""The import form, where a sheet does not speak for itself."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import boerenstats as bs
from tests.browser import REACTION, double_tap, fits, tap
from tests.screens import User, squeeze
from tests.sheets.inventing import as_xlsx
from tests.widgets.test_importer import SHEET, paste

EXPLAIN = "Say what each column or row is"
NAMELESS = "1,1,12,1,-2\n2,0,10,1,10\n"  # the round, and a bid and a total for each player


def unsure(names="Ada,Bo", last=37):
    """Scores that no rule explains, and that are proposed as the points of three rounds."""
    return f"Round,{names}\n1,17,-3\n2,-8,29\n3,{last},5\n"


def totals(club):
    return club.rounds().groupby("player")["total"].last().to_dict()


def follows(user):
    return user.texts(".bs-follows > div")[0]


def say(user, line, role, name=None):
    user.tap(line)
    if name:
        user.fill(whose=name)
    user.tap(role)


def upload(user, **sheets):
    user.upload({f"{name}.csv": text.encode() for name, text in sheets.items()})


def test_the_question_shows_the_marked_sheet_and_its_totals_and_yes_leads_on(user, club):
    paste(user, unsure())
    assert user.texts(".bs-cells thead button") == ["A round", "B Ada points", "C Bo points"]
    assert follows(user).startswith("Ada 46 Bo 31")
    user.tap("Yes")
    user.tap("Add 1 game to the club")
    assert totals(club) == {"Ada": 46, "Bo": 31}


def test_a_column_that_was_shown_as_not_read_is_not_reported_after_yes(user, club):
    sheet = "Round,Ada,Bo,,Rank\n1,17,-3,,8\n2,-8,29,,2\n3,37,5,,4\n"
    for asked in (True, False):
        paste(user, sheet)
        if asked:
            assert user.find("Column E")["aria-pressed"] == "false"
            user.tap("Yes")
        assert "1 game found" in user.text and "not used" not in user.text
        user.tap("Add 1 game to the club" if asked else "Back")


def test_a_chat_is_marked_in_the_language_of_the_page_alone(club):
    user = User(bs.Importer(club, language="nl"))
    user.upload({"chat.txt": b"16-01-2026 23:14 - Teun: Teun 96\nNoor 80\nSem 71\nbier 7"})
    assert user.texts(".bs-cells tbody tr")[0] == "1 #a 16-01-2026 Teun 96 bier 7"
    assert user.texts(".bs-cells thead button")[:2] == ["A spel", "B datum"]


def test_a_change_holds_for_every_player_and_outlives_reloads(user, club):
    upload(user, a=unsure())
    say(user, "Column B", "running total")
    user = user.reloaded(bs.Importer(club)).reloaded(bs.Importer(club))
    assert follows(user).startswith("Ada 37 Bo 5")
    user.tap("Row 4")
    assert follows(user).startswith("Ada −8 Bo 29")
    user.tap("as the others")
    user.tap("Yes")
    user.reloaded(bs.Importer(club)).tap("Add 1 game to the club")
    assert totals(club) == {"Ada": 37, "Bo": 5}


def test_a_change_can_be_for_one_player_and_two_of_a_players_columns_swap(user):
    paste(user, f"Round,Ada bid,Ada total,Bo bid,Bo total\n{NAMELESS}")
    user.tap(EXPLAIN)
    user.fill(alike=False)
    say(user, "Column E", "bid")
    marks = ["B Ada bid", "C Ada running total", "D Bo running total", "E Bo bid"]
    assert user.texts(".bs-cells thead button")[1:] == marks


def test_one_yes_is_for_all_sheets_of_a_shape_and_the_club_remembers_it(user, club):
    upload(user, a=unsure(), b=unsure("Cas,Dirk"))
    assert "a.csv, and 1 more like it" in user.text
    user.tap("Yes")
    user.tap("Add 2 games to the club")
    user = User(bs.Importer(bs.Club()))
    paste(user, unsure("Els,Finn"))
    assert user.find("Add 1 game to the club")


def test_a_wrong_yes_is_replaced_by_saying_what_is_what(user, club):
    paste(user, unsure())
    user.tap("Yes")
    user.tap("Add 1 game to the club")
    paste(user, unsure(last=41))
    user.tap(EXPLAIN)
    say(user, "Column B", "running total")
    user.tap("Read it this way")
    user.tap("Add 1 game to the club")
    upload(user, same_names=unsure(last=53), others=unsure("Cas,Dirk"))
    assert "others.csv" in user.text
    user.tap("Not now")
    assert user.texts(".bs-game > p")[0] == "Ada 53 Bo 5"


def test_a_corrected_row_is_remembered_for_that_sheet_alone(user, club):
    upload(user, a=unsure())
    user.tap("Row 4")
    user.tap("Yes")
    user.tap("Add 1 game to the club")
    upload(user, a=unsure())
    assert "Already in the club" in user.text
    user.tap("Back")
    upload(user, b=unsure(last=41))
    assert user.find("Yes")


def test_a_sheet_with_an_open_question_is_not_added_and_a_late_yes_answers_no_other(user, club):
    upload(user, a=SHEET, b=unsure(), c="Cas,Dirk,Els\n96,74,58\n62,110,48\n88,81,30")
    late = user.message("Yes")
    user.send(late)
    user.send(late)
    user.tap("Not now")
    assert "c.csv is left out until its question is answered" in user.text
    user.tap("Add 2 games to the club")
    assert set(totals(club)) == {"Anna", "Daniël", "Ada", "Bo"}


def test_a_date_that_reads_two_ways_is_one_tap_from_the_other(user, club):
    upload(user, a=f"1/2/2024\n{SHEET}", b=f"3/4/2024\n{SHEET.replace('Anna', 'Cas')}")
    user.tap("2 January 2024")
    assert "2 January 2024" in follows(user)
    user.tap("Yes")
    user.tap("Add 2 games to the club")
    assert club.games()["date"].astype(str).tolist() == ["2024-01-02", "2024-03-04"]


@pytest.mark.parametrize(("rule", "anna"), [(None, 5), ("standard", 10)])
def test_a_sheet_without_points_is_proposed_the_clubs_rule(user, club, rule, anna):
    club.new_game(["Cas", "Dirk"], bs.Rules("five"))
    paste(user, SHEET)
    assert follows(user).startswith("Anna 5 ")
    if rule:
        user.fill(rule=rule)
    assert follows(user).startswith(f"Anna {anna} ")
    user.tap("Yes")
    user.reloaded(bs.Importer(club)).tap("Add 1 game to the club")
    assert totals(club)["Anna"] == anna


def test_a_sheet_without_a_proposal_is_named_column_by_column(user, club):
    paste(user, NAMELESS)
    user.tap(EXPLAIN)
    say(user, "Column A", "round")
    say(user, "Column B", "bid", "<b>A")
    assert user.find("Read it this way").has_attr("disabled")
    say(user, "Column C", "running total", "<b>A")
    say(user, "Column D", "bid", "Bo")
    say(user, "Column E", "running total")
    user.tap("Read it this way")
    user.tap("Add 1 game to the club")
    assert totals(club) == {"<b>A": 10, "Bo": 10}


def test_a_layout_that_cannot_work_names_the_column_and_back_changes_nothing(user):
    paste(user, SHEET)
    before = user.text
    user.tap(EXPLAIN)
    say(user, "Column B", "cards")
    assert "B" in follows(user).replace(".", " ").split()
    user.tap("Back")
    assert user.text == before


def test_a_change_holds_for_the_tabs_that_are_alike_and_a_tab_can_be_left_out(user, club):
    tabs = {
        tab: [line.split(",") for line in unsure(names).split()]
        for tab, names in {"One": "Ada,Bo", "Two": "Cas,Dirk", "Three": "Els,Finn"}.items()
    }
    user.upload({"a.xlsx": as_xlsx(**tabs)})
    say(user, "Column C", "running total")
    user.fill(table=2)
    user.tap("Leave this table out")
    user.tap("Yes")
    user.tap("Add 2 games to the club")
    assert totals(club) == {"Ada": 37, "Bo": 5, "Cas": 37, "Dirk": 5}


def test_a_proposal_shows_itself_in_a_notebook():
    page = BeautifulSoup(bs.propose(unsure("<i>A,Bo"))._repr_html_(), "html.parser")
    assert list(map(squeeze, page.select("thead th"))) == [
        "A round",
        "B <i>A points",
        "C Bo points",
    ]
    assert not page.select("button")


@pytest.mark.browser
@pytest.mark.slow
def test_a_question_is_answered_on_a_phone_with_double_taps_and_reloads(show, club, tmp_path):
    page = show("bs.Importer()")
    (tmp_path / "a.csv").write_text(unsure(), "utf-8")
    page.locator("input[type=file]").set_input_files(tmp_path / "a.csv")
    double_tap(page, page.get_by_title("Column B"))
    double_tap(page, page.get_by_role("button", name="running total", exact=True))
    for _ in range(2):
        page.reload()
        expect(page.locator(".bs-follows b")).to_have_text(["37", "5"])
    page.wait_for_timeout(REACTION * 1000)
    assert fits(page)
    double_tap(page, page.get_by_role("button", name="Yes", exact=True))
    assert club.games().empty
    tap(page, "Add 1 game to the club")
    assert totals(club) == {"Ada": 37, "Bo": 5}


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_another_encoding_is_asked_by_showing_the_names(user, club, encoding):
    user.upload({"a.csv": SHEET.replace("Anna", "Åsa").encode(encoding)})
    user.tap(css=f'.bs-remark [title]:not([title="{encoding}"])')
    assert "Åsa" not in follows(user)
    user.tap("Åsa, Daniël")
    user.tap("Yes")
    user.tap("Add 1 game to the club")
    assert club.players() == ["Åsa", "Daniël"]


def test_final_totals_become_rounds_in_one_change_and_a_name_is_corrected(user):
    paste(user, "Nr,Ada,Bo\n1,90,70\n2,35,82")
    say(user, "Column B", "points")
    user.fill(whose="Adje")
    assert follows(user).startswith("Adje 125 Bo 152 (2 rounds)")


def ticked(user):
    return [e.i.text for e in user.page.select(".bs-cells [aria-pressed=true]")]


def test_one_tap_leaves_a_line_out_and_the_next_takes_it_back(user, club):
    paste(user, "Round,Ada,Bo,Cas\n1,17,-3,4\n2,-8,29,11\n3,37,5,-6\n")
    user.tap("Column C")
    assert follows(user).startswith("Ada 46 Cas 9")
    user.tap("Row 4")
    assert follows(user).startswith("Ada 9 Cas 15")
    assert ticked(user) == list("ABD123")
    user = user.reloaded(bs.Importer(club))
    user.tap("Column C"), user.tap("Row 4")
    assert follows(user).startswith("Ada 46 Bo 31 Cas 9")


def test_one_tap_takes_in_a_player_whom_the_proposal_left_out(user):
    paste(user, "Ada,Bo,Cas,Kees\n12,-2,10,2\n10,12,-2,0\n-2,12,12,3\n10,-2,12,1\n")
    assert "Kees" not in follows(user)
    user.tap("Column D")
    assert follows(user).startswith("Ada 30 Bo 20 Cas 32 Kees 6")


def test_a_table_is_turned_so_that_each_row_is_a_player_and_back(user):
    paste(user, ",Jan,Mei,Juni\nAda,90,70,55\nBo,35,82,61\nCas,40,66,101")
    user.tap("Turn it: each row is a player")
    assert follows(user).startswith("Ada 90 Bo 35 Cas 40 (final totals only) Ada 70 Bo 82")
    user.tap("Turn it: each column is a player")
    assert follows(user).startswith("Jan 90 Mei 70 Juni 55")


def test_a_table_without_names_the_other_way_is_not_turned(user):
    paste(user, unsure())
    user.tap("Turn it: each row is a player")
    assert user.notices == ["That way, there are no two names with numbers."]


WITH_A_KITTY = {
    "across": "Date,Ada,Bo,Kitty\n2024-01-14,90,70,45\n2024-01-21,35,82,60",
    "down": "Game,Player,Total\n1,Ada,90\n1,Bo,70\n1,Kitty,45\n2,Ada,35\n2,Bo,82\n2,Kitty,60",
    "chat": "14-1-2024\nAda 90\nBo 70\nKitty 45\n\n21-1-2024\nAda 35\nBo 82\nKitty 60",
}


@pytest.mark.parametrize("kind", WITH_A_KITTY)
def test_a_new_name_is_pointed_out_and_one_tap_leaves_it_out_for_good(user, club, kind):
    club.new_game(["ada", "Bo"])
    upload(user, a=WITH_A_KITTY[kind])
    assert user.texts(".bs-newcomers p") == ["New to the club: Kitty."]
    user.tap("Kitty is no player")
    user.reloaded(bs.Importer(club)).tap("Add 2 games to the club")
    assert club.rounds()["total"].tolist() == [90, 70, 35, 82]
    user = User(bs.Importer(club))
    upload(user, again=WITH_A_KITTY[kind])
    assert user.find("Nothing new to add")


def test_a_newcomer_who_bids_is_only_named_and_a_new_club_has_none(user, club):
    paste(user, SHEET)
    assert "New to the club" not in user.text
    club.new_game(["Anna", "Bo"])
    user.tap("Back")
    paste(user, SHEET)
    assert user.texts(".bs-newcomers") == ["New to the club: Daniël."]
