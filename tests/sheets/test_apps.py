"""The saves of other scorekeeping apps."""

import json
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from tests.real import real

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")


def escalier():
    """Cas starts at 20 and sits out round 1. Dag has a penalty, and round 3 was skipped."""

    def hand(number, dealer, opens, *lines, status="played"):
        keys = ("player", "bid", "tricks", "adjustment", "points")
        results = [dict(zip(keys, line, strict=True), satOut=line[1] is None) for line in lines]
        about = {"number": number, "cards": number, "dealer": dealer, "opens": opens}
        return about | {"status": status, "results": results}

    scoring = {"ptsBid": 10, "ptsTrick": 3, "ptsMiss": 4}
    seats = [("Cas", 3, 20, 33), ("Anna", 1, 0, 9), ("Dag", 2, 0, 1)]
    out = ("Cas", None, None, 0, 0)
    second = ("Cas", 1, 1, 0, 13), ("Anna", 0, 1, 0, -4), ("Dag", 0, 0, -5, 5)
    return {
        "app": "L'Escalier",
        "game": {
            "name": "Kerst",
            "created": "2025-12-25T11:00:00Z",
            "finished": True,
            "scoring": scoring,
        },
        "players": [dict(zip(("name", "seat", "carryIn", "total"), s, strict=True)) for s in seats],
        "rounds": [
            hand(1, "Anna", "Dag", ("Anna", 1, 1, 0, 13), ("Dag", 1, 0, 0, -4), out),
            hand(2, "Dag", "Cas", *second),
            hand(3, "Cas", "Anna", status="skipped"),
        ],
    }


def oh_hell(day="2025-12-25", stake=10):
    """Cas joins in round 2, with a credit of 7."""
    made, missed = {"gotSet": False, "score": 11 + stake}, {"gotSet": True, "score": -stake}
    first = [{"bid": 1} | made, {"bid": 1} | missed, {"participating": False, "score": 7}]
    second = [{"bid": 2} | missed, {"bid": 1} | made, {"bid": 1} | made]
    totals = {"Anna": 11, "Bram": 11, "Cas": 18 + stake}
    return {
        "createdAt": f"{day}T11:00:00.000Z",
        "players": [{"name": name, "score": total} for name, total in totals.items()],
        "rounds": [
            {
                "handSize": 1,
                "dealerIndex": 1,
                "trumpSuit": "♥️",
                "playerData": first,
                "scored": True,
            },
            {
                "handSize": 2,
                "dealerIndex": 2,
                "trumpSuit": "",
                "playerData": second,
                "scored": True,
            },
        ],
    }


def saved(plain):
    return json.dumps(plain).encode()


def rows(plain, columns):
    frame = bs.read(saved(plain))[columns.split()].astype(object)
    return frame.where(frame.notna(), None).to_numpy().tolist()


def messages(plain):
    return bs.check(saved(plain))["message"].tolist()


def test_escalier_with_a_starting_score_a_penalty_and_someone_sitting_out():
    assert rows(escalier(), "round player position dealer bid tricks adjustment total") == [
        [1, "Anna", 2, True, 1, 1, 0, 13],
        [1, "Dag", 1, False, 1, 0, 0, -4],
        [2, "Anna", 2, False, 0, 1, 0, 9],
        [2, "Dag", 3, True, 0, 0, -5, 1],
        [2, "Cas", 1, False, 1, 1, 20, 33],
    ]
    about = [pd.Timestamp("2025-12-25"), "Kerst", "made 10+3t / missed -4d", True]
    assert (rows(escalier(), "date label scoring finished")[0], messages(escalier())) == (about, [])


def test_oh_hell_with_trump_and_a_late_joiner():
    assert rows(oh_hell(), "round trump player position dealer bid tricks hit total") == [
        [1, "hearts", "Anna", 1, False, 1, 1, True, 21],
        [1, "hearts", "Bram", 2, True, 1, None, False, -10],
        [2, None, "Anna", 1, False, 2, None, False, 11],
        [2, None, "Bram", 2, False, 1, 1, True, 11],
        [2, None, "Cas", 3, True, 1, 1, True, 28],
    ]
    assert messages(oh_hell()) == []


def test_a_final_total_that_the_rounds_contradict_is_a_finding_also_without_a_round():
    plain = oh_hell()
    plain["players"][0]["score"] = 12
    plain["players"].append({"name": "Daan", "score": 5})
    assert [message.split(". ")[0] for message in messages(plain)] == [
        "The final total of Anna is 12, but the rounds add up to 11",
        "The final total of Daan is 5, but the rounds add up to 0",
    ]


def test_a_save_is_checked_as_a_sheet_is():
    plain, other = escalier(), oh_hell()
    plain["rounds"][0]["results"][1]["tricks"] = 1
    other["rounds"][0]["playerData"][1]["gotSet"] = False
    assert "Round 1: the tricks add up to 2" in messages(plain)[0]
    assert "Round 1" in messages(other)[0]


def test_a_round_that_was_played_and_does_not_count_is_named():
    plain, other = escalier(), oh_hell()
    plain["rounds"][0]["status"], other["rounds"][0]["scored"] = "Played", False
    for save in (plain, other):
        assert "Round 1 is not marked as played, and was left out." in messages(save)


def test_an_escaped_name_is_no_matter_of_encoding():
    plain = oh_hell()
    plain["players"][0]["name"] = "Наташа 🂡 Íàòà"
    assert (rows(plain, "player")[0], messages(plain)) == (["Наташа 🂡 Íàòà"], [])


def test_a_save_from_halfway_is_unfinished():
    early, club = oh_hell(), bs.Club()
    early["rounds"][1]["scored"] = False
    early["players"] = [{"name": n, "score": s} for n, s in (("Anna", 21), ("Bram", -10))]
    early["rounds"][0]["playerData"].pop()
    assert "saved before its end" in messages(early)[0]
    club.add(bs.read(saved(early)))
    assert club.games()[["rounds", "finished"]].to_numpy().tolist() == [[1, False]]


def test_escalier_is_over_when_no_round_is_left_whatever_its_button_says():
    plain = escalier()
    plain["game"]["finished"] = False
    assert (rows(plain, "finished")[0], messages(plain)) == ([True], [])
    plain["rounds"][2]["status"] = "pending"
    assert rows(plain, "finished")[0] == [False]


def test_escalier_gives_a_miss_its_tricks_if_it_is_strict():
    plain = escalier()
    plain["game"]["scoring"]["strict"] = True
    plain["rounds"][1]["results"][1]["points"], plain["players"][1]["total"] = -1, 12
    assert (rows(plain, "total")[2], messages(plain)) == ([12], [])


@pytest.mark.parametrize("separator", [",", ";"])
def test_escaliers_csv_in_any_language_is_the_game_of_its_json(separator):
    lines = [
        "Ronda,Cartas,Estado,Reparte,Sale,Jugador,Apuesta,Bazas,Ajuste,Puntos,Acumulado",
        "1,1,played,Anna,Dag,Anna,1,1,0,13,13",
        "1,1,played,Anna,Dag,Dag,1,0,0,-4,-4",
        "1,1,sat_out,Anna,Dag,Cas,,,0,0,20",
        "2,2,played,Dag,Cas,Anna,0,1,0,-4,9",
        "2,2,played,Dag,Cas,Dag,0,0,-5,5,1",
        "2,2,played,Dag,Cas,Cas,1,1,0,13,33",
        "3,3,skipped,Cas,Anna,,,,,,",
    ]
    file = Path("escalier-2025-12-25.csv")
    file.write_text("\n".join(lines).replace(",", separator), "utf-8")
    read, right = (bs.read(source).drop(columns="label") for source in (file, saved(escalier())))
    pd.testing.assert_frame_equal(read, right)
    assert bs.check(file).empty


def test_oh_hell_is_finished_although_it_ends_with_a_round_that_nobody_touched():
    plain, line = oh_hell(), {"bid": 0, "gotSet": False, "score": 0, "confidence": "MAX"}
    plain["rounds"].append({"handSize": 3, "dealerIndex": 0, "playerData": [line] * 3})
    assert (rows(plain, "round finished")[-1], messages(plain)) == ([2, True], [])


def test_oh_hell_has_no_bidding_positions_in_a_round_in_which_someone_deferred():
    plain = oh_hell()
    plain["rounds"][1]["playerData"][0]["deferred"] = True
    assert rows(plain, "position") == [[1], [2], [None], [None], [None]]
    assert rows(plain, "dealer")[2:] == [[False], [False], [True]]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-20],
        lambda text: text[1:],
        lambda text: text.replace('"', "'"),
        lambda text: text.replace('"', ""),
        lambda text: text.replace('"', "“"),
        lambda text: text.replace(",", "", 1),
        lambda text: text.replace("{", "{ // saved\n", 1),
        lambda text: "[1, 2,\n3,]",
    ],
)
def test_json_with_a_slip_is_refused_as_json(spoil):
    with pytest.raises(bs.SheetError, match=r"This JSON has a slip in line \d+, at character \d"):
        bs.read(spoil(json.dumps(escalier(), indent=1)).encode())


def values_in(plain):
    for key, value in plain.items() if isinstance(plain, dict) else enumerate(plain):
        yield plain, key
        if isinstance(value, dict | list):
            yield from values_in(value)


@pytest.mark.parametrize("save", [escalier, oh_hell])
@pytest.mark.slow
def test_any_spoilt_value_is_refused_or_found_or_changes_no_total(save):
    plain = save()
    right = sorted(rows(plain, "total"))
    for (holder, key), bad in zip(list(values_in(plain)), cycle([None, "x", -1, []])):
        holder[key], was = bad, holder[key]
        with suppress(bs.SheetError):
            assert messages(plain) or sorted(rows(plain, "total")) == right, key
        holder[key] = was


def test_a_folder_of_saves_is_imported_in_one_go():
    Path("saves").mkdir()
    for number, day in enumerate(pd.date_range("2024-01-05", periods=10, freq="7D")):
        Path(f"saves/{number}.json").write_bytes(saved(oh_hell(day.date(), stake=number % 7)))
    Path("saves/index.json").write_text('[{"file": "0.json"}]', "utf-8")
    club = bs.Club()
    assert len(club.add(bs.read("saves"))) == 10
    assert bs.stats.dealing_cost(club.rounds()).loc["dealer", "rounds"] == 20


@pytest.mark.parametrize(
    "file",
    ["misread/escalier.json", "misread/history-got-set.json", "unsure/escalier-played-out.json"],
)
def test_the_saves_that_were_refused(file):
    path = real(f"games/{file}")
    expected = pd.read_csv(path.with_name("expected.csv")).query("file == @path.name")
    totals = bs.read(path).groupby("player")["total"].last().to_dict()
    assert totals == dict(zip(expected["player"], expected["total"], strict=True))
    assert bs.check(path).empty
