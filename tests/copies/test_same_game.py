"""Two scorekeepers, one history: each game once, and a word wherever copies differ."""

import os
import random
import shutil
import warnings
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.cli.main import main
from boerenstats.club.backups.keeper import renew_all
from boerenstats.scoring.game import ledger_of
from tests.playing import NAMES, play_out
from tests.real import real
from tests.scoring.test_frame import anna_sits_out
from tests.strain import VERSION_1

pytestmark = pytest.mark.filterwarnings("error")

SHEET = """Cards,Anna,Bram,Cas
1,1/1=12,0/0=10,1/0=-2
2,0/1=10,1/1=22,0/0=8
3,2/2=24,0/1=20,0/0=18
4,1/1=36,2/2=34,2/1=16
"""
MENDED = SHEET.replace("2/1=16", "1/1=30")


@pytest.fixture
def club():
    return bs.Club()


@pytest.fixture
def other():
    return bs.Club("other/club.db")


def heard(call, *arguments, **options):
    """What a call gives, and its warnings as one text."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        result = call(*arguments, **options)
    return result, "\n".join(str(warning.message) for warning in caught)


def start(club, rounds=1, seed=0, **details):
    game = club.new_game(NAMES[:3], bs.Rules(max_cards=5, hook=3), date="2025-02-07", **details)
    return play_out(game, seed, rounds=rounds)


def take(club, file, **options):
    """Import an export: a `.db` or `.club.json` whole, and any other as its rounds."""
    return club.add(file if file.endswith((".db", ".club.json")) else bs.read(file), **options)


def export(club, file):
    shutil.copy(club.path, file) if file.endswith(".db") else club.export(file)
    return file


def facts(club, game_id):
    return ledger_of(club.game(game_id)).facts


FORMATS = [".csv", ".xlsx", ".json", ".club.json", ".db"]


def history(club, rng, *, corrections):
    """Exports of a club in which short games are begun, played on, stopped and corrected."""
    games, exports = [], []
    for step in range(14):
        game, move = games and rng.choice(games), rng.random()
        if not game or move < 0.25:
            rules = bs.Rules(schedule=[1, 1, 2, 1])  # so that two games often begin alike
            game = club.new_game(
                NAMES[: rng.choice([2, 2, 3])], rules, date=f"2025-01-0{step % 2 + 1}"
            )
            games.append(play_out(game, rng.random(), rounds=1))
        elif move < 0.45 and corrections:
            rng.choice(
                [
                    lambda game=game: game.adjust("Anna", -4),
                    lambda game=game: game.edit(date=f"2025-03-{rng.randint(13, 28)}"),
                    lambda game=game: game.amend(1, bids={"Bram": rng.randint(0, 1)}),
                ]
            )()
        elif game.turn:
            game.finish() if move > 0.93 else play_out(game, rng.random(), rounds=rng.randint(1, 2))
        if rng.random() < 0.4 or step == 13:
            exports.append((export(club, f"{step}{rng.choice(FORMATS)}"), club.rounds()))
    return exports


def by_game(rounds):
    return {game: rows.reset_index(drop=True) for game, rows in rounds.groupby("game")}


def agrees(held, copy):
    """Whether a copy is the held game, or how that stood earlier."""
    told = ["date", "round", "player", "bid", "tricks", "points"]
    return held[told].head(len(copy)).equals(copy[told])


def imports_in_any_order(seed, corrections):
    rng, club = random.Random(seed), bs.Club()
    source = bs.Club("source/club.db")
    exports = history(source, rng, corrections=corrections)
    order = exports + rng.choices(exports, k=2)
    rng.shuffle(order)
    for file, rounds in order:
        _, said = heard(take, club, file)
        held = by_game(club.rounds())
        differing = [game for game, copy in by_game(rounds).items() if not agrees(held[game], copy)]
        assert said.count("kept its own") >= len(differing)
        assert corrections or not differing
    assert sorted(club.games()["game"]) == sorted(source.games()["game"])
    if corrections:
        heard(take, club, exports[-1][0], replace=True)
    held, truth = by_game(club.rounds()), by_game(source.rounds())
    assert [game for game in truth if not held[game].equals(truth[game])] == []


@pytest.mark.parametrize("corrections", [False, True])
@pytest.mark.parametrize("seed", [0])
def test_any_exports_in_any_order_give_each_game_once_and_tell_what_differs(seed, corrections):
    imports_in_any_order(seed, corrections)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 21))
def test_many_more_sequences_of_exports(seed):
    imports_in_any_order(seed, corrections=seed % 2)


@pytest.mark.parametrize("suffix", [".xlsx", ".json", ".db"])
def test_later_rounds_arrive_without_a_word_and_undo_takes_them_back(club, other, suffix):
    game = start(other)
    early, late = export(other, f"early{suffix}"), play_out(game) and export(other, f"late{suffix}")
    assert [take(club, file) for file in (early, late, early, late)] == [[game.id], [], [], []]
    pd.testing.assert_frame_equal(club.rounds(), other.rounds())
    club.game(game.id).undo()
    assert club.rounds()["round"].max() == 1


def test_a_game_under_way_goes_on_after_rounds_from_a_table_with_its_rules_and_notes(club, other):
    game = start(other)
    game.adjust("Anna", -4, note="revoke")
    club.add(other)
    play_out(game, rounds=2)
    club.add(game.rounds)
    assert facts(club, game.id) == facts(other, game.id)


@pytest.mark.parametrize("suffix", [".csv", ".club.json"])
def test_a_copy_that_differs_is_told_and_taken_only_on_request(club, other, suffix):
    game = other.new_game(["Anna", "Bram"], bs.Rules(schedule=[1]), date="2025-02-07")
    game.record([1, 1], [1, 0])
    take(club, export(other, f"before{suffix}"))
    game.amend(1, bids={"Bram": 0})
    assert heard(take, club, export(other, f"after{suffix}")) == (
        [],
        "The club has the game of 7 February 2025 (Anna and Bram), and kept its own. In this copy, "
        "in round 1 Bram bid 0 instead of 1. To take it, pass replace=True.",
    )
    assert club.game(game.id).totals.tolist() == [12, -2]
    assert "has replaced" in heard(take, club, f"after{suffix}", replace=True)[1]
    assert club.game(game.id).totals.tolist() == [12, 10]
    club.game(game.id).undo()
    assert club.game(game.id).totals.tolist() == [12, -2]


def test_undo_seats_again_a_player_whom_a_copy_had_replaced(club):
    rounds = bs.read(SHEET)
    (game_id,) = club.add(rounds)
    heard(club.add, rounds.replace({"player": {"Cas": "Kees"}}), replace=True)
    club.new_game(["Cas", "Daan"]), club.new_game(["Els", "Femke"])
    club.game(game_id).undo()
    pd.testing.assert_frame_equal(club.rounds(), rounds)


def test_an_older_export_does_not_make_a_game_count_again(club):
    game = start(club, rounds=5)
    older = club.rounds()
    game.abandon()
    assert "it is finished and counts" in heard(club.add, older)[1]
    assert not club.game(game.id).finished


@pytest.mark.parametrize(("suffix", "names"), [(".csv", "ab"), (".json", "ba")])
def test_in_a_folder_the_correction_wins_and_the_older_export_is_named(other, suffix, names):
    Path("folder").mkdir()
    game = start(other, rounds=5)
    older = export(other, f"folder/{names[0]}{suffix}")
    os.utime(older, (0, 1e9))
    game.adjust("Cas", -4)
    export(other, f"folder/{names[1]}{suffix}")
    rounds, said = heard(bs.read, "folder")
    pd.testing.assert_frame_equal(rounds, other.rounds())
    assert Path(older).name in said and "in round 5 Cas scored" in said
    for flags in ([], ["--replace"]):
        assert main(["import", "folder", *flags]) == 0
        pd.testing.assert_frame_equal(bs.Club().rounds(), other.rounds())


def two_games(name, dates=(None, None)):
    games = [
        play_out(bs.Game(NAMES[:3], bs.Rules(max_cards=3), date=d), n) for n, d in enumerate(dates)
    ]
    return [game.rounds.assign(game=name) for game in games]


def totals(rounds):
    return sorted(rows["total"].tolist() for _, rows in rounds.groupby("game"))


@pytest.mark.parametrize(
    ("name", "dates"), [("1", (None, None)), ("Christmas Eve", ("2023-12-24", "2024-12-24"))]
)
def test_two_games_under_one_name_are_two_games_in_files_tabs_and_imports(club, name, dates):
    games = two_games(name, dates)
    both = sorted(rows["total"].tolist() for rows in games)
    with pd.ExcelWriter("tabs.xlsx") as book:
        for number, rows in enumerate(games):
            rows.to_excel(book, sheet_name=f"tab {number}", index=False)
            bs.write(rows, f"{number}.csv")
    assert totals(bs.read(["0.csv", "1.csv"])) == totals(bs.read("tabs.xlsx")) == both
    assert [club.add(rows) for rows in games * 2] == [[name], [f"{name} (2)"], [], []]
    assert club.add(bs.read(["1.csv", "0.csv"])) == []
    assert totals(club.rounds()) == both


def test_one_name_in_two_years_is_two_games_within_one_table(club):
    games = two_games("Christmas Eve", ("2023-12-24", "2024-12-24"))
    table = pd.concat(games).drop(columns=["table_size", "placed", "misdeal"])
    assert len(club.add(table)) == 2
    pd.testing.assert_frame_equal(bs.read(table.to_csv(index=False)), club.rounds())
    assert set(club.rounds()["table_size"]) == {3}


def test_a_sheet_is_recognised_whatever_was_done_about_its_date(club):
    sheet = f"07-02-2025\n{SHEET}"
    (game_id,) = club.add(bs.read(sheet, dayfirst=False))
    copies = [bs.read(sheet, dayfirst=True), bs.read(f"14-02-2025\n{SHEET}")]
    for rounds, day in zip(copies, ["7 February", "14 February"], strict=True):
        new, said = heard(club.add, rounds)
        assert new == [] and f"the date is {day} 2025 instead of 2 July 2025" in said
    club.game(game_id).edit(date="2024-01-13")
    assert heard(club.add, bs.read(SHEET), date="2025-07-02")[0] == club.add(bs.read(SHEET)) == []


def test_one_evening_with_a_bid_different_is_one_game(club):
    club.add(bs.read(SHEET))
    new, said = heard(club.add, bs.read(MENDED))
    assert new == [] and "in round 4 Cas bid 1 instead of 2" in said


def test_a_sheet_that_was_scored_by_the_wrong_rule_can_be_replaced(club):
    bare = "\n".join(",".join(c.partition("=")[0] for c in row.split(",")) for row in SHEET.split())
    club.add(bs.read(bare, "standard"))
    assert heard(club.add, bs.read(bare, "five"), replace=True)[0] == []
    assert club.rounds()["total"].tolist()[-3:] == [18, 17, 8]


@pytest.mark.parametrize("sheet", [SHEET, MENDED])
def test_one_evening_with_a_name_different_is_pointed_out_also_after_a_merge(club, sheet):
    club.add(bs.read(SHEET))
    new, said = heard(club.add, bs.read(sheet.replace("Cas", "Kees")))
    assert len(new) == 1 and "twice. In the other one, it has Cas instead of Kees" in said
    assert "is in the club twice" in heard(club.merge, "Kees", into="Cas")[1]
    club.delete(*new)
    assert heard(club.add, bs.read(sheet.replace("Cas", "Kees")))[0] == []


def test_two_pads_at_one_table_give_one_game(club, other):
    ours, theirs = start(club, rounds=4), start(other, rounds=5)
    assert club.add(other) == []
    assert club.game(ours.id).totals.equals(theirs.totals)


def test_a_corrected_date_and_bid_together_do_not_double_a_game(club):
    club.add(bs.read(f"18-03-2023\n{SHEET}"))
    new, said = heard(club.add, bs.read(f"19-03-2023\n{MENDED}"))
    assert new == [] and "the date is 19 March 2023" in said and "Cas bid 1" in said


def test_two_pads_either_side_of_midnight_are_pointed_out(club, other):
    start(club, rounds=5)
    theirs = start(other, rounds=5)
    theirs.edit(date="2025-02-08")
    theirs.adjust("Anna", -4)
    assert "is in the club twice" in heard(club.add, other)[1]


def test_a_short_start_of_an_undated_sheet_is_pointed_out(club):
    club.add(bs.read("\n".join(SHEET.splitlines()[:4])))
    assert "is in the club twice" in heard(club.add, bs.read(SHEET))[1]


def test_renamed_players_do_not_double_a_game_under_its_own_id(club):
    rounds = bs.read(SHEET).assign(game="1")
    club.add(rounds)
    new, said = heard(club.add, rounds.replace({"player": {"Anna": "Mum", "Bram": "Dad"}}))
    assert new == [] and "it has Mum and Dad instead of Anna and Bram" in said
    club.rename("Anna", "Mum"), club.rename("Bram", "Dad")
    assert heard(club.add, rounds) == ([], "")


@pytest.mark.parametrize("suffix", [".csv", ".club.json"])
def test_an_older_export_does_not_bring_back_a_round_that_was_undone(club, suffix):
    game = start(club, rounds=5)
    older = export(club, f"older{suffix}")
    game.undo()
    assert "from before a change" in heard(take, club, older)[1]
    assert club.rounds()["round"].max() == 4


def test_a_round_undone_before_the_later_export_of_a_folder_is_told(club):
    game = start(club, rounds=3)
    os.utime(export(club, "a.csv"), (0, 1e9))
    game.undo()
    assert "it has 3 rounds instead of 2" in heard(bs.read, ["a.csv", export(club, "b.csv")])[1]


def test_later_rounds_do_not_wipe_out_a_joiner_or_a_schedule_in_silence(club, other):
    game = start(other, rounds=2)
    ours = club.game(*club.add(other))
    ours.join("Eva")
    play_out(game, rounds=1)
    assert "it does not have Eva" in heard(club.add, other)[1]
    ours.undo()
    ours.reschedule([1, 1])
    play_out(game, rounds=1)
    assert "other rules, notes, seats or rounds to come" in heard(club.add, other)[1]


def test_a_shorter_copy_that_differs_says_first_that_it_is_shorter(club):
    game = start(club, rounds=2)
    early = game.rounds
    play_out(game).edit(date="2025-03-13")
    assert "In this copy, it has 2 rounds instead of 5;" in heard(club.add, early)[1]


def test_a_newer_table_beats_an_older_club_export_in_a_folder(other):
    Path("folder").mkdir()
    game = start(other, rounds=5)
    os.utime(export(other, "folder/old.json"), (0, 1e9))
    game.adjust("Cas", -4)
    export(other, "folder/new.csv")
    assert main(["import", "folder", "--replace"]) == 0
    pd.testing.assert_frame_equal(bs.Club().rounds(), other.rounds())


def test_a_table_without_placed_takes_nobodys_place(club):
    game = anna_sits_out(club.new_game)
    game.finish()
    older = game.rounds.drop(columns="placed")
    assert club.add(older) == []
    heard(club.add, older.assign(label="kerst"), replace=True)
    assert club.game(game.id).standings.index[0] == "Anna"


@pytest.mark.slow
def test_no_real_game_is_taken_for_another(club):
    with warnings.catch_warnings(action="ignore"):
        rounds = bs.read([real("games/weekly-club.csv"), real("games/wizard-club.csv")])
    games = [rows.assign(date=None, game="1") for _, rows in rounds.groupby("game")]
    for rows in (games[:44], games[44:]):
        club.add(pd.concat(one.assign(game=str(n)) for n, one in enumerate(rows)))
    assert len(club.games()) == 70 + 18


@pytest.mark.parametrize("file", ["other/club.db", "other.club.json"])
def test_another_club_is_imported_with_all_that_it_holds_and_is_left_untouched(other, file, capsys):
    playing, ended, deleted = start(other, 2), start(other, 5, 1, label="kerst"), start(other, 5, 2)
    playing.adjust("Bram", -4, note="revoke")
    playing.join("Daniel", start=5)
    playing.enter(1)
    fresh = other.new_game(["Anna", "Daniël"], bs.Rules("five", forehead=True))
    other.delete(deleted.id)
    other.merge("Daniel", into="Daniël")
    other.export("other.club.json")
    renew_all()
    before = {path: path.read_bytes() for path in Path("other").rglob("*.db")}
    assert [main(["import", file]) for _ in range(2)] == [0, 0]
    assert capsys.readouterr().out.splitlines() == [
        "Daniel now counts as Daniël, as in the imported club.",
        "Added 4 games.",
        "Added 0 games.",
        "The club already had 4 of these games.",
    ]
    assert {path: path.read_bytes() for path in Path("other").rglob("*.db")} == before
    club = bs.Club()
    assert (club.merges(), len(club.games(deleted=True))) == ({"Daniel": "Daniël"}, 1)
    for either in (club, other):
        either.unmerge("Daniel")
    for game in (playing, ended, deleted, fresh):
        assert facts(club, game.id) == facts(other, game.id)


def test_a_club_file_of_version_1_is_imported_and_stays_version_1(club):
    assert len(heard(club.add, shutil.copy(VERSION_1, "old.db"))[0]) == 4
    assert Path("old.db").read_bytes() == VERSION_1.read_bytes()
    assert not Path("backups").exists()
    pd.testing.assert_frame_equal(club.rounds(), bs.read(VERSION_1.with_suffix(".json")))


def test_another_club_does_not_bring_back_a_game_that_was_deleted_here(club, other):
    start(other, 5)
    club.delete(*club.add(other))
    assert "it stays deleted" in heard(club.add, other)[1]
    assert club.games().empty


def test_a_merge_that_cannot_hold_here_is_told_and_the_games_still_come(club, other):
    club.new_game(["Anna", "Ann"])
    start(other, 5)
    other.merge("Ann", into="Anna")
    new, said = heard(club.add, other)
    assert len(new) == 1 and "Ann and Anna sat in the same game" in said


def test_a_club_file_is_no_sheet_and_a_sheet_is_no_club(club, other):
    with pytest.raises(bs.SheetError, match=r"another club's file, import it"):
        bs.read(other.path)
    Path("a.csv").write_text(SHEET, "utf-8")
    with pytest.raises(bs.SheetError, match=r"club\.add\(bs\.read"):
        club.add("a.csv")
