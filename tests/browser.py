"""Real pages in Chromium, on loopback."""

import math
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import boerenstats as bs
from boerenstats.web.visit import TABS
from tests.serving import served

PHONE = {"width": 390, "height": 664}
LAPTOP = {"width": 1280, "height": 800}
PATIENCE = 60_000  # ms; a busy machine is slow to start a kernel
NOT_SECURE = "laptop.test"  # loopback, by a name that a browser trusts no more than `--lan`
REACTION = 0.5  # seconds, a little more than guard.js allows

expect.set_options(timeout=PATIENCE / 3)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("BOERENSTATS_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags += [f"--host-resolver-rules=MAP {NOT_SECURE} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        yield browser
        browser.close()


@contextmanager
def running(*arguments, python=sys.executable, **environment):
    """Run Python with these arguments until the block ends, and give the address it prints."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows: a kernel has the log
        log = Path(folder, "log")
        own = {name: str(Path(folder, name)) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
        with log.open("wb") as output:
            process = subprocess.Popen(
                [python, *arguments],
                stdout=output,
                stderr=output,
                env=os.environ | own | environment,
            )
        try:
            yield _wait_for_address(process, log)
        except BaseException:
            print(log.read_text("utf-8", "replace"))
            raise
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def _wait_for_address(process, log):
    deadline = time.monotonic() + PATIENCE / 1000
    while process.poll() is None and time.monotonic() < deadline:
        printed = log.read_text("utf-8", "replace")
        if found := re.search(r"Open (http://127\.0\.0\.1:(\d+)\S+)\n", printed):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", int(found[2]))) == 0:
                    return found[1]
        time.sleep(0.05)
    raise AssertionError("the server did not start")


def command(*arguments, **options):
    """`boerenstats` or `boerenstats serve`, as a user starts them."""
    return running("-m", "boerenstats", *arguments, "--no-browser", "--port", "0", **options)


def write_notebook(path, code):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    nbformat.write(notebook, path)


def open_page(browser, address, *, viewport=PHONE, dark=False, wait=".bs-screen", **options):
    """A page on a device of its own, once a form shows. `page.requests` lists what it fetched."""
    scheme = "dark" if dark else "light"
    page = browser.new_context(viewport=viewport, color_scheme=scheme, **options).new_page()
    page.set_default_timeout(PATIENCE)
    page.requests = []
    page.on("request", lambda request: page.requests.append(request.url))
    page.goto(address)
    if wait:
        page.locator(wait).first.wait_for()
    return page


def tap(page, label):
    """Click the button with this name, and wait for the form's answer."""
    form = page.locator(".bs-screen")
    named = form.get_by_role("button", name=str(label), exact=True)
    _click(page, named.or_(form.get_by_title(str(label), exact=True)).locator("visible=true").first)


def turn_to(page, tab):
    """Open another tab of `boerenstats serve`."""
    page.wait_for_timeout(REACTION * 1000)
    with page.expect_navigation():
        link = page.locator(".bs-tabs a", has_text=tab)  # which a game on a phone hides
        link.click() if link.is_visible() else link.evaluate("link => link.click()")
    settle(page)


def _click(page, button, *, at_once=False):
    """Like a person, it does not tap twice in one spot faster than it could have looked."""
    button.scroll_into_view_if_needed()
    box, (x, y, when) = button.bounding_box(), getattr(page, "last_tap", (0, 0, 0))
    if math.dist(_centre(box), (x, y)) < 60 and not at_once:
        page.wait_for_timeout(max(0, when + REACTION - time.monotonic()) * 1000)
    button.click()
    settle(page)
    page.last_tap, page.stage = (*_centre(box), time.monotonic()), None


def _centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, button):
    """Click a spot twice, 200 ms apart, whatever is there by then. Gives the spot."""
    page.wait_for_timeout(REACTION * 1000)
    button.scroll_into_view_if_needed()
    x, y = _centre(button.bounding_box())
    spot = x + 10, y  # the very centre of a page lies between two keys
    for _ in range(2):
        page.mouse.click(*spot)
        page.wait_for_timeout(200)
        settle(page)
    return spot


def key(page, value=None):
    """Tap a number on the score pad; by default the first that is allowed."""
    keys = page.locator(".bs-keys button:enabled")
    button = (keys if value is None else keys.get_by_text(str(value), exact=True)).first
    stage = button.evaluate("key => key.parentElement.dataset.stage")
    _click(page, button, at_once=stage == getattr(page, "stage", None))
    page.stage = stage


def seat(page, names):
    """Type the players of a new game, as fast as a machine can."""
    page.locator(".bs-screen").get_by_label("Name").click()
    for name in names:
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    expect(page.locator(".bs-seating b")).to_have_text(list(names))


def settle(page):
    page.wait_for_function("() => !document.querySelector('.bs-screen[aria-busy=true]')")


def fits(page):
    """Whether the page needs no sideways scrolling."""
    return page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the browser tests in one worker, so that one Chromium serves them all."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="session")
def shared_browser():
    if not chromium_path():
        refuse = pytest.fail if os.environ.get("BOERENSTATS_REQUIRE_BROWSER") else pytest.skip
        refuse("no Chromium on the PATH or in BOERENSTATS_CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(shared_browser):
    """Chromium. The pages that a test opens are closed after it."""
    yield shared_browser
    for context in shared_browser.contexts:
        context.close()


@pytest.fixture
def show(browser, home, monkeypatch):
    """`show("bs.ScorePad()")` serves that form and gives its page. Options as for `open_page`."""
    with ExitStack() as stack:

        def show(code, **options):
            monkeypatch.setitem(TABS, "score", lambda language: eval(code, {"bs": bs})._form)
            return open_page(browser, stack.enter_context(served()).address, **options)

        yield show
