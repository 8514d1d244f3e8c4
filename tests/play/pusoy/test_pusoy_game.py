from collections import Counter
from itertools import cycle

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.play import pusoy
from boerenstats.play.cards import deck
from boerenstats.play.pusoy import JOKER, Game, Kind, Rules

NAMES = ["Anna", "Bram", "Cas", "Dirk", "Eva", "Fenna"]
RULE_SETS = {
    "pickering": pusoy.pickering,
    "classic": pusoy.classic,
    "only suits reverse": Rules(reverses=["suits"]),
    "threes are top": Rules(ranks="456789TJQKA23"),
    "chess mode": Rules(ranks="K3456789TJQA2", runs="3456789TJQKA2"),
    "other hands": Rules(hands=["single", "pair", Kind("two_pairs", 4, sets=(2, 2)), "flush"]),
    "anticlockwise": Rules(direction="anticlockwise"),
    "pairs turn the play": Rules(reverse_on="pair", reverses="direction", play_after_pass=False),
    "two decks": Rules(decks=2, jokers=4),
    "president": Rules(
        suits=None,
        hands=["single", "pair", "triple", Kind("four", 4, sets=(4,))],
        reverse_on=[],
        jokers=0,
        open_with_lowest=False,
        play_after_pass=False,
    ),
}


@pytest.mark.parametrize(
    ("rules", "seats"), [*zip(RULE_SETS.values(), cycle([4, 6, 3]))], ids=RULE_SETS
)
@pytest.mark.slow
def test_bot_games_end_with_no_card_lost_or_made(rules, seats):
    bots = dict(zip(NAMES[:seats], ["expert", "beginner"] * 3, strict=False))
    game = Game(bots, rules=rules, bots=bots, seed=seats, auto=False)
    dealt = Counter([*deck(rules.decks), *[JOKER] * rules.jokers])
    while game.turn:
        game.step()  # an illegal move would raise
        assert Counter(game.round.gone + sum(game.round.hands, ())) == dealt
    assert len(game.round.out) == (seats - 1 if rules.play_on else 1)
    assert game.results.place.notna().all()
    played = game.moves.cards.str.split().str.len().groupby(game.moves.player).sum()
    assert (game.results.dealt - played == game.results.cards_left).all()


@pytest.mark.parametrize("rules", ["pickering", Rules(decks=2, jokers=0, play_on=False)])
def test_bots_cope_with_the_large_hands_of_two_players(rules):
    bots = {"Anna": "expert", "Bram": "beginner"}
    assert sorted(Game(bots, rules=rules, bots=bots, seed=1).results.place) == [1, 2]


def test_a_seed_repeats_a_game():
    first, second, other = (Game(NAMES, bots=NAMES, seed=seed).moves for seed in (1, 1, 2))
    pd.testing.assert_frame_equal(first, second)
    assert not first.equals(other)


@pytest.mark.slow
def test_the_expert_clearly_beats_three_who_play_their_lowest_hand():
    bots = dict.fromkeys(NAMES[:4], "beginner") | {"Anna": "expert"}
    games = (Game(bots, rules="classic", bots=bots, seed=seed) for seed in range(60))
    assert sum(game.results.place["Anna"] == 1 for game in games) >= 28  # chance gives 15 ± 3.4


def test_a_hint_does_not_depend_on_who_holds_the_other_cards():
    own, others = "3C 3H 4D 5S 6H 7C KD 2S", ["8C 8D 9H AS", "TC JD QH 2C"]
    hints = [Game(NAMES[:3], hands=[own, *hands]).hint() for hands in (others, others[::-1])]
    assert hints[0] == hints[1] and "3C" in hints[0]


def test_the_expert_does_not_lead_a_low_single_to_someone_with_one_card():
    game = Game(NAMES[:2], hands=["4C 5D 5H 9S", "KD"], rules=Rules(open_with_lowest=False))
    assert game.hint() == ["5H", "5D"]


@pytest.mark.parametrize(("left", "points"), [(9, 9), (10, 20), (12, 24), (13, 39)])
def test_classic_penalties(left, points):
    game = Game(NAMES[:2], rules="classic", hands=["3C", deck()[13 : 13 + left]])
    game.play("3C")
    assert list(game.results.penalty) == [0, points]


def test_those_left_with_as_many_cards_share_a_place():
    game = Game(NAMES[:4], rules="classic", hands=["3C", "4C", "5C", "6C 7C"])
    assert game.results.place.isna().all()
    game.play("3C")
    assert list(game.results.place) == [1, 2, 2, 4]


def test_a_refused_move_leaves_the_game_as_it_was():
    game = Game(NAMES[:2], hands=["3C 9D", "4C"])
    before = game.round
    with pytest.raises(pusoy.NotYourTurnError) as refusal:
        game.play("4C", player="bram")
    assert refusal.value.fields == {"player": "Bram", "turn": "Anna"}
    with pytest.raises(pusoy.PassOnOpeningError):
        game.pass_turn()
    assert game.round is before and game.moves.empty


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bots": ["Zoë"]}, "'Zoë' is not at this table"),
        ({"bots": {"Bram": "genius"}}, "'genius'"),
        ({"rules": "modern"}, "pickering, classic"),
        ({"hands": ["3C", "4C", "5C"]}, "3 hands for 2 players"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(bs.RuleError, match=cause):
        Game(NAMES[:2], **options)
