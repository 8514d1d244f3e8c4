import gc
import io
import re
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from xml.etree import ElementTree

import matplotlib.style
import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

import boerenstats as bs
from boerenstats.plots import emoji, lettering, picture
from tests.stats.clubs import sheet

DRAW = partial(bs.plots.progression, sheet(**{"<b>Bob</b> --> x": [1, 2], "Anna": [3, -4]}))


@pytest.mark.parametrize("style", ["default", "dark_background"])
def test_inline_svg_scales_and_takes_the_colour_of_the_page(style):
    with matplotlib.style.context(style):
        text = picture.svg(DRAW, size=(4, 3), alt='"Bob" <b>')
    root = ElementTree.fromstring(text)
    assert (root.get("viewBox"), root.get("width")) == ("0 0 288 216", None)
    assert root.get("aria-label") == '"Bob" <b>'
    assert "stroke: currentColor" in text
    assert not re.search("#000000|#ffffff|<style|<b>", text)


def test_letters_in_a_page_are_twelve_pixels_on_a_phone():
    axes = []
    picture.svg(lambda ax: axes.append(DRAW(ax)), size=(4, 4))
    texts = [text for text in axes[0].findobj(Text) if text.get_visible() and text.get_text()[1:]]
    assert round(min(text.get_fontsize() for text in texts) * 340 / 288, 1) >= 12


def test_two_pictures_share_no_ids_and_each_finds_its_own():
    one, other = picture.svg(DRAW), picture.svg(DRAW, size=(3, 3))
    ids = [set(re.findall(' id="([^"]+)"', text)) for text in (one, other)]
    assert not ids[0] & ids[1]
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', one)) <= ids[0]


def test_threads_draw_the_same_picture_and_leave_no_figure():
    figures = weakref.WeakSet()

    def draw(ax):
        figures.add(DRAW(ax).figure)

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(picture.svg, [draw] * 3))) == 1
    gc.collect()
    assert not figures


@pytest.mark.parametrize(
    ("format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")]
)
def test_a_file_is_of_the_kind_asked_for(format, start):
    assert picture.file_bytes(DRAW, format).startswith(start)


def test_an_emoji_is_drawn_in_the_systems_colours():
    if emoji.picture("🍅") is None:
        pytest.skip("this system has no colour emoji font")

    def red_pixels(name):
        draw = partial(bs.plots.head_to_head, sheet(**{name: [1], "Bram": [2]}))
        pixels = np.asarray(Image.open(io.BytesIO(picture.file_bytes(draw))), dtype=int)
        return ((pixels[..., 0] > 200) & (pixels[..., 1] < 90)).sum()

    assert red_pixels("Anna") == 0
    assert red_pixels("Anna 🍅") > 200


def test_what_no_font_has_is_left_out_or_spelt(monkeypatch):
    monkeypatch.setattr(lettering, "_FALLBACKS", ())
    monkeypatch.setattr(emoji, "picture", lambda _: None)
    assert lettering.drawable("Anna 🐙") == "Anna"
    assert lettering.drawable("🐙") == "octopus"
