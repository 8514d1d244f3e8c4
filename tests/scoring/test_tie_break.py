"""Equal totals are parted in the same way wherever a place is told."""

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.scoring.game import ledger_of
from boerenstats.stats.last_round import needs

NAMES = ["Anna", "Bram", "Cas"]


def level(tie_break, start=bs.Game, rounds=2):
    """All end on 20: Anna with two made bids and 10 in the last round, Bram with one and 14, and
    Cas with one and −2."""
    game = start(NAMES, bs.Rules(schedule=[1, 2], tie_break=tie_break))
    game.adjust("Bram", 8), game.adjust("Cas", 10)
    for bids, tricks in [([0, 1, 1], [0, 0, 1]), ([0, 2, 1], [0, 2, 0])][:rounds]:
        game.record(bids, tricks)
    return game


def places_in(rounds):
    return bs.stats.results(rounds).set_index("player")["place"][NAMES].tolist()


@pytest.mark.parametrize(
    ("tie_break", "places"), [(None, [1, 1, 1]), ("made", [1, 2, 2]), ("last round", [2, 1, 3])]
)
def test_the_game_its_statistics_and_its_chances_agree(tie_break, places):
    game = level(tie_break)
    assert game.totals.tolist() == [20, 20, 20]
    assert game.standings["place"][NAMES].tolist() == places_in(game) == places
    shares = [(place == 1) / places.count(1) for place in places]
    assert bs.stats.win_chances(game, finishes=10).iloc[-1].tolist() == shares


def test_each_game_keeps_its_own_through_the_club_and_every_export():
    club = bs.Club()
    for tie_break in ("made", None, "last round"):
        level(tie_break, club.new_game)
    rounds = club.rounds()
    wins = bs.stats.leaderboard(rounds)["wins"][NAMES].tolist()
    assert wins == [2, 2, 1]
    for file in ("club.csv", "club.xlsx", "club.json"):
        club.export(file)
        pd.testing.assert_frame_equal(bs.read(file), rounds)
    other = bs.Club("other/club.db")
    other.add(rounds.drop(columns="tie_break"))
    with pytest.warns(bs.BoerenstatsWarning, match="also gives a tie-break"):
        other.add(rounds)
    with pytest.warns(bs.BoerenstatsWarning, match="has replaced"):
        other.add(rounds, replace=True)
    assert [other.game(n).rules.tie_break for n in (-3, -2, -1)] == ["made", None, "last round"]


def test_it_decides_a_final_before_the_standings_do():
    before = bs.Game(NAMES)
    before.record_totals([1, 2, 3])
    final = level("last round").rounds.assign(session=2, table=1, final=True)
    rounds = pd.concat([before.rounds.assign(session=1, table=1, final=False), final])
    assert bs.stats.competition(rounds)["place"].to_dict() == {"Bram": 1, "Anna": 2, "Cas": 3}


def test_a_summary_says_what_decided_and_a_run_of_wins_counts_it():
    games = [level("made").rounds for _ in range(4)]
    summary = bs.share.summary(games[0])
    assert "Anna wins" in summary and "whoever made the most bids" in summary
    runs = bs.stats.new_records(games[-1], pd.concat(games[:-1])).loc[["win_streak"]]
    assert runs[["player", "value"]].to_numpy().tolist() == [["Anna", 4]]


@pytest.mark.parametrize(("tie_break", "kind"), [(None, "tie"), ("made", "possible")])
def test_a_bid_that_can_only_draw_level_can_win_by_it(tie_break, kind):
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 1], tie_break=tie_break))
    game.record([1, 1], [1, 0])
    game.adjust("Bram", 28)  # 14 ahead, which is a made bid of one against a miss
    assert needs(ledger_of(game).facts)["Anna"] == {kind: [1]}
