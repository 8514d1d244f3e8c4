"""Timing side by side, and reporting a figure against its target."""

import gc
import importlib
import io
import os
import statistics
import time
import tracemalloc
from collections.abc import Callable
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory
from typing import TypeVar
from unittest import mock

T = TypeVar("T")
QUICK = "BOERENSTATS_QUICK_BENCHMARKS"  # in the environment, so that child processes know too
LINEAR = 12  # the most that ten times the games may cost, in time or in memory


def sized(full: T, quick: T) -> T:
    """How much to measure: `quick` under `--quick`, which only sees that a benchmark runs."""
    return quick if QUICK in os.environ else full


def run(name: str) -> None:
    """Run a benchmark in a home folder of its own."""
    with TemporaryDirectory() as home, mock.patch.dict(os.environ, BOERENSTATS_HOME=home):
        importlib.import_module(f"benchmarks.bench_{name}").main()


def try_out(name: str) -> str:
    """Run a benchmark without showing its figures, which mean nothing on tiny data."""
    start = time.monotonic()
    with redirect_stdout(io.StringIO()) as printed:
        run(name)
    skipped = [line for line in printed.getvalue().splitlines() if "skipped" in line.lower()]
    return "; ".join([f"{name} ran in {time.monotonic() - start:.1f} s", *skipped])


def seconds(job: Callable[[], object]) -> float:
    """Of the processor, which other programs disturb less than the clock."""
    start = time.process_time()
    job()
    return time.process_time() - start


def side_by_side(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """The median seconds of each job, run in turn so that they meet the same machine."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(sized(repeats + 1, 1)):
        for job, taken in zip(jobs, times, strict=True):
            gc.collect(generation=sized(2, 0))
            taken.append(seconds(job))
    return [statistics.median(taken[-repeats:]) for taken in times]  # the first run only warms up


def peak_megabytes(job: Callable[[], object]) -> float:
    """The most memory that Python and NumPy hold for a job."""
    gc.collect(generation=sized(2, 0))
    tracemalloc.start()
    try:
        sized(job, lambda: bytes(1000))()  # tracing is slow, and every job is timed as well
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
