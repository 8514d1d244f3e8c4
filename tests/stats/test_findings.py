"""A finding says what the games show, and no more."""

from collections import Counter

import pytest

import boerenstats as bs
from boerenstats.share.measures import answer
from boerenstats.stats import findings
from boerenstats.text import Words
from tests.stats.clubs import played, season, sheet, simulate

WORDS = Words("en")
QUESTIONS = [
    *((name, {}) for name in ("leaderboard", "head_to_head", "accuracy", "form", "ratings")),
    ("dealing_cost", {}),
    ("head_to_head", {"players": ["P0"]}),
    ("accuracy", {"by": "cards"}),
    ("accuracy", {"by": ["player", "position"]}),
    ("scores", {"by": "player"}),
]


def claims_among_equals(clubs):
    """For each question, in how many clubs of equal players it claims more than luck."""
    claims = Counter()
    for seed in range(clubs):
        players, games = [(2, 6), (4, 3), (6, 15), (10, 30)][seed % 4]
        club = simulate([0.6] * players, games, table=min(players, 5), hands=range(1, 6), seed=seed)
        for name, options in QUESTIONS:
            claims[f"{name} {options}"] += answer(name, club, WORDS, **options).finding.is_claim
    return claims


@pytest.mark.slow
def test_equal_players_rarely_get_a_claim():
    """Each may claim in one club in twenty. Luck makes that over 4 in 20 three times in 1,000."""
    claims = claims_among_equals(20)
    assert max(claims.values()) <= 4, claims
    assert claims.total() <= 0.05 * 20 * len(QUESTIONS)


@pytest.mark.parametrize("name", ["leaderboard", "head_to_head", "accuracy", "ratings"])
def test_a_far_better_player_is_named(name):
    found = answer(name, simulate([0.5, 0.5, 0.8, 0.5], 15), WORDS).finding
    assert (found.headline[:3], found.is_claim) == ("P2 ", True)


def duels(won, lost):
    points = [(1, 0)] * won + [(0, 1)] * lost
    return season(*(sheet(f"g{at}", Els=[a], Cas=[b]) for at, (a, b) in enumerate(points)))


@pytest.mark.parametrize(
    ("won", "lost", "headline"),
    [
        (4, 2, "Els leads, but it may be luck"),
        (3, 3, "Cas and Els are level at the top"),
        (14, 6, "Els leads, but it may be luck"),  # as lopsided as one pair of equals in nine
        (24, 6, "Els beats four in five opponents"),
        (17, 3, "Els beats 85% of opponents"),
    ],
)
def test_a_lead_is_more_than_luck_only_with_enough_games(won, lost, headline):
    assert findings.leaderboard(bs.stats.leaderboard(duels(won, lost)), WORDS).headline == headline


def test_a_split_names_the_groups_that_differ():
    rounds = played(["Anna", "Bram"], *[([1, 0], [1, 0]), ([0, 2], [2, 0])] * 5)
    found = findings.accuracy(bs.stats.accuracy(rounds, "cards"), WORDS)
    assert found.headline == "Bids succeed 100% of the time with 1 card, but 0% with 2 cards"
    assert [(line.name, line.bar) for line in found.lines] == [("1", (0, 1)), ("2", (0, 0))]


@pytest.mark.parametrize(
    ("anna", "bram", "headline"),
    [
        ([5, 5, 5], [1, 1, 1], "Anna leads from start to finish, and wins by 12"),
        ([0, 20, 0], [14, 0, 0], "Anna wins from 14 points behind"),
        ([0, 0, 9], [2, 1, 0], "Anna wins in the last round, from 3 behind"),
        ([0, 3, 0], [2, 0, 0], "Anna wins by 1 point"),
        ([0, 2], [2, 0], "Anna and Bram win"),
    ],
)
def test_a_game_is_told_by_how_it_was_won(anna, bram, headline):
    assert findings.progression(sheet(Anna=anna, Bram=bram), WORDS).headline == headline


def test_a_game_under_way_has_a_leader_and_no_winner():
    rows = sheet(finished=False, Anna=[1, 1], Bram=[0, 5])
    assert findings.progression(rows, WORDS).headline == "Bram leads after round 2"
