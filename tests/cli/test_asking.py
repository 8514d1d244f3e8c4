"""Questions about sheets in the commands import and check."""

import io
import json
from pathlib import Path

import pytest

import boerenstats as bs
from tests.cli.test_sheets import SHEET, run  # noqa: F401
from tests.widgets.test_importer_questions import WITH_A_KITTY, totals, unsure

# ruff: noqa: F811
RUNNING = {"A": "round", "B": ["Ada", "total"], "C": ["Bo", "total"]}


@pytest.fixture
def type_in(monkeypatch):
    monkeypatch.setattr("boerenstats.cli.asking.is_terminal", lambda: True)
    return lambda typed: monkeypatch.setattr("sys.stdin", io.StringIO(typed))


def test_a_terminal_is_asked_once_for_a_shape_and_never_again(run, type_in):
    type_in("y\n")
    code, text = run("import", ".", a=unsure(), b=unsure("Cas,Dirk"))
    assert (code, text.count("Is that right, for all 2 sheets")) == (0, 1)
    assert "Column B: Ada, points" in text
    assert "Ada 46, Bo 31" in text
    assert run("check", "c.csv", c=unsure("Els,Finn"))[0] == 0
    assert run("import", "c.csv")[0] == 0
    assert len(bs.Club().games()) == 3


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_anything_but_yes_leaves_the_sheet_out(run, type_in, typed):
    type_in(typed)
    assert run("import", ".", a=unsure(), b=SHEET)[0] == 1
    assert set(totals(bs.Club())) == {"Anna", "Daniël"}


@pytest.mark.parametrize(("typed", "players"), [("n\n", 2), ("\n", 3)])
def test_a_terminal_is_asked_about_a_new_name_among_scores_alone(run, type_in, typed, players):
    bs.Club().new_game(["Ada", "Bo"])
    type_in(typed)
    code, text = run("import", "a.csv", a=WITH_A_KITTY["across"])
    assert (code, text.count("is new"), "Kitty is new to the club" in text) == (0, 1, True)
    assert len(totals(bs.Club())) == players


def test_without_a_terminal_the_sure_ones_are_added_and_the_others_named(run):
    code, text = run("import", "a.csv", "b.csv", a=unsure(), b=SHEET)
    assert code == 1
    assert "Left out until that is answered: a.csv.\nPass --yes" in text
    assert set(totals(bs.Club())) == {"Anna", "Daniël"}
    assert run("import", "a.csv", "--yes")[0] == 0
    assert totals(bs.Club())["Ada"] == 46


def test_yes_names_the_column_that_it_leaves_out(run):
    sheet = "Ada,Bo,Cas,Kees\n12,-2,10,2\n10,12,-2,0\n-2,12,12,3\n10,-2,12,1\n"
    code, text = run("import", "a.csv", "--yes", a=sheet)
    assert (code, "a.csv: The numbers in column D" in text) == (0, True)
    assert totals(bs.Club()) == {"Ada": 30, "Bo": 20, "Cas": 32}


def test_check_lists_the_question_and_takes_the_layout_that_it_prints(run):
    code, text = run("check", "a.csv", a=unsure())
    assert code == 1
    Path("a.json").write_text(next(x for x in text.splitlines() if x.startswith("{")), "utf-8")
    for flags in (["--layout", "a.json"], ["--yes"]):
        code, text = run("check", "a.csv", *flags)
        assert (code, "Ada 46, Bo 31" in text) == (0, True)


def test_another_encoding_is_offered_with_the_names_that_it_gives(run):
    Path("a.csv").write_bytes(SHEET.replace("Anna", "Åsa").encode("cp850"))
    assert "--encoding cp850: Åsa, Daniël" in run("check", "a.csv")[1]


def test_a_layout_replaces_what_the_club_remembered(run):
    run("import", "a.csv", "--yes", a=unsure())
    Path("running.json").write_text(json.dumps(RUNNING), "utf-8")
    assert run("import", "b.csv", "--layout", "running.json", b=unsure(last=41))[0] == 0
    assert run("import", "c.csv", c=unsure(last=53))[0] == 0
    rounds = bs.Club().rounds().query("player == 'Ada' and round == 3")
    assert sorted(rounds["total"]) == [41, 46, 53]


@pytest.mark.parametrize("held", ["{", "[]", '{"B": "nonsense"}'])
def test_a_file_that_is_no_layout_is_refused(run, held):
    Path("a.json").write_text(held, "utf-8")
    code, text = run("import", "a.csv", "--layout", "a.json", a=SHEET)
    assert (code, "layout" in text, "Added" in text) == (1, True, False)


def test_a_sheet_without_points_is_a_question_in_a_club_with_another_rule(run):
    bs.Club().new_game(["Cas", "Dirk"], bs.Rules("five"))
    code, text = run("import", "a.csv", a=SHEET)
    assert (code, "--yes to score by five" in text, bs.Club().rounds().empty) == (1, True, True)
    assert run("import", "a.csv", "--yes") == (
        0,
        "New to the club: Anna and Daniël.\nAdded 1 game.\n",
    )
    assert totals(bs.Club()) == {"Anna": 5, "Daniël": 5}
