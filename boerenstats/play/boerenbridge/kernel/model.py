"""The learned weights of the playout policy, and the notes that it thinks with.

`bidding` adds up a `worth` that it looks up for each card. `playing` is a network with one hidden
layer: each trait of the situation or of a card picks a row of `inputs`, the rows are summed, and
what is above zero is weighed by the `outputs` of the card's role. `training` learns them all.
Two players have weights of their own, because their game turns on their `motives`.
"""

from functools import cache
from pathlib import Path

import numpy as np

from boerenstats.play.boerenbridge.kernel.bits import DECK, Record

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

PHASES, TABLE_SIZES, HAND_SIZES = 3, 7, 13
SETTINGS = PHASES * TABLE_SIZES * HAND_SIZES
WORTH_CELLS = 160
SHAPE_TRAITS = 5  # the length of each suit, and the lead
ROLES = 9
SITUATION_TRAITS, CARD_TRAITS = 11, 7
TRAIT_VALUES = 144
NEURONS = 32
MOTIVES, STRETCHES = 20, 25

MODEL = np.dtype(
    [
        ("worth", "f4", (SETTINGS, WORTH_CELLS)),
        ("inputs", "f4", (SITUATION_TRAITS + CARD_TRAITS, TRAIT_VALUES, NEURONS)),
        ("outputs", "f4", (ROLES, NEURONS)),
        ("bid_gains", "f4", (HAND_SIZES, MOTIVES, STRETCHES)),  # for the dealer of two
    ]
)

MIND = np.dtype(
    [
        ("state", "u8"),  # of the random numbers
        ("setting", "u8"),  # the row of `worth` for the hand that was last appraised
        ("reach", "f8"),  # the share of its unseen cards that the others hold
        ("sure", "i8"),  # how many of its cards nobody can beat
        ("safe", "i8"),  # and how many are low in their suit
        ("situation_traits", "i2", SITUATION_TRAITS),
        ("situation", "f4", NEURONS),  # the sum of their rows
        ("risk", "i2", DECK),  # by card from here on: a scale of the higher cards that others hold
        ("worth_cell", "u2", DECK + SHAPE_TRAITS),
        ("role", "u2", DECK),
        ("traits", "u2", (DECK, CARD_TRAITS)),
        ("liking", "f4", DECK),
    ],
    align=True,
)


@cache
def learned(players: int) -> Record:
    """The weights that come with the package, for a table of this size."""
    models = np.zeros(2, MODEL)
    with np.load(WEIGHTS_FILE) as stored:
        for name in stored:
            models[name] = stored[name]
    return models[int(players == 2)]


def new_mind(*seed: int) -> Record:
    """Empty notes, with random numbers that follow from the seed."""
    mind = np.zeros(1, MIND)
    mind["state"] = np.random.SeedSequence(seed).generate_state(1, np.uint64)
    return mind[0]
