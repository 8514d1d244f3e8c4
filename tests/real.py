"""Real score sheets and known answers, which are kept outside the project."""

import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("BOERENSTATS_REAL_DATA", Path(__file__).parents[2] / "shared"))


def real(name):
    """The path of a real file, such as "games/expected.csv". The test skips without it."""
    if not (FOLDER / name).exists():
        pytest.skip(f"the real data {name} is not on this machine")
    return FOLDER / name
