import warnings

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import boerenstats as bs
from boerenstats.cli import main
from boerenstats.scoring.frame import ALWAYS
from tests.browser import fits, open_page
from tests.playing import HOSTILE, play_out, table_of
from tests.real import real
from tests.screens import User, squeeze


def page_of(rounds, **options):
    return BeautifulSoup(bs.share.report(rounds, "r.html", **options).read_bytes(), "html.parser")


@pytest.mark.slow
def test_the_report_of_real_games_agrees_with_their_known_totals_and_hits():
    for file, known in pd.read_csv(real("games/expected.csv")).groupby("file"):
        with warnings.catch_warnings(action="ignore"):
            page = page_of(bs.read(real(f"games/{file}")))
        names = map(squeeze, page.select(".bs-sheet thead div"))
        totals = (int(squeeze(cell).replace("−", "-")) for cell in page.select("tfoot td"))
        assert dict(zip(names, totals, strict=True)) == known.set_index("player")["total"].to_dict()
        rows = [list(map(squeeze, row))[:3] for row in page.select("#accuracy tbody tr")]
        hits = [[p.player, str(p.rounds), f"{p.hits:.0f}"] for p in known.dropna().itertuples()]
        assert sorted(rows) == sorted(hits)


def test_a_hundred_long_games_fit_in_two_megabytes():
    games = (play_out(table_of(6, schedule="up-down"), seed) for seed in range(100))
    report = bs.share.report(pd.concat(game.rounds for game in games), "r.html")
    assert report.read_text("utf-8").count("<article>") == 100
    assert report.stat().st_size < 2_000_000


def test_every_section_is_there_in_dutch_and_each_chart_has_alt_text():
    page = page_of(bs.sample(), language="nl", sheets=2)
    assert [squeeze(link) for link in page.select("nav a")] == [
        *("Klassement", "Ratings", "Goed geboden", "Onderling", "Records", "Scorebladen"),
    ]
    assert all(page.select_one(link["href"]) for link in page.select("nav a"))
    assert [chart["aria-label"][:8] for chart in page.select("svg")] == ["Grafiek."] * 4
    assert "de laatste 2 van" in squeeze(page)
    assert "simulated" in squeeze(page.header)


def test_totals_alone_and_an_unfinished_game_still_make_a_report():
    page = page_of(play_out(table_of(3), rounds=2).rounds[list(ALWAYS)])
    assert ("Not finished" in squeeze(page), len(page.select(".bs-sheet tbody tr"))) == (True, 2)


def test_initials_leave_no_name_behind():
    rounds = play_out(bs.Game(["Anna", "Bram"], label="Anna 40")).rounds
    html = str(page_of(rounds, initials=True))
    assert "Anna" not in html and "Bram" not in html


@pytest.mark.browser
def test_the_report_asks_nothing_of_the_network_and_shows_names_as_text(browser):
    rounds = pd.concat(
        play_out(bs.Game(HOSTILE, label="<i>x</i>"), seed).rounds for seed in range(3)
    )
    address = bs.share.report(rounds, "r.html", title="<script>1</script>").absolute().as_uri()
    page = open_page(browser, address, wait="#sheets")
    assert page.requests == [address]
    assert sorted(page.locator("#accuracy tbody th").all_inner_texts()) == sorted(HOSTILE)
    assert page.inner_text("h1") == "<script>1</script>"
    assert page.locator("script, header i").count() == 0
    assert fits(page)


def test_the_command_filters_and_counts_the_undated_games_left_out(tmp_path, capsys):
    for day in ("2024-05-01", "2025-05-01", None):
        play_out(bs.Club().new_game(["Anna", "Bram"], bs.Rules(max_cards=2))).edit(date=day)
    assert main(["report", "--since", "2025", "--title", "Spring"]) == 0
    header = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser").header
    assert squeeze(header) == "Spring 1 game · 1 May 2025"
    assert "1 game without a date" in capsys.readouterr().err
    assert main(["report", "--label", "none such"]) == 1


def test_the_form_downloads_all_three():
    user = User(bs.Sharer())
    assert "simulated season" in user.text
    play_out(bs.Club().new_game(["Anna", "Bram"], bs.Rules(max_cards=3), date="2025-05-01"))
    user.screen._source._next_read = 0
    user.wait()
    assert "1 May 2025" in user.texts("pre")[0]
    user.tap("PNG ↓")
    user.tap("Player")
    user.fill(player="Bram", period="2025", initials=True)
    user.tap("PDF ↓")
    user.tap("Report")
    user.tap("HTML ↓")
    assert {name: contents[:4] for name, contents in user.downloads.items()} == {
        "boerenbridge-2025-05-01.png": b"\x89PNG",
        "boerenbridge-player.pdf": b"%PDF",
        "boerenbridge.html": b"<!DO",
    }
    assert b"Bram" not in user.downloads["boerenbridge.html"]
