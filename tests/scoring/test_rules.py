import json

import numpy as np
import pytest

import boerenstats as bs
from boerenstats.scoring.rules import rules_to_dict
from tests.playing import play_out, table_of


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ({"schedule": "up"}, [1, 2, 3]),
        ({"schedule": "down"}, [3, 2, 1]),
        ({"schedule": "up-down"}, [1, 2, 3, 2, 1]),
        ({"schedule": "down-up"}, [3, 2, 1, 2, 3]),
        ({"schedule": "up-down", "largest_times": 3}, [1, 2, 3, 3, 3, 2, 1]),
        ({"schedule": "down-up", "max_cards": 1}, [1]),
        ({"odd_only": True, "max_cards": 5}, [1, 3, 5]),
        ({"odd_only": True, "max_cards": 6}, [1, 3, 5]),
        ({"schedule": np.array([3, 1, 3])}, [3, 1, 3]),
    ],
)
def test_schedules(options, hands):
    assert table_of(4, **{"max_cards": 3} | options).upcoming == hands


@pytest.mark.parametrize(
    ("players", "decks", "most"), [(2, 1, 25), (3, 1, 17), (4, 1, 12), (12, 1, 4), (8, 2, 12)]
)
def test_the_largest_hand_leaves_a_card_to_turn(players, decks, most):
    assert table_of(players, decks=decks).upcoming == list(range(1, most + 1))


def test_the_whole_deck_may_be_dealt_but_no_more():
    assert table_of(4, max_cards=13).upcoming[-1] == 13
    with pytest.raises(bs.RuleError, match=r"Round 2: 4 players with 14 cards each need 56 .* 52"):
        table_of(4, schedule=[1, 14])


def test_the_hook_can_start_at_a_hand_size():
    rounds = play_out(table_of(3, max_cards=4, hook=3)).rounds
    assert rounds.groupby("cards")["hook"].all().tolist() == [False, False, True, True]


def test_the_middle_round_has_no_trump():
    rounds = play_out(table_of(3, schedule="up-down", max_cards=3, no_trump_middle=True)).rounds
    assert rounds.dropna(subset="trump")[["round", "trump"]].values.tolist() == [[3, "none"]] * 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"schedule": "sideways"}, "up, down, up-down, down-up"),
        ({"schedule": {7, 5, 3}}, "schedule cannot be"),
        ({"schedule": []}, "at least one round"),
        ({"schedule": [1, 0]}, "size of a hand must be at least 1"),
        ({"schedule": [1.5]}, "whole number"),
        ({"schedule": [5], "max_cards": 3}, "max_cards is 3"),
        ({"schedule": [5], "odd_only": True}, "played as it stands"),
        ({"hook": "no"}, "True, False or the hand size"),
        ({"forehead": "no"}, "True or False"),
        ({"decks": 0}, "decks must be from 1"),
        ({"largest_times": 4}, "from 1 to 3"),
    ],
)
def test_rules_that_make_no_sense_are_refused(options, cause):
    with pytest.raises(bs.RuleError, match=cause):
        bs.Rules(**options)


def test_rules_are_values_that_can_be_saved_printed_and_compared():
    rules = bs.Rules("five", [7, 5], hook=3, decks=2, forehead=True)
    assert bs.Rules(**json.loads(json.dumps(rules_to_dict(rules)))) == rules
    assert eval(repr(rules), vars(bs) | {"Rules": bs.Rules}) == rules
    assert len({rules, bs.Rules("5+t / -d", (7, 5), hook=3, decks=2, forehead=True)}) == 1
    assert "A made bid scores 5 + 1 per trick." in rules._repr_html_()
