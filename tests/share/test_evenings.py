import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.share.evening_story import story_of_evening
from boerenstats.share.recap import recap_name, summary_of
from boerenstats.share.story_picture import story_figure
from boerenstats.text import Words
from tests.playing import HOSTILE
from tests.real import real
from tests.screens import User
from tests.share.test_recap_and_card import assert_legible, comeback, texts_in
from tests.stats.clubs import sheets, weekly_club

DAY = "2025-12-25"


def ended(date=DAY, label=None, **totals):
    game = bs.Game(list(totals), date=date, label=label)
    game.record_totals(totals)
    return game.rounds


def begun(*players, date=DAY):
    game = bs.Game(players, date=date)
    game.record([1] * len(players), [1] + [0] * (len(players) - 1))
    return game.rounds


def lines(*games, **options):
    return bs.share.summary(pd.concat(games), **options).splitlines()


def told(rounds, language="en", initials=False, **options):
    return story_of_evening(rounds, None, initials=initials, words=Words(language), **options)


def test_the_same_people_add_up_their_totals():
    assert lines(ended(Anna=90, Bram=40, Cas=10), ended(Anna=50, Bram=60, Cas=-20)) == [
        "Boerenbridge · 25 December 2025",
        "Anna wins the evening, after 2 games with 3 players.",
        "1. Anna 140",
        "2. Bram 100",
        "3. Cas −10",
        "The totals of the games are added up.",
        "Game 1: Anna wins with 90; Bram 40, Cas 10.",
        "Game 2: Bram wins with 60; Anna 50, Cas −20.",
        "Game 2: Bram won by 10 points.",
    ]


def test_tables_that_never_met_have_no_overall_winner_unless_a_scheme_says_so():
    tables = ended(Anna=90, Bram=40), ended(label="Kids", Cas=10, Daan=20)
    assert lines(*tables)[1:5] == [
        "Anna and Daan win their tables, after 2 games with 4 players.",
        "Not all tables met, so there is no overall winner.",
        "Game 1: Anna wins with 90; Bram 40.",
        "Game 2 · Kids: Daan wins with 20; Cas 10.",
    ]
    assert lines(*tables, scheme=bs.Scheme("total"))[2:4] == ["1. Anna 90", "2. Bram 40"]


def test_a_table_that_kept_to_itself_adds_up_its_own_games():
    text = lines(ended(Anna=90, Bram=40), ended(Cas=10, Daan=20), ended(Anna=0, Bram=60))
    assert text[1].startswith("Bram and Daan win their tables")
    assert "Games 1 and 3 together: Bram wins with 100; Anna 90." in text


def test_one_lucky_game_of_three_does_not_win_the_evening():
    games = ended(Anna=3, Bram=2, Cas=1), ended(Anna=3, Bram=1, Cas=2)
    text = lines(*games, ended(Gast=9, Anna=3, Bram=2, Cas=1))
    # Anna 100, 100, 67; Bram 50, 0, 33; Cas 0, 50, 0
    assert text[2:6] == ["1. Anna 88.9", "2. Bram 27.8", "3. Cas 16.7", "– Gast 100.0"]
    assert "It takes 2 games to get a place." in text[6]


def test_one_player_who_joined_both_tables_is_not_the_only_one_with_a_place():
    text = lines(ended(Anna=30, Bram=2, Cas=1), ended(Daan=20, Eva=2, Cas=1))
    assert text[2:4] == ["1. Anna 100", "2. Daan 100"]
    assert "Equal points go to more wins" in text[7]


def test_a_tie_is_shared_and_a_scheme_may_place_nobody():
    games = ended(Anna=9, Bram=1), ended(Anna=1, Bram=9)
    assert lines(*games, language="nl")[1].startswith("Anna en Bram winnen de avond")
    assert lines(*games, scheme=bs.Scheme(minimum=5))[1].startswith("Nobody has enough games")


def test_whoever_left_a_game_has_no_place_in_it():
    game = bs.Game(["Anna", "Bram", "Cas"], bs.Rules(schedule=[1, 1]), date=DAY)
    game.record([0, 0, 1], [0, 0, 1])
    game.leave("Cas")
    game.record([1, 1], [1, 0])
    text = lines(game.rounds, ended(Anna=1, Bram=2))
    assert "Game 1: Anna wins with 22; Bram 8, Cas (no place)." in text
    assert "– Cas –" in text


def test_a_final_decides_and_an_unfinished_one_leaves_a_leader():
    first = [
        game.assign(session=1, final=False)
        for game in (ended(Anna=90, Bram=1), ended(Cas=50, Daan=1))
    ]
    scheme, marks = bs.Scheme([3, 1]), {"session": 2, "final": True}
    text = lines(*first, ended(Anna=5, Cas=6).assign(**marks), scheme=scheme, initials=True)
    assert text[2:4] == ["1. C 3 (final: 6)", "2. A 3 (final: 5)"]
    assert {"Game 2 · session 1: C wins with 50; D 1.", "Final: C wins with 6; A 5."} <= set(text)
    waiting = lines(*first, begun("Anna", "Cas").assign(**marks), scheme=scheme)
    assert waiting[1].startswith("Anna leads")


def test_a_game_is_chosen_by_id_or_position_and_an_evening_by_date():
    first, second = ended(Anna=9, Bram=1), ended(Anna=1, Bram=5)
    games = ended(None, Eva=1, Cas=0), first, second, ended("2026-01-01", Cas=1, Daan=0)
    assert lines(*games)[1].startswith("Cas wins, ")
    evening = told(pd.concat(games), game=DAY)
    assert evening.headline == "Anna wins the evening"
    assert lines(*games, game=2)[1].startswith("Bram wins, ")
    assert lines(games[0], ended(None, Eva=0, Cas=1))[1].startswith("Cas wins, ")
    assert recap_name(evening) == f"boerenbridge-{DAY}.png"
    with pytest.raises(ValueError, match="2025-12-24"):
        lines(*games, game="2025-12-24")


def test_unfinished_games_are_mentioned_and_do_not_count():
    game, stray = comeback().rounds, begun("Anna", "Cas", date="2025-03-01")
    note = "1 other game of this evening was not finished, and does not count."
    assert lines(game, stray) == [*lines(game), note]
    two = ended(Anna=9, Bram=1), ended(Anna=1, Bram=5)
    text = lines(*two, begun("Bram", "Anna"))
    text.remove(note)
    assert text == lines(*two)


def test_a_record_is_told_once_as_it_stands_after_the_evening():
    before = ended("2025-01-01", Anna=50, Bram=0)
    text = lines(before, ended(Anna=60, Bram=20), ended(anna=30, Bram=70), initials=True)
    [record] = [line for line in text if "Best game" in line]
    assert record.startswith("New record! Best game: B finished on 70 points") and "50" in record


def test_a_record_of_an_evening_says_what_it_was_held_against_as_that_of_a_game_does():
    other = bs.Game(["Anna", "Bram"], bs.Rules("20+10t / -10d"), date="2025-01-01")
    other.record_totals([300, 0])
    before = other.rounds, ended("2025-02-01", Anna=50, Bram=0)
    best, lesser = ended(Anna=70, Bram=20), ended(Anna=30, Bram=10)
    [alone] = [line for line in lines(*before, best) if "Best game" in line]
    assert "Best game under this scoring" in alone and "of 1 game since February 2025" in alone
    assert alone in lines(*before, best, lesser)


def test_initials_are_the_same_all_evening_and_hide_labels():
    rounds = pd.concat([ended(label="Aad 40", Aad=9, Bram=1), ended(Anna=5, Bram=1)])
    text = lines(rounds, initials=True)
    assert {"Game 1: A1 wins with 9; B 1.", "Game 2: A2 wins with 5; B 1."} <= set(text)
    text += texts_in(story_figure(told(rounds, initials=True)))
    assert not [line for line in text for name in ("Aad", "Anna", "Bram") if name in line]


def test_final_totals_alone_have_no_rounds_to_tell_of():
    rounds = ended(Anna=90, Bram=40)
    assert lines(rounds)[1:] == [
        "Anna wins, with 90 points.",
        "1. Anna 90",
        "2. Bram 40",
        "Anna won by 50 points.",
        "Final totals only: the rounds of this game are not known.",
    ]
    assert story_figure(told(rounds)).axes == []


def test_no_label_overlaps_or_is_cut_off():
    sessions = [(1, HOSTILE, HOSTILE[4]), (2, HOSTILE[1:], "$"), (3, HOSTILE[2:], "")]
    rounds = pd.concat(
        ended(label=label, **dict.fromkeys(names, -12345)).assign(session=n, final=n == 3)
        for n, names, label in sessions
    )
    assert_legible(story_figure(told(rounds, "nl")))


def test_a_story_has_all_of_a_large_evening_and_a_post_says_what_it_leaves_out():
    rounds = sheets([[[1], [0]]] * 25).assign(date=pd.Timestamp(DAY))
    rounds["player"] = rounds["player"].mask(rounds["player"] == "B", "Guest " + rounds["game"])
    story = told(rounds)
    assert (len(story.standings), story.results[0].others) == (26, ["Guest 0 0"])
    assert [result.game for result in story.results] == [str(game) for game in range(25)]
    assert {
        "And 6 more players.",
        "Game 2: A wins with 1.",
        "Of each game, only the winner is shown.",
        "These are the last 24 of 25 results. All of them count.",
    } <= set(summary_of(story).splitlines())


def test_the_real_clubs_two_tables_each_have_their_winner():
    rounds = weekly_club(real("games/weekly-club.csv"))
    sums = rounds[rounds["date"] == "2026-02-12"].groupby(["game", "player"])["points"].sum()
    winners = [player for _, player in sums.groupby("game").idxmax()]
    assert lines(rounds, game="2026-02-12")[1].startswith(" and ".join(winners) + " win their")


def copied_from_the_pad(game):
    user = User(bs.ScorePad(game))
    user.wait()
    assert not user.texts(".bs-chart svg")  # these games have final totals only
    return user.find("Copy text")["data-copy"]


def test_the_pad_tells_of_the_evening_once_it_has_two_finished_games():
    club = bs.Club()
    first, second = (club.new_game(["Anna", "Bram"], date=DAY) for _ in range(2))
    first.record_totals([90, 40])
    assert "Anna wins, with 90 points." in copied_from_the_pad(first)
    second.record_totals([0, 60])
    text = copied_from_the_pad(first)
    assert "Bram wins the evening" in text and "Game 1: Anna wins with 90" in text


def test_the_pad_ranks_a_tournaments_evening_by_its_own_scheme():
    club = bs.Club()
    scheme = bs.Scheme([30, 20, 10])
    tournament = club.new_tournament("Kerst", list("ABCDEF"), None, scheme, 2, 3, date=DAY)
    games = [tournament.game(table) for table in (1, 2)]
    for game, top in zip(games, (9, 8), strict=True):
        game.record_totals([top, 2, 1])
    text = copied_from_the_pad(games[1])
    assert f"{games[0].players[0]} leads" in text and "30, 20 and 10 points by place" in text
