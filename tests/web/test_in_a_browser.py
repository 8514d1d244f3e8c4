"""What page.js adds to the forms: history, languages, the wake lock, and handing over files."""

import re

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.text import Words, render
from tests.browser import LAPTOP, NOT_SECURE, REACTION, fits, key, open_page, settle, tap, turn_to
from tests.playing import NAMES, play_out
from tests.serving import served

pytestmark = [pytest.mark.browser, pytest.mark.slow]
A_PHONES_ABILITIES = """
window.locks = 0;
window.shared = [];
navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  if (window.tooLate) throw new DOMException("", "NotAllowedError");
  window.shared.push(files[0].type);
};"""


def on(page, name):
    expect(page.locator(f"[data-page={name}]")).to_be_visible()


@pytest.mark.usefixtures("without_insights")
def test_back_goes_back_one_screen_and_keeps_what_was_typed(browser, server, game):
    page = open_page(browser, server.address)
    key(page, 1), tap(page, "More"), tap(page, "Penalty or bonus")
    expect(page).to_have_url(re.compile(f"game={game.id}&page=menu&section=adjust"))
    page.reload(), on(page, "menu-adjust")
    page.go_back(), on(page, "menu-None")
    page.go_back(), on(page, "scoring")
    expect(page.locator(".bs-prompt")).to_contain_text("Bram bids")
    page.go_forward(), on(page, "menu-None")
    page.wait_for_timeout(REACTION * 1000)
    tap(page, "Back"), on(page, "scoring")
    page.wait_for_function("() => !history.state")  # the form's own Back went back too

    turn_to(page, "Import"), tap(page, "Type in or print a sheet")
    page.locator("[name=names]").fill("Anna, Bram")
    page.go_back()
    expect(page.locator("[name=pasted]")).to_be_visible()
    page.go_forward()
    expect(page.locator("[name=names]")).to_have_value("Anna, Bram")
    page.go_back(), page.go_back(), on(page, "scoring")


@pytest.mark.usefixtures("without_insights")
def test_a_link_wins_from_a_saved_place_that_says_less(browser, server, game):
    page = open_page(browser, server.address)
    tap(page, "More")
    page.goto(f"{page.url}&section=adjust"), settle(page), on(page, "menu-adjust")


def test_an_empty_club_reaches_the_sample_in_one_tap(browser, server):
    page = open_page(browser, server.address)
    page.get_by_text("Look at a sample club").click()
    expect(page.locator(".bs-questions")).to_be_visible()


def test_every_tab_fits_a_phone_and_keeps_to_the_policy(browser, server, game):
    play_out(game)
    page, complaints = open_page(browser, "about:blank", wait=None), []
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.on("pageerror", complaints.append)
    page.goto(server.address)

    def look():
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert fits(page) and not page.locator(".bs-error").count()

    for tab in ("Compete", "Analyse", "Share", "Import", "Score", "Play"):
        turn_to(page, tab), look()
    for number in range(4):
        page.locator(".bs-games button").nth(number).dispatch_event("click")
        expect(page.locator(".bs-games button").nth(number)).to_have_attribute(
            "aria-pressed", "true"
        )
        look()
    expect(page).to_have_url(re.compile("game=pusoy"))
    page.locator(".bs-screen .bs-primary").first.dispatch_event("click")
    expect(page).to_have_url(re.compile("number=1")), page.reload(), look()
    expect(page.locator("[data-card]").first).to_be_visible()
    page.go_back(), page.go_back()
    expect(page.locator(".bs-games button").nth(2)).to_have_attribute("aria-pressed", "true")
    page.goto(server.site.links.to_watch(game.id)), look()
    assert complaints == []
    assert all(url.startswith((server.origin, "data:")) for url in page.requests)


@pytest.mark.usefixtures("without_insights")
def test_the_switch_changes_the_language_of_one_device(browser, server, game):
    dutch, english = (
        open_page(browser, server.address, viewport=LAPTOP, locale=one)
        for one in ("nl-NL", "en-GB")
    )
    expect(dutch.locator(".bs-prompt")).to_contain_text("Anna biedt")
    dutch.get_by_role("button", name="English").click()
    expect(dutch.locator(".bs-prompt")).to_contain_text("Anna bids")
    english.get_by_role("button", name="Nederlands").click()
    expect(english.locator(".bs-prompt")).to_contain_text("Anna biedt")
    key(english, 1)
    expect(dutch.locator(".bs-prompt")).to_contain_text("Bram bids")


@pytest.mark.usefixtures("without_insights")
def test_a_page_that_loses_its_socket_comes_back_at_the_same_tap(browser, server, game):
    page = open_page(browser, server.address)
    key(page, 1)
    with page.expect_navigation():
        server.site.loop.call_soon_threadsafe(server.site.close)
    key(page, 0)
    expect(page.locator(".bs-prompt")).to_contain_text("Cas bids")


@pytest.mark.usefixtures("without_insights")
def test_a_phone_stays_awake_during_a_game_and_shares_its_picture(browser, server):
    bs.Club().new_game(NAMES[:2], bs.Rules(schedule=[1])).enter(1)
    page = open_page(browser, "about:blank", wait=None, has_touch=True, is_mobile=True)
    page.add_init_script(A_PHONES_ABILITIES)
    page.goto(server.address)
    key(page, 1), key(page, 1)
    assert page.evaluate("window.locks") == 1
    key(page, 0), tap(page, "Share the result")
    assert page.evaluate("[window.locks, window.shared]") == [0, ["image/png"]]
    page.evaluate("window.tooLate = true"), tap(page, "Share the result")
    expect(page.locator("dialog img")).to_be_visible()
    page.evaluate("window.tooLate = false")
    page.locator("dialog").get_by_role("button", name="Share").click()
    page.wait_for_function("() => window.shared.length === 2")


def test_over_plain_http_a_picture_is_shown_a_report_opens_and_no_more_is_offered(browser, game):
    play_out(game)
    with served(name=NOT_SECURE) as server:
        page = open_page(browser, server.site.links.to())
        assert page.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]
        tap(page, "Share the result")
        expect(page.locator("dialog")).to_have_text(re.compile("Press and hold"))
        page.wait_for_function("() => document.querySelector('dialog img').naturalWidth === 1080")
        expect(page.locator("dialog :is(a, button):visible")).to_have_text(["Close"])
        page.get_by_role("button", name="Close").click()

        turn_to(page, "Share")
        page.get_by_text("other formats").click()
        expect(page.locator("[data-do=save]:visible")).to_have_text(["Share", "Save picture"])
        tap(page, "Report"), tap(page, "Save the report")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Open the page").click()
        expect(opened.value.locator("table").first).to_contain_text("Anna")
        page.goto(server.site.links.to(tab="import")), settle(page)
        page.get_by_text("Download your games").click()
        expect(page.locator("[data-do=export]:visible")).to_have_text(["CSV", "JSON"])
        with page.expect_download():
            tap(page, "CSV")


@pytest.mark.usefixtures("without_insights")
def test_a_long_game_of_many_fits_a_television_and_a_phone(browser, server):
    names = [f"Player {number}" for number in range(8)]
    game = play_out(bs.Club().new_game(names, bs.Rules(schedule=[2] * 21)), rounds=20)
    link = server.site.links.to_watch(game.id)
    television = open_page(browser, link, viewport=LAPTOP | {"height": 720})
    assert television.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert fits(television) and fits(open_page(browser, link))


@pytest.mark.parametrize(
    ("function", "disc", "letter"),
    [
        ("lch", "navy", "lch(100 0 0)"),
        ("lch", "gold", "lch(0 0 0)"),
        ("unknown", "navy", "rgb(255, 255, 255)"),
    ],
)
def test_a_discs_letter_shows_with_and_without_relative_colours(browser, function, disc, letter):
    style = str(render("look.css", Words())).replace("lch(from", f"{function}(from")
    page = open_page(browser, "about:blank", wait=None)
    body = f'<p class="bs"><span class="bs-disc" style="--bs-own: {disc}"></span></p>'
    page.set_content(f"<style>{style}</style>{body}")
    assert page.locator(".bs-disc").evaluate("disc => getComputedStyle(disc).color") == letter
