import pytest
from bs4 import BeautifulSoup
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib import pyplot
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.widgets.explorer.questions import QUESTIONS
from tests.browser import fits, settle, tap
from tests.play.test_history import WHOLE, save_practice
from tests.screens import User
from tests.stats.clubs import played, ragged, season

pytestmark = pytest.mark.usefixtures("slow_parts")
FRAMES = ragged()
PAIR = ["Anna", "<b>Bob</b>"]
ROUNDS = season(
    played(PAIR, ([1, 1], [1, 0])),
    played(PAIR, ([0, 0], [1, 0]), ([2, 1], [2, 0]), date="2024-05-01", label="Family"),
    played([*PAIR, "Cas"], ([0, 0, 1], [0, 0, 1]), date="2025-05-01"),
)


def score_a_game(club):
    club.new_game(["Yara", "Zeno"], bs.Rules(schedule=[1])).record([1, 1], [1, 0])


def ranked(user):
    return user.texts(".bs-ranked li")


def test_an_empty_club_says_what_to_do_and_offers_the_sample_until_it_has_a_game():
    user = User(bs.Explorer())
    assert "Score a game or import" in user.text
    user.tap("Look at a sample club")
    assert "simulated season" in user.text
    assert user.texts("pre")[0].startswith("rounds = bs.sample()")
    assert bs.Club().games().empty
    user.fill(label="simulated")
    score_a_game(bs.Club())
    bs.Club().edit(name="The Aces")
    user.screen._source._next_read = 0
    user.wait()
    assert "simulated" not in user.text
    assert user.texts(".bs-head p") == ["The Aces · 1 game"]
    assert user.texts(".bs-finding h3") == ["Yara leads, but it may be luck"]
    assert ranked(user) == ["1 Yara 100% 1 win", "2 Zeno 0% 0 wins"]


def test_the_nemesis_is_of_whoever_said_who_they_are():
    rounds = season(ROUNDS, *(played(PAIR, ([1, 1], [1, 0])) for _ in range(2)))
    user = User(bs.Explorer(rounds))
    user.tap("Nemesis")
    assert user.texts(".bs-finding h3") == ["Who are you?"]
    user.tap("<b>Bob</b>")
    user.tap("Bidding")
    user = user.reloaded(bs.Explorer(rounds))
    user.tap("Nemesis")
    assert user.texts(".bs-finding > *") == [
        "Anna is the nemesis of <b>Bob</b>, so far",
        "Anna ended higher in 4 of 5 games. That may still be luck.",
    ]
    user.fill(me="Anna")
    assert user.texts(".bs-finding h3") == ["Nobody clearly has the better of Anna"]


def test_guests_show_when_they_are_asked_for():
    user = User(bs.Explorer(FRAMES["forty players"]))
    assert sorted(user.texts("tbody th")) == ["P0", "P1", "P2"]
    user.tap("Show 36 guests")
    assert len(ranked(user)) == 39
    user.tap("Remove the filter: With guests")
    user.fill(another="Guest game-35")
    assert user.texts("tbody th") == ["Guest game-35"]


def test_a_retired_player_keeps_their_place_but_is_not_offered():
    score_a_game(bs.Club())
    bs.Club().retire("Yara")
    user = User(bs.Explorer())
    assert (user.texts("tbody th"), user.texts(".bs-person")) == (["Yara", "Zeno"], ["Zeno"])


def test_every_filter_that_is_active_is_in_view():
    user = User(bs.Explorer(ROUNDS))
    user.fill(another="Cas")
    user.fill(since="2024-01-01", size=3)
    assert user.texts(".bs-active button") == ["✕ Cas", "✕ From 1 Jan 2024", "✕ 3 players"]
    user.tap("Nemesis")
    user.fill(me="Anna")
    assert user.texts(".bs-active button") == ["✕ From 1 Jan 2024", "✕ 3 players"]
    assert user.texts("tbody th") == ["Anna", "Anna"]


def test_records_name_a_rule_without_its_formula():
    own = played(PAIR, ([1, 1], [1, 0]), scoring="7 + tricks / 0")
    user = User(bs.Explorer(season(ROUNDS, own)))
    user.fill(measure="records")
    assert "Best game (house scoring) Anna finished on 8 points" in user.text
    assert "tricks" not in user.text


def test_filters_narrow_the_table_and_count_the_undated():
    user = User(bs.Explorer(ROUNDS))
    user.fill(measure="accuracy", choice="cards")
    user.tap("Anna")
    assert user.texts("tbody tr") == ["1 3 2 67% 21% to 94%", "2 1 1 100% 21% to 100%"]
    user.fill(since="2024-01-01")
    assert user.texts(".bs-head p, .bs-counted") == [
        "2 games",
        "1 game without a date is left out.",
    ]
    user.fill(size=3)
    assert user.texts("tbody tr") == ["1 1 1 100% 21% to 100%"]
    user.fill(label="Family")
    assert "no games to show" in user.text
    while user.texts(".bs-active button"):
        user.tap(css=".bs-active button")
    assert user.texts(".bs-head p") == ["3 games"]


def test_a_player_and_a_label_are_the_same_under_every_spelling():
    spellings = [("ANNA", "FAMILY", 2023), ("Anna", "Family", 2024), ("Anna", "Family", 2024)]
    games = (
        played([name, "Bram"], ([1, 1], [1, 0]), label=label, date=f"{year}-05-01")
        for name, label, year in [*spellings, ("anna", "family", 2025)]
    )
    user = User(bs.Explorer(season(*games)))
    assert user.texts("[name=label] option") == ["All", "Family"]
    user.tap("Anna")
    user.fill(since="2025-01-01")
    assert user.texts("tbody th") == ["anna"]


def test_initials_hide_the_labels_too_and_the_filter_holds():
    user = User(bs.Explorer(ROUNDS))
    user.fill(label="Family")
    user.fill(initials=True)
    user.fill(measure="accuracy", choice="label")
    assert (user.texts(".bs-head p"), user.texts("tbody th")) == (["1 game"], ["#1"])
    assert "Family" not in str(user.page)
    user.fill(initials=False)
    assert user.texts("tbody th") == ["Family"]


def test_the_leaderboard_says_of_which_rule_its_points_are():
    assert "most played" not in User(bs.Explorer(ROUNDS)).text
    mixed = season(ROUNDS, played(PAIR, ([1, 1], [1, 0]), scoring="wizard"))
    assert "of the most played scoring only: standard." in User(bs.Explorer(mixed)).text


def test_a_year_that_is_still_being_typed_does_no_harm():
    user = User(bs.Explorer(ROUNDS))
    user.fill(until="0002-01-01")
    assert user.notices == []
    assert user.texts(".bs-head p") == ["0 games"]


@pytest.fixture
def with_charts(slow_parts):
    slow_parts.add("chart")


@pytest.fixture(scope="module")
def filtered():
    user = User(bs.Explorer(ROUNDS, language="nl"))
    user.tap("Anna")
    user.tap("Angstgegner")
    user.fill(me="Anna", since="2024-01-01", initials=True)
    return user


def ask(user, measure):
    user.fill(measure=measure)
    return user.page


@pytest.mark.parametrize("measure", QUESTIONS)
@pytest.mark.slow
def test_the_python_shown_makes_what_is_shown(filtered, with_charts, measure):
    page = ask(filtered, measure)
    *steps, last = page.pre.get_text().splitlines()
    names = {"bs": bs, "rounds": ROUNDS}
    exec("\n".join(steps), names)
    made, chosen = eval(last, names), filtered.screen._selection
    if chosen.answer is None:
        assert [line.get_label() for line in made.lines] == ["A", "B", "C"]
    else:
        assert made.equals(chosen.answer.table)
    pyplot.close("all")
    assert "Anna" not in str(page)
    assert "Bob" not in str(page)
    assert page.select(".bs-notice") == []
    assert bool(page.select("figure svg")) == bool(chosen.chart)


def test_a_chart_shows_a_name_as_text_and_downloads(with_charts):
    user = User(bs.Explorer(ROUNDS))
    user.tap("Save picture")
    assert user.downloads["boerenstats-leaderboard.png"].startswith(b"\x89PNG")
    assert user.page.select("figure svg")
    assert not user.page.select("b:-soup-contains('Bob')")


def test_a_notebook_keeps_the_current_answer_and_its_chart_for_an_export(with_charts, monkeypatch):
    monkeypatch.setattr("boerenstats.widgets.screen.still._PATIENCE", 60)
    user = User(widget := bs.Explorer(ROUNDS))
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            widget._ipython_display_()
            user.tap("Bidding")
            widget._stills._timer.cancel()
            widget._stills._timer.function()
    finally:
        InteractiveShell.clear_instance()
    for output, question in ((shown.outputs[1], "Who leads?"), (shown.outputs[-1], "Who bids")):
        still = BeautifulSoup(output.data["text/html"], "html.parser").template
        assert question in str(still.h2) and still.select("figure svg")


@pytest.mark.parametrize("kind", ["no games", "unfinished", "holes", "points only"])
def test_every_question_takes_awkward_games(kind):
    user = User(bs.Explorer(FRAMES[kind]))
    user.send({"do": "introduce", "with": {"player": "P0"}})
    for measure in QUESTIONS:
        page = ask(user, measure)
        assert page.select_one("[name=measure] [selected]")["value"] == measure
        assert page.select(".bs-error") == []


def test_a_lacking_column_is_named_and_the_form_goes_on():
    user = User(bs.Explorer(ROUNDS))
    user.fill(measure="accuracy", choice="trump")
    assert "do not record what this question needs: trump" in user.text
    user.fill(choice="player")
    assert user.texts("tbody th") == ["Anna", "<b>Bob</b>"]


def test_what_the_games_lack_is_said_in_the_forms_language():
    user = User(bs.Explorer(FRAMES["points only"], language="nl"))
    user.fill(measure="accuracy")
    assert "wat deze vraag nodig heeft: of een bod goed was." in user.text


def test_practice_games_are_offered_once_there_is_one():
    user = User(bs.Explorer())
    bs.CardRoom()
    user.wait()
    assert "Practice games" not in user.text
    save_practice(WHOLE)
    assert "Practice games" in User(bs.Explorer()).text


def test_games_are_browsed_from_the_latest_back(with_charts):
    user = User(bs.Explorer(ROUNDS))
    user.fill(measure="games")
    assert user.texts("tfoot td") == ["10", "10", "12"]
    assert user.find("Later game").has_attr("disabled")
    user.tap("Earlier game")
    user.fill(choice="win_chances")
    assert user.texts("tfoot td") == ["12", "8"]
    assert user.find(css="figure svg")["aria-label"].endswith("Chance to win after each round")
    user.fill(game=ROUNDS["game"][0])
    assert user.texts("[name=game] [selected]") == ["1 · No date"]


@pytest.mark.browser
@pytest.mark.slow
def test_on_a_phone_a_chart_is_downloaded_and_who_you_are_is_remembered(show, with_charts):
    score_a_game(bs.Club())
    page = show("bs.Explorer()")
    page.select_option("[name=measure]", "accuracy")
    settle(page)
    page.get_by_text("How sure is this?").click()
    expect(page.locator("figure svg")).to_be_visible()
    expect(page.locator("tbody th")).to_have_text(["Yara", "Zeno"])
    assert fits(page)
    with page.expect_download() as download:
        tap(page, "PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    tap(page, "Nemesis")
    tap(page, "Zeno")
    later = page.context.new_page()
    later.goto(page.url)
    expect(later.locator(".bs-finding h3")).to_have_text("Nobody clearly has the better of Zeno")
