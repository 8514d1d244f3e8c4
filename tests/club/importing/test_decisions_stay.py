"""An import never undoes a decision, and never guesses that two games are one."""

import random
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.cli.main import main
from tests.copies.test_same_game import SHEET, export, heard, start, take
from tests.playing import NAMES, play_out
from tests.real import real
from tests.screens import User

DECISIONS = {
    "delete": lambda club, game: club.delete(game.id),
    "finish": lambda club, game: game.finish(),
    "abandon": lambda club, game: game.abandon(),
    "undo": lambda club, game: game.undo(),
    "amend": lambda club, game: game.amend(1, points={"Anna": 3}),
    "adjust": lambda club, game: game.adjust("Bram", -4),
    "redate": lambda club, game: game.edit(date="2025-03-13"),
    "relabel": lambda club, game: game.edit(label="ours"),
    "rescore": lambda club, game: game.edit(scoring="five"),
    "reschedule": lambda club, game: game.reschedule([1, 1]),
    "leave": lambda club, game: game.leave("Cas"),
    "rename": lambda club, game: club.rename("Cas", "Casper"),
    "unmerge": lambda club, game: club.unmerge("Ann"),
    "drop a season": lambda club, game: club.competition("2025").delete(),
}


@pytest.fixture
def club():
    return bs.Club()


@pytest.mark.parametrize("decision", DECISIONS)
@pytest.mark.slow
def test_no_earlier_or_later_copy_undoes_a_decision(club, decision):
    other = bs.Club("other/club.db")
    game = start(other, rounds=2, label="theirs")
    club.add(other)
    play_out(game, rounds=1)
    other.merge("Ann", into="Anna")
    other.new_season("2025")
    rng = random.Random(decision)  # a table of rounds and a whole club, each in some format
    formats = rng.choice([".csv", ".xlsx", ".json"]), rng.choice([".club.json", ".db"])
    files = [export(other, f"early{suffix}") for suffix in formats]
    heard(club.add, other)
    DECISIONS[decision](club, club.game(game.id))
    if decision not in ("unmerge", "drop a season"):
        play_out(game)
        files += [export(other, f"late{suffix}") for suffix in formats]
    club.export("before.json")
    rng.shuffle(files)
    for file in files:
        heard(take, club, file)
    club.export("after.json")
    assert Path("after.json").read_text("utf-8") == Path("before.json").read_text("utf-8")


@pytest.mark.slow
def test_every_real_sheet_stays_deleted_and_the_import_says_so(club, capsys):
    sheets = [str(real(f"games/{name}")) for name in ("workbooks", "layouts", "wizard-club.csv")]
    main(["import", *sheets])
    games = club.games()["game"]
    for game in games:
        club.delete(game)
    capsys.readouterr()
    main(["import", *sheets])
    assert f"{len(games)} games that you deleted stay deleted." in capsys.readouterr().out
    assert club.games().empty and len(club.games(deleted=True)) == len(games)


def test_a_deleted_game_comes_back_only_on_request(club):
    club.delete(*club.add(bs.read(SHEET)))
    assert heard(club.add, bs.read(SHEET)) == (
        [],
        "You deleted the undated game of Anna, Bram and Cas, and it stays deleted. "
        "To take it, pass replace=True.",
    )
    user = User(bs.Importer(club))
    user.upload({"sheet.csv": SHEET.encode()})
    assert "1 game that you deleted stays deleted." in user.text
    user.fill(**{"replace-0": True})
    user.tap("Update 1 game in the club")
    assert (len(club.games()), len(club.games(deleted=True))) == (1, 0)


def test_two_who_were_kept_apart_are_not_merged_by_way_of_a_third(club):
    other = bs.Club("other/club.db")
    for each in (club, other):
        each.new_game(["Anna", "Cas"]), each.new_game(["Hanna", "Cas"])
    club.keep_apart("Anna", "Hanna")
    other.merge("Han", into="Anna")
    club.merge("Han", into="Hanna")
    other.merge("Hanna", into="Anna")
    assert "You said that Anna and Hanna are two people" in heard(club.add, other)[1]
    assert club.merges() == {"Han": "Hanna"}


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_sheet_that_begins_like_a_live_game_is_another_game(club, rounds):
    live = club.new_game(NAMES[:3], bs.Rules(max_cards=4, hook=False), date="2025-02-07")
    sheet = bs.read(f"2025-02-07\n{SHEET}")
    for _, rows in list(sheet.groupby("round"))[:rounds]:
        live.record(rows["bid"].tolist(), rows["tricks"].tolist())
    before = live.rounds
    assert len(heard(club.add, sheet)[0]) == 1
    pd.testing.assert_frame_equal(club.game(live.id).rounds, before)


def test_a_finished_sheet_is_played_on_only_on_request(club):
    longer = f"{SHEET}5,1/1=48,2/2=48,1/2=14\n"
    (game,) = club.add(bs.read(SHEET))
    assert "it has 5 rounds instead of 4" in heard(club.add, bs.read(longer))[1]
    assert club.game(game).totals.tolist() == [36, 34, 16]
    heard(club.add, bs.read(longer), replace=True)
    assert club.game(game).totals.tolist() == [48, 48, 14]


@pytest.mark.parametrize("numbered", [False, True])
def test_totals_are_not_added_again_with_day_and_month_swapped(club, numbered):
    lines = ["Date,Anna,Bram", "01/02/2024,90,80", "03/04/2024,70,95"]
    sheet = "\n".join(f"{n or 'Game'}," * numbered + line for n, line in enumerate(lines))
    assert len(club.add(bs.read(sheet, dayfirst=False))) == 2
    new, said = heard(club.add, bs.read(sheet, dayfirst=True))
    assert new == [] and "the date is 1 February 2024 instead of 2 January 2024" in said


def test_a_list_with_equal_totals_twice_has_two_games(club):
    sheet = "Date,Anna,Bram\n2024-02-13,90,80\n2024-02-13,90,80"
    new, said = heard(lambda: club.add(bs.read(sheet, columns=["final"])))
    assert len(new) == 2 and "in the club twice" in said
    assert heard(lambda: club.add(bs.read(sheet, columns=["final"])))[0] == []


def test_a_row_put_into_a_numbered_list_is_the_only_new_game(club):
    rows = ["2024-02-13,90,80,10", "2024-02-13,50,60,70", "2024-02-13,11,22,33"]

    def sheet(rows):
        lines = [f"{number},{row}" for number, row in enumerate(rows, 1)]
        return bs.read("\n".join(["Game,Date,Anna,Bram,Cas", *lines]), columns=["final"])

    assert club.add(sheet([rows[0], rows[2]])) == ["1", "2"]
    (new,), _ = heard(club.add, sheet(rows))
    assert club.game(new).totals.tolist() == [50, 60, 70] and len(club.games()) == 3


def test_a_sheets_own_game_numbers_are_its_ids_also_after_a_correction(club):
    path = real("games/weekly-club.csv")
    rounds, _ = heard(bs.read, path)
    club.add(rounds)
    written = pd.read_csv(path).query("game == 57").groupby("player")["points"].sum()
    assert club.game(57).totals.to_dict() == written.to_dict()
    ax = bs.plots.progression(club.rounds(), game=57)
    assert sorted(line.get_ydata()[-1] for line in ax.lines if len(line.get_ydata()) > 2) == sorted(
        written
    )
    club.game(57).record_totals(dict.fromkeys(written.index, 1))
    assert heard(club.add, rounds)[0] == [] and len(club.games()) == 70


@pytest.mark.parametrize(
    "sheet",
    [
        "game,round,player,bid,tricks\n7,1,Anna,1,1\n7,1,Bram,1,0\n9,1,Anna,0,1\n9,1,Bram,0,0",
        "Game,Round,Anna,Bram\n7,1,1/1,1/0\n7,2,1/1,0/1\n9,1,0/1,0/0\n9,2,2/2,1/0",
        "Game,Date,Anna,Bram\n7,2024-02-13,90,80\n9,2024-02-14,70,95",
    ],
)
def test_each_layout_keeps_its_game_numbers(sheet):
    assert heard(bs.read, sheet)[0]["game"].unique().tolist() == ["7", "9"]


@pytest.mark.parametrize("has_games", [False, True])
def test_the_form_takes_competitions_that_come_without_a_new_game(club, has_games):
    other = bs.Club("other/club.db")
    if has_games:
        start(other, rounds=5)
        club.add(other)
    other.new_season("2025"), other.export("other.json")
    user = User(bs.Importer(club))
    user.upload({"other.json": Path("other.json").read_bytes()})
    user.tap("Take in 1 competition")
    assert club.competitions()["name"].tolist() == ["2025"]
