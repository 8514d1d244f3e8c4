"""What the server refuses, and its limits."""

import json
import logging
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websocket import WebSocketBadStatusException, create_connection

from boerenstats.web import handlers, site, visit
from tests.serving import TOKEN, Device, eventually, fetch, start_of

pytestmark = pytest.mark.usefixtures("without_insights")


def socket_to(server, query, **options):
    return create_connection(f"ws://{urlsplit(server.origin).netloc}/socket?{query}", 60, **options)


@pytest.mark.parametrize("query", ["", "token=", "token=wrong", "token=%ff%00", "game=1&token=é"])
def test_without_the_token_there_is_only_the_page_that_says_so(server, game, query):
    query = query.replace("é", "%C3%A9")
    for path in ("/", "/watch", "/page.js", "/socket", "/club.db"):
        for method in ("GET", "POST"):
            answer = fetch(f"{server.origin}{path}?{query}", method)
            assert answer.status == 403
            assert "Scan the QR code" in answer.text and "Scan de QR-code" in answer.text
    with pytest.raises(WebSocketBadStatusException, match="403"):
        socket_to(server, query)
    assert server.site.pages == {}


def test_a_mistyped_address_is_never_a_500_and_logs_no_fault(server, game, caplog):
    addresses = [
        *("tab=nowhere", "page=nowhere", "game=nothing", "page=%ff", "page=backups"),
        *(f"game={game.id}&page=correction&round={n}" for n in ("x", "", "99")),
        f"game={game.id}&page=menu&section=x",
        *(
            "tab=compete&competition=x&table=y",
            "tab=compete&page=board",
            "tab=import&page=uploaded",
        ),
        *("tab=play&game=x", "tab=play&game=pusoy&number=x", "tab=play&game=pusoy&number=9&page=x"),
    ]
    for address in addresses:
        assert fetch(f"{server.address}&{address}").status == 200
    assert fetch(f"{server.origin}/nowhere?token={TOKEN}").status == 404
    assert fetch(server.address, "POST").status == 405
    assert caplog.text == ""


def test_a_socket_from_another_origin_is_refused_and_a_page_has_one_socket(server):
    start = start_of(server.address)
    query = f"{start['access']}&page={start['page']}"
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(WebSocketBadStatusException, match="403"):
            socket_to(server, query, origin=origin)
    first = socket_to(server, query)
    assert socket_to(server, query).recv() == ""
    first.send(json.dumps({"ping": 0}))
    assert "pong" in first.recv()


def test_the_token_stays_out_of_logs_and_referrers_and_no_script_is_inline(server, caplog):
    caplog.set_level(logging.DEBUG)
    for path in ("/", "/nowhere", "/socket", "/watch", "/page.js"):
        answer = fetch(f"{server.origin}{path}?token={TOKEN}")
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        policy = dict(
            p.split(" ", 1) for p in answer.headers["Content-Security-Policy"].split("; ")
        )
        assert (policy["default-src"], policy["script-src"]) == ("'none'", "'self'")
    assert answer.headers.get_content_type() == "text/javascript"
    assert TOKEN not in caplog.text


def test_a_message_that_is_too_large_or_no_message_ends_only_its_own_page(
    server, game, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("boerenstats"), "handlers", [])  # faults are meant
    other = Device(server.address)
    for message in ('"' + "x" * handlers.LARGEST_MESSAGE + '"', "{", "[]", '{"visit": 3, "do": 1}'):
        device = Device(server.address)
        with pytest.raises((EOFError, OSError)):
            device.socket.send(message)
            device.send(file="a.csv")  # which lacks the rest
            device.until(lambda: False)
    other.key()
    assert "Bram bids" in other.text


def test_an_upload_comes_in_parts_and_has_a_limit(server, monkeypatch):
    monkeypatch.setattr("boerenstats.widgets.screen.screen.LARGEST_UPLOAD", 2_000_000)
    device = Device(f"{server.address}&tab=import")
    device.upload("large.csv", bytes(2_000_001))
    assert "more than 2 MB" in device.text
    device.upload("game.csv", b"cards,Anna,Bram\n1,1/1=12,1/0=-2")
    assert "Add 1 game" in device.text


def test_taps_beyond_the_limit_wait_their_turn_and_none_is_lost(server, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(handlers, "time", SimpleNamespace(monotonic=lambda: 100.0))
    monkeypatch.setattr(handlers, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(handlers, "TAPS_A_SECOND", 4)
    device = Device(server.address)
    for name in "ABCDEF":
        device.begin_tap("toggle", {"player": name})
    device.until(lambda: device.page["answered"] == 6)
    assert (waits, device.page["place"]["seats"]) == ([0.25, 0.5], list("ABCDEF"))


def test_a_page_too_many_is_refused_and_evicts_none(server, game, monkeypatch):
    monkeypatch.setattr(site, "MOST_PAGES", 2)
    watch = server.site.links.to_watch(game.id)
    devices = [Device(address) for address in (watch, watch, server.address, server.address)]
    for address in (watch, server.address):
        answer = fetch(address)
        assert (answer.status, "Too many pages" in answer.text) == (503, True)
    for device in devices:
        device.ping()
    devices[-1].socket.close()
    eventually(lambda: fetch(server.address).status == 200)


def test_a_page_that_never_opens_its_socket_is_forgotten(server, monkeypatch):
    monkeypatch.setattr(site, "_CLAIM_SECONDS", 0.01)
    fetch(server.address)
    eventually(lambda: not server.site.pages)


def test_a_form_that_cannot_be_made_says_why_and_harms_no_other(server, game, monkeypatch):
    monkeypatch.setitem(visit.TABS, "analyse", lambda language: game.enter(99))
    device, answer = Device(server.address), fetch(f"{server.address}&tab=analyse")
    assert answer.status == 200 and re.search(r'bs-error">[^<]*99', answer.text)
    device.key()
    assert "Bram bids" in device.text
