"""`make` on a computer whose Python is too old."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make")
MAKEFILE = Path(__file__).parents[1] / "Makefile"


def make(*arguments):
    own = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "VENV")}
    command = ["make", "--file", MAKEFILE, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=own)


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    as_if_old = "import sys; sys.version_info = (3, 9); exec(sys.argv[2])"
    path.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{as_if_old}" "$@"\n')
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("name", ["old", "missing"])
def test_make_says_what_to_do_and_leaves_nothing(tmp_path, name):
    old_python(tmp_path / "old")
    Path("pyproject.toml").touch()
    made = make("run", f"PYTHON={tmp_path / name}")
    assert made.returncode and "needs Python 3.11" in made.stderr
    assert "make run PYTHON=" in made.stderr
    assert not Path(".venv").exists()


def test_an_environment_of_an_old_python_is_made_anew():
    old_python(Path(".venv/bin/python"))
    for name in ("pyproject.toml", ".venv/pyvenv.cfg", ".venv/.run"):
        Path(name).touch()
    steps = make("--dry-run", "run").stdout
    assert "-m venv --clear .venv" in steps and "pip install" in steps
