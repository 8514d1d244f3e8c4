import random
import subprocess
import sys
from functools import cache

import pytest

import boerenstats as bs
from boerenstats.play.duel import solve

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]


def brute_force(first, second, winner_leads):
    """The first leader's tricks, by trying every card. It shares no code with the product."""

    @cache
    def leader_takes(leader, follower):
        def outcome(led, reply):
            mine, theirs = leader - {led}, follower - {reply}
            if reply[1] != led[1] or RANKS.index(reply[0]) < RANKS.index(led[0]):
                return 1 + leader_takes(mine, theirs)
            if winner_leads:
                return len(mine) - leader_takes(theirs, mine)
            return leader_takes(mine, theirs)

        def replies(led):
            return [card for card in follower if card[1] == led[1]] or follower

        return max((min(outcome(led, r) for r in replies(led)) for led in leader), default=0)

    return leader_takes(frozenset(first), frozenset(second))


@pytest.mark.parametrize("winner_leads", [True, False])
@pytest.mark.parametrize(("size", "deals"), [(1, 20), (2, 60), (3, 100), (5, 100), (7, 6)])
def test_solve_equals_brute_force(size, deals, winner_leads):
    shuffler = random.Random(size)
    for _ in range(deals):
        cards = shuffler.sample(DECK[: shuffler.choice([26, 39, 52])], 2 * size)
        hands = cards[:size], cards[size:]
        assert solve(*hands, winner_leads=winner_leads) == brute_force(*hands, winner_leads), hands


@pytest.mark.parametrize("winner_leads", [True, False])
def test_whoever_leads_suits_that_the_other_lacks_takes_all(winner_leads):
    assert solve(DECK[:26], DECK[26:], winner_leads=winner_leads) == 26


def test_the_top_cards_of_every_suit_take_all_even_against_the_lead():
    low = [card for card in DECK if card[0] in "234567"] + ["8C", "8D"]
    assert solve(low, [card for card in DECK if card not in low]) == 0


@pytest.mark.parametrize("seed", range(2))
def test_a_full_deal_is_worth_the_same_with_its_suits_renamed(seed):
    cards = random.Random(seed).sample(DECK, 52)
    renamed = [card[0] + dict(zip("CDHS", "HSDC", strict=True))[card[1]] for card in cards]
    assert solve(cards[:26], cards[26:]) == solve(renamed[:26], renamed[26:])


def test_empty_hands_take_nothing():
    assert solve([], []) == 0


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [("AS KS", "2S", "not 2 and 1"), ("AS", "AS", "AS more than once"), ("AS", "1X", "not a card")],
)
def test_impossible_deals_are_refused(first, second, cause):
    with pytest.raises(bs.RuleError, match=cause):
        solve(first, second)


def test_numba_is_loaded_only_for_a_search_and_its_cache_can_be_used():
    code = (
        "import sys, boerenstats as bs; bs.play.duel.Game(level='greedy');"
        "print('numba' in sys.modules, bs.play.duel.solve('AS QS 3H', 'KS 2S 4H'))"
    )
    solve("AS", "KS")  # fills the cache that the other process reads
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert shown.stdout.split() == ["False", "2"]
