"""Text is measured as it is drawn, whatever fonts a machine has."""

import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure

from boerenstats.plots import lettering

SENTENCE = "New record! Biggest comeback: Wilhelmina won from 124 points behind after round 11."


def drawn_width(text, **options):
    """In points, at so many dots an inch that rounding to pixels does not count."""
    figure = Figure((0.1, 0.1), dpi=7200)
    return (
        figure.text(0, 0, text, **lettering.plain(text, size=10), **options)
        .get_window_extent()
        .width
        / 100
    )


def test_a_narrow_face_that_is_listed_first_under_our_name_is_not_measured(monkeypatch):
    """Some systems have one. One of matplotlib's own fonts plays it."""
    narrow = font_manager.FontEntry(
        font_manager.findfont("STIXGeneral"), lettering.FONT, stretch="condensed", size="scalable"
    )
    fonts = font_manager.fontManager
    monkeypatch.setattr(fonts, "ttflist", [narrow, *fonts.ttflist])
    fonts._findfont_cached.cache_clear()
    assert lettering.width(SENTENCE, 10) == pytest.approx(drawn_width(SENTENCE), rel=0.005)
    assert 150 < drawn_width(lettering.wrapped(SENTENCE, 200, 10)) <= 200


@pytest.mark.filterwarnings("error")
def test_a_character_that_our_font_lacks_is_drawn_in_another():
    arc = "⌒"  # of the fonts that come with matplotlib, DejaVu Sans Mono has it
    assert lettering.drawable(f"Anna {arc}") == f"Anna {arc}"
    assert drawn_width(arc) > 0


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
