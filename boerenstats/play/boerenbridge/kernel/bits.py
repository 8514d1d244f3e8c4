"""Sets of cards as the bits of one number, random numbers, and how it is all compiled.

Card 13 × suit + rank is bit 13 × suit + rank, so a higher card of a suit is a higher bit.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a structured array, which numba passes by reference

DECK = 52
SUIT_CARDS = tuple(0x1FFF << 13 * suit for suit in range(4))

_SUIT_OF = np.repeat(np.array(SUIT_CARDS, np.int64), 13)
# For each set of ranks (columns), those that it holds, from the lowest up (rows).
_NTH_RANK = np.argsort(~np.arange(1 << 13) >> np.arange(13)[:, None] & 1, axis=0, stable=True)
_NTH_RANK = np.ascontiguousarray(_NTH_RANK, np.uint8)

_MATH = {"error_model": "numpy", "fastmath": {"reassoc", "nsz", "nnan"}}
_INNER = {**_MATH, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))


def compiled(function: Function) -> Function:
    """Compile a small function into the compiled functions that call it."""
    return cast(Function, numba.njit(forceinline=True, **_INNER)(function))


def compiled_apart(function: Function) -> Function:
    """Compile a large function once, for other compiled functions to call."""
    return cast(Function, numba.njit(**_INNER)(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls. It is kept on disk, and runs beside other threads."""
    # Numba's cache would not notice a change in another file, so its name depends on them all.
    function.__qualname__ += "_" + hashlib.sha256(_SOURCES).hexdigest()[:8]
    return cast(Function, numba.njit(cache=True, nogil=True, **_MATH)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, cards: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


count = _instruction(lambda builder, cards: builder.ctpop(cards))
lowest = _instruction(lambda builder, cards: builder.cttz(cards, numba.core.cgutils.false_bit))


@intrinsic  # type: ignore[untyped-decorator]
def _either(_context: Any, condition: Any, yes: Any, no: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return numba.int64(numba.boolean, numba.int64, numba.int64), emit


# `yes if condition else no`, without a jump for the processor to guess wrong
either = cast(Callable[[object, int, int], int], _either)


@compiled
def suit_of(card: int) -> int:
    """All thirteen cards of this card's suit."""
    return int(_SUIT_OF[np.uint64(card)])


@compiled
def above(card: int) -> int:
    """All bits higher than this card's."""
    return -2 << card


@compiled
def nth(cards: int, index: int) -> int:
    """The card at this place in a set, from the lowest: first its suit, then its rank."""
    start = passed = 0
    for edge in (13, 26, 39):
        lower = count(cards & (1 << edge) - 1)
        start, passed = either(lower <= index, edge, start), either(lower <= index, lower, passed)
    return start + int(_NTH_RANK[np.uint64(index - passed), cards >> start & 0x1FFF])


@compiled
def random_below(dice: Record, limit: int) -> int:
    """A random number from 0 up to `limit`, from the top of a 64-bit congruential generator."""
    dice.state = dice.state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(dice.state >> np.uint64(33))) * limit >> 31


@compiled
def random_share(dice: Record) -> float:
    """A random number from 0 up to 1."""
    return random_below(dice, 1 << 30) / (1 << 30)
