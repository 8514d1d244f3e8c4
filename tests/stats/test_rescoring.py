import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.scoring.points import PRESETS
from tests.stats.clubs import played, season, sheet

RULES = [*PRESETS, "10+t / -d / zero 5+cards", "10+2t / -2d / double spades"]


def eventful(scoring):
    game = bs.Game(["Anna", "Bram"], bs.Rules(scoring, [1, 4, 3, 2]))
    game.record([1, 1], [1, 0], trump="spades")
    game.join("Cas", start=7)
    game.record([0, 1, 4], [0, 4, 0], trump="hearts")
    game.adjust("Anna", -3)
    game.record([2, 0, 1], misdeal="Bram", trump="spades")
    game.record([1, 1, 1], [1, 1, 0], trump="none")
    return game.rounds.assign(game="g")


@pytest.mark.parametrize("scoring", RULES)
def test_rescoring_gives_the_game_as_played_under_that_rule(scoring):
    pd.testing.assert_frame_equal(bs.stats.rescore(eventful("five"), scoring), eventful(scoring))


def test_games_that_cannot_be_scored_are_left_out_whole_with_a_warning():
    whole, holed = eventful("standard"), eventful("standard").assign(game="holed")
    holed.loc[1, "tricks"] = None
    with pytest.warns(bs.BoerenstatsWarning, match="2 games of 3 are left out.*'bid' and 'tricks'"):
        rescored = bs.stats.rescore(season(sheet("bare", A=[1], B=[2]), holed, whole), "triple")
    assert set(rescored["game"]) == {"g"}


def test_made_or_missed_is_enough_where_every_miss_costs_the_same():
    without = eventful("standard").assign(tricks=None)
    assert bs.stats.rescore(without, "no-penalty")["total"].equals(eventful("no-penalty")["total"])


def test_a_trump_that_nobody_noted_is_not_taken_for_another_suit():
    with pytest.warns(bs.BoerenstatsWarning, match="'trump'"):
        assert bs.stats.rescore(played(["A", "B"], ([1, 1], [1, 0])), RULES[-1]).empty


def test_totals_follow_the_rounds_whatever_the_order_of_the_rows():
    backwards = bs.stats.rescore(eventful("five")[::-1].assign(mine=1), "triple")
    assert backwards["total"].tolist() == eventful("triple")["total"].tolist()[::-1]
    assert "mine" in backwards


def test_only_games_with_another_winner_are_listed():
    same = played(["Anna", "Bram"], ([1, 1], [1, 0]))
    level = played(["Bram", "Anna"], ([3, 1], [2, 3]), ([1, 1], [1, 1]))  # Bram is 1 off, Anna 2
    table = bs.stats.other_winners(season(same, level), "no-penalty")
    assert table.index.tolist() == [level["game"][0]]
    assert table[["winner", "other_winner"]].to_numpy().tolist() == [["Bram", "Anna & Bram"]]
