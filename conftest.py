"""What every test and every example in the docs starts from."""

import gc
import os
import re
import sys

import pytest
from hypothesis import HealthCheck, settings

import boerenstats as bs
from boerenstats.play import boerenbridge

pytest_plugins = ["tests.browser"]
# These import OpenSpiel, which has no build for Windows, and Sphinx, which only `make docs` needs.
collect_ignore = ["tests/spiel.py", "docs/conf.py", "docs/from_source.py"]
os.environ["MPLBACKEND"] = "agg"  # before any test module loads matplotlib, or charts get windows
gc.set_threshold(100_000)  # by default, looking for garbage takes a seventh of the time

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


# These have numba compile its kernels, which takes longer than the quick tests may.
COMPILING = re.compile(
    r"(tests|boerenstats)/play/(duel|boerenbridge/(test_)?(advisor|bots|coach|kernel|simulate))"
    r"|docs/(how-to/play|appendix/card-games)\.md"
)


def pytest_itemcollected(item):
    if COMPILING.match(item.nodeid):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def nothing_to_compile(request, monkeypatch):
    """A quick test runs as on a computer without numba."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setitem(sys.modules, "numba", None)
        monkeypatch.delattr(boerenbridge, "search", raising=False)
        for name in ("search", "kernel"):  # which collecting the slow tests has loaded
            monkeypatch.delitem(sys.modules, f"{boerenbridge.__name__}.{name}", raising=False)


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch, doctest_namespace):
    """An empty home folder and working folder, in English, with `bs` imported."""
    monkeypatch.setenv("BOERENSTATS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BOERENSTATS_LANGUAGE", "en")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))
    monkeypatch.chdir(tmp_path)
    doctest_namespace["bs"] = bs
    yield tmp_path / "home"
    if keeper := sys.modules.get("boerenstats.club.backups.keeper"):  # as if the process ended
        for each in keeper._keepers.values():
            for timer in list(each._timers.values()):
                timer.cancel()
        keeper._keepers.clear()
    if pyplot := sys.modules.get("matplotlib.pyplot"):  # the examples leave their charts open
        pyplot.close("all")
