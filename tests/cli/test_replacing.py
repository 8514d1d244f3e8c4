"""No command loses a file that it writes over, and nothing writes over a club."""

from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.cli import main
from tests.playing import NAMES, play_out


@pytest.fixture
def club():
    club = bs.Club()
    play_out(club.new_game(NAMES[:2], bs.Rules(max_cards=1)))
    return club


def kept(home):
    return {path: path.read_bytes() for path in home.glob("replaced/*")}


@pytest.mark.parametrize(
    ("command", "name"),
    [("export", "games.xlsx"), ("export", "games.csv"), ("export", "a.json"), ("report", "a.html")],
)
def test_each_file_that_a_command_replaces_is_kept_and_named(club, home, capsys, command, name):
    for contents in (b"the family's own", b"another of that name"):
        Path(name).write_bytes(contents)
        before = kept(home)
        assert main([command, name]) == 0
        (copy,) = kept(home).keys() - before
        assert kept(home) == before | {copy: contents}
        assert f"kept as {copy}\n" in capsys.readouterr().out
    assert main([command, name]) == 0  # the same contents need no copy
    assert len(kept(home)) == 2


def test_the_last_good_export_outlives_that_of_an_empty_club(club, home):
    main(["export", "club.json"])
    (game,) = club.games()["game"]
    club.delete(game)
    main(["export", "club.json"])
    (copy,) = kept(home)
    assert bs.Club.from_export(copy, to="again.db").games()["game"].tolist() == [game]


def test_a_file_stays_if_no_copy_can_be_kept(club, home, capsys):
    (home / "replaced").write_text("in the way")
    Path("games.csv").write_text("ours")
    assert main(["export", "games.csv"]) == 1
    assert "no copy of it could be kept" in capsys.readouterr().err
    assert Path("games.csv").read_text() == "ours"


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.json", lambda club, path: club.export(path)),
        ("a.csv", lambda club, path: bs.write(club.rounds(), path)),
        ("a.html", lambda club, path: bs.blank_sheet(NAMES[:2], path)),
        ("a.png", lambda club, path: bs.share.recap(club.rounds(), path)),
    ],
)
def test_no_call_writes_over_a_club_whatever_its_name(club, name, write):
    other = bs.Club(name)
    other.new_game(["Daan", "Els"])
    with pytest.raises(bs.BoerenstatsError, match="nothing was saved over it"):
        write(club, name)
    assert len(bs.Club(name).games()) == 1
