"""`python -m benchmarks [name ...]` runs `main` of every `bench_<name>.py`, or of those named."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.measure import QUICK, run, try_out

if __name__ == "__main__":
    known = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--quick", action="store_true", help="only see that they run, on tiny data")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(known):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    if asked.quick:
        os.environ[QUICK] = "1"
        with ProcessPoolExecutor(2) as pool:
            for line in pool.map(try_out, asked.names or known):
                print(line, flush=True)
    else:
        for name in asked.names or known:
            print(f"\n== {name}", flush=True)
            run(name)
