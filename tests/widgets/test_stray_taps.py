"""In a browser, nothing moves or lands by accident, and a reload comes back to the same place."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from tests.browser import LAPTOP, command, double_tap, key, open_page, settle, tap, turn_to
from tests.playing import NAMES, play_out
from tests.serving import served
from tests.widgets.test_importer import SHEET

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def boxes(page):
    return page.locator(".bs-keys button").evaluate_all(
        "keys => keys.map(key => JSON.stringify(key.getBoundingClientRect()))"
    )


def test_a_second_tap_never_falls_through_and_two_quick_zeros_count(show):
    club = bs.Club()
    play_out(club.new_game(NAMES[:2], bs.Rules(max_cards=1)))
    game = club.new_game(NAMES[:3], bs.Rules(schedule=[12, 1]))
    page = show("bs.ScorePad()")
    double_tap(page, page.locator(".bs-keys").get_by_text("0", exact=True))
    expect(page.locator(".bs-prompt")).to_contain_text("Cas bids")

    for label in ("More", "Penalty or bonus", "Anna"):
        tap(page, label)
    page.locator("[name=points]").fill("3")
    save = page.get_by_role("button", name="Save")
    double_tap(page, save)
    game.refresh()
    assert (game.revision, game.totals["Anna"]) == (3, -3)

    tap(page, "More")
    double_tap(page, page.get_by_role("button", name="Delete this game"))
    expect(page.locator("[data-page=games]")).to_be_visible()
    expect(page.locator(".bs-notice")).to_contain_text("The game is deleted")


def test_a_notice_moves_no_key_stays_in_view_and_goes_at_a_tap(show):
    game = play_out(bs.Club().new_game(NAMES[:3], bs.Rules(schedule=[8] * 9)), rounds=6)
    page = show("bs.ScorePad()")
    before = boxes(page)
    game.enter(1)
    page.locator(".bs-keys button").first.dispatch_event("click")  # before it has followed
    if not page.locator(".bs-notice").count():
        page.evaluate("for (const n of [0, 1]) document.querySelector('.bs-keys button').click()")
    expect(page.locator(".bs-notice")).to_be_in_viewport()
    assert boxes(page) == before
    page.wait_for_timeout(500)
    page.locator(".bs-notice").click()
    expect(page.locator(".bs-notice")).to_have_count(0)


def test_a_tap_meant_for_a_control_that_another_page_has_replaced_is_dropped(show):
    game = bs.Club().new_game(NAMES[:2], bs.Rules(schedule=[1]))
    page = show("bs.ScorePad()")
    page.evaluate(
        """() => {
          new MutationObserver((_, observer) => {
            const rematch = document.querySelector('[data-do=rematch]');
            if (!rematch) return;
            observer.disconnect();
            const { x, y } = rematch.getBoundingClientRect();  // where a key was
            const at = { clientX: x + 20, clientY: y + 20 };
            window.landed = rematch.dispatchEvent(
              new MouseEvent('click', { ...at, detail: 1, bubbles: true, cancelable: true }));
          }).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    game.record([1, 1], [1, 0])
    page.wait_for_function("() => window.landed !== undefined")
    assert page.evaluate("window.landed") is False
    assert len(bs.Club().games()) == 1


def test_a_reload_and_another_tab_keep_the_game_and_what_was_typed(browser):
    club = bs.Club()
    club.new_game(NAMES[:3])
    with served() as server:
        page = open_page(browser, server.address, wait=".bs-pad")
        key(page, 1)
        club.new_game(["Daan", "Els"]).enter(0)
        page.reload()
        expect(page.locator(".bs-prompt:visible")).to_contain_text("Bram bids")

        turn_to(page, "Import")
        page.locator("[name=pasted]").fill(SHEET)
        tap(page, "Type in or print a sheet")
        page.locator("[name=names]").fill("Anna, Bram")
        tap(page, "Type the sheet in")
        page.locator("[name=cell-0-1]").fill("1")
        for leave in (lambda: (turn_to(page, "Score"), turn_to(page, "Import")), page.reload):
            leave()
            expect(page.locator("[name=cell-0-1]")).to_have_value("1")
        tap(page, "Back"), tap(page, "Back")
        tap(page, "Read what was pasted")
        double_tap(page, page.get_by_role("button", name="Add 1 game to the club"))
        expect(page.locator(".bs-notice")).to_contain_text("Added 1 game.")


def test_jupyterlab_neither_takes_a_digit_nor_makes_a_scroll_box(browser):
    play_out(bs.Club().new_game(NAMES[:3], bs.Rules(schedule=[2] * 9)), rounds=6)
    with command() as address:
        page = open_page(browser, address, viewport=LAPTOP, wait=".bs-keys")
        cells = page.locator(".jp-Cell").evaluate_all(
            "cells => cells.map(c => c.className.includes('Code'))"
        )
        page.keyboard.press("1")
        expect(page.locator(".bs-prompt")).to_contain_text("Bram bids")
        expect(page.locator(".jp-Cell h1")).to_have_count(0)
        expect(page.locator(".jp-CodeCell")).to_have_count(sum(cells))
        expect(page.locator(".bs-saved")).to_be_hidden()

        area = page.locator(".jp-OutputArea:has(.bs-screen)")
        box = area.bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 100)
        area.evaluate("area => area.closest('.jp-Cell').classList.add('jp-mod-outputsScrolled')")
        assert area.bounding_box()["height"] >= box["height"]
        for value in (0, 0, 2, 0, 0):
            key(page, value)
        settle(page)
        expect(page.locator(".bs-saved")).to_contain_text("7 rounds")
        with page.expect_request(
            lambda request: request.method == "PUT" and ".ipynb" in request.url
        ):
            page.keyboard.press("Control+s")
        page.evaluate("for (const n of [0, 1]) document.querySelector('.bs-keys button').click()")
        expect(page.locator(".bs-notice")).to_be_in_viewport()


def test_a_double_tap_neither_starts_the_tricks_nor_undoes_a_toggle(show):
    game = bs.Club().new_game(NAMES[:2], bs.Rules(schedule=[5, 5]))
    page = show("bs.ScorePad()")
    key(page, 1)
    double_tap(page, page.locator(".bs-keys").get_by_text("2", exact=True))
    game.refresh()
    assert game.turn == ("Anna", "tricks")
    tap(page, "Games"), tap(page, "New game")
    double_tap(page, page.get_by_text("Change the rules"))
    expect(page.locator("[name=hook]")).to_be_visible()


def test_a_stake_saves_itself_and_the_tap_after_it_counts(show):
    game = bs.Club().new_game(NAMES[:3], bs.Rules("10+x / -x", [1, 1]))
    page = show("bs.ScorePad()")
    page.locator("[name=extra-1-Anna]").fill("20")
    key(page, 1)
    page.locator("[name=extra-1-Bram]").fill("5")
    page.wait_for_timeout(1500)
    settle(page)
    game.refresh()
    game.record([1, 1, 0], [1, 0, 0])
    assert (game.revision, game.totals.tolist()) == (4, [30, -5, 10])


def test_on_a_low_phone_a_notice_keeps_off_the_keys_and_nine_totals_stay_apart(show):
    nine = [f"Player {n}" for n in range(9)]
    game = bs.Club().new_game(nine, bs.Rules("-150 / -150", [1, 5, 5]))
    game.record([0] * 9, [1] + [0] * 8)
    for _ in nine:
        game.enter(0)
    page = show("bs.ScorePad()", viewport={"width": 390, "height": 470})
    for label in ("More", "Someone leaves or sits out", "Player 1"):
        page.wait_for_timeout(500)  # as a person looks: a tap on what has just moved is dropped
        tap(page, label)
    notice, keys = (page.locator(css).bounding_box() for css in (".bs-notice", ".bs-keys"))
    assert notice["y"] + notice["height"] <= keys["y"] or notice["y"] >= keys["y"] + keys["height"]
    too_wide = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator(".bs-sheet td b").evaluate_all(too_wide) == 0


def test_only_the_change_that_replaced_a_control_can_drop_a_tap_on_it(browser):
    page = browser.new_context().new_page()
    page.set_content("<main><button>Start</button><p>" + "<button>…</button>" * 20 + "</main>")
    page.add_script_tag(path=files("boerenstats.widgets.screen") / "guard.js")
    landed = page.evaluate(
        """() => {
          const root = document.querySelector('main'), buttons = root.querySelectorAll('button');
          const [start, key] = [buttons[0], buttons[20]], beforeChange = guardTaps(root);
          const tap = (button) => {
            const { x, y } = button.getBoundingClientRect();
            const how = { clientX: x + 5, clientY: y + 5, detail: 1, cancelable: true };
            return button.dispatchEvent(new MouseEvent('click', how));
          };
          tap(start);
          beforeChange(false);  // a chart arrives, and moves nothing
          beforeChange(true);
          [start.textContent, key.textContent] = ['Delete', '0'];
          return [start, start, key, key, start].map(tap);
        }"""
    )
    assert landed == [False, False, True, True, True]


def test_the_row_of_tabs_takes_no_stray_tap_or_digit_and_shows_the_focus(browser):
    bs.Club().new_game(NAMES[:5])
    with served() as server:
        page = open_page(
            browser, server.address, viewport={"width": 390, "height": 664}, wait=".bs-keys"
        )
        double_tap(page, page.get_by_role("button", name="More"))  # the tabs take its place
        expect(page.locator("[data-tab=score]")).to_have_attribute("aria-current", "page")

        tap(page, "Back")
        page.set_viewport_size(LAPTOP)
        page.get_by_role("link", name="Score").click()
        page.keyboard.press("1")
        expect(page.locator(".bs-prompt")).to_contain_text("Bram bids")
        page.keyboard.press("Tab")
        expect(page.locator("button:focus")).to_have_css("outline-width", "3px")
