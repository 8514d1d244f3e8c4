"""What an evening did to the season, in the club's own colours."""

import io

import pytest
from PIL import Image

import boerenstats as bs
from boerenstats.cli import main
from tests.screens import User
from tests.stats.test_drama import duel

PLAYERS = ["Anna", "Bram", "Cas"]


@pytest.fixture
def club():
    """By 5, 3 and 1 points: Bram has 8, Anna 6 and Cas 4, and then Anna 11, Bram 9 and Cas 7."""
    club = bs.Club()
    for day, totals in enumerate(([30, 20, 10], [10, 30, 20], [30, 10, 20]), 1):
        club.new_game(PLAYERS, date=f"2026-01-0{day}").record_totals(totals)
    club.new_season("Winter", bs.Scheme([5, 3, 1]), since="2026-01-01")
    return club


def test_the_post_tells_the_gap_and_who_moved_also_for_an_earlier_evening(club):
    assert bs.share.summary(club).splitlines()[-1] == (
        "Winter: Anna leads Bram by 2 points. Anna climbs from 2nd to 1st. "
        "Bram drops from 1st to 2nd."
    )
    assert "Bram leads Anna by 2 points." in bs.share.summary(club.game(1))
    assert "Winter" not in bs.share.summary(club.rounds(since="2026-01-02"))


def test_the_form_gives_the_same_post_tall_or_square(club):
    club.edit(name="De Kaartclub", color="#a01c2c")
    user, square = User(bs.Sharer(club)), io.BytesIO()
    assert user.find(css="[data-copy]")["data-copy"] == bs.share.summary(club)
    user.fill(square=True)
    user.tap("Save picture")
    bs.share.recap(club, shape="square").save(square)
    assert user.downloads["boerenbridge-2026-01-03.png"] == square.getvalue()


def test_who_can_still_win_is_told_only_when_the_games_left_are_known(club):
    club.competition("Winter").edit(games_left=1)
    assert "With 1 game to go, the title can still go to Anna (" in bs.share.summary(club)
    club.new_game(PLAYERS, date="2026-01-04").record_totals([30, 20, 10])
    club.new_game(PLAYERS, date="2026-01-05").record_totals([30, 20, 10])
    club.competition("Winter").edit(games_left=1)
    assert bs.share.summary(club).endswith("With 1 game to go, nobody can catch Anna.")


def test_initials_name_nobody_and_an_absent_leader_gets_other_letters(club):
    club.edit(name="Anna's club")
    club.new_game(["Aad", "Cas"], date="2026-01-04").record_totals([10, 20])
    text = bs.share.summary(club, initials=True)
    assert "2. A 10" in text and "The season: C leads A2 by 1 point." in text
    assert not any(name in text for name in (*PLAYERS, "Aad", "Winter"))


@pytest.mark.parametrize(
    ("winners", "told"),
    [
        ("AAA", "Anna led from the first round to the last."),
        ("ABBBB", "It turned in round 3, when Bram took the lead for good."),
        ("BAABBAA", "Anna took the lead in the very last round. The lead changed hands 3 times."),
    ],
)
def test_the_story_of_a_game(winners, told):
    assert told in bs.share.summary(duel(winners)).splitlines()


def test_the_command_saves_a_square_in_the_clubs_colours_and_prints_what_reads_back(club, capsys):
    logo = io.BytesIO()
    flag = Image.new("RGB", (8, 8), "red")
    flag.paste("lime", (0, 6, 8, 8))
    flag.save(logo, "PNG")
    club.edit(name="De Kaartclub", color="navy", logo=logo.getvalue())
    assert main(["recap", "--square"]) == 0
    picture = Image.open("boerenbridge-2026-01-03.png").convert("RGB")
    assert picture.size == (1080, 1080)
    assert [picture.getpixel(at) for at in ((9, 9), (960, 110))] == [(0, 0, 128), (255, 0, 0)]
    assert picture.getpixel((960, 172)) == (0, 255, 0)  # the logo stands upright
    text = capsys.readouterr().out
    assert text.startswith("Boerenbridge · 3 January 2026\nAnna wins")
    assert bs.read(text).set_index("player")["total"].to_dict() == {
        "Anna": 30,
        "Bram": 10,
        "Cas": 20,
    }


def test_a_picture_without_a_path_shows_itself_and_saves_to_an_open_file(club):
    picture, file = bs.share.player_card(club, "Anna"), io.BytesIO()
    picture.save(file, "pdf")
    assert file.getvalue().startswith(b"%PDF") and picture._repr_png_()[0].startswith(b"\x89PNG")
