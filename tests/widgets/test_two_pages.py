"""Every page keeps its own place, through a reload and whatever another page does."""

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import boerenstats as bs
from boerenstats.widgets.cardroom.boerenbridge.advisor import Advisor
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from tests.playing import NAMES, play_out
from tests.screens import User
from tests.widgets.test_importer import SHEET, paste
from tests.widgets.test_pad import at_table, keys, menu, seat

pytestmark = pytest.mark.usefixtures("without_charts")


def same_after_a_reload(user, form):
    """The user after a reload, who sees what they saw."""
    again = user.reloaded(form())
    assert (again.text, again._fields()) == (user.text, user._fields())
    return again


def test_a_reload_opens_this_pages_game_and_not_the_last_touched(club):
    user = at_table(club)
    keys(user, 1)
    club.new_game(["Daan", "Els"]).enter(0)
    assert same_after_a_reload(user, bs.ScorePad).screen.game.players == NAMES[:3]


def test_each_page_of_the_pad_comes_back_as_it_was(club):
    user = at_table(club, 2)
    keys(user, 1, 1, 1, 0)
    menu(user, "Penalty or bonus")
    user.fill(points=3, note="revoke")
    user.tap("Bram")
    user = same_after_a_reload(user, bs.ScorePad)
    user.tap("Save")
    assert user.screen.game.totals.tolist() == [12, -5]
    for label in ("Correct round 1", "Cancel", "Games", "Club", "Back", "New game"):
        user.tap(label)
        user = same_after_a_reload(user, bs.ScorePad)
    seat(user, "Zoë", "Anna")
    user.tap("Zoë deals first")
    user.fill(scoring="custom")
    user.fill(made=7)
    same_after_a_reload(user, bs.ScorePad)


@pytest.mark.parametrize("place", [{}, {"page": "widgets/pad/scoring.html", "game": "gone"}])
def test_a_place_that_is_gone_leaves_the_pad_where_it_opened(club, place):
    user = at_table(club)
    before = user.text
    user.send({"place": place})
    assert user.text == before


def test_a_paper_sheet_outlives_back_and_a_reload_with_its_date_and_label(club):
    user = User(bs.Importer())
    user.fill(pasted="half a sheet")
    user.tap("Type in or print a sheet")
    user.fill(names="Anna, Bram", max_cards=1)
    user.tap("Type the sheet in")
    user.fill(**{f"cell-0-{n}": cell for n, cell in enumerate("1110")})
    user.tap("Check the sheet")
    user.fill(**{"date-0": "2020-12-25", "label": "kerst"})
    for label in ("Back", "Back", "Type the sheet in", "Check the sheet"):
        user.tap(label)
        user = same_after_a_reload(user, bs.Importer)
    user.tap("Add 1 game to the club")
    assert club.rounds(since="2020-12-25", label="kerst")["total"].tolist() == [12, -2]
    assert user.texts("textarea") == ["half a sheet"]


def test_a_pasted_sheet_comes_back_with_its_choices():
    user = User(bs.Importer())
    paste(user, SHEET)
    user.fill(scoring="five")
    assert "Anna 5" in same_after_a_reload(user, bs.Importer).text


@pytest.mark.slow
def test_the_other_forms_come_back_as_they_were():
    advisor, table = User(Advisor()), User(BoerenbridgeTable())  # the explorer sees their file
    explorer, sharer = User(bs.Explorer()), User(bs.Sharer())
    explorer.tap("Look at a sample club")
    explorer.fill(measure="records")
    explorer.tap("Anna")
    sharer.tap("Report")
    advisor.send({"do": "aim", "with": {"turning": False}})
    for card in ("AH", "TS"):
        advisor.send({"do": "pick", "with": {"card": card}})
    table.fill(scoring="custom")
    for user in (explorer, sharer, advisor, table):
        assert user.text != User(type(user.screen)()).text
        same_after_a_reload(user, type(user.screen))


def test_a_rematch_on_two_pages_is_one_game(club):
    play_out(club.new_game(NAMES[:3], bs.Rules(schedule=[1, 1])))
    first, second, third = (User(bs.ScorePad()) for _ in range(3))
    third.tap("Games")
    first.tap("Rematch")
    keys(first, 1)
    second.tap("Rematch")
    third.wait()
    third.tap("Rematch")
    assert len({user.screen.game.id for user in (first, second, third)}) == 1
    assert len(club.games()) == 2


def test_a_rematch_keeps_who_sat_out_the_last_round_and_not_who_went_home(club):
    game = club.new_game(NAMES[:4], bs.Rules(schedule=[1, 1, 1]))
    for player in ("Bram", "Anna"):
        play_out(game, rounds=1).leave(player)
    play_out(game)
    user = User(bs.ScorePad())
    user.tap("Rematch")
    assert user.screen.game.players == ["Anna", "Cas", "Daan"]


def test_only_what_was_changed_here_is_saved(club):
    user = at_table(club)
    game = club.game(user.screen.game.id)
    menu(user, "Date, label and note")
    game.edit(date="2020-02-29")
    game.enter(1)
    user.fill(label="leap")
    user.tap("Save")
    game.refresh()
    assert (str(game.date), game.label) == ("2020-02-29", "leap")


def test_a_schedule_is_not_saved_over_a_round_that_was_played_meanwhile(club):
    user = at_table(club, schedule=[1, 2, 3])
    game = club.game(user.screen.game.id)
    menu(user, "Change the rounds to come")
    user.fill(hands="1, 2, 3, 4")
    play_out(game, rounds=1)
    user.wait()
    user.tap("Save")
    assert "changed in the meantime" in user.notices[0]
    assert user.find(css="[name=hands]")["value"] == "2, 3"
    user.fill(hands="2, 3, 4")
    user.tap("Save")
    assert user.screen.game.upcoming == [2, 3, 4]


def test_a_name_chosen_out_of_order_outlives_another_pages_tap(club):
    first, second = at_table(club, schedule=[2, 2]), User(bs.ScorePad())
    first.tap("Cas")
    keys(second, 0)
    first.wait()
    keys(first, 2)
    second.wait()
    assert second.texts(".bs-prompt") == ["Bram bids… 2 of 2 bid"]
    first.tap("Anna")
    play_out(second.screen.game, rounds=1)
    first.wait()
    assert "no longer for Anna" in first.notices[0]


def test_a_game_deleted_elsewhere_loses_its_keypad_and_can_be_restored(club):
    user = at_table(club)
    club.delete(user.screen.game.id)
    user.wait()
    assert (user.texts(".bs-keys"), user.texts("h2")) == ([], ["This game has been deleted"])
    user.tap("Restore it")
    keys(user, 1)
    assert len(club.games()) == 1


def test_a_double_tap_that_beats_the_answer_leaves_its_notice(club):
    user = User(bs.Importer())
    paste(user, SHEET)
    tap = user.message("Add 1 game to the club")
    user.send(tap), user.send(tap)
    assert [notice[:13] for notice in user.notices] == ["Added 1 game."]


def notebook_pad(club):
    club.new_game(NAMES[:2], bs.Rules(schedule=[1, 2]))
    return bs.ScorePad(club)


def test_a_notebook_can_follow_the_rounds_of_the_open_game(club):
    pad, seen, drawn = notebook_pad(club), [], []
    user = User(pad)
    pad.observe(lambda change: seen.append(change.new["total"].tolist()), "rounds")
    ipywidgets.interactive_output(lambda rounds: drawn.append(len(rounds)), {"rounds": pad})
    keys(user, 1, 1, 1, 0, 2)
    user.tap("Undo"), user.tap("Undo")
    assert (seen, drawn) == ([[12, -2], []], [0, 2, 0])


def test_an_observer_that_fails_is_shown_and_the_round_is_kept(club):
    user = User(pad := notebook_pad(club))
    pad.observe(lambda change: bs.Game(["Anna", "anna"]), "rounds")
    keys(user, 1, 1, 1, 0)
    assert "already at the table" in user.notices[0]
    assert len(club.rounds()) == 2


def test_a_notebook_is_given_the_standings_to_save_after_each_round(club):
    user = User(pad := notebook_pad(club))
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            pad._ipython_display_()
            keys(user, 1, 1, 1, 0)
    finally:
        InteractiveShell.clear_instance()
    assert [output.data["text/plain"] for output in shown.outputs[1:]] == [
        *("Anna 0, Bram 0", "Anna 12, Bram -2"),
    ]


def test_a_mistyped_stake_loses_no_other_and_a_late_one_goes_to_its_own_round(club):
    game = club.new_game(NAMES[:2], bs.Rules("10+x / -x", [1, 1]))
    user = User(bs.ScorePad(club))
    user.fill(**{"extra-1-Anna": 10, "extra-1-Bram": "5,"})
    keys(user, 1)
    assert "Bram" in user.notices[0]
    assert [field["value"] for field in user.page.select(".bs-extras input")] == ["10", "5,"]
    user.fill(**{"extra-1-Bram": 5})
    late = user.message(css="[name=extra-1-Bram]", edited={"extra-1-Bram": "5"})
    late["fields"]["extra-1-Bram"] = "8"
    game.refresh()
    game.record([1, 1], [1, 0])
    user.send(late)
    assert (user.screen.game.totals.tolist(), user.notices) == ([20, -8], [])
    assert [field["value"] for field in user.page.select(".bs-extras input")] == ["", ""]


def test_a_typed_penalty_never_passes_to_another_player(club):
    game = club.new_game(NAMES[:2])
    game.adjust("Anna", -5), game.adjust("Bram", -7)
    user = User(bs.ScorePad(club))
    menu(user, "Penalty or bonus")
    user.fill(**{user.find(css=".bs-given input")["name"]: 2})
    game.readjust(0, 0)
    user.wait()
    user.tap("Correct")
    assert user.screen.game.totals.tolist() == [0, -7]


def test_an_untouched_rule_seating_or_dealer_is_not_saved_over_anothers(club):
    game = club.new_game(NAMES[:3], bs.Rules("wizard", [1, 1]))
    user = User(bs.ScorePad(club))
    menu(user, "Change the scoring rule")
    game.edit(scoring="triple")
    user.wait(), user.tap("Save")
    menu(user, "Change seats or dealer")
    game.record([1, 1, 0], [1, 0, 0])
    user.wait(), user.tap("Save")
    menu(user, "Change seats or dealer")
    game.reseat(["Anna", "Cas", "Bram"])
    user.tap("Bram deals this round"), user.tap("Save")
    game.refresh()
    assert (game.rules.scoring.name, game.players) == ("triple", ["Anna", "Cas", "Bram"])
    assert (game.revision, game.turn.player) == (4, "Anna")
    menu(user, "Change the scoring rule")
    user.fill(scoring="five")
    game.edit(scoring="wizard")
    user.tap("Save")
    assert "changed in the meantime" in user.notices[0]
    assert user._fields()["scoring"] == "wizard"
