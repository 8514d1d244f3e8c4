"""What importing the package loads, and what it leaves alone."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.slow
def test_each_part_loads_only_what_it_needs_and_changes_no_setting():
    code = """
import sys, pandas
def loaded(*names):
    print([name for name in names if name in sys.modules])
options = pandas.describe_option(_print_desc=False)

import boerenstats as bs
loaded("msgspec", "scipy")
bs.Club().new_game(["Anna", "Bram"]).record([1, 1], [1, 0])
bs.stats.leaderboard(bs.Club().rounds()), bs.play.Deal
loaded("matplotlib", "ipywidgets", "numba")

import matplotlib.pyplot
style = dict(matplotlib.rcParams)
bs.ScorePad()._form._background.join()
loaded("boerenstats.sheets")
bs.plots.progression(bs.Club().rounds()), bs.share.recap(bs.Club().rounds(), "a.png")
print(dict(matplotlib.rcParams) == style, pandas.describe_option(_print_desc=False) == options)"""
    assert python(code).splitlines() == ["[]", "[]", "[]", "True True"]


@pytest.mark.slow
def test_a_form_s_thread_loads_no_package_that_the_next_cell_may_load_at_the_same_time():
    code = """
import sys, threading, boerenstats as bs
in_a_thread = []
def note(event, details):
    if event == "import" and threading.current_thread() is not threading.main_thread():
        in_a_thread.append(details[0])
sys.addaudithook(note)
game = bs.Club().new_game(["Anna", "Bram"], bs.Rules(schedule=[1]))
game.record([1, 1], [1, 0])
form = bs.ScorePad(game)._form
form._background.join()
parts = {f"boerenstats.{part}" for part in ("stats", "plots", "share")}
print("summary" in form.slots, sorted(parts.intersection(in_a_thread)))"""
    assert python(code) == "True []\n"


def test_reading_a_sheet_loads_neither_matplotlib_ipywidgets_nor_numba():
    code = """
import sys, boerenstats as bs
bs.read("cards,Anna,Bram\\n1,1/1=12,1/0=-2")
print(sorted({"matplotlib", "ipywidgets", "numba"} & set(sys.modules)))"""
    assert python(code) == "[]\n"


def test_the_modules_can_be_put_in_an_order_without_a_circle():
    """This sees a circle through a package's `__init__` too, which import-linter does not."""
    graph = grimp.build_graph("boerenstats", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("boerenstats.text") < order.index("boerenstats.widgets.pad")
