import dataclasses
import random
from itertools import combinations, product

import pytest

import boerenstats as bs
from boerenstats.play import pusoy
from boerenstats.play.cards import Card, deck
from boerenstats.play.pusoy import JOKER, Kind, PlayedCard, Round, Rules
from boerenstats.play.pusoy.comparisons import strength
from boerenstats.play.pusoy.hands import hands_in

HANDS = ["3C 3H 5D 9S joker", "4C 4H 6D KS", "7C 8H TD"]


def after(*moves, hands=HANDS, rules="pickering"):
    state = Round.from_hands(hands, rules=rules)
    for move in moves:
        state = state.after(move)
    return state


def test_a_move_leaves_the_snapshot_before_it_as_it_was():
    start = after()
    later = start.after("3C joker=3S")
    assert start == after()
    assert list(map(str, later.hands[0])) == ["3H", "5D", "9S"]
    assert later.last[1] == PlayedCard(Card("3", "S"), joker=True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        start.turn = 1


def test_a_joker_has_no_rank_or_suit():
    assert not hasattr(JOKER, "rank") and not hasattr(JOKER, "suit")


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ([""], pusoy.PassOnOpeningError),
        (["3H"], pusoy.MissingLowestCardError),
        (["joker=3C"], pusoy.MissingLowestCardError),
        (["3C joker"], pusoy.UndeclaredJokerError),
        (["3C 5D"], pusoy.NotAHandError),
        (["3C 3C"], pusoy.CardsNotHeldError),
        (["3C", "joker=AS"], pusoy.CardsNotHeldError),
        (["3C", "4C 4H"], pusoy.WrongSizeError),
        (["3C", "KS", "7C"], pusoy.NotHighEnoughError),
        (["3C", "", "", ""], pusoy.PassOnLeadError),
    ],
)
def test_each_refusal_is_its_own_error(moves, error):
    state = after(*moves[:-1])
    with pytest.raises(bs.RuleError) as refusal:
        state.after(moves[-1])
    assert type(refusal.value) is error


def test_a_refusal_gives_the_details():
    with pytest.raises(pusoy.CardsNotHeldError) as refusal:
        after("3C 3D 3S")
    assert refusal.value.fields["cards"] == [Card("3", "D"), Card("3", "S")]
    with pytest.raises(pusoy.NotYourTurnError, match="of seat 0, not of seat 1"):
        after().after("4C", seat=1)


def test_who_passed_may_play_again_unless_the_rules_forbid_it():
    moves = "3C", "", "7C", "9S"
    assert after(*moves).turn == 1
    assert after(*moves, rules=Rules(play_after_pass=False)).turn == 2


def test_the_table_clears_when_the_turn_comes_back():
    state = after("3C", "KS", "", "")
    assert (state.turn, state.last) == (1, ())


def test_the_table_clears_when_the_turn_skips_a_player_who_is_out():
    hands = ["3C 5D", "2S", "7C 8H"]
    assert after("3C", "2S", "", hands=hands).last
    state = after("3C", "2S", "", "", hands=hands)
    assert (state.turn, state.last, state.out) == (2, (), (1,))


def test_four_of_a_kind_reverses_the_order_at_once():
    hands = ["3C 9C 9D 9H 9S AS", "4C 4D 4H 4S 5C 6D", "KC KD KH KS 7C 8D"]
    state = after("3C 9C 9D 9H 9S", hands=hands)
    assert state.rules == pusoy.pickering.reversed()
    assert state.after("4C 4D 4H 4S 5C").rules == pusoy.pickering
    with pytest.raises(pusoy.NotHighEnoughError):
        state.after("").after("KC KD KH KS 7C")
    assert after("3C 9C 9D 9H 9S", hands=hands, rules="classic").rules == pusoy.classic


def test_play_can_go_the_other_way():
    assert after("3C", rules=Rules(direction="anticlockwise")).turn == 2


def test_classic_stops_at_the_first_player_out_and_pickering_at_the_last():
    hands = ["3C", "4C", "5C"]
    assert after("3C", hands=hands).turn == 1
    for end in after("3C", hands=hands, rules="classic"), after("3C", "4C", hands=hands):
        assert end.turn is None and end.legal_moves() == []
        with pytest.raises(pusoy.GameOverError):
            end.after("5C")


@pytest.mark.parametrize(
    ("hands", "rules", "cause"),
    [
        (["3C"], "pickering", "number of players"),
        (["3C", ""], "pickering", "needs a card"),
        (["3C", "3C"], "pickering", "3C more often"),
        (["3C", "joker"], "classic", "joker more often"),
        (["3C", "4C"], Rules(hands=["pair"]), "no hand of one card"),
    ],
)
def test_impossible_deals_are_refused(hands, rules, cause):
    with pytest.raises(bs.RuleError, match=cause):
        Round.from_hands(hands, rules=rules)


@pytest.mark.parametrize(
    "rules",
    [
        pusoy.pickering,
        pusoy.classic.reversed(),
        Rules(hands=["single", Kind("two_pairs", 4, sets=(2, 2)), Kind("run", 3, run=True)]),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_the_hands_found_are_those_that_trying_everything_finds(rules, seed):
    some = [card for card in deck(2) if card.rank in "34567" and card.suit in "CDH"]
    cards = (*random.Random(seed).sample(some, 7), JOKER)
    for size in {kind.size for kind in rules.hands}:
        expected = {}
        for chosen in combinations(cards, size):
            values = (deck() if card == JOKER else [card] for card in chosen)
            tried = (strength(tuple(map(PlayedCard, hand)), rules) for hand in product(*values))
            if best := max(filter(None, tried), default=None):
                expected[tuple(sorted(map(str, chosen)))] = best
        found = hands_in(cards, size, rules).items()
        assert {tuple(sorted(str(c.held) for c in hand)): s for hand, s in found} == expected
