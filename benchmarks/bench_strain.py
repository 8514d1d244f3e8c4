"""Hundreds of kills and flipped bits, and four processes on one club."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import report, sized
from tests.strain import VERSION_1, flip_bits, kill_converters, kill_writers, write_together

KILLS, CONVERSIONS, FLIPS, TIMES = sized((500, 200, 150, 250), (1, 1, 1, 1))


def counted(seen: dict[str, int]) -> str:
    return ", ".join(f"{count} {what}" for what, count in seen.items())


def main() -> None:
    with TemporaryDirectory() as folder:
        seen = kill_writers(Path(folder, "killed.db"), KILLS)  # this raises at the first loss
        report("kills survived with nothing lost", KILLS, detail=counted(seen))
        seen = kill_converters(Path(folder), VERSION_1, CONVERSIONS)
        report("kills survived in conversion and restore", CONVERSIONS, detail=counted(seen))
        seen = flip_bits(Path(folder, "flipped"), FLIPS)
        report("flipped bits with a readable club after restore", FLIPS, detail=counted(seen))
        kept = write_together(Path(folder, "shared.db"), TIMES)
        report("entries of four processes lost", 8 * TIMES - kept, at_most=0, detail=f"{kept} kept")
