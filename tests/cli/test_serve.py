"""`boerenstats serve` on a phone's screen, all on loopback."""

import io
import re
from urllib.parse import urlsplit

import pytest
import segno
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.cli import main, serve
from tests.browser import command, fits, key, open_page, running, seat, settle, tap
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


@pytest.mark.browser
@pytest.mark.slow
def test_the_number_of_kernels_is_bounded(browser):
    with starting_with("MOST_KERNELS = 2") as address:
        page, kernels = open_page(browser, address), []
        for _ in range(3):
            kernels.append(kernel_url(page))
            page.reload()
            page.locator(".bs-pad").wait_for()
        assert [page.request.get(url).ok for url in kernels] == [False, False, True]


@pytest.mark.browser
@pytest.mark.slow
def test_an_idle_kernel_is_culled(browser):
    with starting_with("IDLE_SECONDS = 10") as address:
        page = open_page(browser, address)
        kernel = kernel_url(page)
        page.goto("about:blank")
        for _ in range(120):
            if not page.request.get(kernel).ok:
                break
            page.wait_for_timeout(500)
        assert page.request.get(kernel).status == 404


def test_lan_listens_everywhere_with_a_new_token_a_qr_code_and_a_warning(monkeypatch, capsys):
    started = []

    def run_server(notebook, *, host, token, ready, **_):
        started.append((host, token))
        ready()

    monkeypatch.setattr("boerenstats.cli.server.run_server", run_server)
    monkeypatch.setattr(serve.listening, "choose_port", lambda *_: 8866)
    monkeypatch.setattr(serve, "_address_at_home", lambda: "laptop.example")
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    for flags in ([], ["--lan"]):
        assert main(["serve", "--no-browser", *flags]) == 0
    (near, first), (far, second) = started
    assert (near, far) == ("127.0.0.1", "0.0.0.0")
    assert first != second and re.fullmatch("[0-9a-f]{32}", second)
    code = io.StringIO()
    segno.make_qr(f"http://laptop.example:8866/?token={second}").terminal(
        code, compact=True, border=2
    )
    printed = capsys.readouterr().out
    assert code.getvalue() in printed
    assert "not encrypted" in printed


def test_the_address_of_the_home_network_is_preferred():
    assert serve.likeliest_at_home(["127.0.0.1", "172.17.0.1", "192.168.1.9"]) == "192.168.1.9"
    with pytest.raises(bs.BoerenstatsError, match="no network"):
        serve.likeliest_at_home(["127.0.0.1"])
