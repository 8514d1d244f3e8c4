import random

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.play.cards import deck
from boerenstats.play.duel import Game, solve
from boerenstats.play.duel.game import lay


def played_out(game, seed=0):
    chooser = random.Random(seed)
    while game.turn:
        game.play(chooser.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("level", ["random", "greedy", "perfect"])
@pytest.mark.parametrize("winner_leads", [True, False])
def test_a_game_uses_every_card_once_and_a_seed_repeats_it(level, winner_leads):
    games = [played_out(Game(level=level, winner_leads=winner_leads, seed=3)) for _ in range(2)]
    moves = games[0].moves
    assert sorted(moves.card) == sorted(map(str, deck()))
    assert games[0].results.cards.sum() == 52
    pd.testing.assert_frame_equal(moves, games[1].moves)
    leaders, winners = (list(moves.player[moves[column]]) for column in ("led", "won"))
    assert leaders == ["Tharindu", *(winners[:-1] if winner_leads else ["Tharindu"] * 25)]


def test_a_card_of_another_suit_loses_however_high():
    game = Game("Anna", hands=["2H", "AS"])
    game.play("AS")
    assert list(game.results.result) == ["won", "lost"]


def test_as_many_cards_each_is_a_draw():
    game = Game("Anna", hands=["AS 2H", "KS 3H"])
    assert game.results.result.isna().all()
    assert list(played_out(game).results.result) == ["draw", "draw"]


@pytest.mark.parametrize(("card", "cause"), [("3D", "follow spades"), ("2H", "not hold 2H")])
def test_an_illegal_card_is_refused_and_stays(card, cause):
    game = Game(hands=["KS 2H", "AS 3D"], level="random", seed=1, auto=False)
    lay(game, "KS")
    with pytest.raises(bs.RuleError, match=cause):
        game.play(card)
    assert len(game.hand) == 2


def test_nobody_plays_out_of_turn_or_after_the_end():
    game = Game(hands=["KS", "AS"], auto=False)
    with pytest.raises(bs.RuleError, match="Tharindu's turn"):
        game.play("KS")
    game.step()
    with pytest.raises(bs.RuleError, match="your turn"):
        game.step()
    game.play("AS")
    with pytest.raises(bs.RuleError, match="over"):
        game.play("AS")


def test_greedy_takes_a_trick_as_cheaply_as_he_can():
    game = Game(hands=["2C 5S 9S KS", "3C 7S 4H 5H"], auto=False)
    for card in ("2C", "3C", "7S"):
        lay(game, card)
    game.step()
    assert game.moves.card.iloc[-1] == "9S"


@pytest.mark.parametrize("winner_leads", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_perfect_play_gives_nothing_away_and_the_review_adds_up(seed, winner_leads):
    cards = random.Random(seed).sample(deck(), 28)
    hands = cards[:14], cards[14:]
    game = played_out(Game(level="perfect", hands=hands, winner_leads=winner_leads), seed)
    review = game.review()
    assert review.best.iloc[0] == 28 - 2 * solve(*hands, winner_leads=winner_leads)
    assert (review.gained == 0).all() and (review.lost >= 0).all()
    assert game.results.cards["You"] == review.best.iloc[0] - review.lost.sum()
    assert list(review.better.notna()) == list(review.lost > 0)


def test_the_review_names_the_card_that_lost_ground():
    game = Game(hands=["KS 2S", "AS 3S"], auto=False)
    for card in ("2S", "AS", "3S", "KS"):  # the ace is wasted on the two
        lay(game, card)
    assert game.review().loc[1].to_dict() == {
        "card": "AS",
        "best": 4,
        "lost": 2,
        "better": "3S",
        "gained": 0,
    }


def test_a_player_may_be_called_tharindu_too():
    assert list(Game("tharindu").results.index) == ["Tharindu (computer)", "tharindu"]


def test_the_frames_cannot_pass_for_boerenbridge():
    with pytest.raises(bs.BoerenstatsError):
        bs.stats.accuracy(played_out(Game(seed=1)).moves)
