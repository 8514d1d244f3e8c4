"""`python -m tests.pictures` makes the docs' pictures from the simulated season."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from matplotlib import pyplot
from PIL import Image

import boerenstats as bs
from tests.browser import chromium, command, key, open_page

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
ROUNDS_SHOWN = 5


def gallery():
    """Each line of code in the gallery of charts.md, with the name of its picture."""
    page = (FOLDER.parent / "charts.md").read_text("utf-8")
    return re.findall(r'`(bs\.plots\..*)` \| <img src="pictures/(.*?)"', page)


def reviewed_games():
    """The reviews of six games by Anna, a bot that learns: a beginner, then better every two."""
    for seed, level in enumerate(["beginner"] * 2 + ["regular"] * 2 + ["expert"] * 2):
        match = bs.play.Match.shuffled(["Anna", "Bram", "Cas"], bs.Rules(max_cards=10), seed=seed)
        while name := match.turn:
            player = bs.play.bot(level if name == "Anna" else "regular", seed=9)
            match = match.after(player(match.view(name)))
        yield bs.play.review(match, "Anna")


def main():
    season, reviews = bs.sample(), list(reviewed_games())
    given = {"bs": bs, "rounds": season, "review": reviews[0], "reviews": pd.concat(reviews)}
    for code, name in gallery():
        with pyplot.rc_context({"figure.figsize": (4.8, 4.4)}):
            eval(code, given).figure.savefig(FOLDER / name, dpi=110)
        pyplot.close()
    bs.share.recap(season, FOLDER / "recap.png")
    bs.share.review(season, FOLDER / "review.png")
    last = season[season["game"] == season["game"].iloc[-1]]
    club = bs.Club()
    club.add(season.drop(last.index))
    rounds = [played for _, played in last.groupby("round")]
    rules = bs.Rules(schedule=[played["cards"].iloc[0] for played in rounds])
    game = club.new_game(rounds[0]["player"], rules, label="simulated")
    for played in rounds[:ROUNDS_SHOWN]:
        game.record(played["bid"], played["tricks"], trump=played["trump"].iloc[0])
    with chromium() as browser, command("serve") as address:
        size = {"viewport": {"width": 1080, "height": 660}, "device_scale_factor": 1.5}
        page = open_page(browser, address, wait=".bs-chances", **size)
        for bid in (2, 0):
            key(page, bid)
        page.mouse.move(0, 0)
        page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        page.screenshot(path=FOLDER / "pad.png")
    for path in FOLDER.glob("*.png"):
        Image.open(path).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(
            path, optimize=True
        )


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(BOERENSTATS_HOME=home, BOERENSTATS_LANGUAGE="en")
        FOLDER.mkdir(exist_ok=True)
        main()
