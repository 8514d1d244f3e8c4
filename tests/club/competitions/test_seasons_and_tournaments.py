import json
import random
import sqlite3
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import permutations
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import boerenstats as bs
from boerenstats.club.competitions import progress
from boerenstats.club.competitions.competition import plan_of
from boerenstats.club.competitions.tournament import floor_of
from boerenstats.competitions.plans import plan_from, plan_to_dict
from boerenstats.competitions.seating import mixed
from tests.stats.seasons import standings_by_hand

NAMES = list("ABCDEFGHIJKLMN")
SEATINGS = {}
SHORT = bs.Rules(schedule=[1, 2])


def totals_on(club, date, label=None, **totals):
    game = club.new_game(list(totals), date=date, label=label)
    game.record_totals(totals)
    return game


def tables(tournament, session):
    seating = tournament.seating.query("session == @session")
    return seating.groupby("table")["player"].agg(list).tolist()


def play_session(tournament):
    """At every table, a name later in the alphabet scores less."""
    session = tournament.session
    for table in range(1, len(tables(tournament, session)) + 1):
        game = tournament.game(table, session)
        game.record_totals({player: 200 - ord(player[0]) for player in game.players})


@pytest.fixture(autouse=True)
def one_search_for_each_seating(monkeypatch):
    """The same entrants and seed get the same tables, and the search has its own tests."""

    def remembered(*arguments):
        if (key := repr(arguments)) not in SEATINGS:
            SEATINGS[key] = mixed(*arguments)
        return SEATINGS[key]

    monkeypatch.setattr(progress, "mixed", remembered)


@pytest.fixture
def club():
    return bs.Club()


@pytest.fixture
def kerst(club):
    return club.new_tournament("Kerst", NAMES, SHORT)


# A season


def test_a_season_takes_earlier_and_later_games_and_their_corrections(club):
    first = totals_on(club, "2026-01-01", Anna=9, Bram=1)
    totals_on(club, "2025-12-31", Anna=1, Bram=9)
    season = club.new_season("2026", bs.Scheme([3, 1]), since="2026", until="2026")
    last = totals_on(club, "2026-12-31", Anna=9, Bram=1)
    assert season.standings["points"].to_dict() == {"Anna": 6, "Bram": 2}
    first.record_totals([0, 1])
    club.delete(last.id)
    club.rename("Bram", "Abraham")
    assert bs.Club().competition(" 2026").standings["points"].to_dict() == {"Abraham": 3, "Anna": 1}


def test_a_season_by_label_can_be_edited(club):
    totals_on(club, "2026-01-01", "Family", Anna=9, Bram=1)
    totals_on(club, "2026-01-02", None, Anna=1, Bram=9)
    season = club.new_season("Ours", label="family")
    assert season.standings["games"].max() == 1
    season.edit(name="All", label=None, scheme=bs.Scheme("wins"))
    assert season.standings["points"].to_dict() == {"Anna": 1, "Bram": 1}
    assert club.competitions()[["name", "kind"]].values.tolist() == [["All", "season"]]


def test_a_tournament_counts_for_a_season_only_when_asked(club, kerst):
    play_session(kerst)
    season = club.new_season("All")
    assert season.standings.empty
    season.edit(tournaments=True)
    assert len(season.standings) == 14


def test_deleting_a_tournament_changes_no_season(club, kerst):
    play_session(kerst)
    totals_on(club, None, Zoë=9, A=1)
    season = club.new_season("All")
    kerst.delete()
    assert season.standings["points"].to_dict() == {"Zoë": 10, "A": 7}


def test_a_running_season_is_never_taken_to_have_no_games_left(club):
    totals_on(club, None, Anna=9, Bram=1)
    season = club.new_season("All")
    with pytest.raises(bs.RuleError, match="not known how many games are left"):
        bs.stats.title_chances(season.rounds)
    for left, certain in ((5, False), (0, True)):
        season.edit(games_left=left)
        assert bs.stats.title_chances(season.rounds).loc["Anna", "certain"] == certain


def test_a_plan_from_before_games_left_were_kept_still_opens(club):
    plain = plan_to_dict(plan_of(club.new_season("All")))
    older = {key: value for key, value in plain.items() if not key.startswith("expected")}
    assert plan_to_dict(plan_from(older)) == plain != older


def test_what_cannot_be_a_season_is_refused_with_the_cause(club):
    club.new_season("2026")
    with pytest.raises(bs.BoerenstatsError, match="already has a competition with the name 2026"):
        club.new_season("2026")
    with pytest.raises(bs.RuleError, match="end before it starts"):
        club.new_season("Back", since="2026", until="2025")
    with pytest.raises(bs.BoerenstatsError, match=r"name '2027'\. It has 2026"):
        club.competition("2027")


def test_a_deleted_competition_comes_back_beside_one_that_took_its_name(club, kerst):
    play_session(kerst)
    kerst.delete()
    assert (len(club.competitions()), len(club.games())) == (0, 3)
    club.new_season("kerst")
    club.competition(club.competitions(deleted=True)["competition"][0]).restore()
    assert (kerst.name, kerst.session) == ("Kerst (2)", 2)


# A tournament


def test_tables_of_four_and_five_play_the_same_hands(club):
    tournament = club.new_tournament("Kerst", NAMES)
    games = [tournament.game(table) for table in (1, 2, 3)]
    assert [len(game.players) for game in games] == [5, 5, 4]
    assert [game.upcoming for game in games] == [list(range(1, 11))] * 3


def test_a_scheme_that_favours_a_table_is_said_to_as_soon_as_it_does(club):
    with warnings.catch_warnings(action="error"):
        tournament = club.new_tournament("Kerst", [*NAMES, "O"], SHORT, bs.Scheme())
    with pytest.warns(bs.BoerenstatsWarning, match="not fair between the tables"):
        tournament.leave("O")


def test_hands_that_a_full_table_cannot_be_dealt_are_refused_at_the_start(club):
    with pytest.raises(bs.RuleError, match="13 cards"):
        club.new_tournament("Kerst", NAMES, bs.Rules(max_cards=13))
    assert club.competitions().empty


def test_phones_that_open_one_table_at_once_get_one_game(club, kerst):
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: bs.Club().competition("Kerst").game(2).id, range(4)))
    assert ids == set(club.games()["game"]) and len(ids) == 1


def test_a_session_waits_for_the_one_before_it(kerst):
    kerst.game(1).record_totals([1, 2, 3, 4, 5])
    with pytest.raises(bs.RuleError, match="until every table has ended session 1"):
        kerst.game(1, session=2)


def test_seating_by_standing_puts_the_best_together(club):
    tournament = club.new_tournament("Kerst", NAMES, SHORT, bs.Scheme("total"), table_size=7)
    tournament.reseat("standing", session=2)
    assert set(tournament.seating["session"]) == {1}
    play_session(tournament)
    assert [sorted(table) for table in tables(tournament, 2)] == [NAMES[:7], NAMES[7:]]
    tournament.game(1)
    assert set(tournament.seating["session"]) == {1, 2, 3}


def test_the_final_follows_a_correction_until_it_begins(club):
    tournament = club.new_tournament("Kerst", NAMES, SHORT, bs.Scheme("total"), 2, table_size=7)
    tournament.reseat("final", finalists=3)
    play_session(tournament)
    assert sorted(tournament.game(1).players) == ["A", "B", "C"]

    def correct(player, total):
        table = tournament.seating.query("session == 1 and player == @player")["table"].item()
        game = tournament.game(table, session=1)
        game.record_totals(game.totals.to_dict() | {player: total})

    correct("N", 500)
    final = tournament.game(1)
    assert sorted(final.players) == ["A", "B", "N"]
    assert len(club.games()) == 3
    final.enter(0)
    correct("M", 900)
    assert tournament.game(1).id == final.id
    final.record_totals({"A": 1, "B": 3, "N": 2})
    assert list(tournament.standings.index[:5]) == ["B", "N", "A", "M", "C"]
    assert tournament.finished
    assert_frame_equal(
        bs.stats.competition(tournament.rounds, tournament.scheme), tournament.standings
    )


def test_someone_who_never_came_is_taken_from_a_table_that_waits(kerst):
    before = tables(kerst, 1)
    kerst.game(1).enter(0)
    kerst.leave(before[1][0], session=1)
    kerst.join("Late", session=1)
    assert tables(kerst, 1) == [before[0], ["Late", *before[1][1:]], before[2]]
    with pytest.raises(bs.RuleError, match="table 1, which has begun session 1"):
        kerst.leave(before[0][0], session=1)


def test_a_substitute_takes_every_chair_and_no_result_and_nobody_else_moves(kerst):
    play_session(kerst)
    expected, opened = kerst.seating, kerst.game(1)
    gone = tables(kerst, 2)[1][0]
    expected.loc[(expected["session"] > 1) & (expected["player"] == gone), "player"] = "Zoë"
    kerst.replace(gone.lower(), "Zoë")
    assert_frame_equal(kerst.seating, expected)
    assert kerst.game(1).id == opened.id
    play_session(kerst)
    assert kerst.standings.loc[[gone, "Zoë"], "games"].tolist() == [1, 1]
    with pytest.raises(bs.RuleError, match="Zoë already plays"):
        kerst.replace(tables(kerst, 1)[0][0].replace(gone, tables(kerst, 1)[0][1]), "Zoë")


def test_a_finalist_can_be_replaced_by_someone_who_missed_the_final(club):
    tournament = club.new_tournament("Kerst", NAMES[:4], SHORT, bs.Scheme("total"), sessions=2)
    tournament.reseat("final", finalists=2)
    play_session(tournament)
    tournament.replace("A", "D")
    tournament.leave("C")
    assert sorted(tournament.game(1).players) == ["B", "D"]


@pytest.mark.parametrize("count", [4, 5, 6, 9, 10, 11])
def test_one_more_or_fewer_moves_no_more_players_than_it_must(club, count):
    tournament = club.new_tournament("T", NAMES[:count], SHORT, sessions=2, table_size=4)
    for change, player in ((tournament.leave, "A"), (tournament.join, "Y"), (tournament.join, "Z")):
        before = tables(tournament, 2)
        change(player)
        after = tables(tournament, 2)
        sizes = [len(table) for table in after]
        assert max(sizes) - min(sizes) <= 1 and max(sizes) <= 4
        stay = sum(len(set(old) & set(new)) for old, new in zip(before, after, strict=False))
        had = [len(set(table) - {"A"}) for table in before]
        assert stay == max(sum(map(min, had, order)) for order in permutations(sizes))


def test_nobody_is_absent_while_their_table_is_still_playing(club):
    tournament = club.new_tournament(
        "Kerst", NAMES[:4], SHORT, bs.Scheme([3, 1], absent=2), table_size=2
    )
    play_session(tournament)
    first, second = tournament.game(1), tournament.game(2)
    before = tournament.standings["points"]
    first.record_totals([1, 0])
    assert tournament.standings["points"][second.players].equals(before[second.players])


def test_more_sessions_come_before_the_final(kerst):
    kerst.reseat("final")
    play_session(kerst)
    kerst.edit(sessions=4)
    assert [session.by for session in floor_of(kerst).plan.sessions] == ["mixed"] * 3 + ["final"]
    with pytest.raises(bs.RuleError, match="session 1, which has begun"):
        kerst.edit(sessions=1)


def test_entrants_follow_a_rename_and_cannot_be_merged(club, kerst):
    club.rename("A", "Anna")
    assert "Anna" in kerst.seating["player"].tolist()
    with pytest.raises(bs.BoerenstatsError, match="same session of a tournament"):
        club.merge("B", into="C")
    club.merge("Annie", into="Anna")
    with pytest.raises(bs.RuleError, match="Anna already plays"):
        kerst.join("annie")


def test_someone_who_came_back_under_another_spelling_can_be_merged(club, kerst):
    play_session(kerst)
    kerst.leave("A")
    kerst.join("Aa")
    play_session(kerst)
    club.merge("Aa", into="A")
    assert kerst.standings.loc["A", ["games", "points"]].tolist() == [2, 200]
    club.export("club.json")
    other = bs.Club("other/club.db")
    with pytest.warns(bs.BoerenstatsWarning):
        other.add("club.json")
    for copy in (other, bs.Club.from_export("club.json", "third/club.db")):
        assert_frame_equal(copy.competition("Kerst").standings, kerst.standings)


def test_what_a_pad_does_that_the_standings_would_hide_is_a_problem(club, kerst):
    assert kerst.problems == []
    one, two, three = (kerst.game(table) for table in (1, 2, 3))
    mover, leaver = one.players[:2]
    one.leave(leaver)
    one.join("Zus")
    two.join(mover)
    three.abandon()
    assert kerst.problems == [
        "The game of table 3 in session 1 was stopped, so its players have no result for that.",
        f"{mover} is at more than one table in session 1. "
        "Only the one where they play most rounds counts for them.",
        f"{leaver} has left a table, but is still expected in session 2.",
        "Zus was dealt in at a table, but has no chair from session 2 on.",
    ]
    kerst.join("Zus")
    kerst.leave(leaver)
    two.undo()
    club.delete(three.id)
    assert [problem.key for problem in kerst.problems] == ["compete.game_deleted"]


def test_someone_at_two_tables_at_once_has_one_result(club):
    tournament = club.new_tournament("T", NAMES[:4], SHORT, bs.Scheme("total"), 1, table_size=2)
    one, two = tournament.game(1), tournament.game(2)
    guest = two.players[0]
    one.record([1, 0], [1, 0])
    one.join(guest)
    all_to_the_guest = dict.fromkeys(one.players, 0) | {guest: 2}
    one.record(all_to_the_guest, all_to_the_guest)
    two.record([1, 0], [1, 0]), two.record([1, 1], [1, 1])
    assert tournament.standings.loc[guest, ["points", "games"]].tolist() == [24, 1]


def test_a_kept_final_stays_and_says_whom_a_correction_has_put_above_it(club):
    tournament = club.new_tournament("Kerst", NAMES[:4], SHORT, bs.Scheme("total"), sessions=2)
    tournament.reseat("final", finalists=2)
    play_session(tournament)
    tournament.reseat("kept")
    tournament.game(1, session=1).record_totals({"A": 9, "B": 1, "C": 5, "D": 0})
    assert sorted(tournament.game(1).players) == ["A", "B"]
    assert tournament.problems == ["C is not in the final, but now stands above B, who is."]
    with pytest.warns(bs.BoerenstatsWarning, match="seated anew"):
        tournament.reseat("final")
    assert (sorted(tournament.game(1).players), tournament.problems) == (["A", "C"], [])


@pytest.mark.parametrize("printed", [False, True])
def test_a_late_finalist_gets_a_chair(club, printed):
    """By the alphabet, A and B earn the final of two. A comes late, and C has moved up."""
    cup = club.new_tournament("Cup", list("ABCD"), SHORT, sessions=2, table_size=4)
    cup.reseat("final", finalists=2)
    play_session(cup)
    cup.leave("A")
    if printed:
        cup.reseat("kept")
    cup.join("A")
    assert sorted(*tables(cup, 2)) == ["A", "B"]
    cup.join("D"), cup.join("Zus")
    assert sorted(*tables(cup, 2)) == ["A", "B", "D", "Zus"]
    cup.join("C")
    assert sorted(*tables(cup, 2)) == ["A", "B", "C", "D"]
    with pytest.raises(bs.RuleError, match="The final is full"):
        cup.join("Zus")


def test_other_rules_give_every_table_the_hands_of_a_full_one_too(kerst):
    seating = kerst.seating
    kerst.game(3)
    kerst.edit(rules=bs.Rules(schedule="down"))
    assert kerst.seating.equals(seating) and kerst.problems == []
    assert [max(kerst.game(table).upcoming) for table in (1, 2, 3)] == [10] * 3


def test_a_minimum_that_nobody_can_reach_brings_a_warning(club):
    with pytest.warns(bs.BoerenstatsWarning, match="takes 10 games, but only 3 sessions"):
        club.new_tournament("Kerst", NAMES, SHORT, bs.Scheme("share", minimum=10))


def test_the_recap_of_the_clubs_rounds_names_the_tournaments_leader_and_champion(club, kerst):
    kerst.reseat("final", finalists=3)
    play_session(kerst), play_session(kerst)
    assert "\nA leads" in bs.share.summary(club.rounds())
    third = kerst.standings.index[2]
    kerst.game(1).record_totals({player: int(player == third) for player in kerst.game(1).players})
    assert f"\n{third} wins" in bs.share.summary(club.rounds())


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 9))]
)
def test_whatever_the_organiser_does_no_begun_table_changes(seed):
    rng, club = random.Random(seed), bs.Club()
    tournament = club.new_tournament("T", NAMES[:7], SHORT, sessions=3, table_size=3, seed=seed)

    def anyone():
        return rng.choice(NAMES[:9])

    def session():
        return rng.choice([None, 1, 2, 3])

    def game():
        return tournament.game(rng.randint(1, 3))

    def finish():
        played = game()
        played.record_totals({player: rng.randint(0, 3) for player in played.players})

    steps = [
        lambda: tournament.join(anyone(), session()),
        lambda: tournament.leave(anyone(), session()),
        lambda: tournament.replace(anyone(), anyone(), session()),
        lambda: tournament.swap(anyone(), anyone(), session()),
        lambda: tournament.reseat(rng.choice(["mixed", "standing", "final"]), session()),
        lambda: tournament.edit(sessions=rng.randint(2, 4)),
        lambda: game().enter(0),
        game,
        *[finish] * 4,
    ]
    begun = {}
    for _ in range(40):
        with suppress(bs.RuleError), warnings.catch_warnings(action="ignore"):
            rng.choice(steps)()
        floor = floor_of(tournament)
        now = {
            t[:2]: (t.players, t.facts.id) for s in floor.sittings.values() for t in s if t.begun
        }
        assert begun.items() <= now.items()
        begun = now
        for number, seated in floor.sittings.items():
            everyone = [player for table in seated for player in table.players]
            assert len(set(everyone)) == len(everyone)
            if seated and floor.plan.sessions[number - 1].by != "final":
                assert sorted(everyone) == sorted(floor.plan.sessions[number - 1].players)
    played = [
        [t.facts.totals for t in seated if t.ended]
        for number, seated in floor.sittings.items()
        if floor.plan.sessions[number - 1].by != "final"
    ]
    by_hand = {
        p: float(line[1]) for p, line in standings_by_hand(played, tournament.scheme).items()
    }
    assert tournament.standings.query("games > 0")["points"].to_dict() == pytest.approx(by_hand)


# Exports and copies


@pytest.fixture
def full(club, kerst):
    """A club with a tournament under way, and a deleted season."""
    kerst.reseat("final", finalists=4)
    play_session(kerst)
    kerst.leave("N")
    kerst.swap(*(table[0] for table in tables(kerst, 2)[:2]))
    kerst.game(2).enter(1)
    club.new_season("2026", bs.Scheme([2, 0.5], 3, 2, 0, True), "2026", "2026-06", "x").delete()
    club.export("club.json")
    return club


def assert_same(one, other):
    for deleted in (False, True):
        assert_frame_equal(one.competitions(deleted=deleted), other.competitions(deleted=deleted))
    for what in ("seating", "standings", "rounds"):
        assert_frame_equal(*(getattr(club.competition("Kerst"), what) for club in (one, other)))


def test_an_export_holds_the_competitions_and_no_standings(full):
    restored = bs.Club.from_export("club.json", "other/club.db")
    assert_same(full, restored)
    restored.export("again.json")
    first, again = (json.loads(Path(f"{n}.json").read_text("utf-8")) for n in ("club", "again"))
    assert first == again
    plans = first["competitions"]
    assert [plan["name"] for plan in plans] == ["Kerst", "2026"]
    assert "place" not in json.dumps(plans)


def test_an_import_brings_competitions_once_and_then_their_later_sessions(full, kerst):
    other = bs.Club("other/club.db")
    with warnings.catch_warnings(action="error"):
        other.add("club.json")
        other.add(full)
        kerst.game(1).enter(1)
        other.add(full)
    assert_same(full, other)


def test_a_copy_that_differs_is_taken_only_when_asked(full, kerst):
    kerst.edit(scheme=bs.Scheme("share", best=1))
    with pytest.warns(bs.BoerenstatsWarning, match="competition Kerst differs"):
        full.add("club.json")
    assert kerst.scheme.best == 1
    full.add("club.json", replace=True)
    assert kerst.scheme.best is None


def test_another_clubs_competition_of_the_same_name_is_kept_beside_ours(full):
    other = bs.Club("other/club.db")
    other.new_season("Kerst")
    with pytest.warns(bs.BoerenstatsWarning, match=r"called Kerst \(2\)"):
        other.add(full)
    with warnings.catch_warnings(action="error"):
        other.add(full)
    assert other.competitions()["name"].tolist() == ["Kerst", "Kerst (2)"]


def test_a_spoilt_competition_in_an_export_is_named(full):
    text = Path("club.json").read_text("utf-8")
    Path("club.json").write_text(text.replace('"table_size": 5', '"table_size": 99'), "utf-8")
    with pytest.raises(bs.SheetError, match=r"competitions\[0\].*table_size"):
        bs.Club.from_export("club.json", "other/club.db")


def test_a_damaged_competition_does_not_bar_the_games(full):
    with closing(sqlite3.connect(full.path)) as db, db:
        db.execute("UPDATE competitions SET plan = '{'")
    with pytest.raises(bs.StorageError):
        full.competitions()
    with pytest.warns(bs.SheetWarning, match="competitions are damaged"):
        assert len(bs.Club("other/club.db").add(full.path)) == 4
