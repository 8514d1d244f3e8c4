"""A chart behaves as one of matplotlib's own does: themes, options, limits and plain subplots."""

import inspect
import pickle
from functools import partial
from itertools import combinations

import matplotlib.style
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import boerenstats as bs
from boerenstats.plots import picture
from boerenstats.share import poster
from tests.plots.test_charts import CHARTS, CLUB, SHAPES, drawn, row_labels, texts_of
from tests.stats.clubs import played, sheet, simulate

WITH_PLAYERS = [n for n in CHARTS if "colors" in inspect.signature(getattr(bs.plots, n)).parameters]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", SHAPES)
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
        return picture.svg(draw), picture.figure_bytes(lambda: poster.poster([band]), "png")

    draw = partial(bs.plots.progression, sheet(Anna=[1], Bram=[2]))
    band = poster.chart(draw, 150)
    plain = pictures()
    with matplotlib.style.context(["dark_background", {"font.size": 20}]):
        assert pictures() == plain


@pytest.mark.parametrize("name", WITH_PLAYERS)
def test_a_player_gets_the_chosen_colour_and_the_others_fade(name):
    options = {"by": "player"} if name == "scores" else {}
    ax = drawn(name, CLUB.head(60), colors={"p3": "teal"}, highlight="P3", title="Ours", **options)
    assert [line.get_color() for line in ax.lines if line.get_alpha() == 1] == ["#008080"]
    assert (len(ax.lines) >= 5, ax.get_title()) == (True, "Ours")


def test_names_follow_limits_that_are_set_afterwards():
    ax = drawn("progression", sheet(Anna=[5, 5, 50], Bram=[1, 1, 1], Cas=[90, 0, 0]))
    ax.set(xlim=(0, 2), ylim=(0, 20))
    ax.figure.canvas.draw()
    names = [text for text in ax.texts if text.get_visible() and text.get_text().isascii()]
    assert {text.get_text(): text.xy for text in names} == {"Anna 10": (2, 10), "Bram 2": (2, 2)}
    assert ax.get_xticks().tolist() == [0, 1, 2]


@pytest.mark.parametrize("name", SHAPES)
def test_nothing_is_drawn_of_what_the_limits_leave_out(name):
    ax = drawn(name, CLUB)
    ax.set(xlim=(-900, -800), ylim=(-900, -800))
    ax.xaxis.set_visible(False)
    ax.yaxis.set_visible(False)
    ax.set(title="", frame_on=False)
    for caption in ax.artists:
        caption.set_visible(False)
    ax.figure.canvas.draw()
    assert set(bytes(ax.figure.canvas.buffer_rgba())) == {255}


@pytest.mark.parametrize(("size", "tight"), [((6.4, 4.8), False), ((9, 6), True)])
def test_four_charts_in_plain_subplots_overprint_nothing(size, tight):
    figure = Figure(size)
    for name, ax in zip(SHAPES, figure.subplots(2, 2).flat, strict=True):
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
    assert pickle.loads(pickle.dumps(drawn("bid_accuracy", CLUB))).get_title().startswith("P")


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


def test_a_clubs_colours_hold_under_seaborns_theme(monkeypatch):
    club = bs.Club()
    game = club.new_game(["Anna", "Bram"])
    game.record([1, 1], [1, 0])
    club.recolor("Bram", "b")
    deep = ["#4c72b0", "#dd8452"]  # `set_theme` sets its cycle, and gives "b" its own blue
    monkeypatch.setitem(matplotlib.colors.ColorConverter.colors, "b", deep[0])
    with matplotlib.rc_context({"axes.prop_cycle": matplotlib.cycler(color=deep)}):
        for source in (club, club.rounds(), club.game(-1)):
            colors = [line.get_color() for line in drawn("progression", source).lines]
            assert colors == ["#1f7fc4", "#0000ff"]
        of_no_club = drawn("progression", sheet(Anna=[1], Bram=[2]))
    assert [line.get_color() for line in of_no_club.lines] == deep


@pytest.mark.parametrize(
    ("name", "players", "size", "layout"),
    [
        ("progression", 12, (2, 1.2), "constrained"),
        ("progression", 12, (1, 0.8), "constrained"),
        ("bid_accuracy", 2, (1, 0.8), "constrained"),
        ("head_to_head", 12, (1.5, 1.2), "tight"),
    ],
)
def test_long_names_on_a_small_axes_raise_no_layout_warning(name, players, size, layout):
    rounds = simulate([0.5] * players, 1, table=players, hands=[1, 2])
    rounds["player"] = "Wilhelmina van Oranje-Nassau tot Ams " + rounds["player"]
    ax = drawn(name, rounds, size=size, layout=layout)
    ax.figure.canvas.draw()
    assert min(ax.get_position().size) > 0.1
