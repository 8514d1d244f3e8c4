"""Hundreds of kills during scoring and importing, and four processes on one club."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import report
from tests.strain import kill_writers, write_together

KILLS, TIMES = 500, 250


def main() -> None:
    with TemporaryDirectory() as folder:
        seen = kill_writers(Path(folder, "killed.db"), KILLS)  # this raises at the first loss
        detail = ", ".join(f"{count} {what}" for what, count in seen.items())
        report("kills survived with nothing lost", KILLS, detail=detail)
        kept = write_together(Path(folder, "shared.db"), TIMES)
        report("entries of four processes lost", 8 * TIMES - kept, at_most=0, detail=f"{kept} kept")
