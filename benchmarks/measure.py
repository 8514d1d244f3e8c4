"""Timing side by side, and reporting a figure against its target."""

import gc
import statistics
import time
import tracemalloc
from collections.abc import Callable

LINEAR = 12  # the most that ten times the games may cost, in time or in memory


def side_by_side(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """The median seconds of each job, run in turn so that they meet the same machine."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats + 1):
        for job, taken in zip(jobs, times, strict=True):
            gc.collect()
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]  # the first run only warms up


def peak_megabytes(job: Callable[[], object]) -> float:
    """The most memory that Python and NumPy hold for a job."""
    gc.collect()
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def report(
    what: str,
    figure: float,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
    detail: str = "",
) -> None:
    """Print a figure, and whether it meets its target."""
    verdict = ""
    if at_most is not None:
        verdict = f"  {'met' if figure <= at_most else 'MISSED'} (at most {at_most:g})"
    if at_least is not None:
        verdict += f"  {'met' if figure >= at_least else 'MISSED'} (at least {at_least:g})"
    print(f"{what}: {figure:.4g}{verdict}{f'  [{detail}]' if detail else ''}", flush=True)
