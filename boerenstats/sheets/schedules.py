"""Telling round numbers from hand sizes, and either from other numbers."""

from collections.abc import Sequence
from itertools import groupby, pairwise


def without_repeats(numbers: Sequence[int]) -> list[int]:
    """Each run of equal numbers as one."""
    return [number for number, _ in groupby(numbers)]


def counts_rounds(numbers: Sequence[int]) -> bool:
    """Whether these go 1, 2, 3, perhaps starting again, and perhaps with a gap or a slip."""
    runs = without_repeats(numbers)
    steps = [b == a + 1 or (b == runs[0] and a > b + 1) for a, b in pairwise(runs)]
    rising = sum(b == a + 1 for a, b in pairwise(runs))
    falling = sum(b == a - 1 for a, b in pairwise(runs))
    if not runs or falling > len(runs) / 8:
        return False
    return runs[0] <= 1 if not steps else rising > 0 and sum(steps) >= 0.65 * len(steps)


def is_schedule(numbers: Sequence[int]) -> bool:
    """Whether these rise and fall in even steps, as hand sizes and round numbers do."""
    runs = without_repeats(numbers)
    if len(runs) < 3 or min(runs) < 0 or runs.count(0) > (runs[0] == 0):
        return False
    steps = [b - a for a, b in pairwise(runs)]
    even = max(sum(abs(step) == size for step in steps) for size in (1, 2))
    turns = sum(a * b < 0 for a, b in pairwise(steps))
    return even >= 0.75 * len(steps) and turns <= (len(steps) + 1) // 3
