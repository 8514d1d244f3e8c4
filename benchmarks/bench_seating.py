"""Table plans: their repeats over many seeds, and their time against a search that runs in full."""

from collections import Counter
from functools import partial
from itertools import combinations

from benchmarks.measure import report, side_by_side, sized
from boerenstats.competitions.seating import seating

SEEDS = sized(50, 1)
# Players, the largest table and sessions, with the fewest repeats if no two meet three times.
KNOWN = {(16, 4, 5): 0, (24, 4, 5): 0, (25, 5, 4): 0, (100, 5, 5): 0, (14, 5, 3): 15}
HARD = (30, 5, 5)  # no plan that the search finds lets it stop early
LARGEST = [(100, 2, 20), (100, 5, 20), (99, 5, 20), (97, 12, 20), (22, 5, 20)]


def plan_of(players, table_size, sessions, seed=0):
    sessions = sized(sessions, 1)
    return seating([f"P{number}" for number in range(players)], sessions, table_size, seed)


def repeats(plan):
    tables = plan.groupby(["session", "table"])["player"].agg(sorted)
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    return met.total() - len(met)


def name_of(case):
    return "{} players at tables of {} over {} sessions".format(*case)


def main():
    for case, least in KNOWN.items():
        worst = max(repeats(plan_of(*case, seed)) for seed in range(SEEDS))
        report(f"{name_of(case)}, most repeats in {SEEDS} seeds", worst, at_most=least)
    cases = [*KNOWN, *LARGEST]
    whole, *times = side_by_side(*(partial(plan_of, *case) for case in [HARD, *cases]), repeats=3)
    for case, seconds in zip(cases, times, strict=True):
        what, limit = f"{name_of(case)}, in whole searches", 1 if case in KNOWN else 4
        report(what, seconds / whole, at_most=limit, detail=f"{seconds:.2f} s")


if __name__ == "__main__":
    main()
