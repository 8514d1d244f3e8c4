"""`python -m tests.pictures` makes the manual's pictures. `make docs` draws the gallery itself."""

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

import boerenstats as bs
from tests.browser import chromium, command, key, open_page, tap

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
ROUNDS_SHOWN = 6
GAP = 36


def screenshot(page):
    page.mouse.move(0, 0)
    page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
    page.wait_for_timeout(500)  # for what still moves
    return Image.open(io.BytesIO(page.screenshot()))


def screens(season):
    """The season's last game on a phone: the bidding, the chances, and the end."""
    last = season[season["game"] == season["game"].iloc[-1]]
    club = bs.Club()
    club.add(season.drop(last.index))
    rounds = [played for _, played in last.groupby("round")]
    rules = bs.Rules(schedule=[played["cards"].iloc[0] for played in rounds])
    game = club.new_game(rounds[0]["player"], rules, date=last["date"].iloc[0], label="simulated")

    def record(some):
        game.refresh()
        for played in some:
            game.record(played["bid"], played["tricks"], trump=played["trump"].iloc[0])

    record(rounds[:ROUNDS_SHOWN])
    with chromium() as browser, command("serve") as address:
        page = open_page(browser, address, wait=".bs-keys", device_scale_factor=1.5)
        for bid in rounds[ROUNDS_SHOWN].sort_values("position")["bid"][:3]:
            key(page, bid)
        yield screenshot(page)
        tap(page, "Chances")
        page.locator(".bs-chances").wait_for()
        yield screenshot(page)
        record(rounds[ROUNDS_SHOWN:])
        page = open_page(browser, page.url, wait=".bs-winner", device_scale_factor=1.5)
        tap(page, "Result")
        yield screenshot(page)


def side_by_side(shots):
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#d9d2bf")
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width, height), radius=GAP, fill=255)
    for number, shot in enumerate(shots):
        sheet.paste(shot, (GAP + number * (width + GAP), GAP), corners)
    return sheet


def main():
    season = bs.sample()
    bs.share.recap(season, FOLDER / "recap.png")
    bs.share.review(season, FOLDER / "review.png")
    side_by_side(list(screens(season))).save(FOLDER / "pad.png", optimize=True)
    for path in (FOLDER / "recap.png", FOLDER / "review.png"):  # these need few colours
        Image.open(path).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(
            path, optimize=True
        )


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(BOERENSTATS_HOME=home, BOERENSTATS_LANGUAGE="en")
        main()
