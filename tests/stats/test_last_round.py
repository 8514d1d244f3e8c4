from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.scoring.points import PRESETS
from boerenstats.stats.last_round import bids_that_win
from tests.stats.clubs import sheet

RULES = [*PRESETS, "10+t / -d / zero 5+cards", "10+2t / -2d / double spades"]


def by_brute_force(totals, cards, scoring, hook, bids, void, tie_break, made):
    """Play out every way that the round can go."""
    names, counts, found = list(totals), range(cards + 1), {}
    score = {
        (b, t, trump): scoring.points(b, t, cards=cards, trump=trump)
        for b, t, trump in product(counts, counts, ["spades", "hearts"])
    }
    all_bids = product(*([bids[name]] if name in bids else counts for name in names))
    all_tricks = product(counts, repeat=len(names))
    fair = [taken for taken in all_tricks if cards - void <= sum(taken) <= cards]
    for bid, taken, trump in product(all_bids, fair, ["spades", "hearts"]):
        if hook and sum(bid) == cards:
            continue
        ends = [totals[n] + score[b, t, trump] for n, b, t in zip(names, bid, taken, strict=True)]
        if tie_break == "made":
            ends = [
                (e, made[n] + (b == t)) for e, n, b, t in zip(ends, names, bid, taken, strict=True)
            ]
        if tie_break == "last round":
            ends = [(end, end - totals[name]) for end, name in zip(ends, names, strict=True)]
        for name, b, t, end in zip(names, bid, taken, ends, strict=True):
            first = end == max(ends)
            found.setdefault((name, b), set()).add((b == t, first, first and ends.count(end) == 1))
    return {
        key: (
            any(made and first for made, first, _ in ways),
            any(first and not made for made, first, _ in ways),
            any(alone for *_, alone in ways),
            {first for made, first, _ in ways if made} == {True},
        )
        for key, ways in found.items()
        if any(first for _, first, _ in ways)
    }


@settings(max_examples=120)
@given(st.data())
def test_the_winning_bids_are_those_of_playing_out_every_round(data):
    names = "ABCD"[: data.draw(st.integers(2, 4))]
    cards = data.draw(st.integers(1, 7 - len(names)))
    totals = {name: data.draw(st.integers(0, 20)) for name in names}
    scoring, hook = bs.Scoring.parse(data.draw(st.sampled_from(RULES))), data.draw(st.booleans())
    known = st.dictionaries(st.sampled_from(names), st.integers(0, cards))
    bids = data.draw(known)
    void = data.draw(st.sampled_from([0, 0, 1, 2]))
    ties = {"tie_break": data.draw(st.sampled_from([None, "made", "last round"]))}
    ties["made"] = {name: data.draw(st.integers(0, 2)) for name in names}
    table = bids_that_win(totals, cards, scoring, hook=hook, bids=bids, void_tricks=void, **ties)
    ours = {(player, bid): tuple(how) for player, bid, *how in table.to_numpy()}
    assert ours == by_brute_force(totals, cards, scoring, hook, bids, void, **ties)


def test_the_hook_takes_a_winning_bid_from_the_last_bidder():
    rounds = sheet(Anna=[1], Bram=[0])  # if Anna makes her zero, Bram must make his one
    options = {"bids": {"anna": 0}, "scoring": "10+5t / -20"}
    free = bs.stats.winning_bids(rounds, 1, **options).query("player == 'Bram'")
    hooked = bs.stats.winning_bids(rounds, 1, hook=True, **options).query("player == 'Bram'")
    assert free["bid"].tolist() == [0, 1]
    assert hooked["bid"].tolist() == [0]


def test_twelve_players_with_big_hands_are_worked_out():
    totals = {f"P{n}": 20 * n for n in range(12)}
    table = bids_that_win(totals, 34, bs.Scoring(), hook=True)
    # 140 behind takes 78 for all the tricks, and the leader's 68 for missing them all.
    assert table["player"].unique().tolist() == [f"P{n}" for n in range(4, 12)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs the column 'scoring'"),
        ({"scoring": "five", "bids": {"Cas": 1}}, "Cas is not in this game"),
        ({"scoring": "five", "bids": {"Anna": 4}}, "bid of Anna must be from 0 to 3"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        bs.stats.winning_bids(sheet(Anna=[1], Bram=[2]), 3, **options)
