"""What importing the package loads, and what it leaves alone."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_scoring_a_game_loads_neither_matplotlib_ipywidgets_nor_numba():
    code = """
import sys, boerenstats as bs
bs.Club().new_game(["Anna", "Bram"]).record([1, 1], [1, 0])
bs.stats.leaderboard(bs.Club().rounds()), bs.play.Deal, bs.read
print(sorted({"matplotlib", "ipywidgets", "numba"} & set(sys.modules)))"""
    assert python(code) == "[]\n"


def test_no_setting_of_pandas_or_matplotlib_changes():
    code = """
import matplotlib.pyplot, pandas
settings = lambda: (dict(matplotlib.rcParams), pandas.describe_option(_print_desc=False))
before = settings()
import boerenstats as bs
bs.plots.progression(bs.sample()), bs.share.recap(bs.sample(), "a.png"), bs.ScorePad()
print(settings() == before)"""
    assert python(code) == "True\n"


def test_the_club_and_the_pad_do_not_load_the_sheet_readers():
    code = """
import sys, boerenstats as bs
bs.Club().new_game(["Anna", "Bram"]).record([1, 1], [1, 0])
bs.ScorePad()._background.join()
print([name for name in sys.modules if name.startswith("boerenstats.sheets")])"""
    assert python(code) == "[]\n"


def test_the_modules_can_be_put_in_an_order_without_a_circle():
    """This sees a circle through a package's `__init__` too, which import-linter does not."""
    graph = grimp.build_graph("boerenstats", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("boerenstats.text") < order.index("boerenstats.widgets.pad")
