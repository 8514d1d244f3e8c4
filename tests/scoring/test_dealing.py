import pytest

import boerenstats as bs
from tests.playing import play_out, table_of


def dealers(game):
    return game.rounds.query("dealer")["player"].tolist()


def test_the_last_player_listed_deals_first_unless_another_is_named():
    assert dealers(play_out(table_of(3), rounds=4)) == ["Cas", "Anna", "Bram", "Cas"]
    assert bs.Game(["Anna", "Bram", "Cas"], dealer="anna").turn.player == "Bram"


def test_after_a_player_joins_in_round_five_the_deal_skips_nobody():
    game = play_out(table_of(3, max_cards=9), rounds=4)
    game.join("Daan")
    play_out(game)
    assert dealers(game)[3:] == ["Cas", "Daan", "Anna", "Bram", "Cas", "Daan"]
    assert bs.stats.accuracy(game.rounds)["rounds"].to_dict()["Daan"] == 5


@pytest.mark.parametrize(("start", "total"), [(0, 0), ("lowest", -2), (25, 25)])
def test_a_joiner_starts_at_zero_the_lowest_total_or_a_number(start, total):
    game = table_of(2, max_cards=3)
    game.record([1, 1], [1, 0])
    game.join("Cas", start=start)
    assert game.totals["Cas"] == total
    game.record([0, 0, 2], [0, 0, 2])
    assert game.rounds.iloc[-1][["adjustment", "total"]].tolist() == [total, total + 14]


def test_a_round_that_has_begun_keeps_its_players():
    game = table_of(2, max_cards=3)
    game.enter(1)
    game.join("Cas")
    game.leave("Anna")
    game.record([1, 0], [1, 0])
    game.record([1, 1], [1, 1])
    assert game.rounds["player"].tolist() == ["Anna", "Bram", "Bram", "Cas"]


def test_the_schedule_adapts_to_a_joiner_and_says_so():
    game = play_out(table_of(4), rounds=8)
    with pytest.warns(bs.BoerenstatsWarning, match="With 5 players .* 12 cards .* now 10 at most"):
        game.join("Els")
    assert game.upcoming == [9, 10, 10, 10]


def test_sitting_out_keeps_the_total_and_the_seat():
    game = table_of(3, schedule=[1, 1, 1])
    game.record([1, 0, 0], [1, 0, 0])
    game.leave("Anna")
    game.record([1, 0], [1, 0])
    with pytest.raises(bs.RuleError, match="same seat and total"):
        game.join("Anna", start="lowest")
    game.join("anna")
    game.record([1, 0, 0], [1, 0, 0])
    assert game.totals.to_dict() == {"Anna": 24, "Bram": 32, "Cas": 30}
    assert dealers(game) == ["Cas", "Bram", "Cas"]


def test_whoever_has_left_gets_no_place():
    game = table_of(3, schedule=[5, 1])
    game.record([5, 1, 1], [5, 0, 0])
    game.leave("Anna")
    game.record([1, 1], [1, 0])
    assert game.standings["place"].fillna(0).to_dict() == {"Bram": 1, "Cas": 2, "Anna": 0}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.leave("Anna"), "from 2 to 12, not 1"),
        (lambda game: game.leave("Zoë"), "Zoë is not in this game"),
        (lambda game: game.join("bram"), "Bram is already at the table"),
        (lambda game: game.join("Cas", start=1.5), "starting score of Cas"),
        (lambda game: game.reschedule([1, 27]), "Round 2: 2 players with 27 cards"),
        (lambda game: game.finish(), "No round has been completed"),
        (lambda game: game.edit(date="03/04/2025"), "year first"),
    ],
)
def test_a_change_that_cannot_be_is_refused(change, cause):
    game = table_of(2)
    with pytest.raises(bs.RuleError, match=cause):
        change(game)
    assert game.revision == 0


def test_the_rounds_to_come_can_change_but_not_one_that_has_bids():
    game = play_out(table_of(2), rounds=1)
    game.reschedule([5, 3])
    game.enter(5)
    with pytest.raises(bs.RuleError, match="Round 2 has bids"):
        game.reschedule([3])
    game.reschedule([5])
    assert play_out(game).finished
    game.reschedule([2])
    assert (game.finished, game.upcoming) == (False, [2])


def test_an_early_finish_counts_and_an_abandoned_game_counts_for_accuracy_only():
    game = play_out(table_of(3), rounds=3)
    game.finish()
    assert bs.stats.leaderboard(game.rounds)["games"].tolist() == [1, 1, 1]
    game.abandon()
    assert bs.stats.accuracy(game.rounds)["rounds"].tolist() == [3, 3, 3]
    assert bs.stats.leaderboard(game.rounds)["wins"].sum() == 0
    assert bs.stats.records(game.rounds).empty
