"""The race and the review: who is said to be first, and what is drawn."""

import warnings

import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import boerenstats as bs
from boerenstats.share.competition_story import story_of_competition
from boerenstats.share.review import review_bytes
from boerenstats.share.story import as_shown
from boerenstats.share.story_picture import story_figure
from boerenstats.share.subject import Subject
from boerenstats.text import Words
from tests.plots.test_charts import HOSTILE, assert_legible, footnote, tracks
from tests.real import real
from tests.screens import User
from tests.share.test_recap_and_card import texts_in
from tests.stats.clubs import ragged, season, sheet, simulate, weekly_club

FRAMES = ragged()
THREE = season(
    sheet("a", A=[3], B=[2], C=[1]), sheet("b", A=[1], B=[3], C=[2]), sheet("c", B=[1], Guest=[2])
)
FINAL = season(
    sheet("a", Anna=[3], Bram=[2], Cas=[1]).assign(session=1, final=False),
    sheet("b", Anna=[3], Bram=[2], Cas=[1]).assign(session=2, final=False),
    sheet("c", Anna=[4], Bram=[9]).assign(session=3, final=True),
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def coarse_pictures(monkeypatch):
    monkeypatch.setattr("boerenstats.plots.picture._DPI", 30)


def race(rounds, scheme=None, **options):
    figure = Figure((4.3, 3.9), layout="constrained")
    FigureCanvasAgg(figure)
    return bs.plots.race(rounds, scheme, ax=figure.add_subplot(), **options)


def names_down(ax):
    labels = [text for text in ax.texts if len(text.get_text()) > 1]
    labels.sort(key=lambda text: -Text.get_window_extent(text).y0)
    return [" ".join(text.get_text().split()) for text in labels]


def said(rounds, scheme=None, *, over=True):
    told = story_of_competition(Subject(as_shown(rounds), scheme, over), Words("en"), assumed=True)
    return f"{told.headline}, {told.subline}"


def test_the_race_plots_the_points_that_count_after_each_evening():
    lines = tracks(race(THREE, bs.Scheme([3, 2, 1], best=2)))
    assert lines["B"] == [[0, 0], [1, 2], [2, 5], [3, 5]]
    assert lines["Guest"] == [[3, 3]]


def test_a_guest_with_the_best_mean_does_not_look_like_the_leader():
    scheme = bs.Scheme([3, 2, 1], minimum=2, mean=True)
    ax = race(THREE, scheme)
    assert names_down(ax) == ["1. B 2.33", "2. A 2", "3. C 1.5"]
    assert (tracks(ax)["A"], "3 of 4 players" in footnote(ax)) == ([[2, 2], [3, 2]], True)
    assert names_down(race(THREE, scheme, highlight="Guest"))[-1] == "– Guest 3"


def test_a_final_numbers_the_names_and_adds_no_points():
    ax = race(FINAL)
    assert names_down(ax) == ["2. Anna 20", "1. Bram 14", "3. Cas 10"]
    assert tracks(ax)["Bram"] == [[0, 0], [1, 7], [2, 14]]
    assert "The final decided the first 2 places." in footnote(ax)


@pytest.mark.parametrize(("players", "games"), [(2, 1), (14, 56)])
def test_the_race_is_legible_and_has_a_bounded_number_of_steps(players, games):
    rounds = simulate([0.5] * players, games, table=2, hands=[1])
    names = {f"P{n}": name for n, name in enumerate(HOSTILE)}
    ax = race(rounds.replace({"player": names}), language="nl")
    assert_legible(ax)
    assert len(ax.lines) <= 10 and max(map(len, tracks(ax).values())) <= 54


@pytest.mark.parametrize("kind", ["no games", "mixed rules", "one player's rows"])
def test_an_awkward_frame_is_drawn_or_refused_plainly(kind):
    rounds, scheme = FRAMES[kind], bs.Scheme(minimum=2, absent=1, mean=True)
    if kind == "one player's rows":
        with pytest.raises(bs.BoerenstatsError, match="needs the whole table"):
            bs.share.review(rounds, "r.svg", scheme=scheme)
        return
    with warnings.catch_warnings(action="ignore", category=bs.BoerenstatsWarning):
        if rounds["finished"].any():
            subject = Subject(as_shown(rounds), scheme, over=True)
            story = story_of_competition(subject, Words("nl"), assumed=True)
            assert story.headline in texts_in(story_figure(story))
        else:
            with pytest.raises(bs.BoerenstatsError, match="none of these games is finished"):
                bs.share.review(rounds, "r.svg")


def test_who_is_first_is_said_with_what_decided():
    running = Subject(season(THREE, sheet("d", finished=False, A=[9], B=[0])), bs.Scheme(), False)
    story = story_of_competition(running, Words("en"), assumed=True)
    assert (story.headline, story.subline) == ("B leads", "with 24 points")
    assert story.notes == ["1 unfinished game does not count."]
    assert said(THREE, bs.Scheme(minimum=4)).startswith("No champion, nobody has enough games")
    assert said(FINAL) == "Bram is the champion, with a total of 9 in the final"
    assert said(sheet(A=[1], B=[1], C=[0])) == "A and B share the title, with 8.5 points"
    assert said(sheet(**{name: [1] for name in "ABCDEF"})).startswith("A, B, C and 3 others share")
    level = season(sheet("a", A=[5], B=[0]), sheet("b", A=[0], B=[1]))
    assert said(level) == "A is the champion, with 17 points, ahead of B on the sum of totals"


def test_initials_keep_the_final_and_the_title_but_no_name_or_label():
    rounds = as_shown(FINAL.assign(label="Anna 40"), initials=True)
    subject = Subject(rounds, bs.Scheme(), over=True)
    figure = story_figure(story_of_competition(subject, Words("en"), assumed=True, title="$Kerst$"))
    text = " ".join(each.get_text() for each in figure.findobj(Text))
    assert "B is the champion" in text and "$Kerst$" in text
    assert "Anna" not in text and "Bram" not in text


def test_the_weekly_club_has_its_three_champions():
    club = weekly_club(real("games/weekly-club.csv"))
    year = bs.stats.select(club, since="2025", until="2025")
    assert said(year) == "Hanna is the champion, with 223.5 points"
    assert bs.stats.competition(year, bs.Scheme(best=10))["points"].head(2).to_dict() == {
        "Daan": 91,
        "Cas": 89,
    }
    best_six = bs.Scheme("total", best=6, minimum=6, mean=True)
    assert said(year, best_six) == "Cas is the champion, with a mean of 145.83 points"


def test_the_form_tells_a_season_from_its_year_and_crowns_on_its_last_evening():
    club = bs.Club()
    with pytest.warns(bs.BoerenstatsWarning, match="still to come"):
        club.new_game(["Anna", "Bram"], date="2999-05-01").record_totals([2, 1])
    season = club.new_season("2999", since="2999", until="2999")
    user = User(bs.Sharer(club))
    user.tap("Year")
    assert user.texts("[name=year] option") == ["2999 (season)", "All games of 2999", "All time"]
    user.fill(over=True)
    user.tap("Save picture")
    crowned = review_bytes(season.rounds, season.scheme, Words("en"), title="2999", over=True)
    assert user.downloads["boerenbridge-review.png"] == crowned


def test_the_form_reviews_a_year_by_a_common_scheme_and_recaps_an_evening(monkeypatch):
    monkeypatch.setattr("boerenstats.plots.picture.svg", lambda *_, **__: "")
    days = {"a": "2021-05-01", "b": "2022-05-01", "c": "2022-05-01"}
    rounds = THREE.assign(date=pd.to_datetime(THREE["game"].map(days)))
    user = User(bs.Sharer(rounds))
    assert user.texts("option")[0] == "1 May 2022 · the whole evening (2 games)"
    assert len(user.texts("option")) == 4 and "2 games" in user.texts("pre")[0]
    assert user.texts("option")[2].startswith("1 May 2022 · Game 1 · ")
    user.fill(game="b")
    assert user.find(css="[data-copy]")["data-copy"] == bs.share.summary(rounds, game="b")
    user.tap("Year")
    user.fill(year="2022", scheme="wins")
    user.tap("Save picture")
    year = bs.stats.select(rounds, since="2022")
    expected = review_bytes(year, bs.Scheme("wins"), Words("en"))
    assert user.downloads["boerenbridge-2022.png"] == expected
    user.tap("Report")
    user.fill(period="2022")
    user.tap("Save the report")
    assert b"Place 2021" in user.downloads["boerenbridge.html"]
