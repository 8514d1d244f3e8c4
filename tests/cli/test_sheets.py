"""The commands import, check and export."""

from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.cli import main

SHEET = "Cards,Anna,Daniël\n1,1/1,1/0\n2,0/1,1/1\n"


@pytest.fixture
def run(capsys):
    def running(*arguments, **files):
        for name, text in files.items():
            Path(f"{name}.csv").write_text(text, encoding="utf-8")
        code, printed = main(arguments), capsys.readouterr()
        return code, printed.out + printed.err

    return running


def test_import_adds_a_game_once(run):
    options = "--scoring", "five", "--label", "kerst", "--date", "2020-12-25"
    assert run("import", "a.csv", *options, a=SHEET) == (0, "Added 1 game.\n")
    assert "already had 1" in run("import", "a.csv", *options)[1]
    assert bs.Club().rounds(since="2020", label="kerst")["total"].tolist() == [6, -1, 5, 5]


def test_import_reads_the_good_files_names_the_bad_and_suggests_names(run):
    code, text = run("import", ".", a=SHEET, b=SHEET.replace("ë", "e"), c="milk\neggs")
    assert code == 1
    assert "c.csv: No game was found" in text
    assert "Added 2 games." in text
    assert "Daniel may be Daniël" in text


def test_a_pattern_that_the_shell_left_alone_is_expanded(run):
    Path("old [2020]").mkdir()
    sheets = {"a1": SHEET, "a[1]": SHEET.replace("Anna", "Cas")}
    sheets["old [2020]/b"] = SHEET.replace("Anna", "Dirk")
    for pattern, players in {
        "*.csv": ["Anna", "Cas"],
        "a?.csv": ["Anna"],
        "a[1].csv": ["Cas"],
        str(Path("old [2020]/*.csv").absolute()): ["Dirk"],
    }.items():
        code, text = run("check", pattern, **sheets)
        assert (code, [name for name in ("Anna", "Cas", "Dirk") if name in text]) == (0, players)


def test_a_pattern_that_matches_nothing_is_named_and_the_rest_is_read(run):
    code, text = run("import", "*.xlsx", "a.csv", a=SHEET)
    assert code == 1
    assert "*.xlsx: No file matches this pattern." in text
    assert "Added 1 game." in text


def test_check_lists_slips_and_keeps_nothing(run, home):
    assert run("check", "a.csv", a=SHEET)[0] == 0
    code, text = run("check", "b.csv", "--language", "nl", b=SHEET.replace("0/1", "0/2"))
    assert code == 1
    assert "b.csv, B3:C3: Ronde 2: de slagen tellen op tot 3" in text
    assert "standard: Anna 8, Daniël 10" in text
    assert not home.exists()


def test_columns_are_a_list_or_pairs(run):
    assert (
        "Anna 25, Bram 30"
        in run("check", "a.csv", "--columns", "points", a="Round,Anna,Bram\n1,7,9\n2,18,21")[1]
    )
    pairs = "q=round,w=player,e=tricks,r=bid"
    assert (
        "A -2, B 10" in run("check", "b.csv", "--columns", pairs, b="q,w,e,r\n1,A,1,0\n1,B,0,0")[1]
    )


@pytest.mark.parametrize("file", ["club.csv", "club.xlsx", "club.json"])
def test_export_writes_what_the_club_holds(run, file):
    run("import", "a.csv", a=SHEET)
    assert run("export", file) == (0, f"Written: {Path(file).absolute()}\n")
    assert bs.read(file).equals(bs.Club().rounds())


@pytest.mark.parametrize("language", ["en", "nl"])
def test_advice_names_flags_that_can_be_typed_and_leaves_a_users_text_alone(run, language):
    numbered = "Nr;Anna;Bram;Cas\n1;96;74;55\n2;62;110;80\n3;88;70;102\n4;40;95;66\n5;120;31;78"
    text = run("check", "a.csv", "--language", language, a=numbered)[1]
    assert {"--yes", "--layout"} <= set(text.split())
    assert "Anna 120, Bram 31, Cas 78" in run("check", "a.csv", "--columns", "final")[1]

    dated = f"1/2/2024\n{SHEET}"
    text = run(
        "check", "scoring=x.csv", "scoring=x 2.csv", **{"scoring=x": SHEET, "scoring=x 2": dated}
    )[1]
    assert "scoring=x.csv" in text.split()
    assert {"--scoring=", "--dayfirst", "--no-dayfirst"} <= set(text.split())
