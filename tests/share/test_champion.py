"""Whom a review or a report calls champion: the club's own, and only once it has one."""

import datetime as dt
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import boerenstats as bs
from boerenstats.cli import main
from tests.screens import User

WINS = bs.Scheme("wins")


def play(club, date, label=None, **totals):
    club.new_game(list(totals), date=date, label=label).record_totals(totals)


@pytest.fixture
def club():
    """In 2021 Anna has the most wins, and Bram the most points by place: 38 against 35."""
    club = bs.Club()
    play(club, "2021-02-01", Anna=9, Bram=5, Cas=1)
    play(club, "2021-03-01", Anna=9, Bram=5, Cas=1)
    play(club, "2021-04-01", Anna=9, Bram=5, Cas=1)
    play(club, "2021-05-01", Bram=9, Cas=5)
    play(club, "2021-06-01", Bram=5, Cas=9, Anna=1)
    return club


@pytest.fixture
def picture(monkeypatch):
    """The text of the review of some rounds. Its picture is tested elsewhere."""

    def as_text(story):
        heading = [" · ".join([story.title, *story.occasion]), story.headline, story.subline]
        return " ".join([*heading, story.rule, *map(str, story.standings)]).encode()

    monkeypatch.setattr(import_module("boerenstats.share.review"), "story_figure", as_text)
    monkeypatch.setattr("boerenstats.share.picture.figure_bytes", lambda make, _: make())
    return lambda rounds, **options: " ".join(
        bs.share.review(rounds, "review.png", **options).read_text("utf-8").split()
    )


@pytest.fixture(autouse=True)
def without_charts(monkeypatch):
    monkeypatch.setattr("boerenstats.plots.picture.svg", lambda *_, **__: "")
    monkeypatch.setattr("boerenstats.share.picture.figure_bytes", lambda *_: b"")


def section(html):
    found = BeautifulSoup(html, "html.parser").select_one("#review")
    return [" ".join(part.text.split()) for part in (found.h2, found)]


def reported(*flags):
    assert main(["report", *flags]) == 0
    return section(Path("report.html").read_bytes())


def test_a_report_is_of_the_latest_season_beside_the_one_before_by_its_own_scheme(club):
    club.new_season("Old", WINS, "2021", "2021")
    club.new_season("New", bs.Scheme("total"), "2022", "2022", label="family")
    play(club, "2022-05-01", "family", Anna=1, Cas=9)
    play(club, "2022-06-01", "work", Anna=99, Cas=0)
    for flags in (["--since", "2022"], []):
        heading, text = reported(*flags)
        assert heading == "New: Cas is the champion, with 9 points"
        assert "Old (5 games): Anna is the champion, with 3 points." in text


def test_without_a_competition_the_scheme_stands_beside_the_champion(club, picture):
    assert f"Bram is the champion with 38 points {bs.Scheme()}" in picture(club.rounds())


def test_a_review_knows_the_season_of_its_games(club, picture):
    season = club.new_season("Ours", WINS, "2021", "2021")
    kerst = club.new_tournament("Kerst", ["Bram", "Cas"], sessions=1, date="2021-12-25")
    kerst.game(1).record_totals({"Bram": 0, "Cas": 1})
    for rounds in (season.rounds, club.rounds()):
        assert "Ours · 1 February 2021 to 1 June 2021 · 5 games Anna is the champion" in picture(
            rounds
        )


def test_part_of_a_season_or_another_scheme_has_no_champion(club, picture):
    club.new_season("Ours", WINS, "2021", "2021")
    assert f"Anna leads with 3 points {WINS}" in picture(club.rounds(until="2021-04"))
    assert "Bram leads" in picture(club.rounds(), scheme=bs.Scheme())


def test_a_running_season_has_a_leader(club, picture):
    season = club.new_season("Long", WINS, until=dt.date.today())
    assert "Anna leads" in picture(season.rounds, scheme=WINS)
    assert "Anna is the champion" in picture(season.rounds, over=True)
    today = bs.Game(["Anna", "Bram"], date=dt.date.today())
    today.record_totals([2, 1])
    assert "Anna leads" in picture(today.rounds)


def test_the_form_offers_the_clubs_own_scheme_first_also_for_a_season_made_later(club):
    user = User(bs.Sharer(club))
    user.tap("Report")
    club.new_season("Ours", WINS, "2021", "2021")
    user.screen._source._next_read = 0
    user.wait()
    user.fill(period="2021")
    user.tap("Save the report")
    heading, _ = section(user.downloads["boerenbridge.html"])
    assert heading == "Ours: Anna is the champion, with 3 points"


def test_initials_hide_the_names_in_titles_labels_and_ids(club, picture):
    earlier = club.rounds(until="2021-02").assign(game="Bram's", label="Cas 50", points=3, total=3)
    club.add(earlier, date="2020-01-01")
    club.new_season("Bram's year", WINS, "2020", "2020")
    season = club.new_season("Anna's cup", WINS, "2021", "2021")
    page = bs.share.report(club, "r.html", initials=True, title="Annas en bram's beker")
    shared = [page.read_text("utf-8"), picture(season.rounds, initials=True)]
    shared.append(picture(season.rounds, initials=True, title="Anna wins"))
    assert "As en B" in shared[0]
    assert not [name for name in ("Anna", "Bram", "Cas") for text in shared if name in text]


def test_a_tied_final_is_told_with_what_decided_it(picture):
    club = bs.Club()
    kerst = club.new_tournament("Kerst", ["Anna", "Bram", "Cas"], sessions=2)
    kerst.reseat("final", finalists=2)
    kerst.game(1).record_totals({"Anna": 5, "Bram": 9, "Cas": 1})
    assert "Bram leads" in picture(kerst.rounds)
    kerst.game(1).record_totals({"Anna": 20, "Bram": 20})
    assert (
        "Bram is the champion with a total of 20 in the final, level with Anna but ahead in the "
        "standings before it"
    ) in picture(kerst.rounds)
    for rounds in (kerst, club):
        text = bs.share.summary(rounds)
        assert "Bram wins the tournament" in text and "end level with 20" in text
        assert "A tie in the final went by the standings before it." in text
    assert bs.share.summary(kerst, game=-1).splitlines()[1] == (
        "Bram is the champion, level with Anna on 20 in the final, but ahead in the standings "
        "before it."
    )
    assert "B is the champion, level with A on" in bs.share.summary(club, game=-1, initials=True)
    alone = bs.share.summary(kerst.rounds.query("final"))
    assert "end level in the final" in alone and "went by the standings before it" in alone


def test_an_evening_under_two_scoring_rules_is_not_won_on_totals():
    club = bs.Club()
    for scoring, tricks in (("wizard", [1, 0]), ("five", [0, 1]), ("five", [0, 1])):
        club.new_game(["Anna", "Bram"], bs.Rules(scoring, schedule=[1])).record([1, 1], tricks)
    assert "Bram wins the evening" in bs.share.summary(club.rounds())
