"""What the tests of several forms start from."""

import pytest

import boerenstats as bs
from tests.screens import User


@pytest.fixture
def club():
    return bs.Club()


@pytest.fixture
def user(club):
    """Someone at the club's import form, unless a test file has another."""
    return User(bs.Importer(club))
