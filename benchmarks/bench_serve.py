"""`boerenstats serve` with 200 games, beside a static page and the release before.

`BOERENSTATS_BEFORE` names a checkout of that release, whose dependencies must be installed too.
"""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import psutil
from playwright.sync_api import Browser, Page

import boerenstats as bs
from benchmarks.measure import report, sized
from tests.browser import PATIENCE, PHONE, chromium, chromium_path, open_page, running
from tests.playing import NAMES, play_out
from tests.serving import Device

LOADS, TURNS, TAPS = sized((5, 3, 40), (1, 1, 2))
PAGES, IMPORTED = sized((100, 500), (2, 2))
PAUSE = 150  # ms between taps: quicker than any scorekeeper
REST = 6_000  # ms for the release before to start its spare kernel, as while a phone is locked
KEYPAD = ".bs-screen[aria-busy=false] .bs-keys :enabled"
STATIC = '<div class="bs-screen" aria-busy="false"><p class="bs-keys"><button>0</button></div>'
CLUB = f"""
import boerenstats as bs
from benchmarks.clubs import big_club
from tests.playing import NAMES
club = big_club(bs.Club().path, {sized(200, 2)})
game = club.new_game(NAMES[:5], bs.Rules(schedule=[8] * 90))
game.record(bids=[2] * 5, tricks=[2, 2, 2, 2, 0])  # so that the pad has a chart to draw
"""
# The time from the start of a navigation until the frame that has a keypad that works.
WATCH_FOR_KEYPAD = f"""window.keypad = new Promise((resolve) => {{
    const key = () => document.querySelector({KEYPAD!r});
    const shows = () => key()?.checkVisibility({{ visibilityProperty: true }});
    const look = () => (shows() ? resolve(performance.now()) : requestAnimationFrame(look));
    look();
}})"""
# The times at which the prompt changes, each once it is painted, by a clock that pages share.
WATCH_PROMPT = """() => {
    const text = () => document.querySelector(".bs-prompt").textContent;
    window.nextPaint = () => new Promise((resolve) => {
        const before = text();
        const watcher = new MutationObserver(() => {
            if (text() === before) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(now())));
        });
        watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    window.now = () => performance.timeOrigin + performance.now();
}"""
TAP = """async (pause) => {
    await new Promise((resolve) => setTimeout(resolve, pause + 17 * Math.random()));
    const [start, painted] = [now(), nextPaint()];
    document.querySelector(".bs-keys :enabled").click();
    return [start, await painted];
}"""
median = statistics.median


def slowest(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def compare(what: str, ours: float, theirs: float, at_most: float | None = None) -> None:
    report(what, ours / theirs, at_most=at_most, detail=f"{ours:.0f} against {theirs:.0f}")


@contextmanager
def release(checkout: Path, home: Path) -> Iterator[tuple[str, psutil.Process]]:
    """The address and process of a checkout's server, on a club of its own."""
    settings = {"PYTHONPATH": str(checkout), "PYTHONSAFEPATH": "1", "BOERENSTATS_HOME": str(home)}
    subprocess.run([sys.executable, "-c", CLUB], env=os.environ | settings, check=True)
    others = set(psutil.Process().children())
    with running(
        "-m", "boerenstats", "serve", "--no-browser", "--port", "0", **settings
    ) as address:
        (process,) = set(psutil.Process().children()) - others
        yield address, process


@contextmanager
def static_page(folder: Path) -> Iterator[str]:
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    (folder / "index.html").write_text(STATIC)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def load(browser: Browser, address: str, rest: int) -> dict[str, float]:
    """On a new device: a first page, and then two reloads in a row."""
    page, sizes = browser.new_context(viewport=PHONE).new_page(), []
    page.set_default_timeout(PATIENCE)
    page.add_init_script(WATCH_FOR_KEYPAD)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda got: sizes.append(len(got["response"]["payloadData"])),
    )
    page.goto(address, wait_until="commit")
    figures = {"a first page, ms": page.evaluate("window.keypad")}
    page.wait_for_timeout(rest)
    figures["a first page, kB"] = sum(sizes) / 1000
    network.detach()
    for what in ("a reload, ms", "a second reload at once, ms"):
        page.reload(wait_until="commit")
        figures[what] = page.evaluate("window.keypad")
    page.goto("about:blank")
    page.wait_for_timeout(rest)
    page.context.close()
    return figures


def measure_loads(browser: Browser, addresses: dict[str, str]) -> None:
    taken = defaultdict(list)
    for _ in range(LOADS):
        for name, address in addresses.items():
            rest = {"before": REST, "now": 700, "static": 100}[name]
            for what, figure in load(browser, address, rest).items():
                taken[what, name].append(figure)
    report("a first page, kB", median(taken["a first page, kB", "now"]), at_most=100)
    targets = {"a first page, ms": 0.2, "a reload, ms": 0.1, "a second reload at once, ms": 0.1}
    for what, target in (targets | {"a first page, kB": None}).items():
        now = median(taken[what, "now"])
        if target:
            compare(f"{what} / a static page", now, median(taken[what, "static"]))
        if "before" in addresses:
            compare(f"{what} / the release before", now, median(taken[what, "before"]), target)


def megabytes(process: psutil.Process) -> float:
    return sum(p.memory_full_info().uss for p in (process, *process.children(True))) / 1e6


def measure_memory(address: str, process: psutil.Process) -> None:
    def opened() -> Device:
        device = Device(address)
        device.until(lambda: "progression" in device.slots)
        return device

    devices = [opened()]
    first = megabytes(process)
    devices += [opened() for _ in range(PAGES - 1)]
    further = (megabytes(process) - first) / (PAGES - 1)
    report("MB for each further page", further, at_most=2, detail=f"{first:.0f} MB with one page")
    for device in devices:
        device.tap("more")  # this raises for a page that was evicted
        device.socket.close()
    report("pages open at once, all answering", len(devices), at_least=100)


def pad(browser: Browser, address: str) -> Page:
    page = open_page(browser, address)
    page.locator(".bs-chances").wait_for(state="attached")
    page.evaluate(WATCH_PROMPT)
    return page


def tap(page: Page) -> float:
    start, painted = page.evaluate(TAP, PAUSE)
    return painted - start


def tap_beside(page: Page, job: Callable[[], object], taps: int) -> list[float]:
    """The times of at least so many taps, while another page does a job again and again."""
    times: list[float] = []

    def work() -> None:
        job()
        while len(times) < taps:
            job()

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done() or len(times) < 2:  # a quantile takes two
            times.append(tap(page))
        working.result()
    return times


def report_maker(address: str) -> Callable[[], None]:
    device = Device(f"{address}&tab=share&kind=report")

    def make() -> None:
        device.tap("save", {"format": "html"})
        assert device.files.pop("boerenbridge.html")

    return make


def card_player(address: str) -> Callable[[], None]:
    device = Device(f"{address}&tab=play&game=pusoy")
    device.tap("start")

    def play() -> None:
        for do in ("again", "advise", "play", "pass"):
            if f'data-do="{do}"' in device.page["body"]:
                device.tap(do)
        time.sleep(0.02)
        device.tap("bot_moves", {"moment": device.page["moment"]}, automatic=True)

    return play


def importer(address: str, folder: Path) -> Callable[[], None]:
    games = (bs.Game(NAMES[:4], bs.Rules(max_cards=5)) for _ in range(IMPORTED))
    bs.write(pd.concat(play_out(g, n).rounds for n, g in enumerate(games)), folder / "500.csv")

    def add() -> None:
        device = Device(f"{address}&tab=import")  # only now, for an idle one answers no ping
        device.upload("500.csv", (folder / "500.csv").read_bytes())
        device.tap("add")
        assert f"Added {IMPORTED} games" in device.text, device.text

    return add


def measure_taps(browser: Browser, addresses: dict[str, str], folder: Path) -> None:
    address, times = addresses["now"], defaultdict(list)
    page, before = (
        pad(browser, address),
        "before" in addresses and pad(browser, addresses["before"]),
    )
    jobs = {"makes a report": report_maker(address), "waits for a bot": card_player(address)}
    import_games = importer(address, folder)
    for _ in range(TURNS):
        times["alone"] += [tap(page) for _ in range(TAPS)]
        times["before"] += [tap(before) for _ in range(TAPS)] if before else []
        for what, job in jobs.items():
            times[what] += tap_beside(page, job, TAPS)
    other = pad(browser, address)
    for _ in range(TAPS):
        other.evaluate("() => void (window.painted = nextPaint())")
        start, _ = page.evaluate(TAP, PAUSE)
        times["pushed"].append(other.evaluate("window.painted") - start)
    other.close()
    times["imports 500 games"] = tap_beside(page, import_games, 0)

    alone = times["alone"]
    compare("the slowest 5% of taps / the median, ms", slowest(alone), median(alone), 2)
    if before:
        compare("the same in the release before", slowest(times["before"]), median(times["before"]))
    for what in (*jobs, "imports 500 games"):
        about = f"slowest 5% of {len(times[what])} taps while another page {what} / alone, ms"
        compare(about, slowest(times[what]), slowest(alone), 2)
    report("the slowest tap during that import, ms", max(times["imports 500 games"]))
    compare("another device shows a tap / a tap, ms", median(times["pushed"]), median(alone), 2)
    page.close()


def main() -> None:
    if not chromium_path():
        print("Skipped: there is no Chromium.")
        return
    with TemporaryDirectory() as name, chromium() as browser, ExitStack() as stack:
        folder = Path(name)
        address, process = stack.enter_context(release(Path(__file__).parents[1], folder / "now"))
        addresses = {"now": address, "static": stack.enter_context(static_page(folder))}
        if checkout := os.environ.get("BOERENSTATS_BEFORE"):
            addresses["before"], _ = stack.enter_context(release(Path(checkout), folder / "before"))
        pad(browser, address).context.close()  # until the server has loaded its code
        measure_loads(browser, addresses)
        measure_memory(address, process)
        measure_taps(browser, addresses, folder)
