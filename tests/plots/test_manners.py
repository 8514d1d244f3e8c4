"""A chart behaves as one of matplotlib's own does: themes, options, limits and plain subplots."""

import inspect
import pickle
from itertools import combinations

import matplotlib.style
import pandas as pd
import pytest
from matplotlib import dates
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import boerenstats as bs
from boerenstats.plots import picture
from tests.pictures import FOLDER, gallery
from tests.plots.test_charts import CHARTS, drawn, row_labels, texts_of, tracks
from tests.stats.clubs import played, season, sheet, simulate

CLUB = simulate([0.3, 0.4, 0.5, 0.6, 0.7, 0.8], 12, table=5, hands=[1, 2, 3, 4])
WITH_PLAYERS = [n for n in CHARTS if "colors" in inspect.signature(getattr(bs.plots, n)).parameters]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", CHARTS)
def test_sizes_font_and_ink_follow_the_theme_and_the_title_is_the_users(name):
    theme = {"font.size": 20, "font.family": "serif", "font.serif": ["DejaVu Serif"]}
    with matplotlib.style.context(["dark_background", theme]):
        ax = drawn(name, CLUB, size=(16, 9), title="$5 <b>")
    assert (ax.get_title(), ax.title.get_fontsize()) == ("$5 <b>", 24)
    words = [text for text in texts_of(ax) if text.get_text().isascii()]
    assert min(text.get_fontsize() for text in words) > 15
    assert {(t.get_fontname(), t.get_color()) for t in words} == {("DejaVu Serif", "#ffffff")}


def test_a_form_or_a_picture_keeps_its_own_look_under_any_theme():
    def pictures():
        svg = picture.svg(lambda ax: bs.plots.leaderboard(CLUB, ax))
        return svg, bs.share.recap(CLUB, "recap.png").read_bytes()

    plain = pictures()
    with matplotlib.style.context(["dark_background", {"font.size": 20}]):
        assert pictures() == plain


@pytest.mark.parametrize("name", WITH_PLAYERS)
def test_a_player_gets_the_chosen_colour_and_the_others_fade(name):
    options = {"by": "player"} if name == "scores" else {}
    ax = drawn(name, CLUB.head(100), colors={"p3": "teal"}, highlight="P3", **options)
    assert [line.get_color() for line in ax.lines if line.get_alpha() == 1] == ["#008080"]
    assert len(ax.lines) >= 5


def test_progression_shows_only_the_players_asked_for():
    assert list(tracks(drawn("progression", sheet(A=[1], B=[2], C=[3]), players=["b"]))) == ["B"]


def test_names_follow_limits_that_are_set_afterwards():
    ax = drawn("progression", sheet(Anna=[5, 5, 50], Bram=[1, 1, 1], Cas=[90, 0, 0]))
    ax.set(xlim=(0, 2), ylim=(0, 20))
    ax.figure.canvas.draw()
    names = [text for text in ax.texts if text.get_visible() and text.get_text().isascii()]
    assert {text.get_text(): text.xy for text in names} == {"Anna 10": (2, 10), "Bram 2": (2, 2)}
    assert ax.get_xticks().tolist() == [0, 1, 2]


@pytest.mark.parametrize("name", CHARTS)
def test_nothing_is_drawn_of_what_the_limits_leave_out(name):
    ax = drawn(name, CLUB)
    ax.set(xlim=(-900, -800), ylim=(-900, -800))
    ax.xaxis.set_visible(False)
    ax.yaxis.set_visible(False)
    ax.set(title="", frame_on=False)
    ax.figure.canvas.draw()
    assert set(bytes(ax.figure.canvas.buffer_rgba())) == {255}


@pytest.mark.parametrize(("size", "tight"), [((6.4, 4.8), False), ((12, 8), False), ((9, 6), True)])
@pytest.mark.parametrize("first", range(0, len(CHARTS), 4))
def test_four_charts_in_plain_subplots_overprint_nothing(first, size, tight):
    figure = Figure(size)
    for name, ax in zip((CHARTS * 2)[first:], figure.subplots(2, 2).flat, strict=False):
        getattr(bs.plots, name)(CLUB, ax)
    if tight:
        figure.tight_layout()
    FigureCanvasAgg(figure).draw()
    texts = [text for ax in figure.axes for text in texts_of(ax)]
    boxes = [(text.get_text(), Text.get_window_extent(text).padded(-1)) for text in texts]
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []
    assert all(
        figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for _, box in boxes
    )


def test_a_chart_of_rows_can_be_pickled():
    assert pickle.loads(pickle.dumps(drawn("bid_accuracy", CLUB))).get_title() == "Bids made"


def test_time_is_a_line_that_keeps_every_month_in_its_place():
    months = pd.date_range("2020-01-01", periods=60, freq="MS").delete([3, 4])
    rounds = season(*(played(["Anna", "Bram"], ([1, 1], [1, 0]), date=day) for day in months))
    (line,) = drawn("bid_accuracy", rounds, by="month").lines
    assert line.get_xydata().tolist() == [[dates.date2num(day), 0.5] for day in months]
    by_year = drawn("scores", rounds, by=["year", "player"])
    assert {name: line[0][1] for name, line in tracks(by_year).items()} == {"Anna": 12, "Bram": -2}
    assert all(label.get_text().isdigit() for label in by_year.get_xticklabels())


def test_two_splits_put_each_rate_and_count_in_its_cell():
    rounds = played(["Anna", "Bram"], ([1, 1], [1, 0]), ([1, 1], [1, 1]), ([0, 0], [1, 0]))
    ax = drawn("bid_accuracy", rounds, by=["player", "cards"])
    assert row_labels(ax) == ["Anna", "Bram"]
    assert {text.get_position(): text.get_text() for text in ax.texts} == {
        (0, 0): "50%\n(2)",
        (0, 1): "50%\n(2)",
        (1, 0): "100%\n(1)",
        (1, 1): "100%\n(1)",
    }


def test_head_to_head_is_ordered_by_strength_and_shaded_by_evidence():
    duels = [("Zoë", "Anna")] * 38 + [("Anna", "Zoë")] * 11 + [("Guest", "Anna")] * 3
    games = (sheet(str(n), **{won: [1], lost: [0]}) for n, (won, lost) in enumerate(duels))
    ax = drawn("head_to_head", season(*games))
    assert row_labels(ax) == ["Zoë", "Anna", "Guest"]
    depth = {
        t.get_text(): c[3] for t, c in zip(ax.texts, ax.collections[0].get_facecolor(), strict=True)
    }
    assert depth["38–11"] > 1.5 * depth["3–0"]


@pytest.mark.parametrize("name", ["form", "rating_history"])
def test_a_line_ends_at_the_players_last_game(name):
    rounds = simulate([0.5] * 4, 70, hands=[1]).assign(date=None)
    rounds.loc[(rounds["player"] == "P0") & (rounds.index >= 4 * 20), "player"] = "New"
    lines = tracks(drawn(name, rounds))
    assert (lines["P0"][-1][0], lines["P1"][-1][0]) == (20, 70)


@pytest.mark.parametrize("name", ["bid_accuracy", "adjusted_accuracy"])
def test_a_guest_comes_last_with_a_star(name):
    ax = drawn(name, season(CLUB, played(["P0", "Guest"], ([1, 1], [0, 1]))))
    assert (row_labels(ax)[-1], ax.texts[-1].get_text()[-1]) == ("Guest", "*")
    assert "too few games" in ax.get_xlabel()


def test_unknown_tricks_are_shown_as_unknown():
    rounds = played(["Anna", "Bram"], ([1, 1], [1, 0]), ([2, 1], [2, 0]))
    rounds.loc[3, "tricks"] = None
    bars = {c.get_label(): c[0].get_width() for c in drawn("bid_bias", rounds).containers}
    assert bars == {"Too low": 0, "Missed, not known how": 0.5, "Too high": 0.5}
    ax = drawn("bids_and_tricks", rounds)
    assert ax.get_xticklabels()[-1].get_text() == "?"
    assert {text.get_position(): text.get_text() for text in ax.texts}[3, 1] == "1"


def test_a_seat_is_said_to_gain_or_to_cost():
    rounds = CLUB.assign(hit=CLUB["position"] == 1)
    assert [text.get_text()[:5] for text in drawn("dealing_cost", rounds).texts] == [
        "gains",
        "costs",
    ]


def test_the_gallery_shows_every_chart():
    names = [*CHARTS, "race", "points_lost", "points_split"]
    assert {code.partition("(")[0] for code, _ in gallery()} == {f"bs.plots.{n}" for n in names}
    assert [name for _, name in gallery() if not (FOLDER / name).exists()] == []


def test_charts_that_share_their_axes_all_stay_whole():
    long, short = Figure().subplots(1, 2, sharex=True, sharey=True)
    bs.plots.progression(sheet(Anna=[5, 5, 90], Bram=[9, 9, -40]), long)
    bs.plots.progression(sheet(Anna=[1], Bram=[2]), short)
    assert {"Anna 100", "Bram −22"} <= {
        text.get_text() for text in long.texts if text.get_visible()
    }


def test_rows_on_a_shared_axis_keep_their_names():
    left, right = Figure().subplots(1, 2, sharey=True)
    bs.plots.bid_accuracy(played(["Anna", "Bram"], ([1, 1], [1, 0])), left)
    bs.plots.bid_accuracy(played(["Anna", "Bram", "Cas"], ([0, 0, 1], [1, 0, 0])), right)
    FigureCanvasAgg(left.figure).draw()
    names = row_labels(left)
    rates = {names[int(line.get_ydata()[0])]: line.get_xdata()[0] for line in right.lines}
    assert left.bbox.intervaly == pytest.approx(right.bbox.intervaly)
    assert (names, rates) == (["Anna", "Bram", "Cas"], {"Anna": 0, "Bram": 1, "Cas": 0})


def test_colours_that_are_for_nobody_bring_a_warning():
    with pytest.warns(bs.BoerenstatsWarning, match="nobody in these games: Ana"):
        drawn("progression", sheet(Anna=[1], Bram=[0]), colors={"Ana": "teal"})


def test_unknown_misses_keep_every_month():
    rounds = CLUB.assign(tricks=CLUB["tricks"].where(CLUB["hit"]))
    assert len(tracks(drawn("bid_bias", rounds, by="month"))["Missed, not known how"]) == 3
    assert "cannot tell" in drawn("bid_bias", rounds, by=["player", "phase"]).texts[0].get_text()
