"""Computers that share the home folder through a sync service, which copies whole files."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.club import queries
from boerenstats.club.backups.keeper import renew_all
from boerenstats.club.backups.soundness import check_sound
from boerenstats.club.club import file_of
from boerenstats.club.storage.documents import document_of
from boerenstats.scoring.game import ledger_of
from boerenstats.text import collected_warnings
from tests.playing import NAMES, picture, play_out
from tests.screens import User
from tests.strain import VERSION_2

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.BoerenstatsWarning")
SHORT = bs.Rules(schedule=[1, 2, 3])


class Computer:
    """A computer with its own id, and its own copy of the shared folder."""

    def __init__(self, number, monkeypatch):
        self.id, self.folder = f"{number:08x}", Path(f"computer {number}").absolute()
        self._monkeypatch = monkeypatch

    def sit_down(self):
        self._monkeypatch.setattr("boerenstats.club.file.machine_id", lambda: self.id)
        return self.folder / "club.db"

    @property
    def club(self):
        """The club, opened anew."""
        return bs.Club(self.sit_down())

    def uploads(self):
        """The files that this computer writes, as they are now."""
        renew_all()
        own = [*self.folder.glob("club.db"), *self.folder.glob(f"backups/*{self.id}.db")]
        return [(path.relative_to(self.folder), path.read_bytes()) for path in own]

    def download(self, name, contents):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / "arriving").write_bytes(contents)
        (self.folder / "arriving").replace(self.folder / name)

    def sync_to(self, *others):
        """The others' `club.db` is overwritten, as a sync service would."""
        for name, contents in self.uploads():
            for other in others:
                other.download(name, contents)


@pytest.fixture
def computers(monkeypatch):
    return [Computer(number, monkeypatch) for number in range(3)]


@pytest.fixture
def two(computers):
    """Two computers with one game, after its first round."""
    kitchen, attic, _ = computers
    game = kitchen.club.new_game(["Anna", "Bram"], SHORT, date="2025-02-07")
    game.record([1, 1], [1, 0])
    kitchen.sync_to(attic)
    return kitchen, attic, game.id


def settle(*computers):
    """The last sync: every file arrives, and everyone opens the club, until nothing changes."""
    for _ in range(3):
        uploads = [computer.uploads() for computer in computers]
        for computer, files in zip(computers, uploads, strict=True):
            for other in set(computers) - {computer}:
                for name, contents in files:
                    if "latest" in name.name:
                        other.download(name, contents)
        clubs = [computer.club for computer in computers]
    return clubs


def holdings(club):
    """All that a club holds, in no order."""
    with file_of(club).reading() as db:
        check_sound(file_of(club), db)
        whole = document_of(db)
    return (
        {game.facts.id: game.facts for game in whole.games},
        {game.facts.id for game in whole.games if game.deleted},
        whole.merges,
        (whole.apart, whole.pasts, whole.retired, whole.insignia),
        {plan.id: plan for plan in whole.competitions},
        sorted(club.conflicts()["version"]),
    )


def told(call):
    with collected_warnings() as heard:
        call()
    return " ".join(map(str, heard))


class Year:
    """Random changes that each leave a mark of their own, to be found again afterwards."""

    def __init__(self, rng):
        self.rng, self.marks, self.count = rng, [], 0

    def change(self, club):
        rng, self.count = self.rng, self.count + 1
        games, people = club.games()["game"].tolist(), club.players()
        seasons = club.competitions()["competition"].tolist()
        mark, kind = f"mark{self.count}x", rng.random()
        if not games or kind < 0.2:
            seated = [*rng.sample(sorted({*people, *NAMES[:2]}), 2), rng.choice(NAMES[5:8])]
            game = club.new_game(dict.fromkeys(seated), SHORT, date="2025-02-07")
            self.marks.append(("game", game.id, None))
        elif kind < 0.6:
            game = club.game(rng.choice(games))
            play_out(game, rng.random(), rounds=1)
            game.adjust(game.players[0], -1, note=mark)
            self.marks.append(("note", game.id, (mark, len(ledger_of(game).facts.rounds))))
        elif kind < 0.7:
            self.marks.append(("season", club.new_season(rng.choice([mark, "2025"])).id, None))
        elif kind < 0.78 and seasons:
            season = club.competition(rng.choice(seasons))
            season.edit(name=f"{season.name} {mark}"[-90:])
            self.marks.append(("name", season.id, mark))
        elif kind < 0.88:
            player = rng.choice(people)
            club.rename(player, f"{player} {mark}")
            self.marks.append(("rename", None, mark))
        elif kind < 0.94:
            club.merge(*rng.sample(people, 2))
        else:
            club.delete(game_id := rng.choice(games))
            self.marks.append(("deleted", game_id, None))
        if games and self.count % 3 == 0:
            self._keep(club, mark, games[self.count % len(games)], people[-1])

    def _keep(self, club, mark, game_id, player):
        if (kind := self.count // 3 % 3) == 0:
            game = club.game(game_id)
            game.edit(note=f"{game.note} {mark}")
            self.marks.append(("remark", game_id, mark))
        elif kind == 1:
            club.edit(name=f"{club.name} {mark}", color=f"#{self.count:06d}")
            self.marks.append(("club", None, mark))
        else:
            club.retire(player, retired=player not in club.players(retired=True))

    def found_in(self, club):
        """The marks that a club has, in one version or another of what is in conflict."""
        found = set()
        for turn in range(5):
            trial = bs.Club(shutil.copy(club.path, f"trial {turn}.db"))
            for _, choices in queries.conflicts(trial):
                trial.pick(choices[turn % len(choices)].id)
            found |= self._shown_in(trial)
        return found

    def _shown_in(self, club):
        games, deleted, _, _, plans, _ = holdings(club)
        with file_of(club).reading() as db:
            names = " ".join(name for (name,) in db.execute("SELECT name FROM players"))
        tests = {
            "game": lambda key, _: key in games,
            "note": lambda key, mark: (
                mark[0] in [a.note for a in games[key].adjustments]
                and len(games[key].rounds) >= mark[1]
            ),
            "remark": lambda key, mark: mark in (games[key].note or ""),
            "club": lambda _, mark: mark in club.name,
            "season": lambda key, _: key in plans,
            "name": lambda key, mark: mark in plans[key].name,
            "rename": lambda _, mark: mark in names,
            "deleted": lambda key, _: key in deleted,
        }
        return {(kind, key, mark) for kind, key, mark in self.marks if tests[kind](key, mark)}


def a_year_of_syncing(computers, seed, steps):
    rng = random.Random(seed)
    computers, year, under_way = computers[: rng.choice([2, 3])], Year(rng), []
    clubs = {computer: computer.club for computer in computers}
    for _ in range(steps):
        computer, event = rng.choice(computers), rng.random()
        if event < 0.5:
            if rng.random() < 0.5:  # or else it has been open all along
                clubs[computer] = computer.club
            try:
                year.change(clubs[computer])
            except bs.BoerenstatsError as refusal:
                assert not isinstance(refusal, bs.StorageError)
        elif event < 0.7:
            files = computer.uploads()
            under_way += [(to, file) for to in computers if to != computer for file in files]
        else:
            rng.shuffle(under_way)
            for _ in range(min(rng.randint(1, 6), len(under_way))):
                to, file = under_way.pop()
                to.download(*file)
    for to, file in under_way:
        to.download(*file)
    check_that_they_agree(computers, year, rng)


def check_that_they_agree(computers, year, rng):
    first, *others = settle(*computers)
    assert [holdings(club) for club in others] == [holdings(first)] * len(others)
    assert set(year.marks) - year.found_in(first) == set()
    for _, choices in queries.conflicts(first):
        first.pick(rng.choice(choices).id)
    chosen = holdings(first)
    assert [holdings(club) for club in settle(*computers)] == [chosen] * len(computers)
    assert chosen[-1] == []


def test_after_the_last_sync_every_computer_has_every_change_or_shows_the_conflict(computers):
    a_year_of_syncing(computers, 0, steps=50)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 6))
def test_more_years_of_syncing(computers, seed):
    a_year_of_syncing(computers, seed, steps=90)


def test_an_overwritten_game_and_season_come_back_and_that_is_said(two):
    kitchen, attic, first = two
    ours = play_out(kitchen.club.new_game(["Cas", "Daan"], SHORT))
    kitchen.club.new_season("2025")
    totals = ours.totals.to_dict()
    attic.club.game(first).amend(1, bids={"Bram": 0})
    attic.sync_to(kitchen)
    assert told(lambda: kitchen.club) == (
        "The club was brought up to date from its backups: 1 game and 1 other change."
    )
    assert told(lambda: kitchen.club) == ""
    assert kitchen.club.game(ours.id).totals.to_dict() == totals
    assert kitchen.club.game(first).totals.tolist() == [12, 10]
    assert kitchen.club.competitions()["name"].tolist() == ["2025"]


def test_a_pad_in_mid_round_goes_on_when_its_file_is_overwritten(two):
    kitchen, attic, first = two
    user = User(bs.ScorePad(kitchen.club))
    user.tap(2, css=".bs-keys button")
    attic.club.new_season("2025")
    shutil.copy(attic.folder / "club.db", kitchen.folder)
    user.wait(), user.wait()
    assert "up to date from its backups" in user.notices[0]
    user.tap(1, css=".bs-keys button")
    assert ledger_of(kitchen.club.game(first)).facts.current.values("bid") == [1, 2]
    assert kitchen.club.conflicts().empty


def test_undo_takes_back_one_tap_of_a_game_from_another_computer(two):
    kitchen, attic, _ = two
    attic.club.new_game(["Els", "Femke"])
    game = kitchen.club.new_game(["Cas", "Daan"], SHORT)
    stages = []
    for step in (lambda: game.join("Gijs"), lambda: game.enter(0), lambda: game.enter(0)):
        stages.append(ledger_of(game).facts)
        step()
    there = settle(kitchen, attic)[1].game(game.id)
    for stage in reversed(stages):
        there.undo()
        assert ledger_of(there).facts == stage


@pytest.fixture
def at_odds(two):
    kitchen, attic, game = two
    kitchen.club.game(game).amend(1, bids={"Bram": 0})
    attic.club.game(game).record([2, 1], [2, 0])
    settle(kitchen, attic)
    return two


def test_both_versions_of_a_game_are_kept_until_one_is_picked(at_odds):
    kitchen, attic, game = at_odds
    assert "Two computers changed one thing differently" in told(lambda: kitchen.club)
    conflicts = kitchen.club.conflicts()
    assert set(conflicts["about"]) == {"the game of 7 February 2025 (Anna and Bram)"}
    assert conflicts[["shown", "contents"]].to_numpy().tolist() == [
        [True, "2 rounds; Anna 26, Bram -4; in round 1 Bram bid 1 instead of 0"],
        [False, "1 round; Anna 12, Bram 10; it has 1 round instead of 2; "
         "in round 1 Bram bid 0 instead of 1"],
    ]  # fmt: skip
    attic.club.pick(conflicts["version"][1])
    for club in settle(kitchen, attic):
        assert (club.game(game).totals.tolist(), len(club.conflicts())) == ([12, 10], 0)
    with pytest.raises(bs.BoerenstatsError, match="No conflict has a version"):
        kitchen.club.pick(conflicts["version"][0])


@pytest.mark.parametrize(("choice", "dropped"), [(0, [12, 10]), (1, [26, -4])])
def test_the_version_that_was_not_picked_can_be_brought_back(at_odds, choice, dropped):
    kitchen, attic, _ = at_odds
    kitchen.club.pick(kitchen.club.conflicts()["version"][choice])
    club = settle(kitchen, attic)[1]
    assert len(club.games()) == 1
    club.restore(other := club.games(deleted=True)["game"].item())
    assert club.game(other).totals.tolist() == dropped


def test_the_pad_asks_which_version_to_keep(at_odds):
    kitchen, _, game = at_odds
    user = User(bs.ScorePad(kitchen.club))
    user.tap("Choose")
    user = user.reloaded(bs.ScorePad(kitchen.club))
    tap = user.message(css=".bs-conflict div:last-child button")
    user.send(tap), user.send(tap)
    assert "nothing left to choose" in user.text
    assert kitchen.club.game(game).totals.tolist() == [12, 10]
    assert User(bs.ScorePad(kitchen.club)).notices == []


@pytest.mark.parametrize("heard_elsewhere", [False, True])
def test_an_open_pad_tells_of_a_conflict_that_arrives(two, heard_elsewhere):
    kitchen, attic, game = two
    user = User(bs.ScorePad(kitchen.club))
    user.tap(2, css=".bs-keys button")
    attic.club.game(game).amend(1, bids={"Bram": 0})
    attic.sync_to(kitchen)
    if heard_elsewhere:
        kitchen.club.games()
    user.wait(), user.wait()
    assert sum("Two computers changed" in notice for notice in user.notices) == 1
    user.tap("Choose")
    assert len(user.texts(".bs-conflict button")) == 2


@pytest.mark.parametrize(
    ("here", "there", "said"),
    [
        (lambda game: game.edit(label="Kerst"), lambda game: game.enter(1), "Kerst"),
        (lambda game: game.reseat(["Bram", "Anna"]), lambda game: game.enter(1), "Bram -2, Anna"),
        (lambda game: game.edit(label="Kerst"), lambda game: game.edit(label="Pasen"), "Pasen"),
        (lambda game: game.enter(0), lambda game: game.enter(1), "bid 1 instead of 0"),
    ],
)
def test_two_versions_of_a_game_can_be_told_apart(two, here, there, said):
    kitchen, attic, game = two
    here(kitchen.club.game(game)), there(attic.club.game(game))
    contents = settle(kitchen, attic)[0].conflicts()["contents"]
    assert contents.nunique() == 2 and contents.str.contains(said).any()


def a_table_on_each(computers, tables):
    """Each computer scores a table of one tournament, with totals of its own."""
    first, *others = computers
    first.club.new_tournament("Kerst", list("ABCDEFGHI"), table_size=3)
    first.sync_to(*others)
    for number, (computer, table) in enumerate(zip(computers, tables, strict=True), 1):
        computer.club.competition("Kerst").game(table).record_totals([number * 100, 2, 1])


def best_totals(club):
    rounds = club.competition("Kerst").rounds
    return sorted(rounds.groupby("game")["total"].max())


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_tables_that_were_scored_on_different_computers_all_count(computers, order):
    a_table_on_each(computers, [1, 2, 3])
    first, second, third = (computers[at] for at in order)
    first.sync_to(second), third.sync_to(first)
    assert len(best_totals(second.club)) == len(best_totals(first.club)) == 2
    for club in settle(*computers):
        assert best_totals(club) == [100, 200, 300] and club.conflicts().empty
        assert club.competition("Kerst").problems == []


@pytest.mark.parametrize("choice", [0, 1])
def test_the_picked_version_of_a_tournament_takes_over_the_others_tables(two, choice):
    kitchen, attic, _ = two
    a_table_on_each([kitchen, attic], [1, 2])
    attic.club.competition("Kerst").edit(scheme=bs.Scheme("total"))
    conflicts = settle(kitchen, attic)[0].conflicts()
    assert sorted(conflicts["contents"].str.extract(r"at table (\d) of session 1")[0]) == ["1", "2"]
    kitchen.club.pick(conflicts["version"][choice])
    for club in settle(kitchen, attic):
        assert best_totals(club) == [100, 200] and club.competition("Kerst").problems == []


@pytest.mark.parametrize(("choice", "kept", "left_out"), [(0, 200, 100), (1, 100, 200)])
def test_a_played_game_that_a_pick_leaves_out_is_a_problem(two, choice, kept, left_out):
    kitchen, attic, _ = two
    a_table_on_each([kitchen, attic], [1, 1])
    kitchen.club.pick(settle(kitchen, attic)[0].conflicts()["version"][choice])
    club = settle(kitchen, attic)[1]
    club.export("club.json")
    for one in (club, bs.Club.from_export("club.json", "restored/club.db")):
        (problem,) = map(str, one.competition("Kerst").problems)
        assert best_totals(one) == [kept] and f" {left_out}, " in problem
    assert club.new_season("All").rounds["total"].max() == 12
    club.delete(club.rounds().query(f"total == {left_out}")["game"].item())
    assert club.competition("Kerst").problems == []


def test_a_former_name_holds_on_another_computer(two):
    kitchen, attic, _ = two
    kitchen.club.rename("Bram", "Abraham")
    club = settle(kitchen, attic)[1]
    club.add(bs.read("cards,Anna,Bram\n1,0/0=10,0/1=-2"))
    assert club.players() == ["Anna", "Abraham"]


@pytest.mark.parametrize(
    "renames", [[("Bram", "Abraham")], [("Bram", "X"), ("Anna", "Bram"), ("X", "Anna")]]
)
def test_a_club_from_an_export_after_a_rename_syncs_without_conflict(two, computers, renames):
    kitchen, _, shed = computers
    for rename in renames:
        kitchen.club.rename(*rename)
    kitchen.club.new_game(["Bram", "Cas"]), kitchen.club.keep_apart("Bram", "Cas")
    kitchen.club.new_tournament("Kerst", kitchen.club.players())
    kitchen.club.export("club.json")
    expected = holdings(kitchen.club)
    bs.Club.from_export("club.json", shed.sit_down())
    assert [holdings(club) for club in settle(kitchen, shed)] == [expected] * 2


def test_a_sheet_that_both_import_is_one_game_although_its_number_was_taken_on_one(two):
    kitchen, attic, _ = two
    ours, both = (play_out(bs.Game(NAMES[:4], SHORT), n).rounds.assign(game="1") for n in (0, 1))
    kitchen.club.add(ours), kitchen.club.add(both), attic.club.add(both)
    for club in settle(kitchen, attic):
        assert (len(club.games()), len(club.conflicts())) == (3, 0)


def test_the_same_change_on_two_computers_is_no_conflict(two):
    kitchen, attic, game = two
    for computer in (kitchen, attic):
        computer.club.game(game).amend(1, bids={"Bram": 0})
        computer.club.add(bs.read("cards,Otto,Pim\n1,1/1=12,1/0=-2"))
    for club in settle(kitchen, attic):
        assert (len(club.games()), len(club.players()), len(club.conflicts())) == (2, 4, 0)


def test_two_games_that_were_each_imported_as_number_1_stay_two(two):
    kitchen, attic, _ = two
    for seed, computer in enumerate((kitchen, attic)):
        computer.club.add(play_out(bs.Game(NAMES[:4], SHORT), seed).rounds.assign(game="1"))
    for club in settle(kitchen, attic):
        assert {"1", "1 (2)"} < set(club.games()["game"]) and club.conflicts().empty


def test_a_rename_follows_into_the_other_computers_games(two):
    kitchen, attic, _ = two
    kitchen.club.rename("Bram", "Abraham")
    kitchen.club.recolor("Anna", "teal")
    game = attic.club.new_game(["Bram", "Cas"])
    for club in settle(kitchen, attic):
        assert club.game(game.id).players == ["Abraham", "Cas"]
        assert club.colors()["Anna"] == "#008080" and club.conflicts().empty


def test_the_clubs_own_things_travel_each_by_itself(two):
    kitchen, attic, _ = two
    kitchen.club.edit(name="Keuken", color="teal"), kitchen.club.retire("Bram")
    attic.club.edit(name="Zolder", logo=picture((8, 8)))
    logo = attic.club.logo
    kitchen.sync_to(attic)
    conflicts = attic.club.conflicts().set_index("contents")
    assert sorted(conflicts.index) == ["is called Keuken", "is called Zolder"]
    attic.club.pick(conflicts["version"]["is called Keuken"])
    attic.sync_to(kitchen)
    club = kitchen.club
    assert (club.name, club.color, club.logo) == ("Keuken", "#008080", logo)
    assert club.players(retired=True) == ["Bram"] and club.conflicts().empty


def test_changes_that_cannot_both_hold_are_mended_alike_and_told(two):
    kitchen, attic, _ = two
    kitchen.club.merge("Ann", into="Anna")
    kitchen.club.rename("Bram", "Cas")
    attic.club.new_game(["Ann", "Anna", "Cas"])
    attic.sync_to(kitchen)
    said = told(lambda: kitchen.club)
    assert "Ann no longer counts as Anna" in said and "now called Cas (2)" in said
    for club in settle(kitchen, attic):
        assert sorted(club.players()) == ["Ann", "Anna", "Cas", "Cas (2)"]


def test_a_deliberate_restore_stays_on_every_computer(two):
    kitchen, attic, game = two
    before, backup = holdings(kitchen.club), shutil.copy(kitchen.club.path, "then.db")
    play_out(attic.club.game(game))
    attic.club.new_game(["Cas", "Daan"]), attic.club.new_season("2025")
    attic.club.rename("Bram", "Abraham"), attic.club.merge("Ann", into="Anna")
    attic.club.keep_apart("Cas", "Anna"), attic.club.retire("Anna"), attic.club.edit(name="Zolder")
    stale = attic.uploads()
    attic.sync_to(kitchen)
    assert holdings(bs.Club.from_backup(backup, kitchen.sit_down())) == before
    renew_all()
    for file in stale:
        kitchen.download(*file)
    assert [holdings(club) for club in settle(kitchen, attic)] == [before] * 2


def test_two_computers_that_each_convert_an_older_file_have_no_conflict(computers):
    kitchen, attic, _ = computers
    for computer in (kitchen, attic):
        computer.download("club.db", VERSION_2.read_bytes())
    expected = holdings(kitchen.club), holdings(attic.club)
    assert tuple(map(holdings, settle(kitchen, attic))) == expected


@pytest.mark.parametrize("name", ["club.db", "backups/club-2099-01-01-200000.db"])
def test_what_an_older_boerenstats_changes_after_the_conversion_is_taken_in(computers, name):
    kitchen, attic, _ = computers
    older = Path(shutil.copy(VERSION_2, "older.db"))
    with closing(sqlite3.connect(older)) as db, db:
        (corrected,), (new,) = db.execute("SELECT id FROM games WHERE NOT deleted LIMIT 2")
        db.execute("UPDATE games SET id = 'not yet played' WHERE id = ?", (new,))
    kitchen.download("club.db", older.read_bytes())
    own = kitchen.club.new_game(["Anna", "Bram"]).id
    kitchen.sync_to(attic)
    with closing(sqlite3.connect(older)) as db, db:
        db.execute("UPDATE games SET id = ? WHERE id = 'not yet played'", (new,))
        change = "label = 'corrected', revision = revision + 1, changed = ?"
        db.execute(f"UPDATE games SET {change} WHERE id = ?", (time.time(), corrected))
    kitchen.download(name, older.read_bytes())
    assert {own, new} <= set(kitchen.club.games()["game"])
    club = settle(kitchen, attic)[1]
    assert club.game(corrected).label == "corrected" and new in set(club.games()["game"])
    assert len(club.conflicts()) == 2  # the two versions of the corrected game
    club.pick(club.conflicts()["version"].iloc[0])
    club.delete(new)
    for club in settle(kitchen, attic):
        assert club.conflicts().empty and new not in set(club.games()["game"])


def test_a_computer_removes_no_copy_of_another(two):
    kitchen, attic, _ = two
    (copy,) = (attic.folder / "backups").glob(f"*{kitchen.id}.db")
    for day in range(10, 30):
        shutil.copy(copy, copy.with_name(f"club-2020-01-{day}-200000-{kitchen.id}.db"))
    before = {path: path.read_bytes() for path in (attic.folder / "backups").glob("*.db")}
    attic.club.new_season("2025")
    renew_all()
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.slow
def test_a_computer_keeps_its_id_and_a_half_entered_round_when_its_process_ends(home):
    script = "import boerenstats as bs; bs.Club().new_game(['Anna', 'Bram']).enter(1)"
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script], check=True)
    assert len(list(home.glob("backups/club-latest-*.db"))) == 1
    (home / "club.db").unlink()
    club = bs.Club()
    assert [club.game(game).turn.player for game in club.games()["game"]] == ["Bram"] * 2
