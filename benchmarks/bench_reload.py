"""From a reload under `serve` to a keypad that works, beside a Voilà page with one button."""

import os
import statistics
import time
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

import boerenstats as bs
from benchmarks.clubs import big_club
from benchmarks.measure import report
from tests.browser import chromium, chromium_path, command, open_page, serving
from tests.playing import NAMES

RELOADS = 9
REST = 9_000  # ms in which the server finishes what a reload set off, as while a phone is locked
# From the same server, but without a spare kernel: Voilà's own template needs the internet.
BARE = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", "1"))
button
"""
# Tap as soon as there is a button, and wait until the kernel's answer has changed the text.
TAP = """async ([button, text]) => {
    const until = async (found) => {
        while (!found()) await new Promise(requestAnimationFrame);
    };
    await until(() => document.querySelector(button)?.offsetParent);
    const before = document.querySelector(text).textContent;
    document.querySelector(button).click();
    await until(() => document.querySelector(text).textContent !== before);
}"""
BUTTON, KEYPAD = [".widget-button", ".widget-button"], [".bs-keys :enabled", ".bs-prompt"]


def reload(page: Page, selectors: list[str]) -> float:
    """The seconds from a reload until a first tap is answered."""
    start = time.perf_counter()
    page.reload(wait_until="commit")
    page.evaluate(TAP, selectors)
    return time.perf_counter() - start


def main() -> None:
    if not chromium_path():
        print("Skipped: there is no Chromium.")
        return
    with TemporaryDirectory() as folder, chromium() as browser:
        os.environ["BOERENSTATS_HOME"] = folder
        game = big_club(bs.Club().path, 200).new_game(NAMES[:5], bs.Rules(schedule="down"))
        game.record(bids=[2] * 5, tricks=[2] * 5)  # so that the pad has a chart to draw
        with serving(BARE) as bare_address, command("serve") as address:
            bare_page = open_page(browser, bare_address, wait=BUTTON[0])
            page = open_page(browser, address, wait=KEYPAD[0])
            times = []
            for _ in range(RELOADS):
                page.wait_for_timeout(REST)
                bare = reload(bare_page, BUTTON)
                page.wait_for_timeout(REST / 9)
                times.append((bare, reload(page, KEYPAD), reload(page, KEYPAD)))
        del os.environ["BOERENSTATS_HOME"]
    bare, rested, again = (statistics.median(taken) for taken in zip(*times, strict=True))
    detail = f"{rested:.2f} s against {bare:.2f} s"
    report("reload to a working keypad / bare Voilà page", rested / bare, at_most=1, detail=detail)
    report("a second reload at once / bare Voilà page", again / bare, detail=f"{again:.2f} s")
