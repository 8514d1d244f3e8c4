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
from tests.stats.clubs import season, sheet, simulate


@pytest.fixture
def without_charts(monkeypatch):
    """For a test of the words and the tables."""
    monkeypatch.setattr("boerenstats.plots.picture.svg", lambda *_, **__: "")


def page_of(rounds, **options):
    return BeautifulSoup(bs.share.report(rounds, "r.html", **options).read_bytes(), "html.parser")


@pytest.mark.slow
@pytest.mark.usefixtures("without_charts")
def test_the_report_of_real_games_agrees_with_their_known_totals_and_hits():
    for file, known in pd.read_csv(real("games/expected.csv")).groupby("file"):
        with warnings.catch_warnings(action="ignore"):
            page = page_of(bs.read(real(f"games/{file}")))
        names = map(squeeze, page.select(".bs-sheet thead div"))
        totals = (int(squeeze(cell).replace("−", "-")) for cell in page.select("tfoot td"))
        assert dict(zip(names, totals, strict=True)) == known.set_index("player")["total"].to_dict()
        rows = [squeeze(row).partition(" ")[2] for row in page.select("#accuracy li")]
        hits = known.dropna().itertuples()
        rates = [f"{p.player} {p.hits / p.rounds:.0%} {p.rounds} bids" for p in hits]
        assert sorted(rows) == sorted(rates)


@pytest.mark.slow
def test_a_hundred_long_games_fit_in_two_megabytes():
    rounds = simulate([0.6] * 6, 100, table=6, hands=[*range(1, 9), *range(8, 0, -1)])
    report = bs.share.report(rounds, "r.html")
    assert report.read_text("utf-8").count("<article>") == 100
    assert report.stat().st_size < 2_000_000


def test_every_section_is_there_in_dutch_and_each_chart_has_alt_text():
    page = page_of(bs.sample().tail(150), language="nl", sheets=2)
    assert [squeeze(link) for link in page.select("nav a")] == [
        *("Kampioen", "Wie leidt?", "Angstgegner", "Bieden", "Records", "Vorm", "Kunde of geluk?"),
        *("Nul bieden", "De deler", "Scorebladen"),
    ]
    assert all(page.select_one(link["href"]) for link in page.select("nav a"))
    assert all(chart["aria-label"] for chart in page.select("svg"))
    assert "de laatste 2 van" in squeeze(page)
    assert "simulated" in squeeze(page.header)


@pytest.mark.usefixtures("without_charts")
def test_totals_alone_and_an_unfinished_game_still_make_a_report():
    page = page_of(play_out(table_of(3), rounds=2).rounds[list(ALWAYS)])
    assert ("Not finished" in squeeze(page), len(page.select(".bs-sheet tbody tr"))) == (True, 2)


def test_initials_leave_no_name_behind():
    rounds = play_out(bs.Game(["Anna", "Bram"], label="Anna 40")).rounds
    html = str(page_of(rounds, initials=True))
    assert "Anna" not in html and "Bram" not in html


@pytest.mark.slow
@pytest.mark.browser
def test_the_report_asks_nothing_of_the_network_and_shows_names_as_text(browser):
    rounds = pd.concat(
        play_out(bs.Game(HOSTILE, label="<i>x</i>"), seed).rounds for seed in range(3)
    )
    address = bs.share.report(rounds, "r.html", title="<script>1</script>").absolute().as_uri()
    page = open_page(browser, address, wait="#sheets")
    assert page.requests == [address]
    assert sorted(page.locator("#accuracy li > span:not(.bs-disc)").all_inner_texts()) == sorted(
        HOSTILE
    )
    assert page.inner_text("h1") == "<script>1</script>"
    assert page.locator("script, header i").count() == 0
    assert fits(page)


@pytest.mark.usefixtures("without_charts")
def test_the_command_filters_and_counts_the_undated_games_left_out(tmp_path, capsys):
    for day in ("2024-05-01", "2025-05-01", None):
        play_out(bs.Club().new_game(["Anna", "Bram"], bs.Rules(max_cards=2))).edit(date=day)
    assert main(["report", "--since", "2025", "--title", "Spring"]) == 0
    header = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser").header
    assert squeeze(header) == "Spring 1 game · 1 May 2025"
    assert "1 game without a date" in capsys.readouterr().err
    assert main(["report", "--label", "none such"]) == 1


@pytest.mark.usefixtures("without_charts")
@pytest.mark.slow
def test_the_form_downloads_all_three(monkeypatch):
    monkeypatch.setattr("boerenstats.plots.picture._DPI", 20)
    with monkeypatch.context() as patch:
        patch.setattr("boerenstats.share.picture.figure_bytes", lambda *_: b"")
        user = User(bs.Sharer())
        user.wait()
    assert "simulated season" in user.text
    play_out(bs.Club().new_game(["Anna", "Bram"], bs.Rules(schedule=[1]), date="2025-05-01"))
    user.screen._source._next_read = 0
    user.wait()
    assert "1 May 2025" in user.texts("pre")[0]
    user.tap("Save picture")
    user.tap("Player")
    user.fill(player="Bram", period="2025", initials=True)
    user.tap("Save as PDF")
    user.tap("Report")
    user.tap("Save the report")
    assert {name: contents[:4] for name, contents in user.downloads.items()} == {
        "boerenbridge-2025-05-01.png": b"\x89PNG",
        "boerenbridge-player.pdf": b"%PDF",
        "boerenbridge.html": b"<!DO",
    }
    assert b"Bram" not in user.downloads["boerenbridge.html"]


def duels(*dated_winners):
    """A game of Anna and Aad for each date and winner."""
    return season(
        *(
            sheet(f"g{day}", date=day, Anna=[int(winner == "Anna")], Aad=[int(winner == "Aad")])
            for day, winner in dated_winners
        )
    )


TWO_YEARS = duels(
    *(("2021-01-05", "Aad"), ("2021-03-01", "Aad"), ("2021-11-01", "Aad")),
    *(("2022-02-01", "Anna"), ("2022-12-01", "Anna")),
)


def cells(page, table):
    return [[squeeze(cell) for cell in row] for row in page.select(f"#{table} tr")]


@pytest.mark.usefixtures("without_charts")
def test_several_years_are_reviewed_by_the_latest_beside_the_one_before():
    page = page_of(season(duels((None, "Aad")), TWO_YEARS), sheets=0)
    heading = squeeze(page.select_one("#review h2"))
    assert heading == f"2022: Anna is the champion, with 20 points {bs.Scheme()}"
    text = squeeze(page.select_one("#review"))
    assert "of 2022 alone" in text and "1 game without a date" in text
    assert "2021 (3 games), by the same scheme: Aad came first, with 30 points." in text
    assert cells(page, "standings")[1:] == [
        ["1 Anna", "2", "2", "20", "2"],
        ["2 Aad", "2", "0", "14", "1"],
    ]
    assert cells(page, "attendance")[:2] == [["Player", "2022", "2021"], ["Aad", "2", "3"]]


@pytest.mark.usefixtures("without_charts")
def test_a_scheme_or_a_season_through_new_year_is_not_cut_in_two():
    page = page_of(TWO_YEARS, scheme=bs.Scheme("wins"), sheets=0)
    assert squeeze(page.select_one("#review h2")) == "Aad is the champion, with 3 points"
    winter = bs.stats.select(TWO_YEARS, since="2021-09", until="2022-06")
    page = page_of(winter, history=TWO_YEARS, over=False, sheets=0)
    heading = squeeze(page.select_one("#review h2"))
    assert heading == f"Aad and Anna share the lead, with 17 points {bs.Scheme()}"
    assert cells(page, "attendance")[:2] == [["Player", "2021–2022", "2021"], ["Aad", "2", "2"]]


@pytest.mark.usefixtures("without_charts")
def test_a_player_has_the_same_initials_in_both_years():
    history = duels(("2021-03-01", "Anna")).replace({"Anna": "ANNA", "Aad": "Abel"})
    page = page_of(bs.stats.select(TWO_YEARS, since="2022"), history=history, initials=True)
    assert [(row[0], row[-1]) for row in cells(page, "standings")[1:]] == [
        ("1 A3", "1"),
        ("2 A1", "–"),
    ]
    assert not {"anna", "abel", "aad"} & set(squeeze(page).lower().split())


@pytest.mark.usefixtures("without_charts")
def test_a_year_that_has_not_passed_has_a_leader_and_one_game_has_no_review():
    rounds = duels(("2200-01-01", "Anna"), ("2200-01-02", "Anna"))
    assert "Anna leads" in squeeze(page_of(rounds).select_one("#review h2"))
    assert not page_of(duels(("2020-01-01", "Anna"))).select("#review")


@pytest.mark.parametrize("count", [1, 2])
def test_games_known_by_their_totals_have_a_sheet_of_totals(count):
    games = [bs.Game(["Anna", "Bram"]) for _ in range(count)]
    for game in games:
        game.record_totals([112, 87])
    page = page_of(pd.concat(game.rounds for game in games))
    assert [squeeze(row) for row in page.select(".bs-sheet tfoot")] == ["Total 112 87"] * count
    assert not page.select(".bs-sheet tbody tr")


@pytest.mark.usefixtures("without_charts")
def test_the_command_puts_last_year_beside_the_chosen_one(tmp_path):
    bs.Club().add(TWO_YEARS)
    assert main(["report", "--since", "2022", "--until", "2022"]) == 0
    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    assert cells(page, "attendance")[0] == ["Player", "2022", "2021"]


@pytest.mark.usefixtures("without_charts")
def test_a_clubs_report_has_its_name_and_answers_in_words():
    club = bs.Club()
    club.add(TWO_YEARS)
    club.edit(name="The Aces")
    page = page_of(club, sheets=0)
    assert squeeze(page.h1) == "The Aces"
    assert squeeze(page.select_one("#leaderboard h3")) == "Aad leads, but it may be luck"
    lines = [squeeze(line) for line in page.select("#leaderboard li")]
    assert lines == ["1 Aad 60% 3 wins", "2 Anna 40% 2 wins"]
    assert "Aces" not in str(page_of(club, initials=True))
