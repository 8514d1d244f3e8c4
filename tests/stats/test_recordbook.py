import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.stats.recordbook import RECORDS, together
from tests.real import real
from tests.stats.clubs import played, season, sheet, simulate, weekly_club

BOTH, ANNA, BRAM = ([1, 1], [1, 1]), ([1, 0], [1, 1]), ([0, 2], [1, 2])  # who makes their bid
PAIR = ["Anna", "Bram"]


def lines(table, record, *columns):
    return table.loc[[record], list(columns)].to_numpy().tolist()


def test_the_records_of_a_worked_season():
    first = played(PAIR, BRAM, BRAM, ANNA, ANNA, ANNA, date="2025-01-01")  # 32 to 22
    second = played(PAIR, BOTH, ANNA, date="2025-02-01")  # 24 to 10
    table = bs.stats.records(season(second, first))
    held = {r: (line["player"], line["value"], line["date"].month) for r, line in table.iterrows()}
    assert held == {
        "best_game": ("Anna", 32, 1),
        "worst_game": ("Bram", 10, 2),
        "best_round": ("Bram", 14, 1),
        "worst_round": ("Anna", -2, 1),
        "biggest_comeback": ("Anna", 32, 1),
        "biggest_win": ("Anna", 14, 2),
        "closest_finish": ("Anna", 10, 1),
        "made_streak": ("Anna", 3, 1),
        "missed_streak": ("Bram", 3, 1),
        "best_pace": ("Anna", 64, 1),
        "worst_pace": ("Bram", 44, 1),
        "made_run": ("Anna", 5, 2),
        "win_streak": ("Anna", 2, 2),
        "perfect_game": ("Anna", 2, 2),
    }
    assert lines(table, "biggest_comeback", "round", "game") == [[2, first["game"][0]]]
    assert lines(table, "best_round", "round", "times") == [[1, 2]]


def test_an_unfinished_game_sets_no_record():
    assert bs.stats.records(sheet(finished=False, Anna=[99, 99], Bram=[0, 0])).empty


def test_a_joiners_start_and_short_evening_are_no_records():
    game = bs.Game(PAIR, bs.Rules(schedule=[2, 2]))
    game.record(*BOTH)
    game.join("Cas", start=-50)
    game.record([1, 0, 0], [1, 1, 0])
    table = bs.stats.records(game.rounds)
    assert lines(table, "worst_game", "player", "value") == [["Bram", 10]]
    assert lines(table, "worst_round", "player", "value") == [["Bram", -2]]
    assert lines(table, "perfect_game", "player") == [["Anna"]]


def test_a_misdeal_neither_breaks_nor_lengthens_a_run():
    game = bs.Game(PAIR, bs.Rules(schedule=[2, 2, 2]))
    game.record(*ANNA)
    game.record([1, 1], misdeal="Bram")
    game.record(*ANNA)
    table = bs.stats.records(game.rounds)
    assert lines(table, "made_streak", "value") == lines(table, "perfect_game", "value") == [[2]]


def test_each_rule_has_its_own_records_in_points():
    table = bs.stats.records(season(played(PAIR, ANNA), played(PAIR, ANNA, scoring="wizard")))
    assert lines(table, "best_round", "value") == [[12], [30]]
    assert lines(table, "win_streak", "value") == [[2]]


def test_personal_records_are_still_against_the_whole_table():
    table = bs.stats.records(sheet(Anna=[0, 9], Bram=[5, 0], Cas=[7, 1]), players=["Anna"])
    assert set(table["player"]) == {"Anna"}
    assert lines(table, "biggest_comeback", "value") == [[7]]


def test_a_correction_moves_the_records():
    game = bs.Game(PAIR, bs.Rules(schedule=[3]))
    game.record([3, 0], [3, 0])
    game.amend(1, bids={"Anna": 2})
    assert lines(bs.stats.records(game.rounds), "best_game", "player", "value") == [["Bram", 10]]


def test_records_fall_as_the_game_goes_on():
    history = played(PAIR, BOTH, ANNA)
    game = bs.Game(PAIR, bs.Rules(schedule=[2, 3, 2]))
    game.record(*BOTH)
    assert bs.stats.new_records(game.rounds, history).empty  # equalling is not breaking
    game.record([3, 0], [3, 0])
    news = bs.stats.new_records(game.rounds, season(history, game.rounds))
    assert bs.stats.record_sentences(news) == [
        "Best round: Anna scored 16 points in round 2. The old record, of 1 game, was 12."
    ]
    game.record(*ANNA)
    news = bs.stats.new_records(game.rounds, history)
    assert not news.loc["best_round", "fresh"]
    fresh = {"best_game", "made_streak", "made_run", "win_streak", "perfect_game", "biggest_win"}
    assert set(news.index[news["fresh"]]) == fresh


def test_a_first_game_has_news_only_once_it_outdoes_itself():
    game = bs.Game(PAIR)
    assert bs.stats.new_records(game.rounds, bs.Club().rounds()).empty
    game.record([1, 1], [1, 0])
    assert bs.stats.new_records(game.rounds).empty
    game.record([2, 0], [2, 0])
    news = bs.stats.new_records(game.rounds)
    assert news.index.tolist() == ["best_round"]
    assert pd.isna(news["previous"].iloc[0])


@pytest.mark.parametrize("language", ["en", "nl"])
def test_every_record_can_be_said(language):
    table = bs.stats.records(simulate([0.6] * 4, 40, hands=[1, 2, 3, 2, 1]))
    assert set(table.index) == set(RECORDS)
    sentences = bs.stats.record_sentences(table, language=language)
    assert all(player in said for player, said in zip(table["player"], sentences, strict=True))


def test_a_game_with_rounds_of_unknown_result_is_not_perfect():
    rounds = played(PAIR, ANNA, ANNA, BRAM)
    rounds.loc[rounds["round"] == 3, ["bid", "tricks", "hit"]] = pd.NA
    assert "perfect_game" not in bs.stats.records(rounds).index


def test_the_real_clubs_longest_run_and_its_perfect_games():
    rounds = weekly_club(real("games/weekly-club.csv"))
    table = bs.stats.records(rounds, perfect_games=3)
    assert lines(table, "made_run", "player", "value") == [["Hanna", 31]]
    assert lines(table, "made_streak", "value") == [[8]]
    assert len(table.loc["perfect_game"]) == 3
    perfect = bs.stats.records(rounds).loc["perfect_game", "player"].value_counts()
    assert perfect.sum() == 90
    assert lines(table, "most_perfect", "player", "value") == [[perfect.idxmax(), perfect.max()]]


def test_the_best_average_does_not_go_to_the_longest_game_or_a_very_short_one():
    long, short = sheet("a", Anna=[10] * 20, Bram=[0] * 20), sheet("b", Anna=[1] * 5, Bram=[12] * 5)
    table = bs.stats.records(season(long, short, sheet("c", Anna=[50], Bram=[-50])))
    assert lines(table, "best_game", "player") == [["Anna"]]
    assert bs.stats.record_sentences(table.loc[["best_pace", "worst_pace"]]) == [
        "Best average in a game: Bram scored 12.0 points a round.",
        "Worst average in a game: Bram scored 0.0 points a round.",
    ]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 5))]
)
def test_a_new_record_is_one_that_the_whole_history_confirms(seed):
    rounds = simulate([0.75] * 3, 10 if seed else 5, table=3, hands=[1, 2, 3], seed=seed)
    for game in rounds["game"].unique()[2:]:
        tonight, before = rounds[rounds["game"] == game], rounds[rounds["game"] < game]
        book = bs.stats.records(season(before, tonight)).query("game == @game")
        news = bs.stats.new_records(tonight, before)
        book = book.drop(index=["perfect_game", "most_perfect"], errors="ignore")
        held = bs.stats.records(before).index
        beaten = book[book.index.isin(held) | book.index.str.replace("_run", "_streak").isin(held)]
        assert news.dropna(subset="previous")["value"].to_dict() == beaten["value"].to_dict()


def test_a_new_record_says_since_when_under_this_rule():
    history = season(
        played(PAIR, ANNA, scoring="wizard", date="2019-03-01"),
        played(PAIR, ANNA, date="2024-05-01"),
        played(PAIR, ANNA, date="2025-01-01"),
    )
    news = bs.stats.new_records(played(PAIR, BRAM, date="2025-06-01"), history)
    assert bs.stats.record_sentences(news.loc[["best_round"]]) == [
        "Best round under this scoring: Bram scored 14 points in round 1. "
        "The old record, of 2 games since May 2024, was 12."
    ]


def test_a_record_in_points_names_its_rule_where_there_are_several_or_one_is_unknown():
    rounds = season(played(PAIR, ANNA).assign(scoring=None), played(PAIR, BRAM))
    told = bs.stats.record_sentences(bs.stats.records(rounds))
    assert [line.partition(":")[0] for line in told if line.startswith("Best game")] == [
        "Best game (scoring not known)",
        "Best game (10+2t / -2d)",
    ]


def test_a_run_across_games_must_outdo_every_run_within_one():
    history = season(played(PAIR, *[ANNA] * 4, BOTH, BRAM), played(PAIR, BOTH, ANNA, ANNA))
    assert "missed_run" not in bs.stats.records(history).index
    news = bs.stats.new_records(played(PAIR, *[ANNA] * 3), history)
    assert lines(news, "missed_run", "player", "value", "previous") == [["Bram", 5, 4]]


def totals_on(date):
    game = bs.Game(PAIR, date=date)
    game.record_totals([1, 2])
    return game.rounds


def test_a_record_that_was_equalled_names_all_who_hold_it():
    rounds = season(sheet("a", Anna=[9], Bram=[1]), sheet("b", Anna=[9], Bram=[9], Cas=[9]))
    assert lines(bs.stats.records(rounds), "best_game", "player", "times", "equalled_by") == [
        ["Anna", 4, ("Bram", "Cas")]
    ]
    assert bs.stats.record_sentences(bs.stats.records(rounds).loc[["best_game"]]) == [
        "Best game: Anna finished on 9 points, and Bram and Cas equalled that later."
    ]


@pytest.mark.parametrize("language", ["en", "nl"])
def test_every_record_that_two_set_at_once_is_one_sentence_with_both(language):
    one = simulate([0.6] * 4, 40, hands=[1, 2, 3, 2, 1]).drop(columns="table_size")
    twins = pd.concat([one, one.assign(player=one["player"].str.replace("P", "Q"))])
    table = together(bs.stats.records(twins))
    assert set(table.index) == set(RECORDS) - {"biggest_win"}
    assert all("P" in s and "Q" in s for s in bs.stats.record_sentences(table, language=language))


def test_no_run_goes_on_through_a_game_or_a_round_of_unknown_bids():
    first, last = (played(PAIR, ANNA, ANNA, date=day) for day in ("2025-01-01", "2025-03-01"))
    points_only = sheet(date="2025-02-01", Anna=[1, 1], Bram=[0, 0])
    assert lines(bs.stats.records(season(first, last)), "made_run", "value") == [[4]]
    for unknown in (points_only, totals_on("2025-02-01")):
        assert "made_run" not in bs.stats.records(season(first, unknown, last)).index
        assert "made_run" not in bs.stats.new_records(last, season(first, unknown)).index
    without_them = points_only.replace({"player": {"Anna": "Cas"}})
    assert lines(bs.stats.new_records(last, season(first, without_them)), "made_run", "value") == [
        [4]
    ]
    gap = played(PAIR, *[ANNA] * 5)
    gap.loc[gap["round"] == 3, ["bid", "tricks", "hit"]] = pd.NA
    assert lines(bs.stats.records(gap), "made_streak", "value") == [[2]]


def test_a_miss_in_an_unfinished_game_ends_the_run_for_the_award_too():
    games = [played(PAIR, *[ANNA] * 3, date=f"2025-01-0{day}") for day in (1, 2, 4)]
    stopped = played(PAIR, BRAM, date="2025-01-03").assign(finished=False)
    assert lines(bs.stats.awards(season(*games, stopped)), "longest_run", "value") == [[6]]


def test_a_recap_names_everyone_of_a_tied_record_a_shared_win_and_each_perfect_game():
    history = played(PAIR, ANNA, BRAM, ANNA, date="2025-01-01")
    tied = played(PAIR, *[BOTH] * 3, date="2025-02-01")
    told = bs.share.summary(tied, history=history)
    assert "Best game: Anna and Bram finished on 36 points." in told
    assert "Anna and Bram made all 3 bids." in told
    assert "A and B finished on" in bs.share.summary(tied, history=history, initials=True)
    short = played(PAIR, BOTH, BOTH, date="2025-02-01")
    assert "Anna and Bram shared first place" in bs.share.summary(short, history=history)
    evening = season(tied, played(PAIR, *[ANNA] * 3, date="2025-02-01"))
    assert "Perfect games: Anna (2 times) and Bram." in bs.share.summary(evening)
