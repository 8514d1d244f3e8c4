"""How exciting a game was."""

import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.stats.games import Games
from boerenstats.stats.suspense import courses
from tests.playing import NAMES, play_out


def duel(winners, **options):
    """Rounds of one card, in which both bid it and the one named takes it."""
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1] * len(winners), **options))
    for winner in winners:
        game.record([1, 1], [1, 0] if winner == "A" else [0, 1])
    return game


def test_a_comeback_is_more_exciting_than_a_walkover_and_a_tie_never_turned():
    walkover, comeback, tie = duel("AAAAAAA"), duel("BAABBAA"), duel("AB")
    table = bs.stats.drama(pd.concat(game.rounds for game in (walkover, comeback, tie)))
    told = table[["winner", "lead_changes", "turned"]].astype(object).fillna("-")
    assert told.loc[walkover.id].tolist() == ["Anna", 0, 1]
    assert told.loc[comeback.id].tolist() == ["Anna", 3, 7]
    assert told.loc[tie.id].tolist() == ["-", 0, "-"]
    assert table.index[0] == comeback.id
    assert table.loc[walkover.id, ["excitement", "lowest_chance"]].tolist() == pytest.approx(
        [0.5] * 2
    )


def test_the_chances_are_those_of_playing_the_rest_out_with_normal_luck():
    game = play_out(bs.Game(NAMES[:4], bs.Rules(max_cards=5)), 3)
    ((_, course),) = courses(Games(game.rounds))
    spread = np.sqrt(game.rounds.groupby("round")["points"].var().mean())
    luck = np.random.default_rng(0).normal(0, spread, (20_000, 3, 4)).sum(axis=1)
    won = np.bincount((course.totals[-4] + luck).argmax(axis=1), minlength=4) / len(luck)
    assert course.chances[-4] == pytest.approx(won, abs=0.012)
