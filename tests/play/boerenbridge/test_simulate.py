import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.play import Match, simulate
from boerenstats.scoring.points import PRESETS

NAMES = list("ABCDEFGHIJKL")
rules = st.builds(
    bs.Rules,
    scoring=st.sampled_from([*PRESETS, "10+t / -d / zero 5+cards / double spades"]),
    schedule=st.sampled_from(["up", "down", "up-down", "down-up"]),
    max_cards=st.integers(1, 4),
    hook=st.sampled_from([False, True, 3]),
    decks=st.integers(1, 2),
    largest_times=st.integers(1, 2),
    odd_only=st.booleans(),
    no_trump_middle=st.booleans(),
    forehead=st.booleans(),
)


@settings(max_examples=25)
@given(rules, st.integers(2, 12))
def test_a_played_game_gives_the_frame_that_the_score_pad_would(rules, players):
    match, pad = Match.shuffled(NAMES[:players], rules), bs.Game(NAMES[:players], rules)
    while match.turn:
        number, deal = match.round, match.deal
        assert deal.forehead == (rules.forehead and deal.cards == 1)
        move = bs.play.bot("regular")(match.view(match.turn))
        if deal.bidding:
            assert (match.turn, deal.legal_moves()) == (pad.turn.player, pad.legal_entries())
            pad.enter(move)
        match = match.after(move)
        if match.deals[number - 1].turn is None:
            for tricks in match.deals[number - 1].tricks:
                if pad.turn and pad.turn.phase == "tricks":
                    pad.enter(tricks)
    columns = [
        "round",
        "cards",
        "player",
        "position",
        "dealer",
        "bid",
        "tricks",
        "hook",
        "finished",
    ]
    pd.testing.assert_frame_equal(match.rounds[columns], pad.rounds[columns])
    by_seat = match.rounds.sort_values(["round", "position"])
    assert by_seat["points"].tolist() == [points for deal in match.deals for points in deal.points]


def test_the_middle_round_is_dealt_without_trump():
    match = Match.shuffled(NAMES[:3], bs.Rules(max_cards=5, no_trump_middle=True))
    assert [deal.turned is None for deal in match.deals] == [False, False, True, False, False]


def test_a_season_has_its_dates_tables_and_label_and_a_seed_repeats_it():
    options = {"games": 3, "per_game": 3, "start": "2025-01-03"}
    season = simulate(NAMES[:5], bs.Rules(max_cards=2), **options)
    games = season.groupby("game", sort=False)
    assert games["player"].nunique().tolist() == [3, 3, 3]
    assert games["date"].first().dt.day.tolist() == [3, 10, 17]
    assert set(season["label"]) == {"simulated"} and season["finished"].all()
    assert season.equals(simulate(NAMES[:5], bs.Rules(max_cards=2), **options))
    assert season.dtypes.equals(bs.sample().dtypes)


def test_seasons_under_other_rules_or_bots_can_be_put_together():
    seasons = [
        simulate({"A": level, "B": "beginner"}, bs.Rules(scoring, max_cards=3), games=2)
        for level in ("beginner", "regular")
        for scoring in ("standard", "triple")
    ]
    assert pd.concat(seasons)["game"].nunique() == 8


def test_a_bot_of_your_own_can_play():
    season = simulate({"Low": lambda view: view.legal_moves()[0], "B": "beginner"}, games=1)
    assert set(season.query("player == 'Low'")["bid"]) == {0}


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (["A"], {}, "from 2 to 12"),
        (4, {}, "list of names"),
        ({"A": "master", "B": "expert"}, {}, "level cannot be 'master'"),
        (["A", "B"], {"games": 0}, "games must be at least 1"),
        (["A", "B"], {"per_game": 3}, "per_game must be from 2 to 2"),
        (["A", "B"], {"rules": "triple"}, "must be a bs.Rules"),
    ],
)
def test_an_impossible_season_is_refused(players, options, cause):
    with pytest.raises(bs.RuleError, match=cause):
        simulate(players, **options)
