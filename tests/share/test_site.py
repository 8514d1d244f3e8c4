"""The club's site, read as a crawler reads it."""

import io
import re
import shutil
from html.parser import HTMLParser
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest

import boerenstats as bs
from boerenstats.cli.main import main
from boerenstats.share.measures import answer, answer_for
from boerenstats.share.site import folder as building
from boerenstats.share.site import site_zip
from boerenstats.share.site.addresses import addresses
from boerenstats.share.site.chart import line_chart
from boerenstats.share.site.mentions import mentions_of
from boerenstats.text import Words
from tests.playing import picture, play_out
from tests.screens import User

HOSTILE = ['<img src=x onerror="go()">', "../Aux", "Zoë", "Zoe", "李明"]
SECRETS = ["Wisbert", "Notitie", "Strafreden"]  # of a deleted game, and two notes
NAMES = ["onerror", "Aux", "Zoë", "Zoe", "李明", "Kaartclub", "Winter", "Beker", "Verjaardag"]
SHORT = bs.Rules(schedule=[1, 2, 3])


class Page(HTMLParser):
    def __init__(self, contents):
        super().__init__()
        self.tags, self.links, self.meta, self.text = set(), [], {}, ""
        self.feed(contents.decode())
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags |= {tag, *given}
        self.links += [given[name] for name in ("href", "src") if name in given]
        if tag == "meta":
            self.meta[given.get("property") or given.get("name")] = given.get("content")

    def handle_data(self, data):
        self.text += data


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def crawl(files, home):
    """The pages that can be reached from the home page, if the site is at this address."""
    pages, waiting = {}, ["index.html"]
    while waiting:
        name = waiting.pop()
        assert name in files
        if name.endswith(".html") and name not in pages and not name.startswith("pocket/"):
            pages[name] = Page(files[name])
            links = (link for link in pages[name].links if link != "data:,")
            waiting += [urljoin(home + name, link).removeprefix(home) for link in links]
    return pages


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with a club that has a bit of everything, and its site."""
    folder = tmp_path_factory.mktemp("built")
    club = bs.Club(folder / "club.db")
    (folder / "logo.png").write_bytes(picture((8, 8)))
    club.edit(name="Kaartclub </title>", logo=folder / "logo.png")
    club.new_season("Winter <i>", bs.Scheme([3, 2, 1]), since="2024", until="2024")
    club.new_game(["Zoë", "Zoe"], date="2024-01-05").record_totals([87, 112])
    club.new_game(["Zoë", "Zoe"], date="2024-01-12").record_totals([50, 60])
    cup = club.new_tournament("Beker", HOSTILE[:3], SHORT, sessions=1, date="2024-02-01")
    play_out(cup.game(1))
    play_out(club.new_game(HOSTILE[1:3], SHORT, date="2025-01-01"), rounds=1)
    game = club.new_game(HOSTILE, SHORT, date="2025-03-01", label="Verjaardag <u>")
    play_out(game, rounds=1).adjust("Zoe", -5, note="Strafreden")
    play_out(game).edit(note="Notitie")
    club.delete(play_out(club.new_game(["Wisbert", "Zoe"], SHORT, date="2025-04-01")).id)
    bs.share.site(club, folder / "site", language="en")
    return folder


@pytest.fixture
def club(built, tmp_path):
    """A copy of that club, with its site beside it."""
    shutil.copytree(built / "site", tmp_path / "site")
    return bs.Club(shutil.copy(built / "club.db", tmp_path / "club.db"))


@pytest.mark.parametrize("home", ["file:///C:/site/", "https://example.org/our/club/"])
def test_every_link_leads_to_a_file_and_every_page_has_a_link(built, home):
    files = files_in(built / "site")
    pages = crawl(files, home)
    assert {*pages, "pocket/index.html"} == {name for name in files if name.endswith(".html")}
    kinds = [name.split("/")[0] for name in pages]
    assert [kinds.count(kind) for kind in ("players", "games", "competitions")] == [5, 5, 2]
    for page in pages.values():
        assert "Kaartclub </title>" in page.meta["og:title"]
        assert page.meta["og:description"]
        assert "noindex" in page.meta["robots"]
        assert not page.tags & {"script", "onerror", "u"}


def test_the_pages_tell_what_happened_and_link_each_name(built):
    pages = crawl(files_in(built / "site"), "file:///site/")
    game = next(page for name, page in pages.items() if name.startswith("games/2024-01-05"))
    assert game.meta["og:description"] == "Zoe wins, with 112 points."
    assert {"../players/zoe.html", "../players/zoe-2.html"} <= set(game.links)
    season = pages["competitions/winter-i.html"]
    assert season.meta["og:description"] == "Zoe is the champion, with 6 points."
    assert "Champion · Winter <i>" in pages["players/zoe-2.html"].text
    assert "Champion · Winter" not in pages["players/zoe.html"].text
    assert HOSTILE[0] in pages["players.html"].text


def test_a_games_page_has_the_records_that_it_still_holds(built):
    pages = crawl(files_in(built / "site"), "file:///site/")
    first, second = (pages[name].text for name in sorted(pages) if "games/2024-01" in name)
    assert "Best game Zoe finished on 112" in first and "Best game" not in second


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("A made bid scores 10. A wins.", ["A"]),
        ("May leads Jan, since May 2024 · 9 Jan 2026", ["May", "Jan"]),
        ("Round 7: Jan-Willem", ["Jan-Willem"]),
        ("Round", ["Round"]),
        ("7", ["7"]),
    ],
)
def test_a_name_that_is_also_a_word_is_a_link_only_as_a_name(text, named):
    players = ["A", "May", "Jan", "Jan-Willem", "Round", "7"]
    assert mentions_of(players, Words("en")).findall(text) == named


def test_nothing_private_is_published(built):
    everything = b"".join(files_in(built / "site").values()).decode(errors="ignore")
    assert [secret for secret in [*SECRETS, built.name] if secret in everything] == []


def test_initials_leave_no_name_in_any_file_or_file_name(club, tmp_path):
    files = files_in(bs.share.site(club, tmp_path / "site", initials=True, language="nl"))
    everything = " ".join([*files, *(contents.decode() for contents in files.values())])
    assert re.findall(rf"(?i)\b(?:{'|'.join(NAMES + SECRETS)})\b", everything) == []
    assert "competitions/seizoen-1.html" in crawl(files, "file:///site/")


@pytest.mark.slow
def test_a_rebuild_draws_what_changed_and_equals_a_fresh_build(club, tmp_path, monkeypatch):
    site, drawn, draw = tmp_path / "site", [], building._drawn
    (site / "CNAME").write_text("mine")
    monkeypatch.setattr(building, "_drawn", lambda *a: drawn.append(a[0].path) or draw(*a))
    bs.share.site(club, site, language="en")
    assert drawn == []

    club.new_game(["Zoë", "Gast"], date="2025-05-01").record_totals([1, 2])
    bs.share.site(club, site, language="en")
    assert [path[:16] for path in drawn if path.startswith(("games/", "competitions/"))] == [
        "games/2025-03-01",  # which no longer has the worst game
        "games/2025-05-01",
    ]

    club.rename("../Aux", "Nel")
    club.delete(club.game("2024-01-12").id)
    rebuilt = files_in(bs.share.site(club, site, language="en"))
    assert rebuilt.pop("CNAME") == b"mine"
    del rebuilt[".boerenstats.json"]
    with ZipFile(io.BytesIO(site_zip(club, Words("en"), initials=False))) as fresh:
        assert rebuilt == {name: fresh.read(name) for name in fresh.namelist()}


def test_a_failed_build_leaves_the_old_site(club, built, tmp_path, monkeypatch):
    club.edit(name="Other")
    monkeypatch.setattr(building, "_drawn", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bs.share.site(club, tmp_path / "site")
    assert files_in(tmp_path / "site") == files_in(built / "site")


def test_the_command_takes_the_pages_away_when_no_game_is_left(built, tmp_path, capsys):
    site = shutil.copytree(built / "site", tmp_path / "site")
    assert main(["site", str(site), "--initials"]) == 0
    assert str(site / "index.html") in capsys.readouterr().out
    assert set(files_in(site)) == {".boerenstats.json", "index.html", "style.css"}


def test_the_share_form_gives_a_clubs_site_as_a_zip_file(monkeypatch):
    monkeypatch.setattr("boerenstats.widgets.sharer.form.recap_bytes", lambda *_, **__: b"")
    assert "Site" not in User(bs.Sharer()).texts("button")  # of the simulated season
    bs.Club().new_game(["Anna", "Bram"]).record_totals([87, 112])
    user = User(bs.Sharer())
    user.tap("Site")
    user.fill(initials=True)
    user.tap("Save the site as a zip file")
    with ZipFile(io.BytesIO(user.downloads["boerenbridge-site.zip"])) as packed:
        assert {"index.html", "players/a.html", "players/b.html"} <= set(packed.namelist())


def test_any_names_get_file_names_of_their_own_that_windows_takes():
    names = [*HOSTILE, "CON", "com1", "a b", "A-B", "a-b-2", "x" * 300, "X" * 301, "..", "%2e", "?"]
    paths = addresses("players", names)
    assert len(set(paths)) == len(names)
    safe = r"players/(?!(con|nul|com\d)\.)[a-z0-9-]{1,50}\.html"
    assert [path for path in paths if not re.fullmatch(safe, path)] == []


@pytest.mark.parametrize("measure", ["head_to_head", "form"])
def test_a_players_page_has_the_answer_that_analyse_gives(measure):
    rounds, words = bs.sample(), Words("en")
    own = answer_for("Anna", answer(measure, rounds, words, guests=True), rounds, words)
    assert own.finding == answer(measure, rounds, words, players=["Anna"]).finding


def test_a_chart_puts_values_to_scale_and_keeps_names_apart():
    lines = {"Anna": [0, 20, 10], "Bram": [0, 5, 10], "Cas": [0, 0, 0]}
    chart = line_chart(lines, {}, dict.fromkeys(lines, "#1f7fc4"), str)
    assert chart.tracks[0].points == "0,220 47,0 94,110"
    assert [track.label for track in chart.tracks] == [101, 119, 220]
    assert len({track.dashes for track in chart.tracks}) == 3
