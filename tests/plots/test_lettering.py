"""Text is measured as it is drawn, whatever fonts a machine has."""

import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from boerenstats.plots import lettering

SENTENCE = "New record! Biggest comeback: Wilhelmina won from 124 points behind after round 11."

# Some systems list a narrow face under the name of ours. One of matplotlib's own fonts plays it.
WITH_A_NARROW_FACE = """
import sys
from matplotlib import font_manager

fonts = font_manager.fontManager.ttflist
narrow = font_manager.FontEntry(
    font_manager.findfont("STIXGeneral"), name="DejaVu Sans", stretch="condensed", size="scalable"
)
fonts.insert(0 if sys.argv[1] == "first" else len(fonts), narrow)

from boerenstats.plots import lettering
from tests.plots.test_lettering import SENTENCE, drawn_width

print(drawn_width(lettering.wrapped(SENTENCE, 200, 10)))
print(drawn_width(SENTENCE), lettering.width(SENTENCE, 10))
"""


def drawn_width(text, **options):
    """In points, at so many dots an inch that rounding to pixels does not count."""
    figure = Figure((0.1, 0.1), dpi=7200)
    return (
        figure.text(0, 0, text, **lettering.plain(text, size=10), **options)
        .get_window_extent()
        .width
        / 100
    )


@pytest.mark.parametrize("place", ["first", "last"])
def test_the_order_of_the_font_list_does_not_matter(place):
    command = [sys.executable, "-c", WITH_A_NARROW_FACE, place]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    wrapped, drawn, measured = map(float, printed.split())
    assert measured == pytest.approx(drawn, rel=0.005)
    assert 150 < wrapped <= 200


@pytest.mark.parametrize("weight", ["normal", "bold"])
@pytest.mark.parametrize("name", ["AVATAR To Yo", "$x^2$", "Zoë\nvan Dijk", "Дмитрий", "محمد ⌒"])
def test_a_name_is_as_wide_as_it_is_drawn(name, weight):
    text = lettering.drawable(name)
    measured = lettering.width(text, 10, bold=weight == "bold")
    assert measured == pytest.approx(drawn_width(text, weight=weight), rel=0.005)


def test_lines_break_between_words_after_hyphens_and_else_anywhere():
    room = drawn_width("W" * 5) + 1
    assert lettering.wrapped("WW WWW WW-WWWW WWWWWWW", room, 10).split("\n") == [
        *("WW", "WWW", "WW-", "WWWW", "WWWWW", "WW"),
    ]
    assert lettering.wrapped("WW", 1, 10) == "W\nW"
