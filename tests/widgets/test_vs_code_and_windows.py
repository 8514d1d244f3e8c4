"""The forms in other surroundings than our own servers: Windows' registry, and VS Code."""

import mimetypes

import pytest

import boerenstats as bs
from tests.browser import tap
from tests.playing import NAMES, play_out
from tests.screens import User

# VS Code marks its dark theme on the body, and still puts each widget on white.
AS_IN_VS_CODE = """() => {
    document.body.classList.add("vscode-dark");
    document.querySelector(".bs-screen").parentElement.style.background = "white";
    document.addEventListener("click", ({ target }) => (window.clicked = target.download));
}"""


@pytest.fixture
def game():
    return play_out(bs.Club().new_game(NAMES[:2], bs.Rules(max_cards=1)))


def test_a_downloads_type_does_not_depend_on_the_machines_table(game, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".png", "text/plain")
    user, sent = User(bs.ScorePad(game)), []
    user.screen.connect(lambda message, _: sent.append(message.get("type")))
    user.tap("Share the result")
    assert list(filter(None, sent)) == ["image/png"]


@pytest.mark.browser
@pytest.mark.slow
def test_in_vs_codes_dark_theme_a_form_is_light_on_dark_and_its_download_is_seen(show, game):
    page = show(f"bs.ScorePad(bs.Club().game({game.id!r}))")
    page.evaluate(AS_IN_VS_CODE)
    style = page.locator(".bs-screen").evaluate("form => ({...getComputedStyle(form)})")
    ink, paper = (int(style[name][4:].split(",")[0]) for name in ("color", "backgroundColor"))
    assert ink > 200 > 50 > paper
    with page.expect_download() as download:
        tap(page, "Share the result")
    assert page.evaluate("window.clicked") == download.value.suggested_filename
