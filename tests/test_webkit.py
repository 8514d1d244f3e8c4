"""The two pads in WebKitGTK, which shares its engine with Safari: `make test-webkit`."""

import os
import shutil
import time
from pathlib import Path

import pytest
from PIL import Image

import boerenstats as bs
from tests.browser import PATIENCE, PHONE, REACTION, command
from tests.pocket import hosted

webdriver = pytest.importorskip("selenium.webdriver", reason="`make test-webkit` runs this")

FIND = """const [css, text] = arguments;
    if (document.querySelector(".bs-screen[aria-busy=true]")) return null;
    const shown = [...document.querySelectorAll(css)].filter(element => element.offsetParent);
    return shown.find(element => element.textContent.includes(text))"""


def until(look, what):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.05)
    return found


class Page:
    """A page in WebKit. Its text is read by a script, since WebDriver leaves the names out."""

    def __init__(self, driver):
        self.driver = driver

    def find(self, css, text=""):
        """The first such element that holds this text, once the form has answered."""
        return until(lambda: self.driver.execute_script(FIND, css, str(text)), f"{css} {text}")

    def tap(self, text, css=".bs button"):
        button = self.find(css, text)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        time.sleep(REACTION)
        button.click()

    def keys(self, *values):
        for value in values:
            self.tap(value, ".bs-keys button:enabled")

    def fits(self):
        return self.driver.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"
        )


@pytest.fixture
def page(tmp_path):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    account = os.environ | {"HOME": str(tmp_path)}  # where downloads go
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=account)
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(**PHONE)
        yield Page(driver)


def test_a_whole_game_with_a_reload_and_a_download(page, tmp_path):
    with command("serve") as address:
        page.driver.get(address)
        for name in ("Anna", "Zoë", "Cas"):
            page.find(".bs-pad input[name=name]").send_keys(name, webdriver.Keys.ENTER)
            page.find(".bs-seating b", name)
        page.tap("Change the rules", "summary")
        largest = page.find("[name=max_cards]")
        largest.clear()
        largest.send_keys("2")
        page.tap("Start")
        page.keys(1, 0, 1, 1, 0, 0)  # Anna, Zoë and Cas bid, and take
        page.keys(2)  # Zoë bids first now
        page.driver.refresh()
        page.find(".bs-prompt", "Cas bids")
        assert page.fits()
        page.tap("More")
        page.find(".bs-menu")
        page.driver.back()
        page.keys(0, 1, 2, 0, 0)
        page.find(".bs-winner h2", "Zoë wins")
        assert bs.Club().rounds().groupby("player")["points"].sum().to_dict() == {
            "Anna": 12 - 2,
            "Zoë": 10 + 14,
            "Cas": -2 + 10,
        }

        page.tap("", "[data-do=invite]")
        watch = page.find(".bs-pad a").get_attribute("href")
        page.tap("", "[data-do=back]")
        page.tap("Share the result")
        (picture,) = until(lambda: list(tmp_path.glob("boerenbridge-*.png")), "the download")
        Image.open(picture).verify()

        page.tap("", "[data-do=games]")
        for tab in ("Compete", "Analyse", "Share", "Import", "Play"):
            page.tap(tab, ".bs-tabs a")
            page.find("[aria-current]", tab)
            page.find(".bs-screen")
            assert page.fits(), tab
            assert not page.driver.find_elements("css selector", ".bs-error"), tab
        page.driver.get(watch)
        page.find(".bs-watch h2", "Zoë wins")


def test_the_pocket_pad_scores_a_game_without_a_network(page, tmp_path):
    club = bs.Club()
    season = club.new_season("Now", bs.Scheme([3, 2, 1]))
    bs.share.pocket_pad(club, "site/pad", language="en", rules=bs.Rules(max_cards=2))
    with hosted(tmp_path / "site") as host:
        page.driver.get(f"{host}pad/")
        page.find("p", "now works without a network")
    page.driver.refresh()
    page.tap("New game")
    for name in ("Anna", "Zoë", "Cas"):
        page.find("input[name=name]").send_keys(name, webdriver.Keys.ENTER)
        page.find(".bs-person", name)
    page.tap("Start")
    page.keys(1, 0, 1, 1, 0, 0, 2)
    page.find(".bs-prompt", "Cas bids")
    old = page.driver.current_window_handle
    page.driver.switch_to.new_window()
    new = page.driver.current_window_handle
    page.driver.switch_to.window(old)
    page.driver.close()
    page.driver.switch_to.window(new)
    page.driver.get(f"{host}pad/")
    page.find(".bs-prompt", "Cas bids")
    assert page.fits()
    page.keys(0, 1, 2, 0, 0)
    page.find(".bs-winner h2", "Zoë wins")
    page.tap("Send")
    message = page.find("pre").get_attribute("textContent")
    page.tap("Copy text")
    page.find(".bs-notice", "Copied")
    totals = club.game(*club.add(message)).totals.to_dict()
    assert totals == {"Anna": 12 - 2, "Zoë": 10 + 14, "Cas": -2 + 10}
    assert season.standings["points"].to_dict() == {"Zoë": 3, "Anna": 2, "Cas": 1}
