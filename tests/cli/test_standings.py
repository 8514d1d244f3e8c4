import pytest

import boerenstats as bs
from boerenstats.cli import main


@pytest.fixture
def club():
    club = bs.Club()
    games = [("2024-03-01", "family", [1, 0]), ("2025-03-01", None, [0, 1]), (None, None, [1, 0])]
    for date, label, tricks in games:
        game = club.new_game(["Anna", "李明"], bs.Rules(schedule=[1]), label=label)
        game.record([1, 1], tricks)
        game.edit(date=date)
    return club


def test_the_leaderboard_is_printed_in_columns(club, capsys):
    assert main(["standings"]) == 0
    assert capsys.readouterr().out.splitlines()[:5] == [
        "Standings after 3 games",
        "",
        "Player  Games  Wins  Beaten  Form  Mean place  Points/round  Bids made",
        "Anna        3     2     67%   67%         1.3           7.3        67%",
        "李明        3     1     33%   33%         1.7           2.7        33%",
    ]


def test_a_date_filter_says_how_many_undated_games_it_left_out(club, capsys):
    main(["standings", "--since", "2025", "--language", "nl"])
    out, err = capsys.readouterr()
    assert out.splitlines()[3].split() == ["李明", "1", "1", "100%", "100%", "1,0", "12,0", "100%"]
    assert err == "1 spel zonder datum telt niet mee.\n"


def test_an_undated_game_with_another_label_is_not_counted_as_left_out(club, capsys):
    main(["standings", "--until", "2025", "--label", "Family"])
    out, err = capsys.readouterr()
    assert (out.splitlines()[0], err) == ("Standings after 1 game", "")


def test_an_unfinished_game_and_its_guest_are_marked(club, capsys):
    club.new_game(["Anna", "Cas"]).record([1, 1], [1, 0])
    main(["standings"])
    out = capsys.readouterr().out
    assert out.splitlines()[5].split() == ["Cas", "*", "0", "0", "-", "-", "-", "-", "0%"]
    assert "1 unfinished game counts for the bids only." in out


def test_no_games_and_a_bad_date_are_told_plainly(capsys):
    assert main(["standings"]) == 0
    assert "no games yet" in capsys.readouterr().out
    assert main(["standings", "--since", "yesterday"]) == 1
    assert "'yesterday' is not a date" in capsys.readouterr().err
