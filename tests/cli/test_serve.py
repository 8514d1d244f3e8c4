"""`boerenstats serve` as a command, all on loopback. tests/web has the server itself."""

import io
import os
import re
import socket
from contextlib import redirect_stdout, suppress
from types import SimpleNamespace
from unittest.mock import MagicMock
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from playwright.sync_api import expect
from websocket import WebSocketException

import boerenstats as bs
from boerenstats.cli import main, serve
from boerenstats.scoring.game import ledger_of
from boerenstats.web import server
from tests.browser import command, fits, key, open_page, running, seat, tap
from tests.playing import HOSTILE
from tests.serving import Device, eventually, fetch

SMALLEST_BUTTON = """Math.min(...[...document.querySelectorAll('.bs button')]
    .filter(b => b.offsetParent).flatMap(b => [b.offsetWidth, b.offsetHeight]))"""


@pytest.fixture
def address():
    with command("serve") as address:
        yield address


def prompt(page):
    return page.locator(".bs-prompt b")


@pytest.mark.browser
def test_a_whole_game_with_a_reload_in_the_middle_and_its_recap(browser, address):
    page = open_page(browser, address, wait=".bs-pad")
    seat(page, HOSTILE)
    assert fits(page)
    page.get_by_text("Change the rules").click()
    tap(page, "Own list")
    page.get_by_label("Cards in each round").last.fill("8, 1")
    tap(page, "Start")
    for bid in (2, 2, 2, 1):
        key(page, bid)
    page.reload()
    expect(prompt(page)).to_contain_text(HOSTILE[4])
    assert fits(page)
    assert page.evaluate(SMALLEST_BUTTON) >= 44
    assert (
        page.locator(".bs-keys > :last-child").bounding_box()["y"] + 44
        < page.viewport_size["height"]
    )
    for value in (0, 0, 2, 2, 2, 1, 1, 0, *[0] * 11, 1):
        key(page, value)
    expect(page.locator(".bs-winner h2")).to_have_text("$x^2$ and _anna win")
    with page.expect_download() as download:
        tap(page, "Share the result")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert {urlsplit(url).hostname for url in page.requests if url.startswith("http")} == {
        "127.0.0.1"
    }


@pytest.mark.browser
@pytest.mark.slow
def test_a_page_from_before_a_restart_says_that_the_address_has_changed(browser):
    with command("serve") as address:
        page = open_page(browser, address, wait=".bs-pad")
    expect(page.locator(".bs-disconnected")).to_be_visible()
    port = str(urlsplit(address).port)
    with running("-m", "boerenstats", "serve", "--no-browser", "--port", port):
        expect(page.locator("p[lang=en]")).to_contain_text("The address has changed")
        expect(page.locator("p[lang=nl]")).to_contain_text("Het adres is veranderd")


@pytest.mark.slow
def test_a_killed_server_loses_no_answered_tap_and_leaves_no_worker():
    game = bs.Club().new_game(["Anna", "Bram", "Cas"], bs.Rules(schedule=[1] * 30))
    before = set(psutil.Process().children())
    with command("serve") as address:
        (process,) = set(psutil.Process().children()) - before
        workers, device = process.children(), Device(address)
        for _ in range(7):
            device.key()
        device.begin_tap("enter", {"value": 0})
        process.kill()
        with suppress(EOFError, OSError, WebSocketException):
            device.until(lambda: device.page["answered"] == 8)
    game.refresh()
    assert ledger_of(game).revision >= device.page["answered"] >= 7
    assert workers and eventually(lambda: all(map(has_ended, workers)))


@pytest.mark.slow
def test_an_idle_connection_is_closed_and_an_idle_page_is_not(address):
    bs.Club().new_game(["Anna", "Bram", "Cas"])
    device, parts = Device(address), urlsplit(address)
    with socket.create_connection((parts.hostname, parts.port), timeout=60) as idle:
        assert idle.recv(1) == b""
    device.key()
    assert device.page["answered"] == 1


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.slow
def test_the_terminal_shows_the_token_only_in_the_address(capsys):
    with pytest.raises(EOFError), command("serve") as address:
        token = address.rpartition("=")[2]
        for path in ("/nowhere", "/socket", "/watch"):
            assert fetch(address.replace("/?", f"{path}?")).status in (400, 403, 404)
        raise EOFError  # on which the log is printed
    assert capsys.readouterr().out.count(token) == 1


@pytest.fixture
def start(monkeypatch, capsys, tmp_path):
    """Run `serve` up to its server. Gives the port, the token, and what was printed."""
    started = []

    def run_server(links, *, port, ready, **_):
        ready()
        started.append((port, links.token, capsys.readouterr().out))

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

    def run_server(links, *, host, ready, **_):
        started.append((host, links.token))
        ready()

    monkeypatch.setattr("boerenstats.web.server.run_server", run_server)
    monkeypatch.setattr(serve.listening, "choose_port", lambda *_: 8866)
    monkeypatch.setattr(serve, "own_addresses", lambda: ["laptop.example", "other.example"])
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
    assert f"\n  http://other.example:8866/?token={second}\n" in printed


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


def on_a_machine(monkeypatch, addresses, routed):
    """Its adapters, and a stand-in for the socket that asks for the default route."""
    adapters = {a: [SimpleNamespace(family=socket.AF_INET, address=a)] for a in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, MagicMock()))
    sockets = MagicMock(AF_INET=socket.AF_INET)
    probe = sockets.socket.return_value.__enter__.return_value
    sockets.socket.return_value.__exit__.return_value = False
    probe.getsockname.return_value = routed, 0
    probe.connect.side_effect = None if routed else OSError("unreachable")
    monkeypatch.setattr(serve, "socket", sockets)
    return probe


def test_the_default_route_comes_before_a_virtual_adapter_and_nothing_is_sent(monkeypatch):
    adapters = ["127.0.0.1", "172.17.0.1", "192.168.56.1", "10.0.0.7"]
    probe = on_a_machine(monkeypatch, adapters, routed="10.0.0.7")
    assert serve.own_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    on_a_machine(monkeypatch, adapters, routed=None)
    assert serve.own_addresses()[0] == "192.168.56.1"
    on_a_machine(monkeypatch, ["127.0.0.1"], routed=None)
    with pytest.raises(bs.BoerenstatsError, match="no network"):
        serve.own_addresses()


def test_the_language_flag_reaches_the_server_from_either_side_of_the_command(monkeypatch):
    given = []
    monkeypatch.setattr(server, "run_server", lambda *_, language, **__: given.append(language))
    monkeypatch.setattr(os, "environ", os.environ.copy())
    for line in ("serve", "serve --language nl", "--language nl serve"):
        main([*line.split(), "--port", "0"])
    assert given == [None, "nl", "nl"]
