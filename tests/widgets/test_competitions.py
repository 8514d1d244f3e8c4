import datetime as dt
import re
from contextvars import ContextVar
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

import boerenstats as bs
from boerenstats.cli.main import main
from boerenstats.club.competitions.competition import plan_of
from boerenstats.widgets.screen.serving import Links, Serving
from tests.screens import User

YEAR = dt.date.today().year
HOSTILE = ["<script>x</script>", "=1+1", 'O\'Neill & "co"', "{name}", "$x^$", "Zoë"]
pytestmark = pytest.mark.usefixtures("slow_parts")


@pytest.fixture
def club():
    """Three evenings of this year. By 10, 7, 5: Anna 25, Bram 24, Cas 17."""
    club = bs.Club()
    for day, totals in enumerate([(30, 20, 10), (10, 30, 20), (30, 20, 10)], 1):
        club.new_game(["Anna", "Bram", "Cas"], date=f"{YEAR}-01-0{day}").record_totals(totals)
    return club


@pytest.fixture
def kerst():
    return bs.Club().new_tournament("Kerst", list("ABCDEFG"), bs.Rules(schedule=[1, 2]), None, 2, 4)


def opened(name, **options):
    user = User(bs.Competitions(**options))
    user.tap(name)
    return user


def rows(user):
    return user.texts(".bs-league tbody tr")


# A season


def test_a_season_is_set_up_in_three_taps_and_shows_each_evening(club, slow_parts):
    slow_parts.update(["race", "others"])
    user = opened("New season")
    assert "3 games so far" in user.text
    assert user.texts(".bs-sentence") == [str(bs.Scheme())]
    user.tap("Save")
    assert user.texts(".bs-winner > h2") == ["Anna leads"]
    assert user.texts(".bs-league thead .bs-evening") == ["3 Jan", "2 Jan", "1 Jan"]
    assert rows(user) == [
        "1 Anna ▲1 25 3 2 10 5 10",
        "2 Bram ▼1 24 3 1 7 10 7",
        "3 Cas 17 3 0 5 7 5",
    ]
    assert "Most wins Anna 2 Bram 1 Cas 0" in user.text
    assert user.page.select(".bs-chart svg")


def test_an_own_scheme_shows_what_is_dropped_and_who_is_short(club):
    club.new_game(["Anna", "Daan"], date=f"{YEAR}-01-04").record_totals([1, 2])
    user = opened("New season")
    user.fill(scheme="own")
    user.fill(by_place="1, 2")
    assert "Place 2 would get more points than place 1" in user.text
    user.fill(by_place="3; 1,5", best="2", minimum="2")
    user.tap("Save")
    assert club.competition(str(YEAR)).scheme == bs.Scheme([3, 1.5], 2, 2)
    assert user.texts(".bs-league tbody tr:first-child s") == ["1.5", "0"]
    assert rows(user)[-1] == "– Daan 1 game short 3.0 1 1 3"


def test_cannot_be_caught_is_said_for_the_games_that_are_left(club, slow_parts):
    slow_parts.add("title")
    club.new_season("Wins", bs.Scheme([5]))
    club.new_game(["Anna", "Bram"]).record_totals([2, 1])
    user = opened("Wins")
    user.fill(left="1")
    assert "In 1 more game, Anna cannot be caught." in user.text
    user.fill(left="2")
    assert "cannot be caught" not in user.text and "100%" not in user.text
    user.fill(left="many")
    assert "The number of games left must be a whole number" in user.text


def test_a_title_that_cannot_be_won_has_no_chance(club, slow_parts):
    slow_parts.add("title")
    club.new_season("Wins", bs.Scheme("wins"))
    for totals in [[3, 2, 1], [2, 3, 1]] * 2:
        club.new_game(["Anna", "Bram", "Cas"]).record_totals(totals)
    user = opened("Wins")
    user.fill(left="1")
    assert user.texts(".bs-chances b")[-1] == "0%"


def test_the_games_left_stay_with_the_season_and_count_down(club):
    season = club.new_season("Ours")
    opened("Ours").fill(left="2")
    club.new_game(["Anna", "Bram"], date=f"{YEAR - 1}-05-01").record_totals([2, 1])  # an old sheet
    assert opened("Ours").find(css="[name=left]")["value"] == "2"
    counted = []
    for _ in range(3):
        club.new_game(["Anna", "Bram"], date=f"{YEAR}-01-03").record_totals([2, 1])
        counted.append(season.games_left)
    assert counted == [1, 0, None]
    season.edit(games_left=4)
    season.edit(name="Yours", until=None)
    club.export("club.json")
    assert bs.Club.from_export("club.json", "other/club.db").competition("Yours").games_left == 4
    season.edit(until=str(YEAR))
    assert season.games_left is None


def test_nothing_is_certain_on_a_guess_of_the_games_left(slow_parts):
    slow_parts.add("title")
    club, today = bs.Club(), dt.date.today()
    for weeks in range(1, 6):
        club.new_game(["Anna", "Bram"], date=today - dt.timedelta(weeks=weeks)).record_totals(
            [2, 1]
        )
    club.new_season("Ours", bs.Scheme("wins"), until=today + dt.timedelta(weeks=2))
    user = opened("Ours")
    assert "about 2 games are left" in user.text
    assert "cannot be caught" not in user.text and "100%" not in user.text
    user.fill(left="2")
    assert "In 2 more games, Anna cannot be caught." in user.text


def test_each_competition_shows_its_own_table_and_follows_a_correction(club):
    club.new_season("One")
    club.new_season("Two", bs.Scheme("wins"))
    user = opened("One")
    user.tap("Back")
    user.tap("Two")
    assert rows(user)[0].startswith("1 Anna ▲1 2 ")
    club.game(club.games()["game"][0]).record_totals([0, 30, 20])
    user.wait()
    assert user.texts(".bs-winner > h2") == ["Bram leads"]


def test_a_double_tap_on_save_makes_one_season_and_a_reload_keeps_the_typing(club):
    user = opened("New season")
    user.fill(name="Winter", scheme="best_ten")
    user = user.reloaded(bs.Competitions())
    save = user.message("Save")
    user.send(save), user.send(save)
    assert club.competitions()[["name", "scheme"]].values.tolist() == [
        ["Winter", bs.Scheme(best=10)]
    ]


def test_the_pads_last_screen_says_what_the_evening_did(club, slow_parts):
    slow_parts.add("competitions")
    club.new_season("Ours")
    game = club.new_game(["Bram", "Cas", "Anna"], bs.Rules(schedule=[1]), date=f"{YEAR}-01-04")
    game.record([1, 0, 1], [1, 0, 0])
    said = "Ours, after this evening Bram leads 1 Bram ▲1 +10 34 2 Anna ▼1 +5 30 3 Cas +7 24"
    assert User(bs.ScorePad()).texts(".bs-after") == [said]


def test_the_command_prints_a_competition(club, capsys):
    club.new_season("Ours", bs.Scheme(minimum=3))
    club.new_game(["Anna", "Daan"], date=f"{YEAR}-01-04").record_totals([1, 2])
    assert main(["standings", "--competition", "ours"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "Ours: Anna leads"
    assert lines[3:7] == [
        "1. Anna 32 4 2",
        "2. Bram 24 3 1",
        "3. Cas 17 3 0",
        "- Daan 10 1 1 2 games short",
    ]
    assert main(["standings", "--competition", "ours", "--since", "2020"]) == 1


# A tournament


def test_a_tournament_is_set_up_and_says_when_its_scheme_is_unfair(club):
    user = opened("New tournament")
    user.tap("Anna")
    user.fill(name="Kerst", final=True, names="Anna\nD, E; F\nG\nH\nI", size="4", sessions="1")
    assert (
        "7 players: 1 table of 4, 1 table of 3. Every table plays the same 12 rounds" in user.text
    )
    assert not user.notices
    user.fill(scheme="places")
    assert "not fair between the tables" in user.notices[0]
    user.tap("Make the seating")
    assert len(user.page.select("[data-table^='1-']")) == 2
    assert "Final" in user.texts("h3")


def test_a_table_of_one_is_refused_with_the_cause(club):
    user = opened("New tournament")
    user.fill(name="Kerst", names="Anna")
    user.tap("Make the seating")
    assert user.page.select(".bs-error") and club.competitions().empty


def test_a_table_scores_its_own_game_also_after_a_reload(kerst):
    first, second = opened("Kerst"), opened("Kerst")
    first.tap("Open: Session 1, table 1")
    second.tap("Open: Session 1, table 2")
    first.tap("1"), second.tap("0"), second.tap("0")
    first = first.reloaded(bs.Competitions())
    assert "Session 1, table 1" in first.text and "1 of 1 bid" in first.text


def test_a_phone_at_a_table_that_is_seated_anew_cannot_bid_for_it(kerst):
    phone, organiser = opened("Kerst"), opened("Kerst")
    phone.tap("Open: Session 1, table 2")
    late = phone.message("1")
    organiser.tap("Seating")
    organiser.fill(newcomer="Zoë")
    organiser.tap("Someone arrives: From session 1")
    phone.send(late)
    phone.wait(), phone.wait()
    assert "seated anew" in phone.notices[-1] and "Zoë" in phone.text
    assert bs.Club().games().empty


def test_a_tables_phone_waits_for_the_others_and_then_leads_on_to_the_champion(kerst):
    kerst.reseat("final", finalists=2)
    first, second = opened("Kerst"), opened("Kerst")
    first.tap("Open: Session 1, table 1"), second.tap("Open: Session 1, table 2")
    kerst.game(1).record_totals([4, 3, 2, 1]), first.wait()
    assert first.find("Waiting for table 2")
    kerst.game(2).record_totals([3, 2, 1]), first.wait(), second.wait()
    assert second.texts(".bs-next .bs-primary") == ["To the tournament"]
    first.tap("On to the final")
    winner, loser = kerst.game(1).players
    assert set(first.texts(".bs-name .bs-clip")) == {winner, loser}
    kerst.game(1).record_totals([9, 5]), first.wait()
    first.tap("See the champion")
    assert first.texts(".bs-podium li")[:2] == [f"{winner} 9", f"{loser} 5"]


def test_the_rules_change_until_a_table_begins_and_a_waiting_phone_follows(kerst):
    phone, organiser = opened("Kerst"), opened("Kerst")
    phone.tap("Open: Session 1, table 2")
    organiser.tap("Settings")
    organiser.fill(hands="5, 4, 3")
    organiser.tap("Save")
    phone.wait()
    assert "Round 1 of 3 Session 1, table 2" in phone.text and not phone.notices
    organiser.tap("Settings")
    organiser.fill(hands="1")
    late = organiser.message("Save")
    phone.tap("5")
    organiser.send(late)
    assert organiser.notices == ["A table has begun, so the rules stay as they are."]
    assert kerst.rules == kerst.game(1).rules == bs.Rules(schedule=[5, 4, 3])


def test_a_double_tap_does_not_swap_back(kerst):
    before = kerst.seating.query("session == 1")["player"].tolist()
    user = opened("Kerst")
    user.tap("Seating")
    user.fill(one=before[0], other=before[-1])
    swap = user.message("Swap two chairs: In session 1")
    user.send(swap), user.send(swap)
    assert kerst.seating.query("session == 1")["player"].tolist()[::6] == [before[-1], before[0]]


def test_paper_totals_with_a_gap_are_refused_until_that_is_explained(kerst):
    user, (one, two, three) = opened("Kerst"), kerst.game(2).players
    user.tap("On paper: Session 1, table 2")
    user.fill(**{f"total {one}": "12", f"total {two}": "−4"})
    user.tap("Save the totals")
    assert user.notices[0].startswith(f"{three} has no total")
    user.fill(some_left=True)
    user.tap("Save the totals")
    assert kerst.game(2).totals.to_dict() == {one: 12, two: -4}


@pytest.mark.slow
def test_looking_at_the_paper_form_keeps_no_finalists_but_printing_does(kerst):
    kerst.reseat("final", finalists=2)
    first, second = kerst.game(1), kerst.game(2)
    first.record_totals([4, 3, 2, 1]), second.record_totals([3, 2, 1])
    opened("Kerst").tap("On paper: Session 2, table 1")
    first.record_totals([1, 2, 3, 4])
    finalists = {first.players[-1], second.players[0]}
    assert set(kerst.seating.query("session == 2")["player"]) == finalists
    user = opened("Kerst")
    user.tap("Print"), user.tap("Print the seating")
    first.record_totals([4, 3, 2, 1])
    assert set(kerst.seating.query("session == 2")["player"]) == finalists
    user.wait(), user.tap("Give a chair")
    finalists = {first.players[0], second.players[0]}
    assert set(kerst.seating.query("session == 2")["player"]) == finalists
    user.tap("Seating")
    user.fill(newcomer=second.players[-1])
    user.tap("Someone arrives: From session 2")
    assert set(user.texts(".bs-chair .bs-clip")) == {*finalists, second.players[-1]}


def test_the_organiser_replaces_a_player_and_hears_who_must_move(kerst):
    user, expected = opened("Kerst"), kerst.seating.replace({"player": {"C": "Zoë"}})
    user.tap("Print"), user.tap("Print the seating")
    user.tap("Seating")
    user.fill(replaced="C", substitute="Zoë")
    user.tap("Replace a player: From session 1")
    assert kerst.seating.equals(expected)
    large, small = expected.query("session == 2").groupby("table")["player"].agg(list)
    user.fill(leaver=small[0])
    user.tap("Someone goes home: From session 2")
    assert user.notices[0].endswith(f"In session 2, {large[0]} moves to table 2.")


def test_two_pages_correct_different_totals_and_both_stay(kerst):
    kerst.game(2).record_totals([3, 2, 1])
    players, users = kerst.game(2).players, [opened("Kerst"), opened("Kerst")]
    for user, player in zip(users, players, strict=False):
        user.tap("On paper: Session 1, table 2")
        user.fill(**{f"total {player}": 9})
    for user in users:
        user.tap("Save the totals")
    assert kerst.game(2).totals.tolist() == [9, 9, 1]


def test_settings_save_only_what_was_changed_in_them(kerst):
    season = bs.Club().new_season("Ours")
    for competition, other in ((kerst, {"sessions": 4}), (season, {"label": "family"})):
        user = opened(competition.name)
        user.tap("Settings")
        competition.edit(scheme=bs.Scheme("share", best=1), **other)
        before = plan_of(competition)
        user.fill(name=f"Our {before.kind}")
        user.tap("Save")
        assert plan_of(competition) == replace(before, name=f"Our {before.kind}")


def test_a_final_on_paper_is_not_reseated_under_the_typist(kerst):
    kerst.reseat("final", finalists=2)
    kerst.game(1).record_totals([4, 3, 2, 1]), kerst.game(2).record_totals([3, 2, 1])
    user, finalists = opened("Kerst"), kerst.seating.query("session == 2")["player"].tolist()
    user.tap("On paper: Session 2, table 1")
    kerst.game(1, session=1).record_totals([1, 2, 3, 4])
    user.wait()
    assert "Save only if these are the players who played" in user.text
    user.fill(**{f"total {player}": total for total, player in enumerate(finalists)})
    user.tap("Save the totals")
    assert user.texts(".bs-winner > h2") == [f"{finalists[1]} is the champion"]
    assert "not in the final, but now stand above" in user.text


def test_someone_dealt_in_on_a_pad_is_given_a_chair_in_a_tap(kerst):
    kerst.game(2).enter(0), kerst.game(2).join("Zus")
    user = opened("Kerst")
    user.tap("Give a chair")
    assert "Zus" in kerst.seating.query("session == 2")["player"].tolist() and not user.notices


def test_a_paper_sheet_is_saved_whole_or_not_at_all(kerst):
    user, players = opened("Kerst"), kerst.game(2).players
    user.tap("On paper: Session 1, table 2")
    sheet = {"bid-1": "100", "tricks-1": "100", "bid-2": "111", "tricks-2": "111"}
    user.fill(
        **{f"{k}-{p}": n for k, row in sheet.items() for p, n in zip(players, row, strict=True)}
    )
    user.tap("Save the sheet")
    assert user.notices == ["Round 2: the tricks add up to 3, but 2 cards were dealt."]
    assert kerst.game(2).rounds.empty
    user.fill(**{f"tricks-2-{players[2]}": "0"})
    user.tap("Save the sheet")
    assert kerst.game(2).totals.tolist() == [24, 22, 8]


def test_a_code_opens_its_table_and_is_printed_on_its_sheets(kerst, monkeypatch):
    user = opened("Kerst")
    user.tap("QR codes")
    assert "boerenstats serve --lan" in user.text
    served = Serving(Links("http://laptop.example:8866", "abc"))  # never fetched
    monkeypatch.setattr(
        "boerenstats.widgets.screen.page.SERVING", ContextVar("serving", default=served)
    )
    link = opened("Kerst").screen._host.page._link(table=2)
    phone = User(bs.Competitions())
    phone.send({"visit": dict(re.findall(r"[?&](\w+)=(\w+)", link))})
    assert "Session 1, table 2" in phone.text
    user = opened("Kerst")
    user.tap("QR codes")
    assert len(user.page.select("figure svg")) == 2
    user.tap("Print"), user.tap("Print the seating"), user.tap("Print blank sheets")
    seating, sheets = (BeautifulSoup(page, "html.parser") for page in user.downloads.values())
    assert [name.text for name in seating.select("li")] == kerst.seating["player"].tolist()
    assert len(seating.select("svg")) == 2 and len(sheets.select("section svg")) == 4


def test_every_recap_of_a_tournament_names_the_winner_of_its_final(kerst, slow_parts):
    slow_parts.update(["summary", "preview"])
    kerst.reseat("final", finalists=3)
    for table in (1, 2):
        kerst.game(table).record_totals(range(len(kerst.game(table).players)))
    last = kerst.standings.index[2]
    kerst.game(1).record_totals({player: int(player == last) for player in kerst.game(1).players})
    table = opened("Kerst")
    assert table.texts(".bs-winner > h2") == [f"{last} is the champion"]
    table.tap("Open: Session 1, table 1")
    for user in (table, User(bs.ScorePad()), User(bs.Sharer())):
        assert f"{last} wins the tournament" in user.find(css="[data-copy]")["data-copy"]


@pytest.mark.slow
def test_every_page_takes_hostile_names_with_no_game_and_with_one(slow_parts):
    slow_parts.update(["title", "others"])
    club = bs.Club()
    tournament = club.new_tournament(HOSTILE[0], HOSTILE, bs.Rules(schedule=[1]), table_size=3)
    club.new_season(HOSTILE[2], tournaments=True)
    for language in ("en", "nl"):
        for name in (HOSTILE[2], HOSTILE[0]):
            user = opened(name, language=language)
            ways = user.page.select("[data-do=go], [data-do=table]")
            home = {"place": user.screen.shown["place"]}
            for way in list(map(user.message_of, ways)):
                user.send(way)
                assert not user.page.select("script, .bs-error, .bs-notices .bs-warning"), way
                user.send(home)
        tournament.game(1).record_totals([1, 1, 1])
    user = opened(HOSTILE[0], language=language)
    assert all(name in user.text for name in HOSTILE)
    user.tap(css="[data-do=review]")
    assert user.downloads["boerenbridge-review.png"].startswith(b"\x89PNG")
