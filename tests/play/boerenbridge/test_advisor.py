from math import comb

import numpy as np
import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.play import Deal
from boerenstats.play.boerenbridge.kernel.motives import rather_missed
from boerenstats.play.boerenbridge.position import points_table
from tests.dealing import played


@pytest.mark.parametrize("players", [2, 4, 7, 12])
@pytest.mark.parametrize(("card", "beaten_by"), [("AH", 0), ("TH", 4), ("AS", 12), ("9S", 17)])
def test_the_chance_of_one_card_led_is_that_nobody_holds_a_better_one(card, beaten_by, players):
    exact = comb(50 - beaten_by, players - 1) / comb(50, players - 1)
    advice = bs.advise([card], turned="5H", players=players, infer=False)
    assert advice["chance"].tolist() == pytest.approx([1 - exact, exact], abs=0.012)
    assert advice["expected_points"][1] == pytest.approx(12 * exact - 2 * (1 - exact), abs=0.17)


def test_sure_tricks_score_by_the_given_rule():
    advice = bs.advise("AH KH", turned="5H", players=5, scoring="10+3t / -d / double hearts")
    expected = {"chance": [0.0, 0.0, 1.0], "expected_points": [-4.0, -2.0, 32.0]}
    pd.testing.assert_frame_equal(advice, pd.DataFrame(expected, pd.Index([0, 1, 2], name="bid")))


def test_with_two_decks_an_ace_of_trumps_loses_only_to_its_twin_played_earlier():
    def chance(bids):
        return bs.advise("AH", turned="5H", players=12, bids=bids, decks=2, infer=False)["chance"][
            1
        ]

    assert chance([]) == 1
    assert chance([0] * 11) == pytest.approx(1 - 11 / 102, abs=0.01)


def test_the_hook_takes_a_bid_from_the_dealer_alone():
    options = {"turned": "5H", "players": 3, "hook": True, "playouts": 100}
    assert bs.advise("AS 2H", bids=[1, 0], **options).index.tolist() == [0, 2]
    assert bs.advise("AS 2H", bids=[1], **options).index.tolist() == [0, 1, 2]


def test_earlier_bids_change_the_chance_unless_nothing_is_inferred():
    def chance(bids, infer):
        return bs.advise("3H", turned="5H", players=4, bids=bids, infer=infer)["chance"][1]

    assert chance([1, 1, 0], True) < 0.2 < 0.8 < chance([0, 0, 0], True)
    assert chance([1, 1, 0], False) == pytest.approx(chance([0, 0, 0], False), abs=0.01)


def test_a_seed_repeats_the_advice_and_a_view_gets_the_same():
    view = Deal.from_hands(["3C 4C", "AS 2H", "5C 6C"], "5H").after(1).view(1)
    typed = bs.advise(["2H", "AS"], turned="5H", players=3, bids=[1], seed=3)
    assert typed.equals(bs.play.advise_view(view, seed=3))
    assert not typed.equals(bs.play.advise_view(view, seed=4))


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_forehead_chance_is_the_share_of_unseen_cards_that_win(seat):
    hands, wins = ["9S", "JS"], []
    for rank in "23456789TJQKA":
        for card in {rank + suit for suit in "CDHS"} - {"9S", "JS", "5H"}:
            trick = [*hands[:seat], card, *hands[seat:]]
            deal = Deal.from_hands(trick, "5H", forehead=True)
            wins.append(played(deal, 0, 0, 0, *trick).tricks[seat])
    view = played(deal, *[0] * seat).view(seat)
    assert bs.play.advise_view(view, infer=False)["chance"][1] == pytest.approx(np.mean(wins))


def among_experts(deals, playouts):
    """The advisor's chance for each bid in these deals, and whether it was made."""
    expert, said, made = bs.play.bot(playouts=playouts), [], []
    for deal in deals:
        while deal.turn is not None:
            view = deal.view(deal.turn)
            move = expert(view)
            if deal.bidding:
                said.append(bs.play.advise_view(view, playouts=800, seed=1)["chance"][move])
            deal = deal.after(move)
        made += np.equal(deal.bids, deal.tricks).tolist()
    return np.array(said), np.array(made)


def assert_calibrated(said, made):
    """Within four points, or what so few independent bids can be off by chance."""
    error = np.sqrt((said * (1 - said)).sum()) / len(said)
    assert made.mean() == pytest.approx(said.mean(), abs=max(0.04, 2.6 * error))


@pytest.mark.slow
def test_the_chances_come_true_in_play_among_experts():
    said, made = among_experts((Deal.shuffled(4, 2 + n % 4, seed=n) for n in range(400)), 400)
    for half in (said < np.median(said), said >= np.median(said)):
        assert made[half].mean() == pytest.approx(said[half].mean(), abs=0.07)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "hook"), [(2, True), (3, False), (6, True)])
def test_the_chances_come_true_with_small_hands_and_large(players, hook):
    most, rules = min(13, 51 // players), bs.Rules(hook=hook)
    for sizes in ([2, 3, 4], [most - 1, most]):
        cards = np.resize(sizes, 300 // players)
        deals = (Deal.shuffled(players, int(size), rules, seed=n) for n, size in enumerate(cards))
        said, made = among_experts(deals, 300)
        for seats in np.arange(len(said)).reshape(-1, 2 if players == 2 else 1).T:
            assert_calibrated(said[seats], made[seats])  # two mostly make or miss together


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["standard", "wizard"])
def test_the_chances_come_true_in_both_seats_at_a_table_of_two(scoring):
    deals = (Deal.shuffled(2, 8 + n % 6, bs.Rules(scoring), seed=n) for n in range(400))
    said, made = among_experts(deals, 1000)
    for seat in (0, 1):
        assert_calibrated(said[seat::2], made[seat::2])


@pytest.mark.slow
def test_the_chances_come_true_for_two_whose_extra_tricks_pay():
    deals = (Deal.shuffled(2, 8 + n % 3, bs.Rules("oh-hell"), seed=n) for n in range(200))
    said, made = among_experts(deals, 600)
    assert made.mean() == pytest.approx(said.mean(), abs=0.07)


def test_of_two_players_the_one_with_less_to_gain_would_rather_both_missed():
    # Of ten cards, 3 and 7 made is 16 - 0.8 * 24 = -3.2, and both one off is -2 + 0.8 * 2 = -0.4.
    # With 4 and 6 it is 18 - 0.8 * 22 = 0.4. Nobody can take fewer than none.
    points = points_table(Deal.shuffled(2, 10))
    assert rather_missed(points) == (0b1111, 0b1110)
    # Under Wizard's scoring 5 and 7 of twelve is a tie: 70 - 0.8 * 90 = -10 + 0.8 * 10.
    assert rather_missed(points_table(Deal.shuffled(2, 12, bs.Rules("wizard"))))[0] == 0b111111


def test_a_regular_dealer_of_two_mostly_makes_the_bids_add_up():
    regular = bs.play.bot("regular")
    deals = [Deal.shuffled(2, 10, seed=n).after(5) for n in range(40)]
    assert sum(regular(deal.view(1)) == 5 for deal in deals) > 30


@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("", {}, "at least one card"),
        ("AS AS", {}, "AS occurs 2 times"),
        ("5H", {}, "5H occurs 2 times"),
        ("AS", {"turned": "hearts"}, "not a card"),
        ("AS", {"players": 13}, "from 2 to 12"),
        ("AS KS QS JS TS", {"players": 11}, "only 51 to deal"),
        ("AS", {"bids": [2]}, "from 0 to 1, not 2"),
        ("AS", {"bids": [0, 0, 0, 0]}, "cannot be 4 bids before yours"),
        ("AS", {"playouts": 0}, "playouts must be at least 1"),
    ],
)
def test_an_impossible_question_is_refused(hand, options, cause):
    with pytest.raises(bs.RuleError, match=cause):
        bs.advise(hand, **{"turned": "5H", "players": 4} | options)
