"""Games for tests to start from."""

import io
import random

from PIL import Image

import boerenstats as bs

NAMES = [
    "Anna",
    "Bram",
    "Cas",
    "Daan",
    "Els",
    "Femke",
    "Gijs",
    "Hanna",
    "Ivo",
    "Joost",
    "Kiki",
    "Lotte",
]
HOSTILE = [
    "<b>Bob</b>",
    "$x^2$",
    "_anna",
    "'t Hart",
    "Wilhelmina-Alexandra van der Woude-Smits",
    "=1+1",
]


def play_out(game, seed=0, *, rounds=None):
    """Record random plausible rounds until the game ends, or so many are added."""
    rng = random.Random(seed)
    for cards in game.upcoming[:rounds]:
        takers = rng.choices(game.players, k=cards)
        tricks = [takers.count(player) for player in game.players]
        while True:
            bids = [min(max(taken + rng.choice([-1, 0, 0, 0, 1]), 0), cards) for taken in tricks]
            if not (game.rules.hook_applies(cards) and sum(bids) == cards):
                break
        game.record(bids, tricks)
    return game


def table_of(players, **rules):
    return bs.Game(NAMES[:players], bs.Rules(**rules))


def picture(size, kind="PNG", **options):
    """The file of a red picture, for a logo."""
    Image.new("RGB", size, "red").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
