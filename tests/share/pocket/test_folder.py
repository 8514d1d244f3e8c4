"""Writing the pocket pad."""

import io
import random
import re
from pathlib import Path

import pytest
from PIL import Image

import boerenstats as bs
from boerenstats.cli import main


def test_it_weighs_at_most_100_kb_with_a_photo_for_a_logo_and_many_players():
    club, logo = bs.Club(), io.BytesIO()
    Image.frombytes("RGB", (256, 256), random.Random(1).randbytes(3 * 256**2)).save(logo, "PNG")
    club.edit(logo=logo.getvalue())
    for table in range(5):
        club.new_game([f"Player {table} {seat}" for seat in range(12)])
    folder = bs.share.pocket_pad(club, "pad", rules=bs.Rules(schedule="up-down", decks=2))
    assert sum(file.stat().st_size for file in folder.iterdir()) <= 100_000


def test_the_real_pads_styles_have_every_class_that_it_uses():
    page = (bs.share.pocket_pad(bs.Club(), "pad") / "index.html").read_text("utf-8")
    style, script = page.split("</style>")
    assert set(re.findall(r"bs-[\w-]+", script)) <= set(re.findall(r"bs-[\w-]+", style))


def test_the_command_writes_the_regulars_and_nothing_of_their_games(capsys):
    club = bs.Club()
    club.new_game(["Anna", "Otto"]).edit(note="a secret")
    club.retire("Otto")
    assert main(["pocket", "site/pad"]) == 0
    assert str(Path("site/pad").absolute()) in capsys.readouterr().out
    page = Path("site/pad/index.html").read_text("utf-8")
    assert "Anna" in page and "Otto" not in page and "a secret" not in page


@pytest.mark.parametrize(
    ("rules", "cause"),
    [(bs.Rules("9999x^4 / 0"), "cannot keep the score"), (bs.Rules(max_cards=40), "no table")],
)
def test_rules_that_it_cannot_follow_are_refused(rules, cause):
    with pytest.raises(bs.BoerenstatsError, match=cause):
        bs.share.pocket_pad(bs.Club(), "pad", rules=rules)
    assert not Path("pad").exists()


def test_a_club_of_imported_games_keeps_their_scoring(capsys):
    played = bs.Game(["Anna", "Bram"], bs.Rules("wizard", schedule=[1]))
    played.record(bids=[1, 1], tricks=[1, 0])
    bs.Club().add(played.rounds)
    assert main(["pocket", "pad"]) == 0
    rule = "A made bid scores 20 + 10 per trick."
    assert rule in capsys.readouterr().out and rule in Path("pad/index.html").read_text("utf-8")
