"""The compiled search for a duel in which the winner leads. Importing this module loads numba.

Only the order of the two owners within a suit matters, so a suit is a *pattern*: bit i says
whether the leader holds its i-th lowest card, and one more bit on top marks its length. A
position is four patterns of 14 bits. Suits are interchangeable, so they are kept sorted.

The leader tries every card, neighbours in one hand counting as one. The follower tries only the
cheapest card that wins and the lowest of each suit, since it is no worse to keep a higher card.
That holds as long as having the lead never costs more than one trick, which has no proof that we
know of; the tests compare with a search of all cards.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

WIDTH = 14
MEMORY_BITS = 21
_PATTERN = (1 << WIDTH) - 1
_POSITION = (1 << 4 * WIDTH) - 1
_SCRAMBLE = 0x9E3779B97F4A7D  # odd, so multiplying by it maps positions one to one
_BOUND_BITS = 5
_BOUND = (1 << _BOUND_BITS) - 1


_Function = TypeVar("_Function")


def _compiled(*signature: str) -> Callable[[_Function], _Function]:
    """Kept on disk, and free of the GIL so that the table answers taps during a search."""
    return cast(Callable[[_Function], _Function], njit(*signature, cache=True, nogil=True))


def _tables() -> tuple[NDArray[np.int8], ...]:
    """For each pattern: its cards, the leader's cards, and the tricks the leader can cash."""
    patterns = np.arange(1 << WIDTH)
    length = np.frexp(patterns)[1].clip(1) - 1
    held = np.bitwise_count(patterns).clip(1) - 1
    on_top = length - np.frexp(~patterns & ((1 << length) - 1))[1]
    cashed = np.where(on_top >= length - held, held, on_top)
    return length.astype(np.int8), held.astype(np.int8), cashed.astype(np.int8)


_LENGTH, _HELD, _CASHED = _tables()


@_compiled()
def _suit(position: int, suit: int) -> int:
    return position >> WIDTH * suit & _PATTERN


@_compiled()
def _others(pattern: int) -> int:
    """A bit for each card of the suit that the follower holds."""
    return ~pattern & (1 << int(_LENGTH[pattern])) - 1


@_compiled()
def _without(position: int, suit: int, card: int) -> int:
    """Take out a card, given as its bit, and close the gap."""
    pattern = _suit(position, suit)
    closed = pattern >> 1 & -card | pattern & card - 1
    return position ^ (pattern ^ closed) << WIDTH * suit


@_compiled()
def _turned(position: int) -> int:
    """The same cards with the other player on lead."""
    for suit in range(4):
        position ^= (1 << int(_LENGTH[_suit(position, suit)])) - 1 << WIDTH * suit
    return position


@_compiled()
def _ranked(position: int, suit: int) -> int:
    """A suit's pattern, below a number that grows with the leader's surplus of cards in it."""
    pattern = _suit(position, suit)
    return (2 * int(_HELD[pattern]) - int(_LENGTH[pattern]) + WIDTH) << WIDTH | pattern


@_compiled()
def _sorted(position: int) -> int:
    """The same position with the suit of the greatest surplus first: the likeliest good lead."""
    a, b = _ranked(position, 0), _ranked(position, 1)
    c, d = _ranked(position, 2), _ranked(position, 3)
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, c, b, d = max(a, c), min(a, c), max(b, d), min(b, d)
    b, c = max(b, c), min(b, c)
    a, b, c, d = a & _PATTERN, b & _PATTERN, c & _PATTERN, d & _PATTERN
    return a | b << WIDTH | c << 2 * WIDTH | d << 3 * WIDTH


# numba can cache a function that calls itself only if every call has exactly this signature.
# Nor can it compile two that call each other, so this one is not split.
@_compiled("boolean(int64, int64, int64[::1])")
def takes(position: int, target: int, memory: NDArray[np.int64]) -> bool:
    """Whether the leader takes at least `target` of the tricks left.

    `memory` has 2 ** MEMORY_BITS slots, each with the bounds known for one position.
    """
    left = low = 0
    for suit in range(4):
        left += _HELD[_suit(position, suit)]
        low += _CASHED[_suit(position, suit)]
    high = left if low == left else left - 1  # what cannot be cashed meets a stopper
    if target <= low or target > high:
        return target <= low

    position = _sorted(position)
    scrambled = position * _SCRAMBLE & _POSITION
    slot = scrambled >> 4 * WIDTH - MEMORY_BITS
    mark = scrambled & _POSITION >> MEMORY_BITS | 1 << 4 * WIDTH - MEMORY_BITS
    if memory[slot] >> 2 * _BOUND_BITS == mark:
        low, high = memory[slot] >> _BOUND_BITS & _BOUND, memory[slot] & _BOUND
        if target <= low or target > high:
            return bool(target <= low)

    made = False
    for suit in range(4):
        pattern = _suit(position, suit)
        own, others = pattern ^ 1 << int(_LENGTH[pattern]), _others(pattern)
        leads = own & ~(own << 1)  # the lowest of each run of neighbours
        while leads and not made:
            led = 1 << int(_LENGTH[leads])
            leads ^= led
            rest = _without(position, suit, led)
            higher = (others & -led) >> 1
            made = not higher or not takes(
                _turned(_without(rest, suit, higher & -higher)), left - target, memory
            )
            for thrown in range(suit, suit + 1) if others else range(4):
                losers = others & led - 1 if others else _others(_suit(rest, thrown))
                if made and losers:
                    made = takes(_without(rest, thrown, losers & -losers), target - 1, memory)

    low, high = (target, high) if made else (low, target - 1)
    memory[slot] = (mark << _BOUND_BITS | low) << _BOUND_BITS | high
    return made
