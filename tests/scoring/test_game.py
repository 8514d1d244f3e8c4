import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.scoring.frame import COLUMNS, frame_of
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.game import game_from
from boerenstats.scoring.ledger import MemoryLedger
from tests.playing import play_out, table_of
from tests.real import real


def test_a_real_game_ends_on_its_known_totals():
    sheet = pd.read_csv(real("games/layouts/long.csv"), index_col="player")
    game = bs.Game(sheet.index.unique(), bs.Rules(schedule="down"))
    for _, played in sheet.groupby("round"):
        game.record(played["bid"], played["tricks"])
    assert game.totals.to_dict() == {"Anna": 70, "Daniël": 94, "Jan-Willem": 66, "Zoë": 100}
    assert game.finished


def test_the_frame_of_one_round():
    game = bs.Game(["Anna", "Bram"], date="2025-12-25", label="Christmas")
    game.record([1, 0], [0, 1], trump="Hearts")
    assert game.rounds["tie_break"].isna().all()
    assert game.rounds.iloc[1, :-1].tolist() == [
        *(game.id, pd.Timestamp("2025-12-25"), "Christmas", 1, 1, "hearts", "Bram", 2, True),
        *(0, 1, False, 0, -2, -2, "made 10+2t / missed -2d", False, False),
        *(2, True, pd.NA, pd.NA),
    ]


def test_a_frame_without_rounds_has_the_same_columns_and_types():
    empty, full = table_of(3).rounds, play_out(table_of(3)).rounds
    assert empty.dtypes.astype(str).to_dict() == full.dtypes.astype(str).to_dict() == COLUMNS


@pytest.mark.parametrize(
    "bids",
    [
        np.array([2, 0, 1]),
        [np.int8(2), np.int64(0), 1.0],
        pd.Series([2, 0, 1]),
        pd.Series({"Cas": 1, "Anna": 2, "Bram": 0}),
        {"cas ": 1, "ANNA": 2, "Bram": 0},
        iter([2, 0, 1]),
    ],
)
def test_numpy_and_pandas_are_ordinary_input(bids):
    game = table_of(3, schedule=[3])
    game.record(bids, [2, 0, 1])
    assert game.totals.tolist() == [14, 10, 12]


@pytest.mark.parametrize(
    ("bids", "tricks", "cause"),
    [
        ([1, 1, 1], [2, 2, 1], "Round 1: the tricks add up to 5, but 4 cards were dealt."),
        ([1, 1, 1], [1, 1, 1], "add up to 3"),
        ([5, 1, 1], [2, 1, 1], "Round 1: Anna bids 5, but 4 cards"),
        ([1, -1, 1], [2, 1, 1], "Round 1: Bram bids -1"),
        ([1, 1, 1], [5, -1, 0], "Round 1: Anna has 5 tricks"),
        ([2, 1, 1], [2, 1, 1], "Round 1: the hook forbids the dealer, Cas"),
        ([1, 1.5, 1], [2, 1, 1], "Round 1: the bid of Bram must be a whole number, not 1.5"),
        ([1, "1", 1], [2, 1, 1], "whole number, not '1'"),
        ([1, True, 1], [2, 1, 1], "whole number, not True"),
        ([1, np.inf, 1], [2, 1, 1], "whole number, not inf"),
        ([1, np.nan, 1], [2, 1, 1], "Round 1: the bid is missing for Bram"),
        ([1, 1], [2, 1, 1], "Round 1: 2 numbers were given"),
        ({"Anna": 1}, [2, 1, 1], "missing for Bram and Cas"),
        ({"Anna": 1, "anna": 2}, [2, 1, 1], "Anna is given twice"),
        ([1, 1, 1], {"Zoë": 4}, "Round 1: Zoë is not in this round"),
        ("111", [2, 1, 1], "list in seating order"),
        ([1, 1, 1], None, "either the tricks or"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_game_as_it_was(bids, tricks, cause):
    game = table_of(3, schedule=[4, 1], hook=True)
    with pytest.raises(bs.RuleError, match=cause):
        game.record(bids, tricks, trump="spades")
    assert (game.revision, game.upcoming, len(game.rounds)) == (0, [4, 1], 0)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["Anna", " "], "cannot be empty"),
        (["Anna", "anna "], "anna is already at the table"),
        (["Zoë", "Zoe\u0308"], "already at the table"),
        (["Anna", None], "plain text, not None"),
        (["Anna"], "from 2 to 12, not 1"),
        (list("ABCDEFGHIJKLM"), "from 2 to 12, not 13"),
        ("Anna", "list of names"),
    ],
)
def test_a_table_that_cannot_be_is_refused(players, cause):
    with pytest.raises(bs.RuleError, match=cause):
        bs.Game(players)


def test_names_are_kept_as_typed():
    assert bs.Game(["'t Hart", "Zoë", "anna "]).players == ["'t Hart", "Zoë", "anna"]


def test_taps_go_round_in_bidding_order_and_the_last_tricks_are_forced():
    game = table_of(3, schedule=[1, 2], hook=True)
    game.record([0, 0, 0], [1, 0, 0])
    seen = []
    for value in (1, 0, 2, 1, 0, 1):
        seen.append((*game.turn, game.legal_entries()))
        game.enter(value)
    assert seen == [
        ("Bram", "bid", [0, 1, 2]),
        ("Cas", "bid", [0, 1, 2]),
        ("Anna", "bid", [0, 2]),
        ("Bram", "tricks", [0, 1, 2]),
        ("Cas", "tricks", [0, 1]),
        ("Anna", "tricks", [1]),
    ]
    assert (game.turn, game.legal_entries(), game.totals.tolist()) == (None, [], [-4, 22, 20])


def test_entries_may_come_out_of_order_and_a_bid_may_be_changed():
    game = table_of(2, schedule=[2])
    game.enter(2, player="Bram")
    with pytest.raises(bs.RuleError, match="everyone bids before"):
        game.enter(0, player="Bram", phase="tricks")
    game.enter(1)
    game.enter(0, player="Anna", phase="bid")
    game.record(tricks=[0, 2])
    assert game.totals.tolist() == [10, 14]


def test_a_stale_entry_is_not_made_even_after_undo_brought_the_same_state_back():
    game = table_of(2)
    seen = game.revision
    game.enter(1)
    game.undo()
    with pytest.raises(bs.StaleError):
        game.enter(0, revision=seen)
    assert game.turn.player == "Anna"


def test_the_last_round_finishes_the_game_which_can_still_be_corrected():
    game = table_of(2, schedule=[1])
    game.record([1, 1], [1, 0])
    with pytest.raises(bs.RuleError, match="game is over"):
        game.enter(0)
    game.amend(1, tricks=[0, 1])
    assert (game.finished, game.totals.tolist()) == (True, [-2, 12])


def test_undo_with_nothing_entered_is_refused():
    with pytest.raises(bs.RuleError, match="nothing to undo"):
        table_of(2).undo()


def test_there_is_no_cap_at_ten_tricks():
    game = table_of(3, schedule=[17])
    game.record([11, 3, 3], [11, 6, 0])
    assert game.totals["Anna"] == 32


def test_a_made_zero_is_a_hit():
    game = table_of(2)
    game.record([0, 0], [0, 1])
    assert game.rounds["hit"].tolist() == [True, False]


def test_a_tie_shares_the_place():
    game = table_of(3, schedule=[1])
    game.record([0, 0, 0], [0, 1, 0])
    assert game.standings["place"].to_dict() == {"Anna": 1, "Cas": 1, "Bram": 3}
    assert bs.stats.leaderboard(game.rounds)["wins"].to_dict() == {"Anna": 1, "Cas": 1, "Bram": 0}


def test_a_correction_reaches_every_later_total_and_the_records():
    game = table_of(2, schedule=[1, 2])
    game.record([1, 1], [1, 0])
    game.record([1, 1], [1, 1])
    game.amend(1, tricks={"Anna": 0, "Bram": 1})
    assert game.rounds["total"].tolist() == [-2, 12, 10, 24]
    assert bs.stats.records(game.rounds).loc["best_game", "player"] == "Bram"
    assert bs.stats.ratings(game.rounds).index[0] == "Bram"


def test_a_correction_is_refused_only_for_a_problem_that_it_introduces():
    game = table_of(2, schedule=[2, 2])
    game.record([1, 1], [1, 0], force=True)
    assert game.problems == ["Round 1: the tricks add up to 1, but 2 cards were dealt."]
    game.amend(1, bids={"Bram": 0})
    with pytest.raises(bs.RuleError, match="Anna bids 3"):
        game.amend(1, bids={"Anna": 3})
    game.amend(1, tricks={"Anna": 2})
    assert game.problems == []
    with pytest.raises(bs.RuleError, match="add up to 3"):
        game.amend(1, tricks={"Bram": 1})
    with pytest.raises(bs.RuleError, match="Round 7 has not been played"):
        game.amend(7, bids=[0, 0])


def test_a_misdeal_costs_the_culprit_and_counts_for_nobodys_accuracy():
    game = table_of(3, schedule=[3, 1])
    game.record(bids=[2, 0, 3], misdeal="Cas")
    assert game.rounds[["adjustment", "points"]].values.tolist() == [[0, 14], [0, 10], [-4, -4]]
    assert game.rounds[["tricks", "hit"]].isna().all(axis=None)
    game.amend(1, tricks=[0, 0, 3])
    assert game.totals.tolist() == [-4, 10, 16]


def test_a_penalty_goes_on_the_last_completed_round_else_the_first():
    game = table_of(2)
    game.adjust("Anna", -4, note="revoke")
    assert game.totals.tolist() == [-4, 0]
    play_out(game, rounds=2).adjust("Bram", 5)
    assert game.rounds["adjustment"].tolist() == [-4, 0, 0, 5]
    assert "revoke" in game._repr_html_()


def test_the_sheet_shows_names_as_text():
    html = play_out(bs.Game(["<b>Bob</b>", "Anna"]), rounds=1)._repr_html_()
    assert "&lt;b&gt;Bob&lt;/b&gt;" in html
    assert "<b>Bob" not in html


def test_any_game_comes_back_from_its_frame():
    game = play_out(table_of(3, hook=2, max_cards=7), rounds=2)
    game.join("Zoë", start=7, after="Anna")
    game.record(bids=[1, 0, 0, 0], misdeal="Zoë")
    game.leave("Bram")
    rounds = play_out(game).rounds
    pd.testing.assert_frame_equal(frame_of(facts_from(rounds)), rounds)


def test_a_written_score_overrides_the_rule_until_its_row_is_corrected():
    game = table_of(2, schedule=[1])
    game.record([1, 1], [1, 0])
    (facts,) = facts_from(game.rounds.assign(points=[13, -3]))
    written = game_from(MemoryLedger(facts))
    assert written.rounds[["adjustment", "points"]].values.tolist() == [[0, 13], [0, -3]]
    written.amend(1, bids={"Bram": 0})
    assert written.totals.tolist() == [13, 10]


@pytest.mark.parametrize("bids", [pd.DataFrame([[1, 1]]), np.array(1), {0, 1}])
def test_what_has_no_order_of_its_own_is_not_read_as_bids(bids):
    game = bs.Game(["Anna", "Bram"])
    with pytest.raises(bs.RuleError, match="Round 1"):
        game.record(bids, [1, 0])
    assert game.revision == 0
