"""Whether two players help each other.

Where their bids add up to the cards, both make them or both miss. A game is won on the difference,
so whoever has less to gain may rather miss. That depends on the bids and on the scoring.
"""

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.boerenbridge.kernel.bits import Record, compiled

OTHERS_WEIGHT = 0.8  # how much the others' mean points count against one's own

_HIGHEST_BID = 62  # that a set of bids can hold
_TOO_FEW, _TOO_MANY = 16, 18  # the motives where the bids do not add up


def rather_missed(points: NDArray[np.float64]) -> tuple[int, int]:
    """The bids, as bits, where some miss is as good as both making it: over it, and under it."""
    lead = points - OTHERS_WEIGHT * points[::-1, ::-1]
    better = (lead - lead.diagonal()[:, None] > -1e-9)[: _HIGHEST_BID + 1]  # ties included
    bits = 1 << np.arange(len(better), dtype=np.int64)
    return int(np.triu(better, 1).any(axis=1) @ bits), int(np.tril(better, -1).any(axis=1) @ bits)


@compiled
def _wish(table: Record, bid: int) -> int:
    bid = min(bid, _HIGHEST_BID)
    return int(2 * (table.rather_over >> bid & 1) + (table.rather_under >> bid & 1))


@compiled
def motives(table: Record, own: int, other: int) -> int:
    """What two players are after with these bids, as a number below `MOTIVES`."""
    if own + other == table.cards:
        return 4 * _wish(table, own) + _wish(table, other)
    return int((_TOO_FEW if own + other < table.cards else _TOO_MANY) + table.greedy)
