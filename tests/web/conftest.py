import pytest

import boerenstats as bs
from boerenstats.widgets.pad.insights import _Study
from tests.serving import served


@pytest.fixture
def server():
    with served() as server:
        yield server


@pytest.fixture
def game():
    return bs.Club().new_game(["Anna", "Bram", "Cas"], bs.Rules(schedule=[3, 1]))


@pytest.fixture
def without_insights(monkeypatch):
    """The pad's charts and chances cost more than all else in a test of the server."""
    for part in ("chart", "chances", "needs", "records", "summary"):
        monkeypatch.setattr(_Study, part, lambda *_: "")
