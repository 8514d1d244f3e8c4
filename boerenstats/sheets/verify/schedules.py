"""The hand sizes that a game may have: they rise or fall evenly, and turn at most once."""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats

UNUSUAL = 3.0  # the odds, as a natural logarithm, against each thing that few tables do


@lru_cache(maxsize=256)
def schedules(rounds: int, players: int, largest: int) -> tuple[NDArray[np.int64], Floats]:
    """A row for each schedule of so many rounds, and the odds against it."""
    found: dict[tuple[int, ...], float] = {}
    for times in {1, 2, players}:  # each hand size is played so often
        length = -(-rounds // times)
        for shape, odds in _shapes(length, players) if length <= 2 * largest + players else ():
            hands = np.repeat(shape, times)[:rounds].tolist()
            span = max(hands)
            for lowest in range(1, largest - span + 1):
                key = tuple(hand + lowest for hand in hands)
                total = odds + UNUSUAL * (times > 1) + (lowest > 1) * (UNUSUAL + np.log(largest))
                found[key] = min(total, found.get(key, total))
    for size in range(1, largest + 1):
        found.setdefault((size,) * rounds, UNUSUAL + np.log(largest))
    return np.array(list(found)), np.array(list(found.values()))


def _shapes(length: int, players: int) -> list[tuple[NDArray[np.int64], float]]:
    """Hand sizes above the smallest. A game may stop before its schedule does."""
    shapes, at = [], np.arange(length)
    for turn, pause, step, sign in product(range(length), {1, 2, players}, (1, 2), (1, -1)):
        away = np.maximum(turn - at, 0) + np.maximum(at - (turn + pause - 1), 0)
        shape = sign * step * away
        straight = pause == 1 and turn in (0, length - 1)
        odds = 0.0 if straight else 1.0 if away[0] == away[-1] else UNUSUAL + np.log(length)
        shapes.append((shape - shape.min(), odds + UNUSUAL * ((step > 1) + (pause > 2))))
    return shapes
