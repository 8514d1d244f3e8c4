"""The reader proves its reading or asks: no simulated sheet gets wrong totals in silence."""

import random
from collections import Counter

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.sheets import Options, files_of, read_files
from tests.real import real
from tests.sheets.inventing import as_csv, ordinary, quirky

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")


def totals(rounds):
    games = rounds.groupby("game", sort=False)
    return [game.groupby("player")["total"].last().to_dict() for _, game in games]


def outcome(sheet):
    try:
        reading = read_files(files_of(as_csv(sheet.rows)), Options())
    except bs.SheetError:
        return "refused"
    read, due = (
        sorted(sorted(game.items()) for game in games)
        for games in (totals(reading.rounds), sheet.games)
    )
    if reading.questions:
        return "yes" if read == due else "no"
    return "read" if read == due else "misread"


def shares(invent, seeds):
    outcomes = {seed: outcome(invent(seed)) for seed in seeds}
    assert [seed for seed, said in outcomes.items() if said == "misread"] == []
    return Counter({said: n / len(seeds) for said, n in Counter(outcomes.values()).items()})


@pytest.mark.parametrize("invent", [ordinary, quirky])
def test_no_simulated_sheet_is_misread(invent):
    assert "misread" not in [outcome(invent(seed)) for seed in range(15)]


@pytest.mark.slow
def test_ordinary_sheets_are_read_with_at_most_a_yes():
    share = shares(ordinary, range(300))
    assert share["read"] >= 0.9
    assert share["read"] + share["yes"] >= 0.98


@pytest.mark.slow
def test_sheets_with_a_quirk_mostly_get_the_right_proposal():
    share = shares(quirky, range(150))
    assert share["read"] + share["yes"] >= 0.7


@pytest.mark.slow
def test_simulated_sheets_that_are_hard_to_tell_are_not_misread():
    sheets = [ordinary(3300), *map(quirky, (3056, 3149, 3250, 3274, 3148, 4279, 4349, 4495))]
    sheets += map(quirky, (4019, 4375, 4381, 5318, 6056, 6088, 8007, 8115, 8466, 9010))
    sheets += map(quirky, (20104, 20218, 21072, 21364, 22149, 22369))
    sheets += map(ordinary, (8084, 8325, 9037, 9233))
    assert {"misread", "refused"}.isdisjoint(map(outcome, sheets))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("invent", [ordinary, quirky])
def test_a_proposal_is_a_layout_that_reads_the_same(invent, seed):
    sheet = as_csv(invent(seed).rows)
    stated = bs.read(sheet, layout=bs.propose(sheet))
    assert totals(stated) == totals(bs.read(sheet, layout="proposed"))


@pytest.mark.parametrize("folder", ["unsure", "misread"])
@pytest.mark.slow
def test_the_shared_sheets_are_read_or_rightly_proposed(folder):
    expected = pd.read_csv(real(f"games/{folder}/expected.csv"))
    for name, rows in expected.assign(game=expected.get("game", 1)).groupby("file"):
        due = [game.set_index("player")["total"].to_dict() for _, game in rows.groupby("game")]
        rounds = bs.read(real(f"games/{folder}/{name}"), layout="proposed")
        assert totals(rounds)[: len(due)] == due, name


def test_one_house_rule_explains_the_wizard_club():
    assert bs.check(real("games/wizard-club.csv")).empty


def test_a_first_player_who_makes_every_bid_is_no_column_of_hand_sizes():
    sheet = "Round,Anna,Bram,Cas\n1,1/1,0/0,1/0\n2,2/2,0/0,1/0\n3,3/3,0/0,1/0"
    assert totals(bs.read(sheet)) == [{"Anna": 42, "Bram": 30, "Cas": -6}]


def test_a_stated_tick_that_is_another_number_is_reported():
    layout = {"A": ("Ada", "bid", "hit", "points"), "B": ("Bo", "bid", "hit", "points")}
    assert "A1" in bs.check(b"1/2/12;0/1/10\n1/1/12;0/1/10", layout=layout)["cell"].tolist()


@pytest.mark.parametrize("seed", range(10))
def test_places_do_not_pass_for_totals(seed):
    rng = random.Random(seed)
    names = ["Oma", "Piet", "Lies", "Kees", "Bo", "Jan"][: rng.randint(3, 6)]
    days = (f"{13 + day}-2-2024" for day in range(rng.randint(2, 12)))
    rows = [[day, *rng.sample(range(1, len(names) + 1), len(names))] for day in days]
    with pytest.raises(bs.SheetError):
        bs.read(as_csv([["Datum", *names], *rows]))


def test_a_yes_to_final_totals_is_no_yes_to_totals_that_only_rise():
    def shape(rows):
        (question,) = read_files(files_of("Oma;Piet;Lies\n" + rows), Options()).questions
        return question.shape

    assert shape("96;104;58\n120;88;61\n70;66;131")
    assert shape("40;32;28\n75;61;49\n96;104;58") is None


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Chloé", "Noël", "Özlem", "Iñaki", "Daniël", "René", "Loïs"])
def test_a_name_is_read_as_it_was_written_or_asked_about(name, encoding):
    sheet = f"Round;Anna;{name}\n1;1/1;1/0\n2;0/1;1/1".encode(encoding)
    (question,) = read_files(files_of(sheet), Options()).questions
    assert "encoding" in question.layout


@pytest.mark.parametrize("names", ["Anna;{};Cas", "Anna;Cas;{}"])
@pytest.mark.parametrize("word", ["Stich", "Manche", "Rang", "Won"])
def test_a_player_with_bids_and_tricks_may_be_named_like_a_heading(names, word):
    sheet = f"Kaarten;{names.format(word)}\n1;1/1;0/0;1/0\n2;1/1;0/1;1/0\n3;2/2;1/1;1/0"
    due = dict(zip(names.format(word).split(";"), [38, 20, -6], strict=True))
    assert totals(bs.read(sheet)) == [due]


def test_a_dot_or_star_after_a_name_makes_no_other_player():
    sheet = "Round,Player,Bid,Tricks\n1,Anna,1,1\n1,Bram*,1,0\n2,ANNA.,1,1\n2,Bram,0,1\n3,Bram,3,3"
    assert totals(bs.read(sheet + "\n3,Anna,0,0")) == [{"Anna": 34, "Bram": 12}]


@pytest.mark.parametrize("last", ["Record,92,90,79", "Zeges,1,1,1", "Lidgeld,30,30,25"])
def test_a_word_under_the_dates_is_a_question_and_no_game(last):
    sheet = f"Datum,Ada,Bo,Cas\n13-1-2023,41,90,79\n14-2-2023,54,69,26\n15-3-2023,92,79,73\n{last}"
    with pytest.raises(bs.UnsureSheetError):
        bs.read(sheet)
    assert len(totals(bs.read(sheet, layout="proposed"))) == 3


@pytest.mark.parametrize("names", ["Jan,Els,Jan,Mies", "Sue,Pot,Won,Tom"])
def test_no_column_amid_the_players_goes_another_way_in_silence(names):
    with pytest.raises(bs.SheetError):
        bs.read(f"Kaarten,{names}\n3,10,-2,14,-2\n2,22,-4,12,-4\n1,20,8,10,8")
