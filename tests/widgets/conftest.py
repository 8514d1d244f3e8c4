"""What the tests of several forms start from."""

import pytest

import boerenstats as bs
from boerenstats.widgets.screen import Host
from tests.screens import User


@pytest.fixture
def club():
    return bs.Club()


@pytest.fixture
def user(club):
    """Someone at the club's import form, unless a test file has another."""
    return User(bs.Importer(club))


@pytest.fixture
def without_charts(monkeypatch):
    """For tests that look at no chart. Drawing one takes longer than all else on a page."""
    monkeypatch.setattr("boerenstats.plots.picture.svg", lambda *_, **__: "")


@pytest.fixture
def slow_parts(monkeypatch):
    """Leave a page's slow parts empty, but for those whose slot a test adds to this set."""
    wanted, later = set(), Host.later

    def if_wanted(host, slot, key, job):
        return later(host, slot, key, job if slot in wanted else str)

    monkeypatch.setattr(Host, "later", if_wanted)
    return wanted
