"""Every statistic takes every awkward frame: it answers, or names the column that it lacks."""

import io
from functools import partial

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.stats.columns import MissingColumnError
from boerenstats.stats.selecting import one_game
from tests.stats.clubs import ragged

FRAMES = ragged()
SPECIAL = {
    "rescore": partial(bs.stats.rescore, scoring="triple"),
    "other_winners": partial(bs.stats.other_winners, scoring="triple"),
    "beats": lambda rounds: pd.DataFrame([bs.stats.beats(rounds, "P0", "P1")]),
    "win_chances": lambda rounds: bs.stats.win_chances(one_game(rounds), rounds, upcoming=[2]),
    "turning_round": lambda rounds: bs.stats.turning_round(one_game(rounds)),
    "winning_bids": lambda rounds: bs.stats.winning_bids(one_game(rounds), 3),
    "new_records": lambda rounds: bs.stats.new_records(one_game(rounds), rounds),
    "record_sentences": lambda rounds: pd.DataFrame(
        bs.stats.record_sentences(bs.stats.records(rounds))
    ),
    "habit_sentences": lambda rounds: pd.DataFrame(
        bs.stats.habit_sentences(bs.stats.habits(rounds))[1:]
    ),
    "rating_history": partial(bs.stats.rating_history, steps=3),
}
NEED_MORE_THAN_POINTS = {
    "accuracy",
    "adjusted_accuracy",
    "bid_bias",
    "bids_and_tricks",
    "dealing_cost",
    "habit_sentences",
    "habits",
    "scores",
    "winning_bids",
}
TAKE_ANY_ROWS = {
    "accuracy",
    "adjusted_accuracy",
    "bid_bias",
    "bids_and_tricks",
    "rescore",
    "scores",
    "select",
    "with_initials",
}

pytestmark = pytest.mark.filterwarnings("error", "ignore::boerenstats.BoerenstatsWarning")


def ask(name, rounds):
    return SPECIAL.get(name, getattr(bs.stats, name))(rounds)


# Each meets the frames that lack most, and in turn a third of the others.
LACKING = ["no games", "points only", "one player's rows"]
OTHERS = [kind for kind in FRAMES if kind not in (*LACKING, "mixed rules")]
CASES = [
    (name, kind)
    for at, name in enumerate(bs.stats.__all__)
    for kind in (*LACKING, *OTHERS[at % 3 :: 3])
]


@pytest.mark.parametrize(("name", "kind"), CASES)
@pytest.mark.slow
def test_an_awkward_frame_is_answered_and_left_as_it_was(name, kind):
    rounds = FRAMES[kind].copy()
    if kind == "points only" and name in NEED_MORE_THAN_POINTS:
        with pytest.raises(MissingColumnError, match="needs the column '"):
            ask(name, rounds)
        return
    if kind == "one player's rows" and name not in TAKE_ANY_ROWS:
        with pytest.raises(bs.BoerenstatsError, match="needs the whole table"):
            ask(name, rounds)
        return
    if (kind, name) == ("unfinished", "turning_round"):
        with pytest.raises(ValueError, match="not finished"):
            ask(name, rounds)
        return
    table = ask(name, rounds)
    assert rounds.equals(FRAMES[kind])
    assert table.empty or kind != "no games" or name == "beats"
    if "low" in table:
        estimate = table.iloc[:, list(table).index("low") - 1]
        assert not ((table["low"] > estimate + 1e-9) | (estimate > table["high"] + 1e-9)).any()


@pytest.mark.parametrize("name", sorted(set(bs.stats.__all__) - {"select", "with_initials"}))
@pytest.mark.slow
def test_a_frame_read_from_csv_gives_the_same_answer(name):
    rounds = FRAMES["mixed rules"]
    plain = pd.read_csv(io.StringIO(rounds.to_csv(index=False))).set_axis([0] * len(rounds))
    pd.testing.assert_frame_equal(ask(name, plain), ask(name, rounds))
