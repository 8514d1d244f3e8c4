"""All of the site's files. A page is drawn again only if what it is made from has changed."""

import hashlib
import io
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from boerenstats.club import Club
from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.files import save_folder, saved_in
from boerenstats.share.pocket.folder import pocket_files
from boerenstats.share.saving import Place, ShareError
from boerenstats.share.site.club_pages import club_pages
from boerenstats.share.site.competition_pages import competition_pages
from boerenstats.share.site.contents import Contents
from boerenstats.share.site.game_pages import game_pages
from boerenstats.share.site.page import Links, Page
from boerenstats.share.site.player_pages import player_pages
from boerenstats.text import Words, progress, render

_MARK = re.compile(rb'<meta name="generator" content="boerenstats (\w+)">')


def site(
    club: ClubOrPath, folder: Place, *, initials: bool = False, language: str | None = None
) -> Path:
    """Write the club's site: a page for each player, game and competition, and the pocket pad.

    It opens from a disk and from any web host. Call this again to bring it up to date.

    Args:
        club: Whose games it shows. Deleted games and notes are left out.
        folder: Where it goes. Files there that boerenstats did not write are never touched.
        initials: Show initials for players, in addresses too, and no other name, label or logo.
            The pocket pad is then left out.
        language: "en" or "nl"; by default that of the system.

    Returns:
        The folder. Its `index.html` is the home page.

    Example:
        >>> club = bs.Club()
        >>> club.new_game(["Anna", "Bram"], date="2026-01-09").record_totals([87, 112])
        >>> sorted(page.name for page in bs.share.site(club, "site").glob("players/*"))
        ['anna.html', 'bram.html']
    """
    words = Words(language)
    files = _files(given_club(club, "club"), words, initials, saved_in(folder))
    return save_folder(folder, files)


def site_zip(club: Club, words: Words, *, initials: bool) -> bytes:
    """The files of `site` in a zip file."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, contents in _files(club, words, initials, {}).items():
            entry = ZipInfo(name, time.localtime()[:6])
            entry.external_attr = 0o644 << 16  # so that a web server may read it
            archive.writestr(entry, contents, ZIP_DEFLATED)
    return packed.getvalue()


def _files(
    club: Club, words: Words, initials: bool, earlier: Mapping[str, bytes]
) -> dict[str, bytes]:
    """The contents of each file by its name. `earlier` pages are kept if they are still right."""
    contents, pocket = Contents(club.rounds(), words, initials=initials), {}
    if not initials:
        with suppress(ShareError):  # it cannot follow every house rule
            pocket = pocket_files(club, language=words.language)
    files = {f"pocket/{name}": file for name, file in pocket.items()}
    files["style.css"] = render("share/site/style.css", words, felt=contents.emblem.felt).encode()
    if logo := contents.emblem.logo:
        files["logo.png"] = logo
    pages = [*club_pages(contents, has_pocket=bool(pocket))]
    if contents.games:
        pages += [*competition_pages(contents), *player_pages(contents), *game_pages(contents)]
    common, due = (_program(), words.language, contents.name, bool(logo)), []
    for page in pages:
        mark = hashlib.sha256(repr((common, page.made_from)).encode()).hexdigest()[:16]
        old = _MARK.search(earlier.get(page.path, b""))
        if old and old[1].decode() == mark:
            files[page.path] = earlier[page.path]
        else:
            due.append((page, mark))
    for page, mark in progress(due, words("site.making")):
        files[page.path] = _drawn(page, contents, mark)
    return files


def _drawn(page: Page, contents: Contents, mark: str) -> bytes:
    to = Links(contents, page)
    given = {"site": contents, "to": to, "colors": contents.colors, "mark": mark}
    return render(f"share/site/{page.template}", contents.words, **given, **page.fill()).encode()


@cache
def _program() -> str:
    """A digest of boerenstats itself, since another version may draw another page."""
    digest, package = hashlib.sha256(), Path(__file__).parents[2]
    for file in sorted(package.rglob("*")):
        if file.suffix in (".py", ".html", ".toml"):
            digest.update(file.read_bytes())
    return digest.hexdigest()
