"""Ten tables that each tap once a second under `serve`, with a scoreboard open, beside one."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
from playwright.sync_api import Page
from websocket import WebSocketException

import boerenstats as bs
from benchmarks.clubs import big_club
from benchmarks.measure import report, sized
from boerenstats.scoring.game import ledger_of
from tests.browser import LAPTOP, chromium, chromium_path, command, open_page
from tests.serving import Device

TABLES, TAPS, TURNS, KILLS = sized((10, 30, 3, 10), (2, 2, 1, 1))
# So many taps a second apart, each timed from the click until the answer has been painted.
TAPPING = """([taps, wait]) => {
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const screen = document.querySelector(".bs-keys").closest(".bs-screen");
    const answered = () => new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (screen.getAttribute("aria-busy") === "true") return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(resolve));
        });
        watcher.observe(screen, { attributeFilter: ["aria-busy"] });
    });
    window.times = (async () => {
        const times = [];
        await pause(wait);
        while (times.length < taps) {
            const [start, answer] = [performance.now(), answered()];
            screen.querySelector(".bs-keys :enabled").click();
            await answer;
            times.push(performance.now() - start);
            await pause(1000 - times.at(-1));
        }
        return times;
    })();
}"""
LOADED_AT = "performance.timeOrigin"


def tapping(pages: list[Page]) -> list[float]:
    for number, page in enumerate(pages):
        page.evaluate(TAPPING, [TAPS, 1000 * number / len(pages)])
    return [taken for page in pages for taken in page.evaluate("window.times")]


def entries_in(game: bs.Game) -> int:
    facts = ledger_of(game).facts
    played = filter(None, (*facts.rounds, facts.current))
    return sum(len(one.values("bid")) + len(one.values("tricks")) for one in played)


def tap_until_killed(device: Device) -> int:
    """How many taps were answered."""
    with suppress(EOFError, OSError, WebSocketException):
        while True:
            device.key()
    return device.page["answered"] or 0


def measure_kills(club: bs.Club, players: list[str]) -> None:
    """Kill the server while all tables tap as fast as they can."""
    tournament = club.new_tournament("Killed", players, bs.Rules(schedule=[1] * 60))
    numbers, answered, lost = range(1, TABLES + 1), 0, 0
    for _ in range(KILLS):
        before = [entries_in(tournament.game(table)) for table in numbers]
        others = set(psutil.Process().children())
        with command("serve") as address, ThreadPoolExecutor(TABLES) as pool:
            (server,) = set(psutil.Process().children()) - others
            link = f"{address}&tab=compete&competition={tournament.id}&table="
            tapped = pool.map(tap_until_killed, [Device(f"{link}{table}") for table in numbers])
            time.sleep(sized(random.uniform(0.5, 1.5), 0.2))
            server.kill()
        for table, had, taps in zip(numbers, before, tapped, strict=True):
            answered += taps
            lost += max(had + taps - entries_in(tournament.game(table)), 0)
    report(f"answered taps lost in {KILLS} kills", lost, at_most=0, detail=f"of {answered}")


def main() -> None:
    if not chromium_path():
        print("Skipped: there is no Chromium.")
        return
    with chromium() as browser:
        players = [f"Player {number}" for number in range(5 * TABLES)]
        club = big_club(bs.Club().path, sized(200, 2))
        tournament = club.new_tournament("Simulated", players, bs.Rules(schedule="up-down"))
        with command("serve") as address:
            link = f"{address}&tab=compete&competition={tournament.id}"
            board = open_page(browser, f"{link}&page=board", viewport=LAPTOP, wait=".bs-board")
            numbers = range(1, TABLES + 1)
            tables = [open_page(browser, f"{link}&table={n}", wait=".bs-keys") for n in numbers]
            for lead, table in enumerate(numbers):  # so that their rounds end at other moments
                game = tournament.game(table)
                for _ in range(lead):
                    game.enter(game.legal_entries()[0])
            board.wait_for_timeout(sized(5000, 0))
            loaded = [page.evaluate(LOADED_AT) for page in (board, *tables)]
            alone, together = [], []
            for _ in range(TURNS):
                alone += tapping(tables[:1])
                together += tapping(tables)
            now = [page.evaluate(LOADED_AT) for page in (board, *tables)]
        kept = sum(entries_in(tournament.game(table)) for table in numbers) - sum(range(TABLES))
        measure_kills(club, players)
    taps = len(alone) + len(together)
    report("taps lost", taps - kept, at_most=0, detail=f"of {taps}")
    report("pages evicted", len(set(loaded) - set(now)), at_most=0, detail=f"of {len(loaded)}")
    one, all_ten = statistics.median(alone), statistics.median(together)
    report(
        "tap among ten / alone", all_ten / one, at_most=2, detail=f"{all_ten:.0f} ms, {one:.0f} ms"
    )
    one, all_ten = (statistics.quantiles(taken, n=20)[-1] for taken in (alone, together))
    report("slowest 5%, among ten / alone", all_ten / one, detail=f"{all_ten:.0f} ms, {one:.0f} ms")
