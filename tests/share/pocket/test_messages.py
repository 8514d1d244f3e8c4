"""The pocket pad's messages, on their way into a club."""

import datetime as dt
from itertools import permutations
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import boerenstats as bs
from boerenstats.cli import main
from boerenstats.copies.pocket_line import DIGITS, LINE, PRIME, LineError, Sent
from tests.pocket import ASIDE, BEGUN, FINAL, FIRST, LAST, SECOND, UNUSUAL
from tests.screens import User

pytestmark = pytest.mark.filterwarnings("error::boerenstats.BoerenstatsWarning")
ID = "0123abcdfedc4567"
STAMPS = ["19-01-2026 21:{:02} - Anna: ", "[19/01/2026, 21:{:02}:07] Anna: "]


def chat(*messages, stamp=STAMPS[0]):
    return "\r\n".join(stamp.format(at) + message for at, message in enumerate(messages))


def totals(rounds):
    return rounds.groupby("player")["points"].sum().to_dict()


def test_format_1_keeps_its_meaning():
    rounds = bs.read(LAST)
    assert totals(rounds) == FINAL and rounds["finished"].all()
    assert rounds["bid"].tolist() == [1, 0, 0, 0, 2, 1, 1, 1, 2]
    assert rounds["tricks"].tolist() == [1, 0, 0, 0, 2, 0, 1, 0, 2]
    assert rounds.query("dealer")["player"].tolist() == ["Zoë", "Anna", "Bram"]
    assert rounds.loc[0, ["game", "trump"]].tolist() == [ID, "hearts"]
    club = bs.Club()
    game = club.game(*club.add(UNUSUAL))
    assert game.rules == bs.Rules(
        "10+b^2+x / -x / zero 10+cards+x / missed zero -d(d+1)/2 / overbid -players"
        " / double spades",
        *("down-up", 3, 2, 2),
        **dict.fromkeys(("odd_only", "no_trump_middle", "forehead", "whole_deck"), True),
        largest_times=2,
        misdeal_penalty=7,
        trumps=["spades", "hearts"],
        deck=32,
        void_tricks=1,
        dealer_first=True,
        tie_break="made",
    )
    expected = {"'t Hart": 36 - 3, "<b>Cas</b>": 22 + 11, "李 🃏": 26 - 3, "Els": 26 + 6}
    assert game.totals.to_dict() == expected
    assert (game.date, game.finished, len(game.players)) == (dt.date(2026, 1, 10), False, 3)


@pytest.mark.parametrize("name", ["_chat.txt", "WhatsApp-chat met De Kaartclub.txt"])
def test_a_chat_is_read_from_the_zip_file_that_a_phone_exports(name):
    with ZipFile("chat.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("00000012-PHOTO.jpg", b"\xff\xd8\xff")
        archive.writestr(name, chat(LAST, FIRST, stamp=STAMPS[1]))
    assert totals(bs.read("chat.zip")) == FINAL


def test_a_line_that_is_cut_or_changed_anywhere_is_refused():
    line = LINE.search(LAST)[0]
    spoilt = {line[:at] + sign + line[at + 1 :] for at in range(6, len(line)) for sign in "07Az"}
    spoilt |= {line[:at] + end for at in range(6, len(line)) for end in ("", line[at + 1 :])}
    for other in spoilt - {line} | {line + "0"}:
        with pytest.raises(LineError, match="cut short or changed"):
            Sent.of(other)
    with pytest.raises(bs.SheetError, match="Line 7: The game's code is cut short"):
        bs.read(LAST[:-9])
    with pytest.raises(bs.SheetError, match="newer boerenstats"):
        bs.read(LAST.replace("bspad1", "bspad2"))
    with pytest.raises(bs.SheetError, match="No round is complete"):
        bs.read(BEGUN)


def test_a_made_up_line_with_a_right_check_is_a_game_or_is_refused():
    digits = LINE.search(SECOND)[0][6:]
    bits = sum(DIGITS.index(digit) * 62**at for at, digit in enumerate(digits[::-1])) // PRIME
    read = []
    for at in range(bits.bit_length() - 1):
        number = (bits ^ 1 << at) * PRIME + 1
        line = "".join(DIGITS[number // 62**n % 62] for n in range(len(digits)))[::-1]
        try:
            read.append(Sent.of(f"bspad1{line}").facts.totals)
        except LineError:
            continue
    assert 100 < len(read) < bits.bit_length() - 100


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_chat_gives_each_game_once_beside_its_other_results(stamp):
    typed = "Uitslag:\n1. Anna 96\n2. Bram 41\n3. Cas -8"
    edited = SECOND.replace("\n\n", "\nWhat a night\n") + " <This message was edited>"
    messages = BEGUN, LAST, "Well done!", FIRST, typed, LAST.split()[-1], edited, UNUSUAL
    games = [totals(rows) for _, rows in bs.read(chat(*messages, stamp=stamp)).groupby("game")]
    assert len(games) == 3 and FINAL in games and {"Anna": 96, "Bram": 41, "Cas": -8} in games


def test_a_damaged_message_is_named_and_its_standings_are_no_game():
    with pytest.warns(bs.SheetWarning, match="Line 14: .* cut short"):
        assert totals(bs.read(chat(SECOND, LAST[:-1]))) == {"Anna": 22, "Bram": 24, "Zoë": 8}


@pytest.mark.parametrize("order", [*permutations([FIRST, SECOND, LAST])], ids=range(6))
def test_messages_may_arrive_in_any_order(order):
    club = bs.Club()
    assert [club.add(message) for message in order] == [[ID], [], []]
    assert totals(club.rounds()) == totals(bs.read(order)) == FINAL


def test_a_game_under_way_can_be_finished_at_home_and_then_stays():
    club = bs.Club()
    club.add(bs.read(FIRST), label="pub")
    game = club.game(ID)
    assert (game.upcoming, game.turn, game.label) == ([2, 3], ("Zoë", "bid"), "pub")
    game.finish()
    club.add(FIRST)
    with pytest.warns(bs.BoerenstatsWarning, match="kept its own"):
        club.add(LAST)
    assert totals(club.rounds()) == {"Anna": 12, "Bram": 10, "Zoë": -2}
    with pytest.warns(bs.BoerenstatsWarning, match="has replaced"):
        club.add(LAST, replace=True)
    assert totals(club.rounds()) == FINAL


def test_later_rounds_arrive_and_what_was_changed_at_home_stays():
    club = bs.Club()
    game = club.game(*club.add(SECOND))
    game.amend(2, bids={"Zoë": 0})
    game.adjust("Anna", 5)
    game.edit(date="2026-01-08", note="In the pub", scoring="10+2t / -3d")
    club.rename("Bram", "Abraham")
    club.export("club.json")
    for own in (club, bs.Club.from_export("club.json", to="other/club.db")):
        for _ in range(2):
            own.add(chat(FIRST, SECOND, LAST))
            assert totals(own.rounds()) == {"Anna": 34 + 5, "Abraham": 18 - 1, "Zoë": 22 + 12}
        assert (own.game(ID).date.day, own.game(ID).note) == (8, "In the pub")


def test_a_round_that_both_have_corrected_is_left_to_the_user():
    club = bs.Club()
    club.game(*club.add(FIRST)).amend(1, bids={"Bram": 1})
    with pytest.warns(bs.BoerenstatsWarning, match="Bram bid 0 instead of 1"):
        club.add(LAST)
    assert totals(club.rounds()) == {"Anna": 12, "Bram": -2, "Zoë": -2}


def test_a_message_that_was_undone_and_a_game_that_was_deleted_do_not_come_back():
    club = bs.Club()
    club.add(SECOND), club.add(LAST)
    club.game(ID).undo()
    club.add(LAST)
    assert club.game(ID).upcoming == [3]
    club.delete(ID)
    with pytest.warns(bs.BoerenstatsWarning, match="deleted"):
        club.add(LAST)
    assert club.games().empty


def test_where_two_phones_went_on_the_furthest_counts_and_the_other_is_named():
    club = bs.Club()
    with pytest.warns(bs.SheetWarning, match="Two phones .* Zoë bid 1 instead of 0"):
        club.add(chat(FIRST, LAST, ASIDE))
    with pytest.warns(bs.BoerenstatsWarning, match="kept its own"):
        club.add(ASIDE)
    assert totals(club.rounds()) == FINAL


def test_rows_that_were_changed_after_reading_are_what_the_club_gets():
    club, rounds = bs.Club(), bs.read(LAST)
    club.add(rounds.replace({"player": {"Zoë": "Zoe"}}))
    assert club.players() == ["Anna", "Bram", "Zoe"]


def test_the_command_and_the_form_take_a_chat_and_then_a_later_message(capsys):
    club = bs.Club()
    season = club.new_season("2026", bs.Scheme([3, 2, 1]), since="2026", until="2026")
    Path("chat.txt").write_text(chat(FIRST, "Who has the cards?", SECOND), "utf-8")
    assert main(["import", "chat.txt"]) == 0
    assert "Added 1 game." in capsys.readouterr().out
    user = User(bs.Importer(club))
    user.fill(pasted=LAST)
    user.tap("Read what was pasted")
    user.tap(css=".bs-primary")
    assert season.standings["points"].to_dict() == {"Anna": 3, "Zoë": 2, "Bram": 1}
    assert club.add("chat.txt") == club.add(LAST.split()[-1]) == []
