import json
from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

import boerenstats as bs
from boerenstats.play.pusoy import Kind, Rules, beats, classic, classify, pickering
from tests.real import real


def test_all_known_comparisons_agree():
    lines = real("pusoy/comparisons.jsonl").read_text("utf-8").splitlines()
    assert len(lines) == 4000
    for case in map(json.loads, lines):
        rules = Rules(suits=case["suit_order"], flush_by=case["flush_precedence"])
        rules = rules.reversed() if case["reversed"] else rules
        for side in ("last", "play"):
            assert (classify(case[side], rules=rules) or "invalid") == case[f"{side}_type"], case
        assert beats(case["play"], case["last"], rules=rules) == case["beats"], case


def test_five_card_hands_are_as_many_as_is_known():
    """One hand stands for all with its ranks that are, or are not, of one suit."""
    counts = Counter()
    for ranks in combinations_with_replacement("23456789TJQKA", 5):
        ways = prod(comb(4, times) for times in Counter(ranks).values())
        suited = 4 * (len(set(ranks)) == 5)
        counts[classify(map(str.__add__, ranks, "CDHSC"))] += ways - suited
        counts[classify([rank + "S" for rank in ranks])] += suited
    assert counts.total() == 2_598_960
    del counts[None]
    assert +counts == {
        "straight": 9180,
        "flush": 5112,
        "full_house": 3744,
        "four_of_a_kind": 624,
        "straight_flush": 36,
    }


@pytest.mark.parametrize(
    ("cards", "kind"),
    [
        ("JC QD KH AS 2C", "straight"),
        ("AC 2D 3H 4S 5C", None),
        ("3C 3D 3H 3S", None),
        ("3C 3D 3H 3S joker=3C", "five_of_a_kind"),
        ("3C joker=4C", None),
        ("", None),
    ],
)
def test_classify(cards, kind):
    assert classify(cards) == kind


@pytest.mark.parametrize(
    ("play", "last", "rules", "higher"),
    [
        ("3S", "3D", pickering, True),
        ("3S", "3D", classic, False),
        ("joker=AS", "AS", pickering, False),
        ("4C 4D", "3C", pickering, False),
        ("4C 4D 4H 3C 3D", "3C 3D 3H 2C 2D", pickering, True),
        ("3D 4D 5D 6D 8D", "3C 4C 5C 6C 2C", classic, True),
        ("3D 4D 5D 6D 8D", "3C 4C 5C 6C 2C", pickering, False),
        ("3C 4C 5C 6C 8C", "3D 4H 5C 6C 7C", pickering.reversed(), True),
        ("3C", "3S", Rules(reverses="suits").reversed(), True),
        ("3C", "4S", Rules(reverses="suits").reversed(), False),
        ("3S", "3C", Rules(suits=None), False),
    ],
)
def test_beats(play, last, rules, higher):
    assert beats(play, last, rules=rules) is higher


def test_reversing_twice_gives_the_same_rules():
    rules = Rules(reverses=["ranks", "suits", "direction"])
    assert rules.reversed().direction == "anticlockwise"
    assert rules.reversed().reversed() == rules


def test_rules_print_as_the_code_that_makes_them():
    assert repr(Rules(jokers=0)) == "Rules(jokers=0)"
    assert eval(repr(classic)) == classic


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ranks": "345"}, "ranks must have each of"),
        ({"suits": "CCHS"}, "suits must have each of"),
        ({"flush_by": "colour"}, "flush_by cannot be"),
        ({"hands": ["single", "single"]}, "each name once"),
        ({"hands": ["bomb"]}, "hands cannot be 'bomb'"),
        ({"reverse_on": "quads"}, "'quads'"),
        ({"decks": 0}, "decks must be"),
        ({"penalties": [1, 2]}, "pairs"),
    ],
)
def test_bad_rules_are_refused(options, cause):
    with pytest.raises(bs.RuleError, match=cause):
        Rules(**options)


def test_a_kind_that_no_cards_make_is_refused():
    with pytest.raises(bs.RuleError, match="'too_much'"):
        Kind("too_much", 4, sets=(3, 2))
