"""Pages without a browser: the first response, addresses, languages, pushes and workers."""

from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup

import boerenstats as bs
from boerenstats.web.worker import Worker
from boerenstats.widgets.reading import rounds_of
from tests.playing import NAMES, play_out
from tests.serving import Device, eventually, fetch, served


@pytest.mark.usefixtures("without_insights")
def test_the_first_response_holds_the_keypad_and_the_standings(server, game):
    main = BeautifulSoup(fetch(server.address).text, "html.parser").main
    assert [key.text for key in main.select(".bs-keys button")] == list("0123")
    assert [name.text.strip() for name in main.select(".bs-standings tbody th")] == game.players


@pytest.mark.usefixtures("without_insights")
def test_a_tap_is_pushed_to_its_game_and_to_the_lists_and_a_late_one_is_dropped(server, game):
    first, second = Device(server.address), Device(server.address)
    games, earlier = Device(f"{server.address}&page=games"), second.page["moment"]
    first.tap("enter", {"value": 1})
    second.until(lambda: "Bram bids" in second.text)
    games.until(lambda: games.page["serial"] > 2)
    second.tap("enter", {"value": 2}, moment=earlier)
    assert "Bram bids" in second.text and "earlier screen" in second.text


@pytest.mark.usefixtures("without_insights")
def test_each_screen_opens_from_its_address(server, game):
    game.record([1, 1, 0], [1, 2, 0])
    cup = bs.Club().new_tournament("Cup", NAMES[:3], sessions=1).id
    walks = {
        f"game={game.id}": [
            *(("more", {}), ("unfold", {"section": "adjust"}), ("back", {})),
            *(("correct", {"number": 1}), ("back", {}), ("invite", {}), ("games", {})),
            *(("open_club", {}), ("choose", {"player": "Anna"})),
            *(("backups", {}), ("conflicts", {}), ("games", {}), ("new_game", {})),
        ],
        "tab=compete": [
            *(("go", {"to": "season_setup"}), ("enter", {"competition": cup})),
            *(("go", {"to": "board"}), ("go", {"to": "organiser"})),
            *(("table", {"session": 1, "table": 1}), ("more", {})),
            ("table", {"session": 1, "table": 1, "paper": True}),
        ],
        "tab=import": [("type_in", {}), ("back", {}), ("type_totals", {})],
    }
    for first, taps in walks.items():
        device, tab = Device(f"{server.address}&{first}"), first if "tab" in first else ""
        for tap in taps:
            before = device.page["address"]
            device.tap(*tap)
            address = device.page["address"]
            other = Device(f"{server.address}&{tab}&{urlencode(address)}")
            assert (other.page["address"], other.text) == (
                address,
                device.text,
            ) and address != before
            other.socket.close()


@pytest.mark.usefixtures("without_insights")
def test_each_device_has_its_own_language(server, game):
    dutch = Device(server.address, Accept_Language="fy,nl-BE;q=0.9,en;q=0.8")
    french = Device(server.address, Accept_Language="fr")
    switched = Device(server.address, Accept_Language="nl", Cookie="boerenstats-language=en")
    dutch.key()
    for device in (french, switched):
        device.until(lambda device=device: "Bram bids" in device.text)
    assert "Bram biedt" in dutch.text
    with served(language="nl") as flagged:
        assert "Bram biedt" in Device(flagged.address, Accept_Language="en").text


def test_the_club_is_read_once_for_all_and_again_after_any_change(game, monkeypatch):
    club, reads, read = bs.Club(), [], bs.Club.rounds
    monkeypatch.setattr(bs.Club, "rounds", lambda club: reads.append(1) or read(club))
    changes = [
        lambda: play_out(game),
        lambda: club.rename("Anna", "Anne"),
        lambda: club.recolor("Bram", "#008080"),
        lambda: club.new_season("Winter"),
        lambda: club.delete(game.id),
    ]
    for number, change in enumerate(changes, 1):
        change()
        assert rounds_of(club).equals(read(club)) and rounds_of(bs.Club()).equals(read(club))
        assert len(reads) == number


@pytest.mark.slow
def test_heavy_work_is_done_in_a_worker_whose_death_stops_no_scoring(game):
    play_out(game)
    worker = Worker("sharer", "importer")
    try:
        with served(workers={"score": worker, "import": worker}) as server:
            pad, importer = Device(server.address), Device(f"{server.address}&tab=import")
            pad.until(lambda: "<svg" in pad.slots.get("progression", ""))
            cup = bs.Club().new_tournament("Cup", NAMES[:3], game.rules, sessions=1)
            play_out(cup.game(1))
            compete = Device(f"{server.address}&tab=compete&competition={cup.id}")
            compete.tap("review")
            assert compete.files["boerenbridge-review.png"].startswith(b"\x89PNG")
            compete.until(lambda: "race" in compete.slots)
            assert "<svg" in compete.slots["race"]
            compete.socket.close()
            importer.tap("export", {"suffix": ".csv"})
            assert b"Anna" in next(iter(importer.files.values()))

            worker._process._process.kill()
            with pytest.raises(EOFError):
                importer.until(lambda: False)
            eventually(lambda: len(server.site.pages) == 1)
            pad.tap("recap")
            assert next(iter(pad.files.values())).startswith(b"\x89PNG")
            pad.tap("rematch", {"game": game.id}), pad.key()
            assert "Anna" in Device(f"{server.address}&tab=import").text
    finally:
        worker.stop()
