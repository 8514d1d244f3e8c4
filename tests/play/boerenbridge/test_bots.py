import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.play import Card, Deal, bot
from boerenstats.play.cards import deck
from tests.dealing import any_position, played

LEVELS = ("beginner", "regular", "expert")


def with_other_hidden_cards(deal, dice):
    """The same position, with all that the seat to move cannot see, pile included, dealt anew."""
    hands = deal.view(deal.turn).hands
    seen = [card for hand in hands for card in hand or ()] + [card for _, card in deal.plays]
    unseen = list((Counter(deck(deal.decks)) - Counter([*seen, deal.turned])).elements())
    dice.shuffle(unseen)
    redealt = [
        tuple(unseen.pop() for _ in held) if shown is None else shown
        for shown, held in zip(hands, deal.hands, strict=True)
    ]
    return replace(deal, hands=tuple(redealt))


@pytest.mark.parametrize("level", LEVELS)
@given(deal=any_position(), seed=st.integers(0, 99))
def test_a_move_is_legal_and_does_not_change_when_the_hidden_cards_do(level, deal, seed):
    other = with_other_hidden_cards(deal, random.Random(seed))
    moves = [bot(level, seed=seed, playouts=200)(d.view(d.turn)) for d in (deal, other)]
    assert moves[0] == moves[1]
    assert moves[0] in deal.legal_moves()


def lead_over(strong, weak, deals):
    leads = []
    for seed in range(deals):
        for parity in (0, 1):
            deal = Deal.shuffled(4, 7, seed=seed)
            while deal.turn is not None:
                deal = deal.after(
                    (strong if deal.turn % 2 == parity else weak)(deal.view(deal.turn))
                )
            leads.append(np.mean(deal.points[parity::2]) - np.mean(deal.points[1 - parity :: 2]))
    return np.mean(leads)


@pytest.mark.slow
def test_each_level_outscores_the_one_below():
    assert lead_over(bot("regular"), bot("beginner"), 30) > 3
    assert lead_over(bot("expert", playouts=1500), bot("regular"), 100) > 0


@pytest.mark.parametrize("level", ["regular", "expert"])
def test_a_bot_that_has_its_tricks_sheds_its_highest_losing_card(level):
    deal = played(Deal.from_hands(["AS 4D", "KS 2S", "3S 5D"], "5H"), 1, 0, 0, "AS")
    assert bot(level)(deal.view(1)) == Card("K", "S")


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("players", range(2, 13))
def test_the_regular_bot_knows_a_sure_trick_from_a_hopeless_card_at_every_table(players, decks):
    def bid(card, earlier):
        hands = [[other] for other in deck()[1:players]]
        hands.insert(len(earlier), [card])
        deal = played(Deal.from_hands(hands, "5H", decks=decks), *earlier)
        return bot("regular")(deal.view(deal.turn))

    assert (bid("AH", []), bid("2S", [0])) == (1, 0)


def test_the_expert_bids_for_the_games_own_scoring():
    def bid(scoring):
        return bot()(Deal.from_hands(["AS", "2C", "3C", "4C"], "5H", scoring=scoring).view(0))

    assert (bid("standard"), bid("10+40t / -2d")) == (0, 1)


def test_a_forehead_bidder_reads_the_earlier_bid():
    # Seat 0 sees only our card, and expects to win against a low one that is no trump.
    deal = Deal.from_hands(["8H", "2C"], "5H", forehead=True)
    after_one, after_zero = (bs.play.advise_view(deal.after(bid).view(1)) for bid in (1, 0))
    assert after_one["chance"][1] < 0.02 < 0.3 < after_zero["chance"][1]


def test_the_bots_cope_with_the_largest_deal_there_is():
    deal = Deal.shuffled(2, 207, bs.Rules(decks=8))
    for level in (*LEVELS, *LEVELS):
        deal = deal.after(bot(level, playouts=100)(deal.view(deal.turn)))
    assert len(deal.winners) == 2


def test_a_bot_takes_nothing_but_the_view_of_the_seat_to_move():
    deal = Deal.from_hands(["AS", "KS"], "5H")
    with pytest.raises(bs.RuleError, match="not a Deal"):
        bot()(deal)
    with pytest.raises(bs.RuleError, match="turn of seat 0"):
        bot()(deal.view(1))
    with pytest.raises(bs.RuleError, match="deal is over"):
        bot()(played(deal, 1, 0, "AS", "KS").view(0))
    with pytest.raises(bs.RuleError, match="beginner, regular, expert"):
        bot("master")
