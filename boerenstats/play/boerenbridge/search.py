"""Weighing moves by playing them out in deals that fit a view, on all cores.

Only this module and the kernel need numba, so the others import it when it is called for.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.boerenbridge.foresight import odds_factors
from boerenstats.play.boerenbridge.kernel import encoding, playouts
from boerenstats.play.boerenbridge.kernel.bits import Record
from boerenstats.play.boerenbridge.kernel.model import learned, new_mind
from boerenstats.play.boerenbridge.position import Move, View, points_table

ANY = playouts.ANY

# The work is cut up in the same way on every machine, so the cores never change a result.
_WALKS = 8
_HEATS = 4
_CLEAR_LEAD = 1.3  # a lead of about three standard errors
_LEAST_HEAT = 10_000  # playouts: a walk with only a few cannot be weighed for foresight
_BEYOND_DOUBT = 5.4  # standard errors: Student's t at 99.9%, for eight walks
_USUAL_LENGTH = 60  # playouts of more cards than this count for more than one


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """The threads of this process; a forked child cannot use its parent's."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _WALKS), "playouts")


class Search:
    """The playouts for one decision.

    `infer=False` reads nothing into bids and plays, and `sensible=False` plays out at random.
    """

    def __init__(self, view: View, seed: int, *, infer: bool = True, sensible: bool = True) -> None:
        self._view, self._sensible, self._points = view, sensible, points_table(view)
        world, self._seen = encoding.world_of(view, infer=infer)
        self._walks = [(world.copy(), new_mind(seed, len(view.plays), n)) for n in range(_WALKS)]

    def trick_shares(self, moves: list[Move], budget: int) -> NDArray[np.float64]:
        """By walk and move, the share of its playouts that ended on each number of tricks.

        After each heat, only the moves go on that may yet have the most points, if several may.
        """
        tally, running = np.zeros((_WALKS, len(moves), self._view.cards + 3)), np.arange(len(moves))
        heats = min(max(budget // _LEAST_HEAT, 1), _HEATS)
        for _ in range(heats):
            share = budget * len(running) // (heats * len(moves))
            tally[:, running] += self._tally([moves[at] for at in running], share)
            points = tally[:, running, -2] / tally[:, running, :-2].sum(axis=-1)
            behind = points[:, [points.mean(axis=0).argmax()]] - points
            error = behind.std(axis=0, ddof=1) / _WALKS**0.5
            running = running[behind.mean(axis=0) <= _BEYOND_DOUBT * error]
            if len(running) == 1:
                break
        counts = tally[..., :-2]
        shares: NDArray[np.float64] = counts / counts.sum(axis=-1, keepdims=True)
        return shares

    def points(self, moves: list[Move], budget: int) -> NDArray[np.float64]:
        """The seat's mean points by walk and move. A walk tries all moves in the same deals."""
        tally = self._tally(moves, budget)
        means: NDArray[np.float64] = tally[..., -2] / tally[..., :-2].sum(axis=-1)
        return means

    def outcomes(self, cards: list[Move], budget: int) -> NDArray[np.float64]:
        """By card, the chance of making the bid, the mean points, and the mean advantage."""
        tally = self._tally(cards, budget).sum(axis=0)
        sums = tally[:, [self._view.bids[self._view.seat], -2, -1]]
        means: NDArray[np.float64] = sums / tally[:, :-2].sum(axis=-1, keepdims=True)
        return means

    def best_move(self, budget: int, moves: list[Move] | None = None) -> Move:
        """The bid with the most points, or the card with the most advantage over the others.

        After each heat of playouts the worse half drops out, until the winner is beyond doubt.
        """
        totals = dict.fromkeys(moves or self._view.legal_moves(), 0.0)
        running, samples = list(totals), 0.0
        swing = abs(self._points[1, 1] - self._points[1, 0])  # between making and missing
        for _ in range(_HEATS):
            tally = self._tally(running, budget // _HEATS).sum(axis=0)
            for move, row in zip(running, tally, strict=True):
                totals[move] += row[-2] if isinstance(move, int) else row[-1]
            samples += row[:-2].sum()
            running.sort(key=lambda move: -totals[move])
            del running[max(2, (len(running) + 1) // 2) :]
            lead = totals[running[0]] - totals[running[1]]
            if (
                lead > _CLEAR_LEAD * swing * samples**0.5
                or totals[running[0]] == totals[running[-1]]
            ):
                break
        return running[0]

    def _tally(self, moves: list[Move], budget: int) -> NDArray[np.float64]:
        view, numbers = self._view, encoding.numbers(moves)
        cost = max(1, view.players * view.cards / _USUAL_LENGTH) * max(1, view.cards / 13) ** 0.5
        samples = 1 + int(budget / cost / len(moves) / _WALKS)

        def walk(worlds: NDArray[np.void], mind: Record) -> NDArray[np.float64]:
            tally = np.zeros((len(moves), view.cards + 3))
            task = numbers, samples, self._sensible, learned(view.players), mind, self._points
            playouts.try_moves(worlds, self._seen, *task, tally)
            return tally

        walked = [_pool(os.getpid()).submit(walk, *start) for start in self._walks]
        tally = np.array([future.result() for future in walked])
        if view.bidding and self._sensible and moves != [ANY]:
            self._allow_for_foresight(numbers, tally)
        return tally

    def _allow_for_foresight(self, bids: NDArray[np.int64], tally: NDArray[np.float64]) -> None:
        """Weigh the playouts that made their bid by `odds_factors`, and sum the points anew."""
        counts = tally[..., :-2]
        samples = counts.sum(axis=-1, keepdims=True)
        counts[:, range(len(bids)), bids] *= odds_factors(self._view, bids.tolist())
        counts *= samples / counts.sum(axis=-1, keepdims=True)
        tally[..., -2] = (counts * self._points[bids]).sum(axis=-1)


def policy_move(view: View) -> Move:
    """What the playout policy itself would do, without looking ahead."""
    table = encoding.table_as_dealt(view, view.hands)
    plays = encoding.numbers(play.card for play in view.plays)
    number = playouts.policy_move(table, plays, learned(view.players), new_mind(0))
    return number if view.bidding else encoding.CARDS[number]
