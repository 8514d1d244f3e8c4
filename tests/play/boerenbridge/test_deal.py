import pickle
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.play import Card, Deal
from tests.dealing import any_deal, play_at_random, played

HANDS = [["AS", "2H"], ["KS", "3D"], ["4C", "9H"]]


def test_a_round_from_the_first_bid_to_the_points():
    deal = Deal.from_hands(HANDS, turned="5H", hook=False)
    assert (deal.turn, deal.legal_moves()) == (0, [0, 1, 2])
    deal = played(deal, 1, 0, 2, "AS")
    assert [str(card) for card in deal.legal_moves()] == ["KS"]
    deal = played(deal, "KS", "9H")
    assert (deal.turn, deal.tricks, deal.points) == (2, (0, 0, 1), None)
    deal = played(deal, "4C", "2H", "3D")
    assert (deal.turn, deal.legal_moves()) == (None, [])
    assert (deal.bids, deal.tricks, deal.points) == ((1, 0, 2), (1, 0, 1), (12, 10, -2))


@pytest.mark.parametrize(
    ("hands", "turned", "tricks"),
    [
        (["2H", "AS"], "5C", (1, 0)),
        (["AS", "2H"], "5H", (0, 1)),
        (["2S", "AH"], None, (1, 0)),
        (["TS", "JS"], "5H", (0, 1)),
        (["2S", "AS", "AS"], "5H", (0, 1, 0)),
        (["AS", "3H", "3H"], "5H", (0, 1, 0)),
    ],
)
def test_the_highest_trump_or_card_of_the_suit_led_wins_and_the_first_of_equals(
    hands, turned, tricks
):
    assert (
        played(Deal.from_hands(hands, turned, decks=2), *[0] * len(hands), *hands).tricks == tricks
    )


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([3], "must be from 0 to 2, not 3"),
        ([-1], "must be from 0 to 2, not -1"),
        ([0.5], "whole number"),
        ([True], "whole number"),
        (["AS"], "has to bid a number first"),
        ([1, 0, 1], "The hook forbids the dealer, seat 2, to bid 1"),
        ([1, 0, 0, 1], "has to play a card"),
        ([1, 0, 0, "KS"], "KS is not your card"),
        ([1, 0, 0, "ZZ"], "is not a card"),
        ([1, 0, 0, "2H", "3D", "4C"], "Seat 2 must follow hearts"),
        ([1, 0, 0, "2H", "3D", "9H", "4C", "AS", "KS", "AS"], "The deal is over"),
    ],
)
def test_an_illegal_move_names_its_cause(moves, cause):
    deal = played(Deal.from_hands(HANDS, "5H", hook=True), *moves[:-1])
    with pytest.raises(bs.RuleError, match=cause):
        deal.after(moves[-1])


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        ([], {}, "from 2 to 12, not 0"),
        (["AS"], {}, "from 2 to 12, not 1"),
        ([[], []], {}, "at least one card"),
        (["AS KS", "2S"], {}, "hold 2 and 1"),
        (["AS", "AS"], {}, "AS occurs 2 times"),
        (["AS", "KS"], {"turned": "AS"}, "AS occurs 2 times"),
        (["AS", "AS"], {"turned": "AS", "decks": 2}, "only 2 decks"),
        (["AS KS", "2S 3S"], {"forehead": True}, "one card each"),
    ],
)
def test_an_impossible_deal_is_refused(hands, options, cause):
    with pytest.raises(bs.RuleError, match=cause):
        Deal.from_hands(hands, **options)


def test_a_move_leaves_the_earlier_position_as_it_was():
    deal = Deal.from_hands(HANDS, "5H")
    played(deal, np.int64(1), 0, 0, "AS")
    assert deal == Deal.from_hands(HANDS, "5H")
    assert len({deal, deal.after(1), deal.after(1)}) == 2


def test_a_seed_repeats_a_deal():
    assert Deal.shuffled(5, 7, seed=3) == Deal.shuffled(5, 7, seed=3) != Deal.shuffled(5, 7, seed=4)


def test_a_deal_of_the_whole_deck_has_no_trump_and_a_larger_one_is_refused():
    assert Deal.shuffled(4, 13).turned is None
    with pytest.raises(bs.RuleError, match="need 56 cards"):
        Deal.shuffled(4, 14)


@given(any_deal(), st.randoms(use_true_random=False))
def test_every_card_dealt_is_played_once_and_every_trick_is_taken(deal, dice):
    end = play_at_random(deal, dice)
    dealt = Counter((seat, card) for seat, hand in enumerate(deal.hands) for card in hand)
    assert Counter(end.plays) == dealt
    assert sum(end.tricks) == deal.cards
    assert not (deal.hook and sum(end.bids) == deal.cards)


def test_a_seat_sees_its_own_cards_and_no_others():
    view = Deal.from_hands(HANDS, "5H").view(1)
    assert view.hands == (None, (Card("3", "D"), Card("K", "S")), None)
    assert view.legal_moves() == []
    other = Deal.from_hands([["7C", "8C"], HANDS[1], ["JD", "QD"]], "5H").view(1)
    assert pickle.loads(pickle.dumps(view)) == other
    assert view._repr_html_() == other._repr_html_()


def test_a_forehead_card_is_seen_by_all_but_its_holder_until_it_is_laid_down():
    deal = Deal.from_hands(["AS", "KS", "2C"], "5H", forehead=True)
    assert deal.view(1).hands == ((Card("A", "S"),), None, (Card("2", "C"),))
    assert played(deal, 1, 0, 0).view(1).hand == ()
    assert played(deal, 1, 0, 0, "AS").view(1).legal_moves() == [Card("K", "S")]


def test_a_deal_shows_its_cards_in_a_notebook():
    page = played(Deal.from_hands(HANDS, "5H"), 1, 0, 0, "AS")._repr_html_()
    body = str(page).partition("</style>")[2]
    assert all(f'data-card="{card}"' in body for card in ("AS", "2H", "KS", "9H", "5H"))


def test_moves_tricks_and_points_equal_openspiels_on_300_deals():
    pytest.importorskip("pyspiel")
    from tests.spiel import deal_both, to_action

    dice = random.Random(0)
    for _ in range(300):
        players = dice.randint(3, 7)
        state, deal = deal_both(players, dice.randint(1, 51 // players), dice)
        while not state.is_terminal():
            assert deal.turn == state.current_player()
            assert sorted(map(to_action, deal.legal_moves())) == state.legal_actions()
            move = dice.choice(deal.legal_moves())
            state.apply_action(to_action(move))
            deal = deal.after(move)
        taken = str(state).partition("Tricks Won:")[2].split()[:players]
        assert (deal.turn, list(deal.tricks)) == (None, list(map(int, taken)))
        assert list(deal.points) == state.returns()
