"""`boerenstats serve` on a phone's screen, all on loopback."""

import asyncio
import io
import os
import re
import socket
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.cli import main, serve, server
from boerenstats.widgets.app import preheat
from tests.browser import PATIENCE, command, fits, key, open_page, running, seat, settle, tap
from tests.playing import HOSTILE

SMALLEST_BUTTON = """Math.min(...[...document.querySelectorAll('.bs button')]
    .filter(b => b.offsetParent).flatMap(b => [b.offsetWidth, b.offsetHeight]))"""


@pytest.fixture
def address():
    with command("serve") as address:
        yield address


def prompt(page):
    return page.locator(".bs-prompt b")


def kernel_url(page):
    config = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text)")
    return f"{page.url.partition('/?')[0]}/api/kernels/{config['kernelId']}"


@pytest.mark.browser
@pytest.mark.slow
def test_a_whole_game_with_a_reload_in_the_middle_and_its_recap(browser, address):
    page = open_page(browser, address, wait=".bs-pad")
    seat(page, HOSTILE)
    assert fits(page)
    tap(page, "Own list")
    page.get_by_label("Cards in each round").last.fill("8, 1")
    tap(page, "Start")
    for bid in (2, 2, 2, 1):
        key(page, bid)
    page.reload()
    expect(prompt(page)).to_contain_text(HOSTILE[4])
    assert fits(page)
    assert page.evaluate(SMALLEST_BUTTON) >= 44
    assert page.locator(".bs-trumps").bounding_box()["y"] + 44 < page.viewport_size["height"]
    for value in (0, 0, 2, 2, 2, 1, 1, 0, *[0] * 11, 1):
        key(page, value)
    expect(page.locator(".bs-winner h2")).to_have_text("$x^2$ and _anna win")
    with page.expect_download() as download:
        tap(page, "Picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert {urlsplit(url).hostname for url in page.requests if url.startswith("http")} == {
        "127.0.0.1"
    }


@pytest.mark.browser
@pytest.mark.slow
def test_two_pages_follow_one_game_and_a_burst_lands_once(browser, address):
    game = bs.Club().new_game(["Anna", "Bram", "Cas"], bs.Rules(schedule=[3, 1]))
    first, second = (open_page(browser, address, wait=".bs-pad") for _ in range(2))
    key(first, 1)
    expect(prompt(second)).to_contain_text("Bram")
    second.evaluate(
        "[...document.querySelectorAll('.bs-keys button')].reverse().forEach(b => b.click())"
    )
    settle(second)
    expect(first.locator(".bs-prompt")).to_contain_text("Cas bids… 4 of 3 bid")
    game.refresh()
    assert game.revision == 2


@pytest.mark.browser
@pytest.mark.slow
def test_a_page_that_loses_its_kernel_says_so_and_comes_back_at_the_same_tap(browser, address):
    bs.Club().new_game(["Anna", "Bram"])
    page = open_page(browser, address, wait=".bs-pad")
    key(page, 1)
    page.route("**/api/kernels/*", lambda route: route.abort())
    token = address.rpartition("=")[2]
    assert page.request.delete(kernel_url(page), headers={"Authorization": f"token {token}"}).ok
    expect(page.locator(".bs-disconnected").last).to_be_visible()
    with page.expect_navigation():
        page.unroute("**/api/kernels/*")
    expect(prompt(page)).to_contain_text("Bram")
    key(page, 0)
    expect(prompt(page)).to_contain_text("Anna took")


@pytest.mark.browser
@pytest.mark.slow
def test_a_reload_comes_back_to_the_same_tab(browser, address):
    page = open_page(browser, address, wait=".bs-pad")
    for tab in ("Analyse", "Import", "Play"):
        tap(page, tab)
        expect(page.locator(".bs-screen").nth(1)).to_be_visible()
        assert page.locator(".bs-error").count() == 0
        assert fits(page)
    page.reload()
    expect(page.get_by_role("button", name="Play", pressed=True)).to_be_visible()


@pytest.mark.browser
def test_no_token_no_entry(browser, address):
    page = open_page(browser, address)
    root, kernel = address.partition("?")[0], kernel_url(page)
    stranger = browser.new_context().request
    for url in (root, f"{root}?token=", f"{root}?token=wrong", kernel):
        assert stranger.get(url, max_redirects=0).status in (302, 403)
    assert "Scan the QR code" in stranger.get(root).text()
    assert not page.request.get(f"{root}voila/files/boerenstats.ipynb").ok


@pytest.mark.browser
def test_the_page_runs_no_code_of_the_visitors(browser, address, tmp_path):
    page = open_page(browser, address)
    answered = page.evaluate(
        """([url, code]) => new Promise((resolve) => {
            const socket = new WebSocket(url.replace("http", "ws") + "/channels");
            const ask = (msg_type, content) => socket.send(JSON.stringify({
                header: {msg_id: msg_type, msg_type, session: "test", username: "", version: "5.3"},
                parent_header: {}, metadata: {}, channel: "shell", content}));
            const answers = [];
            socket.onopen = () => {
                ask("execute_request", {code, silent: false});
                ask("comm_info_request", {});
            };
            socket.onmessage = ({data}) => {
                const message = JSON.parse(data);
                if (message.channel === "shell") answers.push(message.header.msg_type);
                if (answers.includes("comm_info_reply")) resolve(answers);
            };
        })""",
        [kernel_url(page), f"open({str(tmp_path / 'ran')!r}, 'w')"],
    )
    assert answered == ["comm_info_reply"]
    assert not (tmp_path / "ran").exists()


def starting_with(setting):
    code = f"from boerenstats.cli import main, server; server.{setting}; main()"
    return running("-c", code, "serve", "--no-browser", "--port", "0")


def visit(address):
    """Ask for the page without a browser, so that it never takes leave. Gives its kernel's id."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(address, timeout=600) as answer:
        return re.search(r'"kernelId": "([\w-]+)"', answer.read().decode())[1]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE / 3000
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def kernels():
    """The ids of the kernels that run under this test."""
    found = set()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found.update(re.findall(r"kernel-([\w-]+)\.json", " ".join(child.cmdline())))
    return found


def test_pages_that_are_opened_at_once_each_get_a_kernel(address):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(visit, [address] * 3))) == 3


def test_kernels_that_start_and_stop_at_once_keep_to_the_bound(tmp_path, monkeypatch):
    async def crowd():
        few = server._FewKernels(connection_dir=str(tmp_path))
        try:
            started = await asyncio.gather(*(few.start_kernel() for _ in range(3)))
            assert set(few.list_kernel_ids()) == set(started[1:])
            await asyncio.gather(*(few.shutdown_kernel(started[1]) for _ in range(2)))
            assert few.list_kernel_ids() == started[2:]
        finally:
            await few.shutdown_all(now=True)

    monkeypatch.setattr(server, "MOST_KERNELS", 2)
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, crowd()).result()


@pytest.mark.browser
@pytest.mark.slow
def test_a_spare_kernel_shows_the_club_and_the_tab_of_the_moment_it_is_taken(browser, address):
    page = open_page(browser, address, wait=".bs-pad")

    def spare():
        (waiting,) = eventually(lambda: kernels() - {kernel_url(page).rpartition("/")[2]})
        return waiting

    waiting = spare()
    bs.Club().new_game(["Anna", "Bram"])
    assert "incomplete" in browser.new_context().request.get(address.partition("?")[0]).text()
    page.add_init_script("sessionStorage.clear()")  # else the pad goes back to its New game page
    page.reload()
    expect(prompt(page)).to_contain_text("Anna")
    assert kernel_url(page).endswith(waiting)
    assert page.locator(".bs-pad").count() == 1

    waiting = spare()
    page.goto(f"{address}&note='\"\\&tab=import")
    expect(page.get_by_role("button", name="Import", pressed=True)).to_be_visible()
    assert kernel_url(page).endswith(waiting)


def test_preheating_leaves_the_club_alone(home):
    preheat()
    assert not home.exists()


@pytest.mark.browser
@pytest.mark.slow
def test_a_page_that_is_reloaded_or_left_stops_its_kernel(browser, address):
    page = open_page(browser, address, wait=".bs-pad")
    first = kernel_url(page)
    # An iPhone has no such event.
    page.add_init_script("addEventListener('beforeunload', (e) => e.stopImmediatePropagation())")
    page.reload()
    page.locator(".bs-pad").wait_for()
    eventually(lambda: page.request.get(first).status == 404)
    second = kernel_url(page)
    page.goto("about:blank")
    eventually(lambda: page.request.get(second).status == 404)


@pytest.mark.browser
@pytest.mark.slow
def test_a_page_from_before_a_restart_says_that_the_address_has_changed(browser):
    with command("serve") as address:
        page = open_page(browser, address, wait=".bs-pad")
    port = str(urlsplit(address).port)
    with running("-m", "boerenstats", "serve", "--no-browser", "--port", port):
        expect(page.locator("p[lang=en]")).to_contain_text("The address has changed")
        expect(page.locator("p[lang=nl]")).to_contain_text("Het adres is veranderd")


@pytest.mark.slow
def test_the_number_of_kernels_is_bounded_with_the_spare_among_them():
    with starting_with("MOST_KERNELS = 2; server._SPARE_AFTER_SECONDS = 0") as address:
        pages = [visit(address) for _ in range(4)]
        assert kernels() == set(pages[-2:])


@pytest.mark.slow
def test_an_idle_kernel_is_culled_but_the_spare_is_not():
    with starting_with("IDLE_SECONDS = 10; server._SPARE_AFTER_SECONDS = 0") as address:
        idle = visit(address)  # it is at work until after the spare has started
        (spare,) = eventually(lambda: kernels() - {idle})
        eventually(lambda: idle not in kernels())
        assert visit(address) == spare


@pytest.fixture
def start(monkeypatch, capsys, tmp_path):
    """Run `serve` up to its server. Gives the port, the token, and what was printed."""
    started = []

    def run_server(notebook, *, port, token, ready, **_):
        ready()
        started.append((port, token, capsys.readouterr().out))

    def start(*flags):
        assert main(["serve", "--no-browser", *flags]) == 0
        return started.pop()

    monkeypatch.setattr(server, "run_server", run_server)
    monkeypatch.setattr(serve.platformdirs, "user_state_path", lambda *_, **__: tmp_path / "state")
    monkeypatch.setattr(os, "environ", os.environ.copy())  # `serve` changes it
    return start


def test_a_kept_address_stays_until_a_new_one_is_asked_for(start, tmp_path):
    port, token, printed = start("--keep-address", "--port", "0")
    assert "address is new" in printed and "--new-address" in printed
    _, passing, printed = start("--port", "0")
    assert passing != token and "address is new" in printed and "--keep-address" in printed
    *again, printed = start("--keep-address")
    assert again == [port, token] and "address is new" not in printed
    *renewed, printed = start("--new-address")
    assert renewed[0] == port and renewed[1] != token and "address is new" in printed
    assert list(start("--keep-address")[:2]) == renewed
    assert start("--keep-address", "--port", "0", "--home", str(tmp_path))[1] != renewed[1]


def test_a_kept_port_that_is_busy_is_used_again_next_time(start):
    port, token, _ = start("--keep-address", "--port", "0")
    with socket.create_server(("127.0.0.1", port)):
        other, _, printed = start("--keep-address")
    assert other != port and "address is new" in printed
    assert start("--keep-address")[:2] == (port, token)


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps a user's own folders private")
def test_a_kept_token_is_private_and_not_among_the_games(start, home):
    _, token, _ = start("--keep-address", "--port", "0")
    path = serve._address_file()
    assert token in path.read_text() and home not in path.parents
    assert [file.stat().st_mode & 0o777 for file in (path, path.parent)] == [0o600, 0o700]


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"http://127.0.0.1:8866/?token="])
def test_a_damaged_address_is_replaced(start, damage):
    start("--keep-address", "--port", "0")
    serve._address_file().write_bytes(damage)
    _, token, printed = start("--keep-address", "--port", "0")
    assert re.fullmatch("[0-9a-f]{32}", token) and "address is new" in printed


@pytest.mark.browser
@pytest.mark.slow
def test_a_page_with_a_kept_address_comes_back_after_a_restart(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    game = bs.Club().new_game(["Cas", "Anna", "Bram"])
    with command("serve", "--keep-address") as address:
        page = open_page(browser, address, wait=".bs-pad")
    game.enter(0)
    with running("-m", "boerenstats", "serve", "--no-browser", "--keep-address") as again:
        assert again == address
        expect(prompt(page)).to_contain_text("Anna")
        key(page, 1)
        expect(prompt(page)).to_contain_text("Bram")


def test_lan_listens_everywhere_with_a_new_token_a_qr_code_and_a_warning(monkeypatch, capsys):
    started = []

    def run_server(notebook, *, host, token, ready, **_):
        started.append((host, token))
        ready()

    monkeypatch.setattr("boerenstats.cli.server.run_server", run_server)
    monkeypatch.setattr(serve.listening, "choose_port", lambda *_: 8866)
    monkeypatch.setattr(serve, "_address_at_home", lambda: "laptop.example")
    monkeypatch.setattr(os, "environ", os.environ.copy())
    for flags in ([], ["--lan"]):
        assert main(["serve", "--no-browser", *flags]) == 0
    (near, first), (far, second) = started
    assert (near, far) == ("127.0.0.1", "0.0.0.0")
    assert first != second and re.fullmatch("[0-9a-f]{32}", second)
    printed = capsys.readouterr().out
    serve.print_code(f"http://laptop.example:8866/?token={second}")
    assert capsys.readouterr().out in printed
    assert "not encrypted" in printed


def on_a_terminal(line, *, theme):
    """Whether the upper and the lower half of each cell is dark. `theme` is ink and paper."""
    (ink, paper), is_reversed, halves = theme, False, []
    for code, sign in re.findall(r"\033\[([\d;]+)m|(.)", line):
        if code == "0":
            (ink, paper), is_reversed = theme, False
        is_reversed |= code == "7"
        ink = {"38;5;16": True, "38;5;231": False}.get(code, ink)
        paper = {"48;5;16": True, "48;5;231": False, "49": theme[1]}.get(code, paper)
        if sign:
            halves.append(
                [ink if (sign in half) != is_reversed else paper for half in ("█▀", "█▄")]
            )
    return [list(row) for row in zip(*halves, strict=True)]


@pytest.mark.parametrize("theme", [(True, False), (False, True)], ids=["light", "dark"])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_is_black_on_white_on_any_terminal(theme, encoding):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as terminal:
        serve.print_code("http://laptop.example")
    terminal.seek(0)
    rows = [row for line in terminal for row in on_a_terminal(line, theme=theme)]
    seen = rows[:-1] if encoding == "utf-8" else [row[::2] for row in rows[::2]]
    modules = segno.make_qr("http://laptop.example").matrix_iter(border=2)
    assert seen == [list(map(bool, row)) for row in modules]


def test_the_address_of_the_home_network_is_preferred():
    assert serve.likeliest_at_home(["127.0.0.1", "172.17.0.1", "192.168.1.9"]) == "192.168.1.9"
    with pytest.raises(bs.BoerenstatsError, match="no network"):
        serve.likeliest_at_home(["127.0.0.1"])
