"""The plainest sheet has no column of rounds, so only its numbers and gaps say what a row is."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest

import boerenstats as bs
from boerenstats.sheets import Options, files_of, read_files
from boerenstats.sheets.formats.text import grid_of
from tests.sheets.inventing import RULES, as_csv, play

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

NAMES = "Anna;Bram;Cas"
FIRST, SECOND = "12;-2;10 / 10;12;-2 / -2;14;10", "14;10;-4 / 10;-2;12 / 12;10;10"
RUNNING = "12;-2;10 / 22;10;8 / 20;24;18 / 34;34;14 / 44;32;26 / 56;42;36"
BIDS_AND_TRICKS = "1/1;0/0;1/0 / 1/1;0/1;0/0 / 2/2;1/1;1/0"
WHOLE, HALVES = [[56, 42, 36]], [[20, 24, 18], [36, 18, 18]]


def outcome(sheet):
    """The final totals of each game as proposed, and the kinds of the findings, or "asks"."""
    reading = read_files(files_of(sheet.replace(" / ", "\n")), Options())
    games = reading.rounds.groupby("game", sort=False)
    totals = [game.groupby("player", sort=False)["total"].last().tolist() for _, game in games]
    kinds = [found.message.key.removeprefix("sheets.") for found in reading.findings]
    return totals, ["asks"] if reading.questions else kinds


@pytest.mark.parametrize(
    ("rows", "totals", "findings"),
    [
        (f"{FIRST} / 20;24;18 / {SECOND} / 56;42;36", WHOLE, ["asks"]),
        (f"{FIRST} / 20;24;18 / {SECOND} / 36;18;18 / 56;42;36", HALVES, ["asks"]),
        (f"{FIRST} / {SECOND} / 56;42;36 / 1;2;3", WHOLE, ["asks"]),
        (f"{RUNNING} / 1;2;3", WHOLE, ["asks"]),
        (f"{FIRST} / 20;24;18 /  / {SECOND} / 36;18;18", HALVES, ["asks"]),
        (f"{BIDS_AND_TRICKS} / 38;20;6", [[38, 20, 6]], []),
        (f"{BIDS_AND_TRICKS} /  / 38;22;6", [[38, 20, 6]], ["final_slip"]),
        (f"{FIRST} /  / {SECOND}", HALVES, ["asks"]),
        (f"{FIRST} /  / {NAMES} / {SECOND}", HALVES, ["asks"]),
        (f"{RUNNING} /  / {RUNNING}", WHOLE * 2, []),
        (f"{RUNNING} / {RUNNING}", WHOLE * 2, ["asks"]),
        (f"{FIRST} / {SECOND} / 58;44;36", WHOLE, ["asks"]),
        (f"{FIRST} / {SECOND}".replace(" / ", " /  / "), WHOLE, []),
        (RUNNING.replace("34;34", " / 34;34"), WHOLE, []),
        ("12;10;10 / 22;24;20 / 34;22;32 / 34;22;32", [[34, 22, 32]], []),
        ("10;10;0 / 21;10;10 / 33;20;10 / 33;20;10", [[33, 20, 10]], []),
        ("0;10;11 / 0;12;10 / 12;0;10 / 13;0;0 / 12;13;12 / 11;0;13", [[48, 35, 56]], ["asks"]),
        ("5;6;-1 / 6;5;5 / 5;-1;5", [[16, 10, 9]], []),
        ("10;11;- / 10;11;10 / 10;11;- / -;11;10", [[30, 44, 20]], []),
    ],
)
def test_sums_places_and_gaps_between_the_rounds(rows, totals, findings):
    assert outcome(f"{NAMES} / {rows}") == (totals, findings)


def test_the_last_running_totals_may_stand_twice():
    assert bs.read(f"{NAMES} / {RUNNING} / 56;42;36".replace(" / ", "\n"))["round"].max() == 6


@pytest.mark.parametrize(
    "rows",
    [
        "1;10;11;- / 2;-;11;10 / 3;12;13;11 / 4;10;-;- / 5;-;-;12",
        "1;10;11; / 2;;22;10 / 3;22;35;21 / 4;32;; / 5;;;33",
    ],
)
def test_a_miss_that_is_left_blank_costs_nobody_their_place(rows):
    sheet = f"Ronde;{NAMES} / {rows}"
    assert outcome(sheet) == ([[32, 35, 33]], [])
    assert bs.stats.leaderboard(bs.read(sheet.replace(" / ", "\n")))["wins"]["Bram"] == 1


def test_an_empty_cell_is_an_absence_where_misses_are_written():
    rounds = bs.read(f"Ronde;{NAMES}\n1;10;0;11\n2;0;12;10\n3;11;10;")
    assert rounds["player"].value_counts().to_dict() == {"Anna": 3, "Bram": 3, "Cas": 2}


def test_low_final_totals_with_a_row_of_sums_do_not_pass_for_rounds():
    sheet = f"Datum;{NAMES} / 21-02-2022;16;;20 / 14-03-2022;;19;25 / ;16;19;45"
    assert outcome(sheet) == ([[16, 20], [19, 25]], ["asks"])


def test_a_final_total_of_nothing_is_checked_too():
    sheet = "Ronde;Anna;Bram / 1;12;-2 / 2;12;10 / 3;14;10 / Totaal;38;0"
    assert outcome(sheet) == ([[38, 18]], ["final_slip"])


def test_the_rule_that_gives_all_final_totals_goes_before_one_that_misses_one():
    sheet = f"{NAMES} / 0/1;1/1;1/0 / 1/1;0/0;0/0 / 0/0;1/1;1/1 / 21;32;21"
    assert outcome(sheet) == ([[21, 32, 21]], [])


def test_two_players_may_bid_more_than_nine():
    rows = "11/11;9/9 / 12/12;7/7 / 7/7;12/11 / 9/9;6/8 / 11/11;5/5 / 10/10;4/5 / 4/4;11/10"
    assert outcome(f"Anna;Bram / {rows}") == ([[198, 62]], [])


def test_a_sum_of_two_players_may_have_a_slip():
    sheet = "Anna;Bram / 12;-2 / 10;12 / -2;14 / 14;10 / 10;-2 / 12;10 / 56;44"
    assert outcome(sheet) == ([[56, 42]], ["final_slip"])


def beside(names, left, right, gap=";;"):
    rows = zip(f"{NAMES} / {left}".split(" / "), f"{names} / {right}".split(" / "), strict=True)
    return " / ".join(map(gap.join, rows))


@pytest.mark.parametrize("gap", [";;", ";"])
def test_games_side_by_side_with_the_same_names(gap):
    other = "10;12;-2 / 12;-2;10 / 10;14;-2 / -2;14;12 / 16;-4;12 / -2;14;16"
    assert outcome(beside(NAMES, f"{FIRST} / {SECOND}", other, gap)) == ([*WHOLE, [44, 48, 46]], [])


def test_points_beside_their_running_totals_are_one_game():
    assert outcome(beside(NAMES, f"{FIRST} / {SECOND}", RUNNING)) == (WHOLE, [])


def test_an_empty_column_is_doubted_unless_all_players_have_one():
    assert outcome(beside("Els;Fien;Gijs", FIRST, SECOND))[1] == ["asks"]
    assert outcome(f"{NAMES} / {FIRST} / {SECOND}".replace(";", ";;")) == (WHOLE, [])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('a;1\n";2\nb;3', [["a", "1"], ["a", "2"], ["b", "3"]]),
        ('a;1\n";2\nb;3\n";4', [["a", "1"], ["a", "2"], ["b", "3"], ["b", "4"]]),
        ('1,a\n2, "\n3,"', [["1", "a"], ["2", "a"], ["3", "a"]]),
        ('a;b;1\n";";2', [["a", "b", "1"], ["a", "b", "2"]]),
        ('a;1\n";2\n"b c";3', [["a", "1"], ["a", "2"], ["b c", "3"]]),
        ('"a;1\nb;2', [["a", "1"], ["b", "2"]]),
        ('"a\nb;2";1\nc;3', [["a\nb;2", "1"], ["c", "3"]]),
        ('a;1\n";";""""', [["a", "1"], [";", '"']]),
        ('a;1\nb;"\n";"', [["a", "1"], ["b", "1"], ["b", "1"]]),
        ('a;1;2\nb;"\n";3', [["a", "1", "2"], ["b", "", "3"]]),
        ('"\na\n";1\nb;2', [["a", "1"], ["b", "2"]]),
    ],
)
def test_a_ditto_mark_is_the_cell_above_and_a_quoted_cell_stays_whole(text, rows):
    assert grid_of(text).rows == rows


def invented(rng, rule, players, role):
    """The rows of a game, and its running totals after each."""
    game = play(rng, rule, players, "2020-01-13")
    rounds = sorted({number for number, _ in game.lines})
    rows, totals = (
        [[game.written(n, p, r) for p in players] for n in rounds] for r in (role, "total")
    )
    return rows, totals


@pytest.mark.parametrize("seed", range(5))
def test_dittos_and_blank_misses_change_no_total_unasked(seed):
    rng, players = random.Random(seed), ["Ada", "Wout", "Lieke"]
    points, totals = invented(rng, "made 10+3t / missed 0", players, "points")
    dittos = [['"' if a == b else b for a, b in zip(*two, strict=True)] for two in pairwise(totals)]
    dashes = [[score or "-" for score in row] for row in points]
    for rows in ([totals[0], *dittos], dashes):
        read, said = outcome("\n".join(";".join(map(str, row)) for row in [players, *rows]))
        assert read == [totals[-1]] or said == ["asks"]


def troubled(seed):
    """What disturbs a sheet of names over scores, that sheet, and its games' final totals."""
    rng = random.Random(seed)
    trouble = rng.choice(["none", "subtotal", "places", "slip", "under", "beside"])
    role = "points" if trouble in ("subtotal", "slip") else rng.choice(["points", "total"])
    rule, players = rng.choice(list(RULES)), ["Ada", "Wout", "Lieke"][: rng.randint(2, 3)]
    others = rng.choice([players, ["Els", "Fien"]]) if trouble == "beside" else players
    (rows, totals), (more, later) = (invented(rng, rule, who, role) for who in (players, others))
    finals, rows = [totals[-1]], [players, *rows]
    if trouble == "subtotal":
        half = len(totals) // 2
        rows.insert(half + 1, totals[half - 1])
    if trouble == "slip":
        rows.append([totals[-1][0] + 2, *totals[-1][1:]])
    elif role == "points" and trouble != "beside" and rng.random() < 0.5:
        rows.append(totals[-1])
    if trouble == "places" and not (role == "points" and rule.endswith("missed t")):  # or a round
        rows.append([1 + sum(other > own for other in totals[-1]) for own in totals[-1]])
    if trouble == "under":
        rows, finals = [*rows, [], *more], [*finals, later[-1]]
    if trouble == "beside":
        rows = [[*left, "", *right] for left, right in zip(rows, [others, *more], strict=False)]
        finals = [game[len(rows) - 2] for game in (totals, later)]
    return trouble, as_csv(rows), finals


def is_accounted_for(seed):
    _, sheet, finals = troubled(seed)
    with suppress(bs.SheetError):
        totals, findings = outcome(sheet.decode())
        return totals == finals or findings == ["asks"]
    return True


@pytest.mark.parametrize("seeds", [range(15), pytest.param(range(15, 100), marks=pytest.mark.slow)])
def test_a_troubled_sheet_is_right_or_asked_about_or_is_refused(seeds):
    assert [seed for seed in seeds if not is_accounted_for(seed)] == []
