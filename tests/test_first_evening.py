"""A newcomer's first evening, with the Python that `BOERENSTATS_PYTHON` names or else this one."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, command, key, open_page, seat, tap

PYTHON = os.environ.get("BOERENSTATS_PYTHON", sys.executable)
EVENING = r"""
import boerenstats as bs

club = bs.Club()
game = club.new_game(["Anna", "Zo\u00eb"], bs.Rules(max_cards=2))
game.record([1, 1], [1, 0])
game.record([0, 2], [0, 2])
assert game.totals.tolist() == [22, 12]
assert bs.stats.leaderboard(club.rounds())["games"].tolist() == [2, 2]
assert len(bs.stats.ratings(bs.sample())) > 2
bs.share.recap(club.rounds(), "recap.png")

deal = bs.play.Deal.shuffled(3, 2, seed=1)
while deal.turn is not None:
    deal = deal.after(bs.play.bot("expert")(deal.view(deal.turn)))
assert sum(deal.tricks) == 2
"""


@pytest.fixture
def stranger(tmp_path, monkeypatch):
    """An empty account whose folder has spaces and accents, and none of our settings."""
    account = tmp_path / "Zoë van 't Hart"
    account.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(account))
    for name in ("BOERENSTATS_HOME", "BOERENSTATS_LANGUAGE", "LANGUAGE", "XDG_DOCUMENTS_DIR"):
        monkeypatch.delenv(name, raising=False)
    return account


def run(*arguments):
    done = subprocess.run(
        [PYTHON, *arguments], capture_output=True, encoding="utf-8", errors="replace"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes its folders from the registry")
@pytest.mark.parametrize(
    ("locale", "says"), [("C", "Standings after 2"), ("nl_NL.UTF-8", "Klassement na 2")]
)
def test_import_score_analyse_share_and_play(stranger, tmp_path, monkeypatch, locale, says):
    monkeypatch.setenv("LC_ALL", locale)
    sheet = "Kaarten;Anna;Zoë\r\n1;1/1;1/0\r\n2;1/0;2/2\r\n3;1/1;2/2\r\n"
    (stranger / "oud blad.csv").write_bytes(sheet.encode("cp1252"))
    run("-m", "boerenstats", "import", str(stranger / "oud blad.csv"))
    run("-c", EVENING)
    assert says in run("-m", "boerenstats", "standings")
    run("-m", "boerenstats", "report")
    run("-m", "boerenstats", "export", "club.json")
    assert "Zoë" in (tmp_path / "report.html").read_text("utf-8")
    assert (tmp_path / "recap.png").stat().st_size > 10_000
    assert (stranger / "Documents" / "Boerenstats" / "club.db").exists()


@pytest.mark.browser
@pytest.mark.parametrize("arguments", [[], ["serve"]], ids=["lab", "serve"])
@pytest.mark.slow
def test_the_command_opens_on_a_pad_that_scores_a_game(browser, stranger, monkeypatch, arguments):
    monkeypatch.setenv("LC_ALL", "C")
    with command(*arguments, python=PYTHON) as address:
        page = open_page(browser, address, viewport=LAPTOP, wait=".bs-pad")
        seat(page, ["Anna", "Zoë"])
        page.get_by_text("Change the rules").click()
        page.get_by_label("Largest hand", exact=True).fill("1")
        tap(page, "Start")
        for value in (1, 1, 0, 1):
            key(page, value)
        expect(page.locator(".bs-winner h2")).to_have_text("Zoë wins")
        expect(page.get_by_role("img", name="Totals after each round")).to_be_attached()
