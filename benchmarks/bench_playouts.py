"""Random playouts on one core, against OpenSpiel's C++ rollouts of the same deals."""

import importlib.util
import random

import numpy as np

from benchmarks.measure import report, side_by_side, sized
from boerenstats.play.boerenbridge.kernel import encoding, playouts
from boerenstats.play.boerenbridge.kernel.model import new_mind

PLAYERS, CARDS, DEALS, TIMES = 4, 10, 10, sized(5_000, 10)


def main():
    if not importlib.util.find_spec("pyspiel"):
        print("skipped: the comparison needs open-spiel")
        return
    import pyspiel

    from tests.spiel import deal_both

    pairs = [deal_both(PLAYERS, CARDS, random.Random(seed)) for seed in range(DEALS)]

    def theirs():
        # A search of one simulation is one call of the evaluator: all the rollouts stay in C++.
        for state, _ in pairs:
            evaluator = pyspiel.RandomRolloutEvaluator(TIMES, 0)
            pyspiel.MCTSBot(state.get_game(), evaluator, 2, 1, 100, False, 0, False).mcts_search(
                state
            )

    def ours():
        for _, deal in pairs:
            tables = np.array([encoding.table_as_dealt(deal, deal.hands)] * 2)
            tally = np.zeros((PLAYERS, CARDS + 1), np.int64)
            playouts.random_playouts(tables, TIMES, new_mind(0), tally)

    slow, fast = (
        1e6 * seconds / DEALS / TIMES for seconds in side_by_side(theirs, ours, repeats=9)
    )
    detail = f"{fast:.3f} against {slow:.2f} microseconds, {PLAYERS} players x {CARDS} cards"
    report("random playouts, times as fast as OpenSpiel", slow / fast, at_least=20, detail=detail)


if __name__ == "__main__":
    main()
