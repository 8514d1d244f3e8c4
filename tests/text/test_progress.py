"""Long jobs show how far they are, to a form or a terminal and to nothing else."""

import io
from importlib import import_module
from itertools import count
from types import SimpleNamespace

import pytest

import boerenstats as bs
from boerenstats.text import progress, progress_to


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    for name in ("_PATIENCE", "_PAUSE"):
        monkeypatch.setattr(import_module("boerenstats.text.progress"), name, 0)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_bar_is_written_only_to_a_terminal(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    assert list(progress("abcd", "Counting")) == list("abcd")
    assert ("Counting" in screen.getvalue()) == is_terminal


def test_a_form_hears_how_far_an_import_is():
    rounds, heard = bs.read("game,Anna,Bram\n1,96,80\n2,71,104", layout="proposed"), []
    with progress_to(heard.append):
        bs.Club().add(rounds)
    assert heard[-2:] == [0.5, 1]


def test_an_inner_loop_is_one_step_of_the_loop_around_it():
    heard = []
    with progress_to(heard.append):
        for word in progress(["ab", "cdef"], "Words"):
            list(progress(word, "Letters"))
        for _ in progress("abcd", "Left early"):
            break
        list(progress("ab", "Letters"))
    assert heard == [1 / 4, 1 / 2, 1 / 2, 5 / 8, 3 / 4, 7 / 8, 1, 1, 1 / 2, 1]


def test_a_form_hears_of_a_long_job_that_is_made_of_short_loops(monkeypatch):
    module, heard = import_module("boerenstats.text.progress"), []
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=count().__next__))
    monkeypatch.setattr(module, "_PATIENCE", 10)
    with progress_to(heard.append):
        list(progress("ab", "Counting"))
        assert heard == []
        for _ in range(9):
            list(progress("ab", "Counting"))
    assert heard[-2:] == [0.5, 1]
