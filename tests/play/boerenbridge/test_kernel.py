import itertools
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boerenstats.play import Card, Deal
from boerenstats.play.boerenbridge import search
from boerenstats.play.boerenbridge.kernel import bits, encoding, playouts, table, training, worlds
from boerenstats.play.boerenbridge.kernel.model import learned, new_mind
from boerenstats.play.cards import deck
from tests.dealing import any_deal, any_position, played

playable = numba.njit(lambda state: table.playable(state))
play_card = numba.njit(lambda state, card: table.play_card(state, card))
barred_bid = numba.njit(lambda state, seat: table.barred_bid(state, seat))
nth = numba.njit(lambda cards, index: bits.nth(cards, index))


@numba.njit
def walk(pair, seen, model, mind):
    if not pair[0].begun:
        worlds.first_world(pair[0], seen, model, mind)
    worlds.next_world(pair, seen, model, mind)


def cards_in(bitboard):
    return [card for number, card in enumerate(deck()) if int(bitboard) >> number & 1]


def sampled(view, times, infer=True):
    """The hands as dealt in successive worlds."""
    (pair, seen), mind = encoding.world_of(view, infer=infer), new_mind(0)
    for _ in range(times):
        walk(pair, seen, learned(view.players), mind)
        dealt = pair[0]["dealt"]
        yield [
            cards_in(dealt["hands"][seat]) + list(np.repeat(deck(), dealt["twins"][seat]))
            for seat in range(view.players)
        ]


@given(st.sets(st.integers(0, 51), min_size=1))
def test_the_nth_card_of_a_set_is_found(cards):
    bitboard = sum(1 << card for card in cards)
    assert [nth(bitboard, index) for index in range(len(cards))] == sorted(cards)


@given(any_deal(), st.randoms(use_true_random=False))
def test_the_kernel_follows_the_plain_rules_at_every_step(deal, dice):
    while deal.bidding:
        barred = barred_bid(encoding.table_as_dealt(deal, deal.hands), deal.turn)
        assert deal.legal_moves() == [bid for bid in range(deal.cards + 1) if bid != barred]
        deal = deal.after(dice.choice(deal.legal_moves()))
    state = encoding.table_as_dealt(deal, deal.hands)
    while deal.turn is not None:
        assert (state["turn"], {*cards_in(playable(state))}) == (deal.turn, {*deal.legal_moves()})
        card = dice.choice(deal.legal_moves())
        deal = deal.after(card)
        play_card(state, deck().index(card))
        assert tuple(state["tricks"][: deal.players]) == deal.tricks
    assert state["left"] == 0


def test_random_playouts_end_as_often_as_the_plain_rules_say():
    def shares(deal):
        if deal.turn is None:
            return np.eye(4)[list(deal.tricks)]
        return np.mean([shares(deal.after(move)) for move in deal.legal_moves()], axis=0)

    deal = played(Deal.from_hands(["AS 2H 9C", "KS 3S TC", "4C 9H QD"], "5H"), 1, 1, 1)
    tables, tally = np.array([encoding.table_as_dealt(deal, deal.hands)] * 2), np.zeros((3, 4), int)
    playouts.random_playouts(tables, 100_000, new_mind(0), tally)
    assert tally / 100_000 == pytest.approx(shares(deal), abs=0.006)


@given(any_position(forehead=False), st.booleans())
def test_every_sampled_deal_allows_all_that_has_happened(deal, infer):
    view = deal.view(deal.turn)
    for hands in sampled(view, 3, infer):
        world = Deal.from_hands(hands, deal.turned, deal.hook, decks=deal.decks)
        assert played(world, *deal.bids, *(card for _, card in deal.plays)).view(view.seat) == view


def test_without_inference_all_fitting_deals_are_equally_likely():
    deal = played(Deal.from_hands(["AS 2H", "3D 4D", "KS 9H"], "5H"), 1, 0, 0, "AS", "3D", "KS")
    seen = {Card.parse(card) for card in ("AS", "2H", "5H", "3D", "KS")}
    unseen = [card for card in deck() if card not in seen]
    fitting = [pair for pair in itertools.permutations(unseen, 2) if pair[0].suit != "S"]
    expected = Counter((one.suit, two.suit) for one, two in fitting)
    found = Counter(
        tuple(card.suit for hand in hands for card in hand if card not in seen)
        for hands in sampled(deal.view(0), 10_000, infer=False)
    )
    assert found.keys() == expected.keys()
    for suits, times in expected.items():
        assert found[suits] / 10_000 == pytest.approx(times / len(fitting), abs=0.012)


def test_a_high_bidder_is_dealt_more_trumps_than_a_low_one():
    view = played(Deal.shuffled(4, 6, seed=1), 4, 0).view(2)
    trumps = [
        [sum(card.suit == view.trump for card in hand) for hand in hands]
        for hands in sampled(view, 1000)
    ]
    high, low, _, silent = np.mean(trumps, axis=0)
    assert high - 1 > silent > low + 0.3


def test_the_number_of_cores_and_other_searches_change_no_result(monkeypatch):
    view = Deal.shuffled(4, 6, seed=2).view(0)

    def shares(_=None):
        return search.Search(view, seed=5).trick_shares([0, 1, 2], 3000).tolist()

    with ThreadPoolExecutor(4) as callers:
        at_once = list(callers.map(shares, range(4)))
    with ThreadPoolExecutor(1) as one_core:
        monkeypatch.setattr(search, "_pool", lambda _: one_core)
        assert at_once == [shares()] * 4


@pytest.mark.slow
def test_a_little_training_from_nothing_gives_a_policy_that_makes_its_bids():
    model, made = training.train(3000), []  # once round all kinds of table
    for seed in range(60):
        deal = Deal.shuffled(4, 7, seed=seed)
        while deal.turn is not None:
            state = encoding.table_as_dealt(deal, deal.hands)
            plays = encoding.numbers(card for _, card in deal.plays)
            number = playouts.policy_move(state, plays, model, new_mind(0))
            deal = deal.after(number if deal.bidding else deck()[number])
        made += np.equal(deal.bids, deal.tricks).tolist()
    # Bidding at random makes one bid in eight. So short a training varies with the NumPy version.
    assert np.mean(made) > 3 / 8


@pytest.mark.slow
def test_a_little_training_in_twos_teaches_the_dealer_to_go_along():
    model, bids = training.train_two(learned(3), 4000), []
    for seed in range(60):
        deal = Deal.shuffled(2, 10, seed=seed).after(5)
        state = encoding.table_as_dealt(deal, deal.hands)
        bids.append(playouts.policy_move(state, encoding.numbers([]), model, new_mind(0)))
    assert bids.count(5) > 30  # by their worth alone, about one hand in four bids five


def test_numba_is_loaded_only_when_a_playout_is_needed():
    code = (
        "import sys, boerenstats as bs; deal = bs.play.Deal.shuffled(4, 3);"
        "bs.play.bot('beginner')(deal.view(0)); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
