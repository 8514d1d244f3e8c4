import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.play.boerenbridge.reasons import Prospect, compared, prospects, reason_for
from boerenstats.play.cards import deck

VERDICT = [
    "trick",
    "move",
    "expert",
    "chance",
    "expert_chance",
    "reason",
    "lost",
    "noise",
    "mistake",
]
LEVELS = ["expert", "regular", "beginner"]


def match_of(hands, moves, turned="5H", **options):
    deal = bs.play.Deal.from_hands(hands, turned, **options)
    for move in moves:
        deal = deal.after(move)
    return bs.play.Match(list("ABCD")[: len(hands)], bs.Rules(schedule=[deal.cards]), [deal])


def played(levels, rules, seed):
    match = bs.play.Match.shuffled(levels, rules, seed=seed)
    while match.turn:
        match = match.after(
            bs.play.bot(match.turn.split()[0], seed=1000 + seed)(match.view(match.turn))
        )
    return match


def test_a_move_that_throws_away_a_sure_bid_costs_the_difference():
    # With ace and king of trumps, a bid of 2 makes 14 for sure, and a bid of 0 makes -4.
    bid = bs.play.review(match_of(["AH KH", "2C 3C"], [0]), "a").iloc[0]
    assert (bid["player"], bid["expert"], bid["lost"], bid["mistake"]) == ("A", "2", 18, True)
    # B bid 1, and holds the ace of trumps for later. To win this trick too turns 12 into -2.
    match = match_of(["9C 2D 3D", "TC 2C AH"], [0, 1, "9C", "TC"])
    card = bs.play.review(match, "B").iloc[1]
    assert (card["expert"], card["mistake"]) == ("2C", True) and 7 < card["lost"] < 16


@pytest.mark.parametrize("players", [2, 4])
def test_a_bid_costs_what_the_advisor_says(players):
    deal = bs.play.Deal.shuffled(players, 6, seed=players)
    points = bs.play.advise_view(deal.view(0))["expected_points"]
    for bid in (0, 2, 5):
        verdict = bs.play.review(match_of(deal.hands, [bid], deal.turned), "A").iloc[0]
        assert verdict["expert"] == str(points.idxmax())
        assert verdict["lost"] == pytest.approx(points.max() - points[bid])


def test_the_chances_are_those_that_a_count_gives():
    # The 3 of spades, led without trump, loses to 11 of the 51 other cards.
    bid = bs.play.review(match_of(["3S", "2C"], [0], turned=None), "A").iloc[0]
    assert (bid["expert"], bid["reason"]) == ("1", "chance")
    assert [bid["chance"], bid["expert_chance"]] == pytest.approx([11 / 51, 40 / 51], abs=0.02)
    # B bid 1 and holds the ace of trumps, so to take this trick too is to miss for sure.
    match = match_of(["9C 2D 3D", "TC 2C AH"], [0, 1, "9C", "TC"])
    card = bs.play.review(match, "B").iloc[1]
    assert (card["reason"], card["chance"]) == ("chance", 0) and card["expert_chance"] > 0.5


def test_the_reason_given_is_borne_out_by_the_playouts_that_chose_the_move():
    reasons = set()
    for seed in range(25):
        dice, deal = random.Random(seed), bs.play.Deal.shuffled(3, 3, seed=seed)
        while deal.turn is not None:
            view, move = deal.view(deal.turn), dice.choice(deal.legal_moves())
            deal = deal.after(move)
            if view.bidding or (found := compared(view, move)).reason == "forced":
                continue
            own, best = prospects(view, 0)[move], prospects(view, 0)[found.expert]
            assert (found.chance, found.expert_chance) == (own.chance, best.chance)
            assert {
                "chance": best.chance > own.chance + 0.005,
                "points": best.points > own.points,
                "others": best.points - best.worth < own.points - own.worth,
                "close": 0 <= best.worth - own.worth < 0.3,
                "same": move == found.expert,
            }[found.reason]
            reasons.add(found.reason)
    assert reasons >= {"chance", "others", "close", "same"}


@pytest.mark.parametrize(
    ("best", "other", "stake", "reason"),
    [
        (
            (0.5, 7.0, 7.0),
            (0.6, 5.0, 5.0),
            18,
            "points",
        ),  # a bid of 3 that is made less often than 0
        ((0.7, 26.0, 26.0), (0.4, 13.0, 13.0), 40, "chance"),  # 14 and 13 pay much the same
    ],
)
def test_a_higher_bid_is_advised_for_what_gives_most_of_its_lead(best, other, stake, reason):
    assert reason_for(Prospect(*best), Prospect(*other), stake, least=0.28) == reason


def test_a_forehead_bid_is_judged_without_the_players_own_card():
    verdicts = [
        bs.play.review(match_of([own, "AH"], [1, 1, own, "AH"], forehead=True), "A")
        for own in ("2C", "KH")
    ]
    assert [verdict["lost"].tolist() for verdict in verdicts] == [[12, 0]] * 2


def test_cards_that_are_worth_the_same_are_no_mistake():
    for card in ("7C", "8C", "9C"):
        match = match_of(["7C 8C 9C", "2D 3D 4D", "2S 3S 4S"], [1, 1, 0, card])
        assert not bs.play.review(match, "A")["mistake"].iloc[1]


@settings(max_examples=12)
@given(seed=st.integers(0, 999), players=st.integers(2, 4), moves=st.integers(1, 14))
def test_changing_the_hidden_cards_changes_no_verdict(seed, players, moves):
    dice, deal, made = random.Random(seed), bs.play.Deal.shuffled(players, 4, seed=seed), []
    own = deal.hands[0]
    while len(made) < moves and deal.turn is not None:
        made.append(dice.choice(deal.legal_moves()))
        deal = deal.after(made[-1])
    seen = {*own, deal.turned, *(card for _, card in deal.plays)}
    unseen = [card for card in deck() if card not in seen]
    verdicts = []
    while len(verdicts) < 2:
        dice.shuffle(unseen)
        stock = iter(unseen)
        others = [
            [card for at, card in deal.plays if at == seat] + [next(stock) for _ in hand]
            for seat, hand in enumerate(deal.hands)
        ]
        try:
            match = match_of([own, *others[1:]], made, deal.turned)
        except bs.RuleError:  # these cards break a void
            continue
        verdicts.append(bs.play.review(match, "A")[VERDICT])
    pd.testing.assert_frame_equal(*verdicts)


def test_each_move_has_a_row_and_a_round_alone_is_judged_alike():
    match = played(LEVELS, bs.Rules(max_cards=3), 1)
    review = bs.play.review(match, "beginner")
    assert review["trick"].tolist() == [0, 1, 0, 1, 2, 0, 1, 2, 3]
    own = match.rounds.query("player == 'beginner'")
    assert review["points"].dropna().tolist() == own["points"].tolist()
    assert set(review["game"]) == set(own["game"])
    alone = bs.play.review(match, "beginner", round=3)
    pd.testing.assert_frame_equal(alone, review.iloc[5:].reset_index(drop=True))


def test_par_is_what_a_seat_can_expect_from_any_card():
    # Two players, one card, no trump. The leader with rank r (of 0 to 12) loses only to the 12 - r
    # higher cards of that suit, of 51, and so always bids 1: 12 - 14 * 6 / 51 on average.
    review = bs.play.review(match_of(["AS", "2C"], [1, 0, "AS", "2C"], turned=None), "A")
    assert review["luck"].iloc[0] == pytest.approx(14 * 6 / 51, abs=0.4)


@pytest.mark.slow
def test_the_better_bot_loses_less_and_nobody_is_lucky_in_the_long_run(monkeypatch):
    monkeypatch.setattr("boerenstats.play.boerenbridge.advisor.PLAYOUTS", 12_000)  # 450 bids
    rules = bs.Rules(schedule=[4, 5, 6, 7, 8, 6])
    # Each level gets the same cards and opponents, or luck would drown the gaps in the real scores.
    moves = pd.concat(
        bs.play.review(played([level, "regular 1", "regular 2"], rules, seed), level)
        for seed in range(25)
        for level in LEVELS
    )
    rounds = moves.groupby(["player", "game", "round"], sort=False)[
        ["lost", "points", "luck"]
    ].sum()
    means, errors = (rounds.groupby("player").agg(how).loc[LEVELS] for how in ("mean", "sem"))
    assert means["lost"].is_monotonic_increasing and means["points"].idxmin() == "beginner"
    # What a level loses is what it really scores less, as far as so few rounds can tell.
    restored = (rounds["points"] + rounds["lost"]).astype(float).droplevel(["game", "round"])
    for level in LEVELS[1:]:
        gaps = pd.Series(restored["expert"].to_numpy() - restored[level].to_numpy())
        assert abs(gaps.mean()) < 3 * gaps.sem()
    # The winner's curse would have another expert lose points to this one.
    assert abs(means["lost"]["expert"]) < 0.15
    assert moves.groupby("player")["mistake"].mean()["expert"] < 0.015
    assert (means["luck"].abs() < 3 * errors["luck"]).all()


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=25)
@given(
    seed=st.integers(0, 999), players=st.integers(2, 8), cards=st.integers(1, 4), hook=st.booleans()
)
def test_no_bot_bids_0_with_the_ace_of_trumps_unless_it_must(level, seed, players, cards, hook):
    dice = random.Random(seed)
    pile = [card for card in map(str, deck()) if card not in ("AH", "5H")]
    dealt = [*dice.sample(pile, players * cards - 1), "AH"]
    hands = [dealt[at : at + cards] for at in range(0, len(dealt), cards)]
    deal = bs.play.Deal.from_hands(hands, "5H", hook)
    for seat in range(players - 1):  # they leave the dealer one trick, which the hook then forbids
        deal = deal.after(0 if seat else cards - 1)
    bid = bs.play.bot(level, seed=seed, playouts=200)(deal.view(players - 1))
    assert bid > 0 or deal.legal_moves() == [0]
