"""The pocket pad in Chromium."""

from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import Error, expect

import boerenstats as bs
from tests.browser import PHONE, chromium_path, double_tap, fits, open_page, settle
from tests.pocket import ASIDE, FINAL, FIRST, LAST, SECOND, UNUSUAL, hosted

pytestmark = [pytest.mark.slow, pytest.mark.browser]
GUEST = "</script><img src=x>"


@pytest.fixture
def club():
    club = bs.Club()
    club.new_game(["Anna", "Bram", GUEST], bs.Rules("10+2t+x / -2d", max_cards=2, hook=True))
    club.edit(name="De </title>Kaartclub")
    return club


@pytest.fixture
def address(club, tmp_path):
    bs.share.pocket_pad(club, "site/pad")
    with hosted(tmp_path / "site") as host:
        yield f"{host}pad/"


def press(page, *labels):
    """By the keyboard, which need not wait as a finger must."""
    for label in labels:
        keys = page.locator(".bs-keys") if isinstance(label, int) else page
        found = keys.locator("button:enabled, summary").filter(visible=True)
        found.filter(has_text=str(label)).first.press("Enter")
        settle(page)


def link(message):
    return "#" + message.partition("#")[2]


def sent(page):
    press(page, "Send")
    return page.inner_text("pre")


def kill(context, profile):
    """End the browser that this test started, with no time to save anything."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if str(profile) in " ".join(process.cmdline()):
                process.kill()
    with suppress(Error):
        context.close()


def test_a_whole_game_without_a_network_and_through_a_kill_reaches_the_season(
    browser, club, tmp_path
):
    def phone():
        options = {"executable_path": chromium_path(), "viewport": PHONE}
        options["args"] = ["--no-proxy-server", "--disable-background-networking"]
        return browser.browser_type.launch_persistent_context(tmp_path / "phone", **options)

    season = club.new_season("Now", bs.Scheme([3, 2, 1]))
    bs.share.pocket_pad(club, "site/pad")
    page, requests = phone().pages[0], []
    page.context.on("request", lambda request: requests.append(request.url))
    with hosted(tmp_path / "site") as host:
        page.goto(f"{host}pad/")
        expect(page.get_by_text("now works without a network")).to_be_visible()
        obstacles = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert obstacles == {"installabilityErrors": []}
    page.reload()
    press(page, "New game", "Anna", "Bram")
    page.get_by_label("Name").fill("Zoë")
    press(page, "Start", 1, 1, 0, 1, 0, 0)
    page.get_by_label("Extra number of Bram").press_sequentially("15")
    press(page, 2, 0)
    assert all(url.startswith(f"{host}pad/") for url in requests)
    kill(page.context, tmp_path / "phone")

    with phone() as context:
        context.add_init_script("navigator.wakeLock.request = async (kind) => { awake = kind }")
        (page := context.pages[0]).goto(f"{host}pad/")
        expect(page.locator(".bs-prompt")).to_contain_text("Anna bids")
        assert page.evaluate("awake") == "screen"
        expect(page.locator(".bs-keys button:enabled")).to_have_text(["1", "2"])  # the hook
        expect(page.get_by_label("Extra number of Bram")).to_have_value("15")
        press(page, 2, "Undo", 1, 2, 0, 0)
        expect(page.locator(".bs-winner h2")).to_have_text("Bram wins")
        press(page, "Sheet")
        page.get_by_title("Correct round 1").press("Enter")
        page.get_by_label("Bid of Zoë").select_option("1")
        press(page, "Save", "More", "Penalty or bonus", "Anna")
        page.get_by_label("Points").fill("3")
        press(page, "Save")
        message = sent(page)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        press(page, "Copy text")
        expect(page.get_by_text("Copied")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == message
        page.goto(f"{host}pad/index.html#games")
        expect(page.locator(".bs-game")).to_have_count(1)
        assert "not sent" not in page.inner_text(".bs-game")
    totals = club.game(*club.add(message)).totals.to_dict()
    assert totals == {"Anna": 12 - 2 - 3, "Bram": -2 + 14 + 15, "Zoë": -2 + 10}
    assert season.standings["points"].to_dict() == {"Bram": 3, "Zoë": 2, "Anna": 1}


def test_a_link_opens_its_game_under_its_own_rules_and_can_be_played_on(browser, address):
    page = open_page(browser, address + link(SECOND), wait=".bs-keys")
    page.goto(address + link(FIRST))
    page.wait_for_url(lambda url: "bspad" not in url)
    expect(page.locator("h2")).to_have_text("Round 3 of 3")  # an earlier message takes nothing back
    press(page, "More", "Penalty or bonus", "Bram")
    page.get_by_label("Points").fill("4")
    press(page, "Save", 2, 1, 1, 2, 1, 0)
    club = bs.Club("home.db")
    club.add(FIRST), club.add(sent(page))
    assert club.game(-1).totals.to_dict() == FINAL
    for message in (ASIDE, UNUSUAL, LAST[:-1]):
        page.goto(f"{address}#games")
        page.get_by_label("Paste its message").fill(message)
        press(page, "Open")
    expect(page.locator(".bs-error")).to_contain_text("cut short or changed")
    expect(page.locator(".bs-game")).to_have_count(3)
    assert "<b>Cas</b>" in page.inner_text("main") and page.locator(".bs-badge").count() == 1


def test_two_tabs_and_a_new_version_lose_nothing(browser, club, tmp_path):
    bs.share.pocket_pad(club, "site")
    with hosted(tmp_path / "site") as host:
        page = open_page(browser, host, viewport={"width": 320, "height": 568}, locale="en")
        expect(page.get_by_text("now works without a network")).to_be_visible()
        press(page, "New game", "Anna", "Bram", GUEST, "Start")
        assert fits(page) and page.title() == club.name and not page.locator("img").count()
        other = page.context.new_page()
        other.add_init_script("BroadcastChannel = class { postMessage() {} }")  # it was asleep
        other.goto(host)
        expect(other.locator(".bs-prompt")).to_contain_text("Anna bids")
        press(page, 1)
        press(other, 0)
        expect(other.locator(".bs-error")).to_contain_text("changed elsewhere")
        expect(other.locator(".bs-bid")).to_have_text(["1", "", ""])
        press(page, 1)
        double_tap(page, page.locator(".bs-keys button").first)  # it must not give Anna's tricks
        expect(page.locator(".bs-prompt")).to_contain_text("Anna took")
    bs.share.pocket_pad(club, "site", language="nl", rules=bs.Rules())
    with hosted(tmp_path / "site", urlsplit(host).port):
        page.evaluate("""async () => {
            const workers = navigator.serviceWorker;
            const changed = new Promise((done) => (workers.oncontrollerchange = done));
            await (await workers.ready).update();
            await changed;
        }""")
    page.reload()
    expect(page.locator("h2")).to_have_text("Ronde 1 van 2")
    expect(page.locator(".bs-bid")).to_have_text(["1", "1", "0"])


def test_where_it_cannot_store_it_says_so_and_starts_no_game(browser, address):
    page = open_page(browser, address + link(FIRST), wait=".bs-keys")
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full') } }")
    press(page, 1)
    expect(page.locator(".bs-error")).to_contain_text("cannot store")
    expect(page.locator(".bs-bid")).to_have_text(["2", "", ""])
    page.add_init_script("delete window.indexedDB")
    page.goto(address)
    expect(page.locator(".bs-error")).to_contain_text("cannot store")
    press(page, "New game", "Anna", "Bram", "Start")
    expect(page.locator(".bs-error")).to_contain_text("cannot store")
    assert not page.locator(".bs-keys").count()


def test_sitting_out_stopping_sharing_a_rematch_and_deleting(browser, address):
    page = open_page(browser, address + link(SECOND), wait=".bs-keys")
    page.evaluate("() => { navigator.share = async ({ text }) => { shared = text } }")
    press(page, "More", "Someone leaves", "Zoë")
    expect(page.locator(".bs-name .bs-clip")).to_have_text(["Anna", "Bram"])
    press(page, "More", "Someone comes back", "Zoë")
    expect(page.locator(".bs-name .bs-clip")).to_have_text(["Zoë", "Anna", "Bram"])
    press(page, 1, "More", "Stop early", "Yes, it counts", "Send", "To the chat")
    expect(page.get_by_text("This result has been sent.")).to_be_visible()
    rounds = bs.read(page.evaluate("shared"))
    assert rounds["finished"].all() and rounds["total"].tolist()[-3:] == [22, 24, 8]
    press(page, "Rematch")
    expect(page.locator(".bs-name:has(.bs-badge)")).to_contain_text("Bram")  # Anna dealt last
    press(page, "More", "Delete this game", "Yes, delete it", "Nederlands")
    page.reload()
    expect(page.locator(".bs-game")).to_contain_text(["9 januari 2026 · 2 rondes"])
