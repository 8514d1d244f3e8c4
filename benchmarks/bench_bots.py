"""The expert against OpenSpiel's ISMCTS bot, what its parts add, and the advisor's calibration.

    python -m benchmarks.bench_bots [match|parts|calibration|two] [DEALS]

Time is processor time, summed over all threads, so neither a second core nor other work on the
machine favours a bot.
"""

import importlib.util
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pandas as pd
from scipy import stats

from benchmarks.measure import report, sized
from boerenstats import Rules
from boerenstats.play import Deal, advise_view, bot
from boerenstats.play.boerenbridge import bots, search

TABLES = sized([(5, 10), (4, 12)], [(3, 2)])
TWO_SCORINGS = ("standard", "wizard", "oh-hell")
PARTS = {
    "without inference": {"infer": False},
    "without the policy": {"sensible": False},
    "without either": {"infer": False, "sensible": False},
}


def contender(name, seed):
    if name in bots.LEVELS:
        return bot(name, seed=seed)

    def move(view):
        first, *others = view.legal_moves()
        return (
            search.Search(view, seed, **PARTS[name]).best_move(bots.PLAYOUTS) if others else first
        )

    return move


def against_ismcts(players, cards, seed):
    """One deal, once with our bot in each seat: its lead, and each side's seconds a move."""
    import pyspiel

    from tests.spiel import deal_both, to_action, to_move

    ours, leads, seconds = bot(seed=seed), [], {True: [], False: []}
    ours(Deal.shuffled(players, 1).view(0))  # loading the kernel is no part of a move
    for seat in range(players):
        state, deal = deal_both(players, cards, random.Random(seed))
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        most_visits = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        theirs = pyspiel.ISMCTSBot(seed, evaluator, 20.0, 1000, -1, most_visits)
        while deal.turn is not None:
            start = time.process_time()
            move = ours(deal.view(seat)) if deal.turn == seat else to_move(theirs.step(state))
            seconds[deal.turn == seat].append(time.process_time() - start)
            state.apply_action(to_action(move))
            deal = deal.after(move)
        leads.append(lead(state.returns(), seat))
    return np.mean(leads), np.mean(seconds[True]), np.mean(seconds[False]), max(seconds[True])


def against_regulars(name, players, cards, seed):
    """One deal, once with our bot in each seat: its lead over the regular bots in the others."""
    ours, theirs, leads = contender(name, seed), bot("regular"), []
    for seat in range(players):
        deal = Deal.shuffled(players, cards, Rules(hook=True), seed=seed)
        while deal.turn is not None:
            deal = deal.after((ours if deal.turn == seat else theirs)(deal.view(deal.turn)))
        leads.append(lead(deal.points, seat))
    return np.mean(leads)


def among_experts(seed):
    """The advisor's chance for each bid at a table of experts, and whether it was made.

    One seat takes the second-best bid, because the advisor answers for those too. Whoever bid
    before that is `misled`.
    """
    dice, expert, chances = random.Random(seed), bot(seed=seed), []
    players = dice.choice([2, 2, 3, 4, 5, 6])
    cards, stubborn = dice.randint(1, min(13, 51 // players)), dice.randrange(players)
    deal = Deal.shuffled(players, cards, Rules(hook=dice.random() < 0.5), seed=seed)
    while deal.bidding:
        view = deal.view(deal.turn)
        advice = advise_view(view, playouts=10_000, seed=seed + 1)
        second_best = advice["expected_points"].nlargest(2).index[-1]
        bid = second_best if deal.turn == stubborn and seed % 2 else expert(view)
        chances.append(advice["chance"][bid])
        deal = deal.after(bid)
    while deal.turn is not None:
        deal = deal.after(expert(deal.view(deal.turn)))
    made = np.equal(deal.bids, deal.tricks)
    misled = (np.arange(players) < stubborn) & bool(seed % 2)
    return [(players, deal.hook, *bid) for bid in zip(misled, chances, made, strict=True)]


def at_a_table_of_two(scoring, opponent, seed):
    """Without the hook: an expert's seat, the advisor's chance for its bid, and if it was made."""
    deal, said = Deal.shuffled(2, sized(8, 2) + seed // 2 % 6, Rules(scoring), seed=seed), {}
    levels = ["expert", opponent] if seed % 2 else [opponent, "expert"]
    while (seat := deal.turn) is not None:
        move = bot(levels[seat], seed=seed)(deal.view(seat))
        if deal.bidding and levels[seat] == "expert":
            said[seat] = advise_view(deal.view(seat), playouts=4_000, seed=seed + 1)["chance"][move]
        deal = deal.after(move)
    return [(seat, said[seat], deal.bids[seat] == deal.tricks[seat]) for seat in said]


def lead(points, seat):
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


def on_all_cores(job, deals):
    processes = partial(ProcessPoolExecutor, mp_context=get_context("spawn"))
    with sized(processes, ThreadPoolExecutor)() as pool:
        return list(pool.map(job, range(sized(deals, 2)), chunksize=2))


def report_lead(what, leads, at_least=None):
    low, high = stats.ttest_1samp(leads, 0).confidence_interval()
    detail = f"95% interval {low:.2f} to {high:.2f}, {len(leads)} deals in every seat"
    report(f"{what}, points a round", np.mean(leads), at_least=at_least, detail=detail)
    return low


def match(deals=70):
    for players, cards in TABLES:
        results = on_all_cores(partial(against_ismcts, players, cards), deals)
        leads, ours, theirs, slowest = np.transpose(results)
        what = f"{players} x {cards}, expert over ISMCTS"
        times = f"{1e3 * ours.mean():.1f} ms against {1e3 * theirs.mean():.1f} ms"
        report(f"{what}, low end of the interval", report_lead(what, leads, 1), at_least=0)
        report(f"{what}, time a move", ours.mean() / theirs.mean(), at_most=1, detail=times)
        report(f"{what}, slowest move in seconds", slowest.max(), at_most=0.2)


def parts(deals=120):
    """Each bot's lead over regular bots at both tables, and its loss beside the whole expert."""
    leads = {}
    for name in ("expert", *PARTS, "beginner"):
        jobs = [partial(against_regulars, name, *table) for table in TABLES]
        leads[name] = np.concatenate([on_all_cores(job, deals) for job in jobs])
        report_lead(f"{name} over the regular bot", leads[name])
        if name in PARTS:
            report_lead(f"{name} beside the whole expert", leads[name] - leads["expert"])


def calibration(deals=1500):
    rows = [row for rows in on_all_cores(among_experts, deals) for row in rows]
    bids = pd.DataFrame(rows, columns=["players", "hook", "misled", "said", "made"])
    tables = bids.groupby(["misled", "hook", "players"])[["said", "made"]]
    print(tables.mean().assign(bids=tables.size()).round(3))
    bids = bids[["said", "made"]]
    bands = bids.groupby(pd.cut(bids["said"], [-0.01, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]))
    table = bands.mean().assign(bids=bands.size())
    print(table.round(3))
    gap = np.average(abs(table["said"] - table["made"]), weights=table["bids"])
    detail = f"{len(bids)} bids, said {bids['said'].mean():.3f}, made {bids['made'].mean():.3f}"
    report("mean gap between the advisor's chance and the share made", gap, detail=detail)


def two(deals=300):
    for table in (*((name, "expert") for name in TWO_SCORINGS), ("standard", "regular")):
        results = on_all_cores(partial(at_a_table_of_two, *table), deals)
        bids = pd.DataFrame([row for rows in results for row in rows])
        print(table, bids.set_axis(["seat", "said", "made"], axis=1).groupby("seat").mean())


def main():
    if importlib.util.find_spec("pyspiel"):
        match()
    else:
        print("skipped: the match needs open-spiel")
    calibration()
    two()
    parts()


if __name__ == "__main__":
    studies = {study.__name__: study for study in (match, parts, calibration, two)}
    studies[sys.argv[1]](*map(int, sys.argv[2:])) if sys.argv[1:] else main()
