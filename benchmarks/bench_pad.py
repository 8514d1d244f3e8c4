"""From a tap to the screen in JupyterLab, beside a bare button that updates a label."""

import os
import statistics
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

import boerenstats as bs
from benchmarks.clubs import big_club
from benchmarks.measure import report, sized
from tests.browser import chromium, chromium_path, open_page, running, write_notebook
from tests.playing import NAMES

PAUSE = 250  # ms between taps: a quick scorekeeper
PAGE = """
import ipywidgets, boerenstats as bs
button, label = ipywidgets.Button(description="bare"), ipywidgets.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
pads = [bs.ScorePad(bs.Club(path)) for path in {paths!r}]
ipywidgets.VBox([button, label, *pads])
"""
# The time from a click until the frame in which the watched text has changed is painted.
TAP = """async (pad) => {
    const within = pad === null ? document : document.querySelectorAll(".bs-screen")[pad];
    const text = () => within.querySelector(pad === null ? ".widget-label" : ".bs-pad").textContent;
    const button = within.querySelector(pad === null ? ".widget-button" : ".bs-keys :enabled");
    button.scrollIntoView({ block: "center" });
    await new Promise((resolve) => setTimeout(resolve, 40 + 17 * Math.random()));
    const [before, start] = [text(), performance.now()];
    await new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (text() === before) return;
            watcher.disconnect();
            resolve();
        });
        watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
        button.click();
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""


def in_jupyterlab(code: str) -> AbstractContextManager[str]:
    home = Path(os.environ["BOERENSTATS_HOME"])
    write_notebook(home / "1-score.ipynb", code)
    # The launcher runs only the code that we ship.
    shipped = f"notebooks.shipped_code = lambda home: {{'1-score.ipynb': [{code!r}]}}"
    start = f"from boerenstats.cli import main, notebooks; {shipped}; main()"
    return running("-c", start, "--no-browser", "--port", "0")


def measure(browser: Browser, address: str, taps: int) -> None:
    page = open_page(browser, address, viewport={"width": 1280, "height": 900})
    page.wait_for_function("() => document.querySelectorAll('.bs-chances').length === 2")
    times: dict[int | None, list[float]] = {None: [], 0: [], 1: []}
    for _ in range(taps):
        for target, taken in times.items():
            taken.append(page.evaluate(TAP, target))
            page.wait_for_timeout(PAUSE)
    page.close()
    bare, empty, big = (statistics.median(taken) for taken in times.values())
    slowest = statistics.quantiles(times[1], n=20)[-1]
    detail = f"{empty:.1f} ms against {bare:.1f} ms"
    report("tap / bare button", empty / bare, at_most=1.5, detail=detail)
    report("slowest 5% / bare button", slowest / bare, at_most=4, detail=f"{slowest:.0f} ms")
    detail = f"{big:.1f} ms"
    report("tap with 2,000 games / with none", big / empty, at_most=1.1, detail=detail)


def main() -> None:
    if not chromium_path():
        print("Skipped: there is no Chromium.")
        return
    with TemporaryDirectory() as folder, chromium() as browser:
        clubs = [big_club(Path(folder, f"{size}.db"), size) for size in (0, sized(2_000, 1))]
        for club in clubs:
            club.new_game(NAMES[:5], bs.Rules(schedule="down"))
        with in_jupyterlab(PAGE.format(paths=[str(club.path) for club in clubs])) as address:
            measure(browser, address, taps=sized(90, 2))
