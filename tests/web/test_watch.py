"""The link with which the table watches, and all that its token cannot do."""

import gc
import json
import re
from urllib.parse import urlsplit

import pytest
from websocket import create_connection

import boerenstats as bs
from boerenstats.club import queries
from boerenstats.web import handlers
from boerenstats.web.visit import TABS, Visit
from boerenstats.widgets import cardroom, competition, explorer, importer, sharer  # noqa: F401
from tests.playing import play_out
from tests.serving import TOKEN, Device, fetch, served, start_of

pytestmark = pytest.mark.usefixtures("without_insights")


def every_action():
    methods = (thing for thing in gc.get_objects() if type(thing) is type(every_action))
    return {method.__name__.lstrip("_") for method in methods if "needs_moment" in vars(method)}


def test_the_pad_gives_a_link_that_is_pushed_each_tap_and_follows_a_rematch(server, game):
    pad = Device(server.address)
    pad.tap("invite")
    assert "--lan" in pad.text and "bs-invitation" not in pad.page["body"]
    link = re.search(r"http://\S+", pad.text)[0]
    assert TOKEN not in link + fetch(link).text
    watcher = Device(link)
    pad.tap("back"), pad.tap("enter", {"value": 2})
    watcher.until(lambda: "2 of 3 bid" in watcher.text)
    for _ in range(11):
        pad.key()
    watcher.until(lambda: "win" in watcher.text)
    assert "bs-sheet" in watcher.slots["sheet"]

    bs.Club().new_game(["Anna", "Bram", "Cas", "Stranger"])
    bs.Club().new_game(["Anna", "Daan"], date="2020-01-01")
    assert "win" in Device(link).text
    bs.Club().delete(bs.Club().games()["game"].iloc[-1])
    pad.tap("rematch", {"game": game.id})
    watcher.until(lambda: "Round 1" in watcher.text)
    assert (
        watcher.page["place"] == Device(link).page["place"] == {"game": pad.page["place"]["game"]}
    )


def test_a_watcher_goes_through_rematches_but_not_to_a_tournament(game):
    club = bs.Club()
    second = play_out(queries.rematch(club, play_out(game)))
    third = play_out(queries.rematch(club, second))
    play_out(club.new_tournament("Cup", game.players, game.rules, sessions=1).game(1))
    assert queries.latest_rematch(club, game).id == third.id


def test_on_the_home_network_the_link_has_a_qr_code(game):
    with served(name="laptop.example", others=["http://10.0.0.7:1/?token=x"]) as server:
        pad = Device(server.address)
        pad.tap("invite")
        assert "bs-invitation" in pad.page["body"] and "http://laptop.example:" in pad.text
        foot = fetch(server.address).text.partition("<footer")[2]
        assert re.search(r"(?s)<details open>.*<svg.*laptop\.example.*10\.0\.0\.7", foot)
        watched = fetch(server.site.links.to_watch(game.id).replace("laptop.example", "127.0.0.1"))
        assert TOKEN not in watched.text and "10.0.0.7" not in watched.text


def test_no_action_download_or_upload_gets_past_the_server(server, game, monkeypatch):
    monkeypatch.setattr(handlers, "TAPS_A_SECOND", 10_000)
    game.record([1, 1, 0], [1, 2, 0])
    actions, before = every_action(), bs.Club().path.read_bytes()
    assert {"enter", "undo", "delete", "recap", "export", "save", "take", "restore"} <= actions
    watcher, reached = Device(server.site.links.to_watch(game.id)), []
    monkeypatch.setattr(Visit, "_take", lambda _, message, __: reached.append(message))
    for action in actions:
        watcher.begin_tap(action, {"game": game.id})
    watcher.send(place={"game": game.id}), watcher.send(visit={"page": "games"})
    watcher.socket.send_binary(b'{"file": "a.csv", "index": 0, "offset": 0}\n1')
    watcher.ping()
    scorer = Device(server.address)  # whose tap does get past
    scorer.send(do="undo"), scorer.ping()
    for page in server.site.pages.values():
        page.visit._thread.submit(int).result()
    assert [message["do"] for message in reached] == ["undo"]
    assert (watcher.files, bs.Club().path.read_bytes()) == ({}, before)


def test_its_token_opens_no_tab_no_other_game_and_no_other_pages_socket(server, game):
    other = bs.Club().new_game(["Daan", "Els"])
    token = server.site.links.watch_token(game.id)
    refused = [f"/?game={game.id}&tab={tab}&" for tab in TABS]
    for start in (*refused, "/?", "/watch?", f"/watch?game={other.id}&"):
        assert fetch(f"{server.origin}{start}token={token}").status == 403
    twice = fetch(f"{server.origin}/watch?game={other.id}&game={game.id}&token={token}&tab=import")
    assert "Anna" in twice.text and "Daan" not in twice.text
    for address in (server.address, server.site.links.to_watch(other.id)):
        query = f"game={game.id}&token={token}&page={start_of(address)['page']}"
        socket = create_connection(f"ws://{urlsplit(server.origin).netloc}/socket?{query}", 60)
        assert socket.recv() == ""


def test_a_deleted_game_is_not_shown(server, game):
    bs.Club().delete(game.id)
    start = start_of(server.site.links.to_watch(game.id))
    assert "was deleted" in json.dumps(start) and "Anna" not in json.dumps(start)
