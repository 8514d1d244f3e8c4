"""Small files that could cost a lot: stray cells, and a long line that is nearly Markdown."""

import io
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import xlsxwriter

import boerenstats as bs
from benchmarks.measure import LINEAR, report, side_by_side, sized

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
ROWS = [["Round", "Anna", "Bram"], [1, 12, -2], [2, 10, 12]]
# In a process of its own, since what a compiled reader takes shows only in the process's peak.
PEAK = """import contextlib, re, sys, boerenstats as bs
with contextlib.suppress(bs.SheetError): bs.check(sys.argv[1])
print(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])"""


def workbook(stray: str | None = None) -> bytes:
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        tab = book.add_worksheet()
        for number, row in enumerate(ROWS):
            tab.write_row(number, 0, row)
        if stray:
            tab.write(stray, "x")
    return data.getvalue()


def read(source: bytes | str) -> None:
    with suppress(bs.SheetError):
        bs.check(source)


def peak(data: bytes) -> int:
    with TemporaryDirectory() as folder:
        Path(folder, "sheet").write_bytes(data)
        return int(subprocess.check_output([sys.executable, "-c", PEAK, Path(folder, "sheet")]))


def main() -> None:
    plain = workbook()
    strays = {
        "xls with a cell at IV65536": (FIXTURES / "stray-cell.xls").read_bytes(),
        "xlsx with a cell at D1048576": workbook("D1048576"),
        "xlsx with a cell at E50000, the furthest that is read": workbook("E50000"),
    }
    usual_peak = peak(plain) if sys.platform == "linux" else None
    for what, data in list(strays.items())[: sized(None, 1)]:
        usual, taken = side_by_side(partial(read, plain), partial(read, data), repeats=3)
        report(f"{what}: time against a plain workbook", taken / usual, detail=f"{taken:.3f} s")
        if usual_peak:
            usual, taken = usual_peak, peak(data)
            detail = f"{(taken - usual) / 1000:.0f} MB more"
            report(f"{what}: memory against that", taken / usual, at_most=1.5, detail=detail)
    short, long = side_by_side(*(partial(read, f"|{'-' * n}x\n") for n in (3_000, 30_000)))
    report("ten times the dashes: time", long / short, at_most=LINEAR, detail=f"{long:.4f} s")
