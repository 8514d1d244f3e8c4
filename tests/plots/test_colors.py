import matplotlib as mpl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boerenstats.plots.style import colored, colors_of, looks
from boerenstats.scoring.colors import PALETTE
from tests.stats.clubs import season, sheet

names = st.lists(st.text("abcdefgh", min_size=1), unique=True, min_size=1, max_size=len(PALETTE))


def table(players, game="g"):
    return sheet(game, **{f"P {player}": [0] for player in players})


@settings(max_examples=10)
@given(names)
def test_a_full_table_has_a_colour_and_a_marker_each(players):
    usual = colors_of(table(players))
    chosen = looks(usual, usual).values()
    assert len({look.color for look in chosen}) == len(players)
    assert len({look.marker for look in chosen}) == len(players)


@pytest.mark.parametrize("pair", [(0, 5), (2, 10), (3, 9), (4, 7)])
def test_of_two_like_colours_one_is_dashed_but_never_the_winners(pair):
    usual = dict(zip("ab", (PALETTE[at] for at in pair), strict=True))  # two blues, greens, …
    assert [look.linestyle == "-" for look in looks("ab", usual).values()] == [True, False]
    assert looks("ab", usual, solid=["b"])["b"].linestyle == "-"


@settings(max_examples=10)
@given(names, names)
def test_a_later_game_changes_nobodys_colour(first, later):
    rounds = colored(season(table(first), table(later, "h")))
    assert colors_of(table(first)).items() <= colors_of(rounds).items()
    assert colors_of(rounds[rounds["game"] == "h"]).items() <= colors_of(rounds).items()


def test_two_of_one_colour_differ_in_dash_and_marker():
    usual = colors_of(table(range(40)))
    first, again = looks(["P 12", "P 0"], usual)["P 0"], looks(["P 12", "P 0"], usual)["P 12"]
    assert (first.color, first.linestyle) == (again.color, "-")
    assert (again.linestyle != "-", again.marker != first.marker) == (True, True)


def test_the_users_cycle_replaces_our_palette_but_no_chosen_colour():
    usual = colors_of(table("abc"), {"p b": "teal"})
    with mpl.rc_context({"axes.prop_cycle": mpl.cycler(color=["red", "lime", "blue"])}):
        chosen = looks(usual, usual, {"P c": PALETTE[0]})
    assert [look.color for look in chosen.values()] == ["#ff0000", "#008080", PALETTE[0]]
