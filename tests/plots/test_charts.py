"""The numbers that are plotted, and whether their labels can be read."""

from itertools import combinations, cycle

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib import dates
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import boerenstats as bs
from boerenstats.plots.cell import Caption
from tests.stats.clubs import played, ragged, season, sheet, sheets, simulate

CHARTS = [
    name
    for name in bs.plots.__all__
    if getattr(bs.plots, name).__module__.endswith((".bidding", ".game", ".standings", ".trends"))
]
# A layout rule is tested once for each way of drawing: lines, rows, and two kinds of heat map.
SHAPES = ["progression", "bid_accuracy", "head_to_head", "bids_and_tricks"]
CLUB = simulate([0.3, 0.4, 0.5, 0.6, 0.7, 0.8], 12, table=5, hands=[1, 2, 3, 4])
HOSTILE = [
    "<b>Bob</b>",
    "Wilhelmina van Oranje-Nassau tot Amsberg",
    "$x^2$",
    "_anna",
    "'t Hart",
    "=1+1",
    "李明",
    "Zoë 🎉",
    "W" * 40,
    "$\\oops$",
]
FRAMES = ragged()
FORTY = FRAMES["forty players"]["player"].unique()

pytestmark = pytest.mark.filterwarnings("error")


def drawn(name, rounds, *, size=(4.3, 3.9), layout="form", **options):
    figure = Figure(size, layout=None if layout == "form" else layout)
    if layout == "form":
        figure.subplots_adjust(0, 0, 1, 1)
    FigureCanvasAgg(figure)
    return getattr(bs.plots, name)(rounds, figure.add_subplot(), **options)


def tracks(ax):
    return {line.get_label(): line.get_xydata().tolist() for line in ax.lines}


def row_labels(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def captions(ax):
    return [artist.text for artist in ax.artists if isinstance(artist, Caption)]


def footnote(ax):
    return " ".join(captions(ax)[-1].get_text().split())


def texts_of(ax):
    texts = [ax.title, *ax.texts, *captions(ax)]
    if ax.axison:
        texts += [ax.xaxis.label, ax.yaxis.label, *ax.get_xticklabels(), *ax.get_yticklabels()]
    return [text for text in texts if text.get_text()]


def assert_legible(ax):
    ax.figure.draw_without_rendering()
    boxes = [(t.get_text(), Text.get_window_extent(t).padded(-1)) for t in texts_of(ax)]
    page = ax.figure.bbox
    assert [
        t for t, box in boxes if not (page.contains(*box.min) and page.contains(*box.max))
    ] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []


def test_progression_plots_each_players_totals_at_whole_rounds():
    ax = drawn("progression", sheet(Anna=[12, -2, 14], Bram=[-2, 10, None], Cas=[None, 10, -4]))
    assert tracks(ax) == {
        "Anna": [[0, 0], [1, 12], [2, 10], [3, 24]],
        "Bram": [[0, 0], [1, -2], [2, 8]],
        "Cas": [[1, 0], [2, 10], [3, 6]],
    }
    assert ax.get_xticks().tolist() == [0, 1, 2, 3]
    assert {"Anna 24", "Bram 8", "Cas 6"} <= {text.get_text() for text in ax.texts}


def test_players_who_are_level_throughout_can_both_be_seen():
    anna, bram = drawn("progression", sheet(Anna=[1, 2], Bram=[1, 2])).lines
    on_screen = [line.get_transform().transform(line.get_xydata()) for line in (anna, bram)]
    assert np.abs(on_screen[0] - on_screen[1]).max() > anna.get_linewidth()


def test_of_several_games_the_latest_or_the_chosen_one_is_shown():
    rounds = season(
        sheet("b", date="2025-02-01", A=[2], B=[0]), sheet("a", date="2025-01-01", A=[1], B=[0])
    )
    assert tracks(drawn("progression", rounds))["A"] == [[0, 0], [1, 2]]
    chosen = drawn("progression", rounds, game="a", language="nl")
    assert tracks(chosen)["A"] == [[0, 0], [1, 1]]
    assert (chosen.get_xlabel(), footnote(chosen)) == ("Ronde", "1 jan 2025.")


def test_bid_accuracy_plots_rates_counts_and_intervals():
    rounds = played(["Bram", "Anna"], ([1, 1], [0, 1]), ([0, 2], [0, 2]))
    ax = drawn("bid_accuracy", rounds)
    assert row_labels(ax) == ["Anna", "Bram"]
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[1, 0]], [[0.5, 1]]]
    assert [text.get_text() for text in ax.texts] == ["100%", "50%", "2/2", "1/2"]
    assert ax.collections[1].get_segments()[0][:, 0] == pytest.approx([0.0945, 0.9055], abs=1e-4)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("leaderboard", "beaten"),
        ("ratings", "rating"),
        ("adjusted_accuracy", "adjusted"),
        ("dealing_cost", "effect"),
        ("skill_share", "share"),
    ],
)
def test_a_chart_plots_its_statistic(name, value):
    rounds = FRAMES["mixed rules"]
    plotted = [line.get_xdata()[0] for line in drawn(name, rounds).lines]
    table = getattr(bs.stats, name)(rounds)
    regulars = table[~table["provisional"]] if "provisional" in table else table
    assert plotted == pytest.approx(regulars[value].dropna().tolist())


def test_win_chances_learn_from_the_earlier_games_only():
    rounds = simulate([0.3, 0.5, 0.6, 0.8], 8, hands=[1, 2, 3])
    earlier, game = rounds[rounds["game"] < "game-4"], rounds[rounds["game"] == "game-4"]
    lines = tracks(drawn("win_chances", rounds, game="game-4"))
    expected = bs.stats.win_chances(game, earlier).to_dict("list")
    assert {player: [y for _, y in line] for player, line in lines.items()} == expected


def test_heat_maps_put_each_count_in_its_cell():
    rounds = season(*[played(["Anna", "Bram"], ([2, 1], [2, 0])) for _ in range(3)])
    cells = {t.get_position(): t.get_text() for t in drawn("head_to_head", rounds).texts}
    assert cells == {(1, 0): "3–0", (0, 1): "0–3"}
    cells = {t.get_position(): t.get_text() for t in drawn("bids_and_tricks", rounds).texts}
    assert cells == {(2, 2): "3", (0, 1): "3"}


def test_a_player_has_one_colour_in_every_chart_of_a_game():
    rounds = simulate([0.3, 0.5, 0.6, 0.8], 1)
    rows = drawn("bid_accuracy", rounds)
    colours = {
        name: line.get_color() for name, line in zip(row_labels(rows), rows.lines, strict=True)
    }
    assert {
        line.get_label(): line.get_color() for line in drawn("progression", rounds).lines
    } == colours


def test_a_regular_has_one_colour_in_every_chart_of_a_club():
    rounds = simulate([0.5] * 10, 9, hands=[1])
    everyone = drawn("leaderboard", rounds, players=rounds["player"].unique())
    colours = dict(
        zip(row_labels(everyone), (line.get_color() for line in everyone.lines), strict=True)
    )
    for ax in (
        drawn("progression", rounds),
        drawn("rating_history", rounds, players=sorted(colours)[-2:]),
    ):
        assert all(line.get_color() == colours[line.get_label()] for line in ax.lines)


def test_a_chart_names_the_column_that_it_lacks_and_the_players_that_it_leaves_out():
    assert "'hit'" in drawn("bid_accuracy", FRAMES["points only"]).texts[0].get_text()
    crowded = drawn("ratings", FRAMES["forty players"], players=FORTY)
    assert "of 39" in footnote(crowded)
    assert {"P0", "P1", "P2"} <= set(row_labels(crowded))


AWKWARD = ["one round", "all tied", "comings and goings", "unfinished", "forty players", "holes"]


@pytest.mark.parametrize(("name", "kind"), list(zip(CHARTS, cycle(AWKWARD))))
@pytest.mark.slow
def test_every_chart_takes_awkward_frames(name, kind):
    assert_legible(drawn(name, FRAMES[kind], language="nl"))
    assert drawn(name, FRAMES["no games"]).texts and drawn(name, FRAMES["points only"]).texts


@pytest.mark.parametrize(
    ("name", "players", "layout"),
    [
        ("progression", 10, "form"),
        ("progression", 6, "constrained"),
        ("bid_accuracy", 10, "constrained"),
        ("head_to_head", 10, "form"),
    ],
)
def test_hostile_names_neither_overlap_nor_run_off_a_phone(name, players, layout):
    hands = [1, 2, 3, 4, 5] * (10 if name == "progression" else 1)
    rounds = simulate([0.1] * players, 3, table=players, hands=hands)
    rounds["player"] = [HOSTILE[int(player[1:])] for player in rounds["player"]]
    assert_legible(drawn(name, rounds, language="nl", layout=layout))


@pytest.mark.parametrize(("letter", "players"), [("m", 4), ("o", 10), ("i", 10)])
def test_the_widest_name_fits_when_each_letter_is_rounded_up_to_whole_pixels(letter, players):
    rounds = simulate([0.1] * players, 3, table=players, hands=[1, 2, 3])
    rounds["player"] = rounds["player"].replace("P0", letter * 40)
    assert_legible(drawn("bid_accuracy", rounds, layout="form"))


@pytest.mark.parametrize("name", ["progression", "bid_accuracy"])
def test_names_stay_whole_on_an_axes_without_a_layout(name):
    names = [name for name in HOSTILE if name.isascii()]
    ax = drawn(name, played(names, ([0] * 8, [1] + [0] * 7)), size=(6.4, 4.8), layout=None)
    assert_legible(ax)
    shown = ["".join(t.get_text().split()) for t in (*ax.texts, *ax.get_yticklabels())]
    assert all(any(text.startswith(name.replace(" ", "")) for text in shown) for name in names)


def test_without_an_axes_a_chart_opens_a_figure_and_changes_no_setting():
    from matplotlib import pyplot

    pyplot.close(pyplot.figure())  # pyplot settles its backend on first use
    before = dict(mpl.rcParams)
    ax = bs.plots.leaderboard(FRAMES["forty players"], players=FORTY)
    assert len(row_labels(ax)) == 39
    assert pyplot.fignum_exists(ax.figure.number)
    pyplot.close(ax.figure)
    assert dict(mpl.rcParams) == before


def test_the_chart_of_skill_says_where_the_games_cannot_tell():
    texts = [text.get_text() for text in drawn("skill_share", simulate([0.5] * 4, 8)).texts]
    assert texts[0].startswith("at most ") and texts[-1] == "too few games"


def test_the_chart_of_points_keeps_the_rules_apart():
    wizard = played(["Anna", "Bram"], ([1, 0], [1, 0]), scoring="wizard")
    rounds = season(*(played(["Anna", "Bram"], ([1, 0], [1, 0])) for _ in range(2)), wizard)
    cells = {text.get_text() for text in drawn("scores", rounds).texts}
    assert {"10.0\n(2)", "12.0\n(2)", "20.0\n(1)", "30.0\n(1)"} <= cells
    twice = drawn("scores", rounds, by=["player", "bid"])
    assert {text.get_text() for text in twice.texts} == {"10.0\n(2)", "12.0\n(2)"}
    assert "most played scoring rule" in footnote(twice)


def test_progression_shows_only_the_players_asked_for():
    assert list(tracks(drawn("progression", sheet(A=[1], B=[2], C=[3]), players=["b"]))) == ["B"]


def test_time_is_a_line_that_keeps_every_month_in_its_place():
    months = pd.date_range("2020-01-01", periods=60, freq="MS").delete([3, 4])
    game = played(["Anna", "Bram"], ([1, 1], [1, 0]))
    rounds = season(*(game.assign(game=str(day), date=day) for day in months))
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
    rounds = sheets([[[1], [0]]] * len(duels)).assign(player=np.ravel(duels))
    ax = drawn("head_to_head", rounds, players=["Anna", "Zoë", "Guest"])
    assert row_labels(ax) == ["Zoë", "Anna", "Guest"]
    depth = {
        t.get_text(): c[3] for t, c in zip(ax.texts, ax.collections[0].get_facecolor(), strict=True)
    }
    assert depth["38–11"] > 1.5 * depth["3–0"]


@pytest.mark.parametrize("name", ["form", "rating_history"])
def test_a_line_ends_at_the_players_last_game(name):
    rounds = simulate([0.5] * 4, 34, hands=[1]).assign(date=None)
    rounds.loc[(rounds["player"] == "P0") & (rounds.index >= 4 * 6), "player"] = "New"
    lines = tracks(drawn(name, rounds, highlight="P0"))
    assert (lines["P0"][-1][0], lines["P1"][-1][0]) == (6, 34)


@pytest.mark.parametrize("name", ["bid_accuracy", "adjusted_accuracy"])
def test_a_guest_folds_away_unless_named_and_then_comes_last_with_a_star(name):
    rounds = season(CLUB, played(["P0", "Guest"], ([1, 1], [0, 1])))
    ax = drawn(name, rounds)
    assert "Guest" not in row_labels(ax) and "1 guest is left out" in footnote(ax)
    ax = drawn(name, rounds, highlight="Guest")
    assert (row_labels(ax)[-1], ax.texts[6].get_text()[-1]) == ("Guest", "*")
    assert "too few games" in footnote(ax)


@pytest.mark.parametrize("title", [None, "Ours"])
def test_the_title_is_the_finding_over_what_is_drawn_and_of_which_games(title):
    days = ["2025-01-03", "2025-01-10", "2025-02-07"]
    games = [sheet(day, date=day, Anna=[2], Bram=[1]) for day in days]
    ax = drawn(
        "leaderboard", season(*games, sheet(finished=False, Anna=[1], Bram=[1])), title=title
    )
    assert ax.get_title() == (title or "Anna leads, but it may be luck")
    assert captions(ax)[0].get_text() == "Share of opponents that each finished above"
    assert footnote(ax).startswith("3 games, 3 Jan 2025 to 7 Feb 2025. Bars are 95% intervals")
    ax.set_title("Set afterwards")
    assert_legible(ax)


def test_unknown_tricks_are_shown_as_unknown():
    rounds = played(["Anna", "Bram"], ([1, 1], [1, 0]), ([2, 1], [2, 0]))
    rounds.loc[3, "tricks"] = None
    bars = {c.get_label(): c[0].get_width() for c in drawn("bid_bias", rounds).containers}
    assert bars == {"Too low": 0, "Missed, not known how": 0.5, "Too high": 0.5}
    ax = drawn("bids_and_tricks", rounds)
    assert ax.get_xticklabels()[-1].get_text() == "?"
    assert {text.get_position(): text.get_text() for text in ax.texts}[3, 1] == "1"


def test_a_difference_in_rate_is_in_points():
    rounds = CLUB.assign(hit=CLUB["position"] == 1)
    ax = drawn("dealing_cost", rounds)
    assert (ax.texts[0].get_text(), ax.get_xlabel()) == ("+100 pt", "Percentage points")
    assert [label for label in ax.get_xticklabels() if "%" in label.get_text()] == []


def test_unknown_misses_keep_every_month():
    rounds = CLUB.assign(tricks=CLUB["tricks"].where(CLUB["hit"]))
    assert len(tracks(drawn("bid_bias", rounds, by="month"))["Missed, not known how"]) == 3
    assert "cannot tell" in drawn("bid_bias", rounds, by=["player", "phase"]).texts[0].get_text()


def test_head_to_head_of_one_player_has_a_row_for_each_whom_they_met():
    rounds = season(sheet("a", Anna=[2], Bram=[1]), sheet("b", Cas=[2], Daan=[1]))
    ax = drawn("head_to_head", rounds, players=["Anna"])
    assert (row_labels(ax), ax.lines[0].get_xdata()[0]) == (["Bram"], 1)


def test_figures_that_are_all_zero_still_get_an_axis():
    ax = drawn("bid_bias", FRAMES["all tied"])
    assert ax.get_xlim()[0] < -1 and ax.get_xlim()[1] > 1


def test_a_shared_win_turned_to_nobody():
    ax = bs.plots.win_chances(sheet(Anna=[10, 0, 5], Bram=[0, 10, 5]))
    assert ax.get_title() == "Anna and Bram win"


def test_form_of_a_large_club_shows_who_moved_unless_others_are_asked_for():
    rounds = bs.sample()
    everyone = list(rounds["player"].unique())
    moved = bs.stats.form_change(rounds)
    shown = set(tracks(bs.plots.form(rounds)))
    assert {moved["low"].idxmax(), moved["high"].idxmin()} <= shown and len(shown) <= 4
    assert len(tracks(bs.plots.form(rounds, players=everyone))) > 4
