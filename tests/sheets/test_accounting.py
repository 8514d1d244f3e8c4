"""Every number in a sheet is used or reported: a result is right, has a finding, or is refused."""

import random
from contextlib import suppress

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.sheets import Options, files_of, read_files
from boerenstats.sheets.cells import vocabulary
from tests.real import real
from tests.sheets.inventing import (
    CONTENTS,
    RULES,
    STANDARD,
    WORDS,
    as_csv,
    as_xlsx,
    long_rows,
    play,
    wide_rows,
)
from tests.sheets.test_ways_of_writing import POINTS, across, by_player, long

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

HEADINGS = [*vocabulary._ROLE_OF_WORD, *vocabulary.MARKS, *vocabulary.TRUMPS, "nan", "out"]
AWKWARD = sorted({word.title() for word in HEADINGS if word.isalpha()})


def troubled(seed):
    """A game, and its sheet with an awkward name, a steady score, an unknown column or a blot."""
    rng = random.Random(seed)
    trouble = rng.choice(["name", "name", "steady", "column", "blot"])
    roles = rng.choice([("points",), ("total",)] if trouble == "steady" else CONTENTS)
    players = ["Ada", "Wout", "Lieke", "Sam"][: rng.randint(3, 4)]
    odd = rng.randrange(len(players))
    if trouble == "name":
        players[odd] = rng.choice(AWKWARD)
    rule = rng.choice(list(RULES)) if {"points", "total"} & set(roles) else STANDARD
    game = play(rng, rule, players, "2020-01-13")
    if trouble == "steady":
        each, theirs = rng.choice([0, 1, 10]), [n for n, p in game.lines if p == players[odd]]
        for count, number in enumerate(theirs, 1):
            game.lines[number, players[odd]] = {"points": each, "total": each * count}
    words = {role: choices[0] for role, choices in WORDS.items()}
    if is_long := rng.random() < 0.25:
        rows = long_rows(rng, [game], roles, words)
    else:
        rows = wide_rows(rng, game, roles, words)
    _disturb(rng, rows, trouble)
    if not is_long and rng.random() < 0.3:
        rows = list(zip(*rows, strict=True))
    return game, as_csv(rows)


def _disturb(rng, rows, trouble):
    numeric = [n for n, row in enumerate(rows) if any(str(cell)[:1].isdigit() for cell in row)]
    if trouble == "column":
        at, low = rng.choice([0, len(rows[0])]), rng.choice([0, 1900])
        for n, row in enumerate(rows):
            row.insert(at, low + rng.randint(1, 4) if n in numeric else "" if n else "Biertjes")
    if trouble == "blot":
        row = rows[rng.choice(numeric)]
        cells = [at for at, cell in enumerate(row) if str(cell)[-1:].isdigit()]
        row[rng.choice(cells)] = rng.choice(["#REF!", "1O", "2.5", "??"])


def is_accounted_for(seed):
    game, sheet = troubled(seed)
    with suppress(bs.SheetError):
        reading = read_files(files_of(sheet), Options())
        totals = reading.rounds.set_index(["round", "player"])["total"].to_dict()
        right = totals == {entry: line["total"] for entry, line in game.lines.items()}
        noticed = reading.findings or reading.questions
        return bool(noticed) or (right and reading.rounds["game"].nunique() == 1)
    return True


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 150), marks=pytest.mark.slow)])
def test_a_troubled_sheet_is_right_or_has_a_finding_or_is_refused(seeds):
    assert [seed for seed in seeds if not is_accounted_for(seed)] == []


def findings(sheet, **options):
    return read_files(files_of(sheet), Options.of(**options)).findings


def doubts(sheet):
    (question,) = read_files(files_of(sheet), Options()).questions
    return question.doubts


def test_unused_numbers_are_named_with_their_heading_and_all_their_cells():
    (found,) = findings("Cards,Ada,Bo,Plaats\n1,1/1,0/0,4\n2,1/1,0/1,2.5")
    assert found.cells == ("D2", "D3")
    assert "D2:D3 (Plaats)" in str(found.message.fields)


def test_a_column_of_row_sums_is_asked_about():
    sheet = "Round,Ada,Bo,Cas,Samen\n1,12,10,-2,20\n2,-2,12,-2,8\n3,14,10,10,34"
    assert list(by_player(bs.read(sheet, layout="proposed"), "points")) == ["Ada", "Bo", "Cas"]
    assert [doubt.cells for doubt in doubts(sheet)] == [("E2", "E3", "E4")]


def test_a_steady_player_is_not_the_sum_of_the_others():
    points = by_player(bs.read("Ada,Bo,Cas" + "\n14,-4,10" * 4), "points")
    assert points == {"Ada": [14] * 4, "Bo": [-4] * 4, "Cas": [10] * 4}


def test_what_a_user_skips_is_not_reported():
    sheet = long("round,player,chair,points", "{r},{n},{seat},{p}")
    assert len(findings(sheet)) == 1
    for columns in ({"chair": None}, ["round", "player", None, "points"], [None, "points"]):
        assert findings(sheet, columns=columns) == []


def test_what_a_layout_does_not_mention_is_reported():
    (found,) = findings("12,-2,7\n10,12,8", layout={"A": ("Ada", "points"), "B": ("Bo", "points")})
    assert found.cells == ("C1", "C2")


def test_numbers_beside_a_rounds_frame_are_reported():
    rounds = bs.read("Cards,Ada,Bo\n1,1/1=12,0/0=10")
    (found,) = findings(rounds.assign(note="fun", stake=[5, 10]))
    assert found.cells == ("Y2", "Y3")


def test_a_row_of_sums_under_a_rounds_frame_is_reported():
    rounds = bs.read("Cards,Ada,Bo\n1,1/1=12,0/0=10")
    sheet = rounds.to_csv(index=False) + "Total" + "," * list(rounds).index("points") + "22"
    assert [found.cells for found in findings(sheet)] == [("N4",)]


THREE = "Anna;Bram;Cas\n12;-2;10\n10;14;-4\n-2;10;16\n"
TWO = "Anna;Daan\n10;12\n-2;14\n12;10\n"


@pytest.mark.parametrize("sheet", [THREE + TWO, f"{THREE}\n{TWO}", f"{TWO}\n{THREE}"])
def test_a_game_of_two_keeps_its_names_beside_a_larger_one(sheet):
    last = bs.read(sheet).query("round == 3")
    assert sorted(zip(last["player"], last["total"], strict=True)) == [
        ("Anna", 20),
        ("Anna", 20),
        ("Bram", 22),
        ("Cas", 22),
        ("Daan", 36),
    ]


@pytest.mark.parametrize("names", [";Daan", "Anna;Dag", "Daan"])
def test_a_name_between_the_rounds_is_not_passed_over_in_silence(names):
    with pytest.raises(bs.UnsureSheetError, match="row 5 may be the names of other players"):
        bs.read(THREE + TWO.replace("Anna;Daan", names))


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Pot,Ada,Bo\n1,5,1/1,0/0\n2,50,1/1,0/1",
        "Round,Pot,player,bid,tricks\n1,5,Ada,1,1\n1,5,Bo,0,0\n2,50,Ada,1,1\n2,50,Bo,0,1",
    ],
)
def test_a_pot_of_stakes_does_not_split_a_game(sheet):
    assert by_player(bs.read(sheet), "total") == {"Ada": [12, 24], "Bo": [10, 8]}
    assert [found.cell for found in findings(sheet)] == ["B2"]


def test_in_a_german_sheet_it_stays_a_heading():
    sheet = "Runde,Ada,Bo,Differenz\n1,12,-2,14\n2,10,14,4\n3,-2,10,12\n4,10,-4,14"
    assert list(by_player(bs.read(sheet), "total")) == ["Ada", "Bo"]


def test_a_tab_of_numbers_beside_a_rounds_frame_is_reported():
    rounds = bs.read("Cards,Ada,Bo\n1,1/1=12,0/0=10").astype(object).fillna("")
    book = as_xlsx(Rounds=[list(rounds), *rounds.to_numpy().tolist()], Kas=[["euro"], [5], [7]])
    assert [found.cells for found in findings(book)] == [("Kas!A2", "Kas!A3")]


def test_a_copy_of_the_game_under_it_is_asked_about_only_if_it_differs():
    sheet = long("round,player,bid,tricks", "{r},{n},{b},{t}")
    sheet += across("\n\nround,Anna,Bram,Cas", "{r},<{b}/{t}>")
    sheet = sheet.replace("round,player", "round,,,,player")
    for name in POINTS:
        sheet = sheet.replace(f",{name},", f",,,,{name},", 6)
    assert findings(sheet) == []
    assert doubts(sheet.replace("2/2", "1/2", 1))


def test_an_empty_column_of_players_is_named():
    with pytest.raises(bs.SheetError, match="name is missing in B2"):
        bs.read("round,player,bid,tricks\n1,,1,1\n1,,0,0")


PAPER = across("Cards,Anna,Bram,Cas", "{c},<{b}={s}>")


def test_a_slip_names_the_total_that_was_due_and_leaves_the_others_their_made_bids():
    sheet = PAPER.replace("=24", "=27")
    (found,) = findings(sheet)
    assert (found.message.fields["expected"], found.cells) == (24, ("B4",))
    hits = by_player(bs.read(sheet), "hit")
    assert hits["Anna"][2:4] == [pd.NA, pd.NA]
    assert (hits["Bram"][2:4], hits["Cas"][2:4]) == ([False, True], [True, False])


def test_a_slip_in_a_round_has_the_cells_of_the_round():
    (found,) = findings("Cards,Ada,,Bo,\n1,1,1,0,0\n2,2,1,1,2")
    assert found.cells == ("B3", "C3", "D3", "E3")


def test_a_first_total_above_its_points_is_a_starting_score_only_if_the_points_are_right():
    sheet = "Cards,Ada,Bo\n1,1/1/12=32,0/0/10=10\n2,1/1/12=44,0/1/-2=8\n3,2/2/14=58,1/1/12=20"
    assert findings(sheet) == []
    assert by_player(bs.read(sheet), "adjustment")["Ada"] == [20, 0, 0]
    assert len(findings(sheet.replace("12=32", "21=32"))) >= 1


@pytest.mark.parametrize("seed", range(40))
def test_no_hand_size_is_invented_where_tricks_go_missing(seed):
    rng = random.Random(seed)
    up = list(range(1, rng.randint(7, 11)))
    hands = rng.choice([up, up[::-1], up + up[-2::-1], up[::-1] + up[1:]])
    short = rng.sample(range(1, len(hands) - 1), rng.randint(2, 4))
    rows = [f"{n + 1},1/{cards - (n in short)},0/0" for n, cards in enumerate(hands)]
    layout = {"A": "round", "B": ("Ada", "bid", "tricks"), "C": ("Bo", "bid", "tricks")}
    rounds = bs.read("\n".join(["Round,Ada,Bo", *rows]), layout=layout)
    cards = by_player(rounds, "cards")["Ada"]
    assert all(pd.isna(read) or read == dealt for read, dealt in zip(cards, hands, strict=True))


@pytest.mark.parametrize(
    "name",
    [
        "name-like-a-heading.csv",
        "points-steady-player.csv",
        "points-without-round-column.csv",
        "bomb-wrong-hand-size.csv",
        "german-long-table.csv",
        "escalier-carry-in.csv",
        "final-totals.csv",
        "keepscore-five-games.csv",
    ],
)
def test_sheets_in_the_shapes_of_real_files_are_read(name):
    expected = pd.read_csv(real("games/misread/expected.csv")).set_index(["file", "player"])
    rounds = bs.read(real(f"games/misread/{name}"))
    first = rounds[rounds["game"] == rounds["game"][0]]
    assert first.groupby("player")["total"].last().to_dict() == expected["total"][name].to_dict()
    assert "carry-in" not in name or bs.check(real(f"games/misread/{name}")).empty


def test_an_ignored_first_row_is_part_of_the_rows_that_repeat():
    layout = {"D": ("Noor",), "E": ("Teun",), "F": ("Fien",), 2: None, 4: "bid", 8: "points"}
    layout |= dict.fromkeys([3, 5, 6, 7, 9])
    rounds = bs.read(real("games/misread/clipboard-six-rows-a-round.tsv"), layout=layout)
    assert rounds["total"].tolist()[-3:] == [107, 45, 34]
