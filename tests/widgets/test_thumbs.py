"""In a browser, nothing moves or lands by accident, and a reload comes back to the same place."""

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from tests.browser import LAPTOP, command, double_tap, key, open_page, settle, tap
from tests.playing import NAMES, play_out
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
    x, y = double_tap(page, save)
    assert page.evaluate(f"!!document.elementFromPoint({x}, {y}).closest('button')")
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
          const where = document.querySelector('[aria-label=Bram]').getBoundingClientRect();
          new MutationObserver((_, observer) => {
            const rematch = document.querySelector('[data-do=rematch]');
            if (!rematch) return;
            observer.disconnect();
            const at = { clientX: where.x + 20, clientY: rematch.getBoundingClientRect().y + 5 };
            window.landed = rematch.dispatchEvent(
              new MouseEvent('click', { ...at, detail: 1, bubbles: true, cancelable: true }));
          }).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    game.record([1, 1], [1, 0])
    page.wait_for_function("window.landed !== undefined")
    assert page.evaluate("window.landed") is False
    assert len(bs.Club().games()) == 1


def test_a_reload_and_another_tab_keep_the_game_and_what_was_typed(browser):
    club = bs.Club()
    club.new_game(NAMES[:3])
    with command("serve") as address:
        page = open_page(browser, address, wait=".bs-pad")
        key(page, 1)
        club.new_game(["Daan", "Els"]).enter(0)
        page.reload()
        expect(page.locator(".bs-prompt:visible")).to_contain_text("Bram bids")

        tap(page, "Import")
        page.locator("[name=pasted]").fill(SHEET)
        tap(page, "Type in or print a sheet")
        page.locator("[name=names]").fill("Anna, Bram")
        tap(page, "Type the sheet in")
        page.locator("[name=cell-0-1]").fill("1")
        for leave in (lambda: (tap(page, "Score"), tap(page, "Import")), page.reload):
            leave()
            expect(page.locator("[name=cell-0-1]")).to_have_value("1")
        tap(page, "Back"), tap(page, "Back")
        tap(page, "Read the pasted table")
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
        page.evaluate("for (const n of [0, 1]) document.querySelector('.bs-keys button').click()")
        expect(page.locator(".bs-notice")).to_be_in_viewport()
