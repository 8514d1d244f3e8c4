"""Telling round numbers from hand sizes, and either from other numbers."""

from collections.abc import Sequence
from itertools import groupby, pairwise

LARGEST_STEP = 2  # hand sizes go by ones or by twos; a larger jump starts a new game
_MOST_FALLING = 1 / 8  # round numbers fall only through a slip; hand sizes do for half a game
_LEAST_COUNTING = 0.65  # of the steps: one miswritten number spoils two of a short game's six
_LEAST_EVEN = 0.75  # of the steps: leaves room for a skipped or a miswritten hand
SHORTEST_SCHEDULE = 3  # any two numbers are an even step apart
_HANDS_TO_A_TURN = 3  # bids go up and down by one too, but turn more often


def without_repeats(numbers: Sequence[int]) -> list[int]:
    """Each run of equal numbers as one."""
    return [number for number, _ in groupby(numbers)]


def counts_rounds(numbers: Sequence[int]) -> bool:
    """Whether these go 1, 2, 3, perhaps starting again, and perhaps with a gap or a slip."""
    runs = without_repeats(numbers)
    if len(runs) <= 1:
        return bool(runs) and runs[0] <= 1
    steps = [b - a for a, b in pairwise(runs)]
    restarts = sum(b == runs[0] and a > b + 1 for a, b in pairwise(runs))
    counting = steps.count(1) + restarts >= _LEAST_COUNTING * len(steps)
    return counting and 1 in steps and steps.count(-1) <= _MOST_FALLING * len(runs)


def is_schedule(numbers: Sequence[int]) -> bool:
    """Whether these rise and fall in even steps, as hand sizes and round numbers do."""
    runs = without_repeats(numbers)
    if len(runs) < SHORTEST_SCHEDULE or min(runs) < 0 or 0 in runs[1:]:
        return False
    steps = [b - a for a, b in pairwise(runs)]
    even = max(steps.count(size) + steps.count(-size) for size in (1, LARGEST_STEP))
    turns = sum(a * b < 0 for a, b in pairwise(steps))
    return even >= _LEAST_EVEN * len(steps) and turns <= len(runs) // _HANDS_TO_A_TURN
