"""What a club keeps besides scores: notes, who has retired, and its name, colour and logo."""

import io
from pathlib import Path

import pytest
from PIL import Image

import boerenstats as bs
from tests.playing import picture

NOTE = "Oma's birthday"


@pytest.fixture
def club():
    club = bs.Club()
    game = club.new_game(["Anna", "Otto"], bs.Rules(schedule=[1, 2]))
    game.record([1, 1], [0, 1])
    game.edit(note=NOTE)
    club.retire("otto")
    club.edit(name=" De  Kaartclub", color="#123F31", logo=picture((8, 4)))
    return club


def kept(club):
    return club.name, club.color, club.logo, club.players(retired=True), club.game(-1).note


def test_an_export_and_another_club_take_it_all_but_undo_no_choice(club):
    expected = ("De Kaartclub", "#123f31", club.logo, ["Otto"], NOTE)
    club.export("club.json")
    assert kept(bs.Club.from_export("club.json", "restored/club.db")) == expected
    other = bs.Club("other/club.db")
    other.add(club)
    assert kept(other) == expected
    other.edit(name="Ours", logo=None), other.retire("Otto", retired=False)
    other.add("club.json")
    assert kept(other) == ("Ours", "#123f31", None, [], NOTE)


def test_a_note_is_private_outlasts_a_sheet_and_can_be_undone(club):
    game = club.game(-1)
    game.record([0, 2], [0, 2])
    rounds = game.rounds
    assert "Oma" not in rounds.to_csv() + str(rounds.attrs) + game._repr_html_()
    game.undo()
    with pytest.warns(bs.BoerenstatsWarning, match="has replaced"):
        club.add(rounds, replace=True)
    game.refresh()
    assert (game.finished, game.note) == (True, NOTE)
    game.edit(note=None)
    assert club.game(-1).note is None
    game.undo()
    assert club.game(-1).note == NOTE


def test_a_retired_player_keeps_their_history_and_their_retirement_a_rename(club):
    club.game(-1).finish()
    assert club.players() == ["Anna", "Otto"] and club.players(retired=False) == ["Anna"]
    assert club.game(-1).standings.index[0] == "Otto"
    club.rename("Otto", "Opa")
    assert club.players(retired=True) == ["Opa"]


def test_a_photo_becomes_a_small_upright_png_that_says_nothing_else(club):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera"})  # on its side; its maker
    Path("logo.jpg").write_bytes(picture((1024, 512), "JPEG", exif=exif))
    club.edit(logo="logo.jpg")
    logo = Image.open(io.BytesIO(club.logo))
    assert (logo.format, logo.size, dict(logo.getexif())) == ("PNG", (128, 256), {})


def test_what_is_no_logo_is_refused_and_changes_nothing(club):
    before, whole = kept(club), picture((64, 64))
    for contents in (b"<svg/>", b"", whole[: len(whole) // 2]):
        with pytest.raises(bs.RuleError, match="no picture"):
            club.edit(name="Other", logo=contents)
    with pytest.raises(bs.RuleError, match="up to 20 MB"):
        club.edit(logo=whole.ljust(20_000_001))
    assert kept(club) == before
    club.export(file := Path("club.json"))
    file.write_text(file.read_text().replace('"logo": "iVBOR', '"logo": "AAAAA'))
    with pytest.raises(bs.SheetError, match=r"club.*no picture"):
        bs.Club.from_export(file, "restored/club.db")
