"""Solving full deals of the duel, beside redrawing a chart."""

import random
import statistics
from functools import partial

import boerenstats as bs
from benchmarks.measure import report, seconds, side_by_side, sized
from boerenstats.play.cards import deck
from boerenstats.plots.picture import svg

DEALS = sized(200, 1)


def main() -> None:
    rounds = bs.sample()
    game = rounds[rounds["game"] == rounds["game"].iloc[-1]]
    (redraw,) = side_by_side(lambda: svg(partial(bs.plots.progression, game)), repeats=9)
    bs.play.duel.solve("AS", "KS")  # loads the compiled search

    for winner_leads, rule in ((True, "the winner leads"), (False, "Tharindu always leads")):
        times = [_seconds_to_solve(seed, winner_leads) for seed in range(DEALS)]
        median = statistics.median(times)
        report(
            f"Median solve of a full deal in chart redraws, when {rule}",
            median / redraw,
            at_most=2,
            detail=f"{DEALS} deals: median {1000 * median:.1f} ms, slowest "
            f"{1000 * max(times):.0f} ms; a redraw {1000 * redraw:.0f} ms",
        )


def _seconds_to_solve(seed: int, winner_leads: bool) -> float:
    cards = random.Random(seed).sample(deck(), 52)
    return seconds(partial(bs.play.duel.solve, cards[:26], cards[26:], winner_leads=winner_leads))
