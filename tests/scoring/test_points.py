import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.scoring.validation import TRUMPS

# Worked by hand: a made 0, a made 3, bid 3 took 1, bid 0 took 3.
WORKED = {
    "standard": (10, 16, -4, -6),
    "triple": (10, 19, -6, -9),
    "single": (10, 13, -2, -3),
    "five": (5, 8, -2, -3),
    "no-penalty": (10, 16, 0, 0),
    "oh-hell": (10, 13, 1, 3),
    "squares": (10, 19, -15, -30),
    "wizard": (20, 50, -20, -30),
    "10+3t / 0": (10, 19, 0, 0),
    "10+t / −2d": (10, 13, -4, -6),
    "6+2t / −2d": (6, 12, -4, -6),
    "2(t+1) / −d": (2, 8, -2, -3),
    "5+t / t": (5, 8, 1, 3),
    "5+5t / −5d": (5, 20, -10, -15),
    "10 + b² / −5 × d(d+1)/2": (10, 19, -15, -30),
    "10+2t / -2d / zero 5+cards": (12, 16, -4, -6),
}


@pytest.mark.parametrize(("text", "points"), WORKED.items())
def test_a_rule_scores_as_worked_by_hand(text, points):
    rule, bids, tricks = bs.Scoring.parse(text), [0, 3, 3, 0], [0, 3, 1, 3]
    assert tuple(rule.points(b, t, cards=7) for b, t in zip(bids, tricks, strict=True)) == points
    assert tuple(rule.points(np.array(bids), np.array(tricks), cards=7)) == points


def test_points_double_only_under_the_named_trump():
    game = bs.Game(["Anna", "Bram"], bs.Rules("10+2t / -2d / double spades", [1, 1, 1]))
    for trump in ("spades", "hearts", None):
        game.record([1, 1], [1, 0], trump=trump)
    assert game.rounds["points"].tolist() == [24, -4, 12, -2, 12, -2]


coefficient = st.integers(-30, 30)
scorings = st.builds(
    lambda numbers, trump: bs.Scoring(
        "{} + {}t + {}b^2 / {} + {}t + {}d + {}d(d+1)/2 / zero {} + {}cards".format(*numbers)
        + (f" / double {trump}" if trump else "")
    ),
    st.lists(coefficient, min_size=9, max_size=9),
    st.sampled_from([None, *TRUMPS]),
)


@given(scorings)
def test_any_rule_reads_back_from_its_text(rule):
    assert bs.Scoring.parse(str(rule)) == rule


@pytest.mark.parametrize(
    "text",
    [
        "",
        "standrad",
        "10+2t",
        "10+2d / 0",
        "10 + 2 x t / 0",
        "10 / 0 / zero 5+t",
        "2^t / 0",
        "10 / d / 2",
        "__import__ / 0",
        "1.5t / 0",
        "10 / 0 / zero 1 / zero 2",
        "open('x') / 0",
        "9" * 500,
        None,
        10,
    ],
)
def test_what_is_no_rule_is_refused_with_the_presets_named(text):
    with pytest.raises(bs.RuleError, match=r"no scoring rule.*standard, triple"):
        bs.Scoring.parse(text)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.uint64])
def test_small_and_unsigned_integers_do_not_wrap_around(kind):
    wizard = bs.Scoring.parse("wizard")
    assert wizard.points(kind(12), kind(12)) == 140
    assert wizard.points(np.array([1, 12], kind), np.array([2, 12], kind)).tolist() == [-10, 140]
